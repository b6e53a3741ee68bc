from collections import Counter
from itertools import combinations, product

import numpy as np
from hypothesis import given
from populations import any_tables, interests_of
from scipy import stats

from twixonomy.analysis.semantics.null_models import rewired, shuffled
from twixonomy.analysis.semantics.ragged import Ragged


def lists(pages):
    return tuple(tuple(sorted(pages.row(user))) for user in range(len(pages.lengths)))


@given(any_tables)
def test_list_lengths_and_audiences_are_kept_and_no_follow_repeats(tables):
    pages = interests_of(tables).pages
    before = pages.items.copy()
    after = rewired(pages, np.random.default_rng(0))
    assert [len(set(row)) for row in lists(after)] == pages.lengths.tolist()
    assert sorted(after.items) == sorted(before)
    assert (pages.items == before).all()


def test_every_possible_table_is_equally_likely():
    pages = Ragged.of_lengths(np.array([3, 2, 1, 0, 1, 1]), np.array([0, 1, 2, 0, 1, 0, 3, 1]))
    choices = product(*(combinations(range(4), length) for length in pages.lengths))
    possible = [table for table in choices if sorted(sum(table, ())) == sorted(pages.items)]
    random = np.random.default_rng(0)
    seen = Counter(lists(rewired(pages, random, 24)) for _ in range(2000))
    assert set(seen) == set(possible)
    assert stats.chisquare(list(seen.values())).pvalue > 0.01


def test_even_the_longest_lists_forget_their_taste():
    random = np.random.default_rng(0)
    lengths = random.lognormal(2, 1.2, 4000).astype(int).clip(1, 1000)
    owners = np.repeat(np.arange(len(lengths)), lengths)
    pages = Ragged.of_pairs(
        owners, owners % 2 + 2 * random.integers(20_000, size=len(owners)), 4000
    )
    drawn = rewired(rewired(pages, random), random)  # to the hub, and from it to a draw
    is_long = np.repeat(pages.lengths >= np.sort(pages.lengths)[-40], pages.lengths)
    own_taste = (drawn.items % 2 == drawn.owners % 2)[is_long]
    assert abs(own_taste.mean() - 0.5) < 0.03


def test_shuffling_moves_whole_lists_among_users_of_like_length():
    lengths = np.array([0] * 5 + [1] * 4 + [2] * 4 + [50] * 12 + [51] * 3 + [55] * 3 + [60] * 9)
    pages = Ragged.of_lengths(lengths, np.arange(lengths.sum()))
    after = shuffled(pages, np.random.default_rng(0))
    assert after.lengths[25:31].tolist() != lengths[25:31].tolist()
    for band in np.split(np.arange(40), [5, 9, 13, 25, 31]):
        assert sorted(lists(after.take(band))) == sorted(lists(pages.take(band)))
