import io
import math
from collections import Counter
from itertools import combinations

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from twixonomy.analysis.network.correlation import degree_assortativity, numeric_assortativity
from twixonomy.analysis.network.mixing import modularity
from twixonomy.analysis.network.rewiring import rewired
from twixonomy.store import InputError, NotFoundError, UndefinedError

# Two triangles joined by the edge c-d.
BOWTIE = pd.DataFrame(map(list, ["ab", "ac", "bc", "cd", "de", "df", "ef"]))
SIDES = dict(zip("abcdef", "LLLRRR", strict=True))


@st.composite
def graphs(draw, kinds=(nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)):
    node = st.integers(0, 9)
    graph = draw(st.sampled_from(kinds))()
    edges = draw(st.lists(st.tuples(node, node, st.integers(1, 9)), min_size=6, max_size=30))
    graph.add_weighted_edges_from(edges)
    for member in graph:
        graph.nodes[member]["label"] = draw(st.integers(0, 3))
    assume(len(set(labels_of(graph).values())) > 1)
    return graph


def labels_of(graph):
    return dict(graph.nodes(data="label"))


def test_worked_fractions():
    result = modularity(BOWTIE, SIDES)
    assert (result.q, result.r, result.ei_index) == approx((5 / 14, 5 / 7, -5 / 7))
    assert result.mixing.to_numpy() == approx(np.array([[6, 1], [1, 6]]) / 14)
    left = {"group": "L", "size": 3, "e": 3 / 7, "f": 1 / 2, "q": 5 / 28, "ei_index": -1 / 2}
    assert result.groups.iloc[0].to_dict() == approx(left | {"coleman": (6 / 7 - 2 / 5) / (3 / 5)})


def test_coleman_is_minus_one_for_a_group_that_avoids_itself():
    result = modularity(nx.cycle_graph(4), {0: "x", 1: "y", 2: "x", 3: "y"})
    assert result.groups.coleman.tolist() == [-1, -1]
    assert result.r == approx(-1)


def test_karate_club_is_unweighted_unless_asked():
    club = nx.karate_club_graph()
    result = modularity(club, "CLUB")
    assert (result.q, result.r) == approx((0.3582347140, 0.7175308642), abs=1e-10)
    assert modularity(club, "club", weight="weight").q == approx(0.3914375668)


@pytest.mark.parametrize(
    ("name", "q"), [("dolphins", 0.37348), ("polbooks", 0.41494), ("football", 0.55397)]
)
def test_classic_networks(data, name, q):
    graph = nx.read_gml(data / "classic" / f"{name}.gml")
    result = modularity(graph, "gt")
    assert result.q == approx(q, abs=5e-6)
    assert result.r == approx(nx.attribute_assortativity_coefficient(graph, "gt"))


@given(graphs(), st.sampled_from([None, "weight"]), st.sampled_from([0, 0.5, 1, 2]))
def test_q_agrees_with_networkx_and_igraph(graph, weight, resolution):
    result = modularity(graph, "label", weight=weight, resolution=resolution)
    parts = nx.utils.groups(labels_of(graph)).values()
    assert result.q == approx(nx.community.modularity(graph, parts, weight, resolution))
    twin = igraph.Graph.from_networkx(graph)
    assert result.q == approx(twin.modularity(twin.vs["label"], weight, resolution))
    assert result.groups.q.sum() == approx(result.q)


@given(graphs())
def test_assortativities_agree_with_igraph(graph):
    twin = igraph.Graph.from_networkx(graph)
    for ours, theirs in [
        (lambda: modularity(graph, "label"), twin.assortativity_nominal("label")),
        (lambda: numeric_assortativity(graph, "label"), twin.assortativity("label")),
        (lambda: degree_assortativity(graph), twin.assortativity_degree()),
    ]:
        if math.isfinite(theirs):
            assert ours().r == approx(theirs, abs=1e-9)
        else:
            with pytest.raises(UndefinedError):
                _ = ours().r


