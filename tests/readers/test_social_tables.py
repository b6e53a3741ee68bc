import gzip

import igraph
import networkx as nx
import pandas as pd
import pytest
from reading import read, saved

from twixonomy.loader.readers.social import (
    follows_input,
    links_input,
    mentions_input,
    population_input,
    users_input,
)
from twixonomy.store import InputError

FORWARD, BACKWARD = "follower-followee", "followee-follower"


@pytest.fixture
def table(tmp_path):
    return lambda text, name="t.csv": saved(tmp_path, name, text)


@pytest.mark.parametrize(
    ("header", "edge"),
    [
        ("user_id,friend_id", ("1", "2")),
        ("user_id,follower_id", ("2", "1")),
        ("following,follower", ("2", "1")),
        ("follower_id,followee_screen_name", ("1", "@2")),
    ],
)
def test_the_header_says_who_follows(table, header, edge):
    assert read(follows_input(table(f"{header}\n1,2\n"))) == {"follows": [edge]}


@pytest.mark.parametrize(
    "header", ["id,screen_name,x", "a,b,c", "id,follower_id,leader_id", "1,2,3"]
)
def test_a_header_that_does_not_say_is_refused(table, header):
    with pytest.raises(InputError, match="--direction"):
        read(follows_input(table(f"{header}\n4,5,6\n")))


def test_user_cells_and_empty_lists(table):
    text = (
        "from,to\nhttps://twitter.com/Jack?s=20,x.com/i/user/13\n"
        "https://bsky.app/profile/a.bsky.social,https://bsky.app/profile/did:plc:abc\n"
        '"1,234,567",\u202a@biz\u202c\n14,\n15,-\n,16\n'
    )
    assert read(follows_input(table(text))) == {
        "follows": [("@Jack", "13"), ("@a.bsky.social", "did:plc:abc"), ("1234567", "@biz")],
        "members": [("14",), ("15",)],
        "skipped": {"no follower": 1},
    }


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n3 4\n",
        "# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n3\t4\n",
        "% sym\n1 2 1.5 \n3 4 2.5 \n",
        "u,v\n1,2\n3,4",
        "source,target\n1,2\n3,4",
    ],
)
def test_a_direction_decides_where_the_header_does_not(table, text):
    path = table(text)
    assert read(follows_input(path, direction=FORWARD)) == {"follows": [("1", "2"), ("3", "4")]}
    assert read(follows_input(path, direction=BACKWARD)) == {"follows": [("2", "1"), ("4", "3")]}


def test_a_first_row_with_a_handle_is_no_header(table):
    assert len(read(follows_input(table("jack 2\n3 4\n5 6\n"), direction=FORWARD))["follows"]) == 3


def test_a_row_index_is_never_taken_for_followers(table):
    with pytest.raises(InputError, match="no header"):
        read(follows_input(table("0,12,13\n1,12,14\n2,15,16\n"), direction=FORWARD))


def test_published_files_are_known_by_name_or_format(table):
    assert read(follows_input(table("12\t13\n", "twitter_rv.net"))) == {"follows": [("13", "12")]}
    assert read(follows_input(table("12\t13\n"), format="kwak")) == {"follows": [("13", "12")]}
    assert read(follows_input(table("1 2\n", "twitter_combined.txt"))) == {"follows": [("1", "2")]}
    assert read(users_input(table("12 jack\n13 007\n", "numeric2screen"))) == {
        "users": [{"id": "12", "screen_name": "jack"}, {"id": "13", "screen_name": "007"}]
    }


def test_an_ego_follows_everyone_in_its_file(table):
    with pytest.raises(InputError, match="holds follows"):
        follows_input(table("0 1 0 1 1\n", "ego/7.feat").parent)
    assert read(follows_input(table("1 2\n", "ego/7.edges").parent)) == {
        "members": [("7",)],
        "follows": [("1", "2"), ("7", "1"), ("7", "2")],
    }


