import pytest
from loopback import Reply, serving
from studies import fill, pairs

KEY = "a-key-of-the-test"
SENSES = {"Sigur Rós": ["bn:1n"], "Brian Wilson": ["bn:2n", "bn:3n"], "Elsewhere": ["bn:4n"]}
TITLES = {"bn:1n": "Sigur_Rós", "bn:2n": "Brian_Wilson", "bn:4n": "Not_loaded"}
QUOTA = "Your key is not valid or the daily requests limit has been reached."


def meaning(end, synset, url="", source="BABELFY", score=0.75):
    fragment = {"charFragment": {"start": 0, "end": end}}
    return fragment | {"babelSynsetID": synset, "DBpediaURL": url, "source": source, "score": score}


def answer(request):
    query = request.query
    assert query["key"] == KEY
    if request.path == "/getSynsetIds":
        return Reply([{"id": synset} for synset in SENSES.get(query["lemma"], [])])
    if request.path == "/getSynset":
        senses = [("WN", "EN", "x"), ("WIKI", "IT", "y"), ("WIKI", "EN", TITLES[query["id"]])]
        keys = ("source", "language", "fullLemma")
        return Reply({"senses": [{"properties": dict(zip(keys, s, strict=True))} for s in senses]})
    pitcher = meaning(11, "bn:3n", "http://dbpedia.org/resource/Brian_Wilson_(baseball)")
    return Reply(
        {
            "Brian Wilson. Pitcher. San Francisco": [meaning(4, "bn:1n", score=1), pitcher],
            "Brian Wilson. Singer": [meaning(11, "bn:2n")],
            "Brian Wilson": [meaning(11, "bn:2n", source="MCS", score=0)],
        }[query["text"]]
    )


@pytest.fixture
def point_at(db, monkeypatch, tmp_path):
    users = [
        {"id": "1", "name": "Sigur Rós"},
        {"id": "2", "name": "Brian Wilson", "description": "Pitcher", "location": "San Francisco"},
        {"id": "3", "name": "Brian Wilson", "description": "Singer"},
        {"id": "4", "name": "Brian Wilson"},
        {"id": "5", "name": "Elsewhere"},
        {"id": "6", "name": "No One"},
        {"id": "7", "name": "Sigur Rós"},
    ]
    pages = [(title, None) for title in ("Sigur Rós", "Brian Wilson", "Brian Wilson (baseball)")]
    fill(db, users=users, pages=pages, rejected=[("7", "Sigur Rós")])
    monkeypatch.setenv("TWIXONOMY_CACHE", str(tmp_path))
    monkeypatch.setenv("BABELNET_KEY", KEY)

    def point(url):
        monkeypatch.setenv("BABELNET_URL", url)
        monkeypatch.setenv("BABELFY_URL", url)

    return point


def test_it_stops_at_the_quota_and_resumes_without_asking_twice(db, cli, point_at, tmp_path):
    allowance, answered = [4], []

    def rationed(request):
        if len(answered) >= allowance[0]:
            return Reply({"message": QUOTA}, 403)
        answered.append((request.path, tuple(request.query.items())))
        return answer(request)

    with serving(rationed) as server:
        point_at(server.url)
        stopped = cli("link", "--linker", "babelfy")
        assert stopped.code == 1
        assert "quota" in stopped.err
        allowance[0] = 100
        assert cli("link", "--json").json == [{"method": "babelfy", "links": 3}]
    assert len(answered) == len(set(answered)) == 10
    assert pairs(db, "REFERS_TO") == [
        ("1", "Sigur Rós"),
        ("2", "Brian Wilson (baseball)"),
        ("3", "Brian Wilson"),
    ]
    assert KEY.encode() not in (tmp_path / "babelnet.sqlite").read_bytes()


@pytest.mark.parametrize(
    "reply",
    [
        Reply({"message": f"Wrong parameters with {KEY}"}, 400),
        Reply("<html>"),
        Reply([{"id": "bn:1n"}], cut_after=3),
        Reply([{"unknown": "shape"}]),
    ],
)
def test_a_bad_reply_is_an_error_without_the_key(cli, point_at, reply):
    with serving(lambda _: reply) as server:
        point_at(server.url)
        failed = cli("link", "--linker", "babelfy")
    assert failed.code == 1
    assert "Error:" in failed.err
    assert KEY not in failed.err


def test_without_a_key_the_links_stay(db, cli, point_at, monkeypatch):
    assert cli("link").code == 0
    before = pairs(db, "REFERS_TO")
    monkeypatch.delenv("BABELNET_KEY")
    assert "BABELNET_KEY" in cli("link", "--linker", "babelfy").err
    assert pairs(db, "REFERS_TO") == before != []
