"""Constraints, indexes and the format version: what makes a database a study of ours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from twixonomy.store.errors import StateError

if TYPE_CHECKING:
    from neo4j import ManagedTransaction

    from twixonomy.store.connection import Database

FORMAT = 2
_READABLE = range(1, FORMAT + 1)  # format 2 only adds labels, so a write just renumbers format 1

_DATA_LABELS = (
    "User",
    "Page",
    "AwaitedPage",
    "Category",
    "Community",
    "GivenCommunities",
    "Source",
    "Step",
)
_RELATIONSHIP_TYPES = (
    "FOLLOWS|MENTIONS|REFERS_TO|IN_CATEGORY|SUBCATEGORY_OF|CUT_SUBCATEGORY_OF|MEMBER_OF"
)
_SCHEMA = {
    "twixonomy_study": "CONSTRAINT {} FOR (s:Study) REQUIRE s.format IS UNIQUE",
    "twixonomy_step": "CONSTRAINT {} FOR (s:Step) REQUIRE s.name IS UNIQUE",
    "twixonomy_source": "CONSTRAINT {} FOR (s:Source) REQUIRE (s.kind, s.sha256) IS UNIQUE",
    "twixonomy_user": "CONSTRAINT {} FOR (u:User) REQUIRE u.id IS UNIQUE",
    "twixonomy_page": "CONSTRAINT {} FOR (p:Page) REQUIRE p.title IS UNIQUE",
    "twixonomy_awaited": "CONSTRAINT {} FOR (p:AwaitedPage) REQUIRE p.title IS UNIQUE",
    "twixonomy_category": "CONSTRAINT {} FOR (c:Category) REQUIRE c.title IS UNIQUE",
    "twixonomy_community": "CONSTRAINT {} FOR (c:Community) REQUIRE (c.method, c.id) IS UNIQUE",
    "twixonomy_handle": "INDEX {} FOR (u:User) ON (u.handle)",
    "twixonomy_given": "INDEX {} FOR (u:User) ON (u.given_pages)",
    "twixonomy_rejected": "INDEX {} FOR (u:User) ON (u.rejected_pages)",
}


def check(db: Database) -> None:
    """Refuse a database that is someone else's, or that a later release wrote."""
    counts = " + ".join(f"COUNT {{ (:{label}) }}" for label in _DATA_LABELS)
    # Nodes are counted first: a writer makes the Study node before any of them.
    nodes = db.read(f"RETURN {counts}")[0][0]
    formats = [record[0] for record in db.read("MATCH (s:Study) RETURN s.format LIMIT 2")]
    if (len(formats) == 1 and formats[0] in _READABLE) or not (formats or nodes):
        return
    if len(formats) == 1 and isinstance(formats[0], int) and formats[0] > FORMAT:
        raise StateError(
            f"This database has format {formats[0]}, and this twixonomy reads up to {FORMAT}. "
            "Upgrade twixonomy."
        )
    raise StateError(
        f"The database at {db.address.uri} has nodes with labels that twixonomy uses, such as "
        "User or Page, but twixonomy did not write them, so it leaves them alone. Name an empty "
        "database, or unset NEO4J_URI to use a managed one."
    )


def install(db: Database) -> None:
    """Make the database a study of today's format, unless it is one."""
    present = {record[0] for record in db.read("SHOW INDEXES YIELD name")}
    missing = [name for name in _SCHEMA if name not in present]
    if missing:

        def create(transaction: ManagedTransaction) -> None:
            for name in missing:
                transaction.run("CREATE " + _SCHEMA[name].format(f"{name} IF NOT EXISTS")).consume()

        with db.session() as session:
            session.execute_write(create)
        db.sweep("CALL db.awaitIndexes(86400)")
    if not (formats := db.read("MATCH (s:Study) RETURN s.format")):
        db.write("MERGE (:Study {format: $format})", format=FORMAT)
    elif formats[0][0] < FORMAT:
        db.write("MATCH (s:Study) SET s.format = $format", format=FORMAT)


def clear(db: Database) -> None:
    """Delete the study's data, and nothing that someone else wrote."""
    ours = "|".join(_DATA_LABELS)
    with db.lock():
        foreign = db.read(f"MATCH (:{ours})-[r:!({_RELATIONSHIP_TYPES})]-() RETURN type(r) LIMIT 1")
        if foreign:
            raise StateError(
                f"The study's nodes have {foreign[0][0]} relationships that twixonomy did not "
                "write. Delete those yourself, then try again."
            )
        # Sources go last, so that an interrupted run leaves a study that is seen to be broken.
        db.write("MATCH (s:Source) SET s.state = 'deleting'")
        for label in _DATA_LABELS:
            db.sweep(
                f"MATCH (:{label})-[r]->() CALL (r) {{ DELETE r }} IN TRANSACTIONS OF 50000 ROWS"
            )
        for label in sorted(_DATA_LABELS, key=lambda label: label == "Source"):
            db.sweep(f"MATCH (n:{label}) CALL (n) {{ DELETE n }} IN TRANSACTIONS OF 50000 ROWS")