def test_snap_2010_gets_its_real_ids(table):
    path = table("0 1\n2 1\n", "twitter-2010.txt")
    with pytest.raises(InputError, match="renumbered"):
        follows_input(path)
    table(gzip.compress(b"node_id,twitter_id\n2,30\n0,10\n1,20\n"), "twitter-2010-ids.csv.gz")
    assert read(follows_input(path.parent)) == {"follows": [("20", "10"), ("20", "30")]}
    with pytest.raises(InputError, match="lacks"):
        read(follows_input(table("0 3\n", "twitter-2010.txt")))


def test_one_list_to_a_file(table):
    table("5\n6\n", "lists/12.txt")
    folder = table("Name,Username\nBiz Stone,biz\n", "lists/13.csv").parent
    found = read(follows_input(folder, owner="{file}", direction=FORWARD))
    assert found["follows"] == [("12", "5"), ("12", "6"), ("13", "@biz")]
    assert set(found["members"]) == {("12",), ("13",)}
    followers = follows_input(folder / "12.txt", owner="@jack", direction=BACKWARD)
    assert read(followers) == {"followers": [("5", "@jack"), ("6", "@jack")]}


@pytest.mark.parametrize(
    "options",
    [
        {"format": "snap"},
        {"direction": "up"},
        {"owner": "12"},
        {"format": "kwak", "direction": FORWARD},
    ],
)
def test_options_are_checked_at_once(table, options):
    with pytest.raises(InputError, match="--"):
        follows_input(table("1 2\n"), **options)


def test_the_fingerprint_follows_what_is_read(table):
    frame = pd.DataFrame({"from": [1], "to": [2]})
    same = [follows_input(table("1 2\n", name), direction=FORWARD) for name in "ab"]
    others = [
        follows_input(table("1 2\n"), direction=BACKWARD),
        follows_input(table("1 3\n"), direction=FORWARD),
        *(follows_input(table("1 2\n", f"{ego}.edges")) for ego in (7, 8)),
        *map(follows_input, (frame, frame + 1, frame.set_axis(["to", "from"], axis=1))),
        *map(follows_input, (nx.Graph([(1, 2)]), nx.DiGraph([(1, 2)]))),
    ]
    assert len({each.sha256 for each in same}) == 1
    assert len({each.sha256 for each in same + others}) == 1 + len(others)


def test_mentions_count_one_unless_told(table):
    assert read(mentions_input(table('from,to,weight\n1,2,"1,200"\n1,3,\n1,4,0\n1,,2\n'))) == {
        "mentions": [("1", "2", 1200), ("1", "3", 1)],
        "skipped": {"count of 0": 1, "no target": 1},
    }
    with pytest.raises(InputError, match=r"line 2: '0\.5' is not a count"):
        read(mentions_input(table("from,to,weight\n1,2,0.5\n")))


def test_users_keep_their_other_columns(table):
    text = (
        ",id,id_str,Username,Bio,Followers Count,Home State,zip\n"
        '0,9.06E+17,906000000000123456,@NA,"a\n""b""",1e+05,NA,007\n'
        "1,,,biz,,NA,,\n2,,,,nobody,,,\n"
    )
    assert read(users_input(table(text))) == {
        "users": [
            {
                "id": "906000000000123456",
                "screen_name": "NA",
                "description": 'a\n"b"',
                "followers_count": 100_000,
                "home_state": "NA",
                "zip": "007",
            },
            {"id": "@biz", "screen_name": "biz"},
        ],
        "skipped": {"no id or screen name": 1},
    }


def test_a_title_and_a_total_are_not_users(table):
    assert read(users_input(table("User,\nid,followers_count\n1,5\nTotal,5\n"))) == {
        "users": [{"id": "1", "followers_count": 5}],
        "skipped": {"total row": 1},
    }
    assert len(read(users_input(table("handle\njack\nTotal\n")))["users"]) == 2


