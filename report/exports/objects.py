"""A graph as networkx or py2neo objects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Unpack

import networkx as nx
import pyarrow as pa

from twixonomy.report.exports.graphs import GraphName, Part, pulling
from twixonomy.store import Database, InputError

if TYPE_CHECKING:
    import py2neo


def to_networkx(
    db: Database, graph: GraphName = "twixonomy", **part: Unpack[Part]
) -> nx.Graph[str]:
    """The graph that `export_graph` would write: a DiGraph, or for friendships a Graph.

    A category's node is named `Category:TITLE`, and edges lead up the hierarchy:

        nx.shortest_path(to_networkx(db), "Taylor Swift", "Category:Music")
    """
    with pulling(db, graph, part) as found:
        made: nx.Graph[str] = nx.DiGraph() if found.directed else nx.Graph()
        made.add_nodes_from((row.pop("id"), row) for row in _rows([found.nodes]))
        made.add_edges_from((r.pop("source"), r.pop("target"), r) for r in _rows(found.edges))
    return made


def to_py2neo(
    db: Database, graph: GraphName = "twixonomy", **part: Unpack[Part]
) -> py2neo.Subgraph:
    """The same graph as py2neo's nodes and relationships, which are bound to no database.

    Labels, types and keys are those of the study's own graph:

        py2neo.Graph("bolt://localhost:7687", auth=...).create(to_py2neo(db, user="@jack"))
    """
    try:
        from py2neo import Node, Relationship, Subgraph
    except ImportError as error:
        raise InputError("py2neo is not installed. Run: pip install py2neo") from error
    nodes, relationships = {}, []
    with pulling(db, graph, part) as found:
        for row in _rows([found.nodes]):
            name, label, kind = row.pop("id"), row.pop("label"), row.pop("kind")
            nodes[name] = Node(kind)
            nodes[name].update(row | ({"id": name} if kind == "User" else {"title": label}))
        for row in _rows(found.edges):
            source, kind, target = row.pop("source"), row.pop("kind"), row.pop("target")
            relationships.append(Relationship(nodes[source], kind, nodes[target], **row))
    return Subgraph(nodes.values(), relationships)


def _rows(chunks: Iterable[pa.Table]) -> Iterator[dict[str, Any]]:
    for chunk in chunks:
        for row in chunk.to_pylist():
            yield {key: value for key, value in row.items() if value is not None}
