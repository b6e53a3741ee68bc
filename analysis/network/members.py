"""The population's ids and attributes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from twixonomy.analysis.network.graph import Integers
from twixonomy.queries import pull
from twixonomy.queries.communities import member_attributes
from twixonomy.store import Database, NotFoundError
from twixonomy.store.recall import recalled

_OUR_PROPERTIES = {"handle", "given_pages", "rejected_pages"}


@dataclass(frozen=True)
class Members:
    """The population in the order of its ids, and Neo4j's node id for each member."""

    ids: pd.Index[str]
    nodes: pull.NodeIds

    @classmethod
    def of(cls, db: Database) -> Members:
        return cls(*recalled(db, "members", lambda: _by_id(db, pull.nodes(db, "members"))))

    @classmethod
    def at(cls, db: Database, nodes: pull.NodeIds) -> Members:
        """Only the users with these node ids."""
        return cls(*_by_id(db, nodes))

    def positions(self) -> Integers:
        """Each node id's place in `ids`, or -1. Read it with `take(nodes, mode="clip")`."""
        positions = np.full(self.nodes.max(initial=-1) + 2, -1, np.int32)
        positions[self.nodes] = np.arange(len(self.nodes))
        return positions

    def profiles(self, db: Database) -> pd.DataFrame:
        """A row of attributes for each member, indexed by id."""
        chunks = [pd.DataFrame(chunk, dtype=object) for chunk in pull.properties(db, self.nodes)]
        table = pd.concat(chunks) if chunks else pd.DataFrame()
        columns = sorted(set(table.columns) - _OUR_PROPERTIES - {"id"})
        return table[columns].set_axis(self.ids.rename("id")).convert_dtypes()

    def attribute(self, db: Database, name: str) -> pd.Series[Any]:
        """Each member's value, by id. The Series is named as the study spells the attribute."""
        values = pd.Series(pull.values(db, self.nodes, name), self.ids, object, name)
        if name not in _OUR_PROPERTIES and values.notna().any():
            return values
        return self.attribute(db, attribute_name(db, name))


def _by_id(db: Database, nodes: pull.NodeIds) -> tuple[pd.Index[str], pull.NodeIds]:
    ids, order = pull.sorted_texts(db, nodes, "id")
    return ids, nodes[order]


def attribute_name(db: Database, name: str) -> str:
    """The members' attribute of this name in any letter case, as the study spells it."""
    return spelled(name, set(member_attributes(db)) - _OUR_PROPERTIES, "member of the population")


def spelled(name: str, attributes: Iterable[Any], owner: str) -> str:
    names = sorted(map(str, attributes))
    matches = [known for known in names if known.casefold() == name.casefold()]
    if not matches:
        raise NotFoundError(
            f"No {owner} has the attribute {name!r}. They have: {', '.join(names) or 'none'}."
        )
    return name if name in matches else matches[0]
