"""Pairs of an account and a candidate page, and how far each profile bears its page out."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.linking import text
from twixonomy.loader.linking.index import Candidates
from twixonomy.loader.linking.names import Route
from twixonomy.loader.linking.text import Flags, Floats, Integers, numbers
from twixonomy.loader.linking.vocabulary import EVERYDAY, KINDRED, SIDELINES, WITHIN, Form, bits_of

# Each piece of evidence, under the words that explain it, with a value for every pair.
Evidence = dict[str, Flags | Floats]

_SMALL_TALK = EVERYDAY & ~bits_of("sport")  # a fan's talk of sport has been set aside already


class Columns:
    """The traits of each pair's account, or of its page."""

    def __init__(self, traits: pa.RecordBatch, rows: Integers) -> None:
        self._traits, self._rows = traits, rows

    def __getitem__(self, name: str) -> np.ndarray:
        return numbers(self._traits[name])[self._rows]

    def arrow(self, name: str) -> pa.Array:
        return self._traits[name].take(self._rows)

    def common_words(self, name: str, others: pa.Array) -> Integers:
        """How many of the hashed words in each list of `others` are in this list of words too."""
        ours = self.arrow(name)
        rows, our_rows = (numbers(pc.list_parent_indices(lists)) for lists in (others, ours))
        found = text.is_among(numbers(others.flatten()), rows, numbers(ours.flatten()), our_rows)
        return np.bincount(rows[found], minlength=len(ours))


class Pairs:
    """What several kinds of evidence rest on. Each attribute has a value for every pair."""

    def __init__(self, found: Candidates, accounts: pa.RecordBatch, pages: pa.RecordBatch) -> None:
        """`found.rows` are rows of the traits `accounts`, and `found.pages` rows of `pages`."""
        self.found = found
        self.account = account = Columns(accounts, found.rows)
        self.page = page = Columns(pages, found.pages)
        self.is_person: Flags = page["form"] == Form.PERSON
        self.is_body: Flags = np.isin(page["form"], (Form.BODY, Form.SHOW))
        self.fields, self.main = _widened(page["fields"]), _widened(page["main_fields"])
        self.foreign = _ruled_out(self.fields)

        people, talk, narrow = account["people"], account["talk"], page["main_fields"]
        # A person who names a company works there; a company that names a founder is not one.
        claims = np.where(self.is_person, people, account["bodies"])
        # "Player" states the work of a basketball player only beside a word such as "NBA".
        self.stated: Flags = (claims & narrow > 0) | (claims & self.main > 0) & (talk & narrow > 0)
        # The profile at least speaks of the page's field.
        self.confirmed: Flags = self.stated | (talk & self.main > 0)
        # "Lawyer and singer" contradicts the page of a lawyer who never sang, but not the reverse.
        excusable = np.where(people & self.fields, EVERYDAY, 0)
        self.contradicted: Flags = ~self.stated & (people & self.foreign & ~excusable > 0)
        self.dwells_elsewhere: Flags = ~self.confirmed & (
            (people | account["themes"]) & _ruled_out(self.main) & ~EVERYDAY > 0
        )
        strays = (talk & self.foreign & ~_SMALL_TALK > 0) & (talk & self.fields == 0)
        # It speaks neither for the page nor for another, as stars' profiles often do.
        self.silent: Flags = ~(self.confirmed | self.dwells_elsewhere | strays)

        # Followers, in powers of ten around 5,000. Unknown counts as 0.
        followers = np.maximum(account["followers_count"], 1)
        self.reach: Floats = np.nan_to_num(np.log10(followers / 5000))
        self.plausibility = self._plausibility()

    def by(self, routes: Route) -> Flags:
        """Whether one of these routes led to the page."""
        return self.found.routes & int(routes) > 0

    def _plausibility(self) -> Floats:
        """From 0 to 1: if the account is famous enough to have a page, whether it is this one."""
        page = self.page
        renown = np.minimum(page["renown"], 1)
        # With no word for it, a page needs a rare and plain title, or a fame of its own.
        by_title = ~page["bracket"] * (1 - 0.75 * page["commonness"])
        unconfirmed = np.maximum(renown, by_title) * np.where(self.silent, 1, 0.5)
        plausibility = np.where(self.confirmed, 1, unconfirmed * ~self.contradicted)
        return numbers(plausibility * ~np.isin(page["form"], (Form.UNKNOWN, Form.THING)))


def _widened(fields: Integers) -> Integers:
    """The fields, and those that they lie within."""
    for narrow, wide in WITHIN:
        fields = np.where(fields & narrow, fields | wide, fields)
    return fields


def _ruled_out(fields: Integers) -> Integers:
    """The fields that are at odds with these. A page that shows no field rules out none."""
    with_kin = np.where(fields & KINDRED, fields | KINDRED, fields)
    return np.where(fields > 0, ~(with_kin | SIDELINES), 0)
