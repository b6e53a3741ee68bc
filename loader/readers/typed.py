"""Reads tables whose cells have types: DataFrames, Parquet and JSON records."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import orjson
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import json, parquet

from twixonomy.loader.files import reading
from twixonomy.loader.readers.columns import Block, Layout
from twixonomy.loader.readers.documents import Passage, passages
from twixonomy.loader.readers.sources import seekable, with_index
from twixonomy.store import InputError

_BATCH_ROWS = 1 << 18
_EXACT_IN_FLOATS = {16: 2.0**11, 32: 2.0**24, 64: 2.0**53}


def frame_blocks(
    frame: pd.DataFrame, layout: Layout, name: str = "The DataFrame", unit: str = "position"
) -> Iterator[Block]:
    frame = with_index(frame)
    header = _named(list(map(str, frame.columns)), layout, name)
    for start in range(0, max(len(frame), 1), _BATCH_ROWS):
        part = frame.iloc[start : start + _BATCH_ROWS]
        cells = [_from_pandas(column) for _, column in part.items()]
        yield Block(header, cells, numbered(f"{name}, {unit}", start))


def parquet_blocks(path: Path, layout: Layout) -> Iterator[Block]:
    try:
        with reading(path), parquet.ParquetFile(seekable(path), pre_buffer=False) as file:
            header, start = _named(file.schema_arrow.names, layout, str(path)), 1
            yield Block(header, [pa.array([], pa.string())] * len(header), str)
            for batch in file.iter_batches(_BATCH_ROWS):
                yield Block(header, batch.columns, numbered(f"{path}, row", start))
                start += len(batch)
    except pa.ArrowException as error:
        raise damaged(path, "Parquet file", error) from error


def json_blocks(path: Path, layout: Layout, encoding: str) -> Iterator[Block]:
    """JSON objects as rows. They need not all have the same keys."""
    keys: dict[str, None] = {}
    for passage in passages(path, encoding):
        if (table := _plain_records(passage)) is None:
            records = [document.record() for document in passage.documents()]
            names = dict.fromkeys(key for record in records for key in record)
            table = pa.table({key: strings(each.get(key) for each in records) for key in names})
        keys |= dict.fromkeys(table.column_names)
        cells = [
            table[key].combine_chunks() if key in table.column_names else pa.nulls(len(table))
            for key in keys
        ]
        if keys:
            yield Block(_named(list(keys), layout, str(path)), cells, partial(_record, passage))
    if not keys:
        raise layout.not_found(str(path), [])


def _plain_records(passage: Passage) -> pa.Table | None:
    """The rows as Arrow parses them, unless it fails or has had to interpret a value."""
    options = json.ReadOptions(use_threads=False, block_size=min(len(passage.data) + 1, 1 << 30))
    try:
        table = json.read_json(pa.py_buffer(passage.data), options)
    except pa.ArrowInvalid:
        return None
    plain = {pa.int64(), pa.string(), pa.bool_(), pa.null()}
    return table if passage.is_lines and plain.issuperset(table.schema.types) else None


def _record(passage: Passage, row: int) -> str:
    return next(islice(passage.documents(), row, None)).place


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
        return strings(cell_text(value, exact) for value in numbers.to_pylist())
    try:
        return cells.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        return strings(cells.to_pylist())


def _from_pandas(column: pd.Series) -> pa.Array:
    if column.dtype == object:
        return strings(column.where(column.notna(), None))
    cells = pa.array(column, from_pandas=True)
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def strings(values: Iterable[object]) -> pa.Array:
    return pa.array(
        [each if type(each) is str else cell_text(each) for each in values], pa.string()
    )


def cell_text(value: object, exact: float = _EXACT_IN_FLOATS[64]) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case np.generic():
            exact = _EXACT_IN_FLOATS[32] if isinstance(value, np.float32) else exact
            return cell_text(value.item(), exact)
        case float() if value != value:
            return ""
        case float() if abs(value) >= exact:
            return f"{value:.6E}"
        case float() if value.is_integer():
            return str(int(value))
        case datetime.date():
            return value.isoformat()
        case list() | tuple() | dict() | np.ndarray():
            return orjson.dumps(value, _listed_or_text, orjson.OPT_NON_STR_KEYS).decode()
        case _:
            return str(value)


def _listed_or_text(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _named(header: Sequence[str], layout: Layout, place: str) -> Sequence[str]:
    if layout.positions(header):
        return header
    if layout.unnamed and len(header) == len(layout.unnamed):
        return layout.unnamed
    raise layout.not_found(place, header)


def numbered(unit: str, first: int) -> Callable[[int], str]:
    return lambda row: f"{unit} {first + row}"


def damaged(path: Path, kind: str, error: Exception) -> InputError:
    return InputError(f"{path} is cut short or is not a {kind} ({error}). Export it again.")
