"""The plain tables of a social graph: their columns, and the rows that each gives."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.readers import cells
from twixonomy.loader.readers.columns import Block, Column, Holds, Layout, bare
from twixonomy.loader.readers.facts import PROFILE_COUNTS, PROFILE_TEXTS
from twixonomy.loader.readers.published import BACKWARD, FORWARD
from twixonomy.loader.readers.table import cleaned
from twixonomy.loader.readers.typed import as_text
from twixonomy.loader.tables import Rows, rows

_ANYONE = ("user", "account", "id", "twitter", "member", "screen name", "username", "handle")
_SOURCES = ("source", "from", "src")
_TARGETS = ("target", "to", "dst", "dest", "destination")

USER = Column("user", (*_ANYONE[1:], "did", "node", "profile"), "user")
_MENTIONS = (
    Column("source", (*_SOURCES[1:], "author", "mentioner", "sender"), "user", vague=_ANYONE),
    Column("target", (*_TARGETS[1:], "mentioned", "mention", "recipient"), "user"),
    Column("count", ("weight", "n", "mentions", "times", "frequency"), "count", optional=True),
)
_USERS = (
    Column(
        "screen_name",
        ("username", "handle", "twitter handle", "user screen name"),
        "user",
        optional=True,
    ),
    Column("id", ("user", "account", "twitter", "did"), "user", optional=True),
)
_LINKS = (
    USER,
    Column(
        "title",
        ("page", "article", "wikipedia", "wikipedia page", "wiki"),
        "page",
        may_be_empty=True,
    ),
    Column("verdict", ("correct", "accept", "accepted"), "flag", optional=True),
)
_FIELDS: list[tuple[Mapping[str, Sequence[str]], Holds]] = [
    (PROFILE_TEXTS, "text"),
    (PROFILE_COUNTS, "count"),
]
_PROFILE_FIELDS = {
    bare(prefix + spelling): Column(name, holds=holds, optional=True)
    for fields, holds in _FIELDS
    for name, spellings in fields.items()
    for spelling in spellings
    for prefix in ("", "public_metrics.")
}
_USER_LIST = Layout([USER], unnamed=["user"])
NO_PAGE = "-"


def _follow_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    batch = cleaned(_unpacked(block, layout), layout, skipped)
    if batch["followee"].null_count:
        yield rows("members", batch["follower"].filter(batch["followee"].is_null()))
        batch = batch.drop_null()
    yield rows("follows", *batch.columns)


def _unpacked(block: Block, layout: Layout) -> Block:
    """A row for each followee, where a cell holds a whole list such as `[12, 13]`."""
    positions = layout.positions(block.header) or {}
    index = positions["followee"]
    columns = list(block.cells)
    columns[index] = text = as_text(columns[index])
    if not pc.any(is_list := pc.starts_with(text, "[")).as_py():
        return block._replace(cells=columns)
    is_list = pc.and_(is_list, pc.ends_with(text, "]"))
    items = pc.replace_substring_regex(text, r"""^\[|\]$|["']""", "")
    lists = pc.if_else(is_list, pc.split_pattern(items, ","), pc.split_pattern(text, "\0"))
    lists = lists.fill_null([""])
    parents = pc.list_parent_indices(lists)
    # Only the two columns that are read: copying a bio for each followee would fill the memory.
    followers = columns[positions["follower"]].take(parents)
    header = [block.header[positions[name]] for name in ("follower", "followee")]
    return Block(
        header, [followers, lists.flatten()], lambda row: block.place(parents[row].as_py())
    )


def _list_rows(
    owner: str, follows_them: bool, block: Block, layout: Layout, skipped: Counter[str]
) -> Iterator[Rows]:
    users = cleaned(block, layout, skipped)["user"]
    owners = pa.repeat(owner, len(users))
    if follows_them:
        yield from (rows("members", [owner]), rows("follows", owners, users))
    else:
        yield rows("followers", users, owners)


