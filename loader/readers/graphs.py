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
    nodes: pd.DataFrame  # id_str, and each attribute
    edges: pd.DataFrame  # source, target, count
    is_directed: bool


def graph_tables(graph: nx.Graph[Any]) -> GraphTables:
    """An undirected edge is given in both directions."""
    nodes = [{**values, "id_str": node} for node, values in graph.nodes(data=True)]
    edges = [
        (source, target, values.get("count", values.get("weight")))
        for source, target, values in graph.to_directed(as_view=True).edges(data=True)
    ]
    # As objects, since pandas would round large ids that stand beside a missing value.
    return GraphTables(
        pd.DataFrame(nodes, columns=None if nodes else ["id_str"], dtype=object),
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
                graph = nx.read_graphml(io.BytesIO(stream.read()))
            is_numbered = all(re.fullmatch(r"n\d+", node) for node in graph)
        else:
            graph, is_numbered = nx.parse_gml(_gml(path, encoding), label="id"), True
    except InputError:
        raise
    except (nx.NetworkXError, ParseError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is cut short or malformed ({error}). Export it again.") from error
    # A writer that numbers the nodes keeps their own names in an attribute.
    for attribute in ("id_str", "id", "label", "name") if is_numbered else ():
        names = nx.get_node_attributes(graph, attribute)
        if len(set(map(str, names.values()))) == len(graph):
            for _, values in graph.nodes(data=True):
                del values[attribute]
            return graph_tables(nx.relabel_nodes(graph, names))
    return graph_tables(graph)


def _gml(path: Path, encoding: str) -> str:
    with open_text(path, encoding) as stream:
        utf8(text := stream.read(), path, 1)
    # networkx takes only ASCII, and refuses a repeated edge unless told to expect it.
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    return re.sub(r"\bgraph\s*\[", r"\g<0> multigraph 1 ", text, count=1)
