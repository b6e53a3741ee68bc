"""What the report says of each community, without giving any one member away."""

import numpy as np
import pandas as pd

from twixonomy.analysis.exploration import spreading
from twixonomy.analysis.exploration.summary import group_interests
from twixonomy.analysis.semantics.interests import Interests

MOST_CARDS = 24
FEWEST_SHARING = 5
_INTERESTS_ON_A_CARD = 3


def shared_interests(interests: Interests, memberships: pd.DataFrame) -> pd.DataFrame:
    """The distinctive categories of the 24 largest communities in (user, community).

    Columns: community, category, members (who follow a page under it), lift and examples. A
    category or an example page is named only if at least 5 of the community's members share it.
    """
    memberships = memberships[memberships["community"] <= MOST_CARDS]
    hierarchy, rows = interests.hierarchy, []
    downward = spreading.decaying(hierarchy).reversed()
    is_category = np.arange(len(hierarchy.titles)) >= hierarchy.page_count
    picks = group_interests(interests, memberships, _INTERESTS_ON_A_CARD)
    for pick in picks.to_dict("records"):
        users = memberships.loc[memberships["community"] == pick["community"], "user"]
        followed = interests.pages.take(interests.positions(users))
        below = downward.spread(1.0 * (is_category & (hierarchy.titles == pick["category"])))
        members = len(np.unique(followed.owners[below[followed.items] > 0]))
        shared = hierarchy.titles[np.flatnonzero(np.bincount(followed.items) >= FEWEST_SHARING)]
        examples = [title for title in pick["examples"] if title in shared]
        if members >= FEWEST_SHARING:
            rows.append((pick["community"], pick["category"], members, pick["lift"], examples))
    return pd.DataFrame(rows, columns=["community", "category", "members", "lift", "examples"])


def commonest_labels(memberships: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """Columns: community, label and members, where at least 5 members share the commonest label."""
    memberships = memberships[memberships["community"] <= MOST_CARDS]
    table = pd.DataFrame(
        {"community": memberships["community"], "label": memberships["user"].map(labels)}
    )
    counts = table.groupby(["community", "label"]).size().reset_index(name="members")
    commonest = counts.sort_values("members", ascending=False, kind="stable")
    return commonest[commonest["members"] >= FEWEST_SHARING].drop_duplicates("community")