@pytest.mark.parametrize("text", ["12\n13\n", "participant\n12\n13", "party,User ID\na,12\nb,13"])
def test_a_population_is_a_list_or_a_column(table, text):
    assert read(population_input(table(text))) == {"population": [("12",), ("13",)]}


def test_a_handle_in_a_bare_list_is_no_header(table):
    for handles in (["jack", "twitter", "biz"], ["@twitter", "@jack"]):
        found = read(population_input(table("\n".join(handles))))
        assert found == {"population": [(handle,) for handle in handles]}


def test_a_cell_may_hold_a_whole_following_list(tmp_path):
    frame = pd.DataFrame({"user_id": [1, 2, 3], "friends": [[906000000000123456, 5], [], [6]]})
    frame.to_csv(tmp_path / "f.csv")
    frame.to_parquet(tmp_path / "f.parquet")
    frame.to_json(tmp_path / "f.jsonl", orient="records", lines=True)
    for source in (frame, pd.read_parquet(tmp_path / "f.parquet"), *tmp_path.iterdir()):
        assert read(follows_input(source)) == {
            "follows": [("1", "906000000000123456"), ("1", "5"), ("3", "6")],
            "members": [("2",)],
        }


def test_links_and_their_corrections(table):
    assert read(links_input(table("handle,page\njack,jack_Dorsey\nbiz,-\nev,\n"))) == {
        "links": [("@jack", "Jack Dorsey", False), ("@biz", None, False)],
        "skipped": {"no title": 1},
    }
    corrected = "id,screen_name,title,verdict\n1,a,A,Yes\n2,b,B,no\n3,c,C,\n4,d,'-,\n"
    assert read(links_input(table(corrected))) == {
        "links": [("1", "A", False), ("2", "B", True), ("4", None, False)],
        "skipped": {"no verdict": 1},
    }
    with pytest.raises(InputError, match="line 2: 'maybe' is neither yes nor no"):
        read(links_input(table("id,title,verdict\n1,A,maybe\n")))


def test_an_undirected_edge_is_a_friendship():
    graph = nx.Graph([(1, 2, {"weight": 3})])
    graph.add_node(3, club="Officer", user_id=9)
    users = [{"id": "1"}, {"id": "2"}, {"id": "3", "club": "Officer", "user_id": "9"}]
    assert read(follows_input(graph)) == {
        "users": users,
        "members": [("1",), ("2",), ("3",)],
        "follows": [("1", "2"), ("2", "1")],
    }
    assert read(mentions_input(graph))["mentions"] == [("1", "2", 3), ("2", "1", 3)]
    assert read(users_input(graph)) == {"users": users}
    assert read(follows_input(nx.DiGraph())) == {}


@pytest.mark.parametrize("name", ["g.gml", "g.graphml"])
@pytest.mark.parametrize("writer", ["networkx", "igraph"])
def test_graph_files(tmp_path, name, writer):
    edges, path = [("906000000000123456", "zoë"), ("zoë", "12")], tmp_path / name
    if writer == "igraph":
        igraph.Graph.TupleList(edges, directed=True).write(str(path))
    else:
        getattr(nx, f"write_{path.suffix[1:]}")(nx.DiGraph(edges), path)
    found = read(follows_input(path))
    assert found["follows"] == edges
    assert "members" not in found
    path.write_bytes(path.read_bytes()[:-15])
    with pytest.raises(InputError, match="cut short"):
        read(follows_input(path))


def test_real_tables_agree_with_pandas(data):
    path = data / "congress" / "users.csv.gz"
    expected = pd.read_csv(path, dtype=str, keep_default_na=False).map(str.strip)
    found = pd.DataFrame(read(users_input(path))["users"])[expected.columns].fillna("")
    assert found.to_numpy().tolist() == expected.to_numpy().tolist()


@pytest.mark.parametrize("name", ["dolphins", "football", "polbooks"])
def test_real_gml(data, name):
    graph = nx.read_gml(path := data / "classic" / f"{name}.gml")
    assert set(read(follows_input(path))["follows"]) == set(graph.to_directed().edges)
