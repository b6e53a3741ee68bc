"""Follows, mentions, users, population and links as inputs for the loader.

This decides which reader takes each file.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from twixonomy.loader.files import fingerprint
from twixonomy.loader.readers import archive, graphs, published, social_tables, typed
from twixonomy.loader.readers.documents import documents, is_json
from twixonomy.loader.readers.facts import batched, understanding, user_of
from twixonomy.loader.readers.journal import is_journal, journal_facts
from twixonomy.loader.readers.published import DIRECTIONS, FORMATS, FORWARD
from twixonomy.loader.readers.replies import Replies, is_reply
from twixonomy.loader.readers.sources import Source, files_of, source_fingerprint, source_name
from twixonomy.loader.readers.table import blocks
from twixonomy.loader.tables import Input, Kind, Rows, rows
from twixonomy.store import InputError

if TYPE_CHECKING:
    import networkx as nx

_OWNER_IN_NAME = "{file}"


def follows_input(
    source: Source | nx.Graph[Any],
    *,
    format: str | None = None,
    direction: str | None = None,
    owner: str | None = None,
    encoding: str = "utf-8",
) -> Input:
    """Who follows whom, from a table, a graph, API replies, an archive or a folder of these.

    A file with no header needs its published name, a `format` (such as "kwak") or a `direction`:
    "follower-followee" or "followee-follower". A list of users that does not say whose it is
    needs an `owner` and a `direction`, in which the owner comes first. The owner "{file}" is
    each file's name without its suffixes.

    >>> follows_input(pd.DataFrame({"follower": [12], "followee": ["@jack"]})).kind
    'follows'
    """
    return _input(source, _Options("follows", encoding, format, direction, owner))


def mentions_input(source: Source | nx.Graph[Any], *, encoding: str = "utf-8") -> Input:
    """Who mentions whom, from a table (source, target, count), a graph, tweets or an archive."""
    return _input(source, _Options("mentions", encoding))


def users_input(
    source: Source | nx.Graph[Any], *, format: str | None = None, encoding: str = "utf-8"
) -> Input:
    """Profiles, from a table with ids or screen names, a graph's nodes, or API replies."""
    return _input(source, _Options("users", encoding, format))


def population_input(source: Source, *, encoding: str = "utf-8") -> Input:
    """The users to study, from a table with a column of them, or a bare list."""
    return _input(source, _Options("population", encoding))


def links_input(source: Source, *, encoding: str = "utf-8") -> Input:
    """Accounts' pages, from a table (id, title, and perhaps a verdict of yes or no)."""
    return _input(source, _Options("links", encoding))


@dataclass(frozen=True)
class _Options:
    kind: Kind
    encoding: str
    format: str | None = None
    direction: str | None = None
    owner: str | None = None

    def check(self) -> None:
        formats = [name for name, each in FORMATS.items() if each.kind == self.kind]
        if self.format not in (None, *formats):
            raise InputError(f"--format {self.format}: for {self.kind}, give {', '.join(formats)}.")
        if self.direction not in (None, *DIRECTIONS):
            raise InputError(f"--direction {self.direction}: give {' or '.join(DIRECTIONS)}.")
        if self.format and (self.direction or self.owner):
            raise InputError("A --format has its own direction. Drop --direction and --owner.")
        if self.owner and not self.direction:
            raise InputError(
                f"--owner needs a --direction: {DIRECTIONS[0]} if the owner follows the users "
                f"listed, or {DIRECTIONS[1]} if they follow the owner."
            )

    def for_file(self, path: Path) -> _Options:
        if self.owner == _OWNER_IN_NAME:
            return replace(self, owner=path.name.partition(".")[0])
        named = self.format or published.format_named(path)
        if named and not self.direction and FORMATS[named].kind == self.kind:
            return replace(self, format=named, direction=FORMATS[named].direction)
        return self

    def stated(self) -> list[str]:
        """Those that change what is read."""
        encoding = None if self.encoding == "utf-8" else self.encoding
        values = (self.format, self.direction, self.owner, encoding)
        return [repr(values)] if any(values) else []


