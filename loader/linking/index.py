"""Finds the pages that accounts may be named after, in sorted arrays of hashed names."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.linking import names, text
from twixonomy.loader.linking.names import Route
from twixonomy.loader.linking.text import Flags, Hashes, Integers, Words

_LOOSE, _ALIAS = 1, 2
_MOST_OF_A_SURNAME = 60  # among more pages than this, a surname singles out no one
_BY_HANDLE = Route.HANDLE | Route.STYLED_HANDLE | Route.HANDLE_PART
_CLOSE = (Route.NAME | Route.TRIMMED_NAME, Route.NAME, _BY_HANDLE, ~Route.SURNAME)


class Candidates(NamedTuple):
    """Pairs of an account's row and a page, sorted by row."""

    rows: Integers
    pages: Integers
    routes: Integers
    by_alias: Flags  # only an alias matched, not the title
    outmatched: Flags  # the name matches another candidate more closely


class NameIndex:
    """Titles and aliases by every spelling. It holds 17 bytes a spelling, and no text."""

    def __init__(self, batches: Iterable[pa.RecordBatch]) -> None:
        """Each batch has the columns page (any integer), title and aliases (a list)."""
        keys, pages, kinds, words = ([np.empty(0, t)] for t in ("u8", "i8", "u1", "u8"))
        self.size = 0
        for batch in batches:
            self.size += len(batch)
            aliases = batch["aliases"]
            owners = batch["page"].take(pc.list_parent_indices(aliases))
            for kind, owner, titles in (
                (0, batch["page"], batch["title"]),
                (_ALIAS, owners, aliases.flatten()),
            ):
                whole = text.plain(names.without_bracket(titles))
                short = names.informal(whole)
                loosened = names.loose(short)
                spellings = [(0, _keys(whole)), (0, _keys(short)), (_LOOSE, _keys(loosened))]
                if kind != _ALIAS:
                    words.append(text.hashed(Words.of(short).words))
                    spellings.append((0, _surname_keys(text.last_word(loosened))))
                earlier = np.zeros(len(titles), np.uint64)
                for loose, key in spellings:
                    is_new = (key != 0) & (key != earlier)
                    keys.append(key[is_new])
                    pages.append(text.numbers(owner)[is_new])
                    kinds.append(np.full(is_new.sum(), kind | loose, np.uint8))
                    earlier = key
        order = np.argsort(np.concatenate(keys))
        self._keys, self._pages, self._kinds = (
            np.concatenate(parts)[order] for parts in (keys, pages, kinds)
        )
        self._words = np.sort(np.concatenate(words))

    def candidates(self, profiles: pa.RecordBatch) -> Candidates:
        found = []
        for route, owners, spelling in names.account_spellings(profiles):
            if route == Route.SURNAME:
                starts, counts = _find(self._keys, _surname_keys(spelling))
                counts[counts > _MOST_OF_A_SURNAME] = 0
            else:
                starts, counts = _find(self._keys, _keys(spelling))
            entries = text.spans(starts, counts)
            kinds = self._kinds[entries]
            loosened = Route.LOOSE_HANDLE if route & _BY_HANDLE else max(route, Route.LOOSE_NAME)
            routes = np.where(kinds & _LOOSE, int(loosened), int(route))
            rows = np.repeat(owners, counts)
            found.append((rows, self._pages[entries], routes, kinds & _ALIAS > 0))
        rows, pages, routes, by_alias = map(np.concatenate, zip(*found, strict=True))
        pairs = rows * (pages.max(initial=0) + 1) + pages
        order = np.argsort(pairs)
        firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
        rows, routes = rows[order[firsts]], np.bitwise_or.reduceat(routes[order], firsts)
        closeness = np.sum([routes & int(ways) > 0 for ways in _CLOSE], axis=0)
        closest = np.zeros(len(profiles), np.int64)
        np.maximum.at(closest, rows, closeness)
        by_alias = np.logical_and.reduceat(by_alias[order], firsts)
        outmatched = (closeness < closest[rows]) & (routes != Route.DECLARED)
        return Candidates(rows, pages[order[firsts]], routes, by_alias, outmatched)

    def uses(self, words: pa.Array) -> Integers:
        """How often each word occurs in titles."""
        return _find(self._words, text.hashed(words))[1]


def _keys(spellings: pa.Array) -> Hashes:
    return text.hashed(text.squashed(spellings))


def _surname_keys(surnames: pa.Array) -> Hashes:
    """One more than the word's own key, so that a surname matches only a surname."""
    keys = text.hashed(surnames)
    return text.numbers(keys + (keys != 0))


def _find(known: Hashes, wanted: Hashes) -> tuple[Integers, Integers]:
    """Where each wanted value starts in a sorted array, and how often it is there."""
    distinct, places = np.unique(wanted, return_inverse=True)  # sorted look-ups stay in the cache
    starts = np.searchsorted(known, distinct)
    return starts[places], (np.searchsorted(known, distinct, "right") - starts)[places]
