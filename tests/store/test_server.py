"""The managed server: private, shared between commands, and back after a crash."""

import json
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from studies import fill, pairs

from twixonomy.store import InputError, ManagedServer, ServerError, connect

PROGRAM = Path(sys.executable).with_name("twixonomy")


def test_it_listens_on_loopback_only_and_reports_to_nobody(db):
    sockets = db.server.process().net_connections("inet")
    assert {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN} == set(db.server.ports)
    assert {s.laddr.ip.removeprefix("::ffff:") for s in sockets} == {"127.0.0.1"}
    settings = dict(map(tuple, db.read("SHOW SETTINGS YIELD name, value")))
    for name in (
        "dbms.usage_report.enabled",
        "client.allow_telemetry",
        "dbms.fleet_manager.enabled",
        "server.fleet_discovery.enabled",
    ):
        assert settings[name] == "false"


def test_only_its_owner_can_read_the_password(db):
    password = db.server.password
    assert len(password) == 32
    assert password not in " ".join(db.server.process().cmdline())
    assert stat.S_IMODE(db.server.folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((db.server.folder / "password").stat().st_mode) == 0o600


def test_load_csv_cannot_read_outside_the_import_folder(db):
    with pytest.raises(ServerError, match="Cannot load"):
        db.read("LOAD CSV FROM $url AS row RETURN row", url=Path(__file__).as_uri())


def test_two_commands_at_once_share_one_server_that_recovers_from_a_kill(db):
    fill(db, follows=[("1", "2")])
    killed = db.server.process()
    killed.kill()
    commands = [
        subprocess.Popen([PROGRAM, "db", "start", "--json"], stdout=-1, stderr=-1, text=True)
        for _ in range(2)
    ]
    outputs, notes = zip(*(command.communicate() for command in commands), strict=True)
    assert {json.loads(output)["pid"] for output in outputs} == {db.server.process().pid}
    assert db.server.process().pid != killed.pid
    assert sum("Neo4j is up" in note for note in notes) == 1
    assert pairs(db, "FOLLOWS") == [("1", "2")]


def test_the_printed_variables_reach_the_same_managed_server(db, cli, monkeypatch):
    variables = cli("db", "env", "--json").json
    assert list(variables) == ["NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"]
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with connect() as again:
        assert again.server.folder == db.server.folder
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    outcome = cli("stats")
    assert outcome.code == 1
    assert "refused the user or password" in outcome.err


def test_stop_and_reset(db, cli):
    fill(db, follows=[("1", "2")])
    assert "--yes" in cli("db", "reset").err
    assert cli("db", "stop", "--json").json["stopped"] == ["default"]
    assert cli("db", "status", "--json").json["running"] is False
    assert db.server.has_data
    assert cli("db", "reset", "--yes", "--json").json == {"reset": True}
    assert cli("stats", "--json").json["follows"] == 0


@pytest.mark.parametrize("name", ["../elsewhere", "a/b", ".", "two words"])
def test_a_study_name_is_not_a_path(name):
    with pytest.raises(InputError, match="cannot name a study"):
        ManagedServer(name)


def test_a_bad_address_gets_a_plain_message(cli, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "http://127.0.0.1")
    outcome = cli("stats")
    assert outcome.code == 1
    assert "NEO4J_URI cannot be used" in outcome.err
