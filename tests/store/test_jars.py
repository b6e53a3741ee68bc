"""The download of Neo4j, against a Maven repository on loopback."""

import hashlib

import pytest
from loopback import Reply, serving

from twixonomy.store import ServerError
from twixonomy.store.jars import fetch_jars

JARS = {"a-1.jar": b"first" * 10_000, "b-2-linux.jar": b"second" * 10_000}


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setenv("TWIXONOMY_CACHE", str(tmp_path))
    pins = tmp_path / "pins.txt"
    digests = [hashlib.sha256(content).hexdigest() for content in JARS.values()]
    pins.write_text(f"{digests[0]} org.example:a:1\n{digests[1]} org.example:b:2:linux\n")

    def fetch_from(second=None):
        """The jars' contents, and the jars asked for. `second` is the reply for the second jar."""

        def answer(request):
            name = request.path.rpartition("/")[2]
            if second and name == "b-2-linux.jar":
                return second
            return Reply(JARS[name]) if name in JARS else Reply("", status=404)

        with serving(answer) as server:
            jars = fetch_jars(pins, {"mock": server.url})
        asked = [r.path.rpartition("/")[2] for r in server.requests if r.path.endswith(".jar")]
        return [jar.read_bytes() for jar in jars], asked

    return fetch_from


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(JARS["b-2-linux.jar"], cut_after=20_000), "download of Neo4j failed"),
        (Reply("", status=503), "download of Neo4j failed"),
        (Reply(b"something else"), "does not match its pinned SHA-256"),
    ],
)
def test_a_failed_download_says_so_and_the_next_completes_it(fetch, reply, message):
    with pytest.raises(ServerError, match=message):
        fetch(reply)
    assert fetch() == (list(JARS.values()), ["b-2-linux.jar"])
    assert fetch() == (list(JARS.values()), [])
