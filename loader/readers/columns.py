"""The columns that a table should have, and how they are found in a header."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pyarrow as pa

from twixonomy.store import InputError

Holds = Literal["text", "user", "page", "category", "count", "flag"]

_HANDLE_WORDS = ("screenname", "username", "handle", "userscreenname", "userhandle")
_USER_ENDINGS = ("idstr", "id", "userid", "ids", "did", "", "user", *_HANDLE_WORDS, "name", "url")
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

    def spellings(self, names: Sequence[str]) -> list[str]:
        endings = {"user": _USER_ENDINGS, "page": _TITLE_ENDINGS, "category": _TITLE_ENDINGS}
        return [bare(name) + end for end in endings.get(self.holds, ("",)) for name in names]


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
            for spelling in column.spellings(known_as):
                if spelling in names and names.index(spelling) not in found.values():
                    found[column.name] = names.index(spelling)
                    return True
            return False

        lacking = [each for each in self.columns if not find(each, (each.name, *each.synonyms))]
        required = [column for column in lacking if not column.optional]
        if len(required) == 1 and found and find(required[0], required[0].vague):
            return found
        return found if found and not required else None

    def named_start(self, rows: Sequence[Sequence[str]]) -> Start | None:
        """The header among a source's first rows. Titles and notes may come before it."""
        found = [len(self.positions(row) or ()) for row in rows]
        if not any(found):
            return None
        # A title such as "Users" can look like a header, but is narrower than the real one.
        widths = [sum(map(bool, row)) * bool(n) for row, n in zip(rows, found, strict=True)]
        index = next(i for i, width in enumerate(widths) if width >= min(2, max(widths)))
        return Start(index + 1, rows[index])

    def unnamed_start(self, rows: Sequence[Sequence[str]]) -> Start | None:
        """The first row of data, if a header can be done without."""
        data = [i for i, row in enumerate(rows) if any(row) and not row[0].startswith(("#", "%"))]
        numbered = [i for i in data if rows[i][0].isdecimal()]
        if len(numbered) > 1 and numbered == data[-len(numbered) :] and numbered[0] <= data[0] + 3:
            data = numbered  # words above a column of ids are a header that we do not know
        if not self.unnamed or not data or sum(map(bool, rows[data[0]])) < len(self.unnamed):
            return None
        width = max(index for index, cell in enumerate(rows[data[0]]) if cell) + 1
        firsts = [rows[index][0] for index in data]
        is_indexed = len(data) > 2 and any(
            firsts == [str(first + n) for n in range(len(data))] for first in (0, 1)
        )
        if width > len(self.unnamed) and (is_indexed or len(self.unnamed) == 1):
            return None  # it is not clear which of the columns are meant
        return Start(data[0], [*self.unnamed, *[""] * (width - len(self.unnamed))])

    def not_found(self, place: str, first_row: Sequence[str]) -> InputError:
        wanted = [each for each in self.columns if not each.optional] or self.columns[:1]
        names = " and ".join(
            each.name + (f" (or {', '.join(each.synonyms[:3])})" if each.synonyms else "")
            for each in wanted
        )
        seen = ", ".join(first_row)[:120]
        return InputError(
            f"{place}: no header names {names}; "
            + (f"it starts with {seen!r}. " if seen else "it is empty. ")
            + (self.advice or "Name the columns in the first row.")
        )
