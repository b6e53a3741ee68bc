"""Writes a staged graph as the CSV files of Neo4j's offline importer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import accumulate, chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from twixonomy.loader.writing.graph import EDGE_TYPES, LABELS, StagedGraph
from twixonomy.queries.pull import EdgeKind
from twixonomy.store import progress, schema
from twixonomy.store.state import Source

_LIST_SEPARATOR = "\x1f"  # no title or handle holds it
_IMPORT_TYPES = {pa.int64(): "long", pa.float64(): "double", pa.bool_(): "boolean"}
_OPTIONS = (
    "--id-type=actual",  # our keys become the node ids, so the importer looks nothing up
    "--array-delimiter=U+001F",
    "--bad-tolerance=0",
)


def write_import_files(graph: StagedGraph, sources: Sequence[Source], folder: Path) -> list[str]:
    """Fill `folder`, and return the arguments for `neo4j-admin database import full` there."""
    *starts, end = accumulate(graph.sizes.values(), initial=0)
    first = dict(zip(LABELS, starts, strict=True))
    arguments = list(_OPTIONS)

    def write(option: str, name: str, chunks: Iterable[pa.Table]) -> None:
        if _write_csv(folder / f"{name}.csv", iter(chunks)):
            arguments.append(f"--{option}={name}=./{name}.csv")

    with progress.task("Writing import files"):
        for label in LABELS:
            write("nodes", label, (_nodes(chunk, first[label]) for chunk in graph.nodes(label)))
        write("nodes", "Study", [pa.table({":ID": [end], "format:long": [schema.FORMAT]})])
        records = [{":ID": end + n} | asdict(source) for n, source in enumerate(sources, 1)]
        write("nodes", "Source", [pa.Table.from_pylist(records)])
        for table, edge_type in EDGE_TYPES.items():
            write("relationships", edge_type.name, _edges(graph, table, first))
        write("relationships", "MENTIONS", _mentions(graph))
    # Bios hold line breaks. Allowing for them everywhere would slow the reading of edges.
    texts = [f"./{name}.csv" for name in (*LABELS, "Source") if (folder / f"{name}.csv").exists()]
    return [*arguments, "--multiline-fields-format=v2", f"--multiline-fields={','.join(texts)}"]


def _nodes(chunk: pa.Table, first: int) -> pa.Table:
    columns = {":ID": pc.add(chunk["key"].cast(pa.int64()), first)}
    for field, column in list(zip(chunk.schema, chunk.columns, strict=True))[1:]:
        if field.name == "member":
            columns[":LABEL"] = pc.if_else(column, "Population", None)
        elif pa.types.is_list(field.type):
            columns[f"{field.name}:string[]"] = pc.binary_join(column, _LIST_SEPARATOR)
        else:
            columns[f"{field.name}:{_IMPORT_TYPES.get(field.type, 'string')}"] = column
    return pa.table(columns)


def _edges(graph: StagedGraph, table: EdgeKind, first: dict[str, int]) -> Iterator[pa.Table]:
    _, tail, head, _ = EDGE_TYPES[table]
    for tails, heads in graph.edges(table):
        graph.written[table] += len(tails)
        yield pa.table({":START_ID": tails + first[tail], ":END_ID": heads + first[head]})


def _mentions(graph: StagedGraph) -> Iterator[pa.Table]:
    for batch in graph.mentions():
        graph.written["mentions"] += len(batch["sources"].flatten())
        yield pa.table(
            {
                ":START_ID": batch["tail"],
                ":END_ID": batch["head"],
                "count:long": batch["total"],
                "sources:string[]": pc.binary_join(batch["sources"], _LIST_SEPARATOR),
            }
        )


def _write_csv(path: Path, chunks: Iterator[pa.Table]) -> bool:
    """False, and no file, if there are no chunks."""
    first = next(chunks, None)
    if first is None:
        return False
    with csv.CSVWriter(path, first.schema) as writer:
        for chunk in chain([first], chunks):
            writer.write(chunk)
    return True
