"""Users' interests: the pages they follow and the categories above them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from twixonomy.analysis.semantics import frames, pulling
from twixonomy.analysis.semantics.hierarchy import Hierarchy
from twixonomy.analysis.semantics.profiles import (
    ALPHA,
    LEVEL,
    Levels,
    Profiles,
    check_count,
    check_level,
    check_weighting,
    weights,
)
from twixonomy.analysis.semantics.ragged import Integers, Ragged
from twixonomy.queries import pull
from twixonomy.queries.users import find_user
from twixonomy.store import Database, InputError, NotFoundError, UndefinedError, state
from twixonomy.store.arrays import distinct

Name = str | int  # an id, or a screen name with or without @, in any case


@dataclass(frozen=True, eq=False)
class Interests:
    """Who follows which page, and the hierarchy above those pages.

    A node's level d for a user is the length of the shortest path to it from a page that the user
    follows. Its weight is w(d) = 2 exp(-alpha (d + 1)). Vectors are made when they are needed.

    >>> interests = Interests.from_frames(
    ...     pd.DataFrame([("A", "p"), ("B", "q"), ("C", "r")]),
    ...     pd.DataFrame([("p", "X"), ("q", "X"), ("r", "Y")]),
    ...     pd.DataFrame([("X", "Z"), ("Y", "Z")]),
    ... )
    >>> round(interests.similarity("A", "B", level=2), 6)
    0.334759
    """

    users: pd.Index = field(repr=False)  # ids, sorted
    pages: Ragged = field(repr=False)  # a row of nodes for each user
    hierarchy: Hierarchy = field(repr=False)
    alpha: float = ALPHA
    fixed_levels: NDArray[np.int32] | None = field(default=None, repr=False)
    screen_names: pd.Index | None = field(default=None, repr=False)
    via_members: NDArray[np.bool_] | None = field(default=None, repr=False)  # for `pages.items`
    max_level: int | None = None  # how far up the hierarchy was pulled, if not to its top

    @classmethod
    def from_frames(
        cls,
        user_pages: pd.DataFrame,
        page_categories: pd.DataFrame,
        category_parents: pd.DataFrame,
        *,
        alpha: float = ALPHA,
        levels: Levels = "user",
    ) -> Self:
        """From tables of (user, page), (page, category) and (child, parent), with no database.

        Every edge given is walked, cycles too. A user whose page is missing has no interests.
        """
        check_weighting(alpha, levels)
        graph = frames.graph_of_frames(user_pages, page_categories, category_parents)
        fixed = graph.hierarchy.levels(graph.pages.items) if levels == "population" else None
        return cls(*graph, alpha, fixed)

    @classmethod
    def pull(
        cls,
        db: Database,
        users: Iterable[Name] | None = None,
        *,
        alpha: float = ALPHA,
        levels: Levels = "user",
        max_level: int | None = None,
    ) -> Self:
        """From a built study: the whole population, or only `users` and what lies above them.

        `max_level` stops the pull at that level. With `levels="population"` a node has its level
        in the population's Twixonomy, for every user who reaches it.
        """
        check_weighting(alpha, levels)
        if max_level is not None:
            check_level(max_level)
        if levels == "population":
            max_level = None  # a node of a low level can lie far above a user's pages
        with state.reading(db, "twixonomy"):
            if users is None:
                pulled = pulling.pull_population(db, max_level)
            else:
                names = [users] if isinstance(users, str | int) else users
                nodes = distinct(np.array([find_user(db, name).node for name in names], np.int64))
                pulled = pulling.pull_graph(db, nodes, max_level)
            graph, screen_names, via_members, node_ids = pulled
            fixed = None
            if levels == "population":
                stored = pull.values(db, node_ids, "level")
                fixed = np.array([-1 if level is None else level for level in stored], np.int32)
        return cls(
            *graph, alpha, fixed, screen_names, via_members if users is None else None, max_level
        )

    def similarity(self, a: Name, b: Name, level: int = LEVEL, *, exact: bool = False) -> float:
        """Sem(a, b): the cosine of the vectors that hold w(d) for each node with d <= `level`.

        With `exact` it is Sem_k, over the nodes with d = `level` alone.
        """
        return min(1.0, math.fsum(self._shared(a, b, level, exact)["contribution"]))

    def explain(self, a: Name, b: Name, level: int = LEVEL, *, exact: bool = False) -> pd.DataFrame:
        """The nodes that both users reach, those that count most first.

        Columns: title, kind, level_a, level_b, and contribution, which sums to the similarity.
        Among equals, the category that more of the two users' pages lie under comes first.
        """
        shared = self._shared(a, b, level, exact)
        paths = [self._paths(self.position(user), level)[shared.index] for user in (a, b)]
        shared = shared.assign(paths=np.minimum(*paths))
        order = shared.sort_values(
            ["contribution", "paths", "title"], ascending=[False, False, True]
        )
        return order.drop(columns="paths").reset_index(drop=True)

    def of(self, user: Name, level: int | None = None) -> pd.DataFrame:
        """A user's vector up to `level`, or whole. Columns: title, kind, level, weight."""
        nodes, levels = self._vector(self.position(user), level)
        table = self.hierarchy.describe(nodes)
        table = table.assign(level=levels, weight=weights(self.alpha, levels))
        return table.sort_values(["level", "title"], ignore_index=True)

    def nearest(self, user: Name, count: int = 10, level: int = LEVEL) -> pd.DataFrame:
        """The other users with the highest Sem. Columns: user, screen_name, similarity."""
        from twixonomy.analysis.semantics.scoring import pair_similarities  # loads numba

        check_count("count", count, 1)
        own = self._with_interests(user)
        others = np.flatnonzero(self.pages.lengths)
        others = others[others != own]
        scores = pair_similarities(self.profiles(level), np.full(len(others), own), others, level)
        best = np.argsort(-scores[:, level].round(12), kind="stable")[:count]
        return self.name(others[best]).assign(similarity=scores[best, level])

    def without_member_pages(self) -> Self:
        """The same users, without their follows of members who have pages."""
        if self.via_members is None:
            raise InputError("Only `Interests.pull(db)` knows which accounts are members.")
        pages = self.pages.where(~self.via_members)
        fixed = None if self.fixed_levels is None else self.hierarchy.levels(pages.items)
        unmarked = np.zeros(len(pages.items), bool)
        return replace(self, pages=pages, fixed_levels=fixed, via_members=unmarked)

    def profiles(self, level: int) -> Profiles:
        """What the kernels need to make vectors up to `level`."""
        self._check(level)
        return Profiles(self.pages, self.hierarchy.parents, self.alpha, self.fixed_levels)

    def position(self, user: Name) -> int:
        """The row of a user. Ids come before screen names, unless the name starts with @."""
        text = str(user).strip()
        bare = text.removeprefix("@")
        if text in self.users:
            return int(self.users.searchsorted(text))
        named = np.flatnonzero(self._handles == bare.lower())
        if len(named) > 1:
            ids = ", ".join(self.users[named])
            raise InputError(
                f"Several accounts have had the screen name {text}. Give an id: {ids}."
            )
        if len(named):
            return int(named[0])
        if bare in self.users:
            return int(self.users.searchsorted(bare))
        raise NotFoundError(
            f"{text} is not the id or screen name of one of these {len(self.users):,} users. "
            "Only the population is read, unless other users are named."
        )

    def positions(self, ids: pd.Series) -> Integers:
        """The row of each id, or -1."""
        codes, texts = frames.as_text(ids)
        return np.append(self.users.get_indexer(texts), -1).astype(np.int32)[codes]

    def name(self, positions: Integers) -> pd.DataFrame:
        """Columns: user and screen_name."""
        known = self.screen_names
        names = None if known is None else known.take(positions)
        return pd.DataFrame({"user": self.users.take(positions), "screen_name": names})

    @cached_property
    def _handles(self) -> pd.Index:
        return (self.users if self.screen_names is None else self.screen_names).str.lower()

    def _check(self, level: int) -> None:
        check_level(level)
        if self.max_level is not None and level > self.max_level:
            raise InputError(
                f"These interests were pulled up to level {self.max_level}, not {level}. "
                "Pull them again with a higher max_level."
            )

    def _with_interests(self, user: Name) -> int:
        position = self.position(user)
        if not len(self.pages.row(position)):
            raise UndefinedError(
                f"In the loaded follows, {user} follows no account that has a page, and so has no "
                "similarity to anyone."
            )
        return position

    def _vector(self, position: int, level: int | None) -> tuple[Integers, Integers]:
        """The nodes of a user's vector, and their levels."""
        if level is not None:
            self._check(level)
        if self.fixed_levels is None:
            levels = self.hierarchy.levels(self.pages.row(position), level)
        else:
            is_reached = self.hierarchy.levels(self.pages.row(position)) >= 0
            levels = np.where(is_reached, self.fixed_levels, -1)
        nodes = np.flatnonzero((levels >= 0) & (level is None or levels <= level))
        return nodes, levels[nodes]

    def _paths(self, position: int, level: int) -> Integers:
        """For each node, how many of the user's own nodes lie directly under it."""
        below = self.hierarchy.parents.take(self._vector(position, level)[0])
        return np.bincount(below.items, minlength=len(self.hierarchy.titles))

    def _shared(self, a: Name, b: Name, level: int, exact: bool) -> pd.DataFrame:
        (nodes_a, levels_a, unit_a), (nodes_b, levels_b, unit_b) = (
            self._unit_vector(user, level, exact) for user in (a, b)
        )
        nodes, in_a, in_b = np.intersect1d(nodes_a, nodes_b, True, return_indices=True)
        table = self.hierarchy.describe(nodes).set_axis(nodes)
        return table.assign(
            level_a=levels_a[in_a], level_b=levels_b[in_b], contribution=unit_a[in_a] * unit_b[in_b]
        )

    def _unit_vector(
        self, user: Name, level: int, exact: bool
    ) -> tuple[Integers, Integers, NDArray[np.float64]]:
        nodes, levels = self._vector(self._with_interests(user), level)
        if exact:
            nodes, levels = nodes[levels == level], levels[levels == level]
        if not len(nodes):
            raise UndefinedError(f"{user} has no interests at level {level}. Try a lower level.")
        values = weights(
            self.alpha, levels - levels.min()
        )  # the shift cancels, and never underflows
        return nodes, levels, values / math.sqrt(math.fsum(values**2))
