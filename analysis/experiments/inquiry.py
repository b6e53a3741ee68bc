"""Homophily in a study's own communities. What is pulled or measured once is kept."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from twixonomy.analysis.experiments.batches import friend_lists, make_plan
from twixonomy.analysis.experiments.density import density_table, with_densities
from twixonomy.analysis.experiments.measuring import Job
from twixonomy.analysis.experiments.results import Finding, Settings
from twixonomy.analysis.experiments.surveys import Draws, Survey, pooled, take_surveys
from twixonomy.analysis.network import friends
from twixonomy.analysis.network.detection import communities, stored_name
from twixonomy.analysis.network.groups import MAX_SIZE, MIN_SIZE
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import (
    ALPHA,
    LEVEL,
    MAX_LEVEL,
    Levels,
    check_count,
    check_draws,
    check_level,
)
from twixonomy.store import Database, UndefinedError, progress, state

PAPER_METHODS = ("infomap", "kcore", "ego")
POOLED = "pooled"

_DRAWS, _DRAWS_IF_LARGE = 199, 39
_LARGE = 5_000_000  # follows of pages
_DRAWS_PER_DEEP_ONE = 20
_SAMPLED_USERS = 20_000  # more would hardly add to the test's power, and each costs every draw


def stacked(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Each method's table, one under the other, with the method in a first column."""
    return pd.concat(tables, names=["method"]).reset_index(level=0).reset_index(drop=True)


class Inquiry:
    """The arguments are those of `examine`, and `others` are further methods to measure.

    A method whose communities cannot be scored leaves a sentence in `notes`. The tables raise
    `UndefinedError` if that is so of every method.
    """

    def __init__(
        self,
        db: Database,
        method: str = "infomap",
        others: Sequence[str] = (),
        *,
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
    ) -> None:
        level = min(LEVEL, max_level) if level is None else level
        check_level(max_level)
        check_level(level)
        check_draws(draws or 0)
        check_count("seed", seed or 0)
        max_level = max(level, max_level)
        with state.reading(db, "twixonomy") as now:
            method = stored_name(db, method)
            chosen: dict[str, Any] = {"seed": 0, "min_size": MIN_SIZE, "max_size": MAX_SIZE}
            last = now.parameters(f"communities:{method}")
            for name, given in zip(chosen, (seed, min_size, max_size), strict=True):
                chosen[name] = last.get(name, chosen[name]) if given is None else given
            with progress.task("Reading interests"):
                self.interests = Interests.pull(db, alpha=alpha, levels=levels, max_level=max_level)
            self.friendships = friends.friendships(db) if friendships is None else friendships
            self.notes: list[str] = []
            self.memberships: dict[str, pd.DataFrame] = {}
            for name in dict.fromkeys([method, *others]):
                try:
                    found = communities(db, name, friendships=self.friendships, **chosen)
                    self.memberships[name] = found
                except UndefinedError as error:
                    self.note(str(error))
        if draws is None:
            draws = _DRAWS if len(self.interests.pages.items) <= _LARGE else _DRAWS_IF_LARGE
        deep = min(draws, max(1, draws // _DRAWS_PER_DEEP_ONE))
        self.settings = Settings(method, level, max_level, alpha, levels, draws, deep, **chosen)
        self._draws = Draws(draws, deep, level, chosen["seed"], _SAMPLED_USERS)
        self._friends = friend_lists(self.interests, self.friendships)
        self._job = Job(self.interests.profiles(max_level), max_level, scheduler)

    def note(self, text: str) -> None:
        if text not in " ".join(self.notes):
            self.notes.append(text)

    def by_level(self) -> pd.DataFrame:
        return self._table(self._with_pooled, lambda _, one: one.by_level(self.settings.seed))

    def sem_k(self) -> pd.DataFrame:
        return self._table(self._surveys, lambda _, one: one.sem_k(self.settings.seed))

    @cached_property
    def by_community(self) -> pd.DataFrame:
        def table(method: str, one: Survey) -> pd.DataFrame:
            return with_densities(one.by_community(), self.friendships, self.memberships[method])

        return self._table(self._surveys, table)

    def density(self, method: str) -> pd.DataFrame:
        table = self.by_community
        return density_table(table[table["method"] == method], self.settings.level)

    def finding(self) -> Finding | None:
        return self._finding(self._surveys.get(self.settings.method))

    def member_page_share(self) -> float:
        """The share of all follows of pages that are follows of members."""
        marks = self.interests.via_members
        return 0.0 if marks is None else np.count_nonzero(marks) / max(len(marks), 1)

    def finding_without_member_pages(self) -> Finding | None:
        settings = self.settings
        if not (self.member_page_share() and self.finding()):
            return None
        interests = self.interests.without_member_pages()
        plan = make_plan(interests, self._friends, self.memberships[settings.method])
        job = Job(interests.profiles(settings.level), settings.level, self._job.scheduler)
        (survey,) = take_surveys(
            job, [plan], self._draws, "Measuring it without follows of members"
        )
        if (found := self._finding(survey)) is None:
            self.note("Without follows of members who have pages, no friends can be compared.")
        return found

    def summary(self) -> list[str]:
        """The finding, and what qualifies it, in sentences."""
        lines = [str(finding)] if (finding := self.finding()) else []
        if without := self.finding_without_member_pages():
            lines.append(
                f"{self.member_page_share():.1%} of the follows of pages are follows of members. "
                f"Without them the effect is {without.effect:+.3f}, p = {without.p:.3g}."
            )
        if (survey := self._surveys.get(self.settings.method)) and len(survey.left_out):
            lines.append(f"Members left out, as they follow no page: {len(survey.left_out):,}.")
        return lines + self.notes

    @cached_property
    def _surveys(self) -> dict[str, Survey]:
        plans = {}
        for method, memberships in self.memberships.items():
            plan = make_plan(self.interests, self._friends, memberships)
            if any(len(batch.pairs.a) for batch in plan.batches):
                plans[method] = plan
            else:
                self.note(f"No {method} community has two friends who both follow a page.")
        return dict(
            zip(plans, take_surveys(self._job, [*plans.values()], self._draws), strict=True)
        )

    @cached_property
    def _with_pooled(self) -> dict[str, Survey]:
        parts = [self._surveys[method] for method in PAPER_METHODS if method in self._surveys]
        return ({POOLED: pooled(self._job, parts)} if len(parts) > 1 else {}) | self._surveys

    def _table(
        self, surveys: dict[str, Survey], table: Callable[[str, Survey], pd.DataFrame]
    ) -> pd.DataFrame:
        if not surveys:
            raise UndefinedError(" ".join(self.notes))
        return stacked({method: table(method, one) for method, one in surveys.items()})

    def _finding(self, survey: Survey | None) -> Finding | None:
        if survey is None or not (len(survey.null) and survey.counts["pairs"].any()):
            return None
        row: Any = survey.by_level(self.settings.seed).to_dict("records")[self.settings.level]
        plain = "level", "communities", "pairs", "clique", "connected", "expected", "effect", "p"
        return Finding(
            self.settings.method,
            **{name: row[name] for name in plain},
            random=row["random"] if np.count_nonzero(survey.counts["users"]) > 1 else None,
            relative_effect=row["relative_effect"] if row["expected"] else None,
            interval=None
            if np.isnan(row["effect_low"])
            else (row["effect_low"], row["effect_high"]),
            draws=row["draws"],
            communities_tested=row["communities_tested"],
        )
