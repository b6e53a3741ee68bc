"""Shows a study's cycles and cuts, and lets the user overrule a cut."""

from typing import Literal

import pandas as pd

from twixonomy.queries import cycles
from twixonomy.queries.titles import find_category
from twixonomy.store import Database, InputError, NotFoundError, state

_CATEGORIES_PER_SEARCH = 25


def list_cycles(db: Database, limit: int = 50) -> list[list[str]]:
    """Up to `limit` cycles that are not cut, short ones first.

    A cycle is its titles, each a subcategory of the next and the last of the first. A self-loop
    has one title. Cycles are far too many to list them all, so each is the shortest through some
    edge. Unless `limit` is reached, every edge that is on a cycle is on one of these.
    """
    if limit < 1:
        raise InputError(f"limit is {limit}. Give 1 or more.")
    found: dict[tuple[str, ...], None] = {}
    with state.reading(db):
        nodes = cycles.cyclic_part(db)
        for start in range(0, len(nodes), _CATEGORIES_PER_SEARCH):
            shown = [[cycle[i - 1], title] for cycle in found for i, title in enumerate(cycle)]
            some = nodes[start : start + _CATEGORIES_PER_SEARCH]
            for cycle in cycles.cycles_from(db, some, skipped=shown):
                first = cycle.index(min(cycle))
                found[(*cycle[first:], *cycle[:first])] = None
            if len(found) >= limit:
                break
    return sorted(map(list, found), key=lambda cycle: (len(cycle), cycle))[:limit]


def cut_edges(db: Database) -> pd.DataFrame:
    """The cuts: child, parent, and the strategy that chose each, or "pin"."""
    with state.reading(db):
        return cycles.cuts(db)


def pinned_edges(db: Database) -> pd.DataFrame:
    """The pins: child, parent, and pin, which is "keep" or "cut"."""
    with state.reading(db):
        return cycles.pins(db)


def pin_edge(db: Database, child: str, parent: str, pin: Literal["keep", "cut"] | None) -> None:
    """Settle whether the edge from `child` to `parent` is cut, or with None leave it open again.

    A pin takes effect at once, and outlasts restores, builds and later loads. The other cuts and
    the Twixonomy are then out of date.

        pin_edge(db, "Science", "Human activities", "keep")
        build_twixonomy(db)
    """
    if pin not in ("keep", "cut", None):
        raise InputError(f"An edge is pinned as 'keep' or 'cut', not as {pin!r}.")
    with db.lock():
        state.State.of(db).require()
        child, parent = find_category(db, child), find_category(db, parent)
        edge = cycles.find_edge(db, child, parent)
        if edge is None:
            raise NotFoundError(
                f"'{child}' is not a subcategory of '{parent}'. Give the child, then its parent."
            )
        if pin == "keep" and edge.closes_pinned_cycle:
            raise InputError(
                f"Keeping '{child}' under '{parent}' would make a cycle of edges that are all "
                "pinned as keep, which nothing could break. See `twixonomy cycles pins`."
            )
        if pin != edge.pin:
            state.invalidate(db, "cycles")
            cycles.set_pin(db, child, parent, pin)
