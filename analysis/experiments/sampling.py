"""Seeded samples of pairs, which keep the experiments quick on any population."""

import numpy as np
import pandas as pd

from twixonomy.analysis.experiments.batches import friend_lists
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import check_count
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.store.errors import UndefinedError


def generator(seed: int) -> np.random.Generator:
    check_count("seed", seed)
    return np.random.default_rng(seed)


def scorable_friends(interests: Interests, friendships: pd.DataFrame) -> Ragged:
    """The friendships in which both have interests, each in the row of the earlier user."""
    friends, has_pages = friend_lists(interests, friendships), interests.pages.lengths > 0
    friends = friends.where(np.repeat(has_pages, friends.lengths) & has_pages[friends.items])
    if not len(friends.items):
        raise UndefinedError("No two friends both follow an account that has a page.")
    return friends


def sample_pairs(
    friends: Ragged, most: int, random: np.random.Generator
) -> tuple[Integers, Integers]:
    """All the pairs, or `most` of them."""
    check_count("pairs", most, 1)
    chosen = np.sort(random.choice(len(friends.items), min(most, len(friends.items)), False))
    return friends.owners[chosen], friends.items[chosen]
