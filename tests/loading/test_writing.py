"""What a load leaves in the database, by either route."""

import gzip

import pytest
import studies
from studies import fill, inputs, pairs, snapshot

from twixonomy import loader
from twixonomy.loader import loading
from twixonomy.loader.loading import load_inputs
from twixonomy.queries.load import names_to_look_up
from twixonomy.store import InputError
from twixonomy.store.state import State

AWKWARD = {
    "follows": [("1", "2"), ("1", "2"), ("2", "2"), ("@Ann", "NA"), ("007", "null"), ("3", "@9")],
    "members": ["4"],
    "mentions": [("1", "2", 2), ("ann", "2", 3), ("2", "2", 1), ("2", "1", 1)],
    "users": [
        {"id": "1", "screen_name": "Ann", "description": 'a "bio",\r\nin\\ two', "a:b": " x "},
        {"id": "2", "followers_count": 2**40, "verified": True, "key": "k", "score": 0.1},
    ],
    "links": [("2", "Beyonce"), ("3", None), ("NA", "Unloaded")],
    "rejected": [("1", "Beyoncé")],
    "pages": [("Beyoncé", "Singer; actress\nproducer"), ("NA", None)],
    "aliases": [("Beyonce", "Beyoncé"), ("Queen B; Bey", "Beyoncé")],
    "page_accounts": [("Beyoncé", "@beyonce"), ("Unloaded", "7")],
    "disambiguations": ["Mercury"],
    "page_categories": [("Beyoncé", "Singers"), ("Beyoncé", "Singers"), ("NA", "007")],
    "category_parents": [("Singers", "Music"), ("Music", "Music")],
    "hidden": ["007"],
    "root": "Music",
}


def values(db, cypher):
    return sorted(record[0] for record in db.read(cypher))


def members(db):
    return values(db, "MATCH (u:Population) RETURN u.id")


def test_rows_become_the_graph_and_are_counted(db):
    counts = {row.table: row for row in fill(db, **AWKWARD)}
    assert pairs(db, "FOLLOWS") == [("007", "null"), ("1", "2"), ("1", "NA"), ("3", "@9")]
    assert members(db) == ["007", "1", "2", "3", "4"]
    assert values(db, "MATCH ()-[m:MENTIONS]->() RETURN m.count") == [1, 5]
    assert pairs(db, "REFERS_TO") == [("2", "Beyoncé")]
    assert pairs(db, "SUBCATEGORY_OF") == [("Music", "Music"), ("Singers", "Music")]
    assert counts["follows"] == loading.Counts("follows", 6, 4, 1, 1, 0)
    assert counts["mentions"] == loading.Counts("mentions", 4, 2, 1, 1, 0)
    assert State.of(db).root == "Music"


def test_both_routes_give_the_same_graph(db, monkeypatch):
    sources = inputs(**AWKWARD)
    counts, graph, state = load_inputs(db, sources), snapshot(db), State.of(db)
    server_before = db.server.process().pid
    monkeypatch.setattr(loading, "IMPORTER_ROWS", 0)
    monkeypatch.setattr(loading, "write_online", None)
    assert load_inputs(db, sources, replace=True) == counts
    assert db.server.process().pid != server_before
    assert (snapshot(db), State.of(db)) == (graph, state)


def test_loading_twice_changes_nothing_even_after_an_unfinished_load(db):
    sources = inputs(**AWKWARD)
    load_inputs(db, sources)
    graph = snapshot(db)
    assert load_inputs(db, sources) == []
    db.write("MATCH (s:Source) SET s.state = 'running'")
    counts = {row.table: row for row in load_inputs(db, sources)}
    assert counts["follows"].written == counts["mentions"].written == 0
    assert snapshot(db) == graph


def test_a_cut_edge_counts_as_present(db):
    fill(db, category_parents=[("A", "B"), ("B", "A")])
    db.write(
        "MATCH (b {title: 'B'})-[r:SUBCATEGORY_OF]->(a) DELETE r "
        "CREATE (b)-[:CUT_SUBCATEGORY_OF]->(a)"
    )
    fill(db, category_parents=[("B", "A"), ("B", "C")])
    assert pairs(db, "SUBCATEGORY_OF") == [("A", "B"), ("B", "C")]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1), (1, 0, 2)])
