"""What `examine` finds. In the tables a value that does not exist is NaN; elsewhere it is None."""

from dataclasses import dataclass

import pandas as pd

from twixonomy.analysis.semantics.interests import Interests


@dataclass(frozen=True)
class Finding:
    """Homophily at one level, in the communities of one method."""

    method: str
    level: int
    communities: int  # those with a pair of friends to score
    pairs: int  # pairs of friends scored
    clique: float
    connected: float
    random: float | None  # None with one community, where it equals Clique
    expected: float
    effect: float  # connected - expected
    relative_effect: float | None  # effect / expected
    interval: tuple[float, float] | None  # 95%, of the effect; needs 10 disjoint communities
    p: float  # one-sided; the larger of those from rewiring and from shuffling; >= 1 / (draws + 1)
    draws: int
    communities_tested: int  # behind p: all, or a random sample that has 20,000 users

    def __str__(self) -> str:
        interval = (
            " (95% interval {:+.3f} to {:+.3f})".format(*self.interval) if self.interval else ""
        )
        return (
            f"Up to level {self.level}, Connected is {self.connected:.3f} and Expected "
            f"{self.expected:.3f}: an effect of {self.effect:+.3f}{interval}, p = {self.p:.3g}."
        )


@dataclass(frozen=True)
class Trend:
    """The least-squares line `connected = intercept + slope * density`, and Pearson's r."""

    slope: float
    intercept: float
    r: float
    communities: int


@dataclass(frozen=True)
class Settings:
    """The parameters that the findings were computed with."""

    method: str
    level: int
    max_level: int
    alpha: float
    levels: str
    draws: int  # up to `level`
    deep_draws: int  # those of them that cover every level and every community
    seed: int
    min_size: int
    max_size: int


@dataclass(frozen=True)
class Findings:
    """All that the report says about homophily. A table with nothing to show keeps its columns.

    Attributes:
        finding: The headline, or None if no community could be scored.
        without_member_pages: The same, once follows of members who have pages are left out.
            None if there are no such follows, or nothing is left to score.
        member_page_share: The share of such follows among all follows of pages.
        notes: Plain sentences on what could not be computed, and why. For a method with no
            community within the size limits, they give the sizes found.
        members: The size of the population.
        without_interests: Members who follow no page. No mean includes them.
        inferable: Those of them who have a friend with interests.
        interests: The population's interests, for further questions.
        friendships: Columns: a, b.
        memberships: The communities within the size limits. Columns: method, user, community.
        by_level: A row for each method and level; "pooled" comes first. Columns: method, level,
            clique, connected, random, expected, effect, relative_effect, expected_sd, p, p_rewired,
            p_shuffled, draws, communities_tested, clique_low, clique_high, connected_low,
            connected_high, expected_low, expected_high, effect_low, effect_high, communities,
            communities_left_out, users, users_left_out, pairs. Above the finding's level there
            are too few draws for a p.
        by_community: A row for each community and level. Columns: method, community, level,
            size, density, users, pairs, clique, connected, expected, effect, sem_k.
        coverage: Columns: interests, users, share: the members who follow at least so many pages.
        sem_k: Sem_k of friends. Columns: method, level, sem_k, sem_k_low, sem_k_high, communities.
        density: K-core communities. Columns: community, size, density, connected, trend.
        trend: The line through `density`, or None with fewer than three communities.
        categories: Well-populated categories, most followed first. Columns: category, followers,
            pairs, connected, overall, difference.
        auc: Columns: level, auc, auc_matched, pairs. The first compares friends with strangers
            drawn at random, the second with strangers who have as many friends.
        inference: Inferring held-out users' interests. Columns: level, method ("friends" or
            "popularity"), precision, recall, top, users.
    """

    settings: Settings
    finding: Finding | None
    without_member_pages: Finding | None
    member_page_share: float
    notes: tuple[str, ...]
    members: int
    without_interests: int
    inferable: int
    interests: Interests
    friendships: pd.DataFrame
    memberships: pd.DataFrame
    by_level: pd.DataFrame
    by_community: pd.DataFrame
    coverage: pd.DataFrame
    sem_k: pd.DataFrame
    density: pd.DataFrame
    trend: Trend | None
    categories: pd.DataFrame
    auc: pd.DataFrame
    inference: pd.DataFrame
