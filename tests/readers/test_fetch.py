import socket
import subprocess
import sys
import threading
import time

import filelock
import pytest
from loopback import Reply, serving
from reading import read, saved

from twixonomy.loader.live import bluesky, calls, x
from twixonomy.loader.live.fetching import give_up_fetch
from twixonomy.loader.readers.social import follows_input
from twixonomy.store import InputError, ServiceError

TOKEN = "AAAA%2Fsecret"
LISTS = {"1": range(10_000, 12_500), "2": range(3), "3": range(0)}
PROBLEMS = "https://api.x.com/2/problems/"


class FakeX:
    """Counts what it bills. u1 to u3 have lists, u4 is protected and u5 turns out to be."""

    def __init__(self):
        self.billed, self.calls, self.faults, self.tells_sizes = 0, 0, {}, True

    def __call__(self, request):
        assert request.headers["Authorization"] == f"Bearer {TOKEN}"
        self.calls += 1
        fault = self.faults.get(self.calls, lambda reply: reply)
        return fault if isinstance(fault, Reply) else fault(Reply(self.answer(request)))

    def answer(self, request):
        user, _, following = (
            request.path.removeprefix("/2/users/").removeprefix("by/username/u").partition("/")
        )
        if user not in "12345":
            return {"errors": [{"type": PROBLEMS + "resource-not-found"}]}
        if not following:
            self.billed += 1
            metrics = {"following_count": len(LISTS.get(user, ()))} if self.tells_sizes else {}
            return {
                "data": {
                    "id": user,
                    "username": f"u{user}",
                    "protected": user == "4",
                    "public_metrics": metrics,
                }
            }
        if user not in LISTS:
            return {"errors": [{"type": PROBLEMS + "not-authorized-for-resource"}]}
        start, size = (
            int(request.query.get("pagination_token", 0)),
            int(request.query["max_results"]),
        )
        assert 1 <= size <= 1000
        page = [{"id": str(n), "username": f"v{n}"} for n in LISTS[user][start : start + size]]
        self.billed += len(page)
        more = {"next_token": str(start + size)} if start + size < len(LISTS[user]) else {}
        return {"meta": {"result_count": len(page), **more}} | ({"data": page} if page else {})


@pytest.fixture
def service(monkeypatch):
    with serving(fake := FakeX()) as server:
        monkeypatch.setattr(x, "API", server.url)
        monkeypatch.setenv("X_BEARER_TOKEN", TOKEN)
        yield fake


@pytest.fixture
def out(tmp_path):
    return tmp_path / "lists.jsonl"


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(calls.time, "sleep", (seconds := []).append)
    return seconds


def follows_of(*users):
    return [(user, str(other)) for user in users for other in LISTS[user]]


def test_the_command_fetches_what_then_loads(service, out, cli, tmp_path):
    more = saved(tmp_path, "users.txt", "3\nu4\n5\n@nobody\n")
    command = ["fetch", "x", "@U1", "https://x.com/u2", "--users", more, "--out", out, "--json"]
    outcome = cli(*command, "--max-accounts", 3000)
    assert outcome.json == {"lists": 3, "follows": 2503, "left_out": 3, "billed_accounts": 2508}
    found = read(follows_input(out))
    assert found["follows"] == follows_of("1", "2")
    assert set(found["members"]) == {("1",), ("2",), ("3",)}
    assert found["skipped"] == {
        "list left out: protected": 1,
        "list left out: not authorized for resource": 1,
        "list left out: resource not found": 1,
    }
    assert TOKEN not in out.read_text() + outcome.out + outcome.err
    before = service.calls, out.read_bytes()
    assert cli(*command, "--max-accounts", 3000).json == outcome.json
    assert (service.calls, out.read_bytes()) == before
    assert cli(*command).code == 2  # there is no default cap


