"""Finds a user by id or screen name."""

from typing import NamedTuple

from twixonomy.queries.statements import statement
from twixonomy.store import Database, InputError, NotFoundError


class User(NamedTuple):
    node: int
    id: str
    screen_name: str | None


def find_user(db: Database, name: str | int) -> User:
    """The user with this id, or this screen name in any case. With `@`, screen names come first."""
    text = str(name).strip()
    bare = text.removeprefix("@")
    by_id, by_handle = db.read(statement(__file__, "find"), id=bare, handle=bare.lower())[0]
    found = [User(*row) for row in ((by_id or by_handle) if bare == text else (by_handle or by_id))]
    if not found:
        raise NotFoundError(f"This study has no user with the id or screen name {text}.")
    if len(found) > 1:
        ids = ", ".join(sorted(user.id for user in found))
        raise InputError(f"Several accounts have had the screen name {text}. Give an id: {ids}.")
    return found[0]
