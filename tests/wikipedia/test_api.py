import time
from urllib.parse import urlencode

import pytest
from loopback import Reply, serving
from mediawiki import action_api, contents
from studies import fill, pairs

from twixonomy.loader.wikipedia import api, api_client
from twixonomy.loader.wikipedia.api import api_input
from twixonomy.store import InputError, ServiceError

LAG = {"error": {"code": "maxlag", "info": "Waiting for all: 6 seconds lagged."}}


class Wiki:
    """The API, after any replies in `first`."""

    def __init__(self):
        self.first = []

    def __call__(self, request):
        return (self.first and self.first.pop(0)) or action_api(request)

    @property
    def asked(self):
        return {title for request in self.requests for title in request.query["titles"].split("|")}


@pytest.fixture
def wiki(tmp_path, monkeypatch):
    wiki = Wiki()
    with serving(wiki) as server:
        monkeypatch.setenv("TWIXONOMY_CACHE", str(tmp_path))
        monkeypatch.setenv("TWIXONOMY_WIKI_API_URL", f"{server.url}/w/api.php")
        wiki.requests = server.requests
        yield wiki


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(time, "sleep", seconds.append)
    return seconds


def test_names_bring_their_pages_namesakes_and_ancestors(wiki):
    names = [
        "Lady Byron's daughter",
        "mercury",
        "Nobody",
        "Loop A",
        "Elsewhere",
        "Talk:Ada Lovelace",
    ]
    source = api_input("enwiki", names)
    assert source.root == "Main topic classifications"
    tables, skipped = contents(source)
    assert tables["pages"] == {
        ("Ada Lovelace", "English mathematician (1815–1852)", "Q7259", False),
        ("Mercury", None, None, True),
        ("Mercury (planet)", None, None, False),
    }
    assert tables["aliases"] == {("Lady Byron's daughter", "Ada Lovelace")}
    assert tables["page_categories"] == {
        ("Ada Lovelace", "Mathematicians"),
        ("Ada Lovelace", "Stubs"),
        ("Ada Lovelace", "Pageless é"),
        ("Mercury (planet)", "Planets"),
    }
    assert tables["category_parents"] == {
        ("Mathematicians", "Science"),
        ("Planets", "Science"),
        ("Science", "Main topic classifications"),
    }
    assert {title for title, hidden in tables["categories"] if hidden} == {"Stubs"}
    assert "Worlds" not in dict(tables["categories"])
    assert skipped == {"name with no article": 4}


@pytest.mark.parametrize(
    "name",
    [
        "Dr. Ada Lovelace, PhD 🌍",
        "ADA LOVELACE",
        "AdaLovelace",
        "Ada K. Lovelace",
        "ada lovelace | maths",
    ],
)
def test_display_names_are_tried_without_what_people_add(wiki, name):
    tables, _ = contents(api_input("enwiki", [name]))
    assert [page[0] for page in tables["pages"]] == ["Ada Lovelace"]
    assert "aliases" not in tables


def test_requests_are_polite(wiki, monkeypatch):
    monkeypatch.setenv("TWIXONOMY_CONTACT", "me@example.org")
    names = [f"Name {letter * n}" for n in range(1, 81) for letter in "a漢"]
    contents(api_input("enwiki", names))
    assert wiki.asked >= set(names)
    for request in wiki.requests:
        assert len(urlencode(request.query)) < 8000
        assert request.query["maxlag"] == "5"
        assert request.headers["User-Agent"].startswith("twixonomy/")
        assert "(me@example.org)" in request.headers["User-Agent"]


def test_lag_and_rate_limits_are_waited_out(wiki, waits):
    wiki.first = [
        Reply(LAG, headers={"Retry-After": 7}),
        Reply(status=429, headers={"Retry-After": 11}),
    ]
    tables, _ = contents(api_input("enwiki", ["NA"]))
    assert (waits, tables["page_categories"]) == ([7, 11], {("NA", "Science")})


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([Reply(LAG)] * api_client.LAG_TRIES, "6 seconds lagged"),
        ([Reply("Set a User-Agent", 403)], "HTTP 403"),
        ([Reply("<html>")], "JSONDecodeError"),
        ([Reply({"error": {"code": "readapidenied", "info": "Log in."}})], "Log in"),
    ],
)
def test_a_failure_is_explained_and_the_next_run_carries_on(wiki, waits, replies, cause):
    wiki.first = [None, *replies]
    with pytest.raises(ServiceError, match=cause):
        contents(api_input("enwiki", ["NA"]))
    wiki.requests.clear()
    assert contents(api_input("enwiki", ["NA"]))[0]["page_categories"] == {("NA", "Science")}
    assert "NA" not in wiki.asked


def test_the_cache_answers_until_it_is_old(wiki, monkeypatch):
    first = contents(api_input("enwiki", ["Mercury", "Nobody"]))
    asked = len(wiki.requests)
    assert contents(api_input("enwiki", ["Nobody", "Mercury"])) == first
    assert len(wiki.requests) == asked
    monkeypatch.setattr(api_client, "CACHE_SECONDS", -1)
    assert contents(api_input("enwiki", ["Mercury", "Nobody"])) == first
    assert len(wiki.requests) == 2 * asked


def test_jobs_that_the_api_cannot_do_are_refused_at_once(wiki, monkeypatch):
    monkeypatch.setattr(api, "MOST_NAMES", 1)
    for name, names, why in [
        ("enwiki", ["A", "B"], "Load the dump"),
        ("enwiki", [" "], "no names"),
        ("enwiki-20260101", ["A"], "only today's"),
        ("English", ["A"], "not the name of a wiki"),
    ]:
        with pytest.raises(InputError, match=why):
            api_input(name, names)
    assert not wiki.requests


def test_the_command_looks_up_the_followed_accounts(wiki, cli, db):
    fill(db, follows=[("1", "2")], users=[{"id": "2", "name": "Dr. ADA LOVELACE 🌍"}])
    assert cli("load", "wikipedia", "enwiki", "--api").code == 0
    assert set(pairs(db, "SUBCATEGORY_OF")) == {
        ("Mathematicians", "Science"),
        ("Science", "Main topic classifications"),
    }
