"""SQL dumps: the parser beside mwsql, and the load of a tenth of English Wikipedia."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path

import mwsql

from benchmarks.harness import arguments, command, scratch_home, show, timed
from benchmarks.wiki_dump import Wiki
from twixonomy.loader.files import open_bytes
from twixonomy.loader.wikipedia.sql_dump import BLOCK, read_sql_dump

PARSED_FRACTION = 0.02  # 4 million category links
LOADED_FRACTIONS = (0.025, 0.1)


def mwsql_rows(path: Path) -> Iterable[list[str]]:
    # Sort keys are not UTF-8, for which mwsql's documentation advises Latin-1. It is spared the
    # conversion of numbers, which we do.
    return mwsql.Dump.from_file(path, encoding="latin-1").rows()


def decompress(path: Path) -> None:
    with open_bytes(path) as stream:
        while stream.read(BLOCK):
            pass


def checksum(cells: Iterable[str], encoding: str) -> int:
    return zlib.crc32("\n".join(cells).encode(encoding))


def compare_parsers(path: Path, table: str, column: str) -> None:
    next(read_sql_dump(path))  # numba compiles once, and keeps the result on disk
    ours = timed(lambda: sum(map(len, read_sql_dump(path))), repeats=3)
    peer = timed(lambda: sum(1 for _ in mwsql_rows(path)))
    position = next(read_sql_dump(path)).schema.get_field_index(column)
    our_cells = (str(cell) for b in read_sql_dump(path, [column]) for cell in b[0].to_pylist())
    assert ours.result == peer.result
    assert checksum(our_cells, "utf-8") == checksum(
        (r[position] for r in mwsql_rows(path)), "latin-1"
    )
    show(f"parse {ours.result:,} {table} rows", ours, peer, "mwsql")
    show("  the same", ours, timed(lambda: decompress(path), repeats=3), "decompression alone")


def parse(fraction: float) -> None:
    with scratch_home() as folder:
        wiki = Wiki(fraction)
        for write, column in ((wiki.categorylinks, "cl_target_id"), (wiki.page, "page_title")):
            write(path := folder / f"{write.__name__}.sql.gz")
            compare_parsers(path, write.__name__, column)


def load(fraction: float) -> None:
    with scratch_home() as folder:
        (dump := folder / "dump").mkdir()
        size = Wiki(fraction).write(dump)
        run = command("load", "wikipedia", dump)
        held = json.loads(command("stats", "--json").result)
        assert all(held[name] == getattr(size, name) for name in size._fields[1:]), held
        per_row = run.seconds / size.rows * 1e6
        show(f"load {fraction:.2%} of enwiki, {size.rows:,} rows, {per_row:.2f} µs each", run)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=("parse", "load"))
    options = parser.parse_args()
    if options.only != "load":
        parse(PARSED_FRACTION * options.scale)
    if options.only != "parse":
        for fraction in LOADED_FRACTIONS:
            load(fraction * options.scale)


if __name__ == "__main__":
    main()