def test_handles_join_ids_in_any_order_of_loading(db, order):
    by_handle = inputs(
        follows=[("@ann", "BOB"), ("Bob", "@Ann"), ("bob", "2"), ("cy", "ann")],
        mentions=[("ann", "bob", 2)],
        links=[("@bob", "Bob Dylan")],
        pages=[("Bob Dylan", None)],
    )
    by_id = inputs(follows=[("1", "2"), ("1", "5")], mentions=[("1", "2", 3)])
    profiles = inputs(users=[{"id": str(n), "screen_name": s} for n, s in enumerate(NAMES, 1)])
    for step in order:
        load_inputs(db, (by_handle, by_id, profiles)[step])
    assert values(db, "MATCH (u:User) RETURN u.id") == ["1", "2", "3", "5"]
    assert pairs(db, "FOLLOWS") == [("1", "2"), ("1", "5"), ("2", "1"), ("3", "1")]
    assert values(db, "MATCH ()-[m:MENTIONS]->() RETURN m.count") == [5]
    assert pairs(db, "REFERS_TO") == [("2", "Bob Dylan")]
    assert members(db) == ["1", "2", "3"]


NAMES = ("Ann", "Bob", "Cy")


def test_long_and_accented_screen_names_join_too(db):
    fill(db, follows=[("ann", "a_name_of_twenty_one_"), ("ann", "JOSÉ")])
    names = {"1": "a_name_of_twenty_one_", "2": "José"}
    fill(db, users=[{"id": id, "screen_name": name} for id, name in names.items()])
    assert pairs(db, "FOLLOWS") == [("ann", "1"), ("ann", "2")]


def test_ids_that_differ_only_in_case_stay_apart_if_a_users_file_lists_both(db):
    fill(db, follows=[("aB", "Ab")], users=[{"id": "aB"}, {"id": "Ab"}])
    fill(db, follows=[("Ab", "aB")])
    assert pairs(db, "FOLLOWS") == [("Ab", "aB"), ("aB", "Ab")]


def test_a_load_says_when_it_joins_spellings(db, caplog):
    with caplog.at_level("INFO", "twixonomy"):
        fill(db, follows=[("aB", "1"), ("Ab", "2")])
    assert "such as Ab and aB, are taken as one user" in caplog.text


def test_a_screen_name_that_is_another_users_id_does_not_merge_the_two(db):
    fill(db, follows=[("u1", "u2"), ("u2", "u3")])
    fill(db, users=[{"id": "u1", "screen_name": "u2"}, {"id": "u2", "screen_name": "zed"}])
    assert pairs(db, "FOLLOWS") == [("u1", "u2"), ("u2", "u3")]


def test_a_handle_that_joins_its_id_stays_in_its_communities(db):
    fill(db, follows=[("ann", "2"), ("1", "3")])
    db.write("MATCH (u:User {id: 'ann'}) CREATE (u)-[:MEMBER_OF]->(:Community {id: 7})")
    fill(db, users=[{"id": "1", "screen_name": "ann"}])
    assert pairs(db, "MEMBER_OF") == [("1", 7)]


def test_a_handle_of_two_accounts_is_refused_and_nothing_is_written(db):
    fill(db, users=[{"id": "1", "screen_name": "ann"}, {"id": "2", "screen_name": "Ann"}])
    graph, state = snapshot(db), State.of(db)
    with pytest.raises(InputError, match="@ann belongs to more than one account"):
        fill(db, follows=[("@ann", "3")])
    assert (snapshot(db), State.of(db)) == (graph, state)


def test_an_input_that_fails_halfway_replaces_nothing(db):
    fill(db, follows=[("1", "2")])

    def broken():
        yield from studies.table("follows", [("3", "4")])
        raise InputError("cut short")

    with pytest.raises(InputError, match="cut short"):
        load_inputs(db, [studies.given("follows", broken())], replace=True)
    assert pairs(db, "FOLLOWS") == [("1", "2")]


