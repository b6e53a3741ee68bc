"""What the report says of each community, without giving any one member away."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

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
    if len(memberships):
        picks = group_interests(interests, memberships, 3 * _INTERESTS_ON_A_CARD)
        pages, categories = np.split(np.arange(len(hierarchy.titles)), [hierarchy.page_count])
        page_titles = hierarchy.titles[pages]
        nodes = categories[hierarchy.titles[categories].get_indexer(pd.Index(picks["category"]))]
        below = _below(interests, nodes)
        for place, pick in enumerate(picks.to_dict("records")):
            users = memberships.loc[memberships["community"] == pick["community"], "user"]
            followed = interests.pages.take(interests.positions(users))
            is_below = np.isin(followed.items, below[[place]].indices)
            members = len(np.unique(followed.owners[is_below]))
            examples = [
                title
                for title in pick["examples"]
                if np.count_nonzero(followed.items == page_titles.get_loc(title)) >= FEWEST_SHARING
            ]
            rows.append((pick["community"], pick["category"], members, pick["lift"], examples))
    table = pd.DataFrame(rows, columns=["community", "category", "members", "lift", "examples"])
    shared = table[table["members"] >= FEWEST_SHARING]
    return shared.groupby("community").head(_INTERESTS_ON_A_CARD).reset_index(drop=True)


def commonest_labels(memberships: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """Columns: community, label and members, where at least 5 members share the commonest label."""
    memberships = memberships[memberships["community"] <= MOST_CARDS]
    table = pd.DataFrame(
        {"community": memberships["community"], "label": memberships["user"].map(labels)}
    )
    counts = table.groupby(["community", "label"]).size().reset_index(name="members")
    commonest = counts.sort_values("members", ascending=False, kind="stable")
    return commonest[commonest["members"] >= FEWEST_SHARING].drop_duplicates("community")


def _below(interests: Interests, categories: NDArray[np.intp]) -> sparse.csr_array:
    """A row for each category, with the nodes that pass weight up to it."""
    cells = np.ones(len(categories)), (np.arange(len(categories)), categories)
    chosen = sparse.csr_array(cells, shape=(len(categories), len(interests.hierarchy.titles)))
    return spreading.decaying(interests.hierarchy).reversed().spread(chosen)
