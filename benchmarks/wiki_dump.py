"""A seeded SQL dump with English Wikipedia's proportions, at any fraction of its size."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip

# Rows in English Wikipedia. Those of page, categorylinks and redirect are as reported for 2025;
# the others, and the split among namespaces, are estimates.
ARTICLES, REDIRECTS, CATEGORIES, OTHER_PAGES = 7_000_000, 11_300_000, 2_600_000, 43_000_000
OTHER_REDIRECTS, LINK_TARGETS = 3_500_000, 90_000_000
ARTICLE_LINKS, CATEGORY_LINKS, OTHER_LINKS = 12, 4, 2.66  # for each page: 208.8 million in all

ROWS_PER_INSERT = 8192
SYLLABLES = [c + v for c in "bcdfghklmnprstvz" for v in ("a", "e", "i", "o", "u", "ar", "en", "ó")]
WORDS = pa.array([a + b for a in SYLLABLES for b in SYLLABLES] + ["o\\'neil", "(band)"])
TABLES = {
    "page": "`page_id` int, `page_namespace` int, `page_title` varbinary(255), "
    "`page_is_redirect` tinyint, `page_is_new` tinyint, `page_random` double, "
    "`page_touched` binary(14), `page_links_updated` varbinary(14), `page_latest` int, "
    "`page_len` int, `page_content_model` varbinary(32), `page_lang` varbinary(35)",
    "categorylinks": "`cl_from` int, `cl_sortkey` varbinary(230), `cl_timestamp` timestamp, "
    "`cl_sortkey_prefix` varbinary(255), `cl_type` enum('page','subcat','file'), "
    "`cl_collation_id` smallint, `cl_target_id` bigint",
    "linktarget": "`lt_id` bigint, `lt_namespace` int, `lt_title` varbinary(255)",
    "redirect": "`rd_from` int, `rd_namespace` int, `rd_title` varbinary(255), "
    "`rd_interwiki` varbinary(32), `rd_fragment` varbinary(255)",
    "page_props": "`pp_page` int, `pp_propname` varbinary(60), `pp_value` blob, `pp_sortkey` float",
}


class Size(NamedTuple):
    """The rows of all five tables, and what a load must make of them."""

    rows: int
    pages: int
    categories: int
    subcategory_edges: int


class Wiki:
    """Page ids are in random order, as articles, redirects and talk pages are made in turn."""

    def __init__(self, fraction: float, seed: int = 0) -> None:
        self.fraction, self.random = fraction, np.random.default_rng(seed)
        counts = [round(n * fraction) for n in (ARTICLES, REDIRECTS, CATEGORIES, OTHER_PAGES)]
        self.kind = self.random.permutation(np.repeat(np.arange(4, dtype=np.int8), counts))
        self.articles, self.redirects, self.categories, self.others = (
            np.flatnonzero(self.kind == kind) for kind in range(4)
        )

    def write(self, folder: Path) -> Size:
        writers = (self.page, self.categorylinks, self.linktarget, self.redirect, self.page_props)
        rows = sum(write(folder / f"xxwiki-20260101-{write.__name__}.sql.gz") for write in writers)
        categories = len(self.categories)
        return Size(rows, len(self.articles), categories, categories * CATEGORY_LINKS)

    def page(self, path: Path) -> int:
        def cells(ids: np.ndarray) -> list:
            kind, number = self.kind[ids], self.random.integers
            touched = _quoted(20250000000000 + number(10**10, size=len(ids)))
            return [
                *(
                    ids + 1,
                    np.array([0, 0, 14, 1])[kind],
                    _quoted(_title(ids)),
                    (kind == 1) * 1,
                    "0",
                ),
                *(_joined("0.", number(10**12, size=len(ids))), touched, touched),
                *(number(10**9, size=len(ids)), number(10**5, size=len(ids)), "'wikitext'", "NULL"),
            ]

        return _write(path, "page", np.arange(len(self.kind)), cells)

    def categorylinks(self, path: Path) -> int:
        per_page = np.array([ARTICLE_LINKS, 0, CATEGORY_LINKS, int(OTHER_LINKS)])[self.kind]
        per_page[self.others] += self.random.random(len(self.others)) < OTHER_LINKS % 1
        members = np.repeat(np.arange(len(self.kind), dtype=np.int32), per_page)
        first_row = np.cumsum(per_page) - per_page
        span = len(self.categories) // ARTICLE_LINKS

        def cells(rows: np.ndarray) -> list:
            ids = members[rows].astype(np.int64)
            # A page's nth link goes to the nth share of the categories, so that none repeats,
            # and a few categories of each share are far larger than the rest.
            skewed = (span * self.random.random(len(ids)) ** 4).astype(np.int64)
            target = (rows - first_row[ids]) * span + skewed
            seconds = pa.array(1_400_000_000 + ids * 7919 % 350_000_000, pa.timestamp("s"))
            sort_key = _quoted(pc.ascii_upper(_title(ids)), b"\x01\x13\x01\xdc\xc0\\n\x8f")
            kind = pa.array(["'page'", "'subcat'"]).take((self.kind[ids] == 2) * 1)
            return [
                ids + 1,
                sort_key,
                _quoted(seconds.cast(pa.string())),
                "''",
                kind,
                "1",
                target + 1,
            ]

        return _write(path, "categorylinks", np.arange(len(members)), cells)

    def linktarget(self, path: Path) -> int:
        def cells(targets: np.ndarray) -> list:
            is_category = targets < len(self.categories)
            ids = np.where(is_category, self.categories.take(targets, mode="clip"), targets)
            return [targets + 1, is_category * 14, _quoted(_title(ids))]

        return _write(path, "linktarget", np.arange(round(LINK_TARGETS * self.fraction)), cells)

    def redirect(self, path: Path) -> int:
        def cells(ids: np.ndarray) -> list:
            targets = self.random.choice(self.articles, len(ids))
            return [ids + 1, (self.kind[ids] == 3) * 1, _quoted(_title(targets)), "''", "''"]

        others = self.others[: round(OTHER_REDIRECTS * self.fraction)]
        return _write(path, "redirect", np.union1d(self.redirects, others), cells)

    def page_props(self, path: Path) -> int:
        names = pa.array(["wikibase_item", "wikibase-shortdesc", "defaultsort", "page_image_free"])

        def cells(rows: np.ndarray) -> list:
            ids, prop = self.articles[rows // len(names)], rows % len(names)
            value = pc.if_else(prop == 0, _joined("Q", ids), _joined(_title(rows), " of ", ids))
            return [ids + 1, _quoted(names.take(prop)), _quoted(value), "NULL"]

        return _write(path, "page_props", np.arange(len(self.articles) * len(names)), cells)


def _joined(*parts: object, between: bytes = b"") -> pa.Array:
    def as_bytes(part: object) -> object:
        if isinstance(part, np.ndarray):
            part = pa.array(part).cast(pa.string())
        return (
            part.cast(pa.binary()) if isinstance(part, pa.Array) else pa.scalar(part, pa.binary())
        )

    return pc.binary_join_element_wise(*map(as_bytes, parts), between)


def _quoted(*parts: object) -> pa.Array:
    return _joined("'", *parts, "'")


def _title(ids: np.ndarray) -> pa.Array:
    first, second = (WORDS.take(ids * prime % len(WORDS)) for prime in (7919, 104729))
    return _joined(pc.ascii_capitalize(first), second, ids, between=b"_").view(pa.string())


def _write(path: Path, table: str, keys: np.ndarray, cells: Callable[[np.ndarray], list]) -> int:
    columns = TABLES[table].replace(", `", ",\n  `")
    with igzip.open(path, "wb") as file:
        create = f"CREATE TABLE `{table}` (\n  {columns},\n  KEY ({columns.split()[0]})\n);\n"
        file.write(f"-- MariaDB dump\n{create}".encode())
        for start in range(0, len(keys), ROWS_PER_INSERT):
            tuples = _joined(*cells(keys[start : start + ROWS_PER_INSERT]), between=b",")
            line = pc.binary_join(pa.ListArray.from_arrays([0, len(tuples)], tuples), b"),(")
            file.write(b"INSERT INTO `%b` VALUES (%b);\n" % (table.encode(), line[0].as_py()))
        file.write(b"-- Dump completed\n")
    return len(keys)
