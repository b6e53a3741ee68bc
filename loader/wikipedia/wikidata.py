"""Wikidata's accounts for pages, from its dump, saved entities or a saved query result."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.files import open_bytes
from twixonomy.loader.readers.cells import page_titles
from twixonomy.loader.readers.documents import Document, documents, in_groups, parsed
from twixonomy.loader.readers.sources import files_of
from twixonomy.loader.readers.table import Column, Source, read_table
from twixonomy.loader.tables import Rows, rows
from twixonomy.loader.wikipedia.wikis import Wiki
from twixonomy.store import InputError

# X, Bluesky and Mastodon handles. Ids may stand alone, but usually qualify a handle.
_HANDLES = ("P2002", "P12361", "P4033")
_IDS = ("P6552", "P12409")
_END_TIME = "P582"
_HAS_ACCOUNT = re.compile(f'"(?:{"|".join(_HANDLES + _IDS)})"'.encode())
_ACCOUNT = r"^(@[\w.@-]+|\d+|did:[\w:.%-]+)$"

_ITEM_URL = re.compile(rb"wikidata\.org\\?/entity\\?/Q\d")
_ENTITY = re.compile(rb'"type": ?"(?:item|property)"')
_ENTITY_TO_A_LINE = re.compile(rb'\s*(?:\[\s*\n\s*)?\{"(?:type|id|pageid)"')
_BINDINGS = re.compile(rb'"bindings" ?:')

_COLUMNS = (
    Column("article", ("sitelink", "wikipedia", "article url", "page", "title", "url")),
    Column(
        "handle",
        (
            "twitter",
            "twitter handle",
            "twitter username",
            "twitter name",
            "x",
            "x handle",
            "x username",
            "username",
            "screen name",
            "P2002",
        ),
        optional=True,
    ),
    Column(
        "numeric id",
        ("twitter id", "twitter user id", "twitter numeric id", "x id", "user id", "id", "P6552"),
        "user",
        optional=True,
    ),
    Column("bluesky", ("bluesky handle", "P12361"), optional=True),
    Column("did", ("bluesky did", "P12409"), optional=True),
)

Json = Any


def is_wikidata(source: Source) -> bool:
    """Whether each file holds Wikidata's entities, or a query result that names its items."""
    if isinstance(source, pd.DataFrame):
        return bool(_ITEM_URL.search(source.head().to_csv().encode(errors="replace")))
    heads = (_head(file) if file.is_file() else b"" for file in files_of(source))
    return all(any(sign.search(head) for sign in (_ITEM_URL, _ENTITY, _BINDINGS)) for head in heads)


def wikidata_rows(
    source: Source, wiki: Wiki, encoding: str, skipped: Counter[str]
) -> Iterator[Rows]:
    """The accounts of the items that have an article in `wiki`."""
    found = 0
    for titles, accounts in _pairs(source, wiki, encoding, skipped):
        titles = page_titles(titles)
        valid = pc.match_substring_regex(accounts, _ACCOUNT)
        skipped["not an account's name"] += valid.false_count
        batch = rows("page_accounts", titles, accounts).batch.filter(valid)
        skipped[f"no article in {wiki.name}"] += batch["title"].null_count
        found += len(batch) - batch["title"].null_count
        yield Rows("page_accounts", batch.drop_null())
    if not found:
        place = "The DataFrame" if isinstance(source, pd.DataFrame) else source
        raise InputError(
            f"{place} gives no account to any article of {wiki.name}. A query result needs the "
            "columns article and handle (or id). For another language, name its wiki with --wiki."
        )


def _head(path: str | os.PathLike[str]) -> bytes:
    with open_bytes(Path(path)) as stream:
        return stream.read(1 << 16)


def _pairs(
    source: Source, wiki: Wiki, encoding: str, skipped: Counter[str]
) -> Iterator[tuple[pa.Array, pa.Array]]:
    if not isinstance(source, pd.DataFrame):
        path, head = Path(source), _head(source)
        if _ENTITY.search(head):
            streams = _ENTITY_TO_A_LINE.match(head)
            entities = _dump_lines(path) if streams else documents(path, encoding)
            for group in in_groups(_entity_pairs(entities, wiki)):
                titles, accounts = zip(*(pair.value for pair in group), strict=True)
                yield pa.array(titles, pa.string()), pa.array(accounts, pa.string())
            return
        if _BINDINGS.search(head):
            source = _bindings(documents(path, encoding))
    for batch in read_table(source, _COLUMNS, skipped, encoding=encoding):
        article, handle, numeric_id, bluesky, did = batch.columns
        elsewhere = pc.and_not(
            pc.match_substring(article, "://"), pc.match_substring(article, f"://{wiki.host}/")
        )
        article = pc.if_else(elsewhere, None, article)
        handles = (
            pc.binary_join_element_wise("@", pc.utf8_ltrim(h, "@"), "") for h in (handle, bluesky)
        )
        for accounts in (*handles, numeric_id, did):
            yield article, accounts


def _bindings(results: Iterable[Document]) -> pd.DataFrame:
    """SPARQL's own JSON as a table."""
    records = []
    for document in results:
        try:
            bindings = document.record()["results"]["bindings"]
            records += [{name: cell["value"] for name, cell in row.items()} for row in bindings]
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{document.place}: this is not a SPARQL result. Save it again."
            ) from error
    return pd.DataFrame(records)


def _dump_lines(path: Path) -> Iterator[Document]:
    """The entities that may have an account. The others, 99 in 100, are never parsed."""
    is_open = False
    with open_bytes(path) as stream:
        for number, line in enumerate(stream, 1):
            if len(line) < 8 and line.strip() in (b"[", b"]", b""):
                is_open = b"[" in line or (is_open and b"]" not in line)
            elif _HAS_ACCOUNT.search(line) or not line.endswith((b"},\n", b"}\n")):
                entity = parsed(line.rstrip().removesuffix(b","), str(path), number)
                yield Document(entity, f"{path}, line {number}")
    if is_open:
        raise InputError(f"{path} is cut short: its closing ] is missing. Download it again.")


def _entity_pairs(entities: Iterable[Document], wiki: Wiki) -> Iterator[Document]:
    for document in entities:
        record = document.record()
        try:
            for entity in record["entities"].values() if "entities" in record else [record]:
                # Wikidata writes an empty object as [].
                title = (entity.get("sitelinks") or {}).get(wiki.name, {}).get("title")
                for account in _accounts(entity.get("claims") or {}):
                    yield Document((title, account), document.place)
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{document.place}: this is not a Wikidata entity.") from error


def _accounts(claims: Json) -> Iterator[str]:
    for prop in _HANDLES + _IDS:
        for claim in claims.get(prop, ()):
            if claim.get("rank") == "deprecated":
                continue
            qualifiers = claim.get("qualifiers") or {}
            if prop in _IDS:
                yield from _values([claim["mainsnak"]])
            elif _END_TIME not in qualifiers:  # a handle that was given up may be another's now
                yield from (f"@{handle}" for handle in _values([claim["mainsnak"]]))
            for id_prop in _IDS:
                yield from _values(qualifiers.get(id_prop, ()))


def _values(snaks: Iterable[Json]) -> Iterator[str]:
    return (str(snak["datavalue"]["value"]) for snak in snaks if snak["snaktype"] == "value")
