"""The US House's following lists, under a real slice of Wikipedia."""

from dataclasses import replace

import numpy as np
import pytest
from oracle import Oracle
from studies import congress_sources

from twixonomy import loader
from twixonomy.analysis.experiments.inquiry import Inquiry
from twixonomy.analysis.experiments.levels import homophily
from twixonomy.analysis.semantics.ragged import Ragged
from twixonomy.study.steps import build


@pytest.fixture(scope="module")
def congress(data, module_db):
    loader.load(module_db, **congress_sources(data))
    build(module_db, "given")
    return Inquiry(module_db, draws=39)


def test_sem_agrees_with_networkx(module_db, congress):
    tables = (
        "MATCH (u:Population)-[:FOLLOWS]->()-[:REFERS_TO]->(p) RETURN u.id, p.title",
        "MATCH (p)-[:IN_CATEGORY]->(c) WHERE c.depth > 0 RETURN p.title, c.title",
        "MATCH (c)-[:SUBCATEGORY_OF]->(p) WHERE p.depth > 0 RETURN c.title, p.title",
    )
    oracle = Oracle(*(list(map(tuple, module_db.read(cypher))) for cypher in tables))
    some = congress.friendships[::1500].astype(str)
    for level in (0, 2, 7):
        wanted = [oracle.sem(a, b, level) for a, b in some.to_numpy()]
        found = [congress.interests.similarity(a, b, level) for a, b in some.to_numpy()]
        assert found == pytest.approx(wanted, abs=1e-12)
    each_pair = some.melt(ignore_index=False).reset_index()[["value", "index"]]
    table = homophily(congress.interests, some, each_pair)
    assert table.loc[7, ["clique", "connected"]].tolist() == pytest.approx([np.mean(wanted)] * 2)


def test_connected_exceeds_expected(congress):
    found = congress.finding()
    values = found.connected, found.clique, found.expected, found.random
    assert values == pytest.approx((0.684, 0.600, 0.513, 0.428), abs=0.005)
    assert (found.communities, found.p, found.interval) == (2, 1 / 40, None)
    assert 0.1 < congress.finding_without_member_pages().effect < found.effect


def test_it_does_not_once_interests_are_redrawn_with_list_lengths_kept(congress):
    pages, random = congress.interests.pages, np.random.default_rng(0)
    popularity = np.bincount(pages.items) / len(pages.items)
    lists = [random.choice(len(popularity), size, False, popularity) for size in pages.lengths]
    redrawn = replace(congress.interests, pages=Ragged.of_lengths(pages.lengths, np.hstack(lists)))
    row = homophily(redrawn, congress.friendships, congress.memberships["infomap"], 2, 39).iloc[2]
    assert row["connected"] > row["random"] + 0.03
    assert row["effect"] == pytest.approx(0, abs=0.005)
    assert row["p"] > 0.05
