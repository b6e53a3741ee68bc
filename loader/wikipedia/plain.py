"""Wikipedia as plain tables: their names, their columns, and which one a file is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twixonomy.loader.readers.columns import Column, Layout, bare
from twixonomy.loader.readers.table import Source, blocks, read_table
from twixonomy.loader.tables import Rows, rows
from twixonomy.store import InputError


class Table(NamedTuple):
    """A plain table. Its columns are in the order of `loader.tables.SCHEMAS`."""

    other_names: tuple[str, ...]
    columns: tuple[Column, ...]
    telling: tuple[str, ...]  # any of these headers shows which table a file of another name is


_PAGE = Column("page", ("title", "article"), "page")
_PARENT = ("parent", "parent category", "supercategory", "broader")
_ABOUT = ("description", "short description", "shortdesc")
_ITEM = ("wikidata_id", "wikidata", "qid", "wikibase item")

TABLES = {
    "aliases": Table(
        ("redirects",),
        (
            Column("alias", ("redirect", "from", "source"), "page"),
            Column("target", ("to", "page", "title", "article"), "page"),
        ),
        ("alias", "redirect"),
    ),
    "category_parents": Table(
        ("subcategories", "category_hierarchy"),
        (
            Column(
                "child",
                ("subcategory", "child category", "narrower"),
                "category",
                vague=("category", "title"),
            ),
            Column("parent", _PARENT[1:], "category", vague=("category",)),
        ),
        (*_PARENT, "subcategory"),
    ),
    "categories": Table(
        (),
        (
            Column("category", ("title", "name"), "category"),
            Column("hidden", ("is hidden", "hiddencat"), "flag", optional=True),
        ),
        ("hidden", "is hidden", "hiddencat"),
    ),
    "page_categories": Table(
        ("article_categories",),
        (_PAGE, Column("category", ("cat",), "category")),
        ("category", "category title", "category name"),
    ),
    "pages": Table(
        ("articles",),
        (
            _PAGE,
            Column("description", _ABOUT[1:], optional=True),
            Column("wikidata_id", _ITEM[1:], optional=True),
            Column("disambiguation", ("is disambiguation",), "flag", optional=True),
        ),
        (*_ABOUT, *_ITEM, "disambiguation"),
    ),
}


def table_named(file_name: str) -> str | None:
    """The table that a file or folder of this name holds.

    >>> table_named("Page-Categories (2).CSV.gz")
    'page_categories'
    """
    stem = bare(file_name.partition(".")[0]).rstrip("0123456789")
    return next(
        (name for name, t in TABLES.items() if stem in map(bare, (name, *t.other_names))), None
    )


def table_by_header(source: Source, encoding: str) -> str:
    """The table whose columns the source has."""
    header = next(blocks(source, _AnyTable([]), encoding)).header
    return _tables_with(header)[0]


def _tables_with(header: Sequence[str]) -> list[str]:
    names = set(map(bare, header))
    return [
        name
        for name, table in TABLES.items()
        if names & set(map(bare, table.telling)) and Layout(table.columns).positions(header)
    ]


class _AnyTable(Layout):
    """Finds the header of whichever table it meets."""

    def positions(self, header: Sequence[str]) -> dict[str, int] | None:
        tables = _tables_with(header)
        return Layout(TABLES[tables[0]].columns).positions(header) if tables else None

    def not_found(self, place: str, first_row: Sequence[str]) -> InputError:
        return InputError(
            f"{place}: {', '.join(first_row)[:120]!r} are not the columns of a Wikipedia table. "
            "Those are page, category; child, parent; title, description; category, hidden; and "
            "alias, title. A Wikidata query result needs item, article and handle."
        )


def plain_rows(table: str, source: Source, encoding: str, skipped: Counter[str]) -> Iterator[Rows]:
    for batch in read_table(source, TABLES[table].columns, skipped, encoding=encoding):
        yield rows(table, *batch.columns)
