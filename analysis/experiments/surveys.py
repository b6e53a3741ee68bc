"""Homophily in a set of communities, as tables by level and by community."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from twixonomy.analysis.experiments.batches import Plan
from twixonomy.analysis.experiments.draws import draw_null
from twixonomy.analysis.experiments.intervals import intervals
from twixonomy.analysis.experiments.measuring import (
    Job,
    Measured,
    centroid_of,
    clique_mean,
    measure,
    pair_counts,
    ratio,
    squared_length,
)
from twixonomy.analysis.semantics.null_models import rewired, shuffled
from twixonomy.analysis.semantics.ragged import Floats, Integers
from twixonomy.store import progress
from twixonomy.store.arrays import distinct

_TIE = 1e-12  # a draw that differs from the data by rounding alone counts as reaching it


@dataclass(frozen=True)
class Survey:
    """What was measured in some communities. Arrays end in the axes (community, level)."""

    counts: pd.DataFrame  # community, size, users, pairs
    members: Integers  # the distinct ones with interests
    left_out: pd.Index  # the ids of the others
    is_disjoint: bool
    measured: Measured
    null: Floats  # Connected in each rewiring; NaN where a draw did not reach
    shuffles: Floats  # the same, with whole lists shuffled

    @property
    def expected(self) -> Floats:
        return _mean(self.null, axis=0)

    def by_community(self) -> pd.DataFrame:
        clique, connected, sem_k, _ = self.measured
        communities, levels = clique.shape
        table = self.counts.iloc[np.repeat(np.arange(communities), levels)].reset_index(drop=True)
        table.insert(1, "level", np.tile(np.arange(levels), communities))
        values = {"clique": clique, "connected": connected}
        if len(self.null):
            values |= {"expected": self.expected, "effect": connected - self.expected}
        return table.assign(**{k: v.ravel() for k, v in (values | {"sem_k": sem_k}).items()})

    def by_level(self, seed: int) -> pd.DataFrame:
        clique, connected, _, centroid = self.measured
        means = {"clique": clique, "connected": connected}
        random = clique_mean(squared_length(centroid), np.array(len(self.members)))
        table = self._means(means).assign(random=random)
        if len(self.null):
            means |= {"expected": self.expected, "effect": connected - self.expected}
            table = table.assign(**self._test())
        scored = int((self.counts["pairs"] > 0).sum())
        return table.assign(
            **self._intervals(means, seed),
            communities=scored,
            communities_left_out=len(self.counts) - scored,
            users=len(self.members),
            users_left_out=len(self.left_out),
            pairs=self.counts["pairs"].sum(),
        )

    def sem_k(self, seed: int) -> pd.DataFrame:
        means = {"sem_k": self.measured.sem_k}
        communities = np.count_nonzero(~np.isnan(self.measured.sem_k), axis=0)
        return self._means(means).assign(**self._intervals(means, seed), communities=communities)

    def _means(self, means: dict[str, Floats]) -> pd.DataFrame:
        table = pd.DataFrame({name: _mean(values, axis=0) for name, values in means.items()})
        return table.reset_index(names="level")

    def _test(self) -> dict[str, Floats | Integers | int]:
        connected, expected = _mean(self.measured.connected, 0), _mean(self.expected, 0)
        tested = ~np.isnan(self.shuffles[0, :, 0])
        observed, null, shuffles = (
            _mean(values[..., tested, :], axis=-2)
            for values in (self.measured.connected, self.null, self.shuffles)
        )
        draws = np.count_nonzero(~np.isnan(null), axis=0)
        reaching = (np.stack([null, shuffles]) >= observed - _TIE).sum(axis=1)
        p = np.where(np.isnan(shuffles[0]), np.nan, (1 + reaching) / (1 + len(null)))
        variance = ratio(np.nansum((null - _mean(null, axis=0)) ** 2, axis=0), draws - 1)
        return {
            "expected": expected,
            "effect": connected - expected,
            "relative_effect": ratio(connected - expected, expected),
            "expected_sd": np.sqrt(variance),
            # Rewiring alone raises false alarms where short and long lists differ in kind, as they
            # do when pages are chosen by popularity. Shuffling keeps that. The data must beat both.
            "p": p.max(axis=0),
            "p_rewired": p[0],
            "p_shuffled": p[1],
            "draws": draws,
            "communities_tested": int(tested.sum()),
        }

    def _intervals(self, means: dict[str, Floats], seed: int) -> dict[str, Floats]:
        values = np.hstack(list(means.values()))
        # Overlapping communities are not independent, so resampling them would mislead.
        ends = intervals(values if self.is_disjoint else values[:0], seed).reshape(
            2, len(means), -1
        )
        return {
            f"{name}_{end}": ends[side, place]
            for place, name in enumerate(means)
            for side, end in enumerate(("low", "high"))
        }


class Draws(NamedTuple):
    """The first `deep` draws cover everything; the rest stop at `level`, and may take a sample."""

    total: int
    deep: int
    level: int
    seed: int
    sampled_users: int | None = None


def take_surveys(
    job: Job, plans: Sequence[Plan], draws: Draws, title: str = "Measuring homophily"
) -> list[Survey]:
    total, deep_count, level, seed, users = draws
    low, padding = job._replace(max_level=level), [(0, 0), (0, 0), (0, job.max_level - level)]
    samples = [plan.sample(users, seed) if users else plan for plan in plans]
    surveys = []
    with progress.task(title, 2 * total + len(plans)) as advance:
        nulls = (
            draw_null(job, plans, range(deep_count), seed, rewired, advance),
            draw_null(low, samples, range(deep_count, total), seed, rewired, advance),
            draw_null(low, samples, range(total), seed, shuffled, advance),
        )
        for plan, deep, *shallow in zip(plans, *nulls, strict=True):
            rest, shuffles = (np.pad(part, padding, constant_values=np.nan) for part in shallow)
            surveys.append(_survey(job, plan, np.concatenate([deep, rest]), shuffles))
            advance(1)
    return surveys


def _survey(job: Job, plan: Plan, null: Floats, shuffles: Floats) -> Survey:
    counts = {"size": plan.sizes, "users": plan.members.lengths, "pairs": pair_counts(plan)}
    table = pd.DataFrame({"community": plan.labels} | counts)
    members = distinct(plan.members.items)
    is_disjoint = len(members) == len(plan.members.items)
    return Survey(table, members, plan.left_out, is_disjoint, measure(job, plan), null, shuffles)


def pooled(job: Job, surveys: Sequence[Survey]) -> Survey:
    """The communities of several surveys, taken together."""
    members = distinct(np.concatenate([one.members for one in surveys]))
    widest = max(surveys, key=lambda one: len(one.members))
    others = members[~np.isin(members, widest.members)]
    clique, connected, sem_k = np.concatenate([one.measured[:3] for one in surveys], axis=1)
    return Survey(
        pd.concat([one.counts for one in surveys], ignore_index=True),
        members,
        surveys[0].left_out.append([one.left_out for one in surveys]).unique(),
        len(members) == sum(one.counts["users"].sum() for one in surveys),
        Measured(clique, connected, sem_k, widest.measured.centroid + centroid_of(job, others)),
        np.concatenate([one.null for one in surveys], axis=1),
        np.concatenate([one.shuffles for one in surveys], axis=1),
    )


def _mean(values: Floats, axis: int) -> Floats:
    return ratio(np.nansum(values, axis), np.count_nonzero(~np.isnan(values), axis))