def test_mixing_and_assortativities_agree_with_networkx():
    graph = nx.gnm_random_graph(30, 120, seed=1, directed=True)
    nx.set_node_attributes(graph, {node: node % 3 for node in graph}, "label")
    expected = nx.attribute_mixing_matrix(graph, "label", mapping={0: 0, 1: 1, 2: 2})
    assert modularity(graph, "label").mixing.to_numpy() == approx(expected)
    assert numeric_assortativity(graph, "label").r == approx(
        nx.numeric_assortativity_coefficient(graph, "label")
    )
    assert degree_assortativity(graph).r == approx(nx.degree_assortativity_coefficient(graph))


def test_a_weight_counts_as_that_many_edges():
    club, repeated = nx.karate_club_graph(), nx.MultiGraph()
    for a, b, weight in club.edges(data="weight"):
        repeated.add_edges_from([(a, b)] * weight)
    values = {node: node**2 for node in club}
    weighted = numeric_assortativity(club, values, weight="weight")
    assert weighted.r == approx(numeric_assortativity(repeated, values).r)


@given(graphs([nx.Graph, nx.DiGraph]), st.sampled_from([None, "weight"]))
def test_the_interval_is_that_of_leaving_out_each_node(graph, weight):
    result = modularity(graph, "label", weight=weight)
    try:
        without = [
            modularity(nx.restricted_view(graph, [node], []), "label", weight=weight).r
            for node in graph
        ]
    except UndefinedError:
        with pytest.raises(UndefinedError):
            _ = result.r_interval
        return
    margin = 1.959964 * math.sqrt((len(without) - 1) * np.var(without))
    expected = np.clip([result.r - margin, result.r + margin], -1, 1)
    assert result.r_interval == approx(expected, abs=1e-6)


def test_the_interval_covers_when_some_people_mix_and_some_do_not():
    generator, results = np.random.default_rng(0), []
    for _ in range(100):
        labels, strays = generator.integers(2, size=150), generator.random(150) < 0.15
        sides = labels ^ strays
        chance = np.where(sides[:, None] == sides, 0.4, 0.02)
        edges = np.argwhere(np.triu(generator.random(chance.shape) < chance, 1))
        results.append(modularity(pd.DataFrame(edges), pd.Series(labels)))
    truth = (0.4 - 0.02) / (0.4 + 0.02) * (1 - 2 * 0.15) ** 2
    assert sum(low <= truth <= high for low, high in (r.r_interval for r in results)) >= 90


def test_nodes_with_no_label_are_left_out_and_counted():
    result = modularity(BOWTIE, SIDES | {"a": None, "f": ""})
    assert (result.nodes, result.edges, result.unlabelled) == (4, 3, 2)
    assert result.q == approx(1 / 6)


def test_a_tables_order_types_and_repeats_do_not_show():
    expected = modularity(BOWTIE, SIDES)
    both_ways = pd.concat([BOWTIE, BOWTIE.set_axis([1, 0], axis=1)]).sample(frac=1, random_state=0)
    labels = pd.DataFrame(reversed(SIDES.items()))
    for edges in (both_ways, both_ways.astype("category"), nx.Graph(BOWTIE.to_numpy().tolist())):
        result = modularity(edges, labels)
        assert (result.q, result.edges) == (expected.q, 7)
        assert (result.shuffled(20).draws == expected.shuffled(20).draws).all()
    assert modularity(both_ways, labels, directed=True).edges == 14


def test_nodes_may_be_tuples():
    grid = nx.grid_2d_graph(2, 3)
    assert modularity(grid, {node: node[0] for node in grid}).q == approx(4 / 7 - 1 / 2)


