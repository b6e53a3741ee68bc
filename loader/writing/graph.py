"""The staged tables as nodes and edges without duplicates. Both routes into Neo4j read this.

The nodes of each label are numbered from 0 by `key`, in the order of their ids or titles.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from twixonomy.loader.writing.identities import number_users
from twixonomy.loader.writing.staging import Staging
from twixonomy.queries.load import NO_PAGE
from twixonomy.queries.pull import EdgeKind
from twixonomy.store import Database, InputError
from twixonomy.store.arrays import unpacked

Keys = NDArray[np.int64]

# An AwaitedPage holds Wikidata's accounts for a title until that page is loaded.
LABELS = ("User", "Page", "Category", "AwaitedPage")

_NODES_PER_CHUNK = 200_000  # lists and strings are gathered in memory, a chunk at a time
_EDGES_PER_CHUNK = 1_000_000
_BYTES_PER_NAME = 120


class EdgeType(NamedTuple):
    name: str
    tail: str
    head: str
    rows: str


EDGE_TYPES: dict[EdgeKind, EdgeType] = {
    "follows": EdgeType("FOLLOWS", "User", "User", "FROM follows UNION ALL FROM followers"),
    "page_categories": EdgeType("IN_CATEGORY", "Page", "Category", "FROM page_categories"),
    "category_parents": EdgeType("SUBCATEGORY_OF", "Category", "Category", "FROM category_parents"),
}


class _Facts(NamedTuple):
    """A table that says something of single nodes."""

    label: str
    name_column: str
    identity: str  # the columns in which two rows must agree to be duplicates
    properties: str


_ACCOUNTS = "list_sort(list(DISTINCT user)) AS accounts"
_FACTS = {
    "users": _Facts("User", "id", "key", "arg_max(screen_name, row) AS screen_name"),
    "links": _Facts(
        "User",
        "user",
        "key, title",
        f"arg_max([coalesce(title, '{NO_PAGE}')], row) FILTER (NOT rejected) AS given_pages, "
        "list_sort(list(title) FILTER (rejected)) AS rejected_pages",
    ),
    "pages": _Facts(
        "Page",
        "title",
        "key",
        "arg_max(description, row) AS description, arg_max(wikidata_id, row) AS wikidata_id, "
        "nullif(bool_or(disambiguation), false) AS disambiguation",
    ),
    "aliases": _Facts("Page", "title", "key, alias", "list_sort(list(DISTINCT alias)) AS aliases"),
    "page_accounts": _Facts("Page", "title", "key, user", _ACCOUNTS),
    "awaited": _Facts("AwaitedPage", "title", "key, user", _ACCOUNTS),
    "categories": _Facts("Category", "title", "key", "nullif(bool_or(hidden), false) AS hidden"),
}

_TITLES = {
    "Page": "SELECT page FROM page_categories UNION ALL SELECT title FROM pages "
    "UNION ALL SELECT title FROM aliases",
    "Category": "SELECT category FROM page_categories UNION ALL SELECT title FROM categories "
    "UNION ALL SELECT child FROM category_parents UNION ALL SELECT parent FROM category_parents",
    "AwaitedPage": "SELECT title FROM page_accounts ANTI JOIN Page_nodes USING (title)",
}


class StagedGraph:
    def __init__(self, staging: Staging, db: Database | None, *, owners_are_members: bool) -> None:
        self.staging = staging
        self.self_loops: Counter[str] = Counter()
        self.written: Counter[str] = Counter()
        self._sql = staging.sql
        number_users(self._sql, db, owners_are_members=owners_are_members)
        # A saved Wikidata query may name a page by a title that has since become a redirect.
        self._sql.execute(
            "UPDATE page_accounts SET title = aliases.title FROM aliases "
            "WHERE page_accounts.title = aliases.alias;"
            "UPDATE page_accounts SET user = lower(user) WHERE user[1] = '@';"
            "CREATE TABLE awaited AS FROM page_accounts"
        )
        for label, titles in _TITLES.items():
            self._sql.execute(
                f"CREATE TABLE {label}_nodes AS "
                "SELECT (row_number() OVER (ORDER BY title) - 1)::INTEGER AS key, title "
                f"FROM (SELECT DISTINCT title FROM ({titles}) t(title)) ORDER BY key;"
                f"CREATE VIEW {label}_keys AS SELECT title AS name, key FROM {label}_nodes"
            )
        self.sizes = {label: self._count(f"FROM {label}_nodes") for label in LABELS}
        self._make_room_for_joins()
        for table, facts in _FACTS.items():
            self._key_facts(table, facts)
        self.written["page_accounts"] += self.written["awaited"]
        self._settle_links()
        for table in ("members", "population"):
            self.written[table] = self._count(
                f"SELECT DISTINCT key FROM {table} JOIN user_keys ON user = name"
            )

    def nodes(self, label: str) -> Iterator[pa.Table]:
        """Chunks in key order: `key`, the id or title, `member` for users, then properties."""
        joins = ""
        for table, facts in _FACTS.items():
            if facts.label == label and (self.staging.read[table] or table in ("users", "awaited")):
                joins += (
                    f" LEFT JOIN (SELECT key, {self._properties(table)} FROM {table} "
                    "WHERE key >= $start AND key < $stop GROUP BY key) USING (key)"
                )
        columns = "*"
        if label == "User":
            columns = "* EXCLUDE new_handle, coalesce(lower(screen_name), new_handle) AS handle"
        names = {self.staging.user_column(name): name for name in self.staging.user_columns}
        for start in range(0, self.sizes[label], _NODES_PER_CHUNK):
            chunk = self._sql.sql(
                f"SELECT {columns} FROM (FROM {label}_nodes WHERE key >= $start AND key < $stop)"
                f"{joins} ORDER BY key",
                params={"start": start, "stop": start + _NODES_PER_CHUNK},
            ).to_arrow_table()
            yield chunk.rename_columns([names.get(name, name) for name in chunk.column_names])

    def edges(self, table: EdgeKind) -> Iterator[tuple[Keys, Keys]]:
        """The distinct edges of one of `EDGE_TYPES`, sorted. Self-follows are counted and left."""
        _, tail, head, rows = EDGE_TYPES[table]
        pairs = self._sql.cursor().sql(
            f"SELECT a.key::BIGINT << 32 | b.key AS pair FROM ({rows}) e(tail, head) "
            f"JOIN {tail}_keys a ON tail = a.name JOIN {head}_keys b ON head = b.name ORDER BY pair"
        )
        previous = -1
        for batch in pairs.to_arrow_reader(_EDGES_PER_CHUNK):
            packed = batch[0].to_numpy()
            tails, heads = unpacked(packed, np.int64)
            keep = np.diff(packed, prepend=previous) != 0
            previous = packed[-1]
            if table == "follows":
                self.self_loops[table] += int((tails == heads).sum())
                keep &= tails != heads
            yield tails[keep], heads[keep]

    def mentions(self) -> Iterator[pa.RecordBatch]:
        """(tail, head, counts, sources, total): for each pair, its count in each input."""
        marks = [(one.unpacked_sha256 or one.sha256)[:12] for one in self.staging.inputs]
        keys = [(one.kind, mark) for one, mark in zip(self.staging.inputs, marks, strict=True)]
        is_first = [keys.index(key) == number for number, key in enumerate(keys)]
        self._sql.execute(
            "CREATE TABLE mention_keys AS "
            "SELECT a.key AS tail, b.key AS head, $marks[input + 1] AS mark, "
            "sum(count)::BIGINT AS count, count(*) AS row_count FROM mentions "
            "JOIN user_keys a ON source = a.name JOIN user_keys b ON target = b.name "
            "WHERE $is_first[input + 1] GROUP BY ALL ORDER BY tail",
            {"marks": marks, "is_first": is_first},
        )
        loops = "SELECT coalesce(sum(row_count), 0) FROM mention_keys WHERE tail = head"
        self.self_loops["mentions"] = self._sql.execute(loops).fetchall()[0][0]
        step = _NODES_PER_CHUNK // 10
        for start in range(0, self.sizes["User"] if self.staging.read["mentions"] else 0, step):
            chunk = self._sql.sql(
                "SELECT tail, head, list(count ORDER BY mark) AS counts, "
                "list_sort(list(mark)) AS sources, sum(count)::BIGINT AS total FROM mention_keys "
                "WHERE tail >= ? AND tail < ? AND tail <> head GROUP BY ALL ORDER BY tail, head",
                params=[start, start + step],
            )
            yield from chunk.to_arrow_table().to_batches()

    def named_users(self) -> pa.RecordBatchReader:
        """(id, handle) of the users that this load gives both, unless they share the handle.

        A handle that is also another user's id is left out: the node of that id is that user.
        """
        unique = (
            "SELECT min(id) AS id, handle FROM named "
            "ANTI JOIN (SELECT lower(id) AS handle FROM named) USING (handle) "
            "GROUP BY handle HAVING count(*) = 1"
        )
        return self._sql.cursor().sql(unique).to_arrow_reader(_NODES_PER_CHUNK)

    def _count(self, rows: str) -> int:
        return int(self._sql.execute(f"SELECT count(*) FROM ({rows})").fetchall()[0][0])

    def _make_room_for_joins(self) -> None:
        # With tens of millions of names, joins that spill would take many times as long.
        megabytes = max(self.sizes.values()) * _BYTES_PER_NAME // 10**6
        if megabytes > 1000:
            self._sql.execute(f"SET memory_limit = '{megabytes}MB'")

    def _key_facts(self, table: str, facts: _Facts) -> None:
        self._sql.execute(
            f"CREATE OR REPLACE TABLE {table} AS SELECT k.key, t.* FROM {table} t "
            f"JOIN {facts.label}_keys k ON t.{facts.name_column} = k.name ORDER BY key"
        )
        self.written[table] = self._count(f"SELECT DISTINCT {facts.identity} FROM {table}")

    def _properties(self, table: str) -> str:
        extra = map(self.staging.user_column, self.staging.user_columns) if table == "users" else ()
        return ", ".join([_FACTS[table].properties, *(f"arg_max({c}, row) AS {c}" for c in extra)])

    def _settle_links(self) -> None:
        self._sql.execute(
            "CREATE OR REPLACE TABLE links AS FROM links "
            "QUALIFY row = max(row) OVER (PARTITION BY key, title) ORDER BY key"
        )
        conflicts = self._sql.execute(
            "SELECT input, min(user), list(coalesce(title, 'no page') ORDER BY row) FROM links "
            "WHERE NOT rejected GROUP BY input, key HAVING count(*) > 1 ORDER BY ALL LIMIT 1"
        )
        for number, user, titles in conflicts.fetchall():
            raise InputError(
                f"{self.staging.inputs[number].name} links the account {user} to both "
                f"{titles[0]!r} and {titles[1]!r}. An account has one page: delete the other row."
            )
