"""Reads any table, as people save it, into Arrow batches under our column names.

>>> import pandas as pd
>>> columns = [Column("child", ("subcategory",), "category"), Column("parent", holds="category")]
>>> saved = pd.DataFrame({"Parent": ["Category:Music"], "Subcategory": ["jazz_fusion"]})
>>> read_frame(saved, columns).to_numpy().tolist()
[['Jazz fusion', 'Music']]
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.readers import cells, typed
from twixonomy.loader.readers.columns import Block, Column, Layout, bare, names_handles
from twixonomy.loader.readers.delimited import delimited_blocks
from twixonomy.loader.readers.documents import is_json
from twixonomy.loader.readers.sources import Source, files_of, plain_name
from twixonomy.loader.readers.spreadsheets import spreadsheet_blocks
from twixonomy.store import InputError

__all__ = ["Column", "Source", "read_frame", "read_table"]

_CLEANERS = {
    "text": cells.texts,
    "user": cells.users,
    "page": cells.page_titles,
    "category": cells.category_titles,
    "count": cells.counts,
    "flag": cells.flags,
}


def read_table(
    source: Source,
    columns: Sequence[Column],
    skipped: Counter[str] | None = None,
    *,
    encoding: str = "utf-8",
) -> Iterator[pa.RecordBatch]:
    """Stream a file, a folder of files or a DataFrame as batches with just these columns.

    Counts are int64, flags bool, the rest strings, and an empty cell is null. A row that lacks
    a value it needs is tallied in `skipped` or, if there is no such counter, is an error.
    """
    layout = Layout(columns)
    for block in blocks(source, layout, encoding):
        if len(batch := cleaned(block, layout, skipped)):
            yield batch


def read_frame(
    source: Source, columns: Sequence[Column], *, encoding: str = "utf-8"
) -> pd.DataFrame:
    """All of `read_table` at once, for a table that fits in memory."""
    layout = Layout(columns)
    batches = [cleaned(block, layout, None) for block in blocks(source, layout, encoding)]
    frame: pd.DataFrame = pa.Table.from_batches(batches).to_pandas()
    return frame


def blocks(source: Source, layout: Layout, encoding: str) -> Iterator[Block]:
    """The source's rows as it has them. There is at least one block, which may be empty."""
    if isinstance(source, pd.DataFrame):
        yield from typed.frame_blocks(source, layout)
    else:
        for path in files_of(source):
            yield from _file_blocks(path, layout, encoding)


def _file_blocks(path: Path, layout: Layout, encoding: str) -> Iterable[Block]:
    if plain_name(path).endswith((".parquet", ".pq")):
        return typed.parquet_blocks(path, layout)
    if plain_name(path).endswith((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")):
        return spreadsheet_blocks(path, layout)
    if plain_name(path).endswith((".zip", ".tar", ".tgz", ".7z")):
        raise InputError(f"{path} is a bundle of files. Unpack it, and load what is in it.")
    if is_json(path):
        return typed.json_blocks(path, layout, encoding)
    return delimited_blocks(path, layout, encoding)


def cleaned(
    block: Block,
    layout: Layout,
    skipped: Counter[str] | None,
    other: Callable[[str], Column | None] = lambda _: None,
) -> pa.RecordBatch:
    """The block under our names. `other` says which of its other columns to keep, and how."""
    positions = layout.positions(block.header) or {}
    columns = list(layout.columns)
    for index, name in enumerate(block.header):
        if index not in positions.values() and (column := other(name)):
            if any(column.name == each.name for each in columns):
                continue
            columns.append(column)
            positions[column.name] = index
    _refuse_twins(block, positions.values())
    raw = {name: typed.as_text(block.cells[index]) for name, index in positions.items()}
    headers = {name: block.header[index] for name, index in positions.items()}
    raw = _without_repeated_header(raw, headers)
    if skipped is not None and _ends_in_total(raw, columns):
        skipped["total row"] += 1
        raw = {name: column[:-1] for name, column in raw.items()}
    values, size = {}, len(next(iter(raw.values())))
    for column in columns:
        found = raw.get(column.name, pa.nulls(size, pa.string()))
        try:
            values[column.name] = _CLEANERS[column.holds](found)
        except cells.BadCellError as error:
            raise InputError(f"{block.place(error.row)}: {error}") from error
        if column.holds == "user" and names_handles(headers.get(column.name, "")):
            values[column.name] = cells.as_handles(values[column.name])
    return _complete_rows(pa.record_batch(values), columns, block, skipped)


def _refuse_twins(block: Block, used: Iterable[int]) -> None:
    names = [bare(name) for name in block.header]
    for index in used:
        twins = [block.cells[i] for i, name in enumerate(names) if name == names[index]]
        if any(not twin.equals(twins[0]) for twin in twins[1:]):
            raise InputError(
                f"{block.place(0)}: two columns are called {block.header[index]!r}. Rename one."
            )


def _without_repeated_header(
    raw: dict[str, pa.Array], header: dict[str, str]
) -> dict[str, pa.Array]:
    """Empties the rows that repeat the header, as in files that were joined end to end."""
    repeats = None
    for name, column in raw.items():
        same = pc.equal(column, header[name])
        repeats = same if repeats is None else pc.and_(repeats, same)
        if not pc.any(repeats).as_py():
            return raw
    repeats = pc.fill_null(repeats, False)
    return {name: pc.if_else(repeats, "", column) for name, column in raw.items()}


def _ends_in_total(raw: dict[str, pa.Array], columns: Sequence[Column]) -> bool:
    """Whether the last row is a spreadsheet's sum: "Total" under ids, and no other user."""
    users = [raw[each.name] for each in columns if each.holds == "user" and each.name in raw]
    named = [column for column in users if len(column) > 1 and column[-1].as_py()]
    return (
        len(named) == 1
        and bare(named[0][-1].as_py()) in ("total", "totals", "grandtotal", "sum")
        and bool(pc.all(pc.ascii_is_decimal(named[0][:-1])).as_py())
    )


def _complete_rows(
    batch: pa.RecordBatch, columns: Sequence[Column], block: Block, skipped: Counter[str] | None
) -> pa.RecordBatch:
    if not any(column.null_count for column in batch.columns):
        return batch
    keep = reduce(pc.or_, (column.is_valid() for column in batch.columns))
    for column in columns:
        if column.optional or column.may_be_empty:
            continue
        lacking = pc.and_(keep, batch[column.name].is_null())
        if not lacking.true_count:
            continue
        if skipped is None:
            place = block.place(pc.index(lacking, True).as_py())
            raise InputError(f"{place}: this row has no {column.name}. Fill it in or delete it.")
        skipped[f"no {column.name}"] += lacking.true_count
        keep = pc.and_not(keep, lacking)
    return batch.filter(keep)
