"""Whether friends are more alike in denser communities."""

import numpy as np
import pandas as pd

from twixonomy.analysis.experiments.levels import homophily_by_community
from twixonomy.analysis.experiments.results import Trend
from twixonomy.analysis.network.graph import Network
from twixonomy.analysis.network.groups import Groups
from twixonomy.analysis.semantics.frames import coded, complete
from twixonomy.analysis.semantics.interests import Interests
from twixonomy.analysis.semantics.profiles import LEVEL
from twixonomy.analysis.semantics.ragged import Ragged
from twixonomy.analysis.tables import two_columns

_FEWEST_FOR_A_TREND = 3


def connected_by_density(
    interests: Interests,
    friendships: pd.DataFrame,
    memberships: pd.DataFrame,
    level: int = LEVEL,
) -> pd.DataFrame:
    """Each community's Connected up to `level`, beside its density 2m / (n (n - 1)).

    Columns: community, size, density, connected, and trend, the value of `density_trend`'s line.
    """
    table = homophily_by_community(interests, friendships, memberships, level)
    return density_table(with_densities(table, friendships, memberships), level)


def density_trend(table: pd.DataFrame) -> Trend | None:
    """The least-squares line through a table of `connected_by_density`.

    It takes three communities, and some spread in both density and Connected.
    """
    points = table[["density", "connected"]].to_numpy(float).T
    if len(table) < _FEWEST_FOR_A_TREND or np.ptp(points, axis=1).min() < 1e-12:
        return None
    slope, intercept = np.polyfit(points[0], points[1], 1)
    return Trend(float(slope), float(intercept), float(np.corrcoef(points)[0, 1]), len(table))


def density_table(by_community: pd.DataFrame, level: int) -> pd.DataFrame:
    scored = by_community[(by_community["level"] == level) & (by_community["pairs"] > 0)]
    table = scored[["community", "size", "density", "connected"]]
    table = table.sort_values(["density", "community"], ignore_index=True)
    line = density_trend(table)
    return table.assign(trend=line.intercept + line.slope * table["density"] if line else np.nan)


def with_densities(
    table: pd.DataFrame, friendships: pd.DataFrame, memberships: pd.DataFrame
) -> pd.DataFrame:
    """The table with a density after each size. Members without interests count in both."""
    user, community = two_columns(memberships, "memberships", "user, community")
    ends = two_columns(friendships, "friendships", "a, b")
    names, (members, a, b) = coded([user, *ends], named_by=1)
    a, b = complete(a[a != b], b[a != b])
    edges = Ragged.of_pairs(np.minimum(a, b), np.maximum(a, b), len(names))
    groups = Groups.of(members[members >= 0], community[members >= 0], len(names))
    with np.errstate(invalid="ignore"):  # a community of one has no density
        densities = groups.densities(Network(names, edges.owners, edges.items))
    table = table.copy()
    column = pd.Series(densities, groups.names).reindex(table["community"]).to_numpy()
    table.insert(list(table).index("size") + 1, "density", column)
    return table
