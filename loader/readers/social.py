"""Follows, mentions, users, population and links as inputs for the loader."""

from collections import Counter
from collections.abc import Iterator

from twixonomy.loader.readers.social_tables import TABLES
from twixonomy.loader.readers.sources import Source, source_fingerprint, source_name
from twixonomy.loader.readers.table import blocks
from twixonomy.loader.tables import Input, Kind, Rows


def _input(kind: Kind, source: Source, encoding: str) -> Input:
    def read(skipped: Counter[str]) -> Iterator[Rows]:
        table = TABLES[kind]
        for block in blocks(source, table.layout, encoding):
            yield from (r for r in table.rows(block, table.layout, skipped) if len(r.batch))

    return Input(kind, source_name(source), source_fingerprint(source), read)


def follows_input(source: Source, *, encoding: str = "utf-8") -> Input:
    return _input("follows", source, encoding)


def mentions_input(source: Source, *, encoding: str = "utf-8") -> Input:
    return _input("mentions", source, encoding)


def users_input(source: Source, *, encoding: str = "utf-8") -> Input:
    return _input("users", source, encoding)


def population_input(source: Source, *, encoding: str = "utf-8") -> Input:
    return _input("population", source, encoding)


def links_input(source: Source, *, encoding: str = "utf-8") -> Input:
    return _input("links", source, encoding)
