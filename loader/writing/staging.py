"""Gathers all inputs in DuckDB, so that a bad file is found before anything is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from twixonomy.loader.tables import SCHEMAS, Input
from twixonomy.store import progress

_ROWS_PER_INSERT = 500_000
_ORDERED = ("users", "links", "pages")  # where rows disagree, the later one wins
_RESERVED = ("key", "member", "handle", "given_pages", "rejected_pages")
_SQL_TYPES = {pa.int64(): "BIGINT", pa.float64(): "DOUBLE", pa.bool_(): "BOOLEAN"}


class Staging:
    """A table for each of `SCHEMAS`, with the further columns `input` and, if ordered, `row`."""

    def __init__(self, sql: DuckDBPyConnection, inputs: Sequence[Input]) -> None:
        self.sql = sql
        self.inputs = inputs
        self.read: Counter[str] = Counter()
        self.skipped: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.user_columns: dict[str, str] = {}  # property -> SQL type
        for table, schema in SCHEMAS.items():
            columns = [f"{field.name} {_sql_type(field)}" for field in schema]
            columns += ["input INTEGER", *(["row BIGINT"] if table in _ORDERED else [])]
            sql.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
        for number, source in enumerate(inputs):
            with progress.task(f"Reading {source.name}"):
                self._read(number, source)
        self.read["follows"] += self.read.pop("followers", 0)

    def user_column(self, name: str) -> str:
        """The column that holds a property. Names from users' files stay out of table headers."""
        return f"extra{list(self.user_columns).index(name)}"

    def _read(self, number: int, source: Input) -> None:
        waiting: defaultdict[tuple[str, pa.Schema], list[pa.RecordBatch]] = defaultdict(list)
        waiting_rows = 0

        def flush() -> None:
            for (table, _), batches in waiting.items():
                self._insert(table, pa.Table.from_batches(batches), number)
            waiting.clear()

        for table, batch in source.read(self.skipped[source.kind]):
            waiting[table, batch.schema].append(batch)
            waiting_rows += batch.num_rows
            if waiting_rows >= _ROWS_PER_INSERT:
                flush()
                waiting_rows = 0
        flush()

    def _insert(self, table: str, rows: pa.Table, number: int) -> None:
        if table == "users":
            rows = rows.rename_columns([self._make_room(field) for field in rows.schema])
        if table in _ORDERED:
            rows = rows.append_column("row", pa.array(self.read[table] + np.arange(len(rows))))
        self.sql.register("batch", rows)
        self.sql.execute(f"INSERT INTO {table} BY NAME SELECT *, {number} AS input FROM batch")
        self.sql.unregister("batch")
        self.read[table] += len(rows)

    def _make_room(self, field: pa.Field) -> str:
        if field.name in SCHEMAS["users"].names:
            return str(field.name)
        # The importer's header gives a meaning to colons and brackets.
        name = re.sub(r"[^\w -]", "_", field.name.lower()).strip() or "_"
        name += "_" * (name in _RESERVED)
        is_new = name not in self.user_columns
        held_type = self.user_columns.setdefault(name, _sql_type(field))
        column = self.user_column(name)
        if is_new:
            self.sql.execute(f"ALTER TABLE users ADD {column} {held_type}")
        elif held_type not in ("VARCHAR", _sql_type(field)):
            self.user_columns[name] = "VARCHAR"
            self.sql.execute(f"ALTER TABLE users ALTER {column} TYPE VARCHAR")
        return column


def _sql_type(field: pa.Field) -> str:
    return _SQL_TYPES.get(field.type, "VARCHAR")
