"""Marks the population's Twixonomy in the database: depths, levels and audiences."""

from functools import partial

import numpy as np

from twixonomy.analysis.taxonomy.cycles import break_with
from twixonomy.analysis.taxonomy.digraph import UNREACHED, Digraph, Integers
from twixonomy.analysis.taxonomy.extraction import Extraction, extract
from twixonomy.analysis.taxonomy.settings import PatternFile, Settings, Strategy
from twixonomy.analysis.taxonomy.statistics import COVERAGE_STEPS
from twixonomy.queries import cycles, pull, taxonomy
from twixonomy.queries.interests import page_follows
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
    under half of the followed pages reach the root, `InputError` is raised.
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
        # The last build's pages are here so that their marks are taken off.
        followed_now = taxonomy.followed_pages(db)
        pages = np.union1d(followed_now, pull.nodes(db, "twixonomy_pages"))
        nodes = np.concatenate([categories, pages])
        number = np.zeros(nodes.max(initial=0) + 1, np.int64)  # a node's place in `nodes`
        number[nodes] = np.arange(len(nodes))

        def numbered(*edges: pull.Edges) -> Digraph:
            return Digraph(len(nodes), *(number[ends] for ends in pull.joined(edges)))

        excluded = settings.excluded(db, categories)
        above_pages = partial(
            extract,
            numbered(pull.edges(db, "page_categories", pages)),
            followed=np.isin(nodes, followed_now),
            root=None if root is None else int(number[root]),
            unusable=np.append(excluded, np.ones(len(pages), bool)),
        )
        uncut = numbered(pull.edges(db, "category_parents", categories), cycles.chosen_cuts(db))
        before = above_pages(uncut)
    _require_reach(before, settings)

    break_with(db, settings)
    after = above_pages(uncut.only(~uncut.has(numbered(cycles.chosen_cuts(db)))))
    _require_reach(after, settings)  # the strategy "paper" can cut the way to the root
    audience, coverage = _count_members(db, after.graph, number)

    marks = taxonomy.Marks(
        excluded=np.append(np.where(excluded, 1, UNREACHED), np.full(len(pages), UNREACHED)),
        depth=after.depth,
        level=after.level,
        audience=np.where(after.level == UNREACHED, UNREACHED, audience),
    )
    # The step's record keeps the statistics that only a pass over everything can give.
    measured = {
        "nodes_before_cuts": before.node_count,
        "edges_before_cuts": len(before.graph.child),
        "nodes": after.node_count,
        "edges": len(after.graph.child),
        "excluded_categories": int(excluded.sum()),
        "root_share": after.root_share,
        "coverage": coverage,
    }
    with (
        state.deriving(db, "twixonomy", measured),
        progress.task("Marking the Twixonomy", len(nodes)) as advance,
    ):
        taxonomy.mark(db, nodes, marks, advance)
    note = (
        f"The Twixonomy has {len(followed_now):,} pages and {(after.level > 0).sum():,} categories."
    )
    if after.root_share is not None:
        note += f" {after.root_share:.1%} of the pages reach the root, '{settings.root}'."
    progress.note(note)


def _count_members(db: Database, graph: Digraph, number: Integers) -> tuple[Integers, list[int]]:
    """Each node's audience, and how many members follow each of `COVERAGE_STEPS` pages or more."""
    from twixonomy.analysis.taxonomy.audience import audiences  # numba is slow to import

    members = pull.nodes(db, "members")
    audience, coverage = np.zeros(graph.size, np.int64), np.zeros(len(COVERAGE_STEPS), np.int64)
    with progress.task("Counting audiences", len(members)) as advance:
        for start in range(0, len(members), _MEMBERS_PER_PULL):
            some = members[start : start + _MEMBERS_PER_PULL]
            users, _, pages = page_follows(db, some)
            follows = Digraph(max(len(some), graph.size), some.searchsorted(users), number[pages])
            audience += audiences(graph, follows.child, follows.parent)
            interests = np.diff(follows.matrix().indptr)  # a page counts once
            coverage += [(interests >= least).sum() for least in COVERAGE_STEPS]
            advance(len(some))
    return audience, coverage.tolist()


def _require_reach(extraction: Extraction, settings: Settings) -> None:
    if extraction.root_share is not None and extraction.root_share < 0.5:
        raise InputError(
            f"Only {int(extraction.root_share * 100)}% of the followed pages reach the root "
            f"'{settings.root}', so most interests would be lost. Name another with --root TITLE, "
            "or keep every ancestor with --no-root."
        )
