"""Each graph that can be exported, as a table of nodes and a stream of edges."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypedDict, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.analysis.network.members import Members
from twixonomy.analysis.network.subgraphs import Subgraph, subgraph
from twixonomy.analysis.taxonomy.subgraph import Twixonomy, twixonomy_of
from twixonomy.queries import pull
from twixonomy.store import Database, InputError, state

GraphName = Literal["twixonomy", "friendships", "follows", "mentions"]

_ROWS_PER_CHUNK = 100_000
_USERS_PER_PULL = 20_000
_RELATIONSHIPS = {"friendships": "FRIEND_OF", "follows": "FOLLOWS", "mentions": "MENTIONS"}


class Part(TypedDict, total=False):
    """Which part of a graph is wanted. With none of these, it is the whole."""

    user: str | int | None  # their Twixonomy, or they and their friends
    community: int | None
    method: str  # whose community it is
    category: str | None  # the members who follow a page below it
    members: bool  # the population, without the other accounts that it follows or mentions
    max_level: int | None  # of a Twixonomy; or how far below `category` a page may lie


class Graph(NamedTuple):
    nodes: pa.Table  # id, label, kind, and properties
    edges: Iterator[pa.Table]  # source, target, kind, and properties; at least one chunk
    directed: bool


@contextmanager
def pulling(db: Database, name: GraphName, part: Part) -> Iterator[Graph]:
    """The graph, whose edges may be read from the database for as long as the block lasts."""
    if name not in get_args(GraphName):
        raise InputError(f"There is no graph {name!r}. Choose: {', '.join(get_args(GraphName))}.")
    if unknown := set(part) - set(Part.__annotations__):
        raise TypeError(f"There is no option {min(unknown)!r}.")
    user, category, level = part.get("user"), part.get("category"), part.get("max_level")
    group: dict[str, Any] = {key: part.get(key) for key in ("community", "method") if key in part}
    chosen = [one for one in (user, part.get("community"), category) if one is not None]
    if len(chosen) > 1:
        raise InputError("Give only one of a user, a community and a category.")
    with state.reading(db):
        if name == "twixonomy":
            if category is not None:
                raise InputError("A Twixonomy is a user's, a community's or the population's.")
            yield _of_twixonomy(twixonomy_of(db, user, max_level=level, **group))
        elif level is not None and category is None:
            raise InputError(f"In {name}, a highest level only makes sense with a category.")
        elif name == "friendships" or chosen or part.get("members"):
            found = subgraph(db, ego=user, category=category, level=level, ties=name, **group)
            yield _of_subgraph(found, _RELATIONSHIPS[name])
        else:
            yield _all_ties(db, name)


def slices(rows: int, size: int | None = None) -> Iterable[slice]:
    """At least one, so that an empty table still shows its columns."""
    size = size or _ROWS_PER_CHUNK
    return (slice(start, start + size) for start in range(0, max(rows, 1), size))


def _of_twixonomy(found: Twixonomy) -> Graph:
    def ids(titles: pd.Series, kinds: pd.Series) -> pd.Series:
        return titles.where(kinds == "page", "Category:" + titles)  # a page may share the title

    nodes, edges = found.nodes, found.edges
    named = {
        "id": ids(nodes["title"], nodes["kind"]),
        "label": nodes["title"],
        "kind": nodes["kind"].str.title(),
    }
    kinds = edges["child_kind"].map({"page": "IN_CATEGORY", "category": "SUBCATEGORY_OF"})
    ends = {
        "source": ids(edges["child"], edges["child_kind"]),
        "target": "Category:" + edges["parent"],
        "kind": kinds.astype("str"),
    }
    table = _arrow(pd.DataFrame(ends))
    return Graph(
        _arrow(pd.DataFrame(named).join(nodes.drop(columns=["title", "kind"]))),
        (table[rows] for rows in slices(len(table))),
        directed=True,
    )


def _of_subgraph(found: Subgraph, kind: str) -> Graph:
    users = found.users.rename(columns={"label": "user_label", "kind": "user_kind"})
    mixed = [name for name in users if users[name].dtype == object]
    table = _arrow(users.astype(dict.fromkeys(mixed, "str")).reset_index())
    ids = table["id"].combine_chunks()
    tails, heads = (found.edges.iloc[:, end].cat.codes.to_numpy() for end in (0, 1))
    counts = [found.edges["count"].to_numpy()] if "count" in found.edges else []
    return Graph(
        _users(table),
        (
            _edges(ids, kind, *(column[rows] for column in (tails, heads, *counts)))
            for rows in slices(len(tails))
        ),
        found.directed,
    )


def _all_ties(db: Database, name: Literal["follows", "mentions"]) -> Graph:
    """Only a chunk of the edges is ever in memory."""
    users = Members.at(db, pull.nodes(db, "users"))
    table = {
        "id": users.ids,
        "screen_name": pull.texts(db, users.nodes, "screen_name"),
        "member": np.isin(users.nodes, pull.nodes(db, "members")),
    }
    nodes = _users(pa.table(table))
    ids, positions = nodes["id"].combine_chunks(), users.positions()

    def pulled() -> Iterator[Iterable[pull.NodeIds]]:
        if name == "follows":
            yield from pull.edge_chunks(db, name, users.nodes)
        else:
            for rows in slices(len(ids), _USERS_PER_PULL):
                yield pull.counted_mentions(db, users.nodes[rows])

    def edges() -> Iterator[pa.Table]:
        for sources, targets, *counts in pulled():
            tails, heads = positions[sources], positions[targets]
            order = np.lexsort((heads, tails))
            for rows in slices(len(order)):
                columns = (column[order[rows]] for column in (tails, heads, *counts))
                yield _edges(ids, _RELATIONSHIPS[name], *columns)

    if not len(ids):
        raise InputError("This study has no users. Load some with `twixonomy load follows`.")
    return Graph(nodes, edges(), directed=True)


def _users(table: pa.Table) -> pa.Table:
    names = [table[name] for name in ("screen_name", "id") if name in table.column_names]
    labelled = table.add_column(1, "label", pc.coalesce(*names))
    return labelled.add_column(2, "kind", pa.repeat("User", len(table)))


def _edges(ids: pa.Array, kind: str, *columns: np.ndarray[Any, Any]) -> pa.Table:
    tails, heads, *counts = columns
    table = [ids.take(tails), ids.take(heads), pa.repeat(kind, len(tails)), *counts]
    return pa.table(table, names=["source", "target", "kind", "count"][: len(table)])


def _arrow(table: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata()
