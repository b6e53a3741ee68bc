"""Pulling edges, communities and modularity, each beside its peer.

Scale 1 is 200,000 users with 10 million follows. K-core runs on SNAP's ego-Twitter if
`--ego-twitter` names its edge list, and otherwise on the generated follows.
"""

import json
import random
import shutil
from collections.abc import Callable
from pathlib import Path

import igraph
import infomap
import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks import harness
from benchmarks.harness import Result, command, show, timed
from benchmarks.social import Social, social_graph, user_ids
from twixonomy import loader
from twixonomy.analysis.network.detection import communities
from twixonomy.analysis.network.friends import friendships
from twixonomy.analysis.network.graph import Network
from twixonomy.analysis.network.methods import find_communities
from twixonomy.analysis.network.mixing import modularity
from twixonomy.analysis.network.population import modularity_by
from twixonomy.queries import pull
from twixonomy.store import Database, connect

_EGO_TWITTER = Path(__file__).parents[2] / "shared/data/ego-twitter/twitter_combined.txt.gz"
_EVERY_SIZE = {"min_size": 2, "max_size": 10**9}
_SHUFFLES = 1000
_ROWS_FOR_TO_DF = 1_000_000  # more would only take it longer
_CATEGORIES_PER_USER = 2


def as_igraph(network: Network) -> igraph.Graph:
    """igraph reads pairs of Python integers several times faster than it reads an array."""
    pairs = zip(network.tails.tolist(), network.heads.tolist(), strict=True)
    return igraph.Graph(len(network.nodes), pairs)


def as_sets(labels: pd.Series) -> set[frozenset[object]]:
    return {frozenset(users) for users in labels.groupby(labels).groups.values()}


