"""The connection to a study's database."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any, NamedTuple, Self

import neo4j
import pandas as pd
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from twixonomy.store import progress, schema
from twixonomy.store.errors import ServerError
from twixonomy.store.server import DEFAULT_STUDY, USERNAME, ManagedServer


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
        with self.session() as session:
            return session.execute_read(lambda tx: list(tx.run(cypher, parameters)))

    def write(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement in a transaction of its own, retried on transient errors."""
        marked = neo4j.unit_of_work(metadata={"app": "twixonomy"})
        with self.session() as session:
            return session.execute_write(marked(lambda tx: list(tx.run(cypher, parameters))))

    def wait_for_earlier_writes(self) -> None:
        """Wait out any commit that a killed writer had already asked for."""
        ours = "SHOW TRANSACTIONS YIELD transactionId, metaData WHERE metaData.app = 'twixonomy'"
        unfinished = {record[0] for record in self.run(ours)}
        while unfinished:
            time.sleep(0.1)
            unfinished &= {record[0] for record in self.run(ours)}

    def run(self, cypher: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement that commits by itself, as `CALL {...} IN TRANSACTIONS` does."""
        with self.session() as session:
            return list(session.run(cypher, parameters))

    def frame(self, cypher: str, /, **parameters: Any) -> pd.DataFrame:
        """The rows of a read-only statement, as a DataFrame."""
        with self.session() as session:
            return session.execute_read(lambda tx: tx.run(cypher, parameters).to_df())

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        """A session of the driver, with its errors turned into `ServerError`."""
        with (
            self._plain_errors(),
            self.driver.session(database=self._database, bookmark_manager=self._bookmarks) as one,
        ):
            yield one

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

    def _exclusive(self) -> AbstractContextManager[object]:
        if self.server is None:
            return schema.locked(self)
        # A file lock also holds while the server is down for an offline import.
        self.server.make_folder()
        return self.server.write_lock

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
