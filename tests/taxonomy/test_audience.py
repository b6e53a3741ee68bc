"""Audiences and maintenance patterns, with no database."""

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from twixonomy.analysis.taxonomy.audience import audiences
from twixonomy.analysis.taxonomy.digraph import Digraph
from twixonomy.analysis.taxonomy.settings import SHIPPED_PATTERNS, matching, read_patterns
from twixonomy.store import InputError, StateError


@pytest.mark.parametrize("user_count", [0, 1, 64, 65, 1024, 3000])
def test_audiences_are_distinct_users(user_count):
    rng = np.random.default_rng(user_count)
    names = rng.permutation(60)
    dag = nx.DiGraph((names[a], names[b]) for a, b in rng.integers(60, size=(200, 2)) if a < b)
    dag.add_nodes_from(names)
    users = rng.permutation(np.repeat(np.arange(user_count) * 7, 3))
    pages = rng.integers(60, size=len(users))
    expected = [
        len(set(users[np.isin(pages, [node, *nx.ancestors(dag, node)])])) for node in range(60)
    ]
    assert audiences(Digraph(60, *np.array(dag.edges).T), users, pages).tolist() == expected


def test_a_cycle_is_refused():
    with pytest.raises(StateError, match="cycle"):
        audiences(Digraph(2, np.array([0, 1]), np.array([1, 0])), np.array([0]), np.array([0]))


MAINTENANCE = [
    "All articles with unsourced statements",
    "Articles with short description",
    "Use mdy dates from May 2020",
    "CS1 errors: dates",
    "American basketball biography stubs",
    "Categories named after musical groups",
    "Year of birth missing (living people)",
    "Wikipedia articles needing clarification",
    "Chemistry infobox templates",
]
TOPICS = [
    "Articles",
    "Articles of Confederation",
    "Pages of Honour",
    "Wikipedia",
    "Wikipedia people",
    "Video games about missing people",
    "Categories by country",
    "Category theory",
    "Living people",
    "All Saints (group) members",
]


def test_the_shipped_patterns_tell_maintenance_from_topics():
    titles = np.array(MAINTENANCE + TOPICS)
    assert (
        titles[matching(pa.array(titles), read_patterns(SHIPPED_PATTERNS))].tolist() == MAINTENANCE
    )


def test_a_flag_in_one_pattern_stays_in_it():
    assert matching(pa.array(["STUB", "LIST"]), ["(?i)stub", "list"]).tolist() == [True, False]


def test_a_bad_pattern_is_named_with_its_line(tmp_path):
    (tmp_path / "mine.txt").write_text("# mine\nstubs$\n(unclosed\n")
    with pytest.raises(InputError, match=r"mine\.txt, line 3"):
        read_patterns(tmp_path / "mine.txt")
