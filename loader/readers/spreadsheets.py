"""Reads Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from pathlib import Path

import python_calamine as calamine

from twixonomy.loader.files import reading
from twixonomy.loader.readers import typed
from twixonomy.loader.readers.columns import HEAD_ROWS, Block, Layout
from twixonomy.loader.readers.sources import plain_name, seekable
from twixonomy.store import InputError

_EXACT = 1e15  # a spreadsheet keeps 15 digits


def spreadsheet_blocks(path: Path, layout: Layout) -> Iterator[Block]:
    """The rows of the one sheet that has the columns."""
    has_merges = not plain_name(path).endswith(".ods")
    try:
        with reading(path), calamine.load_workbook(seekable(path)) as book:
            sheets = {name: _rows(book, name, has_merges) for name in book.sheet_names}
    except calamine.CalamineError as error:
        raise typed.damaged(path, "spreadsheet", error) from error
    for find in (layout.named_start, layout.unnamed_start):
        starts = {name: start for name, rows in sheets.items() if (start := find(rows[:HEAD_ROWS]))}
        if len(starts) > 1:
            raise InputError(
                f"{path}: the sheets {', '.join(map(repr, starts))} could each be the table. "
                "Save the one that you mean as a file of its own."
            )
        if starts:
            name, (first, header) = starts.popitem()
            rows = sheets[name][first:]
            cells = [typed.strings(row[index] for row in rows) for index in range(len(header))]
            yield Block(header, cells, typed.numbered(f"{path}, sheet {name!r}, row", first + 1))
            return
    raise layout.not_found(
        str(path), next((row for rows in sheets.values() for row in rows if any(row)), [])
    )


def _rows(book: calamine.CalamineWorkbook, name: str, has_merges: bool) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    rows = [
        [typed.cell_text(value, _EXACT).strip() for value in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A cell that is merged downwards belongs to each of its rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows
