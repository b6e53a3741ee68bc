"""Small populations for the tests of similarity and homophily."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from twixonomy.analysis.semantics.interests import Interests

# Pages p, q are in X, page r in Y, and X, Y in Z.
EXAMPLE = (
    [("A", "p"), ("B", "q"), ("C", "r")],
    [("p", "X"), ("q", "X"), ("r", "Y")],
    [("X", "Z"), ("Y", "Z")],
)


def interests_of(tables, **options):
    return Interests.from_frames(*map(pd.DataFrame, tables), **options)


def pairs_of(first, second, min_size=0, max_size=40):
    numbers = (st.integers(0, count - 1).map(str) for count in (first, second))
    return st.lists(st.tuples(*numbers), min_size=min_size, max_size=max_size)


# Rows repeat, categories form cycles, and users, pages and categories share their names.
any_tables = st.tuples(pairs_of(8, 10, min_size=6), pairs_of(12, 12), pairs_of(12, 12, max_size=20))


class Population(NamedTuple):
    tables: tuple  # for `interests_of` and the oracle
    friendships: pd.DataFrame
    memberships: pd.DataFrame

    def arguments(self, **options):
        return interests_of(self.tables, **options), self.friendships, self.memberships


def population(seed, homophily=0.0, communities=4, size=25, pages=120, tastes_apart=False):
    """Users with more friends have longer lists, and pages are popular by Zipf's law.

    With `homophily`, that share of a user's choices follows their community's own taste. With
    `tastes_apart` the taste is a random community's, so lists are coherent but friends not alike.
    """
    random = np.random.default_rng(seed)
    community = np.arange(communities * size) // size
    activity = random.lognormal(0, 0.7, len(community))
    chance = 0.15 * np.outer(activity, activity) * (community[:, None] == community)
    friends = np.argwhere(np.triu(random.random(chance.shape) < chance, 1))
    lengths = 2 + 2 * np.bincount(friends.ravel(), minlength=len(community))
    popularity = 1 / np.arange(3, pages + 3)
    user_pages = []
    for user, length in enumerate(lengths):
        home = random.integers(communities) if tastes_apart else community[user]
        taste = np.roll(popularity, (home + 1) * pages // (communities + 1))
        shares = ((1 - homophily) * popularity + homophily * taste) / popularity.sum()
        user_pages += [(user, page) for page in random.choice(pages, length, False, shares)]
    page_categories = [(page, 20 + c) for page in range(pages) for c in (page // 3, 40 + page % 50)]
    category_parents = [(c, random.integers(c)) for c in range(1, 110) for _ in range(2)]
    tables = tuple(
        [(str(a), str(b)) for a, b in rows]
        for rows in (user_pages, page_categories, category_parents)
    )
    memberships = pd.DataFrame({"user": np.arange(len(community)).astype(str), "group": community})
    return Population(tables, pd.DataFrame(friends.astype(str)), memberships)


def rows(table):
    return list(table.itertuples(index=False, name=None))
