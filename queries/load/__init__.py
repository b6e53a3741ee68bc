"""The loader's statements. Each can be run again after a crash without changing the outcome."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from twixonomy.queries.pull import NodeIds
from twixonomy.queries.statements import statement
from twixonomy.store import Database

NODES_PER_BATCH = 20_000
NO_PAGE = "-"  # the given page of an account that has none

_Row = TypeVar("_Row")


def is_empty(db: Database) -> bool:
    return bool(db.read(statement(__file__, "is_empty"))[0][0])


def merge_nodes(db: Database, label: str, names: list[str]) -> list[int]:
    """The node ids of the nodes of this label and these names, made where absent."""
    merge = statement(__file__, f"merge_{label.lower()}")
    return [node for batch in _batches(names) for node in db.write(merge, names=batch)[0][0]]


def set_properties(db: Database, rows: Sequence[tuple[int, dict[str, Any]]]) -> None:
    _write_rows(db, "set_properties", rows)


def extend_list(db: Database, key: str, rows: Sequence[tuple[int, list[str]]]) -> None:
    _write_rows(db, "extend_list", rows, key=key)


def set_verdicts(db: Database, rows: Sequence[tuple[int, list[str], list[str]]]) -> None:
    _write_rows(db, "set_verdicts", rows)


def add_members(db: Database, nodes: list[int]) -> None:
    for batch in _batches(nodes):
        db.write(statement(__file__, "add_members"), nodes=batch)


def clear_population(db: Database) -> None:
    db.sweep(statement(__file__, "clear_population"))


def create_edges(db: Database, table: str, tails: NodeIds, heads: NodeIds) -> int:
    """Create edges that are known to be absent, in one transaction. Returns how many it made."""
    create = statement(__file__, f"create_{table}")
    return int(db.write(create, tails=tails.tolist(), heads=heads.tolist())[0][0])


def add_mentions(db: Database, rows: Sequence[tuple[int, int, list[int], list[str]]]) -> int:
    add = statement(__file__, "add_mentions")
    return sum(db.write(add, rows=batch)[0][0] for batch in _batches(rows))


def users_named(db: Database, ids: list[str], handles: list[str]) -> tuple[list[str], list[str]]:
    """The ids and handles of the users that have one of these ids or handles."""
    found = db.read(statement(__file__, "users_named"), ids=ids, handles=handles)[0]
    return found["ids"], found["handles"]


def name_placeholders(db: Database, users: Sequence[tuple[str, str]]) -> None:
    """Turn the placeholder of each (id, handle), if there is one, into the user of that id."""
    for batch in _batches(users):
        pairs = db.write(statement(__file__, "name_placeholders"), users=batch)[0][0]
        if pairs:
            for move in ("move_follows", "move_mentions"):
                while db.write(statement(__file__, move), pairs=pairs)[0][0]:
                    pass
            db.write(statement(__file__, "absorb_placeholders"), pairs=pairs)


def verdicts(db: Database) -> dict[int, str | None]:
    """The given title, if any, of each account whose page the user has stated or rejected."""
    return dict(db.read(statement(__file__, "verdicts"), none=NO_PAGE)[0][0])


def pages_by_title(db: Database, titles: set[str]) -> dict[str, int]:
    """The node id of each title's page, through redirects. Titles with no page are left out."""
    pages: dict[str, int] = {}
    for batch in _batches(list(titles)):
        pages.update(db.read(statement(__file__, "pages_titled"), titles=batch)[0][0])
    if rest := dict.fromkeys(titles - pages.keys(), True):
        pages.update(db.read(statement(__file__, "pages_aliased"), titles=rest)[0][0])
    return pages


def attach_given(db: Database, rows: Sequence[tuple[int, int | None]]) -> None:
    _write_rows(db, "attach_given", rows)


def awaited_titles(db: Database) -> set[str]:
    return set(db.read(statement(__file__, "awaited_titles"))[0][0])


def attach_awaited(db: Database, rows: Sequence[tuple[str, int]]) -> None:
    _write_rows(db, "attach_awaited", rows)


def names_to_look_up(db: Database) -> list[str]:
    return sorted(set(db.read(statement(__file__, "names_to_look_up"))[0][0]) - {NO_PAGE})


def _write_rows(db: Database, name: str, rows: Sequence[object], **parameters: str) -> None:
    for batch in _batches(rows):
        db.write(statement(__file__, name), rows=batch, **parameters)


def _batches(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    for start in range(0, len(rows), NODES_PER_BATCH):
        yield rows[start : start + NODES_PER_BATCH]
