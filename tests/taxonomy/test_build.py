"""Building the Twixonomy, and reading it back."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from studies import fill, pairs, snapshot

from benchmarks import hierarchy
from twixonomy.analysis.network.detection import communities
from twixonomy.analysis.taxonomy.build import build_twixonomy
from twixonomy.analysis.taxonomy.cycles import restore_cycles
from twixonomy.analysis.taxonomy.subgraph import twixonomy_of
from twixonomy.loader.linking.step import link
from twixonomy.store import InputError, NotFoundError, StateError
from twixonomy.store.state import State

STUDY = {
    "follows": [("1", "7"), ("1", "8"), ("2", "8"), ("2", "88"), ("3", "9"), ("3", "2")],
    "members": ["4"],
    "links": [("7", "Miles"), ("8", "Nina"), ("88", "Nina"), ("9", "Loner"), ("10", "Unheard")],
    "pages": [("Nina (film)", None), ("Nina Hagen", None)],
    "page_categories": [
        ("Miles", "Bebop"),
        ("Miles", "Jazz stubs"),
        ("Nina", "Jazz"),
        ("Nina", "Flagged"),
        ("Nina", "Bookkeeping"),
        ("Loner", "Island"),
        ("Unheard", "Opera"),
    ],
    "category_parents": [
        ("Bebop", "Jazz"),
        ("Jazz", "Music"),
        ("Opera", "Music"),
        ("Music", "Top"),
        ("Music", "Bebop"),
        ("Top", "Beyond"),
        ("Jazz stubs", "Top"),
        ("Flagged", "Top"),
        ("Bookkeeping", "Hidden categories"),
        ("Opera", "Bookkeeping"),
    ],
    "hidden": ["Flagged"],
}


def linked(db, **tables):
    fill(db, **tables)
    link(db, "given")


def marks(db, key):
    return dict(db.read("MATCH (n) WHERE n[$key] IS NOT NULL RETURN n.title, n[$key]", key=key))


def test_marks_and_statistics_of_a_small_study(db, cli):
    linked(db, **STUDY, root="Top")
    build_twixonomy(db)
    assert marks(db, "depth") == {"Top": 0, "Music": 1, "Jazz": 2, "Opera": 2, "Bebop": 3}
    assert set(marks(db, "excluded")) == {
        "Jazz stubs",
        "Flagged",
        "Bookkeeping",
        "Hidden categories",
    }
    levels = {"Miles": 0, "Nina": 0, "Loner": 0, "Bebop": 1, "Jazz": 1, "Music": 2}
    assert marks(db, "level") == levels
    assert {row[0] for row in db.read("MATCH (n:Twixonomy) RETURN n.title")} == set(levels)
    assert marks(db, "audience") == dict(zip(levels, [1, 2, 1, 1, 2, 2], strict=True))
    assert cli("taxonomy", "--json").json == {
        "members": 4,
        "followed_accounts": 5,
        "topical_users": 4,
        "pages": 3,
        "ambiguous_share": 1 / 3,
        "mean_senses": 4 / 3,
        "root": "Top",
        "root_share": 2 / 3,
        "categories_loaded": 11,
        "subcategory_edges_loaded": 10,
        "cut_edges": 1,
        "excluded_categories": 4,
        "nodes_before_cuts": 6,
        "edges_before_cuts": 5,
        "nodes": 6,
        "edges": 4,
        "top_categories": 1,
        "max_depth": 3,
        "max_level": 2,
        "with_1_interest": 3 / 4,
        "with_5_interests": 0,
        "with_20_interests": 0,
        "with_100_interests": 0,
    }


def test_options_are_kept_and_a_rebuild_leaves_nothing_of_the_old(db, tmp_path):
    linked(db, **STUDY)
    build_twixonomy(db, "top")
    first, steps = snapshot(db), State.of(db).steps
    build_twixonomy(db)
    assert State.of(db).steps == steps

    build_twixonomy(db, no_root=True)
    assert {"Island": 1, "Beyond": 1, "Top": 2}.items() <= marks(db, "depth").items()
    assert {"Island": 1, "Top": 3, "Beyond": 4}.items() <= marks(db, "level").items()

    (tmp_path / "mine.txt").write_text("^Bebop$\n")
    build_twixonomy(db, "Top", maintenance=tmp_path / "mine.txt")
    (tmp_path / "mine.txt").unlink()
    restore_cycles(db)
    build_twixonomy(db)
    assert "Bebop" in marks(db, "excluded") and marks(db, "level")["Jazz stubs"] == 1

    build_twixonomy(db, walk_excluded=True)
    assert not marks(db, "excluded") and marks(db, "level")["Flagged"] == 1

    build_twixonomy(db, maintenance="shipped", walk_excluded=False)
    assert snapshot(db) == first

    linked(db, rejected=[("7", "Miles")])
    build_twixonomy(db)
    assert set(marks(db, "audience")) == {"Nina", "Loner", "Jazz", "Music"}


def test_a_poor_or_unknown_root_stops_before_any_change(db):
    fill(db, **STUDY)
    with pytest.raises(StateError, match="twixonomy link"):
        build_twixonomy(db)
    link(db, "given")
    build_twixonomy(db, "Top")
    built, steps = snapshot(db), State.of(db).steps
    with pytest.raises(InputError, match=r"Only 33% .* --no-root"):
        build_twixonomy(db, "Island")
    with pytest.raises(NotFoundError, match="'Nowhere'"):
        build_twixonomy(db, "Nowhere")
    with pytest.raises(InputError, match="contradict"):
        build_twixonomy(db, "Top", no_root=True)
    assert (snapshot(db), State.of(db).steps) == (built, steps)


def test_a_build_that_dies_at_any_write_is_completed_by_the_next(db, monkeypatch):
    linked(db, **STUDY)
    build_twixonomy(db, "Top", strategy="hierarchy")
    expected, write = snapshot(db), db.write
    for writes in range(99):
        build_twixonomy(db, no_root=True, strategy="paper")
        left = iter(range(writes))

        def dying(*arguments, left=left, **parameters):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return write(*arguments, **parameters)

        with monkeypatch.context() as patch:
            patch.setattr(db, "write", dying)
            try:
                build_twixonomy(db, "Top", strategy="hierarchy")
                break
            except KeyboardInterrupt:
                assert writes == 0 or not State.of(db).is_current("twixonomy")
        build_twixonomy(db, "Top", strategy="hierarchy")
        assert snapshot(db) == expected
    assert writes >= 6


def test_a_study_with_no_pages_has_an_empty_twixonomy(db, cli):
    linked(db, follows=[("1", "2")])
    build_twixonomy(db)
    assert twixonomy_of(db).nodes.empty and twixonomy_of(db, user=1).edges.empty
    found = cli("taxonomy", "--json").json
    assert (found["nodes"], found["max_level"], found["mean_senses"]) == (0, None, None)


def test_users_communities_and_the_population_agree_with_networkx(db):
    generated = hierarchy.generate(0.0005, pages=40)
    drawn = np.random.default_rng(0).integers(40, size=(12, 3))
    follows = [(str(user), f"9{page:02}") for user, pages in enumerate(drawn) for page in pages]
    linked(
        db,
        follows=[*follows, ("0", "1"), ("1", "0")],
        links=[(f"9{page:02}", title) for page, title in enumerate(generated.pages)],
        page_categories=list(generated.page_categories.itertuples(index=False)),
        category_parents=list(generated.category_parents.itertuples(index=False)),
        root=generated.root,
    )
    build_twixonomy(db)
    table = pd.DataFrame({"user": list("01234"), "community": "x"})
    communities(db, table, min_size=2)
    method = db.read("MATCH (c:Community) RETURN c.method")[0][0]
    graph = nx.DiGraph(pairs(db, "IN_CATEGORY") + pairs(db, "SUBCATEGORY_OF"))
    depth = nx.shortest_path_length(graph, target=generated.root)
    graph.remove_node(generated.root)

    for subject, users in [({"user": 3}, [3]), ({"community": 1}, range(5)), ({}, range(12))]:
        levels = pd.DataFrame(
            nx.multi_source_dijkstra_path_length(graph, set(generated.pages[drawn[user]]))
            for user in users
        )
        levels = levels.loc[:, levels.min() <= 3]
        nodes, edges, members = twixonomy_of(db, **subject, method=method, max_level=3)
        nodes = nodes.set_index("title")
        assert members == len(users)
        assert nodes["level"].to_dict() == levels.min().to_dict()
        assert nodes["audience"].to_dict() == levels.count().to_dict()
        assert nodes["depth"].dropna().to_dict() == {t: depth[t] for t in levels if "Topic" in t}
        assert set(zip(edges.child, edges.parent, strict=True)) == set(graph.subgraph(levels).edges)
    with pytest.raises(NotFoundError, match="from 1 to 1"):
        twixonomy_of(db, community=2, method=method)
