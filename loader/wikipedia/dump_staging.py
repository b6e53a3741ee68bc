"""Copies what the join needs of a dump's tables into DuckDB: articles and categories, respelled."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.readers.cells import category_titles, page_titles
from twixonomy.loader.wikipedia.sql_dump import decoded, read_sql_dump
from twixonomy.loader.wikipedia.sql_header import read_header
from twixonomy.loader.wikipedia.wikis import ARTICLE, CATEGORY
from twixonomy.store import progress

_TABLES = """
CREATE TABLE page (id BIGINT, is_category BOOL, title TEXT, is_redirect BOOL);
CREATE TABLE categorylinks (page BIGINT, target BIGINT, title TEXT);
CREATE TABLE linktarget (id BIGINT, title TEXT);
CREATE TABLE redirect (page BIGINT, is_category BOOL, title TEXT);
CREATE TABLE page_props (page BIGINT, name TEXT, value TEXT);
"""
_PROPS = pa.array(["wikibase-shortdesc", "wikibase_item", "disambiguation", "hiddencat"])
_NAMESPACES = pa.array([ARTICLE, CATEGORY])
_ROWS_PER_INSERT = 250_000

Columns = list[pa.Array]


def stage_dump(sql: duckdb.DuckDBPyConnection, files: dict[str, Path]) -> Counter[str]:
    """Fill a table for each file, leave the others empty, and count each file's rows."""
    sql.execute(_TABLES)
    read: Counter[str] = Counter()
    for table, path in files.items():
        needed, optional, keep = _READERS[table]
        with progress.task(f"Reading {path.name}") as advance:
            for batch in _gathered(path, needed, optional):
                columns = keep(*batch.columns)
                sql.from_arrow(pa.table(columns, list("abcd"[: len(columns)]))).insert_into(table)
                read[table] += len(batch)
                advance(len(batch))
    return read


def _gathered(
    path: Path, needed: list[str], optional: dict[str, pa.DataType]
) -> Iterator[pa.RecordBatch]:
    """Batches large enough for DuckDB, with nulls for the columns that this year's dump lacks."""
    present = read_header(path).schema.names
    schema = [*needed, *(name for name in optional if name in present)]
    waiting: list[pa.RecordBatch] = []

    def joined() -> pa.RecordBatch:
        batch = pa.concat_batches(waiting)
        absent = {n: pa.nulls(len(batch), kind) for n, kind in optional.items() if n not in present}
        return pa.record_batch(
            {n: absent[n] if n in absent else batch[n] for n in (*needed, *optional)}
        )

    for batch in read_sql_dump(path, schema):
        waiting.append(batch)
        if sum(map(len, waiting)) >= _ROWS_PER_INSERT:
            yield joined()
            waiting = []
    if waiting:
        yield joined()


def _only(wanted: pa.Array, *columns: pa.Array) -> Columns:
    return [column.filter(wanted) for column in columns]


def _titled(ids: pa.Array, namespaces: pa.Array, titles: pa.Array) -> Columns:
    is_category = pc.equal(namespaces, CATEGORY)
    categories = category_titles(titles.filter(is_category))
    articles = page_titles(titles.filter(pc.invert(is_category)))
    titles = pc.replace_with_mask(titles, is_category, categories)
    return [ids, is_category, pc.replace_with_mask(titles, pc.invert(is_category), articles)]


def _page(ids: pa.Array, namespaces: pa.Array, titles: pa.Array, is_redirect: pa.Array) -> Columns:
    *page, is_redirect = _only(
        pc.is_in(namespaces, _NAMESPACES), ids, namespaces, titles, is_redirect
    )
    columns = [*_titled(*page), pc.not_equal(is_redirect, 0)]
    return _only(columns[2].is_valid(), *columns)


def _categorylinks(pages: pa.Array, targets: pa.Array, titles: pa.Array) -> Columns:
    return [pages, targets, category_titles(titles)]


def _linktarget(ids: pa.Array, namespaces: pa.Array, titles: pa.Array) -> Columns:
    ids, titles = _only(pc.equal(namespaces, CATEGORY), ids, titles)
    return [ids, category_titles(titles)]


def _redirect(
    pages: pa.Array, namespaces: pa.Array, titles: pa.Array, interwiki: pa.Array
) -> Columns:
    local = pc.and_(pc.is_in(namespaces, _NAMESPACES), pc.equal(interwiki.fill_null(""), ""))
    return _titled(*_only(local, pages, namespaces, titles))


def _page_props(pages: pa.Array, names: pa.Array, values: pa.Array) -> Columns:
    pages, names, values = _only(pc.is_in(names, _PROPS), pages, names, values)
    return [pages, names, decoded(values)]


# The columns that each table has always had, those that it has had in some years, and what to keep.
_READERS: dict[str, tuple[list[str], dict[str, pa.DataType], Callable[..., Columns]]] = {
    "page": (["page_id", "page_namespace", "page_title", "page_is_redirect"], {}, _page),
    "categorylinks": (
        ["cl_from"],
        {"cl_target_id": pa.int64(), "cl_to": pa.string()},
        _categorylinks,
    ),
    "linktarget": (["lt_id", "lt_namespace", "lt_title"], {}, _linktarget),
    "redirect": (["rd_from", "rd_namespace", "rd_title"], {"rd_interwiki": pa.string()}, _redirect),
    "page_props": (["pp_page", "pp_propname", "pp_value"], {}, _page_props),
}
