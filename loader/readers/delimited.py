"""Reads CSV, TSV and bare edge lists, a block of lines at a time.

Arrow parses a regular block. One with anything odd in it is split here, which mends what is
harmless (padding, trailing separators) and knows the line of what is not.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from twixonomy.loader.readers.columns import HEAD_ROWS, Block, Layout, Start
from twixonomy.loader.readers.sources import open_text, utf8
from twixonomy.store import InputError

BLOCK_CHARACTERS = 1 << 22
_LONGEST_ROW = 1 << 24
_SEPARATORS = "\t;|, "  # the first that fits is taken
_QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'


class _Record(NamedTuple):
    cells: list[str]
    start: int
    end: int


def delimited_blocks(path: Path, layout: Layout, encoding: str) -> Iterator[Block]:
    with open_text(path, encoding) as stream:
        text = _more(stream, path, 1)
        separator, start, offset = _find_start(text, path, layout)
        line, text = 1 + text.count("\n", 0, offset), text[offset:]
        yield Block(start.header, [pa.array([], pa.string())] * len(start.header), str)
        while text:
            cells, end = _parse_regular(text, separator, len(start.header))
            if cells is None:
                cells, end = _parse_odd(text, separator, start, path, line)
            yield Block(start.header, cells, partial(_place, path, line, text, separator))
            line, text = line + text.count("\n", 0, end), text[end:]
            more = _more(stream, path, line + text.count("\n"))
            if text and (not more or len(text) > _LONGEST_ROW) and not end:
                raise InputError(
                    f"{path}, line {line}: a quote is opened and never closed. The file is cut "
                    "short, or a quote inside a cell should be doubled."
                )
            text += more


def _more(stream: TextIO, path: Path, line: int) -> str:
    """The next block of whole lines."""
    text = stream.read(BLOCK_CHARACTERS) + (last := stream.readline(_LONGEST_ROW))
    if not text.isascii():
        utf8(text, path, line)
    damage = -1
    if "\0" in text:  # one in a bio does no harm, but they fill binary and half-written files
        found = re.search("\0.?\0", text)
        damage, text = found.start() if found else -1, text.replace("\0", " ")
    if damage >= 0 or len(last) == _LONGEST_ROW:
        line += text.count("\n", 0, damage)
        raise InputError(
            f"{path}, line {line}: this is not a line of a text table. The file is damaged, of "
            "another format, or in another encoding (name it with --encoding, such as utf-16)."
        )
    return text if not text or text.endswith("\n") else text + "\n"


def _find_start(text: str, path: Path, layout: Layout) -> tuple[str, Start, int]:
    """The separator, the header, and the offset of the data."""
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    heads = {
        separator: list(
            islice(_records(text, separator, declared.end() if declared else 0), HEAD_ROWS)
        )
        for separator in (declared[1] if declared else _SEPARATORS)
    }
    for find in (layout.named_start, layout.unnamed_start):
        starts = {
            separator: start
            for separator, head in heads.items()
            if (start := find([record.cells for record in head])) and _fits(start, head, separator)
        }
        if starts:
            separator = max(starts, key=lambda each: len(starts[each].header) > 1)
            start, head = starts[separator], heads[separator]
            return separator, start, head[start.row - 1].end if start.row else head[0].start
    raise layout.not_found(str(path), text.lstrip().split("\n", 1)[:1])


def _fits(start: Start, head: Sequence[_Record], separator: str) -> bool:
    """Whether this is the file's separator: prose and other separators' cells have spaces too."""
    rows = [record.cells for record in head[start.row :] if any(record.cells)]
    if separator != " " and len(start.header) > 1:
        return True
    if start.row and head[start.row - 1].cells == start.header:
        rows.insert(0, list(start.header))
    return not any(re.search("[,;|\t]", cell) for row in rows[:1] for cell in row) and all(
        len(row) == len(start.header) for row in rows[:2]
    )


def _records(text: str, separator: str, start: int = 0) -> Iterator[_Record]:
    """The text's rows, up to any whose quote is not closed."""
    mark = r" \t" if separator == " " else re.escape(separator)
    padding = " *+" if separator == "\t" else r"[ \t]*+"
    plain = rf"[^{mark}\n]"
    # A cell may open with a quotation, as in `"Weird Al" Yankovic`.
    bare = rf'(?!"){plain}*|"[^"{mark}\n]+"(?!"){plain}+'
    ending = rf"{padding}\n|[{mark}]" if separator == " " else rf"{padding}[{mark}\n]"
    cell = re.compile(rf"{padding}(?:({_QUOTED})|({bare}))({ending})")
    cells, position = [], start
    while found := cell.match(text, position):
        cells.append((found[1][1:-1].replace('""', '"') if found[1] else found[2]).strip())
        position = found.end()
        if found[3].endswith("\n"):
            yield _Record(cells, start, position)
            cells, start = [], position


def _parse_regular(text: str, separator: str, width: int) -> tuple[list[pa.Array] | None, int]:
    end, mark = len(text), re.escape(separator)
    if has_quotes := '"' in text:
        cell = rf'(?:{_QUOTED}|(?![ \t]*")[^{mark}\n]*+)'
        regular = re.match(rf"(?:{cell}(?:{mark}{cell})*+\n)*+", text)
        end = regular.end() if regular else 0
    if end <= len(text) // 2 or text.startswith("#") or (separator == " " and "\t" in text):
        return None, 0
    data = text[:end].encode()
    try:
        table = csv.read_csv(
            pa.py_buffer(data),
            csv.ReadOptions(
                autogenerate_column_names=True, use_threads=False, block_size=len(data) + 1
            ),
            csv.ParseOptions(delimiter=separator, newlines_in_values=has_quotes),
            csv.ConvertOptions(
                column_types={f"f{index}": pa.string() for index in range(width)}, check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None, 0
    cells = [column.combine_chunks() for column in table.columns]
    if len(cells) < width or any(spare.null_count < len(spare) for spare in cells[width:]):
        return None, 0
    if separator == " " and any(pc.any(pc.equal(each, "")).as_py() for each in cells[:width]):
        return None, 0
    return cells[:width], end


def _parse_odd(
    text: str, separator: str, start: Start, path: Path, line: int
) -> tuple[list[pa.Array], int]:
    width = len(start.header)
    named = max(index for index, name in enumerate(start.header) if name) + 1
    rows, end = [], 0
    for cells, offset, end in _records(text, separator):
        if not any(cells) or (text.startswith("#", offset) and len(cells) != width):
            cells = []
        elif len(cells) < named or any(cells[width:]):
            line += text.count("\n", 0, offset)
            raise InputError(
                f"{path}, line {line}: expected {width} cells and found {len(cells)}, in "
                f"{text[offset:end].strip()[:80]!r}. "
                + (
                    "The file is cut short, or this line is not a row of the table."
                    if len(cells) < named
                    else "Put quotes around a cell that holds the separator."
                )
            )
        if text[offset] != "\n":  # as Arrow does, so that rows are numbered alike
            rows.append(cells[:width] + [""] * (width - len(cells)))
    return [pa.array([row[index] for row in rows], pa.string()) for index in range(width)], end


def _place(path: Path, line: int, text: str, separator: str, row: int) -> str:
    offsets = (each.start for each in _records(text, separator) if text[each.start] != "\n")
    line += text.count("\n", 0, next(islice(offsets, row, None)))
    return f"{path}, line {line}"
