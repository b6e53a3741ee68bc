"""Marks the population's Twixonomy in the database: depths, levels and audiences."""

import numpy as np

from twixonomy.analysis.taxonomy.audience import audiences
from twixonomy.analysis.taxonomy.cycles import break_with
from twixonomy.analysis.taxonomy.digraph import UNREACHED, Digraph, Integers, Mask, depths
from twixonomy.analysis.taxonomy.settings import PatternFile, Settings, Strategy
from twixonomy.queries import cycles, pull, taxonomy
from twixonomy.store import Database, InputError, progress, state

_MEMBERS_PER_PULL = 250_000


def build_twixonomy(
    db: Database,
    root: str | None = None,
    no_root: bool = False,
    *,
    strategy: Strategy | None = None,
    maintenance: PatternFile | None = None,
    walk_excluded: bool | None = None,
) -> None:
    """Break the cycles, then mark the followed pages and the categories above them.

    Categories get `excluded` and `depth`. The Twixonomy's pages and categories get the label
    `Twixonomy`, their `level` (steps from the nearest followed page) and their `audience` (the
    members who follow a page at or below them). Nothing is done if all of that is current.

    The options are those of `break_cycles`, and one that is not given stays as it last was. If
    under half of the followed pages reach the root, `InputError` is raised before any change.
    """
    with db.lock():
        now = state.State.of(db)
        now.require("link")
        settings = Settings.last_used(now).changed(
            strategy, root, no_root, maintenance, walk_excluded
        )
        if not (now.is_current("cycles", settings.parameters) and now.is_current("twixonomy")):
            _build(db, settings)


def _build(db: Database, settings: Settings) -> None:
    root = settings.root_node(db)
    with progress.task("Reading the hierarchy"):
        categories = pull.nodes(db, "categories")
        pages = np.unique(pull.edges(db, "links", pull.nodes(db, "linked_users"))[1])
        nodes = np.concatenate([categories, pages])  # a node's number is its place here
        number = np.zeros(nodes.max(initial=0) + 1, np.int64)
        number[nodes] = np.arange(len(nodes))

        def numbered(*edges: pull.Edges) -> Digraph:
            return Digraph(len(nodes), *(number[ends] for ends in pull.joined(edges)))

        top = None if root is None else int(number[root])
        is_page = np.arange(len(nodes)) >= len(categories)
        excluded = np.append(settings.excluded(db, categories), np.zeros(len(pages), bool))
        filed = numbered(pull.edges(db, "page_categories", pages))
        present = pull.edges(db, "category_parents", categories)
        uncut = numbered(present, cycles.chosen_cuts(db))
        followed = is_page & np.isin(nodes, taxonomy.followed_pages(db))
    if top is not None:
        _require_reach(settings, filed, followed, depths(uncut, top, excluded))

    break_with(db, settings)
    hierarchy = uncut.only(~uncut.has(numbered(cycles.chosen_cuts(db))))
    depth = depths(hierarchy, top, excluded | is_page)
    whole = Digraph(len(nodes), *pull.joined([filed[1:], hierarchy[1:]]))
    walked = whole.only(depth[whole.parent] > 0)
    # A category outside the root's reach is never a parent here, so no walk gets to it.
    level = walked.steps_from(np.flatnonzero(followed))
    twixonomy = walked.only(level[walked.child] != UNREACHED)

    members = pull.nodes(db, "members")
    audience = np.zeros(len(nodes), np.int64)
    with progress.task("Counting audiences", len(members)) as advance:
        for start in range(0, len(members), _MEMBERS_PER_PULL):
            some = members[start : start + _MEMBERS_PER_PULL]
            users, their_pages = pull.followed_pages(db, some)
            audience += audiences(twixonomy, users, number[their_pages])
            advance(len(some))

    marks = taxonomy.Marks(
        excluded=np.where(excluded, 1, taxonomy.ABSENT),
        depth=np.where(depth == UNREACHED, taxonomy.ABSENT, depth),
        level=np.where(level == UNREACHED, taxonomy.ABSENT, level),
        audience=np.where(level == UNREACHED, taxonomy.ABSENT, audience),
    )
    with state.deriving(db, "twixonomy", {}):
        unlinked = np.setdiff1d(pull.nodes(db, "twixonomy_pages"), pages)
        taxonomy.mark(db, unlinked, taxonomy.Marks(*np.full((4, len(unlinked)), taxonomy.ABSENT)))
        with progress.task("Marking the Twixonomy", len(nodes)) as advance:
            taxonomy.mark(db, nodes, marks, advance)
    note = f"The Twixonomy has {followed.sum():,} pages and {(level > 0).sum():,} categories."
    if top is not None and followed.any():
        note += f" {_reach(filed, followed, depth):.0%} of the pages reach '{settings.root}'."
    progress.note(note)


def _reach(filed: Digraph, followed: Mask, depth: Integers) -> float:
    """The share of the followed pages that have a way to the root."""
    reaching = np.unique(filed.child[depth[filed.parent] != UNREACHED])
    return float(followed[reaching].sum() / followed.sum())


def _require_reach(settings: Settings, filed: Digraph, followed: Mask, depth: Integers) -> None:
    if followed.any() and (share := _reach(filed, followed, depth)) < 0.5:
        raise InputError(
            f"Only {int(share * 100)}% of the {followed.sum():,} followed pages reach the root "
            f"'{settings.root}', so most interests would be lost. Name another with --root TITLE, "
            "or keep every ancestor with --no-root."
        )
