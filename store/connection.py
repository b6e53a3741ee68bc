"""The connection to a study's database."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from typing import Any, NamedTuple, Self, TypeVar

import neo4j
import pandas as pd
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    IncompleteCommit,
    Neo4jError,
)

from twixonomy.store import progress, schema, turns
from twixonomy.store.errors import ServerError
from twixonomy.store.server import DEFAULT_STUDY, USERNAME, ManagedServer

_Result = TypeVar("_Result")


class Address(NamedTuple):
    uri: str
    username: str
    password: str
    database: str | None = None


class Database:
    """A study in Neo4j. Make one with `connect`. Threads may share it."""

    def __init__(self, target: ManagedServer | Address) -> None:
        self._target = target
        self._driver: neo4j.Driver | None = None
        self._database = target.database if isinstance(target, Address) else "neo4j"
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # a cluster shows us our writes
        self._writer = threading.RLock()
        self._holds_lock = False
        self._turn: str | None = None  # on the user's own server, while we hold the lock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def server(self) -> ManagedServer | None:
        """The managed server, or None for the user's own."""
        return self._target if isinstance(self._target, ManagedServer) else None

    @property
    def address(self) -> Address:
        if isinstance(self._target, Address):
            return self._target
        return Address(self._target.uri, USERNAME, self._target.password)

    @property
    def driver(self) -> neo4j.Driver:
        return self._driver or self.open()

    def open(self) -> neo4j.Driver:
        """Reach the server, starting a managed one, and refuse a database that is not ours."""
        self.close()
        if self.server:
            self.server.start()
        uri, username, password, _ = self.address
        try:
            with self._plain_errors():
                self._driver = neo4j.GraphDatabase.driver(
                    uri,
                    auth=(username, password) if password else None,
                    telemetry_disabled=True,
                    notifications_min_severity="OFF",
                    max_transaction_retry_time=30 if self.server else 60,
                )
                self._driver.verify_connectivity()
            schema.check(self)
        except BaseException:
            self.close()
            raise
        return self._driver

    def close(self) -> None:
        if self._driver:
            self._driver.close()
            self._driver = None

    def read(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement in a read-only transaction, retried on transient errors."""
        return self._reading(lambda tx: list(tx.run(cypher, parameters)))

    def frame(self, cypher: str, /, **parameters: Any) -> pd.DataFrame:
        """The rows of a read-only statement, as a DataFrame."""
        return self._reading(lambda tx: tx.run(cypher, parameters).to_df())

    def write(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement in a transaction of its own, retried on transient errors.

        A commit that gets no answer may have been applied, so that is an error and not retried.
        """

        @neo4j.unit_of_work(metadata={"app": "twixonomy"})
        def work(tx: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            turns.check(tx, self._turn)
            return list(tx.run(cypher, parameters))

        with self.session() as session:
            return session.execute_write(work)

    def run(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run, once, a statement that commits by itself, as `CALL {...} IN TRANSACTIONS` does."""
        with self.session() as session:
            return list(session.run(cypher, parameters))

    def sweep(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """As `run`, but retried on transient errors. The statement must be safe to repeat."""

        # The driver retries only transaction functions, so the statement is sent from within one.
        @neo4j.unit_of_work(timeout=0)
        def work(tx: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            turns.check(tx, self._turn)
            with self._session() as session:
                return list(session.run(cypher, parameters))

        return self._reading(work)

    def wait_for_earlier_writes(self) -> None:
        """Wait out any commit that a killed writer had already asked for."""
        ours = "SHOW TRANSACTIONS YIELD transactionId, metaData WHERE metaData.app = 'twixonomy'"
        unfinished = {record[0] for record in self.sweep(ours)}
        while unfinished:
            time.sleep(0.1)
            unfinished &= {record[0] for record in self.sweep(ours)}

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        """A session of the driver, with its errors turned into `ServerError`."""
        with self._plain_errors(), self._session() as session:
            yield session

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Be the study's only writer. Re-entrant, and released even if the process is killed."""
        with self._writer, ExitStack() as held:
            if not self._holds_lock:
                notice = threading.Timer(3, progress.note, ["Waiting for another writer to end."])
                notice.start()
                try:
                    held.enter_context(self._exclusive())
                finally:
                    notice.cancel()
                self._holds_lock = True
                held.callback(setattr, self, "_holds_lock", False)
            yield

    def reset(self) -> None:
        """Delete the study's data. On the user's own server, that is only what we wrote."""
        with self.lock():
            if self.server:
                self.close()
                self.server.reset()
            else:
                schema.clear(self)

    def _session(self) -> neo4j.Session:
        return self.driver.session(database=self._database, bookmark_manager=self._bookmarks)

    def _reading(self, work: Callable[[neo4j.ManagedTransaction], _Result]) -> _Result:
        results = []

        @wraps(work)
        def keep(tx: neo4j.ManagedTransaction) -> None:
            results.append(work(tx))

        # The rows have all arrived by the time of the commit, so its answer is not needed.
        with self.session() as session, suppress(IncompleteCommit):
            session.execute_read(keep)
        return results[-1]

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        if self.server:
            # A file lock also holds while the server is down for an offline import.
            self.server.make_folder()
            with self.server.write_lock:
                yield
            return
        schema.install(self)
        try:
            with turns.taken(self) as self._turn:
                yield
        finally:
            self._turn = None

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            raise ServerError(
                f"Neo4j at {self.address.uri} refused the user or password. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except ConfigurationError as error:
            raise ServerError(f"NEO4J_URI cannot be used: {error}") from error
        except Neo4jError as error:
            raise ServerError(f"Neo4j at {self.address.uri} says: {error.message}") from error
        except IncompleteCommit as error:
            raise ServerError(
                f"The connection to Neo4j at {self.address.uri} broke before a write was "
                "confirmed. Run the command again: nothing will be written twice."
            ) from error
        except DriverError as error:
            way_out = "Run the command again" if self.server else "Check it, and NEO4J_URI"
            raise ServerError(f"Neo4j at {self.address.uri} does not answer. {way_out}.") from error


def locate(study: str | None = None) -> ManagedServer | Address:
    """The server to use: that of a named study, else the one at `NEO4J_URI`, else the default."""
    uri = os.environ.get("NEO4J_URI")
    if study or not uri:
        return ManagedServer(study or DEFAULT_STUDY)
    if not re.match(r"(bolt|neo4j)(\+s|\+ssc)?://[^@]+$", uri):
        raise ServerError(
            "NEO4J_URI cannot be used. It should look like bolt://HOST:7687 or neo4j+s://HOST, "
            "with the user and password in NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    address = Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or USERNAME,
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or None,
    )
    # After `eval "$(twixonomy db env)"` the variables name one of our own servers.
    for server in ManagedServer.all():
        if address == Address(server.uri, USERNAME, server.password):
            return server
    return address


def connect(study: str | None = None) -> Database:
    """Open the database that the `twixonomy` command would use.

    That is the server at `NEO4J_URI` if it is set, and otherwise a managed one, which is fetched
    and started if need be. `study` names a managed database, whatever the environment says.
    """
    db = Database(locate(study))
    db.open()
    return db
