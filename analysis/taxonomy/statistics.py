"""The figures by which the paper describes a Twixonomy."""

from dataclasses import dataclass
from typing import Any

from twixonomy.analysis.taxonomy.settings import Settings
from twixonomy.queries import pull, taxonomy
from twixonomy.store import Database, state

COVERAGE_STEPS = (1, 5, 20, 100)


@dataclass(frozen=True)
class Statistics:
    """The population's Twixonomy in numbers. A value that is undefined is None.

    Attributes:
        members: The size of the population.
        followed_accounts: The accounts that a member follows.
        topical_users: Those of them that have a page.
        pages: Their pages, which are the Twixonomy's level 0.
        ambiguous_share: The share of those pages whose name another loaded page also has, with
            qualifiers in brackets set aside, as in "John Lewis" and "John Lewis (pianist)".
        mean_senses: The mean number of loaded pages to each such name, ambiguous or not.
        root_share: The share of the pages that reach the root.
        categories_loaded, subcategory_edges_loaded, cut_edges, excluded_categories: Counts over
            the whole hierarchy, in the Twixonomy or not.
        nodes_before_cuts, edges_before_cuts: The size that it would have with its cycles.
        nodes, edges: Its size, in pages and categories and the edges between them.
        top_categories: Its categories of depth 1.
        max_depth, max_level: The greatest depth and level in it.
        with_1_interest, ...: The share of the members who follow at least so many pages.
    """

    members: int
    followed_accounts: int
    topical_users: int
    pages: int
    ambiguous_share: float | None
    mean_senses: float | None
    root: str | None
    root_share: float | None
    categories_loaded: int
    subcategory_edges_loaded: int
    cut_edges: int
    excluded_categories: int
    nodes_before_cuts: int
    edges_before_cuts: int
    nodes: int
    edges: int
    top_categories: int
    max_depth: int | None
    max_level: int | None
    with_1_interest: float | None
    with_5_interests: float | None
    with_20_interests: float | None
    with_100_interests: float | None


def twixonomy_statistics(db: Database) -> Statistics:
    """Describe the built Twixonomy: `twixonomy_statistics(db).edges_before_cuts`."""
    with state.reading(db, "twixonomy") as now:
        counted = taxonomy.counts(db).data()
        senses = taxonomy.count_namesakes(db, pull.nodes(db, "twixonomy_pages"))
    measured: dict[str, Any] = dict(now.parameters("twixonomy"))
    members = counted["members"]
    shares = [count / members if members else None for count in measured.pop("coverage")]
    return Statistics(
        **counted,
        **measured,
        pages=len(senses),
        root=Settings.last_used(now).root,
        ambiguous_share=float((senses > 1).mean()) if len(senses) else None,
        mean_senses=float(senses.mean()) if len(senses) else None,
        with_1_interest=shares[0],
        with_5_interests=shares[1],
        with_20_interests=shares[2],
        with_100_interests=shares[3],
    )
