"""Modularity and assortativity of a study's population."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from twixonomy.analysis.network.correlation import Assortativity, by_degree, by_values
from twixonomy.analysis.network.detection import GIVEN, named_memberships, refreshed
from twixonomy.analysis.network.friends import Ties, friendship_network, network_of
from twixonomy.analysis.network.graph import Network
from twixonomy.analysis.network.groups import Limits
from twixonomy.analysis.network.labels import one_each
from twixonomy.analysis.network.members import Members
from twixonomy.analysis.network.methods import METHODS, detect, method_name
from twixonomy.analysis.network.mixing import Modularity
from twixonomy.store import Database, InputError, NotFoundError, UndefinedError, state


def modularity_by(
    db: Database,
    attribute: str,
    *,
    ties: Ties = "friendships",
    weighted: bool = False,
    resolution: float = 1,
    seed: int = 0,
    friendships: pd.DataFrame | None = None,
) -> Modularity:
    """The `modularity` of the population by an attribute, named in any letter case.

    Unless an attribute has that name, "infomap", "kcore" and "leiden" label users by the method's
    communities of every size, found with `seed`; "given" by your own stored communities; and
    "interest" by their leading category. The `ties` "follows" and "mentions" are directed, and
    mentions can be `weighted` by their counts. `friendships` saves pulling that table again.
    """
    with state.reading(db):
        members = Members.of(db)
        labels = _labels(db, members, attribute)  # first, so that a wrong name fails at once
        network = _network(db, members, ties, weighted, friendships)
        if isinstance(labels, str):
            friends = friendship_network(db, members, friendships) if network.directed else network
            labels = _detected(friends, labels, seed)
    return Modularity(network, labels, resolution)


def assortativity_by(
    db: Database,
    attribute: str | None = None,
    *,
    ties: Ties = "friendships",
    weighted: bool = False,
    friendships: pd.DataFrame | None = None,
) -> Assortativity:
    """The population's assortativity by a numeric attribute or, with none, by degree."""
    if attribute is None and weighted:
        raise InputError(
            "Degree assortativity is not weighted. Name an attribute, or drop weights."
        )
    with state.reading(db):
        members = Members.of(db)
        values = None if attribute is None else members.attribute(db, attribute)
        network = _network(db, members, ties, weighted, friendships)
    return by_degree(network) if values is None else by_values(network, values)


def _network(
    db: Database, members: Members, ties: Ties, weighted: bool, friendships: pd.DataFrame | None
) -> Network:
    network = network_of(db, members, ties, weighted, friendships)
    if not len(network.tails):
        raise UndefinedError(f"There are no {ties} between members of the population.")
    return network


def _labels(db: Database, members: Members, name: str) -> pd.Series[Any] | str:
    """Each user's label, or else the method that is to find them."""
    try:
        return members.attribute(db, name)
    except NotFoundError as error:
        unknown = NotFoundError(
            f"{error} Other labels are: infomap, kcore, leiden, given, interest."
        )
    match method_name(name) or name.casefold():
        case "interest":
            return _leading(db)
        case "given":
            return one_each(named_memberships(db, refreshed(db, GIVEN)))
        case "ego":
            raise UndefinedError(
                "Ego networks overlap, and modularity needs one label for each user."
            )
        case method if method in METHODS:
            return method
    raise unknown


def _detected(friends: Network, method: str, seed: int) -> pd.Series[Any]:
    found = detect(friends, method, Limits(), seed)
    table = found.ranked(np.arange(len(found.sizes))).memberships(friends.nodes)
    return table.set_index("user")["community"]


def _leading(db: Database) -> pd.Series[Any]:
    from twixonomy.analysis.exploration.summary import leading_interests
    from twixonomy.analysis.semantics.interests import Interests

    return one_each(leading_interests(Interests.pull(db)))
