"""Pulls a part of the social graph, as pandas or networkx."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from twixonomy.analysis.network.detection import refreshed
from twixonomy.analysis.network.friends import Ties, network_of
from twixonomy.analysis.network.members import Members
from twixonomy.queries import pull
from twixonomy.queries.communities import stored_communities
from twixonomy.queries.subgraphs import category_followers, friends
from twixonomy.queries.titles import find_category
from twixonomy.queries.users import find_user
from twixonomy.store import Database, InputError, NotFoundError, state

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Subgraph:
    """Some users with their attributes, indexed by id, and the ties among them."""

    users: pd.DataFrame
    edges: pd.DataFrame
    directed: bool

    def to_networkx(self) -> nx.Graph[str]:
        """A Graph of friendships, or a DiGraph of follows or mentions, with the attributes."""
        import networkx as nx

        graph: nx.Graph[str] = nx.DiGraph() if self.directed else nx.Graph()
        for user, profile in self.users.to_dict("index").items():
            known: dict[Any, Any] = {
                key: value for key, value in profile.items() if pd.notna(value)
            }
            graph.add_nodes_from([(str(user), known)])
        columns = [self.edges[name].tolist() for name in self.edges]
        if "count" in self.edges:
            graph.add_weighted_edges_from(zip(*columns, strict=True), "count")
        else:
            graph.add_edges_from(zip(*columns, strict=True))
        return graph


def subgraph(
    db: Database,
    *,
    community: int | None = None,
    method: str = "infomap",
    ego: str | int | None = None,
    category: str | None = None,
    level: int | None = None,
    ties: Ties = "friendships",
) -> Subgraph:
    """The users of a `community` of `method`; an `ego` and their friends; the members who follow a
    page at most `level` steps below a `category`; or, with none of the three, the population.

    The edges are "friendships" (a, b), "follows" (follower, followee) or "mentions" (source,
    target, count). Only the chosen users' ties are read.

        subgraph(db, ego="@jack").to_networkx()
    """
    if sum(choice is not None for choice in (community, ego, category)) > 1:
        raise InputError("Give only one of community, ego and category.")
    with state.reading(db):
        if community is not None:
            nodes = _community(db, method, community)
        elif ego is not None:
            user = find_user(db, ego).node
            nodes = np.append(friends(db, user), user)
        elif category is not None:
            nodes = _followers(db, category, level)
        else:
            nodes = pull.nodes(db, "members")
        members = Members.at(db, nodes)
        network = network_of(db, members, ties, weighted=ties == "mentions")
        users = members.profiles(db)
    names = {"friendships": ("a", "b"), "follows": ("follower", "followee")}
    edges = network.table(*names.get(ties, ("source", "target")))
    if network.weights is not None:
        edges["count"] = network.weights.astype(np.int64)
    return Subgraph(users, edges, network.directed)


def _community(db: Database, method: str, number: int) -> pull.NodeIds:
    name = refreshed(db, method)
    with state.reading(db, f"communities:{name}"):
        nodes, _ = stored_communities(db, name)
        if not 1 <= number <= len(nodes):
            raise NotFoundError(f"There is no {name} community {number}. Give 1 to {len(nodes)}.")
        return pull.edges(db, "community_members", nodes[number - 1 : number])[1]


def _followers(db: Database, category: str, level: int | None) -> pull.NodeIds:
    if level is not None and level < 1:
        raise InputError(f"The level is {level}, but a page's own categories are at level 1.")
    with state.reading(db, "twixonomy"):
        return category_followers(db, find_category(db, category), level)
