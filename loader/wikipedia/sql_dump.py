"""Streams one table of a MediaWiki SQL dump as Arrow batches."""

import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa

from twixonomy.loader.files import open_bytes
from twixonomy.loader.wikipedia import sql_tuples
from twixonomy.loader.wikipedia.sql_header import Header, read_header
from twixonomy.loader.wikipedia.sql_tuples import PADDING
from twixonomy.store import InputError

BLOCK = 1 << 22
LONGEST_ROW = 1 << 24  # MediaWiki's longest cell in these tables is 64 KB

_INSERT = re.compile(rb"\s*INSERT (?:IGNORE )?INTO `?(\w+)`? (?:\(([^)]*)\) )?VALUES")
_NO_DATA = re.compile(
    rb"\s*(?:--[^\n]*\n|(?:/\*|SET |(?:UN)?LOCK |(?:COMMIT|commit);|set )[^\n]*(?:;|\*/)[ \r]*\n)"
)
# mysqldump closes what it opens, which reveals a file that was cut between two statements.
_OPENED = re.compile(rb"-- (?:MySQL|MariaDB) dump")
_CLOSED = re.compile(rb"-- Dump completed|ENABLE KEYS")


def read_sql_dump(
    path: str | os.PathLike[str], columns: Sequence[str] | None = None
) -> Iterator[pa.RecordBatch]:
    """The rows of a table dumped by mysqldump, compressed or not, a few megabytes at a time.

    Columns and their types come from the file's CREATE TABLE: integers are int64, sort keys and
    blobs are binary, and other text is a string. Naming the `columns` that you need is faster.
    A truncated or malformed file raises `InputError` when the fault is reached.

        for batch in read_sql_dump("simplewiki-latest-page.sql.gz", ["page_id", "page_title"]):
            print(batch.num_rows)
    """
    path = Path(path)
    header = read_header(path)
    wanted = header.schema.names if columns is None else list(columns)
    if absent := [name for name in wanted if name not in header.schema.names]:
        raise InputError(
            f"{path} has no column {absent[0]}. It has {', '.join(header.schema.names)}."
        )
    return _batches(path, header, _Columns(header.schema, wanted))


def decoded(cells: pa.Array) -> pa.Array:
    """Bytes as text. MySQL cut some old titles inside a character, which becomes U+FFFD."""
    try:
        return cells.cast(pa.string())
    except pa.ArrowInvalid:
        return pa.array(
            [cell and cell.decode(errors="replace") for cell in cells.to_pylist()], pa.string()
        )


def _batches(path: Path, header: Header, columns: "_Columns") -> Iterator[pa.RecordBatch]:
    rest, done = b"", 0
    in_insert, unfinished = False, bool(_OPENED.search(header.opening))
    for block in _blocks(path, len(header.opening)):
        data = b"".join((rest, block, PADDING))
        at, end = 0, len(data) - len(PADDING)
        columns.clear(len(data))
        while True:
            if in_insert:
                outcome, at = columns.parse(data, at)
                if outcome == sql_tuples.MALFORMED:
                    raise _malformed(path, f"row {done + columns.rows + 1:,}", data[at:end])
                if outcome == sql_tuples.END_OF_DATA:
                    break
                in_insert = False
            elif (insert := _INSERT.match(data, at, end)) and _fills(insert, header):
                in_insert, at = True, insert.end()
            elif line := _NO_DATA.match(data, at, end):
                unfinished &= not _CLOSED.search(line[0])
                at = line.end()
            elif b"\n" in data[at:end].strip():
                raise _malformed(path, f"after row {done + columns.rows:,}", data[at:end])
            else:
                break
        rest = data[at:end]
        done += columns.rows
        if len(rest) > LONGEST_ROW:
            raise _malformed(path, f"row {done + 1:,}", rest)
        if columns.rows:
            yield columns.batch(path)
    if in_insert or unfinished or rest.strip():
        raise InputError(f"{path} is cut short after row {done:,}. Download or dump it again.")


def _blocks(path: Path, start: int) -> Iterator[bytes]:
    """The content from `start`. The next block is decompressed while this one is parsed."""
    with open_bytes(path) as stream, ThreadPoolExecutor(1) as thread:
        stream.read(start)
        coming = thread.submit(stream.read, BLOCK)
        while block := coming.result():
            coming = thread.submit(stream.read, BLOCK)
            yield block
    yield b"\n"  # the last line may lack its end


def _fills(insert: re.Match[bytes], header: Header) -> bool:
    """Whether the statement gives the table's columns, in their order."""
    named = re.findall(r"\w+", insert[2].decode("latin-1")) if insert[2] else header.schema.names
    return bool(insert[1].decode() == header.table and named == header.schema.names)


def _malformed(path: Path, place: str, text: bytes) -> InputError:
    found = text.lstrip()[:80].decode(errors="replace")
    return InputError(
        f"{path}, {place}: {found!r} is not a row of the table that the file declares. "
        "Download it again, or dump one table to a file with mysqldump's default options."
    )


class _Columns:
    """The buffers that `parse_tuples` fills. They are reused, as fresh memory is slow to touch."""

    def __init__(self, schema: pa.Schema, wanted: list[str]) -> None:
        kinds = {pa.int64(): sql_tuples.INTEGER, pa.float64(): sql_tuples.NUMBER}
        self._schema, self._wanted = schema, wanted
        self._kinds = np.array(
            [
                kinds.get(f.type, sql_tuples.TEXT) if f.name in wanted else sql_tuples.SKIP
                for f in schema
            ],
            np.uint8,
        )
        self._size = self.rows = 0

    def clear(self, size: int) -> None:
        """Make room for all that `size` bytes of SQL can hold."""
        self.rows = 0
        if size > self._size:
            self._size, width = 2 * size, len(self._kinds)
            most_rows = self._size // (2 * width) + 2
            self._values = np.zeros((width, most_rows), np.int64)
            self._present = np.empty((width, most_rows), np.bool_)
            self._text = np.empty((width, self._size), np.uint8)

    def parse(self, data: bytes, start: int) -> tuple[int, int]:
        outcome, at, self.rows = sql_tuples.parse_tuples(
            np.frombuffer(data, np.uint8),
            start,
            self.rows,
            self._kinds,
            self._values,
            self._present,
            self._text,
        )
        return outcome, at

    def batch(self, path: Path) -> pa.RecordBatch:
        try:
            return pa.record_batch({name: self._array(name) for name in self._wanted})
        except pa.ArrowInvalid as error:
            raise InputError(f"{path} is malformed ({error}). Download it again.") from error

    def _array(self, name: str) -> pa.Array:
        column, kind = self._schema.get_field_index(name), self._schema.field(name).type
        values = self._values[column, : self.rows + 1]
        validity = pa.py_buffer(np.packbits(self._present[column, : self.rows], bitorder="little"))
        if kind == pa.int64():
            return pa.Array.from_buffers(
                kind, self.rows, [validity, pa.py_buffer(values[1:].copy())]
            )
        offsets, text = values.astype(np.int32), self._text[column, : values[-1]].tobytes()
        cells = pa.Array.from_buffers(
            pa.binary(), self.rows, [validity, pa.py_buffer(offsets), pa.py_buffer(text)]
        )
        if kind != pa.string():
            return cells.cast(kind)
        return cells.view(kind) if text.isascii() else decoded(cells)
