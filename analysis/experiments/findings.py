"""The whole homophily study of a database, in one call."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from twixonomy.analysis.experiments.auc import auc_by_level
from twixonomy.analysis.experiments.categories import connected_by_category
from twixonomy.analysis.experiments.coverage import coverage
from twixonomy.analysis.experiments.density import density_trend
from twixonomy.analysis.experiments.inference import count_inferable, score_inference
from twixonomy.analysis.experiments.inquiry import PAPER_METHODS, Inquiry, stacked
from twixonomy.analysis.experiments.results import Findings
from twixonomy.analysis.semantics.profiles import ALPHA, LEVEL, MAX_LEVEL, Levels, check_count
from twixonomy.store import Database, UndefinedError, progress

_COLUMNS = {
    "by_level": "method level clique connected random expected effect relative_effect expected_sd "
    "p p_rewired p_shuffled draws communities_tested clique_low clique_high connected_low "
    "connected_high expected_low expected_high effect_low effect_high communities "
    "communities_left_out users users_left_out pairs",
    "by_community": "method community level size density users pairs clique connected expected "
    "effect sem_k",
    "coverage": "interests users share",
    "sem_k": "method level sem_k sem_k_low sem_k_high communities",
    "density": "community size density connected trend",
    "categories": "category followers pairs connected overall difference",
    "auc": "level auc auc_matched pairs",
    "inference": "level method precision recall top users",
    "memberships": "method user community",
}


def examine(
    db: Database,
    *,
    method: str = "infomap",
    level: int | None = None,
    max_level: int = MAX_LEVEL,
    alpha: float = ALPHA,
    levels: Levels = "user",
    draws: int | None = None,
    seed: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    scheduler: str | None = None,
    friendships: pd.DataFrame | None = None,
) -> Findings:
    """Measure homophily in a built study, and run every experiment.

    The finding is Connected against Expected at `level` (2), in the communities of `method`. The
    tables also cover Infomap, K-core and Ego. `draws` is 199, or 39 above five million follows of
    pages. The seed and the size limits are those that the method's communities were last found
    with, or else 0 and 50 to 1000. What the data cannot give is explained in `Findings.notes`.
    `friendships` saves pulling that table again.
    """
    if draws is not None:
        check_count("draws", draws, 1)
    inquiry = Inquiry(
        db,
        method,
        PAPER_METHODS,
        level=level,
        max_level=max_level,
        alpha=alpha,
        levels=levels,
        draws=draws,
        seed=seed,
        min_size=min_size,
        max_size=max_size,
        scheduler=scheduler,
        friendships=friendships,
    )
    interests, friendships, given = inquiry.interests, inquiry.friendships, inquiry.settings
    finding, without_member_pages = inquiry.finding(), inquiry.finding_without_member_pages()
    both = interests, friendships
    makers: dict[str, Callable[[], pd.DataFrame]] = {
        "by_level": inquiry.by_level,
        "by_community": lambda: inquiry.by_community,
        "coverage": lambda: coverage(interests),
        "sem_k": inquiry.sem_k,
        "density": lambda: inquiry.density("kcore"),
        "categories": lambda: connected_by_category(*both, given.level, seed=given.seed),
        "auc": lambda: auc_by_level(*both, given.max_level, seed=given.seed),
        "inference": lambda: score_inference(*both, min(LEVEL, given.max_level), seed=given.seed),
    }
    tables = {name: pd.DataFrame(columns=columns.split()) for name, columns in _COLUMNS.items()}
    with progress.task("Running the experiments", len(makers)) as advance:
        for name, make in makers.items():
            try:
                tables[name] = make()
            except UndefinedError as error:
                inquiry.note(str(error))
            advance(1)
    if inquiry.memberships:
        tables["memberships"] = stacked(inquiry.memberships)
    return Findings(
        given,
        finding,
        without_member_pages,
        inquiry.member_page_share(),
        tuple(inquiry.notes),
        members=len(interests.users),
        without_interests=int(np.count_nonzero(interests.pages.lengths == 0)),
        inferable=count_inferable(*both),
        interests=interests,
        friendships=friendships,
        trend=density_trend(tables["density"]),
        **tables,
    )
