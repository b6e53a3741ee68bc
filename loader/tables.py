"""What every reader makes, and all that the writer knows: Arrow batches of a few plain tables.

A *user* cell is an id (`783214`, `did:plc:...`), a handle (`@jack`), or a bare word that may be
either. A *title* cell is spelled as `store.titles` spells it. Key cells are never null or empty.
Rows may repeat and come in any order: the writer removes duplicates and self-follows.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import pyarrow as pa

Kind = Literal["follows", "mentions", "users", "population", "links", "wikipedia"]


def _schema(*text_columns: str, **other_columns: pa.DataType) -> pa.Schema:
    return pa.schema([*((name, pa.string()) for name in text_columns), *other_columns.items()])


SCHEMAS = {
    # Following lists. Each follower is a member of the population.
    "follows": _schema("follower", "followee"),
    # Lists of someone's followers, which add edges and never members.
    "followers": _schema("follower", "followee"),
    # Owners of following lists that may be empty.
    "members": _schema("user"),
    # The population as the user states it, in place of the lists' owners.
    "population": _schema("user"),
    "mentions": _schema("source", "target", count=pa.int64()),
    # `id` is a user cell and `screen_name` has no @. A batch may have any further columns of
    # type string, int64, float64 or bool, and each becomes a property.
    "users": _schema("id", "screen_name"),
    # The account is that page's subject or, if `rejected`, is not. A null title says it has none.
    "links": _schema("user", "title", rejected=pa.bool_()),
    # A page's own accounts according to Wikidata. They add no users.
    "page_accounts": _schema("title", "user"),
    # All but the title may be null.
    "pages": _schema("title", "description", "wikidata_id", disambiguation=pa.bool_()),
    "aliases": _schema("alias", "title"),
    "categories": _schema("title", hidden=pa.bool_()),
    "page_categories": _schema("page", "category"),
    "category_parents": _schema("child", "parent"),
}


class Rows(NamedTuple):
    """A batch of one of the tables in `SCHEMAS`."""

    table: str
    batch: pa.RecordBatch


def rows(table: str, *columns: Sequence[Any] | pa.Array) -> Rows:
    """A batch of `table` from its columns, in the schema's order."""
    return Rows(table, pa.record_batch(list(columns), schema=SCHEMAS[table]))


@dataclass(frozen=True)
class Input:
    """Something to load. Making one is cheap; `read` does the work, and raises `InputError`."""

    kind: Kind
    name: str
    sha256: str  # of the content and of the options that change how it is read
    # Takes a counter in which to tally, by reason, the rows that it leaves out.
    read: Callable[[Counter[str]], Iterable[Rows]] = field(repr=False, compare=False)
    root: str | None = None  # the root category of the wiki that it comes from
    # Mentions add up, so a file of them has to be known again however it is compressed.
    unpacked_sha256: str | None = None
