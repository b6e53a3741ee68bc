import numpy as np
import pytest
from studies import fill, pairs

from twixonomy.queries import pull
from twixonomy.queries.pull import chunks

# Hundreds of empty lists let the chunks grow before the long lists come.
QUIET = [str(user) for user in range(1000, 1400)]
FOLLOWS = [(str(user), other) for user in range(1, 30) for other in QUIET[: user * 5]]


@pytest.fixture(scope="module")
def db(module_db):
    fill(module_db, follows=FOLLOWS, members=QUIET, users=[{"id": "1", "name": "One"}])
    return module_db


def test_the_bitmap_gives_every_node_id(db):
    expected = sorted(row[0] for row in db.read("MATCH (n:Population) RETURN id(n)"))
    assert pull.nodes(db, "members").tolist() == expected
    assert len(expected) == 429
    assert len(pull.nodes(db, "pages")) == 0


def test_chunks_stay_bounded_when_degrees_jump(db, monkeypatch):
    monkeypatch.setattr(chunks, "_MOST_EDGES", 120)
    nodes = pull.nodes(db, "members")
    ids = dict(zip(nodes, pull.values(db, nodes, "id"), strict=True))
    quiet_first = np.array(sorted(nodes, key=lambda node: -int(ids[node])))
    found, seen = [], set()
    for tails, heads in pull.edge_chunks(db, "follows", quiet_first):
        assert len(tails) < 120 or len(set(tails)) == 1
        assert not seen & set(tails)
        seen |= set(tails)
        found += [(ids[tail], ids[head]) for tail, head in zip(tails, heads, strict=True)]
    assert sorted(found) == pairs(db, "FOLLOWS") == sorted(FOLLOWS)


def test_values_keep_their_order_gaps_and_repeats_across_chunks(db, monkeypatch):
    monkeypatch.setattr(chunks, "_MOST_NODES", 50)
    users = [tuple(row) for row in db.read("MATCH (n:User) RETURN id(n), n.id, n.name")]
    nodes, ids, names = map(list, zip(*users[::-1], *users, strict=True))
    assert pull.texts(db, np.array(nodes), "id").to_pylist() == ids
    assert pull.values(db, np.array(nodes), "name") == names