@pytest.mark.parametrize("cap", [0, 1, 4, 5, 6, 1005, 2504])
def test_the_cap_holds_over_runs_even_if_sizes_are_unknown(service, out, cap):
    service.tells_sizes = False
    for _ in range(2):
        with pytest.raises(ServiceError, match="--max-accounts"):
            x.fetch_x([2, 1], out, max_accounts=cap)
        assert service.billed == cap
    with pytest.raises(InputError, match="has not finished"):
        read(follows_input(out))
    assert x.fetch_x([2, 1], out, max_accounts=2505).billed_accounts == service.billed == 2505
    assert read(follows_input(out))["follows"] == follows_of("2", "1")


def test_a_list_that_the_cap_cannot_cover_is_not_begun(service, out):
    with pytest.raises(ServiceError, match="--max-accounts 2505 or more"):
        x.fetch_x([2, 1], out, max_accounts=2000)
    assert service.billed == 5


def test_a_list_that_is_given_up_is_left_out_whole_and_can_be_resumed(service, out, cli):
    service.tells_sizes = False
    with pytest.raises(ServiceError):
        x.fetch_x([2, 1], out, max_accounts=500)
    given_up = cli("fetch", "give-up", out, "--json").json
    assert given_up == {"lists": 1, "follows": 3, "left_out": 1, "billed_accounts": 500}
    assert read(follows_input(out))["follows"] == follows_of("2")
    assert x.fetch_x([1], out, max_accounts=2505) == (2, 2503, 0, 2505)


def test_a_lost_reply_counts_as_paid_and_is_not_asked_for_again(service, out):
    def drop(reply):
        return Reply(reply.body, cut_after=10)

    service.faults[3] = drop
    with pytest.raises(ServiceError, match="No whole reply"):
        x.fetch_x([1], out, max_accounts=3000)
    with pytest.raises(ServiceError, match="--max-accounts 3501"):
        x.fetch_x([1], out, max_accounts=3000)
    assert service.billed == 2001


def test_a_slow_reply_is_not_asked_for_again(service, out, monkeypatch):
    monkeypatch.setattr(calls.http, "TIMEOUT", 0.2)
    service.faults[1] = lambda reply: threading.Event().wait(0.6) or reply
    with pytest.raises(ServiceError, match="No whole reply"):
        x.fetch_x([2], out, max_accounts=9)
    assert give_up_fetch(out).billed_accounts == 1
    assert service.calls <= 1


def test_a_refused_connection_costs_nothing(service, out, monkeypatch, waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(x, "API", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(ServiceError):
            x.fetch_x([2], out, max_accounts=9)
    assert give_up_fetch(out).billed_accounts == 0


def test_a_killed_fetch_resumes_without_paying_twice_for_what_it_has(service, out):
    script = "import sys; from twixonomy.loader.live import x; x.API = sys.argv[1]; "
    script += "x.fetch_x([1], sys.argv[2], max_accounts=3501)"
    service.faults[3] = lambda reply: process.kill() or reply
    process = subprocess.Popen([sys.executable, "-c", script, x.API, out])
    assert process.wait() != 0
    with pytest.raises(InputError, match="has not finished"):
        read(follows_input(out))
    with out.open("ab") as file:
        file.write(b'{"fetch":"x","list":"1","follows":[{"id"')
    assert x.fetch_x([1], out, max_accounts=3501).billed_accounts == service.billed == 3501
    assert read(follows_input(out))["follows"] == follows_of("1")


def test_a_rate_limit_is_waited_out_and_partial_errors_are_tallied(service, out, waits):
    limit = {"x-rate-limit-remaining": 0, "x-rate-limit-reset": int(time.time()) + 600}
    service.faults = {
        2: Reply({}, 429, limit),
        3: Reply({}, 503),
        4: lambda reply: Reply(reply.body | {"errors": [{"title": "Forbidden"}]}),
    }
    assert x.fetch_x([2], out, max_accounts=4) == (1, 3, 0, 4)
    assert 500 < max(waits) < 603
    assert read(follows_input(out))["skipped"] == {"error in a reply": 1}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply({"detail": f"Bad {TOKEN}"}, 401), r"Bad \[token\]. Check X_BEARER_TOKEN"),
        (Reply({}, 429, {"x-rate-limit-remaining": 9, "x-rate-limit-reset": 1}), "usage cap"),
        (Reply({"errors": [{"title": "Over capacity"}]}), "Over capacity"),
        (Reply("<html>Log in to this network"), "not a JSON object"),
        (Reply({"data": [{"name": "x"}], "meta": {}}), "not as documented"),
    ],
)
def test_a_refusal_stops_the_fetch_and_loses_nothing(service, out, waits, reply, message):
    service.faults[2] = reply
    with pytest.raises(ServiceError, match=message):
        x.fetch_x([2], out, max_accounts=5000)
    assert not waits
    assert x.fetch_x([2], out, max_accounts=5000).follows == 3