def pulling(db: Database, kind: pull.EdgeKind, nodes: pull.NodeIds, relationship: str) -> None:
    everything = timed(lambda: pull.edges(db, kind, nodes), repeats=3)
    count = len(everything.result[0])
    show(f"Pull {count:,} {kind}", everything)
    some = nodes[: len(nodes) * _ROWS_FOR_TO_DF // count]
    rows = f"MATCH (a)-[:{relationship}]->(b) WHERE id(a) IN $nodes RETURN id(a), id(b)"
    peer = timed(lambda: db.frame(rows, nodes=some.tolist()))
    ours = timed(lambda: pull.edges(db, kind, some), repeats=3)
    (tails, heads), (sources, targets) = ours.result, peer.result.to_numpy().T
    assert np.array_equal(np.sort(tails << 32 | heads), np.sort(sources << 32 | targets))
    show(f"Pull {len(tails):,} {kind}", ours, peer, "to_df")


def cores(name: str, edges: pd.DataFrame) -> None:
    network = Network.of(edges)
    network = network.with_edges(network.tails != network.heads)
    table = network.table("a", "b")

    def in_a_loop() -> list[list[int]]:
        graph, found = as_igraph(network), []
        graph.vs["node"] = range(graph.vcount())
        while graph.ecount():
            coreness = np.array(graph.coreness())
            innermost = np.flatnonzero(coreness == coreness.max()).tolist()
            core = graph.induced_subgraph(innermost)
            nodes = np.array(core.vs["node"])
            found += [nodes[part] for part in core.connected_components()]
            graph.delete_vertices(innermost + np.flatnonzero(coreness == 0).tolist())
        return found

    peer = timed(in_a_loop)
    ours = timed(lambda: find_communities(table, "kcore", **_EVERY_SIZE), repeats=3)
    expected = {frozenset(network.nodes[part]) for part in peer.result}
    assert as_sets(ours.result.set_index("user").community) == expected
    show(f"Iterated K-core, {name}, {len(table):,} edges", ours, peer, "igraph")


def shuffles(friends: pd.DataFrame, network: Network, labels: pd.Series) -> None:
    def in_a_loop() -> tuple[float, np.ndarray]:
        graph, generator = as_igraph(network), np.random.default_rng(0)
        codes = labels[network.nodes].factorize()[0]
        draws = [graph.modularity(generator.permutation(codes).tolist()) for _ in range(_SHUFFLES)]
        return graph.modularity(codes.tolist()), np.array(draws)

    peer = timed(in_a_loop)
    ours = timed(lambda: modularity(friends, labels).shuffled(_SHUFFLES), repeats=2)
    (q, draws), null = peer.result, ours.result
    assert abs(null.observed - q) < 1e-9
    assert abs(null.mean - draws.mean()) < 0.2 * draws.std()
    assert abs(null.sd / draws.std() - 1) < 0.2
    show(f"Modularity, {_SHUFFLES:,} shuffles, {len(friends):,} edges", ours, peer, "igraph")
    words = "modularity", "--by", "team", "--shuffles", _SHUFFLES, "--json"
    run = min(command(*words) for _ in range(2))
    assert abs(json.loads(run.result)["q"] - q) < 1e-9
    show("  the command, friendships recalled", run, peer, "igraph")


def detection(db: Database, friends: pd.DataFrame, network: Network, method: str) -> None:
    """The peer starts from arrays in memory and writes nothing."""

    def bare_infomap() -> list[int]:
        links = infomap.Network()
        links.add_links(np.column_stack([network.tails, network.heads]))
        modules = infomap.run(links, two_level=True, seed=1).modules()
        return [modules[node] for node in range(len(network.nodes))]

    def bare_leiden() -> list[int]:
        random.seed(0)
        return as_igraph(network).community_leiden("modularity").membership

    peer = timed(bare_infomap if method == "infomap" else bare_leiden, repeats=2)
    name, expected = method.title(), pd.Series(peer.result, network.nodes)
    library = "infomap" if method == "infomap" else "igraph"
    in_memory = timed(lambda: find_communities(friends, method, **_EVERY_SIZE), repeats=2)
    show(f"{name} on arrays", in_memory, peer, library)
    read = timed(afresh(db, lambda: modularity_by(db, method)), repeats=2)
    show(f"{name} from the database", read, peer, library)
    show("  friendships recalled", timed(lambda: modularity_by(db, method), 2), peer, library)
    written = timed(afresh(db, lambda: communities(db, method, **_EVERY_SIZE)))
    labels = read.result.labels
    stored = as_sets(written.result.set_index("user").community)
    assert stored == {users for users in as_sets(labels) if len(users) > 1}
    # Both methods are randomised, and ours meets the nodes in another order.
    assert adjusted_rand_score(labels[expected.index], expected) > 0.99 or method == "leiden"
    assert read.result.q > modularity(friends, expected).q - 0.001
    show(f"{name} from the database, and written back", written, peer, library)
    run = command("communities", "--method", method)
    show("  the command, found again under other size limits", run, peer, library)


def afresh(db: Database, work: Callable[[], Result]) -> Callable[[], Result]:
    """The work, with nothing recalled from earlier pulls."""

    def run() -> Result:
        shutil.rmtree(db.server.folder / "data" / "recalled")
        return work()

    return run


def load(db: Database, social: Social, folder: Path) -> pd.Series:
    """Loads the follows, a team for each user, and a tree of categories. Gives the teams."""
    ids = user_ids(np.arange(len(social.community))).astype(str)
    teams = pd.Series(social.community % 10, pd.Index(ids, name="id"), name="team")
    children = np.arange(1, _CATEGORIES_PER_USER * len(ids))
    parents = {"child": np.tile(children, 2), "parent": np.r_[children // 3, children // 2]}
    (folder / "wiki").mkdir()
    pd.DataFrame(parents).to_csv(folder / "wiki/category_parents.csv", index=False)
    (folder / "wiki/page_categories.csv").write_text("page,category\nA page,1\n")
    follows = social.write_follows(folder / "follows.csv")
    loader.load(db, follows=follows, users=teams.reset_index(), wikipedia=folder / "wiki")
    return teams


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--ego-twitter", type=Path, default=_EGO_TWITTER)
    options = parser.parse_args()
    users = int(200_000 * options.scale)
    social = social_graph(users, 50 * users)
    if options.ego_twitter.exists():
        cores("ego-Twitter", pd.read_csv(options.ego_twitter, sep=" ", header=None))
    else:
        cores("generated", pd.DataFrame({"a": social.followers, "b": social.followees}))
    with harness.scratch_home() as folder, connect() as db:
        teams = load(db, social, folder)
        del social
        pulling(db, "follows", pull.nodes(db, "members"), "FOLLOWS")
        pulling(db, "category_parents", pull.nodes(db, "categories"), "SUBCATEGORY_OF")
        friends = friendships(db)
        pulled = timed(afresh(db, lambda: friendships(db)), repeats=2)
        show(f"Friendships of {users:,} users: {len(friends):,}", pulled)
        show("  recalled", timed(lambda: friendships(db), repeats=2))
        network = Network.of(friends)
        network = network.among(network.degrees() > 0)[0]
        shuffles(friends, network, teams)
        for method in ("infomap", "leiden"):
            detection(db, friends, network, method)


if __name__ == "__main__":
    main()
