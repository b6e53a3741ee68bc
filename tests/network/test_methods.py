import random

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from twixonomy.analysis.network.methods import METHODS, find_communities
from twixonomy.analysis.network.mixing import modularity
from twixonomy.store import InputError, UndefinedError


def sets(memberships):
    return [set(users) for _, users in memberships.groupby("community").user]


@given(st.integers(5, 60), st.floats(0.05, 0.6), st.integers(0, 1000))
def test_iterated_cores_are_those_of_networkx_in_a_loop(size, chance, seed):
    graph = nx.gnp_random_graph(size, chance, seed)
    graph.add_edges_from(nx.barabasi_albert_graph(2 * size, 2, seed).edges)
    rest, expected = graph.copy(), []
    while rest.number_of_edges():
        core = nx.k_core(rest)
        expected += nx.connected_components(core)
        rest.remove_nodes_from(core)
    expected.sort(key=lambda part: (-len(part), min(part)))
    assert sets(find_communities(graph, "K-core", min_size=2)) == expected


def test_egos_are_the_hundred_of_highest_degree_that_fit_with_ties_by_id():
    graph = nx.barabasi_albert_graph(400, 3, seed=1)
    fitting = [node for node, degree in graph.degree if 5 <= degree + 1 <= 20]
    egos = sorted(fitting, key=lambda node: (-graph.degree[node], node))[:100]
    found = sets(find_communities(graph, "ego", min_size=5, max_size=20))
    assert sorted(map(sorted, found)) == sorted(sorted([ego, *graph[ego]]) for ego in egos)


@pytest.mark.parametrize("method", ["infomap", "leiden"])
def test_planted_groups_are_found_largest_first(method):
    graph = nx.random_partition_graph([60, 90, 10, 70], 0.7, 0.005, seed=2)
    graph.add_node(1000)
    small, large, _, middle = graph.graph["partition"]
    assert sets(find_communities(graph, method)) == [large, middle, small]


@pytest.mark.parametrize("method", METHODS)
def test_only_the_seed_changes_the_result(method):
    graph = nx.relabel_nodes(nx.gnm_random_graph(300, 700, seed=3), str)
    edges = nx.to_pandas_edgelist(graph).sample(frac=1, random_state=0)
    expected = find_communities(graph, method, min_size=2, seed=5)
    untidy = nx.MultiDiGraph([*graph.edges, *graph.edges, ("7", "7")])
    for same in (edges[["target", "source"]], untidy):
        pd.testing.assert_frame_equal(find_communities(same, method, min_size=2, seed=5), expected)
    other = find_communities(graph, method, min_size=2, seed=6)
    assert other.equals(expected) == (method in ("kcore", "ego"))


@pytest.mark.parametrize(
    ("name", "best"), [("dolphins", 0.52852), ("polbooks", 0.52724), ("football", 0.60457)]
)
def test_leiden_comes_close_to_the_best_known_q(data, name, best):
    graph = nx.read_gml(data / "classic" / f"{name}.gml")
    found = find_communities(graph, "leiden", min_size=2)
    assert modularity(graph, found).q == approx(best, abs=0.005)


@given(st.integers(2, 80), st.floats(0.02, 0.5), st.integers(0, 1000))
def test_leidens_communities_are_connected_and_no_two_should_merge(size, chance, seed):
    graph = nx.gnp_random_graph(size, chance, seed)
    graph.add_edge(0, 1)
    found = find_communities(graph, "leiden", min_size=2, seed=seed)
    assert set(found.user) == {node for node, degree in graph.degree if degree}
    assert all(nx.is_connected(graph.subgraph(part)) for part in sets(found))
    shares = modularity(graph, found).mixing.to_numpy()
    gains = shares - np.outer(shares.sum(axis=0), shares.sum(axis=0))
    assert np.triu(gains, 1).max() < 1e-12


def test_leiden_does_as_well_as_igraphs_on_a_large_network():
    graph = nx.powerlaw_cluster_graph(6000, 3, 0.6, seed=1)
    random.seed(0)  # igraph draws from Python's generator
    theirs = igraph.Graph(list(graph.edges)).community_leiden("modularity").modularity
    assert modularity(graph, find_communities(graph, "leiden", min_size=2)).q > theirs - 0.002


def test_none_within_the_limits_gives_the_sizes_found():
    cliques = nx.disjoint_union_all(map(nx.complete_graph, [4, 9, 4]))
    with pytest.raises(UndefinedError, match=r"50 to 1000 members.* 9, 4 \(2 times\)\."):
        find_communities(cliques)


def test_bad_requests_are_refused():
    with pytest.raises(UndefinedError, match="no friendships"):
        find_communities(nx.empty_graph(5))
    with pytest.raises(InputError, match="infomap, kcore, ego, leiden"):
        find_communities(nx.path_graph(3), "louvain")
    with pytest.raises(InputError, match="size limits are 50 to 10"):
        find_communities(nx.path_graph(3), max_size=10)


def test_infomap_finds_the_same_groups_when_nodes_are_renumbered(monkeypatch):
    graph = nx.disjoint_union(nx.ring_of_cliques(12, 8), nx.barbell_graph(6, 0))
    names = np.random.default_rng(0).permutation(len(graph)).tolist()
    graph = nx.relabel_nodes(graph, dict(enumerate(names)))
    plain = find_communities(graph, min_size=2)
    assert plain["community"].nunique() == 14
    monkeypatch.setattr("twixonomy.analysis.network.methods._LINKS_IN_CACHE", 0)
    pd.testing.assert_frame_equal(find_communities(graph, min_size=2), plain)
