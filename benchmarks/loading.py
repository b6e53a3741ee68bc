"""Follows from a file into Neo4j, by both routes, beside the usual recipe and py2neo."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from py2neo import Graph
from py2neo.bulk import merge_nodes, merge_relationships

from benchmarks import harness
from benchmarks.social import social_graph
from twixonomy import loader
from twixonomy.store import Database, ManagedServer, connect, schema

RECIPE = """
UNWIND $rows AS row
MERGE (a:User {id: row[0]}) MERGE (b:User {id: row[1]}) MERGE (a)-[:FOLLOWS]->(b)
"""
CHECKSUM = """
MATCH (a:User)
CALL (a) { MATCH (a)-[:FOLLOWS]->(b) RETURN count(b) AS degree, sum(toInteger(b.id)) AS s }
RETURN sum(degree), sum(s % 1000003 * (toInteger(a.id) % 1009))
"""


def batches(path: Path) -> Iterator[list[list[str]]]:
    with path.open(newline="") as stream:
        rows = islice(csv.reader(stream), 1, None)
        while batch := list(islice(rows, 10_000)):
            yield batch


def recipe(db: Database, path: Path) -> None:
    for batch in batches(path):
        db.write(RECIPE, rows=batch)


def py2neo_bulk(db: Database, path: Path) -> None:
    graph, key = Graph(db.address.uri, auth=db.address[1:3]), ("User", "id")
    users = [[user] for user in {user for batch in batches(path) for row in batch for user in row}]
    for start in range(0, len(users), 10_000):
        merge_nodes(graph.auto(), users[start : start + 10_000], key, keys=["id"])
    for batch in batches(path):
        edges = [(follower, {}, followee) for follower, followee in batch]
        merge_relationships(graph.auto(), edges, "FOLLOWS", start_node_key=key, end_node_key=key)


def running_server() -> Database:
    """An empty study, on a server that is up. One stray node keeps the importer away."""
    ManagedServer().reset()
    db = connect()
    schema.install(db)
    db.write("CREATE (:Other)")
    return db


def checksum() -> tuple[int, ...]:
    with connect() as db:
        return tuple(db.read(CHECKSUM)[0])


def follows_file(folder: Path, follows: int) -> Path:
    return social_graph(follows // 50, follows).write_follows(folder / "follows.csv")


def beside_peers(folder: Path, follows: int) -> None:
    path = follows_file(folder, follows)
    peers, checksums = {}, set()
    for name, write in {"UNWIND and MERGE": recipe, "py2neo": py2neo_bulk}.items():
        with running_server() as db:
            peers[name] = harness.timed(lambda write=write, db=db: write(db, path))
        checksums.add(checksum())
        print(f"{follows:,} follows, {name}: {peers[name].seconds:.1f} s", flush=True)
    best = min(peers, key=lambda name: peers[name].seconds)

    def compare(work: str, ours: harness.Timed) -> None:
        checksums.add(checksum())
        assert len(checksums) == 1, "the graphs differ"
        harness.show(f"{follows:,} follows, {work}", ours, peers[best], best)

    running_server().close()
    compare("running server, command", harness.command("load", "follows", path))
    ManagedServer().reset()
    compare("empty database, command", harness.command("load", "follows", path))
    with running_server() as db:
        db.write("MATCH (n:Other) DELETE n")
        compare("empty database, Python", harness.timed(lambda: loader.load(db, follows=path)))


def growth(folder: Path, follows: int) -> None:
    path = follows_file(folder, follows)
    ManagedServer().reset()
    ours = harness.command("load", "follows", path)
    assert checksum()[0] == follows
    harness.show(
        f"{follows:,} follows, empty database, {ours.seconds / follows * 1e6:.1f} µs a row", ours
    )


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--only", choices=["peers", "growth"])
    options = parser.parse_args()
    with harness.scratch_home() as folder:
        if options.only != "growth":
            beside_peers(folder, int(10_000_000 * options.scale))
        if options.only != "peers":
            for follows in (2_000_000, 50_000_000):
                growth(folder, int(follows * options.scale))


if __name__ == "__main__":
    main()
