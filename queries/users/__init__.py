"""Finds a user by id or screen name."""

from collections.abc import Iterable
from typing import NamedTuple

from twixonomy.queries.statements import statement
from twixonomy.store import Database, InputError, NotFoundError, state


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


def require_members(db: Database, names: Iterable[str]) -> None:
    """Refuse names that are not members', before the whole population is read for them."""
    with state.reading(db):
        for name in names:
            if not db.read(statement(__file__, "is_member"), id=find_user(db, name).id)[0][0]:
                raise NotFoundError(
                    f"{name} is in the study, but not a member of its population. Members are "
                    "the owners of the following lists, or those in the --population file."
                )