def test_mistakes_are_caught_before_anything_is_spent(service, out, tmp_path, monkeypatch):
    theirs = saved(tmp_path, "mine.jsonl", '{"my": "data"}')
    for users, path, message in [
        (["a/b"], out, "not a user of this service"),
        (["9.06E+17"], out, "lost digits"),
        ([], out, "at least one"),
        ([1], tmp_path / "lists.csv", r"\.jsonl"),
        ([1], theirs, "not written by"),
    ]:
        with pytest.raises(InputError, match=message):
            x.fetch_x(users, path, max_accounts=9)
    with (
        filelock.FileLock(tmp_path / ".lists.jsonl.lock"),
        pytest.raises(InputError, match="Another"),
    ):
        x.fetch_x([1], out, max_accounts=9)
    monkeypatch.setenv("X_BEARER_TOKEN", "two\nlines")
    with pytest.raises(InputError, match=r"^Set X_BEARER_TOKEN"):
        x.fetch_x([1], out, max_accounts=9)
    assert (service.calls, theirs.read_text()) == (0, '{"my": "data"}')


def test_bluesky(out, cli, monkeypatch, waits):
    owner = {"did": "did:plc:a", "handle": "a.example.org", "followsCount": 2}
    pages = {
        None: {"follows": [{"did": "did:plc:b", "handle": "handle.invalid"}], "cursor": "1"},
        "1": {"follows": [], "cursor": "2"},
        "2": {"follows": [{"did": "did:plc:c", "handle": "c.example.org", "displayName": "C"}]},
    }
    limited = [Reply({}, 429, {"ratelimit-reset": int(time.time()) + 90})] * 7

    def answer(request):
        if limited:
            return limited.pop()
        if request.query["actor"] == "gone.example.org":
            return Reply({"error": "InvalidRequest", "message": "Profile not found"}, 400)
        if request.path == "/xrpc/app.bsky.actor.getProfile":
            return Reply(owner)
        assert request.path == "/xrpc/app.bsky.graph.getFollows"
        return Reply({"subject": owner, **pages[request.query.get("cursor")]})

    with serving(answer) as server:
        monkeypatch.setattr(bluesky, "API", server.url)
        outcome = cli(
            "fetch", "bluesky", "gone.example.org", "@a.example.org", "--out", out, "--json"
        )
        pages["2"]["cursor"] = "1"
        with pytest.raises(ServiceError, match="circle"):
            bluesky.fetch_bluesky("a.example.org", out.with_name("circle.jsonl"))
    assert outcome.json == {"lists": 1, "follows": 2, "left_out": 1, "billed_accounts": 0}
    assert max(waits) > 30
    found = read(follows_input(out))
    assert found["follows"] == [("did:plc:a", "did:plc:b"), ("did:plc:a", "did:plc:c")]
    assert {"id": "did:plc:b"} in found["users"]
    assert {"id": "did:plc:c", "screen_name": "c.example.org", "name": "C"} in found["users"]
