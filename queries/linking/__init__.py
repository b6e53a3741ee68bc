"""Reads profiles and pages for the linkers, and writes their links."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from twixonomy.queries.pull import Edges, NodeIds
from twixonomy.queries.pull.chunks import node_lists
from twixonomy.queries.statements import statement
from twixonomy.store import Database

# Text is empty where it is unknown, and followers_count NaN. `audience` counts loaded followers.
PROFILES = pa.schema(
    {"account": pa.int64()}
    | dict.fromkeys(("screen_name", "name", "description", "location"), pa.string())
    | {"followers_count": pa.float64(), "verified": pa.bool_(), "audience": pa.int64()}
)
NAMES = pa.schema({"page": pa.int64(), "title": pa.string(), "aliases": pa.list_(pa.string())})
DETAILS = pa.schema(
    {"title": pa.string(), "description": pa.string(), "categories": pa.list_(pa.string())}
)

_ROWS = 50_000


class StoredLink(NamedTuple):
    """All but `given_pages` are None for an account without a link."""

    title: str | None
    method: str | None
    confidence: float | None
    reason: str | None
    given_pages: list[str] | None


def _batches(
    db: Database, name: str, schema: pa.Schema, nodes: NodeIds, **parameters: str
) -> Iterator[pa.RecordBatch]:
    chunks = node_lists(db, statement(__file__, name), nodes, **parameters)
    return (pa.record_batch(columns, schema) for columns in chunks)


def page_names(db: Database, pages: NodeIds) -> Iterator[pa.RecordBatch]:
    return _batches(db, "page_names", NAMES, pages)


def page_details(db: Database, pages: NodeIds) -> Iterator[pa.RecordBatch]:
    return _batches(db, "page_details", DETAILS, pages)


def open_profiles(db: Database, users: NodeIds) -> Iterator[pa.RecordBatch]:
    """The profiles of those of `users` whose page is for a linker to find."""
    return _batches(db, "profiles", PROFILES, users, which="open")


def profiles(db: Database, users: NodeIds) -> pa.Table:
    return pa.Table.from_batches(_batches(db, "profiles", PROFILES, users, which="all"), PROFILES)


def rejections(db: Database, users: NodeIds) -> list[tuple[int, str]]:
    """(account, title) for each page that the user has ruled out."""
    chunks = node_lists(db, statement(__file__, "rejections"), users)
    return [tuple(pair) for chunk in chunks for pair in chunk]


def known_links(db: Database) -> Edges:
    """(account, page) for the links that the user or Wikidata gave."""
    accounts, pages = db.read(statement(__file__, "known"))[0]
    return np.array(accounts, np.int64), np.array(pages, np.int64)


def drop_derived_links(db: Database) -> None:
    db.sweep(statement(__file__, "drop"))


def add_wikidata_links(db: Database) -> None:
    db.sweep(statement(__file__, "wikidata"))


def add_links(db: Database, method: str, links: pa.Table) -> None:
    """Write the rows (account, page, confidence, reason)."""
    for batch in links.select(["account", "page", "confidence", "reason"]).to_batches(_ROWS):
        db.write(statement(__file__, "add"), method=method, **batch.to_pydict())


def link_of(db: Database, user: int) -> StoredLink:
    return StoredLink(*db.read(statement(__file__, "link_of"), node=user)[0])


def count_links(db: Database) -> dict[str, int]:
    """The number of links by method, largest first."""
    return {row["method"]: row["links"] for row in db.read(statement(__file__, "count"))}
