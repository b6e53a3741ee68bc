"""Writes a graph as GraphML, GEXF, CSV or Parquet."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Unpack

import pyarrow as pa
import pyarrow.parquet as pq

from twixonomy.report.exports.graphs import GraphName, Part, pulling
from twixonomy.report.exports.xml import write_gexf, write_graphml
from twixonomy.report.files import replacing
from twixonomy.report.spreadsheet import write_csv
from twixonomy.store import Database, InputError, progress


def export_graph(
    db: Database, path: str | PathLike[str], graph: GraphName = "twixonomy", **part: Unpack[Part]
) -> list[Path]:
    """Write a graph in the format that the suffix of `path` names, and return the files written.

    `.graphml` and `.gexf` make one file. `.csv` and `.parquet` put the edges in `path`, and the
    nodes beside it in NAME.nodes.csv or NAME.nodes.parquet.

    `graph` is "twixonomy", "friendships", "follows" or "mentions". A part of it is chosen with
    `user`, `community` (and `method`), `category` or `members`; `max_level` cuts a Twixonomy short.

        export_graph(db, "friends.gexf", "friendships", community=1)
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in _GRAPH_WRITERS | _TABLE_WRITERS:
        raise InputError(f"{path}: the name must end in .graphml, .gexf, .csv or .parquet.")
    with replacing(path) as partial, pulling(db, graph, part) as found:
        with progress.task(f"Writing {path.name}"):
            if suffix in _GRAPH_WRITERS:
                with partial.open("wb") as stream:
                    _GRAPH_WRITERS[suffix](found, stream)
                return [path]
            _TABLE_WRITERS[suffix](found.edges, partial)
        beside = path.with_suffix(f".nodes{path.suffix}")
        _TABLE_WRITERS[suffix](iter([found.nodes]), beside)
        return [path, beside]


def _write_parquet(chunks: Iterator[pa.Table], path: Path) -> None:
    first = next(chunks)
    with replacing(path) as partial, pq.ParquetWriter(partial, first.schema) as writer:
        writer.write_table(first)
        for chunk in chunks:
            writer.write_table(chunk)


_GRAPH_WRITERS = {".graphml": write_graphml, ".gexf": write_gexf}
_TABLE_WRITERS = {".csv": write_csv, ".parquet": _write_parquet}