def test_one_group_has_q_but_no_r():
    result = modularity(BOWTIE, dict.fromkeys(SIDES, "all"))
    assert result.q == approx(0)
    with pytest.raises(UndefinedError, match="one group 'all'"):
        _ = result.r


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: modularity(nx.empty_graph(3), {0: 1}), UndefinedError, "no edges"),
        (lambda: modularity(BOWTIE[:0], SIDES), UndefinedError, "no edges"),
        (lambda: modularity(BOWTIE, {1: "x"}), UndefinedError, "such as 'a'"),
        (lambda: modularity(BOWTIE, "side"), InputError, "mapping"),
        (lambda: modularity(BOWTIE, ["L"] * 6), InputError, "mapping"),
        (lambda: modularity([("a", "b")], SIDES), InputError, "not a list"),
        (lambda: modularity(BOWTIE[[0]], SIDES), InputError, "two columns"),
        (lambda: modularity(BOWTIE.replace("f", None), SIDES), InputError, "Row 5"),
        (lambda: modularity(BOWTIE, BOWTIE), UndefinedError, "a has several"),
        (lambda: modularity(BOWTIE, SIDES, weight="w"), NotFoundError, "no column 'w'"),
        (lambda: modularity(BOWTIE.assign(w=-1), SIDES, weight="w"), InputError, "7 of 7"),
        (lambda: modularity(BOWTIE.assign(w=0), SIDES, weight="w"), UndefinedError, "weight 0"),
        (lambda: modularity(BOWTIE, SIDES, resolution=math.nan), InputError, "resolution"),
        (lambda: modularity(BOWTIE, SIDES).shuffled(0), InputError, "1 draw"),
        (lambda: modularity(BOWTIE.assign(w=1), SIDES, weight="w").rewired(), InputError, "keeps"),
        (lambda: modularity(nx.karate_club_graph(), "clan"), NotFoundError, "They have: club"),
        (lambda: numeric_assortativity(BOWTIE, SIDES), InputError, "'L', which is not a number"),
        (lambda: degree_assortativity(nx.cycle_graph(5)), UndefinedError, "does not vary"),
    ],
)
def test_errors_say_why(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(("directed", "weight"), [(False, None), (True, "w")])
def test_shuffles_give_the_q_of_every_other_deal_equally_often(directed, weight):
    edges = BOWTIE.assign(w=range(1, 8))

    def measured(left):
        labels = {node: node in left for node in SIDES}
        return modularity(edges, labels, directed=directed, weight=weight, resolution=2)

    exact = Counter(round(measured(left).q, 9) for left in combinations(SIDES, 3))
    null = measured("abc").shuffled(2000)
    drawn = Counter(null.draws.round(9).tolist())
    assert {q: n / 2000 for q, n in drawn.items()} == approx(
        {q: n / 20 for q, n in exact.items()}, abs=0.04
    )
    assert null.p == approx(2 / 20, abs=0.03)


@given(graphs())
def test_rewiring_keeps_degrees_and_adds_no_loop_or_parallel_edge(graph):
    directed = graph.is_directed()
    before = [edge if directed else tuple(sorted(edge)) for edge in graph.edges()]
    ends = rewired(*np.array(before, np.int32).T, directed, np.random.default_rng(0))
    after = [e if directed else tuple(sorted(e)) for e in map(tuple, np.transpose(ends).tolist())]
    if directed:
        assert np.sort(after, axis=0).tolist() == np.sort(before, axis=0).tolist()
    assert sorted(np.ravel(after)) == sorted(np.ravel(before))
    for (a, b), times in Counter(after).items():
        assert times <= max(before.count((a, b)), a != b)


def test_rewiring_reaches_each_graph_with_those_degrees_equally_often():
    generator = np.random.default_rng(0)
    ring = np.array(nx.cycle_graph(6).edges, np.int32).T
    drawn = Counter(
        frozenset(map(frozenset, np.transpose(rewired(*ring, False, generator)).tolist()))
        for _ in range(3500)
    )
    assert len(drawn) == 70  # 60 rings of six, and 10 pairs of triangles
    assert stats.chisquare(list(drawn.values())).pvalue > 0.01


def test_the_karate_clubs_split_is_no_accident_of_its_degrees():
    null = modularity(nx.karate_club_graph(), "club").rewired(199, seed=1)
    assert null.p == 1 / 200
    assert null.mean == approx(0, abs=0.04)
    assert 0.03 < null.sd < 0.08


def test_saved_row_numbers_are_no_end_of_an_edge_but_a_saved_node_is():
    edges = pd.DataFrame({"one": [7, 8, 9], "other": [8, 9, 10], "times": 1})
    sides = dict(zip([7, 8, 9, 10], "xxyy", strict=True))
    for table in (edges, edges.set_index("one").rename_axis(None)):
        assert modularity(pd.read_csv(io.StringIO(table.to_csv())), sides).q == approx(1 / 6)
