"""`examine` and the commands, on a small study in Neo4j."""

from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from oracle import Oracle
from populations import interests_of, population, rows
from studies import fill

from twixonomy.analysis.experiments import inquiry
from twixonomy.analysis.experiments.findings import examine
from twixonomy.analysis.experiments.levels import homophily
from twixonomy.analysis.semantics import scoring
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.store import InputError
from twixonomy.study.steps import build

PEOPLE = population(0, homophily=0.8)
FOLLOWS, FILED, PARENTS = PEOPLE.tables
FRIENDS = rows(PEOPLE.friendships)

# Member 1 has the page Senator, which also has an account outside the population, "office".
SENATORS = sorted({(b if a == "1" else a, "Senator") for a, b in FRIENDS if "1" in (a, b)})
OFFICE_FOLLOWER = SENATORS[0][0]
TABLES = FOLLOWS + SENATORS, FILED, PARENTS


@pytest.fixture(scope="module")
def study(module_db):
    fill(
        module_db,
        follows=[(user, f"account {page}") for user, page in FOLLOWS]
        + [pair for a, b in FRIENDS for pair in [(a, b), (b, a)]]
        + [(OFFICE_FOLLOWER, "office"), ("quiet", "2"), ("2", "quiet")],
        users=[{"id": "0", "screen_name": "Ada"}, {"id": "5", "screen_name": "Bo"}],
        links=[(f"account {page}", str(page)) for page in range(120)]
        + [("1", "Senator"), ("office", "Senator")],
        page_categories=FILED + [(str(page), "Unseen") for page in range(120)],
        category_parents=[*PARENTS, ("Unseen", "3")],
        pages=[("Senator", "A page in no category")],
        hidden=["Unseen"],
    )
    build(module_db, "given")
    return module_db


@pytest.fixture(scope="module")
def findings(study):
    return examine(study, min_size=5, draws=39)


@pytest.mark.parametrize("levels", ["user", "population"])
def test_two_users_pulled_alone_are_as_in_the_population(study, levels):
    whole = Interests.pull(study, levels=levels)
    two = Interests.pull(study, ["@ADA", 5], levels=levels, max_level=3)
    wanted = pytest.approx(Oracle(*TABLES, levels=levels).sem("0", "5", 3))
    assert two.similarity("ada", "@bo", 3) == whole.similarity("0", "Bo", 3) == wanted
    assert len(two.hierarchy.titles) < len(whole.hierarchy.titles)


def test_a_level_above_those_pulled_is_refused(study):
    with pytest.raises(InputError, match="pulled up to level 1, not 2"):
        Interests.pull(study, max_level=1).similarity("0", "5")


def test_the_finding_is_that_of_the_same_tables_without_a_database(findings):
    memberships = findings.memberships.query("method == 'infomap'")[["user", "community"]]
    outside = [*FOLLOWS, (OFFICE_FOLLOWER, "Senator")], FILED, PARENTS
    for finding, tables in [(findings.finding, TABLES), (findings.without_member_pages, outside)]:
        row = homophily(interests_of(tables), findings.friendships, memberships, 2, 39).iloc[2]
        assert (finding.clique, finding.connected, finding.random, finding.p) == pytest.approx(
            row[["clique", "connected", "random", "p"]].tolist()
        )
        assert finding.expected == pytest.approx(row["expected"], abs=0.005)
        assert finding.effect > 0.05
    assert findings.member_page_share == (len(SENATORS) - 1) / len(TABLES[0])
    assert (findings.members, findings.without_interests, findings.inferable) == (101, 1, 1)


def test_pooling_takes_the_communities_of_all_three_methods_together(findings):
    memberships = findings.memberships
    together = memberships.assign(
        community=memberships["method"] + memberships["community"].map(str)
    )
    wanted = homophily(
        findings.interests, findings.friendships, together[["user", "community"]], 2, 39
    )
    pooled = findings.by_level.query("method == 'pooled' and level <= 2")
    assert findings.by_level["method"].unique().tolist() == ["pooled", "infomap", "kcore", "ego"]
    np.testing.assert_allclose(pooled[wanted.columns], wanted, atol=1e-12)


def test_a_large_study_is_tested_on_a_sample_but_measured_whole(study, findings, monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_USERS", 25)
    monkeypatch.setattr(inquiry, "_SAMPLED_USERS", 30)
    sampled, whole = inquiry.Inquiry(study, min_size=5, draws=39).finding(), findings.finding
    assert 0 < sampled.communities_tested < sampled.communities == whole.communities_tested
    assert (sampled.connected, sampled.p) == pytest.approx((whole.connected, whole.p))
    assert sampled.expected == pytest.approx(whole.expected, abs=0.02)


def test_without_communities_the_findings_say_why_and_keep_their_columns(study, findings):
    bare = examine(study, min_size=90)
    assert bare.finding is None
    assert "No infomap community has 90 to 1000 members. The sizes found are 2" in bare.notes[0]
    assert len(bare.notes) == 3
    assert bare.by_level.empty
    pd.testing.assert_frame_equal(bare.auc, findings.auc)
    for field in fields(bare):
        if isinstance(table := getattr(bare, field.name), pd.DataFrame):
            assert list(table) == list(getattr(findings, field.name))


def test_similarity_explains_itself(study, cli):
    found = cli("similarity", "@ada", "5", "--level", 1, "--alpha", 1, "--top", 99, "--json").json
    assert found["similarity"] == pytest.approx(Oracle(*TABLES, alpha=1).sem("0", "5", 1))
    parts = [row["contribution"] for row in found["categories"] + found["pages"]]
    assert sum(parts) == pytest.approx(found["similarity"])
    assert "level_a" in cli("similarity", "ada", "bo").out
    refused = cli("similarity", "ada", "quiet")
    assert refused.code == 1
    assert "quiet follows no account that has a page" in refused.err


def test_nearest_and_infer(findings, cli):
    nearest = cli("nearest", "ada", "--top", 3, "--json").json
    assert [row["user"] for row in nearest] == findings.interests.nearest("0", 3)["user"].tolist()
    inferred = cli("infer", "--top", 500, "--json").json
    assert {(row["user"], row["title"], row["inferred"]) for row in inferred} == {
        ("quiet", page, True) for user, page in TABLES[0] if user == "2"
    }


@pytest.mark.parametrize(
    ("words", "table"),
    [
        ("homophily --pooled --min-size 5 --draws 39", "by_level"),
        ("experiment coverage", "coverage"),
        ("experiment sem-k --min-size 5", "sem_k"),
        ("experiment density --min-size 5", "density"),
        ("experiment categories", "categories"),
        ("experiment auc", "auc"),
        ("experiment inference", "inference"),
    ],
)
def test_each_command_gives_the_findings_table_and_its_figure(
    findings, cli, tmp_path, words, table
):
    found = pd.DataFrame(cli(*words.split(), "--json", "--figure", tmp_path / "a.svg").json)
    wanted = getattr(findings, table)
    assert len(found) > 1
    pd.testing.assert_frame_equal(found.astype(wanted.dtypes), wanted)
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_homophily_without_communities_gives_the_sizes_found(study, cli):
    refused = cli("homophily", "--min-size", 90)
    assert refused.code == 1
    assert "The sizes found are" in refused.err
