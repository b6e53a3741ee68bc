"""Summaries of interests, on small hierarchies and with no database."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twixonomy.analysis.exploration import leading, spreading
from twixonomy.analysis.exploration.summary import group_interests, leading_interests
from twixonomy.analysis.semantics.interests import Interests

FILED = [(f"player {n}", "Players") for n in range(4)] + [(f"team {n}", "Teams") for n in range(4)]
FILED += [(f"singer {n}", "Singers") for n in range(8)]
FILED += [(f"player {n}", c) for n in range(4) for c in ("1981 births", "Living people")]
PARENTS = [("Players", "Basketball"), ("Teams", "Basketball"), ("Basketball", "Sports by type")]
PARENTS += [("Sports by type", "Sports"), ("Singers", "Music"), ("1981 births", "1981")]
SINGERS = [f"singer {n}" for n in range(8)]
PLAYERS, TEAMS = ([f"{kind} {n}" for n in range(4)] for kind in ("player", "team"))
CROWD = {f"crowd {n}": [*SINGERS[: 1 + n % 8], "chef"] for n in range(30)}


def interests_of(lists, filed=FILED, parents=PARENTS):
    follows = [(user, page) for user, pages in lists.items() for page in pages or [None]]
    return Interests.from_frames(*map(pd.DataFrame, (follows, filed, parents)))


def summed_up(pages, others=CROWD):
    return group_interests(interests_of({"me": pages, **others}), pd.DataFrame([("me", 1)]))


def test_a_parent_stands_for_its_children_only_when_several_are_followed():
    assert summed_up(PLAYERS + TEAMS)["category"].tolist() == ["Basketball"]
    assert summed_up(PLAYERS)["category"].tolist() == ["Players"]  # not "1981 births"


def test_what_everyone_follows_does_not_stand_out():
    assert summed_up(SINGERS[:5] + TEAMS[:3])["category"].tolist() == ["Teams"]


def test_score_share_and_lift_worked_out():
    row = summed_up(["team 0", "team 1", "singer 0"], {"you": SINGERS[:7]}).iloc[0]
    expected = 3 * 2 / 10  # three follows, of a mix in which two in ten are teams
    assert (row["category"], row["examples"]) == ("Teams", ["team 0", "team 1"])
    assert row["share"] == pytest.approx(2 / 3)
    assert row["lift"] == pytest.approx(2 / expected)
    smoothed = expected + 0.5
    assert row["score"] == pytest.approx(2 * math.log(2 / smoothed) - (2 - smoothed), abs=1e-5)


def test_a_lone_user_is_summed_up_by_weight():
    assert summed_up(SINGERS + TEAMS[:2], {})["category"].tolist() == ["Singers", "Teams"]


def test_users_with_no_categories_are_left_out():
    interests = interests_of({"empty": [], "cook": ["chef"], "fan": TEAMS, "zero": []})
    assert leading_interests(interests).to_numpy().tolist() == [["fan", "Teams"]]
    groups = pd.DataFrame([("empty", "a"), ("cook", "b"), ("stranger", "c")])
    assert group_interests(interests, groups).empty
    assert leading_interests(interests_of({"empty": []})).empty


def test_activation_is_divided_by_the_log_of_the_width_and_never_flows_down():
    filed = [(f"p{n}", f"C{n}") for n in range(100)]
    parents = [(f"C{n}", "Top") for n in range(100)] + [("C0", "C1")]
    hierarchy = interests_of({"me": [page for page, _ in filed]}, filed, parents).hierarchy
    depths = np.array([{"p": 0, "T": 1, "C": 2}[title[0]] for title in hierarchy.titles])
    activation = spreading.activating(hierarchy, depths).spread((depths == 0) * 1.0)
    by_title = dict(zip(hierarchy.titles, activation, strict=True))
    assert (by_title["C1"], by_title["Top"]) == (1, 100 / 2)


numbers = st.integers(0, 7)
pairs = st.lists(st.tuples(numbers, numbers), min_size=1, max_size=25)


@given(pairs, pairs, pairs)
def test_the_leading_category_is_the_first_of_the_summary(follows, filed, edges):
    parents = [(a, b) for a, b in edges if a > b]
    interests = Interests.from_frames(*map(pd.DataFrame, (follows, filed, parents)))
    alone = pd.DataFrame({"user": interests.users, "community": interests.users})
    firsts = group_interests(interests, alone, count=1)[["community", "category"]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(leading, "_USERS_PER_TASK", 2)
        assert leading_interests(interests).to_numpy().tolist() == firsts.to_numpy().tolist()
