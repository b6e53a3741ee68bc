"""The columns that a table should have, and how they are found in a header."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Literal, NamedTuple

import pyarrow as pa

from twixonomy.store import InputError

Holds = Literal["text", "user", "page", "category", "count", "flag"]

HEAD_ROWS = 50  # a header must come within these
_HANDLE_WORDS = ("screenname", "username", "handle", "userscreenname", "userhandle")
_USER_ENDINGS = (
    "idstr",
    "id",
    "userid",
    "ids",
    "did",
    "str",
    "",
    "user",
    *_HANDLE_WORDS,
    "name",
    "url",
)
_TITLE_ENDINGS = ("", "title", "name", "url")


@dataclass(frozen=True)
class Column:
    """A column under our name. Headers match whatever their case, spacing and punctuation.

    A user column also matches with `id`, `screen name` and the like after its name, and a page
    or category column with `title`, `name` or `url`.
    """

    name: str
    synonyms: tuple[str, ...] = ()  # best first
    holds: Holds = "text"
    optional: bool = False  # the table may lack it: then it is all null
    may_be_empty: bool = False  # else a row with no value is left out, unless it is optional
    # Names such as `user`, which say nothing unless the header names the other columns.
    vague: tuple[str, ...] = ()


class Block(NamedTuple):
    """Some rows of a source as it has them, and where to tell a person to look for each."""

    header: Sequence[str]
    cells: Sequence[pa.Array]
    place: Callable[[int], str]


class Start(NamedTuple):
    """Where a table's data starts, and what its columns are called."""

    row: int
    header: Sequence[str]


def bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def _spellings(names: tuple[str, ...], holds: Holds) -> list[str]:
    endings = {"user": _USER_ENDINGS, "page": _TITLE_ENDINGS, "category": _TITLE_ENDINGS}
    return [bare(name) + end for end in endings.get(holds, ("",)) for name in names]


def names_handles(name: str) -> bool:
    """Whether this header says that its column holds screen names."""
    return bare(name).endswith(_HANDLE_WORDS)


@dataclass(frozen=True)
class Layout:
    """What to look for in a source."""

    columns: Sequence[Column]
    unnamed: Sequence[str] = ()  # the names of the first columns, if the file has no header
    advice: str = ""  # what to do about a file that has none

    def positions(self, header: Sequence[str]) -> dict[str, int] | None:
        """Where each column is, or None if this is not the header."""
        names = [bare(name) for name in header]
        found: dict[str, int] = {}

        def find(column: Column, known_as: Sequence[str]) -> bool:
            for spelling in _spellings(tuple(known_as), column.holds):
                if spelling in names and names.index(spelling) not in found.values():
                    found[column.name] = names.index(spelling)
                    return True
            return False

        lacking = [each for each in self.columns if not find(each, (each.name, *each.synonyms))]
        required = [column for column in lacking if not column.optional]
        if len(required) == 1 and found and find(required[0], required[0].vague):
            unclaimed = [name for i, name in enumerate(names) if i not in found.values()]
            # In `id, follower_id, leader_id`, the first is the row's own number.
            is_row_id = names[found[required[0].name]] == "id"
            return None if is_row_id and any(name.endswith("id") for name in unclaimed) else found
        return found if found and not required else None

    def named_start(self, rows: Sequence[Sequence[str]]) -> Start | None:
        """The header among a source's first rows. Titles and notes may come before it."""
        found = [len(self.positions(row) or ()) for row in rows]
        if not any(found):
            return None
        # A title such as "Users" can look like a header, but is narrower than the real one.
        widths = [sum(map(bool, row)) * bool(n) for row, n in zip(rows, found, strict=True)]
        index = next(i for i, width in enumerate(widths) if width >= min(2, max(widths)))
        if self.unnamed and widths[index] == 1:
            # In a bare list, a word such as `twitter` is a handle unless only prose is above it.
            above = ["".join(row) for row in rows[:index] if any(row)]
            if "@" in "".join(rows[index]) or not all(" " in text for text in above):
                return None
        return Start(index + 1, rows[index])

    def unnamed_start(self, rows: Sequence[Sequence[str]]) -> Start | None:
        """The first row of data, if a header can be done without."""
        data = [i for i, row in enumerate(rows) if any(row) and not row[0].startswith(("#", "%"))]
        words = list(takewhile(lambda i: not any(map(str.isdecimal, rows[i][:2])), data))
        ids = data[len(words) :]
        if len(ids) > 1 and all("".join(rows[i][:2]).isdecimal() for i in ids) and len(words) < 4:
            data = ids  # words above columns of ids are a header that we do not know
        if not self.unnamed or not data or len(rows[data[0]]) < len(self.unnamed):
            return None
        width = max(len(self.unnamed), *(i + 1 for i, cell in enumerate(rows[data[0]]) if cell))
        firsts = [rows[index][0] for index in data if rows[index][0]]
        is_indexed = len(firsts) > 1 and any(
            firsts == [str(first + n) for n in range(len(firsts))] for first in (0, 1)
        )
        if width > len(self.unnamed) and (is_indexed or len(self.unnamed) == 1):
            return None  # it is not clear which of the columns are meant
        return Start(data[0], [*self.unnamed, *[""] * (width - len(self.unnamed))])

    def not_found(self, place: str, first_row: Sequence[str]) -> InputError:
        if not any(first_row):
            return InputError(f"{place} is empty. Export it again, or leave it out.")
        required = [each for each in self.columns if not each.optional]
        names = (" and " if required else " or ").join(
            each.name + (f" (or {', '.join(each.synonyms[:3])})" if each.synonyms else "")
            for each in required or self.columns
        )
        return InputError(
            f"{place}: no header names {names}; it starts with {', '.join(first_row)[:120]!r}. "
            + (self.advice or "Name the columns in the first row.")
        )
