"""Writers take turns on the user's own server, where no file lock reaches them all.

A writer signs the Study node, then holds its lock in an open transaction, which others wait for.
If that connection drops, the lock is gone. The writer goes on until another has signed.
"""

from __future__ import annotations

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from neo4j import ManagedTransaction, unit_of_work
from neo4j.exceptions import ServiceUnavailable, SessionExpired, TransientError

from twixonomy.store.errors import StateError

if TYPE_CHECKING:
    from twixonomy.store.connection import Database

_LOCK = "MATCH (s:Study) SET s.format = s.format RETURN s.writer = $turn"


@contextmanager
def taken(db: Database) -> Iterator[str]:
    """Wait for our turn, and give its signature.

    Signing is a commit, so a cluster then shows us all that earlier writers wrote.
    """
    turn = uuid.uuid4().hex

    @unit_of_work(timeout=0)
    def sign(tx: ManagedTransaction) -> None:
        tx.run("MATCH (s:Study) SET s.writer = $turn", turn=turn).consume()

    while True:
        with db.session() as session:  # closing it rolls the open transaction back
            session.execute_write(sign)
            with suppress(ServiceUnavailable, SessionExpired, TransientError):
                if session.begin_transaction(timeout=0).run(_LOCK, turn=turn).value() == [False]:
                    continue  # another signed in between
            yield turn
            return


def check(tx: ManagedTransaction, turn: str | None) -> None:
    """Refuse to write in a turn that has passed to another writer."""
    if turn and tx.run("MATCH (s:Study) RETURN s.writer").value() != [turn]:
        raise StateError(
            "The connection to Neo4j broke, and another writer took over the study. "
            "Run the command again."
        )
