import pandas as pd
import pytest
from studies import fill, pairs

from twixonomy import loader
from twixonomy.loader.linking import auto
from twixonomy.loader.linking.review import explain_link
from twixonomy.store import InputError, StateError
from twixonomy.store.state import State

LONG_ID = "1082790600292925440"
PAGES = [
    ("Sigur Rós", "Icelandic rock band"),
    ("Brian Wilson", "American musician"),
    ("Brian Wilson (baseball)", "American baseball pitcher"),
    ("Andy Roddick", "American tennis player"),
]
USERS = [
    {"id": "1", "screen_name": "sigurros", "name": "Sigur Rós", "description": "New album out now"},
    {"id": "2", "screen_name": "bw38", "name": "Brian Wilson", "description": "Pitcher"},
    {"id": "3", "screen_name": "bwilson83", "name": "Brian Wilson", "description": "Accountant"},
    {"id": LONG_ID, "screen_name": "andy_roddick", "name": "Andy Roddick", "description": "=1+1"},
    {"id": "5", "screen_name": "nobody", "name": "No One", "title": "Andy Roddick"},
]


def links(db):
    found = db.read("MATCH (u)-[r:REFERS_TO]->(p) RETURN u.id, p.title, r.method")
    return {user: (title, method) for user, title, method in found}


def test_auto_is_the_default_and_a_choice_is_remembered(db):
    fill(db, users=USERS, pages=PAGES)
    assert loader.link(db) == {"auto": 2}
    assert pairs(db, "REFERS_TO") == [("1", "Sigur Rós"), ("2", "Brian Wilson (baseball)")]
    step = State.of(db).steps["link"]
    assert loader.link(db) == {"auto": 2}
    assert State.of(db).steps["link"] == step

    assert loader.link(db, "given") == {}
    fill(db, links=[("3", "Andy Roddick")])
    assert loader.link(db) == {"given": 1}
    with pytest.raises(InputError, match="given, auto, babelfy"):
        loader.link(db, "guess")


def test_other_weights_outdate_the_links(db, monkeypatch, tmp_path):
    fill(db, users=USERS, pages=PAGES)
    monkeypatch.setattr(auto, "WEIGHTS_FILE", tmp_path / "weights.csv")
    auto.WEIGHTS_FILE.write_text("old")
    assert loader.link(db) == {"auto": 2}
    monkeypatch.setitem(auto.WEIGHTS, "candidate", -20.0)
    auto.WEIGHTS_FILE.write_text("new")
    assert loader.link(db) == {}


def test_an_empty_study_is_refused(db):
    with pytest.raises(StateError, match="empty"):
        loader.link(db)


def test_what_the_user_says_wins(db):
    fill(
        db,
        users=USERS,
        pages=PAGES,
        aliases=[("Sigur Ros", "Sigur Rós")],
        page_accounts=[("Sigur Rós", "1"), ("Brian Wilson", "3"), ("Andy Roddick", LONG_ID)],
        links=[("2", None), ("3", "Andy Roddick"), (LONG_ID, "Not loaded")],
        rejected=[("1", "Sigur Ros")],
    )
    loader.link(db)
    assert links(db) == {"3": ("Andy Roddick", "given")}
    reasons = [explain_link(db, user)["reason"][0] for user in ("1", "2", "3", LONG_ID, "5")]
    for reason, words in zip(
        reasons, ("rejected", "no page", "gave this link", "not loaded", "No title"), strict=True
    ):
        assert words in reason


def test_wikidata_ids_outrank_handles(db):
    accounts = {
        "By id": ["1"],
        "Old handle": ["@one"],
        "Handle changed hands": ["@two", "999"],
        "By handle": ["@three"],
        "Band": ["@four"],
        "Its singer": ["@four"],
        "Mercury": ["5"],
    }
    handles = ["one", "two", "Three", "four", "five"]
    fill(
        db,
        users=[{"id": str(n), "screen_name": handle} for n, handle in enumerate(handles, 1)],
        pages=[(title, None) for title in accounts],
        disambiguations=["Mercury"],
        page_accounts=[(title, user) for title, users in accounts.items() for user in users],
    )
    loader.link(db)
    assert links(db) == {"1": ("By id", "wikidata"), "3": ("By handle", "wikidata")}


def test_a_disambiguation_page_is_never_linked(db):
    fill(db, users=USERS, pages=PAGES, disambiguations=["Sigur Rós"])
    loader.link(db)
    assert list(links(db)) == ["2"]


def test_what_else_followers_follow_settles_a_close_call(db):
    fans = [(f"t{n}", account) for n in range(20) for account in (LONG_ID, "6")]
    others = [(f"m{n}", "1") for n in range(200)]
    pages = [*PAGES, ("Venus Williams", "American tennis player")]
    fill(db, users=USERS, pages=pages, follows=fans)
    loader.link(db)
    assert LONG_ID not in links(db)
    fill(db, follows=others, links=[("6", "Venus Williams")])
    loader.link(db)
    assert links(db)[LONG_ID] == ("Andy Roddick", "auto")
    assert "followed alongside" in explain_link(db, "@Andy_Roddick")["reason"][0]


def test_close_calls_are_exported_corrected_and_kept(db, cli, tmp_path):
    fill(db, users=USERS, pages=PAGES)
    file = tmp_path / "doubts.csv"
    assert cli("link", "--doubtful", file, "--json").json == [{"method": "auto", "links": 2}]
    table = pd.read_csv(file, dtype=str).set_index("id")
    assert table.loc[LONG_ID, ["title", "description"]].tolist() == ["Andy Roddick", "'=1+1"]

    table.loc[LONG_ID, "verdict"] = "yes"
    table.loc["2", ["title", "verdict"]] = "Brian Wilson (baseball)", "no"
    table.to_csv(file)
    assert cli("load", "links", file).code == 0
    for linker in ("given", "auto"):
        assert cli("link", "--linker", linker).code == 0
    assert links(db) == {"1": ("Sigur Rós", "auto"), LONG_ID: ("Andy Roddick", "given")}


def test_explain_shows_the_pages_passed_over(db, cli):
    fill(db, users=USERS, pages=PAGES)
    rows = cli("link", "--explain", "@bwilson83", "--json").json
    assert [(row["title"], row["linked"]) for row in rows] == [
        ("Brian Wilson", False),
        ("Brian Wilson (baseball)", False),
    ]
    assert "ordinary job" in rows[0]["reason"].partition("Against")[2]
    assert "no user" in cli("link", "--explain", "@absent").err


def test_evaluate_needs_only_wikipedia_and_writes_nothing(db, cli, tmp_path):
    fill(db, pages=PAGES, aliases=[("Sigur Ros", "Sigur Rós")])
    titles = ["Sigur_Ros", "A page that is not loaded", "", "Andy Roddick", ""]
    gold = tmp_path / "gold.csv"
    pd.DataFrame(USERS).assign(title=titles).to_csv(gold, index=False)
    result = cli("link", "--evaluate", gold, "--json").json
    assert [result[key] for key in ("accounts", "precision", "recall", "f1")] == [5, 0.5, 0.5, 0.5]
    assert [(error["error"], error["screen_name"]) for error in result["errors"]] == [
        ("wrong link", "bw38"),
        ("missed", "andy_roddick"),
    ]
    assert "precision" in cli("link", "--evaluate", gold).out
    assert not State.of(db).steps

    gold.write_text("screen_name,title\nnobody,\n")
    assert cli("link", "--evaluate", gold, "--json").json["precision"] is None
    gold.write_text("id,title\n1,Sigur Rós\n")
    assert "no profiles" in cli("link", "--evaluate", gold).err
