import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import Oracle
from populations import EXAMPLE, any_tables, interests_of, pairs_of, population, rows

from twixonomy.analysis.experiments.intervals import intervals
from twixonomy.analysis.experiments.levels import homophily, homophily_by_community, sem_k_by_level
from twixonomy.analysis.semantics import scoring
from twixonomy.store import InputError, UndefinedError


def assert_agrees(tables, friendships, memberships, levels_checked, **options):
    arguments = interests_of(tables, **options), *map(pd.DataFrame, (friendships, memberships))
    top = max(levels_checked)
    table = homophily(*arguments, top).merge(sem_k_by_level(*arguments, top), on="level")
    found = table.loc[levels_checked, ["clique", "connected", "random", "sem_k"]].to_numpy()
    oracle = Oracle(*tables, **options)
    wanted = [oracle.homophily(friendships, memberships, level) for level in levels_checked]
    np.testing.assert_allclose(found, np.array(wanted, float), rtol=0, atol=1e-12)


@given(
    any_tables, pairs_of(9, 9), pairs_of(9, 3, min_size=6), st.sampled_from(["user", "population"])
)
def test_any_input_agrees_with_networkx(tables, friendships, memberships, levels):
    assume(Oracle(*tables).homophily([], memberships, 0)[0] is not None)
    assert_agrees(tables, friendships, memberships, [0, 1, 2, 3, 9], alpha=0.7, levels=levels)


@pytest.mark.parametrize("batch_users", [1024, 30, 8])
@pytest.mark.parametrize("overlap", [[], [(str(user), 9) for user in range(20, 40)]])
def test_batches_of_any_size_agree_with_networkx(monkeypatch, batch_users, overlap):
    monkeypatch.setattr(scoring, "BATCH_USERS", batch_users)
    tables, friendships, memberships = population(1, communities=3)
    assert_agrees(tables, rows(friendships), rows(memberships) + overlap, [3])


def test_levels_past_the_eighth():
    chain = [(str(c), str(c + 1)) for c in range(20)]
    tables = EXAMPLE[0], [("p", "0"), ("q", "5"), ("r", "11")], chain
    assert_agrees(tables, [("A", "B"), ("C", "A")], [(u, 1) for u in "ABC"], [7, 8, 12, 17])


def test_users_and_communities_with_nothing_to_score_are_counted():
    memberships = pd.DataFrame([("A", 1), ("B", 1), ("silent", 1), ("C", 2), ("silent", 2)])
    friendships = pd.DataFrame([("A", "B"), ("B", "A"), ("A", "silent"), ("C", "silent")])
    row = homophily(interests_of(EXAMPLE), friendships, memberships, 2).iloc[2]
    assert row[["clique", "connected"]].tolist() == pytest.approx([0.334759] * 2, abs=1e-6)
    counts = ["communities", "communities_left_out", "users", "users_left_out", "pairs"]
    assert row[counts].tolist() == [1, 1, 3, 1, 1]


def test_the_order_of_rows_changes_nothing_and_the_seed_does():
    tables, friendships, memberships = people = population(2, homophily=0.3)
    first = homophily(*people.arguments(), 2, draws=9)
    reordered = interests_of([table[::-1] for table in tables])
    again = homophily(reordered, friendships.iloc[::-1, ::-1], memberships[::-1], 2, draws=9)
    pd.testing.assert_frame_equal(first, again, check_exact=True)
    assert (
        homophily(*people.arguments(), 2, draws=9, seed=1)["expected"] != first["expected"]
    ).all()


@pytest.mark.parametrize("lists", [{}, {"homophily": 0.9, "tastes_apart": True}])
def test_at_most_five_percent_false_alarms_where_friends_have_long_lists(lists):
    populations = (population(seed, communities=2, **lists) for seed in range(60))
    found = pd.DataFrame(
        homophily(*people.arguments(), 2, draws=19, seed=seed).iloc[2]
        for seed, people in enumerate(populations)
    )
    assert (found["connected"] > found["random"]).mean() > 0.9  # the paper's baseline is fooled
    assert (found["p"] <= 0.05).mean() <= 0.05
    assert found["effect"].mean() == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_planted_homophily_is_found(seed):
    row = homophily(*population(seed, 0.5, communities=10).arguments(), 2, draws=19).iloc[2]
    assert row["p"] == 1 / 20
    assert 0 < row["effect_low"] < row["effect"] < row["effect_high"]


def test_where_rewiring_changes_nothing_p_is_one():
    same = [(user, page) for user in "ABC" for page in "pq"], *EXAMPLE[1:]
    everyone = pd.DataFrame({"user": list("ABC"), "community": "x"})
    table = homophily(interests_of(same), pd.DataFrame([("A", "B")]), everyone, 2, draws=9)
    assert table["p"].tolist() == [1, 1, 1]


def test_intervals_need_ten_communities_that_do_not_overlap():
    interests, friendships, memberships = population(0, communities=10).arguments()
    overlapping = pd.concat([memberships, memberships[:1].assign(group=5)])
    for table, has_interval in [
        (memberships, True),
        (memberships[25:], False),
        (overlapping, False),
    ]:
        low = homophily(interests, friendships, table, 1)["connected_low"]
        assert low.notna().tolist() == [has_interval] * 2


def test_intervals_of_ten_communities_cover_the_mean_19_times_in_20():
    low, high = intervals(np.random.default_rng(0).normal(size=(10, 1000)), seed=0)
    assert ((low < 0) & (high > 0)).mean() == pytest.approx(0.95, abs=0.02)


def test_the_values_by_community_average_to_those_by_level():
    arguments = population(3, 0.3).arguments()
    columns = ["clique", "connected", "expected", "effect"]
    means = homophily_by_community(*arguments, 3, draws=5).groupby("level")[columns].mean()
    np.testing.assert_allclose(means, homophily(*arguments, 3, draws=5)[columns])


def test_bad_arguments_are_refused():
    interests, friends = interests_of(EXAMPLE), pd.DataFrame([("A", "B")])
    with pytest.raises(InputError, match="No user in memberships, such as 1,"):
        homophily(interests, friends, pd.DataFrame([(1, "A"), (1, "B")]))
    with pytest.raises(UndefinedError, match="no pair"):
        homophily(interests, friends, pd.DataFrame([("A", 1), ("B", 2)]))
    with pytest.raises(UndefinedError, match="no pair"):
        homophily(interests, friends, pd.DataFrame())
    with pytest.raises(InputError, match="draws"):
        homophily(interests, friends, pd.DataFrame([("A", 1), ("B", 1)]), draws=-1)
