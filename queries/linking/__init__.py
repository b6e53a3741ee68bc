"""Reads profiles and pages for the linkers, and writes their links."""

from twixonomy.queries.statements import statement
from twixonomy.store import Database


def drop_derived_links(db: Database) -> None:
    db.run(statement(__file__, "drop"))


def add_wikidata_links(db: Database) -> None:
    db.run(statement(__file__, "wikidata"))


def count_links(db: Database) -> dict[str, int]:
    """The number of links by method, largest first."""
    return {row["method"]: row["links"] for row in db.read(statement(__file__, "count"))}