def _input(source: Source | nx.Graph[Any], options: _Options) -> Input:
    options.check()
    unpacked = None
    if isinstance(source, pd.DataFrame):
        name, digest = source_name(source), source_fingerprint(source, *options.stated())
        parts: list[Path | pd.DataFrame | graphs.GraphTables] = [source]
    elif isinstance(source, str | os.PathLike):
        files = _files(Path(source).expanduser(), options.kind)
        contents = [part for file in files for part in _contents(file, options.for_file(file))]
        name, digest, parts = source_name(source), fingerprint(*contents), list(files)
        if options.kind == "mentions":
            unpacked = fingerprint(*contents, unpacked=True)
    elif hasattr(source, "is_directed") and options.kind in ("follows", "mentions", "users"):
        graph = graphs.graph_tables(source)
        digest = source_fingerprint(graph.nodes, source_fingerprint(graph.edges), *options.stated())
        name, parts = "graph", [graph]
    else:
        raise InputError(
            f"Give {options.kind} as a path or DataFrame, not {type(source).__name__}."
        )

    def read(skipped: Counter[str]) -> Iterator[Rows]:
        replies = Replies(options.kind, skipped)
        for part in parts:
            if isinstance(part, Path):
                found = _file_rows(part, options.for_file(part), replies)
            elif isinstance(part, pd.DataFrame):
                found = _table_rows(part, options, skipped)
            else:
                found = _graph_rows(part, "The graph", options, skipped)
            yield from (each for each in found if len(each.batch))
        replies.note_unfinished()

    return Input(options.kind, name, digest, read, unpacked_sha256=unpacked)


def _files(path: Path, kind: str) -> list[Path]:
    """The files to read. An unpacked archive counts as one."""
    if folder := archive.archive_folder(path):
        return [folder]
    if not path.is_dir():
        return files_of(path)
    files = files_of(path)
    archives = [file.parent for file in files if file.name == "account.js"]
    roots = {each.parent if each.name == "data" else each for each in archives}
    others = [
        file
        for file in files
        if roots.isdisjoint(file.parents) and not published.is_companion(file, kind)
    ]
    if not archives and not others:
        raise InputError(f"{path}: none of this data set's files holds {kind}.")
    return archives + others


def _contents(path: Path, options: _Options) -> list[Path | str]:
    """All that decides what a file gives."""
    if path.is_dir():
        return list(archive.archive_parts(path))
    if options.format == "snap-2010":
        return [path, published.snap_ids_file(path), *options.stated()]
    return [path, *options.stated(), *([path.name] if options.format == "snap-ego" else [])]


def _file_rows(path: Path, options: _Options, replies: Replies) -> Iterable[Rows]:
    kind, skipped = options.kind, replies.skipped
    if kind in ("population", "links"):
        return _table_rows(path, options, skipped)
    if path.is_dir() or path.suffix.lower() == ".zip":
        return batched(archive.archive_facts(path, kind, skipped))
    if graphs.is_graph_file(path):
        return _graph_rows(graphs.read_graph(path, options.encoding), str(path), options, skipped)
    if is_json(path):
        rest = documents(path, options.encoding)
        first = list(islice(rest, 1))
        if first and is_journal(first[0].value):
            if kind == "mentions":
                raise InputError(f"{path} holds following lists. Load it as follows.")
            facts = journal_facts(path, skipped)
            return batched(fact for fact in facts if kind == "follows" or fact[0] == "users")
        if first and is_reply(first[0].value):
            forward = options.direction == FORWARD if options.direction else None
            return batched(replies.facts(chain(first, rest), options.owner, forward))
    found = _table_rows(path, options, skipped)
    if options.format == "snap-ego":
        return published.with_ego(found, path)
    return published.with_real_ids(found, path) if options.format == "snap-2010" else found


def _table_rows(source: Source, options: _Options, skipped: Counter[str]) -> Iterator[Rows]:
    with understanding("--owner"):
        owner = None if options.owner is None else user_of(options.owner)
    table = social_tables.table_of(options.kind, options.format, options.direction, owner)
    for block in blocks(source, table.layout, options.encoding):
        yield from table.rows(block, table.layout, skipped)


def _graph_rows(
    graph: graphs.GraphTables, name: str, options: _Options, skipped: Counter[str]
) -> Iterator[Rows]:
    frames = {"nodes": ("node", graph.nodes)}
    if options.kind != "users":
        frames[options.kind] = ("edge", graph.edges)
    for kind, (unit, frame) in frames.items():
        table = social_tables.table_of(kind, None, options.direction, None)
        for block in typed.frame_blocks(frame, table.layout, name, unit):
            for found in table.rows(block, table.layout, skipped):
                yield found
                if found.table == "users" and options.kind == "follows" and not graph.is_directed:
                    yield rows("members", found.batch["id"])
