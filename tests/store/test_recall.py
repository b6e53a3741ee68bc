from unittest.mock import Mock

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tests.studies import fill
from twixonomy import analysis, loader
from twixonomy.queries import pull
from twixonomy.store import connect
from twixonomy.store.recall import recalled
from twixonomy.study import build

TRIANGLE = [(a, b) for a in "123" for b in "123" if a != b]


def pairs(db):
    return set(map("".join, analysis.friendships(db).astype(str).to_numpy()))


@pytest.fixture
def study(db):
    fill(db, follows=[*TRIANGLE, ("4", "1")])
    assert pairs(db) == {"12", "13", "23"}
    return db


def test_columns_come_back_as_they_were(study):
    in_chunks = pd.Index(pa.chunked_array([["é"], [None, ""]]), dtype="str")
    columns = (np.arange(3, dtype=np.int32), in_chunks, np.ones(0, bool))
    recalled(study, "some", lambda: columns)
    numbers, texts, flags = recalled(study, "some", pytest.fail)
    np.testing.assert_array_equal(numbers, columns[0], strict=True)
    np.testing.assert_array_equal(flags, columns[2], strict=True)
    pd.testing.assert_index_equal(texts, columns[1])
    assert numbers.flags.writeable


def test_follows_are_read_once_for_several_methods_and_connections(study, monkeypatch):
    monkeypatch.setattr(pull, "edge_chunks", pulls := Mock(wraps=pull.edge_chunks))
    analysis.communities(study, "kcore", min_size=2)
    with connect() as again:
        assert pairs(again) == {"12", "13", "23"}
    assert {call.args[1] for call in pulls.mock_calls} == {"community_members"}


def test_a_write_by_hand_is_noticed_though_all_counts_stay(study):
    with connect() as other, other.driver.session() as session:
        session.run(
            "MATCH (a {id: '1'})-[old:FOLLOWS]->({id: '2'}), (b:User {id: '4'}) "
            "DELETE old CREATE (a)-[:FOLLOWS]->(b)"
        ).consume()
    assert pairs(study) == {"13", "14", "23"}


def test_a_load_is_noticed_and_the_old_files_go(study):
    loader.load(study, follows=pd.DataFrame({"follower": ["1"], "followee": ["4"]}))
    assert pairs(study) == {"12", "13", "14", "23"}
    assert len(list(study.server.folder.glob("data/recalled/*"))) == 1


def test_a_broken_file_is_pulled_again(study):
    files = list(study.server.folder.glob("data/recalled/*/*"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:-9])
    assert pairs(study) == {"12", "13", "23"}


def test_interests_are_the_same_when_recalled(db, monkeypatch):
    fill(
        db,
        follows=[("1", "7"), ("2", "7"), ("2", "8"), ("2", "1")],
        links=[("7", "P"), ("8", "Q"), ("1", "R")],
        page_categories=[("P", "X"), ("Q", "Y"), ("R", "Y")],
        category_parents=[("X", "Z"), ("Y", "Z")],
    )
    build(db, "given")
    pulled, top = analysis.Interests.pull(db), analysis.top_interests(db, "2")
    monkeypatch.setattr(pull, "texts", pytest.fail)
    again = analysis.Interests.pull(db)
    pd.testing.assert_frame_equal(again.of("2"), pulled.of("2"))
    assert again.without_member_pages().of("2", 0)["title"].tolist() == ["P", "Q"]
    pd.testing.assert_frame_equal(analysis.top_interests(db, "2"), top)
