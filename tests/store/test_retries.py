"""A `neo4j://` address whose connections break: work goes on, and nothing is written twice."""

import threading
from functools import partial
from itertools import permutations

import neo4j
import pytest
from relay import relaying
from studies import inputs, snapshot

from twixonomy import analysis, study
from twixonomy.loader.loading import load_inputs
from twixonomy.store import Database, ServerError, StateError
from twixonomy.store.connection import Address

SOURCES = inputs(
    follows=[*permutations("123", 2), ("1", "8"), ("2", "9")],
    mentions=[("1", "2", 3), ("2", "1", 4)],
    population=["1", "2", "3"],
    links=[("8", "P"), ("9", "Q")],
    page_categories=[("P", "X"), ("Q", "X")],
    category_parents=[("X", "Y"), ("Y", "X")],
)


@pytest.fixture
def relay(db, monkeypatch):
    hasty = partial(neo4j.GraphDatabase.driver, initial_retry_delay=0.01)
    monkeypatch.setattr(neo4j.GraphDatabase, "driver", hasty)
    with relaying(db.address.uri) as relay:
        yield relay


@pytest.fixture
def far(db, relay):
    """The same database, as a user's own server behind the relay."""
    with Database(Address(relay.uri, "neo4j", db.address.password)) as far:
        yield far


def whole_study(db):
    load_inputs(db, SOURCES[:1])
    load_inputs(db, SOURCES)
    study.build(db, "given")
    analysis.communities(db, min_size=2)
    return snapshot(db), analysis.Interests.pull(db).similarity("1", "2")


def test_a_study_outlives_dropped_connections(far, relay):
    expected = whole_study(far)
    relay.lose_answer("DELETE r } IN TRANSACTIONS")
    far.reset()
    assert snapshot(far) == ([], [])
    far.run("DROP INDEX twixonomy_handle")
    for statement in (
        "CREATE INDEX",
        "awaitIndexes",
        "SET s.writer",
        "SET s.format",
        "CREATE (a)-[:FOLLOWS]",
        "MERGE (a)-[m:MENTIONS]",
        "REMOVE u:Population",
        "CREATE (c)-[:CUT_SUBCATEGORY_OF",
        "DELETE membership",
        "CREATE (user)-[:MEMBER_OF]",
        "-[:IN_CATEGORY]->(",
    ):
        relay.lose_answer(statement)
    relay.lose_answer("LIMIT $limit", to_commit=True)  # a chunk of a pull
    assert whole_study(far) == expected


@pytest.mark.parametrize("write", ["CREATE (a)-[:FOLLOWS]", "MERGE (a)-[m:MENTIONS]"])
def test_a_write_whose_commit_was_not_confirmed_is_not_applied_twice(far, relay, write):
    relay.lose_answer(write, to_commit=True)
    with pytest.raises(ServerError, match="before a write was confirmed"):
        load_inputs(far, SOURCES)
    assert far.read("RETURN COUNT { ()-[:FOLLOWS]->() }")[0][0] == 8
    load_inputs(far, SOURCES)
    resumed = snapshot(far)
    far.reset()
    load_inputs(far, SOURCES)
    assert resumed == snapshot(far)


def test_a_deadlock_is_retried(db, far, relay):
    db.write("CREATE (:A {n: 0}), (:B {n: 0})")
    both = "MATCH (a:A) SET a.n = a.n + 1 WITH a MATCH (b:B) SET b.n = b.n + 1"
    blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"
    writer = threading.Thread(target=far.write, args=[both])
    with db.session() as session, session.begin_transaction() as other:
        # Neo4j aborts the transaction that holds fewer locks.
        other.run("MATCH (b:B) SET b.n = 10 FOREACH (_ IN range(1, 9) | CREATE (b)-[:R]->(:C))")
        writer.start()
        while not db.run(blocked):
            assert writer.is_alive()
        other.run("MATCH (a:A) SET a.n = 10")
    writer.join()
    assert sum(both.encode() in data for data in relay.sent) > 1
    assert db.read("MATCH (a:A), (b:B) RETURN a.n, b.n")[0].values() == [11, 11]


def test_a_writer_that_lost_its_lock_goes_on_until_another_takes_over(far, relay):
    with far.lock():
        relay.drop_all()
        far.write("CREATE (:A)")
        with Database(far.address) as other, other.lock():
            for write in (far.write, far.sweep):
                with pytest.raises(StateError, match="another writer took over"):
                    write("CREATE (:A)")
    assert far.read("RETURN COUNT { (:A) }")[0][0] == 1


def test_a_read_waits_for_our_writes_and_a_writer_for_those_of_others(db, far, relay):
    """A member of a cluster answers only once it has the transaction that a bookmark names."""

    def reads_after_the_last_commit():
        with db.driver.session() as session:
            session.run("RETURN 1").consume()
            (bookmark,) = session.last_bookmarks().raw_values
        relay.sent.clear()
        far.read("RETURN 1")
        return bookmark.encode() in b"".join(relay.sent)

    for write in (far.write, far.run, far.sweep):
        write("CREATE (:A)")
        assert reads_after_the_last_commit()
    db.write("CREATE (:A)")
    assert not reads_after_the_last_commit()
    db.write("CREATE (:A)")
    with far.lock():
        assert reads_after_the_last_commit()
