"""The whole study on the US House of 2022, checked against networkx."""

import json
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from oracle import Oracle
from studies import congress_sources, pairs

from twixonomy import analysis, study


@pytest.fixture(scope="module")
def report(module_db, data, tmp_path_factory):
    out = tmp_path_factory.mktemp("report")
    study.run(module_db, congress_sources(data), out, by="party", linker="given")
    return json.loads((out / "report.json").read_text())


@pytest.fixture(scope="module")
def tables(module_db, data, report):
    """User-page follows and the hierarchy, from the files, less what is cut or excluded."""

    def read(name):
        return pd.read_csv(data / f"{name}", dtype=str, keep_default_na=False)

    follows = read("congress/follows.csv.gz").query("follower != followee")
    followed = follows.merge(read("congress/links.csv"), left_on="followee", right_on="id")
    excluded = {row[0] for row in module_db.read("MATCH (c {excluded: true}) RETURN c.title")}
    cuts = set(pairs(module_db, "CUT_SUBCATEGORY_OF"))

    def walked(name, left_out):
        rows = map(tuple, read(name).to_numpy())
        return [row for row in rows if row[1] not in excluded and row not in left_out]

    return (
        list(zip(followed["follower"], followed["title"], strict=True)),
        walked("wikipedia/page_categories.csv.gz", ()),
        walked("wikipedia/category_parents.csv.gz", cuts),
    )


def test_it_holds_every_follow_and_no_cycle(module_db, report, cli):
    stats = cli("stats", "--json").json
    assert (stats["follows"], stats["links"], stats["categories"]) == (667_204, 1_167, 31_988)
    assert stats["subcategory_edges"] + stats["cut_edges"] == 37_784
    assert nx.is_directed_acyclic_graph(nx.DiGraph(pairs(module_db, "SUBCATEGORY_OF")))


def test_the_parties_are_the_communities(module_db, report, cli):
    mixing = cli("modularity", "--by", "party", "--json").json
    assert (mixing["q"], mixing["r"]) == pytest.approx((0.4453867347, 0.9024351886), abs=1e-10)
    sizes = analysis.communities(module_db)["community"].value_counts().tolist()
    assert sizes == pytest.approx([216, 211], abs=3)


def test_sem_agrees_with_networkx(module_db, tables, cli):
    oracle, interests = Oracle(*tables), analysis.Interests.pull(module_db)
    users = sorted({user for user, _ in tables[0]})[::60]
    for a, b in combinations(users, 2):
        for level in range(8):
            assert interests.similarity(a, b, level) == pytest.approx(oracle.sem(a, b, level), 1e-9)
    some = analysis.friendships(module_db)[::1500].astype(str)
    each_pair = some.melt(ignore_index=False).reset_index()[["value", "index"]]
    top = analysis.homophily(interests, some, each_pair).loc[7, ["clique", "connected"]]
    assert top.tolist() == pytest.approx([oracle.mean_sem(some.to_numpy(), 7)] * 2)
    shown = cli("similarity", *users[:2], "--level", 3, "--json").json["similarity"]
    assert shown == pytest.approx(oracle.sem(*users[:2], 3), 1e-9)


def test_connected_exceeds_expected_until_interests_are_redrawn(module_db, report, tables):
    finding = report["finding"]
    values = [finding[name] for name in ("connected", "clique", "expected", "random")]
    assert values == pytest.approx([0.684, 0.600, 0.513, 0.428], abs=0.005)
    assert (finding["communities"], finding["p"], finding["interval"]) == (2, 1 / 200, None)
    assert 0.1 < report["without_member_pages"]["effect"] < finding["effect"]

    followed = pd.DataFrame(tables[0], columns=["user", "page"]).drop_duplicates()
    pages, random = followed["page"].unique(), np.random.default_rng(0)
    redrawn = [
        (user, page)
        for user, length in followed["user"].value_counts().items()
        for page in random.choice(pages, length, replace=False)
    ]
    interests = analysis.Interests.from_frames(*map(pd.DataFrame, (redrawn, *tables[1:])))
    friends, members = analysis.friendships(module_db), analysis.communities(module_db)
    row = analysis.homophily(interests, friends, members, max_level=2, draws=99).iloc[2]
    assert row["connected"] > row["random"] + 0.02  # long lists look alike, which fools Random
    assert row["connected"] == pytest.approx(row["expected"], abs=0.003)
    assert row["p"] > 0.05
