from itertools import permutations

import pandas as pd
import pytest
from pytest import approx
from studies import congress_sources, fill

from twixonomy import loader
from twixonomy.analysis.network.detection import communities, community_table
from twixonomy.analysis.network.friends import friendships
from twixonomy.analysis.network.population import modularity_by
from twixonomy.store import InputError, NotFoundError, StateError, UndefinedError, state

TWO_CLIQUES = [*permutations("1234", 2), *permutations("567", 2), ("4", "5"), ("5", "4")]


def rows(table):
    return list(table.itertuples(index=False, name=None))


def stored(db, method):
    found = db.read(
        "MATCH (u:User)-[:MEMBER_OF]->(c:Community {method: $method}) "
        "RETURN u.id, c.id ORDER BY c.id, u.id",
        method=method,
    )
    return list(map(tuple, found))


def test_friends_are_members_who_follow_or_mention_each_other(db):
    fill(
        db,
        population=["1", "2", "3", "10", "5"],
        follows=[("2", "10"), ("10", "2"), ("1", "3"), ("1", "9"), ("9", "1"), ("2", "3")],
        mentions=[("1", "2", 1), ("2", "1", 4), ("3", "1", 1), ("2", "10", 1), ("10", "2", 1)],
    )
    table = friendships(db)
    assert rows(table) == [("1", "2"), ("10", "2")]
    assert table.a.cat.categories.tolist() == ["1", "10", "2", "3", "5"]


def test_communities_are_written_reused_and_redone(db):
    fill(db, follows=TWO_CLIQUES)
    found = communities(db, min_size=3)
    expected = list(zip("1234567", [1, 1, 1, 1, 2, 2, 2], strict=True))
    assert rows(found) == stored(db, "infomap") == expected

    step = state.State.of(db).steps["communities:infomap"]
    pd.testing.assert_frame_equal(communities(db, "Infomap", min_size=3), found)
    with pytest.raises(UndefinedError, match="sizes found are 4, 3"):
        communities(db)
    assert state.State.of(db).steps["communities:infomap"] == step

    fill(db, follows=[pair for user in "567" for new in "89" for pair in permutations(user + new)])
    assert rows(community_table(db)) == [(1, None, 5, 0.9), (2, None, 4, 1.0)]
    assert rows(communities(db, min_size=5)) == stored(db, "infomap") == [(u, 1) for u in "56789"]


def test_a_community_that_is_found_again_keeps_its_node_under_its_new_number(db):
    def nodes():
        return dict(db.read("MATCH (c:Community) RETURN c.size, [c.id, elementId(c)]"))

    fill(db, follows=TWO_CLIQUES)
    communities(db, min_size=3)
    before = nodes()
    fill(db, follows=list(permutations("abcde", 2)))
    assert rows(communities(db, min_size=4)) == stored(db, "infomap")
    assert nodes().keys() == {4, 5}
    assert (before[4][0], nodes()[4]) == (1, [2, before[4][1]])


def test_overlapping_communities_and_pulled_friendships(db):
    fill(db, follows=TWO_CLIQUES, members=["0"])
    plain = friendships(db).astype(str)
    found = communities(db, "ego", min_size=4, friendships=plain)
    assert rows(found) == stored(db, "ego")
    assert rows(community_table(db, "ego"))[:2] == [(1, "4", 5, 0.7), (2, "1", 4, 1.0)]
    communities(db, "k-core", min_size=2, friendships=friendships(db))
    assert rows(community_table(db, "kcore")) == [(1, "3-core", 4, 1.0), (2, "2-core", 3, 1.0)]


def test_communities_from_an_attribute(db):
    teams = zip("123456", "aabbbc", strict=True)
    fill(db, follows=TWO_CLIQUES, users=[{"id": u, "Team": t, "ego": "big"} for u, t in teams])
    communities(db, "team", min_size=2)
    assert rows(community_table(db, "TEAM")) == [(1, "b", 3, approx(2 / 3)), (2, "a", 2, 1.0)]
    assert (
        len(communities(db, "attribute:ego", min_size=2)) == len(stored(db, "attribute:ego")) == 6
    )
    with pytest.raises(NotFoundError, match=r"They have: ego, id, team\. The methods are: infomap"):
        communities(db, "club")


