"""The plain tables of a social graph: their columns, and the rows that each gives."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.readers import cells
from twixonomy.loader.readers.columns import Block, Column, Layout, bare
from twixonomy.loader.readers.table import cleaned
from twixonomy.loader.tables import Rows, rows

_ANYONE = ("user", "account", "id", "twitter", "member", "screen name", "username", "handle")
_SOURCES = ("source", "from", "src")
_TARGETS = ("target", "to", "dst", "dest", "destination")

USER = Column("user", (*_ANYONE[1:], "did", "node", "profile"), "user")
_FOLLOWS = (
    Column("follower", (*_SOURCES, "ego", "followed by"), "user", vague=_ANYONE),
    Column(
        "followee",
        ("followed", "following", "friend", "follows", *_TARGETS, "alter"),
        "user",
        may_be_empty=True,
        vague=_ANYONE,
    ),
)
_MENTIONS = (
    Column("source", (*_SOURCES[1:], "author", "mentioner", "sender"), "user", vague=_ANYONE),
    Column("target", (*_TARGETS[1:], "mentioned", "mention", "recipient"), "user"),
    Column("count", ("weight", "n", "mentions", "times", "frequency"), "count", optional=True),
)
_USERS = (
    Column("screen_name", ("username", "handle", "twitter handle"), "user", optional=True),
    Column("id", ("user", "account", "twitter", "did", "member", "node"), "user", optional=True),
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
_PROFILE_FIELDS = {
    "name": ("displayname", "fullname"),
    "description": ("bio", "biography"),
    "location": (),
    "followers_count": ("followers", "followercount", "publicmetricsfollowerscount"),
    "friends_count": ("followingcount", "followscount", "publicmetricsfollowingcount"),
    "statuses_count": ("tweetcount", "postcount", "postscount", "publicmetricstweetcount"),
    "listed_count": ("publicmetricslistedcount",),
    "favourites_count": (),
}
NO_PAGE = "-"


def follow_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    batch = cleaned(block, layout, skipped)
    if batch["followee"].null_count:
        yield rows("members", batch["follower"].filter(batch["followee"].is_null()))
        batch = batch.drop_null()
    yield rows("follows", *batch.columns)


def mention_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    source, target, count = cleaned(block, layout, skipped).columns
    batch = rows("mentions", source, target, count.fill_null(1)).batch
    yield Rows("mentions", _only(batch, pc.greater(batch["count"], 0), "count of 0", skipped))


def user_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    batch = cleaned(block, layout, skipped, _property)
    names = pc.utf8_ltrim(batch["screen_name"], "@")
    ids = pc.coalesce(batch["id"], cells.as_handles(names))
    batch = pa.record_batch(
        [ids, names, *batch.columns[2:]], ["id", "screen_name", *batch.schema.names[2:]]
    )
    yield Rows("users", _only(batch, ids.is_valid(), "no id or screen name", skipped))


def population_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
    yield rows("population", *cleaned(block, layout, skipped).columns)


def link_rows(block: Block, layout: Layout, skipped: Counter[str]) -> Iterator[Rows]:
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
    known = (name for name, others in _PROFILE_FIELDS.items() if key in (bare(name), *others))
    name = next(known, "_".join(header.lower().split()))
    is_count = name in _PROFILE_FIELDS and name.endswith("_count")
    return Column(name, holds="count" if is_count else "text", optional=True)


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


TABLES = {
    "follows": Table(Layout(_FOLLOWS), follow_rows),
    "mentions": Table(Layout(_MENTIONS), mention_rows),
    "users": Table(Layout(_USERS), user_rows),
    "population": Table(Layout([USER], unnamed=["user"]), population_rows),
    "links": Table(Layout(_LINKS), link_rows),
}
