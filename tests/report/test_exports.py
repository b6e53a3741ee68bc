import networkx as nx
import pandas as pd
import pytest
from studies import fill

from twixonomy.report.exports import graphs
from twixonomy.report.exports.formats import export_graph
from twixonomy.report.exports.objects import to_networkx, to_py2neo
from twixonomy.store import InputError
from twixonomy.study.steps import build

AWKWARD = '=A<b> & "c"'
BIO = "two\nlines\t]]> é\x07"
FOLLOWS = [("a", "b"), ("a", "x"), ("b", "a"), ("b", "x"), ("b", "y"), ("c", "y")]


@pytest.fixture(scope="module")
def db(module_db):
    fill(
        module_db,
        follows=FOLLOWS,
        mentions=[("b", "c", 2), ("c", "b", 5), ("c", "x", 1)],
        users=[
            {"id": "a", "screen_name": "Ann", "description": BIO, "label": "L", "age": 30},
            {"id": "b", "screen_name": "Bo", "description": "=1+1"},
        ],
        links=[("x", "Music"), ("y", AWKWARD)],
        page_categories=[("Music", "Music"), (AWKWARD, "Music")],
        category_parents=[("Music", "Arts")],
    )
    build(module_db, "given")
    return module_db


def test_the_twixonomy_keeps_a_page_and_a_category_of_one_title_apart(db):
    graph, category = to_networkx(db), {"kind": "Category", "audience": 3}
    assert dict(graph.nodes(data=True)) == {
        "Music": {"label": "Music", "kind": "Page", "level": 0, "audience": 2},
        AWKWARD: {"label": AWKWARD, "kind": "Page", "level": 0, "audience": 2},
        "Category:Music": category | {"label": "Music", "level": 1, "depth": 2},
        "Category:Arts": category | {"label": "Arts", "level": 2, "depth": 1},
    }
    assert set(graph.edges(data="kind")) == {
        ("Music", "Category:Music", "IN_CATEGORY"),
        (AWKWARD, "Category:Music", "IN_CATEGORY"),
        ("Category:Music", "Category:Arts", "SUBCATEGORY_OF"),
    }
    assert list(to_networkx(db, user="@ann", max_level=1)) == ["Music", "Category:Music"]


def test_follows_are_whole_unless_a_part_is_chosen(db):
    assert list(to_networkx(db, "follows").edges) == FOLLOWS
    assert list(to_networkx(db, "follows", members=True).edges) == [("a", "b"), ("b", "a")]
    counts = [("b", "c", 2), ("c", "b", 5), ("c", "x", 1)]
    assert list(to_networkx(db, "mentions").edges(data="count")) == counts
    assert list(to_networkx(db, "mentions", user="c").edges(data="count")) == counts[:2]


@pytest.mark.parametrize("name", ["twixonomy", "friendships", "follows", "mentions"])
@pytest.mark.parametrize(("suffix", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_xml_reads_back_as_the_same_graph(db, tmp_path, monkeypatch, name, suffix, read):
    expected = to_networkx(db, name)
    if name == "friendships":
        assert expected.nodes["a"]["user_label"] == "L"
        expected.nodes["a"]["description"] = BIO.replace("\x07", "\ufffd")
    monkeypatch.setattr(graphs, "_ROWS_PER_CHUNK", 2)
    monkeypatch.setattr(graphs, "_USERS_PER_PULL", 2)
    found = read(*export_graph(db, tmp_path / f"g.{suffix}", name))
    ids = [data.pop("id") for *_, data in found.edges(data=True) if suffix == "gexf"]
    assert len(ids) == len(set(ids))
    assert type(found) is type(expected)
    assert dict(found.nodes(data=True)) == dict(expected.nodes(data=True))
    assert nx.to_dict_of_dicts(found) == nx.to_dict_of_dicts(expected)


def test_tables_come_as_edges_and_nodes(db, cli, tmp_path):
    written = cli("export", "friendships", "--out", tmp_path / "f.parquet", "--json").json
    edges, nodes = map(pd.read_parquet, written["files"])
    assert edges.values.tolist() == [["a", "b", "FRIEND_OF"], ["b", "c", "FRIEND_OF"]]
    assert nodes["description"].tolist()[:2] == [BIO, "=1+1"]
    assert cli("export", "friendships", "--out", tmp_path / "f.csv").code == 0
    nodes = pd.read_csv(tmp_path / "f.nodes.csv")
    assert nodes["label"].tolist() == ["Ann", "Bo", "c"]
    assert nodes["description"][1] == "'=1+1"


@pytest.mark.parametrize("suffix", ["graphml", "gexf", "csv", "parquet"])
def test_a_graph_with_nothing_in_it_is_still_a_valid_file(db, tmp_path, suffix):
    read = {"graphml": nx.read_graphml, "gexf": nx.read_gexf, "csv": pd.read_csv}
    for name in ("twixonomy", "mentions"):
        path = export_graph(db, tmp_path / f"g.{suffix}", name, user="x")[0]
        found = read.get(suffix, pd.read_parquet)(path)
        assert len(getattr(found, "edges", found)) == 0


def test_py2neo_objects_have_the_studys_labels_and_keys(db):
    pytest.importorskip("py2neo")
    found = to_py2neo(db, user="a")
    assert {
        (*r.start_node.labels, r.start_node["title"], type(r).__name__, r.end_node["title"])
        for r in found.relationships
    } == {
        ("Page", "Music", "IN_CATEGORY", "Music"),
        ("Category", "Music", "SUBCATEGORY_OF", "Arts"),
    }
    mentions = to_py2neo(db, "mentions").relationships
    assert sorted((r.start_node["id"], r["count"]) for r in mentions) == [
        ("b", 2),
        ("c", 1),
        ("c", 5),
    ]


@pytest.mark.parametrize(
    ("name", "graph", "part", "message"),
    [
        ("g.xlsx", "twixonomy", {}, "must end in"),
        ("g.csv", "friends", {}, "no graph 'friends'"),
        ("g.csv", "twixonomy", {"category": "Music"}, "A Twixonomy is"),
        ("g.csv", "follows", {"user": "a", "community": 1}, "only one"),
        ("g.csv", "follows", {"max_level": 1}, "with a category"),
    ],
)
def test_a_bad_request_writes_nothing(db, tmp_path, name, graph, part, message):
    with pytest.raises(InputError, match=message):
        export_graph(db, tmp_path / name, graph, **part)
    assert not list(tmp_path.iterdir())
