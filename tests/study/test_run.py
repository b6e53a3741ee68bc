"""`run` and `demo`, as a user types them."""

import pytest
from studies import snapshot

from twixonomy.store import ManagedServer
from twixonomy.study.sample import ROOT, write_sample


@pytest.fixture
def run(cli, tmp_path):
    sample = write_sample(tmp_path / "sample")

    def run_with(*more, **changed):
        sources = [
            word for pair in (sample | changed).items() for word in (f"--{pair[0]}", pair[1])
        ]
        return cli("run", *sources, "--root", ROOT, "--draws", 19, "--out", tmp_path / "out", *more)

    return run_with


def test_a_second_run_changes_nothing_and_other_sources_are_refused(db, run, cli, tmp_path):
    first = run("--by", "group", "--json").json
    graph = snapshot(db)
    assert "more alike" in first["sentences"][0]
    assert run("--by", "group", "--json").json == first
    assert snapshot(db) == graph

    other = tmp_path / "other.csv"
    other.write_text("follower,followee\n1,2\n")
    refused = run(follows=other)
    assert refused.code == 1
    assert all(way in refused.err for way in ("other.csv", "--add", "--replace", "--study NAME"))
    assert snapshot(db) == graph

    follows = cli("stats", "--json").json["follows"]
    assert run("--add", follows=other).code == 0
    assert cli("stats", "--json").json["follows"] == follows + 1

    other.write_text("follower,followee\n1,9.06E+17\n")
    assert "line 2" in run("--replace", follows=other).err
    assert cli("stats", "--json").json["follows"] == follows + 1

    other.write_text("follower,followee\ndemo_001,demo_nasa\n")
    assert run("--replace", follows=other).code == 0
    assert cli("stats", "--json").json["follows"] == 1


def test_the_demo_keeps_to_a_database_of_its_own(db, cli, run, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", db.address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", db.address.password)
    monkeypatch.chdir(tmp_path)
    outcome = cli("demo")
    assert outcome.code == 0, outcome.err
    assert all(
        said in outcome.out for said in ("more alike", "synthetic", "db browser --study demo")
    )
    assert "synthetic" in (tmp_path / "twixonomy-demo" / "report.html").read_text()
    assert cli("stats", "--json").json["users"] == 0
    assert "demo's database" in run("--study", "demo", "--add").err
    ManagedServer("demo").reset()
