"""The size of a study."""

from twixonomy.queries.statements import statement
from twixonomy.store import Database


def counts(db: Database) -> dict[str, int]:
    """The number of users, follows, pages and so on that the study holds."""
    return dict(db.read(statement(__file__, "counts"))[0])


def server_version(db: Database) -> str:
    return str(db.read(statement(__file__, "version"))[0][0])
