"""Listing, breaking, restoring and pinning, on a real database."""

import networkx as nx
import pandas as pd
import pytest
from studies import fill, pairs, snapshot

from benchmarks import hierarchy
from twixonomy.analysis.taxonomy.cycles import break_cycles, restore_cycles
from twixonomy.analysis.taxonomy.feedback import feedback_edges
from twixonomy.analysis.taxonomy.review import list_cycles, pin_edge
from twixonomy.store import InputError, NotFoundError
from twixonomy.store.state import State

PARENTS = [
    ("Arts", "Top"),
    ("Music", "Arts"),
    ("Jazz", "Music"),
    ("Jazz", "Improvisation"),
    ("Improvisation", "Top"),
    ("Bebop", "Jazz"),
    ("Arts", "Jazz"),
    ("Bebop", "Bebop"),
]
WRONG = [("Arts", "Jazz"), ("Bebop", "Bebop")]


def cuts(db):
    return pairs(db, "CUT_SUBCATEGORY_OF")


def test_list_break_export_and_restore(db, cli, tmp_path):
    fill(db, category_parents=PARENTS, root="Top")
    loaded = snapshot(db)
    assert cli("cycles", "list", "--json").json == [
        {"length": 1, "cycle": "Bebop -> Bebop"},
        {"length": 3, "cycle": "Arts -> Jazz -> Music -> Arts"},
    ]
    assert "Raise --limit" in cli("cycles", "list", "--limit", 1).err

    assert cli("cycles", "break", "--json").json == {"cut_edges": 2}
    assert cli("cycles", "list", "--json").json == []
    written = cli("cycles", "cuts", "--out", tmp_path / "cuts.csv", "--json").json
    assert written == {"files": [str(tmp_path / "cuts.csv")]}
    exported = pd.read_csv(tmp_path / "cuts.csv").to_numpy().tolist()
    assert exported == [[*edge, "hierarchy"] for edge in WRONG]

    step = State.of(db).steps["cycles"]
    break_cycles(db)
    assert State.of(db).steps["cycles"] == step

    assert cli("cycles", "restore", "--json").json == {"restored_edges": 2}
    assert snapshot(db) == loaded
    assert not State.of(db).is_current("cycles")


def test_both_strategies_on_a_tangled_hierarchy(db):
    table = hierarchy.generate(0.0005, pages=1).category_parents
    table = pd.concat([table, table[::40].set_axis(["parent", "child"], axis=1)])
    edges = list(table.itertuples(index=False, name=None))
    fill(db, category_parents=edges, root=hierarchy.ROOT)
    whole = nx.DiGraph(edges)
    found = list_cycles(db, 30)
    assert len(found) == 30
    assert all(nx.is_path(whole, [*cycle, cycle[0]]) for cycle in found)

    # Algorithm 2, as networkx would run it.
    for child, parent in sorted(whole.edges):
        if nx.has_path(whole, parent, child):
            whole.remove_edge(child, parent)
    break_cycles(db, "paper")
    assert pairs(db, "SUBCATEGORY_OF") == sorted(whole.edges)

    # The part that Cypher hands over gives the same cuts as the whole table.
    break_cycles(db, "hierarchy")
    chosen = feedback_edges(table, hierarchy.ROOT)
    assert cuts(db) == sorted(set(chosen.itertuples(index=False, name=None)))
    assert [row[0] for row in db.read("MATCH ()-[r]->() RETURN collect(DISTINCT r.strategy)")] == [
        ["hierarchy"]
    ]


@pytest.mark.parametrize("strategy", ["hierarchy", "paper"])
def test_pins_outlast_restores_and_loads(db, cli, strategy):
    fill(db, category_parents=PARENTS, root="Top")
    break_cycles(db, strategy)
    assert cli("cycles", "pin", "keep", "Category:arts", "Jazz").code == 0
    assert len(cli("cycles", "pin", "cut", "Bebop", "Jazz", "--json").json) == 2
    assert not State.of(db).is_current("cycles")
    restore_cycles(db)
    fill(db, category_parents=[*PARENTS, ("Swing", "Jazz")])
    break_cycles(db)
    assert cuts(db) == [("Bebop", "Bebop"), ("Bebop", "Jazz"), ("Jazz", "Music")]
    assert cli("cycles", "pins", "--json").json == [
        {"child": "Arts", "parent": "Jazz", "pin": "keep"},
        {"child": "Bebop", "parent": "Jazz", "pin": "cut"},
    ]
    cli("cycles", "unpin", "Arts", "Jazz")
    assert cli("cycles", "unpin", "Bebop", "Jazz", "--json").json == []
    break_cycles(db)
    assert cuts(db) == WRONG


def test_what_cannot_be_done_is_refused(db):
    fill(db, category_parents=PARENTS)
    pin_edge(db, "Arts", "Jazz", "keep")
    pin_edge(db, "Jazz", "Music", "keep")
    before = snapshot(db)
    for edge in [("Music", "Arts"), ("Bebop", "Bebop")]:
        with pytest.raises(InputError, match="all pinned as keep"):
            pin_edge(db, *edge, "keep")
    with pytest.raises(NotFoundError, match="not a subcategory"):
        pin_edge(db, "Top", "Arts", "cut")
    with pytest.raises(NotFoundError, match="--no-root"):
        break_cycles(db, root="Nowhere")
    with pytest.raises(InputError, match="hierarchy or paper"):
        break_cycles(db, "best")
    assert snapshot(db) == before


def test_a_long_ring_is_listed_once(db):
    titles = [f"C{number:03}" for number in range(200)]
    fill(db, category_parents=list(zip(titles, [*titles[1:], titles[0]], strict=True)))
    assert list_cycles(db) == [titles]


def test_a_study_without_categories_has_nothing_to_cut(db):
    fill(db, follows=[("1", "2")])
    assert list_cycles(db) == []
    assert break_cycles(db) == break_cycles(db, "paper") == restore_cycles(db) == 0
