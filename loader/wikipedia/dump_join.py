"""Joins a dump's tables, out of core, into pages, categories, aliases and their edges."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.scratch import duckdb_connection
from twixonomy.loader.tables import Rows, rows
from twixonomy.loader.wikipedia.dump_staging import stage_dump
from twixonomy.store import InputError, progress

_BATCH = 250_000
_MEGABYTES = 450  # the writer's own DuckDB runs beside this one, and both must fit in 2 GB

# Each redirect and where it points. `onward` says that the target is itself a redirect.
_HOPS = """
CREATE TABLE hop AS
SELECT source.id, source.is_category, source.title AS alias, redirect.title,
       target.id AS target, coalesce(target.is_redirect, false) AS onward
FROM redirect
JOIN page source ON source.id = redirect.page AND source.is_category = redirect.is_category
LEFT JOIN page target ON target.title = redirect.title AND target.is_category = redirect.is_category
WHERE source.is_redirect AND source.title <> redirect.title
"""
# Each round doubles the length of chain that is resolved. What then goes onward is a loop.
_DOUBLINGS = 4
_DOUBLE = """
UPDATE hop SET title = next.title, target = next.target, onward = next.onward
FROM hop next WHERE hop.onward AND next.id = hop.target
"""
_ALIASES = (
    "SELECT alias, title FROM hop WHERE NOT is_category AND NOT onward AND target IS NOT NULL"
)

_NAMED_LINKS = """
CREATE VIEW link AS
SELECT page, coalesce(linktarget.title, categorylinks.title) AS category
FROM categorylinks LEFT JOIN linktarget ON linktarget.id = categorylinks.target
"""
# What is filed under a redirected category belongs to its target.
_MEMBERS = """
SELECT page.is_category, page.title, coalesce(moved.title, link.category) AS category
FROM link
JOIN page ON page.id = link.page AND NOT page.is_redirect
LEFT JOIN (FROM hop WHERE is_category AND NOT onward) moved ON moved.alias = link.category
"""

# Dumps from before a flag existed, or without page_props, show it by a tracking category.
_TRACKED_BY = {
    "disambiguation": ["All disambiguation pages", "Disambiguation pages"],
    "hiddencat": ["Hidden categories"],
}
_TRACKED = "INSERT INTO page_props SELECT DISTINCT page, $1, '' FROM link WHERE category IN $2"
_PAGES = """
SELECT title, nullif(about.value, ''), item.value,
       flag.page IS NOT NULL OR ends_with(title, ' (disambiguation)')
FROM page
LEFT JOIN page_props about ON about.page = id AND about.name = 'wikibase-shortdesc'
LEFT JOIN page_props item ON item.page = id AND item.name = 'wikibase_item'
LEFT JOIN page_props flag ON flag.page = id AND flag.name = 'disambiguation'
WHERE NOT is_category AND NOT is_redirect
"""
_CATEGORIES = """
SELECT title, flag.page IS NOT NULL
FROM page LEFT JOIN page_props flag ON flag.page = id AND flag.name = 'hiddencat'
WHERE is_category AND NOT is_redirect
"""


def dump_rows(files: dict[str, Path], skipped: Counter[str]) -> Iterator[Rows]:
    """The rows of a dump, given the file of each of its tables."""
    with duckdb_connection(_MEGABYTES) as sql:
        read = stage_dump(sql, files)
        with progress.task("Joining the dump's tables") as advance:
            for part in _joined(sql, files, read, skipped):
                advance(len(part.batch))
                yield part


def _joined(
    sql: duckdb.DuckDBPyConnection,
    files: dict[str, Path],
    read: Counter[str],
    skipped: Counter[str],
) -> Iterator[Rows]:
    sql.execute(_HOPS)
    for _ in range(_DOUBLINGS):
        if _count(sql, "hop WHERE onward"):
            sql.execute(_DOUBLE)
    sql.execute(_NAMED_LINKS)
    for flag, categories in _TRACKED_BY.items():
        if not _count(sql, "page_props WHERE name = $1", flag):
            sql.execute(_TRACKED, [flag, categories])

    skipped["neither an article nor a category"] += read["page"] - _count(sql, "page")
    skipped["redirect that leads to no article"] += _count(sql, "page WHERE is_redirect") - _count(
        sql, f"({_ALIASES})"
    )
    for table, query in (("pages", _PAGES), ("categories", _CATEGORIES), ("aliases", _ALIASES)):
        for batch in _stream(sql, query):
            yield rows(table, *batch.columns)

    of_members = unnamed = 0
    for batch in _stream(sql, _MEMBERS):
        of_members += len(batch)
        unnamed += batch["category"].null_count
        named = batch.drop_null()
        is_category, edges = named["is_category"], named.select(["title", "category"])
        yield rows("category_parents", *edges.filter(is_category).columns)
        yield rows("page_categories", *edges.filter(pc.invert(is_category)).columns)
    # The tables are dumped hours apart, so a few links always name what the others lack.
    if unnamed > of_members / 2:
        raise InputError(
            f"{files['categorylinks']}: {unnamed:,} of {of_members:,} links name a category that "
            "is not in the linktarget table. Give the linktarget file of the same wiki and date."
        )
    skipped["category link of a redirect, file or other page"] += read["categorylinks"] - of_members
    skipped["category link that linktarget does not name"] += unnamed


def _count(sql: duckdb.DuckDBPyConnection, source: str, *parameters: str) -> int:
    return int(sql.execute(f"SELECT count(*) FROM {source}", parameters).fetchall()[0][0])


def _stream(sql: duckdb.DuckDBPyConnection, query: str) -> pa.RecordBatchReader:
    return sql.sql(query).to_arrow_reader(_BATCH)
