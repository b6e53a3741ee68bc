"""The library, the commands and Neo4j Browser, on the demo's sample."""

import io
import sys
import webbrowser
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from chromium import chromium_page

from twixonomy import loader
from twixonomy.analysis.exploration.summary import group_interests, top_interests
from twixonomy.analysis.network.detection import communities
from twixonomy.analysis.network.friends import friendships
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.taxonomy.build import build_twixonomy
from twixonomy.queries.explore.browser import browser_url
from twixonomy.queries.explore.library import library
from twixonomy.store import Database, state
from twixonomy.store.connection import Address
from twixonomy.study.sample import ROOT, write_sample


@pytest.fixture(scope="module", autouse=True)
def db(module_db, tmp_path_factory):
    loader.load(module_db, **write_sample(tmp_path_factory.mktemp("sample")))
    loader.link(module_db, "given")
    build_twixonomy(module_db, ROOT)
    communities(module_db)
    return module_db


@pytest.mark.parametrize("name", library())
def test_every_query_runs_as_it_stands(db, cli, name):
    query = library()[name]
    rows = [row.data() for row in db.read(query.text, **query.example)]
    # Browser's `:param {k: 5}` sends 5.0.
    floats = {key: float(v) if isinstance(v, int) else v for key, v in query.example.items()}
    assert [row.data() for row in db.read(f"CYPHER 25 {query.text}", **floats)] == rows
    assert len(cli("query", name, "--json").json) == len(rows) > 0


def test_everything_is_under_the_root_and_an_empty_answer_says_why(db, cli):
    def rows(name):
        return cli("query", name, "--param", f"category={ROOT}", "--param", "limit=9999", "--json")

    assert len(rows("category_pages").json) == db.read("RETURN COUNT { (:Page:Twixonomy) }")[0][0]
    topical = "RETURN COUNT { (m:Population) WHERE EXISTS { (m)-[:FOLLOWS]->()-[:REFERS_TO]->() } }"
    assert len(rows("audience").json) == db.read(topical)[0][0]
    (excluded,) = db.read("MATCH (c:Category {excluded: true}) RETURN min(c.title)")[0]
    assert "it is excluded" in cli("query", "audience", "--param", f"category={excluded}").err


def test_query_lists_and_prints(cli):
    listed = {row["name"]: row["parameters"] for row in cli("query", "--json").json}
    assert listed["best_paths"] == ["title", "k"]
    assert cli("query", "best-paths", "--cypher").out == library()["best_paths"].text
    assert cli("query", "paths", "--cypher", "--json").json == {"text": library()["paths"].text}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("query nothing", "There are: ancestors"),
        ("query paths --param titel=NASA", "It takes: title"),
        ("query paths --param NASA", "K=V"),
        ("query best_paths --param k=many", "whole number"),
        ("query best_paths --param k=1001", "to 1,000"),
        ("query community_pages --param community=99", "no infomap community 99"),
        ("query friends --param user=nobody", "no user"),
        ("infer nobody", "no user"),
        ("nearest demo_taylor_swift", "not a member of its population"),
        ("paths Beyonsé", "Close to it: Beyoncé"),
        ("interests", "either a USER or --community"),
        ("interests demo_taylor_swift", "follows no account that has a page"),
        ("interests --community 99", "no infomap community 99"),
        ("draw demo_001 --out picture.png", "ends in .svg"),
    ],
)
def test_bad_input_is_explained(cli, arguments, complaint):
    outcome = cli(*arguments.split())
    assert (outcome.code, outcome.out) == (1, "")
    assert complaint in outcome.err


