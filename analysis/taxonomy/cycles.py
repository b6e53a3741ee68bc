"""Breaks the cycles among a study's categories, and puts cut edges back."""

import numpy as np
import pandas as pd

from twixonomy.analysis.taxonomy.digraph import Digraph
from twixonomy.analysis.taxonomy.settings import PatternFile, Settings, Strategy
from twixonomy.queries import cycles, pull
from twixonomy.store import Database, progress, state

_CATEGORIES_PER_SEARCH = 1000
_NODE_IDS = 2**32


def break_cycles(
    db: Database,
    strategy: Strategy | None = None,
    root: str | None = None,
    no_root: bool = False,
    *,
    maintenance: PatternFile | None = None,
    walk_excluded: bool | None = None,
) -> int:
    """Turn edges into `CUT_SUBCATEGORY_OF` until no cycle is left, and return how many are cut.

    The strategy "hierarchy" cuts what `feedback_edges` chooses. "paper" is Algorithm 2 of Faralli,
    Stilo and Velardi, which cuts the first edge of a cycle that it meets. Both obey pins.

    `root` is the category above the top ones; by default, the one that the loaded wiki brought.
    `maintenance` is a file of patterns for the categories to exclude, or "shipped" for our own.
    `walk_excluded` excludes none. An option that is not given stays as it last was, and nothing
    is done if the cuts are current.
    """
    with db.lock():
        now = state.State.of(db)
        now.require()
        break_with(
            db, Settings.last_used(now).changed(strategy, root, no_root, maintenance, walk_excluded)
        )
        return cycles.count_cuts(db)


def break_with(db: Database, settings: Settings) -> None:
    if state.State.of(db).is_current("cycles", settings.parameters):
        return
    root = settings.root_node(db)
    with state.deriving(db, "cycles", settings.parameters):
        if settings.strategy == "paper":
            _cut_as_met(db)
        else:
            with progress.task("Breaking cycles"):
                _cut_the_suspects(db, settings, root)


def restore_cycles(db: Database) -> int:
    """Put back every cut edge but those pinned as cut, and return how many there were."""
    with db.lock():
        state.State.of(db).require()
        state.invalidate(db, "cycles")
        cuts = cycles.chosen_cuts(db)
        cycles.put_back(db, cuts)
        return len(cuts[0])


def _cut_the_suspects(db: Database, settings: Settings, root: int | None) -> None:
    from twixonomy.analysis.taxonomy.feedback import feedback_edges  # numba is slow to import

    nodes = cycles.upper_part(db)
    part = cycles.read_part(db, nodes)
    titles = pd.Series(pull.values(db, nodes, "title"), nodes, dtype="str")
    table = pd.DataFrame({"child": titles[part.child].array, "parent": titles[part.parent].array})
    chosen = feedback_edges(
        table,
        settings.root if root in part.parent else None,
        excluded=titles[settings.excluded(db, nodes)],
        keep=table[part.pinned].itertuples(index=False),
    ).index
    # Only the difference from the present cuts is written.
    wanted = Digraph(_NODE_IDS, part.child[chosen], part.parent[chosen])
    present = Digraph(_NODE_IDS, *cycles.chosen_cuts(db))
    ours = Digraph(_NODE_IDS, *cycles.chosen_cuts(db, "hierarchy"))
    cycles.put_back(db, present.only(~(present.has(wanted) & present.has(ours))).ends)
    cycles.cut(db, wanted.only(~wanted.has(ours)).ends, "hierarchy")


def _cut_as_met(db: Database) -> None:
    with progress.task("Peeling the categories that are on no cycle"):
        cycles.put_back(db, cycles.chosen_cuts(db))
        waiting = left = cycles.cyclic_part(db)
    with progress.task("Breaking cycles", len(waiting)) as advance:
        while len(waiting):
            cycles.cut_closing_edges(db, waiting[:_CATEGORIES_PER_SEARCH])
            left = cycles.peel(db, left)
            before, waiting = len(waiting), waiting[_CATEGORIES_PER_SEARCH:]
            waiting = waiting[np.isin(waiting, left)]
            advance(before - len(waiting))
