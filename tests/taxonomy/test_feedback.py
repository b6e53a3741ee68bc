"""The choice of cuts, checked against networkx and against planted edges."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import cycles as benchmark
from benchmarks import hierarchy
from benchmarks.cycles import f1, pairs
from twixonomy.analysis.taxonomy.feedback import feedback_edges
from twixonomy.store import InputError, NotFoundError

node = st.integers(0, 9)
edge_lists = st.lists(st.tuples(node, node), min_size=1, max_size=35)


def frame(edges):
    return pd.DataFrame(edges, columns=["child", "parent"])


def without(graph, edges):
    return nx.restricted_view(graph, [], edges)


@settings(max_examples=150)
@given(edge_lists, st.sets(node, max_size=3), st.booleans())
def test_cuts_leave_no_cycle_are_all_needed_and_keep_ways_to_the_root(edges, excluded, rooted):
    root = edges[0][1]
    excluded -= {root}
    cuts = pairs(feedback_edges(frame(edges), root if rooted else None, excluded=excluded))
    before = nx.DiGraph(edges)
    after = without(before, cuts)
    assert nx.is_directed_acyclic_graph(after)
    assert all(nx.has_path(after, parent, child) for child, parent in cuts)
    if rooted:
        assert nx.ancestors(after, root) == nx.ancestors(before, root)
        usable = set(before) - excluded
        assert nx.ancestors(after.subgraph(usable), root) == nx.ancestors(
            before.subgraph(usable), root
        )


@settings(max_examples=150)
@given(edge_lists, st.data())
def test_a_kept_edge_is_never_cut_and_strands_only_what_it_must(edges, data):
    root, graph = edges[0][1], nx.DiGraph(edges)
    child, parent = pin = data.draw(st.sampled_from(edges))
    if child == parent:
        with pytest.raises(InputError, match="pinned as keep form a cycle"):
            feedback_edges(frame(edges), root, keep=[pin])
        return
    after = without(graph, pairs(feedback_edges(frame(edges), root, keep=[pin])))
    assert after.has_edge(*pin) and nx.is_directed_acyclic_graph(after)
    if child != root and nx.has_path(nx.restricted_view(graph, [child], []), parent, root):
        assert nx.ancestors(after, root) == nx.ancestors(graph, root)


@given(edge_lists, st.randoms())
def test_the_order_of_rows_plays_no_part(edges, random):
    shuffled = random.sample(edges, len(edges))
    assert pairs(feedback_edges(frame(edges))) == pairs(feedback_edges(frame(shuffled)))


def test_the_rows_come_back_as_they_were_given():
    table = frame([("Jazz", "Music"), ("Music", "Jazz"), ("Music", "Arts"), ("Music", "Jazz")])
    table = table.assign(line=[10, 11, 12, 13]).set_axis(list("wxyz"))
    assert feedback_edges(table, "Arts").equals(table.loc[["x", "z"]])
    assert feedback_edges(table.astype({"child": "category"}), "Arts").line.tolist() == [11, 13]
    assert feedback_edges(table[:0]).empty


def test_a_long_ring_loses_one_edge():
    assert len(feedback_edges(frame([(i, (i + 1) % 20_000) for i in range(20_000)]), 0)) == 1


def test_a_hub_on_thousands_of_cycles_keeps_its_children():
    spokes = range(2, 5000)
    wrong = [(1, spoke) for spoke in spokes]
    table = frame([(1, 0), *wrong, *((spoke, 1) for spoke in spokes)])
    assert pairs(feedback_edges(table, 0)) == set(wrong)
    assert len(feedback_edges(table)) == len(wrong)


def test_bad_tables_and_roots_are_named():
    with pytest.raises(InputError, match="child and parent"):
        feedback_edges(frame([("a", None)]))
    with pytest.raises(InputError, match="child, parent"):
        feedback_edges([("a", "b")])
    with pytest.raises(NotFoundError, match="'Top'"):
        feedback_edges(frame([("a", "b")]), "Top")


def test_planted_edges_are_found_in_a_generated_hierarchy():
    generated = hierarchy.generate(0.02, pages=1, seed=7)
    assert f1(feedback_edges(generated.category_parents, generated.root), generated.planted) > 0.85


def test_the_published_graph_gets_the_same_good_cuts_under_any_names(data):
    table, planted = benchmark.noisy_dag(data, seed=1)
    cuts = feedback_edges(table)
    assert f1(cuts, planted) >= 0.95
    new_name = np.random.default_rng(2).permutation(table.max(axis=None) + 1)
    renamed = frame(new_name[table]).sample(frac=1, random_state=3)
    assert set(feedback_edges(renamed).index) == set(cuts.index)


def test_it_leads_on_the_real_hierarchy_with_planted_edges(data):
    table, planted = benchmark.with_back_edges(benchmark.real_hierarchy(data), 300, seed=20)
    ours, *others = (
        f1(method(table, "Articles"), planted)
        for method in (benchmark.ours, benchmark.eades, benchmark.depth_alone)
    )
    assert ours > max(others)


@pytest.mark.parametrize("root", ["Articles", None])
def test_the_real_cycles_take_few_cuts(data, root):
    cuts = pairs(benchmark.ours(benchmark.real_hierarchy(data), root))
    assert 23 <= len(cuts) <= 25
    assert ("Hidden categories", "Container categories") in cuts


def test_columns_named_parent_and_child_may_come_in_that_order():
    table = frame([("Jazz", "Music"), ("Music", "Arts"), ("Music", "Jazz")])
    assert feedback_edges(table[["parent", "child"]], root="Jazz").index.tolist() == [0]
