"""Decides which user each user cell names, so that files of ids and files of handles join.

A cell that looks like a handle names, in this order: the user whose id it is exactly; the user
whose screen name it is, in any case; or a *placeholder*, whose id is the handle itself. When a
later file gives that screen name an id, the placeholder becomes that user.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from twixonomy.queries import load
from twixonomy.store import Database, InputError, progress

_MACROS = r"""
CREATE MACRO handle_of(cell) AS lower(ltrim(cell, '@'));
-- The length is checked apart, since a counted repeat of \pL makes RE2 thirty times slower.
CREATE MACRO is_handle(cell) AS CASE
    WHEN regexp_full_match(cell, '\d+') THEN false
    WHEN regexp_full_match(cell, '[\pL\d_]+') THEN length(cell) <= 30
    ELSE cell[1] = '@' OR regexp_full_match(cell, '[\w-]+(\.[\w-]+)+') END;
"""

_CELLS = """
CREATE TABLE cells AS
SELECT cell, bool_or(member) AS member, is_handle(cell) AS by_handle FROM (
    SELECT follower AS cell, $owners AS member FROM follows
    UNION ALL SELECT user, $owners FROM members
    UNION ALL SELECT user, true FROM population
    UNION ALL SELECT followee, false FROM follows
    UNION ALL SELECT unnest([follower, followee]), false FROM followers
    UNION ALL SELECT unnest([source, target]), false FROM mentions
    UNION ALL SELECT id, false FROM users
    UNION ALL SELECT user, false FROM links
) GROUP BY cell
"""

# The users whose id and screen name both appear in this load.
_NAMED = """
CREATE TABLE named AS
SELECT id, lower(screen_name) AS handle FROM users
WHERE id[1] <> '@' AND lower(screen_name) <> lower(id)
QUALIFY row = max(row) OVER (PARTITION BY id)
"""

_KNOWN = """
CREATE TABLE known AS
SELECT id, handle, false AS placeholder FROM named
UNION SELECT id, handle, coalesce(handle = handle_of(id), false)
FROM stored ANTI JOIN named USING (id)
-- One users file with rows for both aB and Ab shows that those are ids, in which case matters.
UNION SELECT id, NULL, false
FROM (SELECT DISTINCT id, input FROM users SEMI JOIN cells ON id = cell AND by_handle
      WHERE screen_name IS NULL AND id[1] <> '@')
QUALIFY count(*) OVER (PARTITION BY input, lower(id)) > 1
"""

_RESOLVED = r"""
CREATE TABLE resolved AS
WITH words AS (SELECT cell, handle_of(cell) AS handle FROM cells WHERE by_handle),
owners AS (
    SELECT handle, count(*) FILTER (NOT placeholder) AS claims,
           coalesce(min(id) FILTER (NOT placeholder), min(id)) AS id, max(id) AS other
    FROM known SEMI JOIN words USING (handle) GROUP BY handle),
spellings AS (SELECT handle, min(ltrim(cell, '@')) AS spelling FROM words GROUP BY handle)
SELECT cell,
       -- A handle of digits keeps its @, or it would pass for an id.
       coalesce(exact.id, owners.id, regexp_replace(spelling, '^(\d+)$', '@\1')) AS id,
       CASE WHEN exact.id IS NULL AND owners.id IS NULL THEN words.handle END AS new_handle,
       CASE WHEN exact.id IS NULL AND claims > 1 THEN other END AS rival
FROM words JOIN spellings USING (handle) LEFT JOIN owners USING (handle)
LEFT JOIN (SELECT id FROM known WHERE NOT placeholder) exact ON exact.id = words.cell
"""

_MERGED = """
SELECT min(cell), max(cell) FROM resolved WHERE new_handle IS NOT NULL AND cell[1] <> '@'
GROUP BY id HAVING count(*) > 1 ORDER BY ALL LIMIT 1
"""

_KEYS = """
CREATE VIEW cell_ids AS
SELECT cell, coalesce(id, cell) AS id, member, new_handle
FROM cells LEFT JOIN resolved USING (cell);
CREATE TABLE user_nodes AS
SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS key, id,
       bool_or(member) AS member, any_value(new_handle) AS new_handle
FROM cell_ids GROUP BY id ORDER BY key;
CREATE TABLE user_keys AS SELECT cell AS name, key FROM cell_ids JOIN user_nodes USING (id);
DROP VIEW cell_ids; DROP TABLE cells; DROP TABLE resolved; DROP TABLE known; DROP TABLE stored;
"""


def number_users(sql: DuckDBPyConnection, db: Database | None, *, owners_are_members: bool) -> None:
    """Make `user_nodes (key, id, member, new_handle)`, `user_keys (name, key)` and `named`.

    `db` is the study so far, or None if it is empty.
    """
    sql.execute(_MACROS)
    sql.execute(_CELLS, {"owners": owners_are_members})
    sql.execute(_NAMED)
    sql.execute("CREATE TABLE stored (id VARCHAR, handle VARCHAR)")
    if db is not None:
        _fetch_stored(sql, db)
    sql.execute(_KNOWN)
    sql.execute(_RESOLVED)
    ambiguous = "SELECT cell, id, rival FROM resolved WHERE rival IS NOT NULL ORDER BY cell LIMIT 1"
    for cell, first, second in sql.execute(ambiguous).fetchall():
        raise InputError(
            f"The screen name {cell} belongs to more than one account ({first} and {second}), as "
            "happens when a name changes hands. Name that user by id."
        )
    for first, second in sql.execute(_MERGED).fetchall():
        progress.note(
            f"Names that differ only in case, such as {first} and {second}, are taken as one user. "
            "If they are ids, start again with a users file that lists both."
        )
    sql.execute(_KEYS)


def _fetch_stored(sql: DuckDBPyConnection, db: Database) -> None:
    words = sql.cursor().sql("SELECT cell, handle_of(cell) FROM cells WHERE by_handle")
    for batch in words.to_arrow_reader(load.NODES_PER_BATCH):
        ids, handles = load.users_named(db, batch[0].to_pylist(), batch[1].to_pylist())
        found = {"id": pa.array(ids, pa.string()), "handle": pa.array(handles, pa.string())}
        sql.from_arrow(pa.table(found)).insert_into("stored")