def test_a_stated_population_takes_the_place_of_the_list_owners(db):
    fill(db, follows=[("1", "2"), ("3", "2")])
    fill(db, population=["2", "3"])
    fill(db, follows=[("4", "2")])
    assert members(db) == ["2", "3"]


def test_a_list_of_followers_adds_no_members(db):
    load_inputs(db, [studies.given("follows", studies.table("followers", [("1", "2")]))])
    assert (pairs(db, "FOLLOWS"), members(db)) == ([("1", "2")], [])


def test_later_files_add_to_a_profile_without_blanking_it(db):
    fill(db, users=[{"id": "1", "screen_name": "ann", "party": "A", "state": "NY"}])
    fill(db, users=[{"id": "@ANN", "party": "B", "state": None}])
    assert db.read("MATCH (u:User) RETURN properties(u)")[0][0] == {
        "id": "1",
        "screen_name": "ann",
        "handle": "ann",
        "party": "B",
        "state": "NY",
    }


def test_a_link_waits_for_its_page_and_yields_to_later_verdicts(db):
    fill(db, links=[("1", "Forbes (band)")])
    assert pairs(db, "REFERS_TO") == []
    fill(db, pages=[("Forbes", None), ("Forbes (band)", None)])
    assert pairs(db, "REFERS_TO") == [("1", "Forbes (band)")]
    fill(db, links=[("1", "Forbes")])
    assert pairs(db, "REFERS_TO") == [("1", "Forbes")]
    fill(db, rejected=[("1", "Forbes")])
    assert pairs(db, "REFERS_TO") == []
    fill(db, links=[("1", "Forbes")])
    assert pairs(db, "REFERS_TO") == [("1", "Forbes")]


def test_one_file_cannot_give_an_account_two_pages(db):
    with pytest.raises(InputError, match="account 1 to both 'A' and 'B'"):
        fill(db, links=[("1", "A"), ("1", "B")])


@pytest.mark.parametrize("order", ["aw", "wa", "together"])
def test_wikidata_makes_no_pages_and_its_accounts_wait_for_theirs(db, order):
    accounts = [("Ada", "1"), ("Queen B", "2"), ("Beyoncé", "@bey"), ("Cy", "@Cy"), ("Di", "4")]
    sources = {
        "a": inputs(page_accounts=accounts),
        "w": inputs(page_categories=[("Ada", "X")], aliases=[("Queen B", "Beyoncé")]),
    }
    fill(db, follows=[("9", "1"), ("9", "2"), ("9", "3")], users=[{"id": "3", "screen_name": "cY"}])
    loads = [sources["a"] + sources["w"]] if order == "together" else map(sources.get, order)
    for some in loads:
        load_inputs(db, some)
    held = "MATCH (p:Page) RETURN [p.title] + p.accounts"
    assert values(db, held) == [["Ada", "1"], ["Beyoncé", "2", "@bey"]]
    assert names_to_look_up(db) == ["Cy", "cY"]
    fill(db, pages=[("Cy", None)])
    loader.link(db)
    assert pairs(db, "REFERS_TO") == [("1", "Ada"), ("2", "Beyoncé"), ("3", "Cy")]
    assert values(db, "MATCH (p:AwaitedPage) RETURN p.title") == ["Di"]


def test_mentions_add_up_over_files_but_not_over_copies(db, tmp_path):
    text = b"source,target,count\n1,2,3\n"
    files = {
        "a.csv.gz": gzip.compress(text, mtime=1),
        "b.csv.gz": gzip.compress(text, mtime=2),
        "c.csv": text,
        "d.csv": text,
        "other.csv": text.replace(b"3", b"4"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    a, b, *rest = (tmp_path / name for name in files)
    assert loader.load(db, mentions=[a, b]) == [loading.Counts("mentions", 2, 1, 1, 0, 0)]
    for path in rest:
        loader.load(db, mentions=path)
    assert values(db, "MATCH ()-[m:MENTIONS]->() RETURN m.count") == [7]
