"""Lines up the values that a caller gives with a network's nodes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from twixonomy.analysis.network.graph import Floats, GraphOrEdges, Integers, Network
from twixonomy.analysis.network.members import spelled
from twixonomy.store.errors import InputError, UndefinedError

Labels: TypeAlias = "str | Mapping[Any, Any] | pd.Series[Any] | pd.DataFrame"


def values_by_node(graph: GraphOrEdges, labels: Labels) -> pd.Series[Any]:
    """From a node attribute's name, a mapping, a Series, or a table (node, label)."""
    if isinstance(labels, str):
        if isinstance(graph, pd.DataFrame):
            raise InputError("An edge table has no node attributes. Give a mapping of labels.")
        name = spelled(labels, {key for node in graph for key in graph.nodes[node]}, "node")
        labels = dict(graph.nodes(data=name))
    if isinstance(labels, Mapping):
        return pd.Series(list(labels.values()), pd.Index(labels, tupleize_cols=False), object)
    return one_each(labels)


def one_each(labels: pd.Series[Any] | pd.DataFrame) -> pd.Series[Any]:
    """The labels by node, provided that no node has two."""
    if isinstance(labels, pd.DataFrame) and labels.shape[1] > 1:
        labels = labels.iloc[:, :2].drop_duplicates().set_index(labels.columns[0]).iloc[:, 0]
    if not isinstance(labels, pd.Series):
        raise InputError(
            "Give the labels as an attribute's name, a mapping, a Series or a table (node, label)."
        )
    if labels.index.has_duplicates:
        node = labels.index[labels.index.duplicated()][0]
        raise UndefinedError(f"Each node needs one label, but {node} has several.")
    return labels


def with_values(network: Network, values: pd.Series[Any]) -> tuple[Network, pd.Series[Any], int]:
    """The edges that have a value at both ends, their nodes' values, and how many nodes with an
    edge have none. Empty text is no value."""
    if not len(network.tails):
        raise UndefinedError("The network has no edges, so there is no mixing to measure.")
    aligned = values.astype(object).reindex(network.nodes)
    known = (aligned.notna() & aligned.ne("")).to_numpy()
    inner, positions = network.among(known)
    lacking = 0 if known.all() else np.count_nonzero(~known & (network.degrees() > 0))
    if not len(positions):
        example = network.nodes[network.tails[:1]].tolist()[0]
        raise UndefinedError(
            f"No edge has a label at both ends: {lacking:,} nodes have none. Check that the "
            f"labels' keys are spelled and typed as the nodes are, such as {example!r}."
        )
    if inner.weights is not None and not inner.weights.any():
        raise UndefinedError("Every edge has the weight 0, so there is no mixing to measure.")
    return inner, aligned.iloc[positions].infer_objects(), int(lacking)


@dataclass(frozen=True)
class Labelled:
    """A network in which every node has an edge and a label; `codes` are places in `names`."""

    network: Network
    codes: Integers
    names: pd.Index[Any]
    resolution: float

    @cached_property
    def strengths(self) -> tuple[Floats, Floats]:
        return self.network.strengths()
