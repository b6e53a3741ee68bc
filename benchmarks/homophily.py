"""Homophily against SciPy's sparse products with scikit-learn's normalisation.

At scale 1, the first 5,000 users of a graph of 200,000 are the population, in communities of 50 to
1000, under 2 million categories. `--alone` takes a million users, without the peer or Neo4j.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from benchmarks import hierarchy
from benchmarks.harness import arguments, command, scratch_home, show, timed
from benchmarks.social import social_graph, user_ids
from twixonomy import loader
from twixonomy.analysis.experiments.levels import homophily
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.store import connect
from twixonomy.study.steps import build

MAX_LEVEL = 7
WEIGHTS = 2 * np.exp(-0.5 * (np.arange(MAX_LEVEL + 1) + 1))


class Data(NamedTuple):
    wiki: hierarchy.Hierarchy
    follows: pd.DataFrame
    links: pd.DataFrame
    user_pages: pd.DataFrame
    friendships: pd.DataFrame
    memberships: pd.DataFrame


def generate(scale: float, users: int, members: int, follows_each: int) -> Data:
    social = social_graph(users, follows_each * users)
    wiki = hierarchy.generate(scale, pages=len(social.famous))
    # Whole communities only, so that all are within the size limits.
    members = int(np.searchsorted(social.community, social.community[members - 1], "right"))
    own = social.followers < members
    a, b = social.followers[own], social.followees[own]
    keys = np.sort(np.minimum(a, b) << 32 | np.maximum(a, b))
    mutual = keys[1:][keys[1:] == keys[:-1]]
    page = np.full(users, -1)
    page[social.famous] = np.arange(len(social.famous))
    topical = page[b] >= 0
    titles = pd.Categorical.from_codes(page[b[topical]], categories=pd.Index(wiki.pages))
    return Data(
        wiki,
        pd.DataFrame({"follower": user_ids(a), "followee": user_ids(b)}),
        pd.DataFrame({"id": user_ids(social.famous), "title": wiki.pages}),
        pd.DataFrame({"user": user_ids(a[topical]), "page": titles}),
        pd.DataFrame({"a": user_ids(mutual >> 32), "b": user_ids(mutual & 0xFFFFFFFF)}),
        pd.DataFrame(
            {"user": user_ids(np.arange(members)), "community": social.community[:members]}
        ),
    )


def matrix(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    ends = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), bool), ends), shape=shape)


def peer(interests: Interests, data: Data) -> np.ndarray:
    """Clique and Connected by level. It starts from the same numbered nodes as we do."""
    users, nodes, above = len(interests.users), len(interests.hierarchy.titles), interests.hierarchy
    follows = matrix(interests.pages.owners, interests.pages.items, (users, nodes))
    parents = matrix(above.parents.owners, above.parents.items, (nodes, nodes))
    a, b = (interests.positions(data.friendships[end]) for end in "ab")
    friends = matrix(a[(a >= 0) & (b >= 0)], b[(a >= 0) & (b >= 0)], (users, users))
    members = pd.Series(interests.positions(data.memberships["user"]))
    found = []
    for _, community in members[members >= 0].groupby(data.memberships["community"]):
        rows, n = community.to_numpy(), len(community)
        inside = friends[rows][:, rows].astype(float)
        seen = frontier = follows[rows]
        vectors = sparse.csr_array(frontier.shape)
        for level, weight in enumerate(WEIGHTS):
            if level:
                frontier = (frontier @ parents) > seen
                seen = seen + frontier
            vectors = vectors + weight * frontier
            unit = normalize(vectors)
            clique = (np.square(unit.sum(axis=0)).sum() - n) / (n * (n - 1))
            found.append([clique, (inside @ unit).multiply(unit).sum() / inside.nnz])
    return np.reshape(found, (-1, len(WEIGHTS), 2)).mean(axis=0)


def in_python(data: Data, alone: bool) -> None:
    tables = data.user_pages, data.wiki.page_categories, data.wiki.category_parents
    indexing = timed(lambda: Interests.from_frames(*tables))
    interests = indexing.result
    reach = np.median([len(interests.of(user, MAX_LEVEL)) for user in interests.users[:50]])
    print(
        f"{len(interests.users):,} users, {len(data.user_pages):,} follows of pages, "
        f"{len(data.friendships):,} friendships; the median user reaches {reach:,.0f} nodes"
    )
    show("Interests.from_frames", indexing)
    given = interests, data.friendships, data.memberships
    homophily(interests, data.friendships, data.memberships[:50], 1, draws=1)  # compile
    repeats, draws = (1, 39) if alone else (3, 199)
    ours = timed(lambda: homophily(*given, MAX_LEVEL), repeats)
    theirs = None if alone else timed(lambda: peer(interests, data))
    if theirs:
        found = ours.result[["clique", "connected"]]
        np.testing.assert_allclose(found, theirs.result, rtol=0, atol=1e-9)
    show("Clique and Connected, levels 0 to 7", ours, theirs, "SciPy")
    null = timed(lambda: homophily(*given, 2, draws))
    show(
        f"{draws} draws of Expected, and as many shuffles, at level 2", null, theirs, "SciPy, once"
    )


def by_command(data: Data, folder: Path) -> None:
    a, b = map(str, data.user_pages["user"].unique()[:2])
    with connect() as db:
        wiki = data.wiki.save(folder / "wikipedia")
        loader.load(db, follows=data.follows, links=data.links, wikipedia=wiki)
        build(db, "given")
        show("Interests.pull", pulled := timed(lambda: Interests.pull(db)))
    for level in (2, MAX_LEVEL):
        runs = [command("similarity", a, b, "--level", level, "--json") for _ in range(3)]
        wanted = pulled.result.similarity(a, b, level)
        np.testing.assert_allclose(json.loads(runs[0].result)["similarity"], wanted, atol=1e-9)
        show(f"twixonomy similarity --level {level}, warm", min(runs))
    command("communities")
    show("twixonomy homophily", command("homophily"))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--alone", action="store_true")
    parser.add_argument("--no-database", action="store_true")
    options = parser.parse_args()
    *sizes, follows_each = (1_000_000, 1_000_000, 50) if options.alone else (200_000, 5000, 90)
    users, members = (round(size * options.scale) for size in sizes)
    data = generate(options.scale, users, members, follows_each)
    in_python(data, options.alone)
    if not (options.alone or options.no_database):
        with scratch_home() as folder:
            by_command(data, folder)


if __name__ == "__main__":
    main()
