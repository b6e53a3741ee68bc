"""The pages that accounts may be linked to."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pyarrow as pa

from twixonomy.loader.linking.index import NameIndex
from twixonomy.loader.linking.pages import page_traits
from twixonomy.loader.linking.text import Integers
from twixonomy.queries import linking, pull
from twixonomy.store import Database, progress

_PAGES_AT_ONCE = 20_000


class Wiki:
    """An index of all names, and the traits of the pages that have been candidates so far."""

    def __init__(
        self, names: Iterable[pa.RecordBatch], details: Callable[[Integers], pa.RecordBatch]
    ) -> None:
        """`details` gives the title, description and categories of some pages, in order."""
        self.index = NameIndex(names)
        self._details = details
        self._traits: list[pa.RecordBatch] = []
        self._rows = np.empty(0, np.int64)  # each page's place among the traits, or -1

    def traits(self, pages: Integers) -> pa.RecordBatch:
        """The traits of distinct pages, in order. No page is fetched twice."""
        missing = max(0, pages.max() + 1 - len(self._rows))
        self._rows = np.pad(self._rows, (0, missing), constant_values=-1)
        new = pages[self._rows[pages] < 0]
        self._rows[new] = sum(map(len, self._traits)) + np.arange(len(new))
        for start in range(0, len(new), _PAGES_AT_ONCE):
            details = self._details(new[start : start + _PAGES_AT_ONCE])
            self._traits.append(page_traits(details, self.index))
        table = pa.Table.from_batches(self._traits).take(self._rows[pages])
        return pa.record_batch([column.combine_chunks() for column in table.columns], table.schema)


def wiki_of(db: Database) -> Wiki:
    """The pages of a study."""
    pages = pull.nodes(db, "pages")
    with progress.task("Indexing titles", len(pages)) as advance:
        return Wiki(linking.page_names(db, pages, advance), partial(linking.page_details, db))
