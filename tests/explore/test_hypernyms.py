"""Hypernym queries against networkx, and their cost on a ladder with 2^40 paths."""

import random

import networkx as nx
import pytest
from studies import fill

from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.taxonomy.build import build_twixonomy
from twixonomy.loader import link
from twixonomy.queries.explore import hypernyms
from twixonomy.queries.explore.library import library, run_query
from twixonomy.store import InputError, NotFoundError

RUNGS = 40
chance = random.Random(5)
NAMES = [f"C{number:02}" for number in chance.sample(range(40), 40)]
TOPS, HIDDEN = NAMES[:4], NAMES[10:12]
PARENTS = [(top, "Root") for top in TOPS] + [(TOPS[1], TOPS[0]), ("Adrift", "Island")]
PARENTS += [(c, p) for i, c in enumerate(NAMES) if i > 3 for p in chance.sample(NAMES[:i], 3)]
PAGES = [f"P{number}" for number in range(8)]
FILED = [(page, category) for page in PAGES for category in chance.sample(NAMES[8:], 3)]
FILED += [("P0", "Adrift"), ("P0", HIDDEN[0]), ("Lost", "Adrift"), (NAMES[5], NAMES[20])]
FOLLOWS = [(user, page) for user in ("007", "7", "x") for page in chance.sample(PAGES, 3)]
LADDER = [(f"{side}1", "Root") for side in "LR"]
LADDER += [(f"{a}{n + 1}", f"{b}{n}") for n in range(1, RUNGS) for a in "LR" for b in "LR"]
FEET = [(page, f"{side}{RUNGS}") for page in ("Foot", "Toe") for side in "LR"]

GRAPH = nx.DiGraph(PARENTS + FILED[:-1])
GRAPH.remove_nodes_from(["Root", "Adrift", "Island", *HIDDEN])


@pytest.fixture(scope="module")
def db(module_db):
    follows = [*FOLLOWS, ("a", "Foot"), ("b", "Toe")]
    fill(
        module_db,
        follows=[(user, f"of {page}") for user, page in follows],
        members=["007", "7", "x", "a", "b"],
        users=[{"id": "x", "screen_name": "Ada"}],
        links=[(f"of {page}", page) for page in [*PAGES, "Foot", "Toe"]],
        aliases=[("Hoof", "Foot"), ("HOOF", "Toe")],
        page_categories=FILED + FEET,
        category_parents=PARENTS + LADDER,
        hidden=HIDDEN,
        root="Root",
    )
    link(module_db, "given")
    build_twixonomy(module_db)
    return module_db


def rows(table, *columns):
    return list(table[list(columns)].itertuples(index=False, name=None))


@pytest.mark.parametrize("start", ["P0", "P1", "P2", NAMES[30], TOPS[1]])
def test_paths_are_shortest_and_ties_go_by_title(db, start):
    expected = {
        top: min(nx.all_shortest_paths(GRAPH, start, top), key=lambda path: path[::-1])
        for top in TOPS
        if nx.has_path(GRAPH, start, top)
    }
    assert dict(rows(hypernyms.paths(db, start), "top", "path")) == expected


@pytest.mark.parametrize("start", ["P0", "P3", NAMES[30]])
@pytest.mark.parametrize("k", [1, 7, 1000])
def test_best_paths_are_the_first_of_all_paths(db, start, k):
    every = [p for p in nx.all_simple_paths(GRAPH, start, TOPS) if not set(p[:-1]) & set(TOPS)]
    every.sort(key=lambda path: (len(path), path))
    assert hypernyms.best_paths(db, start, k)["path"].tolist() == every[:k]


def test_ancestors_skip_hidden_categories_the_root_and_what_is_not_under_it(db):
    levels = nx.shortest_path_length(GRAPH, "P0")
    expected = sorted((level, title) for title, level in levels.items() if level)
    assert rows(hypernyms.ancestors(db, "P0"), "level", "category") == expected
    assert rows(hypernyms.ancestors(db, "P0", 1), "level", "category") == [
        row for row in expected if row[0] == 1
    ]