def test_your_own_communities_outlive_a_load(db, cli, tmp_path):
    fill(db, follows=TWO_CLIQUES, users=[{"id": "5", "screen_name": "Five"}])
    with pytest.raises(NotFoundError, match="--file"):
        communities(db, "given")
    file = tmp_path / "mine.csv"
    file.write_text("id,group\n1,x\n2,x\n2,x\n@FIVE,y\n6,y\n1,y\n99,y\n7,\n")
    outcome = cli("communities", "--file", file, "--min-size", 2, "--json")
    assert [tuple(row.values()) for row in outcome.json] == [(1, "y", 3, 1 / 3), (2, "x", 2, 1)]
    assert "such as 99" in outcome.err
    assert rows(communities(db, "given", min_size=2, max_size=2)) == [("1", 2), ("2", 2)]
    assert rows(community_table(db, "given")) == [(2, "x", 2, 1)]
    assert len(communities(db, "given", min_size=2)) == 5
    fill(db, follows=[("1", "6"), ("6", "1")])
    assert rows(community_table(db, "given")) == [(1, "y", 3, 2 / 3), (2, "x", 2, 1)]
    with pytest.raises(UndefinedError, match="1 has several"):
        modularity_by(db, "given")

    communities(db, pd.DataFrame({"who": [1, 2, 6, 7], "where": [0, 0, 1, 1]}), min_size=2)
    assert modularity_by(db, "given").q == approx(1 / 6)
    with pytest.raises(InputError, match="No user"):
        communities(db, pd.DataFrame({"user": ["nobody"], "community": [1]}))


def test_your_own_table_outlives_changes_of_population_and_an_interruption(db):
    fill(db, follows=TWO_CLIQUES, population=list("123"), users=[{"id": "2", "screen_name": "Two"}])
    table = pd.DataFrame({"user": ["1", "two", "3", "@Four", "5", "6"], "group": list("xxyyzz")})
    assert rows(communities(db, table, min_size=2)) == [("1", 1), ("2", 1)]
    renamed = [{"id": "2", "screen_name": "Deux"}, {"id": "4", "screen_name": "four"}]
    fill(db, population=list("456"), users=renamed)
    whole = list(zip("123456", [1, 1, 2, 2, 3, 3], strict=True))
    assert rows(communities(db, "given", min_size=2)) == whole
    db.write("MATCH (s:Step), (c:Community) SET s.state = 'running' DETACH DELETE c")
    assert rows(communities(db, "given", min_size=2)) == stored(db, "given") == whole

    db.write("MATCH (part:GivenCommunities) DELETE part")  # as 0.1 left it
    assert rows(communities(db, "given", min_size=2, max_size=9)) == whole


def test_a_study_with_nothing_to_measure_says_so(db):
    with pytest.raises(StateError, match="empty"):
        communities(db)
    fill(db, follows=[("1", "2")])
    assert friendships(db).empty
    for measure in (communities, lambda db: modularity_by(db, "id")):
        with pytest.raises(UndefinedError, match="no friendships"):
            measure(db)


def test_congress(db, data, cli):
    sources = congress_sources(data)
    follows = pd.read_csv(sources["follows"], dtype=str)
    members = follows.iloc[:, [0]].drop_duplicates().set_axis(["id"], axis=1)
    among_members = follows[follows.iloc[:, 1].isin(members.id)]  # the rest only slow the load
    loader.load(
        db,
        follows=among_members,
        population=members,
        mentions=sources["mentions"],
        users=sources["users"],
    )
    result = cli("modularity", "--by", "Party", "--json").json
    assert (result["q"], result["r"]) == approx((0.4453867347, 0.9024351886), abs=1e-10)
    assert (result["nodes"], result["edges"]) == (427, 23_945)
    assert [row["size"] for row in cli("communities", "--json").json] == approx([216, 211], abs=2)
