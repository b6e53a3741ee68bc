from itertools import permutations

import networkx as nx
import pytest
from pytest import approx
from studies import fill

from twixonomy import study
from twixonomy.analysis.network.detection import communities
from twixonomy.analysis.network.population import modularity_by
from twixonomy.analysis.network.subgraphs import subgraph
from twixonomy.store import InputError, NotFoundError, UndefinedError

FRIENDS = nx.Graph([*permutations("123", 2), *permutations("456", 2), ("3", "4")])
FOLLOWS = [*FRIENDS.to_directed().edges, ("1", "6")]
MENTIONS = [("1", "2", 5), ("1", "4", 1), ("5", "4", 2)]
SIDES = [set("123"), set("456")]


@pytest.fixture(scope="module")
def db(module_db):
    fill(
        module_db,
        follows=FOLLOWS + [(user, "100") for user in "123"] + [(user, "101") for user in "456"],
        mentions=[*MENTIONS, ("1", "100", 9)],
        users=[
            {"id": user, "screen_name": f"User{user}", "side": side, "age": f"{user}0", "all": "x"}
            for user, side in zip("123456", "LLLRRR", strict=True)
        ],
        links=[("100", "Singer"), ("101", "Runner")],
        page_categories=[("Singer", "Pop"), ("Runner", "Sport"), ("Runner", "Stubs")],
        category_parents=[("Pop", "Music"), ("Music", "Leisure"), ("Sport", "Leisure")],
        hidden=["Stubs"],
    )
    study.build(module_db)
    return module_db


@pytest.mark.parametrize("labels", ["side", "SIDE", "infomap", "leiden", "interest"])
def test_labels_come_from_an_attribute_a_method_or_interests(db, labels):
    assert modularity_by(db, labels).q == approx(5 / 14)


def test_directed_and_weighted_ties(db):
    mentions = nx.DiGraph()
    mentions.add_weighted_edges_from(MENTIONS)
    for ties, graph, weight in [
        ("follows", nx.DiGraph(FOLLOWS), None),
        ("mentions", mentions, None),
        ("mentions", mentions, "weight"),
    ]:
        expected = nx.community.modularity(graph, [side & set(graph) for side in SIDES], weight)
        assert modularity_by(db, "side", ties=ties, weighted=bool(weight)).q == approx(expected)


def test_the_modularity_command(db, cli):
    options = ["--by", "side", "--shuffles", "400", "--rewirings", "20", "--mixing"]
    result = cli("modularity", *options, "--json").json
    assert (result["q"], result["r"]) == approx((5 / 14, 5 / 7))
    assert result["shuffled_p"] == approx(0.1, abs=0.05)
    assert result["rewired_mean"] < result["q"]
    assert result["mixing"]["L"] == approx({"L": 3 / 7, "R": 1 / 14})
    assert "0.357143" in cli("modularity", *options).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("modularity --by colour", "They have: age, all, id, screen_name, side."),
        ("modularity --by ego", "overlap"),
        ("modularity --by side --weighted", "--ties mentions"),
        ("assortativity --by side", "not a number"),
        ("communities", "The sizes found are 3 (2 times)."),
    ],
)
def test_commands_refuse_plainly(db, cli, arguments, message):
    outcome = cli(*arguments.split())
    assert outcome.code == 1
    assert message in outcome.err


def test_an_undefined_r_is_explained(db, cli):
    outcome = cli("modularity", "--by", "all", "--json")
    assert (outcome.json["q"], outcome.json["r"]) == (approx(0), None)
    assert "one group" in outcome.err


def test_the_assortativity_command(db, cli):
    graph = FRIENDS.copy()
    nx.set_node_attributes(graph, {user: int(user) for user in graph}, "age")
    by_age = nx.numeric_assortativity_coefficient(graph, "age")
    assert cli("assortativity", "--by", "age", "--json").json["r"] == approx(by_age)
    by_degree = nx.degree_assortativity_coefficient(graph)
    assert cli("assortativity", "--json").json["r"] == approx(by_degree)


@pytest.mark.parametrize(
    ("choice", "users"),
    [
        ({}, "123456"),
        ({"community": 2}, "456"),
        ({"ego": "@user3"}, "1234"),
        ({"category": "music"}, "123"),
        ({"category": "Music", "level": 1}, ""),
        ({"category": "Leisure", "level": 2}, "456"),
        ({"category": "Leisure"}, "123456"),
    ],
)
def test_subgraphs(db, choice, users):
    communities(db, min_size=3)
    part = subgraph(db, **choice)
    assert part.users.index.tolist() == list(users)
    assert nx.utils.edges_equal(part.to_networkx().edges, FRIENDS.subgraph(users).edges)


def test_a_subgraph_has_attributes_directions_and_counts(db):
    graph = subgraph(db, ties="mentions").to_networkx()
    assert list(graph.edges(data="count")) == MENTIONS
    assert graph.nodes["6"] == {"screen_name": "User6", "side": "R", "age": "60", "all": "x"}
    assert set(subgraph(db, ties="follows").to_networkx().edges) == set(FOLLOWS)


def test_subgraphs_that_do_not_exist(db):
    communities(db, min_size=3)
    with pytest.raises(NotFoundError, match="Give 1 to 2"):
        subgraph(db, community=3)
    with pytest.raises(UndefinedError, match="excluded"):
        subgraph(db, category="Stubs")
    with pytest.raises(InputError, match="only one"):
        subgraph(db, ego="1", category="Pop")