@pytest.mark.parametrize(("a", "b"), [("P0", "P1"), ("P2", "P3"), ("P4", "P4"), ("P5", TOPS[0])])
def test_common_ancestors_are_the_lowest(db, a, b):
    above_a, above_b = (nx.shortest_path_length(GRAPH, start) for start in (a, b))
    common = GRAPH.subgraph(above_a.keys() & above_b.keys() - set(PAGES))
    expected = {(c, above_a[c], above_b[c]) for c, children in common.in_degree if not children}
    found = rows(hypernyms.common_ancestors(db, a, b), "category", "level", "other_level")
    assert set(found) == expected != set()


@pytest.mark.parametrize("category", [TOPS[0], NAMES[6], FILED[0][1]])
def test_audience_counts_each_members_pages(db, category):
    below = [user for user, page in FOLLOWS if nx.has_path(GRAPH, page, category)]
    expected = {user: below.count(user) for user in below}
    assert dict(rows(hypernyms.audience(db, category), "id", "pages")) == expected


@pytest.mark.parametrize("level", [0, 2, 7])
def test_contributions_sum_to_the_similarity(db, level):
    shared = hypernyms.why_similar(db, "007", "@ADA", level)
    expected = Interests.pull(db).similarity("007", "x", level)
    assert shared["contribution"].sum() == pytest.approx(expected, abs=1e-12)


def test_digits_stay_text_where_the_example_is_text(db):
    for user in ("007", "7"):
        followed = {page for follower, page in FOLLOWS if follower == user}
        assert set(run_query(db, "user_pages", user=user)["page"]) == followed


@pytest.mark.parametrize(
    ("typed", "start"),
    [("foot", "Foot"), ("FOOT", "Foot"), ("https://en.wikipedia.org/wiki/Toe", "Toe"),
     ("Hoof", "Foot"), ("HOOF", "Toe"), ("category:l3", "L3")],
)  # fmt: skip
def test_titles_are_found_as_people_type_them(db, typed, start):
    assert hypernyms.paths(db, typed)["path"][0][0] == start


def test_a_page_comes_before_the_category_of_its_name(db):
    assert rows(hypernyms.ancestors(db, NAMES[5], 1), "category") == [(NAMES[20],)]
    of_category = hypernyms.ancestors(db, f"Category:{NAMES[5]}", 1)
    assert set(of_category["category"]) == set(GRAPH[NAMES[5]])


def test_unknown_and_ambiguous_titles_are_errors(db):
    with pytest.raises(NotFoundError, match="Close to it: Foot"):
        hypernyms.paths(db, "Foott")
    with pytest.raises(NotFoundError, match="no category"):
        hypernyms.audience(db, "x'}) DETACH DELETE top //")
    with pytest.raises(InputError, match="'Foot' or 'Toe'"):
        hypernyms.paths(db, "hOOf")
    assert hypernyms.paths(db, "Lost").empty
    assert hypernyms.best_paths(db, "Lost").empty


def operators(plan):
    yield plan
    for child in plan.get("children", []):
        yield from operators(child)


@pytest.mark.parametrize("language", ["5", "25"])
@pytest.mark.parametrize(
    ("name", "count"),
    [("paths", 2), ("best_paths", 5), ("ancestors", 2 * RUNGS), ("common_ancestors", 2),
     ("audience", 2), ("category_pages", 2), ("why_similar", 2 * RUNGS)],
)  # fmt: skip
def test_plans_seek_and_cost_a_few_hits_an_edge(db, name, count, language):
    parameters = {"title": "Foot", "other_title": "Toe", "category": "L1", "user": "a"}
    parameters |= {"other_user": "b", "level": RUNGS, "k": 5, "limit": 100}
    with db.session() as session, session.begin_transaction(timeout=60) as transaction:
        result = transaction.run(f"CYPHER {language} PROFILE {library()[name].text}", parameters)
        assert len(list(result)) == count
        plan = list(operators(result.consume().profile))
    kinds = " ".join(operator["operatorType"] for operator in plan)
    assert "IndexSeek" in kinds
    assert "Scan" not in kinds
    assert sum(operator["dbHits"] for operator in plan) < 60 * len(LADDER)
