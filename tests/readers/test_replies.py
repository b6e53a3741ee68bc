import json
import logging
import shutil

import pytest
from reading import read, saved

from twixonomy.loader.readers.social import follows_input, mentions_input, users_input
from twixonomy.store import InputError

FORWARD, BACKWARD = "follower-followee", "followee-follower"
JACK = {"id": "12", "username": "jack", "public_metrics": {"following_count": 3, "post_count": 4}}
JACK_ROW = {"id": "12", "screen_name": "jack", "friends_count": 3, "statuses_count": 4}


@pytest.fixture
def lines(tmp_path):
    return lambda *values: saved(tmp_path, "r.jsonl", "\n".join(map(json.dumps, values)))


def twarc(owner, relation):
    return {"__twarc": {"url": f"https://api.twitter.com/2/users/{owner}/{relation}?max_results=9"}}


def test_twarc_names_the_owner_and_the_direction(lines):
    path = lines(
        {"data": [JACK], **twarc(1, "following")},
        {**JACK, **twarc(2, "followers")},  # flattened
        {"meta": {"result_count": 0}, **twarc(3, "following")},
        {"errors": [{"title": "Authorization Error"}], **twarc(4, "following")},
    )
    assert read(follows_input(path)) == {
        "members": [("1",), ("3",)],
        "follows": [("1", "12")],
        "followers": [("12", "2")],
        "users": [JACK_ROW, JACK_ROW],
        "skipped": {"error in a reply": 1},
    }


@pytest.mark.parametrize(
    "reply", [{"ids": [12], "next_cursor": 0}, {"data": [JACK]}, {"users": [JACK]}, JACK, [12]]
)
def test_a_list_that_names_no_owner_needs_one(lines, reply):
    path = lines(reply)
    with pytest.raises(InputError, match=r"line 1.*--owner"):
        read(follows_input(path))
    assert read(follows_input(path, owner="5", direction=FORWARD))["follows"] == [("5", "12")]
    followers = read(follows_input(path, owner="5", direction=BACKWARD))
    assert followers["followers"] == [("12", "5")]
    assert "members" not in followers


def test_a_list_without_its_last_page_is_pointed_out(lines, caplog):
    first, last = {"ids": [1], "next_cursor": 77}, {"ids": [2], "next_cursor": 0}
    with caplog.at_level(logging.INFO):
        read(follows_input(lines(last, first), owner="5", direction=FORWARD))
        assert not caplog.text
        read(follows_input(lines(first), owner="5", direction=FORWARD))
    assert "last page is missing" in caplog.text


def test_each_tweet_mentions_a_user_once(lines):
    reply = {
        "id": "100",
        "author_id": "1",
        "text": "",
        "in_reply_to_user_id": "12",
        "entities": {"mentions": [{"username": "Jack"}, {"username": "biz"}]},
    }
    old = {
        "id_str": "101",
        "user": {"id": 906000000000123400, "id_str": "906000000000123456"},
        "entities": {"user_mentions": []},
        "extended_tweet": {
            "entities": {"user_mentions": [{"id_str": "12", "screen_name": "jack"}]}
        },
    }
    silent = {"id": "102", "author_id": "1", "text": ""}
    page = {"data": [reply, silent], "includes": {"users": [JACK]}}
    found = read(mentions_input(lines(page, reply, old, {"limit": {"track": 5}})))
    assert found["mentions"] == [("1", "12", 1), ("1", "@biz", 1), ("906000000000123456", "12", 1)]
    assert found["skipped"] == {
        "repeated tweet": 1,
        "tweet that mentions nobody": 1,
        "stream notice": 1,
    }
    with pytest.raises(InputError, match="Load them as mentions"):
        read(follows_input(lines(page)))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"data": [{"name": "x"}]}, "not laid out"),
        ({"data": [{"id": 9.06e17}]}, "lost digits"),
        ({"data": [{"id": "1", "name": 5}]}, "not laid out"),
    ],
)
def test_a_strange_reply_is_an_error_with_its_line(lines, bad, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read(users_input(lines({"data": [JACK]}, bad)))


@pytest.fixture
def archive(tmp_path):
    parts = {
        "account": [{"account": {"accountId": "1", "username": "me", "email": "me@example.org"}}],
        "following": [{"following": {"accountId": "2"}}],
        "following-part1": [{"following": {"accountId": "3"}}],
        "follower": [{"follower": {"accountId": "4"}}],
        "tweets": [{"tweet": {"entities": {"user_mentions": [{"id_str": "2"}, {"id_str": "-1"}]}}}],
        "direct-messages": "never read",
    }
    for name, value in parts.items():
        saved(tmp_path, f"all/me/data/{name}.js", f"window.YTD.x.part0 = {json.dumps(value)}")
    return saved(tmp_path, "all/me/Your archive.html", "<html>").parent


def test_an_archive_however_it_is_named(archive, tmp_path):
    zipped = shutil.make_archive(tmp_path / "me", "zip", archive)
    for source in (
        archive,
        archive.parent,
        archive / "data",
        archive / "data/following.js",
        zipped,
    ):
        assert read(follows_input(source)) == {
            "users": [{"id": "1", "screen_name": "me"}],
            "members": [("1",)],
            "follows": [("1", "2"), ("1", "3")],
            "followers": [("4", "1")],
        }
        assert read(mentions_input(source))["mentions"] == [("1", "2", 1)]


def test_a_damaged_archive_is_refused(archive, tmp_path):
    saved(archive, "data/following.js", 'window.YTD.following.part0 = [\n{"following": ')
    with pytest.raises(InputError, match=r"following\.js, line 2: .*cut short"):
        read(follows_input(archive))
    with pytest.raises(InputError, match="cannot be unpacked"):
        read(follows_input(saved(tmp_path, "cut.zip", "PK")))
    (archive / "data/account.js").unlink()
    with pytest.raises(InputError, match=r"no account\.js"):
        read(follows_input(archive / "data/following.js"))


def test_real_samples(data):
    folder = data / "formats" / "twitter"
    own = read(follows_input(folder / "archive"))
    assert (len(own["follows"]), len(own["followers"])) == (124, 111)
    assert read(follows_input(folder / "twitter_rv.example.net"))["follows"][0] == ("13", "12")
    bluesky = read(follows_input(folder / "bluesky"))
    assert bluesky["follows"][0] == (
        "did:plc:kvwvcn5iqfooopmyzvb4qzba",
        "did:plc:vpkhqolt662uhesyj6nxm7ys",
    )
    first = read(users_input(folder / "api_v1/congress_list_members_2017.json.gz"))["users"][0]
    assert (first["id"], first["followers_count"]) == ("878301212025782272", 26)
    page = read(mentions_input(folder / "api_v2/twarc2_tweets_page.scrubbed.jsonl"))
    assert page["mentions"][0] == ("4100727022", "711945679", 1)
    flat = read(mentions_input(folder / "api_v2/twarc2_tweets_flattened.scrubbed.jsonl"))
    assert flat["mentions"][0] == ("1352661060663336960", "2718660392", 1)
