"""Turns networkx graphs, GML and GraphML into a table of nodes and a table of edges."""

from __future__ import annotations

import io
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree.ElementTree import ParseError

import pandas as pd

from twixonomy.loader.files import open_bytes
from twixonomy.loader.readers.sources import open_text, plain_name, utf8
from twixonomy.store import InputError

if TYPE_CHECKING:
    import networkx as nx


class GraphTables(NamedTuple):
    nodes: pd.DataFrame  # id, and each attribute
    edges: pd.DataFrame  # source, target, count
    is_directed: bool


def graph_tables(graph: nx.Graph[Any]) -> GraphTables:
    """An undirected edge is given in both directions."""
    nodes = [{**values, "id": node} for node, values in graph.nodes(data=True)]
    edges = [
        (source, target, values.get("count", values.get("weight")))
        for source, target, values in graph.to_directed(as_view=True).edges(data=True)
    ]
    # As objects, since pandas would round large ids that stand beside a missing value.
    return GraphTables(
        pd.DataFrame(nodes, columns=None if nodes else ["id"], dtype=object),
        pd.DataFrame(edges, columns=["source", "target", "count"], dtype=object),
        graph.is_directed(),
    )


def is_graph_file(path: Path) -> bool:
    return plain_name(path).endswith((".gml", ".graphml"))


def read_graph(path: Path, encoding: str) -> GraphTables:
    import networkx as nx  # slow to import, and few loads need it

    try:
        if plain_name(path).endswith(".graphml"):
            with open_bytes(path) as stream:
                return graph_tables(nx.read_graphml(io.BytesIO(stream.read())))
        with open_text(path, encoding) as text:
            utf8(content := text.read(), path, 1)
        # networkx takes only ASCII, and refuses a repeated edge unless told to expect it.
        content = content.encode("ascii", "xmlcharrefreplace").decode()
        graph = nx.parse_gml(
            re.sub(r"\bgraph\s*\[", r"\g<0> multigraph 1 ", content, count=1), None
        )
    except InputError:
        raise
    except (nx.NetworkXError, ParseError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is cut short or malformed ({error}). Export it again.") from error
    # GML numbers its nodes, and keeps their own names as labels.
    labels = nx.get_node_attributes(graph, "label")
    if len(set(map(str, labels.values()))) == len(graph):
        for _, values in graph.nodes(data=True):
            del values["label"]
        graph = nx.relabel_nodes(graph, labels)
    return graph_tables(graph)
