from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from oracle import Oracle
from populations import EXAMPLE, interests_of, population, rows
from scipy import stats

from twixonomy.analysis.experiments.auc import auc_by_level
from twixonomy.analysis.experiments.categories import connected_by_category
from twixonomy.analysis.experiments.coverage import coverage
from twixonomy.analysis.experiments.density import connected_by_density, density_trend
from twixonomy.analysis.experiments.inference import (
    count_inferable,
    infer_interests,
    score_inference,
)
from twixonomy.analysis.semantics import scoring
from twixonomy.store import UndefinedError


def test_coverage_counts_users_with_at_least_so_many_pages():
    follows = [("A", "p"), ("A", "q"), ("A", "r"), ("B", "p"), ("B", "p"), ("C", "q"), ("D", None)]
    assert rows(coverage(interests_of((follows, [], [])))) == [(1, 3, 0.75), (3, 1, 0.25)]


def test_density_counts_members_without_interests_and_the_trend_is_least_squares():
    tables, friendships, memberships = population(0, communities=6)
    tables = [row for row in tables[0] if row[0] != "3"], *tables[1:]
    table = connected_by_density(interests_of(tables), friendships, memberships)
    graph, oracle = nx.Graph(rows(friendships)), Oracle(*tables)
    graph.add_nodes_from(memberships["user"])
    assert len(table) == 6
    for community, size, density, connected, _ in rows(table):
        inside = graph.subgraph(memberships["user"][memberships["group"] == community])
        assert (size, density) == (25, pytest.approx(nx.density(inside)))
        assert connected == pytest.approx(oracle.mean_sem(inside.edges, 2))
    line, trend = stats.linregress(table["density"], table["connected"]), density_trend(table)
    assert (trend.slope, trend.intercept, trend.r) == pytest.approx(line[:3])
    assert density_trend(table[:2]) is None


def test_connected_among_a_categorys_followers(monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_USERS", 16)
    tables, friendships, memberships = population(0, 0.5)
    table = connected_by_category(interests_of(tables), friendships, min_followers=30, min_pairs=20)
    oracle, wanted = Oracle(*tables), {}
    sem = {pair: oracle.sem(*pair, 2) for pair in rows(friendships)}
    for category in map(str, range(110)):
        node = "category", category
        followers = {u for u in memberships["user"] if oracle.levels(u).get(node, 3) <= 2}
        scores = [score for pair, score in sem.items() if followers.issuperset(pair)]
        if len(followers) >= 30 and len(scores) >= 20:
            wanted[category] = len(followers), len(scores), pytest.approx(np.mean(scores))
    assert 10 < len(wanted) < 110
    assert {row[0]: row[1:4] for row in rows(table)} == wanted
    assert table["overall"][0] == pytest.approx(np.mean(list(sem.values())))


def test_auc_agrees_with_mann_whitney_over_all_pairs():
    tables, friendships, memberships = population(0, 0.5, communities=2)
    oracle, friends = Oracle(*tables), set(rows(friendships))
    strangers = set(combinations(memberships["user"], 2)) - friends
    table = auc_by_level(interests_of(tables), friendships, 2)
    for level in (0, 2):
        scores = [[round(oracle.sem(*p, level), 12) for p in ps] for ps in (friends, strangers)]
        wanted = stats.mannwhitneyu(*scores).statistic / len(friends) / len(strangers)
        assert table["auc"][level] == pytest.approx(wanted, abs=0.005)


def test_matched_strangers_take_away_the_advantage_of_long_lists():
    interests, friendships, _ = population(0, communities=20).arguments()
    row = auc_by_level(interests, friendships, 2).iloc[2]
    assert row["auc"] > 0.65
    assert row["auc_matched"] == pytest.approx(0.5, abs=0.04)


def test_auc_needs_friends_and_strangers():
    with pytest.raises(UndefinedError, match="no strangers"):
        auc_by_level(interests_of(EXAMPLE), pd.DataFrame(combinations("ABC", 2)))
    with pytest.raises(UndefinedError, match="No two friends"):
        auc_by_level(interests_of(EXAMPLE), pd.DataFrame())


def test_interests_are_inferred_from_friends_and_marked():
    interests = interests_of(([*EXAMPLE[0], ("D", None), ("E", None)], *EXAMPLE[1:]))
    friendships = pd.DataFrame([("D", friend) for friend in "ABCE"])
    table = infer_interests(interests, friendships, level=1).drop(columns="screen_name")
    assert rows(table) == [
        ("D", "X", "category", 2, 2 / 3, True),
        ("D", "Y", "category", 1, 1 / 3, True),
    ]
    assert count_inferable(interests, friendships) == 1
    assert interests.of("D").empty
    assert infer_interests(interests, friendships, ["E"]).empty


def test_friends_beat_popularity_only_where_there_is_homophily():
    def advantage(homophily):
        interests, friendships, _ = population(0, homophily, communities=8, size=60).arguments()
        precision = score_inference(interests, friendships, 0).set_index("method")["precision"]
        return precision["friends"] - precision["popularity"]

    assert advantage(0.9) > 0.1
    assert advantage(0) < 0


def test_hidden_users_do_not_vote_for_themselves():
    own_pages = [(str(user), f"page {user}") for user in range(20)], [], []
    table = score_inference(
        interests_of(own_pages), pd.DataFrame(combinations(range(20), 2)), top=20
    )
    assert rows(table) == [(0, "friends", 0, 0, 20, 4), (0, "popularity", 0, 0, 20, 4)]
