"""Reads tables whose cells have types: DataFrames, Parquet, spreadsheets and JSON records."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import python_calamine as calamine
from pyarrow import parquet

from twixonomy.loader.files import open_bytes, reading
from twixonomy.loader.readers.columns import Block, Layout
from twixonomy.loader.readers.delimited import HEAD_ROWS
from twixonomy.loader.readers.documents import Document, in_groups
from twixonomy.loader.readers.sources import plain_name, with_index
from twixonomy.store import InputError

_BATCH_ROWS = 1 << 18
_EXACT_IN_FLOATS = {16: 2.0**11, 32: 2.0**24, 64: 2.0**53}
_EXACT_IN_SPREADSHEETS = 1e15


def frame_blocks(
    frame: pd.DataFrame, layout: Layout, name: str = "The DataFrame", unit: str = "position"
) -> Iterator[Block]:
    frame = with_index(frame)
    header = _named(list(map(str, frame.columns)), layout, name)
    for start in range(0, max(len(frame), 1), _BATCH_ROWS):
        part = frame.iloc[start : start + _BATCH_ROWS]
        cells = [_from_pandas(column) for _, column in part.items()]
        yield Block(header, cells, partial(_row, f"{name}, {unit}", start))


def parquet_blocks(path: Path, layout: Layout) -> Iterator[Block]:
    try:
        with reading(path), parquet.ParquetFile(_seekable(path), pre_buffer=False) as file:
            header, start = _named(file.schema_arrow.names, layout, str(path)), 1
            yield Block(header, [pa.array([], pa.string())] * len(header), str)
            for batch in file.iter_batches(_BATCH_ROWS):
                yield Block(header, batch.columns, partial(_row, f"{path}, row", start))
                start += len(batch)
    except pa.ArrowException as error:
        raise _damaged(path, "Parquet file", error) from error


def spreadsheet_blocks(path: Path, layout: Layout) -> Iterator[Block]:
    """The rows of each sheet that has the columns."""
    try:
        with reading(path), calamine.load_workbook(_seekable(path)) as book:
            sheets = {
                name: [
                    [_text(value, _EXACT_IN_SPREADSHEETS).strip() for value in row]
                    for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                ]
                for name in book.sheet_names
            }
    except calamine.CalamineError as error:
        raise _damaged(path, "spreadsheet", error) from error
    for find in (layout.named_start, layout.unnamed_start):
        starts = {name: start for name, rows in sheets.items() if (start := find(rows[:HEAD_ROWS]))}
        if len(starts) > 1:
            raise InputError(
                f"{path}: the sheets {', '.join(map(repr, starts))} could each be the table. "
                "Save the one that you mean as a file of its own."
            )
        for name, (row, header) in starts.items():
            cells = [_strings(each[i] for each in sheets[name][row:]) for i in range(len(header))]
            yield Block(header, cells, partial(_row, f"{path}, sheet {name!r}, row", row + 1))
            return
    first = next((row for rows in sheets.values() for row in rows if any(row)), [])
    raise layout.not_found(str(path), first)


def record_blocks(documents: Iterable[Document], layout: Layout, path: Path) -> Iterator[Block]:
    """JSON objects as rows. They need not all have the same keys."""
    keys: dict[str, None] = {}
    for group in in_groups(documents):
        records = [document.record() for document in group]
        keys.update((key, None) for record in records for key in record)
        cells = [_strings(record.get(key) for record in records) for key in keys]
        places = [document.place for document in group]
        yield Block(_named(list(keys), layout, str(path)), cells, places.__getitem__)
    if not keys:
        raise layout.not_found(str(path), [])


def as_text(cells: pa.Array) -> pa.Array:
    """Any column as strings. A float too large to be exact keeps an exponent, to show it."""
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return as_text(cells.dictionary_decode())
    if pa.types.is_floating(kind):
        exact = _EXACT_IN_FLOATS[kind.bit_width]
        numbers = cells.cast(pa.float64())
        whole = pc.and_(pc.equal(pc.floor(numbers), numbers), pc.less(pc.abs(numbers), exact))
        if pc.all(whole, min_count=0).as_py():
            return numbers.cast(pa.int64()).cast(pa.string())
        return _strings(_text(value, exact) for value in numbers.to_pylist())
    try:
        return cells.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return _strings(cells.to_pylist())


def _from_pandas(column: "pd.Series[object]") -> pa.Array:  # type: ignore[type-var]
    if column.dtype == object:
        return _strings(column.where(column.notna(), None))
    cells = pa.array(column, from_pandas=True)
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def _strings(values: Iterable[object]) -> pa.Array:
    return pa.array([each if type(each) is str else _text(each) for each in values], pa.string())


def _text(value: object, exact: float = _EXACT_IN_FLOATS[64]) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if value != value:
            return ""
        case float() if abs(value) >= exact:
            return f"{value:.14E}"
        case float() if value.is_integer():
            return str(int(value))
        case datetime.date():
            return value.isoformat()
        case list() | dict():
            return orjson.dumps(value, default=str, option=orjson.OPT_NON_STR_KEYS).decode()
        case _:
            return str(value)


def _named(header: Sequence[str], layout: Layout, place: str) -> Sequence[str]:
    if layout.positions(header):
        return header
    if layout.unnamed and len(header) == len(layout.unnamed):
        return layout.unnamed
    raise layout.not_found(place, header)


def _seekable(path: Path) -> Path | io.BytesIO:
    if plain_name(path) == path.name.lower():
        path.stat()  # so that a missing file is reported as for any other format
        return path
    with open_bytes(path) as stream:
        return io.BytesIO(stream.read())


def _row(source: str, first: int, row: int) -> str:
    return f"{source} {first + row}"


def _damaged(path: Path, kind: str, error: Exception) -> InputError:
    return InputError(f"{path} is cut short or is not a {kind} ({error}). Export it again.")
