"""Hypernym queries on a hierarchy of 2 million categories, warm. The target is 200 ms each.

The peer is the best plain Cypher for the same question, which is Neo4j's own SHORTEST. It breaks
ties by node id, so only lengths are compared. The other answers are checked against networkx.
"""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

from benchmarks import harness, hierarchy
from benchmarks.social import social_graph, user_ids
from twixonomy.analysis.exploration.summary import top_interests
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.taxonomy.build import build_twixonomy
from twixonomy.loader import link, load
from twixonomy.queries.explore import hypernyms
from twixonomy.store import Database, connect

_QUESTIONS = 20
_UP = "(:Page {title: $title})(()-[:IN_CATEGORY|SUBCATEGORY_OF]->(c WHERE c.depth > 0))+"
_PEER_PATHS = f"MATCH path = SHORTEST 1 {_UP}(top {{depth: 1}}) RETURN top.title, path"
_PEER_BEST = (
    f"MATCH path = SHORTEST 5 {_UP}(top {{depth: 1}}) "
    "WHERE single(n IN nodes(path) WHERE n.depth IS NOT NULL AND n.depth = 1) "
    "RETURN path ORDER BY length(path) LIMIT 5"
)
_PEER_ANCESTORS = f"MATCH path = SHORTEST 1 {_UP}(above) RETURN above.title, length(path)"
_EDGES_ABOVE = (
    "MATCH (:Page {title: $title})-[:IN_CATEGORY|SUBCATEGORY_OF*0..]->(child) WITH DISTINCT child "
    "MATCH (child)-[:IN_CATEGORY|SUBCATEGORY_OF]->(parent WHERE parent.depth > 0) "
    "RETURN child.title, parent.title"
)


def fill(db: Database, folder: Path, scale: float) -> None:
    """The hierarchy, and members with 100 follows each on average. Every account has a page."""
    wiki = hierarchy.generate(scale)
    users = max(round(20_000 * scale), 1000)
    social = social_graph(users, 100 * users)
    followed = np.unique(social.followees)[: len(wiki.pages)]
    titles = wiki.pages.sample(len(followed), random_state=0).array
    load(
        db,
        follows=social.write_follows(folder / "follows.csv"),
        links=pd.DataFrame({"id": user_ids(followed), "title": titles}),
        wikipedia=wiki.save(folder / "wikipedia"),
    )
    link(db, "given")
    build_twixonomy(db, wiki.root)


def measure(db: Database) -> None:
    def some(cypher: str) -> list[str]:
        names = sorted(record[0] for record in db.read(cypher))
        return list(np.random.default_rng(0).choice(names, _QUESTIONS).tolist())

    pages = some("MATCH (p:Twixonomy:Page) RETURN p.title")
    users = some("MATCH (u:Population) RETURN u.id")
    narrow = some("MATCH (c:Twixonomy:Category {level: 1}) WHERE c.depth > 5 RETURN c.title")
    other = {a: b for names in (pages, users) for a, b in zip(names, names[::-1], strict=True)}

    def peer(cypher: str) -> Callable[[str], object]:
        return lambda title: db.read(cypher, title=title)

    _compare("paths", pages, lambda t: hypernyms.paths(db, t), peer(_PEER_PATHS))
    _compare("best_paths", pages, lambda t: hypernyms.best_paths(db, t), peer(_PEER_BEST))
    _compare("ancestors", pages, lambda t: hypernyms.ancestors(db, t), peer(_PEER_ANCESTORS))
    _compare("common_ancestors", pages, lambda t: hypernyms.common_ancestors(db, t, other[t]))
    _compare("audience", narrow, lambda c: hypernyms.audience(db, c, 25))
    _compare("why_similar", users, lambda u: hypernyms.why_similar(db, u, other[u]))
    for page, user in zip(pages[:3], users, strict=False):
        _check_page(db, page, other[page])
        sem = Interests.pull(db, [user, other[user]], max_level=2).similarity(user, other[user])
        assert np.isclose(hypernyms.why_similar(db, user, other[user])["contribution"].sum(), sem)
    harness.show("top_interests, one user", harness.timed(lambda: top_interests(db, users[0]), 2))
    harness.show("twixonomy paths", harness.command("paths", pages[0]))


def _compare(name: str, questions: Sequence[str], *ways: Callable[[str], object]) -> None:
    ours, *peers = (_milliseconds(way, questions) for way in ways)
    median = statistics.median(ours)
    line = f"{name:<18} median {median:6.0f} ms, slowest {max(ours):6.0f} ms"
    for theirs in map(statistics.median, peers):
        line += f" | SHORTEST {theirs:.0f} ms | {theirs / median:.2f}x"
    print(line, flush=True)


def _milliseconds(ask: Callable[[str], object], questions: Sequence[str]) -> list[float]:
    """The time of each question when it is asked the third time."""
    times = []
    for question in list(questions) * 3:
        started = time.perf_counter()
        ask(question)
        times.append(1000 * (time.perf_counter() - started))
    return times[-len(questions) :]


def _check_page(db: Database, page: str, other: str) -> None:
    steps = {top: len(path) for top, path in db.read(_PEER_PATHS, title=page)}
    assert dict(hypernyms.paths(db, page)[["top", "steps"]].to_numpy()) == steps
    lengths = [len(path) for (path,) in db.read(_PEER_BEST, title=page)]
    assert hypernyms.best_paths(db, page)["steps"].tolist() == lengths
    levels = dict(map(tuple, db.read(_PEER_ANCESTORS, title=page)))
    assert dict(hypernyms.ancestors(db, page)[["category", "level"]].to_numpy()) == levels
    graph = nx.DiGraph([tuple(e) for t in (page, other) for e in db.read(_EDGES_ABOVE, title=t)])
    common = graph.subgraph(nx.descendants(graph, page) & nx.descendants(graph, other))
    lowest = {category for category, children in common.in_degree if not children}
    assert set(hypernyms.common_ancestors(db, page, other)["category"]) == lowest


def main() -> None:
    scale = harness.arguments(__doc__).parse_args().scale
    with harness.scratch_home() as folder, connect() as db:
        fill(db, folder, scale)
        measure(db)


if __name__ == "__main__":
    main()
