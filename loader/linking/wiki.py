"""The pages that accounts may be linked to."""

import threading
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pyarrow as pa

from twixonomy.loader.linking.index import NameIndex
from twixonomy.loader.linking.pages import page_traits
from twixonomy.loader.linking.text import Integers
from twixonomy.queries import linking, pull
from twixonomy.store import Database, progress

Batches = Iterable[pa.RecordBatch]


class Wiki:
    """An index of all names, and the traits of the pages that have been candidates so far."""

    def __init__(self, names: Batches, details: Callable[[Integers], Batches]) -> None:
        """`details` gives the title, description and categories of some pages, in order."""
        self.index = NameIndex(names)
        self._details, self._lock = details, threading.Lock()
        self._traits: list[pa.RecordBatch] = []
        self._rows = np.empty(0, np.int64)  # each page's place among the traits, or -1

    def traits(self, pages: Integers) -> pa.RecordBatch:
        """The traits of distinct pages, in order. No page is fetched twice, by any thread."""
        with self._lock:
            missing = max(0, pages.max() + 1 - len(self._rows))
            self._rows = np.pad(self._rows, (0, missing), constant_values=-1)
            new, known = pages[self._rows[pages] < 0], sum(map(len, self._traits))
            if len(new):
                self._traits += [page_traits(batch, self.index) for batch in self._details(new)]
                self._rows[new] = known + np.arange(len(new))
            table = pa.Table.from_batches(self._traits).take(self._rows[pages])
        return pa.record_batch([column.combine_chunks() for column in table.columns], table.schema)


def wiki_of(db: Database) -> Wiki:
    """The pages of a study."""
    with progress.task("Indexing titles"):
        names = linking.page_names(db, pull.nodes(db, "pages"))
        return Wiki(names, partial(linking.page_details, db))
