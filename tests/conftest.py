"""Fixtures that all tests share. Every database is a real Neo4j that the tests start."""

import json
import os
from pathlib import Path
from typing import NamedTuple

import neo4j
import pytest
from hypothesis import settings

from twixonomy.cli.main import main
from twixonomy.store import ManagedServer, connect

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """A home of the tests' own, and no trace of any server that the environment names."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("TWIXONOMY_HOME", str(folder))
        patch.setenv("TWIXONOMY_MEMORY", "3")
        yield folder
        for server in ManagedServer.all():
            server.reset()


def _emptied():
    # Through the bare driver, since a test may have left a database that `connect` refuses.
    server = ManagedServer()
    server.start()
    with (
        neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver,
        driver.session() as session,
    ):
        for pattern in ("()-[x]->()", "(x)"):
            session.run(
                f"MATCH {pattern} CALL (x) {{ DELETE x }} IN TRANSACTIONS OF 50000 ROWS"
            ).consume()
    return connect()


@pytest.fixture
def db():
    """The default managed database, empty. Commands run by `cli` use the same one."""
    with _emptied() as database:
        yield database


@pytest.fixture(scope="module")
def module_db():
    """As `db`, but emptied once for a module that fills it once. Do not mix the two."""
    with _emptied() as database:
        yield database


@pytest.fixture(scope="session")
def data():
    """The folder of real data, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data is not in ../shared/data")
    return folder


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs the command in this process: `cli("stats", "--json").json`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Outcome(ended.value.code or 0, *capsys.readouterr())

    return run
