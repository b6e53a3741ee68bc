"""A study's communities: found once, written to Neo4j, and reused while they are current."""

import hashlib
from typing import Any

import numpy as np
import pandas as pd

from twixonomy.analysis.network.friends import friendship_network
from twixonomy.analysis.network.groups import MAX_SIZE, MIN_SIZE, Groups, Limits
from twixonomy.analysis.network.members import Members, attribute_name
from twixonomy.analysis.network.methods import METHODS, detect, method_name
from twixonomy.queries import pull
from twixonomy.queries.communities import Community, replace_communities, stored_communities
from twixonomy.store import Database, InputError, NotFoundError, progress, state

GIVEN = "given"
_ATTRIBUTE = "attribute:"


def communities(
    db: Database,
    method: str | pd.DataFrame = "infomap",
    *,
    min_size: int = MIN_SIZE,
    max_size: int = MAX_SIZE,
    seed: int = 0,
    friendships: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The communities of `min_size` to `max_size` members, as rows (user, community).

    `method` is "infomap", "kcore", "ego" or "leiden"; the name of an attribute, whose values are
    then the communities; or your own table (user, community), which is stored as "given".
    Communities are numbered from 1, largest first, and written to Neo4j. They are found again only
    if the data or the arguments have changed. `friendships` saves pulling that table again.
    """
    limits = Limits(min_size, max_size)
    now = state.State.of(db)
    now.require()
    table = _checked(method) if isinstance(method, pd.DataFrame) else None
    name = stored_name(db, method) if isinstance(method, str) else GIVEN
    step = f"communities:{name}"
    parameters: dict[str, object] = {"min_size": int(min_size), "max_size": int(max_size)}
    if name in ("infomap", "leiden"):
        parameters["seed"] = int(seed)
    if name == GIVEN:
        parameters["table"] = now.parameters(step).get("table") if table is None else _digest(table)
    if now.is_current(step, parameters):
        with state.reading(db, step):
            return _memberships(db, name)
    with db.lock(), state.reading(db):
        members = Members.of(db)
        network = friendship_network(db, members, friendships)
        if name in METHODS:
            found = detect(network, name, limits, seed)
        elif name == GIVEN:
            found = _given(db, members, _given_before(db, now) if table is None else table)
        else:
            values = members.attribute(db, name.removeprefix(_ATTRIBUTE))
            found = Groups.of(np.arange(len(values)), values, len(values))
        kept = found.kept(limits, name)
        _note_left_out(found, kept, name, limits)
        names = [None] * len(kept.sizes) if kept.names is None else map(str, kept.names)
        rows = zip(names, kept.sizes.tolist(), kept.densities(network).tolist(), strict=True)
        with state.deriving(db, step, parameters), progress.task("Writing communities"):
            numbered = [Community(number, *row) for number, row in enumerate(rows, 1)]
            replace_communities(db, name, numbered, members.nodes[kept.matrix.indices])
    return kept.memberships(members.ids)


def community_table(db: Database, method: str = "infomap") -> pd.DataFrame:
    """A row (community, name, size, density) for each of a method's stored communities.

    The name is the attribute's value, your own label, the ego's id or the core's k. If the data
    has changed since they were found, they are found again as they were last asked for.
    """
    name = refreshed(db, method)
    with state.reading(db, f"communities:{name}"):
        rows = stored_communities(db, name)[1]
    return pd.DataFrame(rows).rename(columns={"id": "community"})


def refreshed(db: Database, method: str) -> str:
    """Make a method's communities current, keeping their limits and seed. Gives its stored name."""
    name = stored_name(db, method)
    now = state.State.of(db)
    if not now.is_current(f"communities:{name}"):
        last: dict[str, Any] = dict(now.parameters(f"communities:{name}"))
        last.pop("table", None)
        communities(db, name, **last)
    return name


def stored_name(db: Database, method: str) -> str:
    """The `method` property of the Community nodes that this text asks for.

    `attribute:NAME` is the way to an attribute that shares its name with a method.
    """
    if name := _reserved(method):
        return name
    now = state.State.of(db)
    now.require()
    if f"communities:{method}" in now.steps:
        return method
    try:
        name = attribute_name(db, method.removeprefix(_ATTRIBUTE))
    except NotFoundError as error:
        raise NotFoundError(f"{error} The methods are: {', '.join(METHODS)}.") from None
    return _ATTRIBUTE + name if _reserved(name) else name


def _reserved(text: str) -> str | None:
    return GIVEN if text.casefold() == GIVEN else method_name(text)


def _memberships(db: Database, name: str) -> pd.DataFrame:
    nodes, _ = stored_communities(db, name)
    owners, users = pull.edges(db, "community_members", nodes)
    table = {
        "user": pd.Series(pull.texts(db, users, "id"), dtype="str"),
        "community": pd.Index(nodes).get_indexer(pd.Index(owners)) + 1,
    }
    return pd.DataFrame(table).sort_values(["community", "user"], ignore_index=True)


def named_memberships(db: Database, name: str) -> pd.DataFrame:
    """The stored rows (user, community), with each community's name in place of its number."""
    names = {community.id: community.name for community in stored_communities(db, name)[1]}
    table = _memberships(db, name)
    return table.assign(community=table["community"].map(names))


def _checked(table: pd.DataFrame) -> pd.DataFrame:
    if table.shape[1] < 2:
        raise InputError("A table of communities needs two columns: user and community.")
    pairs = (
        table[["user", "community"]] if {"user", "community"} <= set(table) else table.iloc[:, :2]
    )
    if pd.api.types.is_float_dtype(pairs.iloc[:, 0]):
        raise InputError("The users in this table are floats, which lose digits. Read ids as text.")
    return pairs.set_axis(["user", "community"], axis=1).dropna().convert_dtypes().astype("str")


def _digest(table: pd.DataFrame) -> str:
    rows = pd.util.hash_pandas_object(table, index=False).to_numpy()
    return hashlib.sha256(np.sort(rows).tobytes()).hexdigest()


def _given(db: Database, members: Members, table: pd.DataFrame) -> Groups:
    """As elsewhere, a user is an id or else a screen name."""
    users = table["user"].str.strip()
    positions = members.ids.get_indexer(pd.Index(users))
    if (positions < 0).any():
        handles = pd.Index(pull.texts(db, members.nodes, "handle"), dtype="str")
        owners = pd.Series(np.arange(len(handles)), handles)[~handles.duplicated(keep=False)]
        by_handle = owners.reindex(users.str.removeprefix("@").str.lower(), fill_value=-1)
        positions = np.where(positions < 0, by_handle, positions)
    known = positions >= 0
    if not known.any():
        raise InputError(
            "No user in the table of communities is a member of the population. Its first column "
            "must hold ids or screen names."
        )
    if not known.all():
        progress.note(
            f"Left out {np.count_nonzero(~known):,} rows of the table of communities whose user is "
            f"not a member of the population, such as {users[~known].iloc[0]}."
        )
    return Groups.of(positions[known], table["community"][known], len(members.ids))


def _given_before(db: Database, now: state.State) -> pd.DataFrame:
    step = now.steps.get(f"communities:{GIVEN}")
    if step is None or step.state == "running":
        raise NotFoundError(
            "This study holds no communities of your own. Give them with "
            "`twixonomy communities --file FILE`."
        )
    return named_memberships(db, GIVEN)


def _note_left_out(found: Groups, kept: Groups, name: str, limits: Limits) -> None:
    if left_out := len(found.sizes) - len(kept.sizes):
        progress.note(
            f"Kept {len(kept.sizes):,} {name} communities of {limits.min_size} to "
            f"{limits.max_size} members. Left out {left_out:,} of other sizes, with "
            f"{found.sizes.sum() - kept.sizes.sum():,} members in all."
        )
