"""A load that is killed, or that meets another, still ends in the graph of an unbroken one."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest

from benchmarks.social import social_graph, user_ids
from twixonomy.loader.loading import IMPORTER_ROWS
from twixonomy.queries import counts, pull
from twixonomy.store import connect
from twixonomy.store.state import State

PROGRAM = Path(sys.executable).with_name("twixonomy")


def start(*arguments):
    return subprocess.Popen([PROGRAM, "load", *arguments], stdout=-1, stderr=-1, text=True)


def finish(process):
    notes = process.communicate()[1]
    assert process.returncode == 0, notes


def wait_for(condition, process):
    while not (found := condition()):
        assert process.poll() is None, "the load ended before it could be interrupted"
        time.sleep(0.02)
    return found


def follows_file(tmp_path, follows):
    graph = social_graph(5_000, follows)
    expected = np.sort(user_ids(graph.followers) * 2**31 + user_ids(graph.followees))
    return graph.write_follows(tmp_path / "follows.csv"), expected


def assert_holds(expected):
    with connect() as db:
        nodes = pull.nodes(db, "users")
        ids = pd.Series(pull.values(db, nodes, "id"), nodes).astype(np.int64)
        tails, heads = pull.edges(db, "follows", nodes)
        assert np.array_equal(np.sort(ids[tails].values * 2**31 + ids[heads].values), expected)
        assert counts(db)["population"] == len(set(tails))
        assert {source.state for source in State.of(db).sources} == {"done"}


@pytest.mark.parametrize("victim", ["loader", "server"])
def test_a_kill_among_the_writes(db, cli, tmp_path, victim):
    path, expected = follows_file(tmp_path, 300_000)
    loading = start("follows", path)
    wait_for(lambda: counts(db)["follows"], loading)
    if victim == "server":
        db.server.process().kill()
    loading.kill()
    loading.communicate()
    assert "has not finished" in cli("communities").err
    finish(start("follows", path))
    assert_holds(expected)


def test_a_kill_during_the_import(db, tmp_path):
    path, expected = follows_file(tmp_path, IMPORTER_ROWS)
    loading = start("follows", path)
    (importer,) = wait_for(psutil.Process(loading.pid).children, loading)
    wait_for((db.server.folder / "importing" / "data").exists, loading)
    loading.kill()
    loading.communicate()
    assert importer.is_running()  # the next load has to deal with it
    finish(start("follows", path))
    assert_holds(expected)
    assert [entry.name for entry in db.server.folder.parents[1].glob("scratch/*/")] == []


def test_two_loaders_at_once(db, tmp_path):
    path, expected = follows_file(tmp_path, 60_000)
    rows = pd.read_csv(path)
    rows[:40_000].to_csv(tmp_path / "first.csv", index=False)
    rows[20_000:].to_csv(tmp_path / "second.csv", index=False)
    for process in [start("follows", tmp_path / name) for name in ("first.csv", "second.csv")]:
        finish(process)
    assert_holds(expected)
