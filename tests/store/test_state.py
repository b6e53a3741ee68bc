"""Whose database it is, and whether what it holds is whole and current."""

import pytest
from studies import fill

from twixonomy import study
from twixonomy.store import StateError, connect, schema, state
from twixonomy.store.state import Source, State

SMALL = {
    "follows": [("1", "2")],
    "links": [("2", "P")],
    "page_categories": [("P", "A")],
    "category_parents": [("A", "B")],
}


def current(db):
    now = State.of(db)
    return {name for name in now.steps if now.is_current(name)}


def test_someone_elses_database_is_refused_and_left_alone(db):
    db.write("CREATE (:User {name: 'theirs'})")
    with pytest.raises(StateError, match="did not write them"):
        connect()
    assert db.read("MATCH (n) RETURN count(n)")[0][0] == 1


def test_a_later_format_is_refused(db):
    db.write("CREATE (:Study {format: $later})", later=schema.FORMAT + 1)
    with pytest.raises(StateError, match="Upgrade twixonomy"):
        connect()


def test_a_load_outdates_just_the_steps_that_read_it(db):
    fill(db, **SMALL)
    study.build(db, "given")
    assert current(db) == {"link", "cycles", "twixonomy"}
    fill(db, follows=[("3", "2")])
    assert current(db) == {"cycles"}
    study.build(db)
    fill(db, category_parents=[("B", "A")])
    assert current(db) == set()
    with pytest.raises(StateError, match=r"out of date\. Run `twixonomy build`"):
        State.of(db).require("twixonomy")


def test_a_step_that_fails_is_not_current_nor_are_those_after_it(db):
    fill(db, **SMALL)
    study.build(db, "given")
    with pytest.raises(KeyboardInterrupt), state.deriving(db, "link", {"linker": "given"}):
        raise KeyboardInterrupt
    assert current(db) == {"cycles"}


def test_a_half_loaded_study_is_not_analysed(db, cli):
    fill(db, **SMALL)
    study.build(db, "given")
    with pytest.raises(KeyboardInterrupt), state.loading(db, [Source("users", "big.csv", "0")]):
        raise KeyboardInterrupt
    for command in (["build"], ["similarity", "1", "1"], ["modularity", "--by", "id"]):
        outcome = cli(*command)
        assert outcome.code == 1
        assert "big.csv (users) has not finished" in outcome.err


def test_a_read_that_a_load_overtakes_is_refused(db):
    fill(db, **SMALL)
    with pytest.raises(StateError, match="changed while"), state.reading(db):
        fill(db, follows=[("3", "2")])
