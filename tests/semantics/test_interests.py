import math
import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import Oracle
from populations import EXAMPLE, any_tables, interests_of, population, rows

from twixonomy.analysis.semantics.interests import Interests
from twixonomy.store import InputError, NotFoundError, UndefinedError


def test_the_worked_example():
    interests = interests_of(EXAMPLE)
    assert interests.similarity("A", "B", level=2) == pytest.approx(0.334759, abs=1e-6)
    assert interests.similarity("A", "C", level=2) == pytest.approx(0.090031, abs=1e-6)
    assert interests.similarity("A", "B", level=0) == 0
    assert interests.similarity("A", "B", level=1, exact=True) == 1
    assert interests_of(EXAMPLE, alpha=0).similarity("A", "B") == pytest.approx(2 / 3)


def test_columns_with_the_documented_names_may_come_in_any_order():
    interests = Interests.from_frames(
        pd.DataFrame({"page": ["p", "r"], "user": ["A", "C"]}),
        pd.DataFrame({"id": [1, 2], "page": ["p", "r"], "category": ["X", "Y"]}),
        pd.DataFrame({"parent": ["Z", "Z"], "child": ["X", "Y"]}),
    )
    assert interests.similarity("A", "C", level=2) == pytest.approx(0.090031, abs=1e-6)


def test_a_users_levels_and_weights():
    assert rows(interests_of(EXAMPLE).of("@a")) == [
        ("p", "page", 0, pytest.approx(2 * math.exp(-0.5))),
        ("X", "category", 1, pytest.approx(2 * math.exp(-1))),
        ("Z", "category", 2, pytest.approx(2 * math.exp(-1.5))),
    ]


@given(any_tables, st.integers(0, 9), st.sampled_from(["user", "population"]), st.booleans())
def test_similarity_agrees_with_networkx(tables, level, levels, exact):
    interests = interests_of(tables, alpha=0.3, levels=levels)
    oracle = Oracle(*tables, alpha=0.3, levels=levels)
    a, b = tables[0][0][0], tables[0][-1][0]
    found = {(kind, title): d for title, kind, d, _ in rows(interests.of(a))}
    assert found == oracle.levels(a)
    if (sem := oracle.sem(a, b, level, exact)) is None:
        with pytest.raises(UndefinedError, match=f"no interests at level {level}"):
            interests.similarity(a, b, level, exact=exact)
    else:
        assert interests.similarity(a, b, level, exact=exact) == pytest.approx(sem, abs=1e-12)


def test_only_population_levels_depend_on_a_third_user():
    third = [*EXAMPLE[0], ("D", "s")], [*EXAMPLE[1], ("s", "Z")], EXAMPLE[2]
    assert interests_of(third).similarity("A", "C", 1) == 0
    assert interests_of(third, levels="population").similarity("A", "C", 1) == pytest.approx(
        1 / (math.e + 2)
    )


def test_the_explanation_leads_with_the_category_that_most_pages_lie_under():
    follows = [("A", "p"), ("A", "q"), ("B", "r"), ("B", "s")]
    filed = [*((page, "Rock") for page in "pqrs"), ("p", "Births"), ("r", "Births")]
    interests = interests_of((follows, filed, [("Rock", "Music")]))
    shared = interests.explain("A", "B")
    assert shared["title"].tolist() == ["Rock", "Births", "Music"]
    assert shared["contribution"].sum() == pytest.approx(interests.similarity("A", "B"))


def test_nearest_users_are_the_most_similar():
    tables = population(0).tables
    oracle, nearest = Oracle(*tables), interests_of(tables).nearest("7", count=5, level=3)
    scores = sorted((-oracle.sem("7", str(u), 3), str(u)) for u in range(100) if u != 7)[:5]
    assert nearest["user"].tolist() == [user for _, user in scores]
    assert nearest["similarity"].tolist() == pytest.approx([-score for score, _ in scores])


def test_ids_may_be_numbers_and_a_missing_page_means_no_interests():
    follows = pd.DataFrame({"who": [1, 2, 3, None], "what": [10, 10, None, 11]})
    interests = Interests.from_frames(follows, pd.DataFrame([(10, 20)]), pd.DataFrame())
    assert interests.users.tolist() == ["1", "2", "3"]
    assert interests.of(1)["title"].tolist() == ["10", "20"]
    assert interests.similarity(1, "2") == pytest.approx(1)
    with pytest.raises(UndefinedError, match="3 follows no account that has a page"):
        interests.similarity(1, 3)


def test_bad_arguments_are_refused():
    with pytest.raises(NotFoundError, match="nobody is not the id or screen name"):
        interests_of(EXAMPLE).similarity("A", "nobody")
    with pytest.raises(InputError, match="level must be a whole number"):
        interests_of(EXAMPLE).similarity("A", "B", level=-1)
    with pytest.raises(InputError, match="alpha"):
        interests_of(EXAMPLE, alpha=math.nan)
    with pytest.raises(InputError, match="'user' or 'population'"):
        interests_of(EXAMPLE, levels="all")
    with pytest.raises(InputError, match=r"user_pages must be a DataFrame .* \(user, page\)"):
        Interests.from_frames(*EXAMPLE)


def test_a_question_about_two_users_loads_no_compiler():
    script = (
        "import sys, pandas; from twixonomy.analysis.semantics.interests import Interests;"
        f"Interests.from_frames(*map(pandas.DataFrame, {EXAMPLE})).explain('A', 'B');"
        "print({'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