def _mention_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    source, target, count = cleaned(block, layout, skipped).columns
    batch = rows("mentions", source, target, count.fill_null(1)).batch
    yield Rows("mentions", _only(batch, pc.greater(batch["count"], 0), "count of 0", skipped))


def _user_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    batch = cleaned(block, layout, skipped, _property)
    names = pc.utf8_ltrim(batch["screen_name"], "@")
    ids = pc.coalesce(batch["id"], cells.as_handles(names))
    batch = pa.record_batch(
        [ids, names, *batch.columns[2:]], ["id", "screen_name", *batch.schema.names[2:]]
    )
    yield Rows("users", _only(batch, ids.is_valid(), "no id or screen name", skipped))


def _population_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    yield rows("population", *cleaned(block, layout, skipped).columns)


def _link_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    batch = cleaned(block, layout, skipped)
    batch = _only(batch, batch["title"].is_valid(), "no title", skipped)
    no_page = pc.equal(batch["title"], NO_PAGE)
    if "verdict" in (layout.positions(block.header) or ()):
        # Nobody is offered "no page", so it is a verdict in itself.
        verdict = pc.if_else(no_page, batch["verdict"].fill_null(True), batch["verdict"])
    else:
        verdict = batch["verdict"].fill_null(True)
    titles = pc.if_else(no_page, pa.scalar(None, pa.string()), batch["title"])
    batch = rows("links", batch["user"], titles, pc.and_not(pc.invert(verdict), no_page)).batch
    yield Rows("links", _only(batch, verdict.is_valid(), "no verdict", skipped))


def _property(header: str) -> Column | None:
    """How to keep one more column of a users table, unless it is a saved row index."""
    key = bare(header)
    if key in ("", "index", "indexlevel0", "unnamed0", "idstr"):
        return None
    return _PROFILE_FIELDS.get(key) or Column("_".join(header.lower().split()), optional=True)


def _only(
    batch: pa.RecordBatch, wanted: pa.Array, reason: str, skipped: Counter[str]
) -> pa.RecordBatch:
    if not wanted.false_count:
        return batch
    skipped[reason] += wanted.false_count
    return batch.filter(wanted)


class Table(NamedTuple):
    layout: Layout
    rows: Callable[[Block, Layout, Counter[str]], Iterator[Rows]]


def table_of(kind: str, format: str | None, direction: str | None, owner: str | None) -> Table:
    """How to read a table of this kind."""
    if kind == "follows" and owner:
        return Table(_USER_LIST, partial(_list_rows, owner, direction == FORWARD))
    if kind == "follows":
        return Table(_follows_layout(direction), _follow_rows)
    return {
        "mentions": Table(Layout(_MENTIONS), _mention_rows),
        "users": Table(Layout(_USERS, ("id", "screen_name") if format else ()), _user_rows),
        "nodes": Table(Layout((_USERS[0], Column("id", holds="user"))), _user_rows),
        "population": Table(_USER_LIST, _population_rows),
        "links": Table(Layout(_LINKS), _link_rows),
    }[kind]


def _follows_layout(direction: str | None) -> Layout:
    """`source` and `target` do not say who follows, so a direction that is given decides."""
    first, second = (_TARGETS, _SOURCES) if direction == BACKWARD else (_SOURCES, _TARGETS)
    followed = (
        "followed",
        "following",
        "friend",
        "follows",
        *second,
        "alter",
        "followees",
        "friends",
    )
    columns = (
        Column("follower", (*first, "ego", "followed by"), "user", vague=_ANYONE),
        Column("followee", followed, "user", may_be_empty=True, vague=_ANYONE),
    )
    if direction:
        return Layout(columns, direction.split("-"))
    return Layout(
        columns,
        advice="Published edge lists run in both directions, so say which comes first: add a "
        f"header, or give --direction {FORWARD}, --direction {BACKWARD} or a --format. For one "
        "user's list, give --owner too.",
    )