def test_a_title_that_the_output_cannot_encode_is_escaped(cli, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
        assert cli("paths", "Nikola Jokić").code == 0
    assert rb"Nikola Joki\u0107 > " in pipe.buffer.getvalue()


def test_paths_are_readable(cli):
    assert (
        "Stephen Curry > NBA players > Basketball players > " in cli("paths", "stephen curry").out
    )
    assert len(cli("paths", "NASA", "--best", 1, "--json").json) == 1


def test_friends_are_the_networks(db, cli):
    pairs = friendships(db).to_numpy()
    expected = set(pairs[(pairs == "synthetic-001").any(axis=1)].flat) - {"synthetic-001"}
    found = cli("query", "friends", "--param", "limit=1000", "--json").json
    assert {row["id"] for row in found} == expected


@pytest.mark.parametrize("ranking", ["distinctive", "activation"])
def test_interests_find_the_planted_topics(cli, ranking):
    for subject, topic in ("--community=2", "Basketball"), ("@DEMO_001", "Popular music"):
        found = cli("interests", subject, "--ranking", ranking, "--json").json
        assert found[0]["category"] == topic
        assert len({row["category"] for row in found}) == len(found)


def test_a_community_has_the_same_interests_with_and_without_the_database(db):
    together = group_interests(Interests.pull(db), communities(db), count=8)
    for community in (1, 4):
        expected = together[together["community"] == community].drop(columns="community")
        found = top_interests(db, community=community)
        assert found.round(6).to_numpy().tolist() == expected.round(6).to_numpy().tolist()


def test_draw_writes_a_communitys_layers(cli, tmp_path):
    out = tmp_path / "new" / "c.svg"
    assert cli("draw", "--community", 2, "--out", out, "--json").json == {"files": [str(out)]}
    words = set(ElementTree.parse(out).getroot().itertext())
    assert {"LeBron James", "Basketball", "Sports"} <= words


def test_a_stale_build_is_refused_where_it_matters(db, cli):
    state.invalidate(db, "twixonomy")
    try:
        for arguments in ("paths NASA", "query top_categories", "interests demo_001"):
            assert "Run `twixonomy build`" in cli(*arguments.split()).err
        assert cli("query", "glimpse").code == 0
        assert parse_qs(urlsplit(browser_url(db)).query)["arg"] == [
            library()["glimpse"].text.strip()
        ]
    finally:
        build_twixonomy(db)


@pytest.mark.parametrize("opens", [True, False])
def test_browser_prints_the_address_and_never_the_password(db, cli, monkeypatch, opens):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or opens)
    outcome = cli("db", "browser")
    assert opened == [outcome.out.strip()]
    assert ("Open that address" in outcome.err) != opens
    assert "twixonomy db env" in outcome.err
    assert db.address.password not in outcome.out + outcome.err


def test_the_address_for_your_own_server(db):
    uri, username, password, _ = db.address
    with Database(Address(uri, username, password, "neo4j")) as own:
        url = browser_url(own)
    assert url.startswith("http://127.0.0.1:7474/browser/?")
    form = parse_qs(urlsplit(url).query)
    assert (form["dbms"], form["db"]) == ([uri.replace("//", "//neo4j@")], ["neo4j"])


def drop(page, path):
    transfer = page.evaluate_handle(
        """([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [path.name, list(path.read_bytes())],
    )
    for event in ("dragenter", "dragover", "drop"):
        page.get_by_test_id("stream").dispatch_event(event, {"dataTransfer": transfer})


def test_from_signing_in_to_a_styled_hypernym_path_on_loopback(db, cli, tmp_path):
    assert cli("query", "--export", tmp_path).code == 0
    with chromium_page() as (page, requested):
        page.set_default_timeout(90_000)
        page.goto(cli("db", "browser", "--json").json["url"])
        page.get_by_test_id("password").fill(db.address.password)
        page.get_by_test_id("connect").click()
        page.get_by_test_id("frameCommand").filter(has_text=":play start").wait_for()
        page.get_by_test_id("editor-Run").click()
        page.locator("g.node", has_text="Sports").first.wait_for()

        drop(page, tmp_path / "twixonomy.grass")
        page.get_by_test_id("styleResetButton").wait_for()
        drop(page, tmp_path / "twixonomy.zip")
        page.get_by_test_id("navigationFavorites").click()
        page.get_by_test_id("expandFolder-twixonomy").click()
        for name, sign in ("1. Set the parameters", "Stephen Curry"), ("best_paths", "Displaying"):
            favourite = page.get_by_test_id("savedScriptListItem").filter(has_text=name)
            favourite.get_by_test_id("savedScriptsButton-Run").click()
            frame = page.get_by_test_id("frame").first
            frame.get_by_test_id("frameContents").filter(has_text=sign).wait_for()
        for caption, colour in ("Taylor", "#F0B04A"), ("Culture", "#2F6FB0"):
            circle = frame.locator("g.node", has_text=caption).locator("circle.b-outline")
            assert circle.get_attribute("fill") == colour
    assert {urlsplit(url).hostname for url in requested} - {None} == {"127.0.0.1"}
