"""Writes GraphML and GEXF a chunk at a time, building the markup with Arrow's string kernels."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.report.exports.graphs import Graph, slices

_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
_ESCAPED = '&<>"\t\n\r'  # a parser would turn raw white space in an attribute into spaces
_TYPES = {pa.int64(): "long", pa.float64(): "double", pa.bool_(): "boolean"}


def write_graphml(graph: Graph, stream: BinaryIO) -> None:
    node_fields, nodes = _peek(_node_chunks(graph), but=("id",))
    edge_fields, edges = _peek(graph.edges, but=("source", "target"))

    def data(chunk: pa.Table, fields: pa.Schema, prefix: str) -> Iterator[pa.Array]:
        for number, name in enumerate(fields.names):
            yield _joined(f'<data key="{prefix}{number}">', _text(chunk[name]), "</data>")

    stream.write(
        b'<?xml version="1.0" encoding="UTF-8"?>\n'
        b'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    )
    for owner, fields in (("node", node_fields), ("edge", edge_fields)):
        for number, name, kind in _declarations(fields):
            key = f'id="{owner[0]}{number}" for="{owner}" attr.name="{name}" attr.type="{kind}"'
            stream.write(f"<key {key}/>\n".encode())
    stream.write(f'<graph edgedefault="{_direction(graph)}">\n'.encode())
    for chunk in nodes:
        start = ('<node id="', _text(chunk["id"]), '">')
        _write(stream, *start, *data(chunk, node_fields, "n"), "</node>\n")
    for chunk in edges:
        _write(stream, "<edge", _ends(chunk), ">", *data(chunk, edge_fields, "e"), "</edge>\n")
    stream.write(b"</graph>\n</graphml>\n")


def write_gexf(graph: Graph, stream: BinaryIO) -> None:
    node_fields, nodes = _peek(_node_chunks(graph), but=("id", "label"))
    edge_fields, edges = _peek(graph.edges, but=("source", "target"))

    def values(chunk: pa.Table, fields: pa.Schema, prefix: str) -> Iterator[pa.Array | str]:
        yield "<attvalues>"
        for number, name in enumerate(fields.names):
            yield _joined(f'<attvalue for="{prefix}{number}" value="', _text(chunk[name]), '"/>')
        yield "</attvalues>"

    stream.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        f'<graph mode="static" defaultedgetype="{_direction(graph)}">\n'.encode()
    )
    for owner, fields in (("node", node_fields), ("edge", edge_fields)):
        attributes = "".join(
            f'<attribute id="{owner[0]}{number}" title="{name}" type="{kind}"/>\n'
            for number, name, kind in _declarations(fields)
        )
        stream.write(f'<attributes class="{owner}">\n{attributes}</attributes>\n'.encode())
    stream.write(b"<nodes>\n")
    for chunk in nodes:
        start = ('<node id="', _text(chunk["id"]), '" label="', _text(chunk["label"]), '">')
        _write(stream, *start, *values(chunk, node_fields, "n"), "</node>\n")
    stream.write(b"</nodes>\n<edges>\n")
    written = 0
    for chunk in edges:
        numbers = _text(pa.array(np.arange(written, written := written + len(chunk))))
        start = ('<edge id="', numbers, '"', _ends(chunk), ">")
        _write(stream, *start, *values(chunk, edge_fields, "e"), "</edge>\n")
    stream.write(b"</edges>\n</graph>\n</gexf>\n")


def _node_chunks(graph: Graph) -> Iterator[pa.Table]:
    return (graph.nodes[rows] for rows in slices(len(graph.nodes)))


def _peek(chunks: Iterable[pa.Table], but: tuple[str, ...]) -> tuple[pa.Schema, Iterator[pa.Table]]:
    rest = iter(chunks)
    first = next(rest)
    return first.drop_columns(list(but)).schema, chain([first], rest)


def _declarations(fields: pa.Schema) -> Iterator[tuple[int, str, str]]:
    for number, name in enumerate(_text(pa.array(fields.names, pa.string())).to_pylist()):
        yield number, name, _TYPES.get(fields.types[number], "string")


def _direction(graph: Graph) -> str:
    return "directed" if graph.directed else "undirected"


def _ends(edges: pa.Table) -> pa.Array:
    return _joined(' source="', _text(edges["source"]), '" target="', _text(edges["target"]), '"')


def _text(column: pa.Array) -> pa.Array:
    text = column.cast(pa.string())
    if not pc.any(pc.match_substring_regex(text, f"[{_ESCAPED}]|{_NOT_IN_XML}")).as_py():
        return text
    for character in _ESCAPED:
        text = pc.replace_substring(text, character, f"&#{ord(character)};")
    return pc.replace_substring_regex(text, _NOT_IN_XML, "\N{REPLACEMENT CHARACTER}")


def _joined(*parts: pa.Array | str) -> pa.Array:
    """The parts side by side; null where any is null, which drops a missing value's element."""
    return pc.binary_join_element_wise(*parts, "")


def _write(stream: BinaryIO, *parts: pa.Array | str) -> None:
    lines = pc.binary_join_element_wise(*parts, "", null_handling="skip").combine_chunks()
    whole = pa.ListArray.from_arrays([0, len(lines)], lines)
    stream.write(pc.binary_join(whole, "")[0].as_buffer())
