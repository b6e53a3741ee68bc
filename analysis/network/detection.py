"""A study's communities: found once, written to Neo4j, and reused while they are current."""

from typing import Any

import numpy as np
import pandas as pd

from twixonomy.analysis.network.friends import friendship_network
from twixonomy.analysis.network.given import checked, digest, groups_of, with_ids
from twixonomy.analysis.network.graph import Network
from twixonomy.analysis.network.groups import MAX_SIZE, MIN_SIZE, Groups, Limits
from twixonomy.analysis.network.members import Members, attribute_name
from twixonomy.analysis.network.methods import METHODS, detect, method_name
from twixonomy.queries import pull
from twixonomy.queries.communities import (
    Community,
    given_table,
    replace_communities,
    replace_given_table,
    stored_communities,
)
from twixonomy.store import Database, NotFoundError, progress, state
from twixonomy.store.recall import keeping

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
    table = checked(method) if isinstance(method, pd.DataFrame) else None
    name = stored_name(db, method) if isinstance(method, str) else GIVEN
    step = f"communities:{name}"
    parameters: dict[str, object] = {"min_size": int(min_size), "max_size": int(max_size)}
    if name in ("infomap", "leiden"):
        parameters["seed"] = int(seed)
    if table is not None:
        parameters["table"] = digest(table)
    known = _last_options(now, name) if table is None else now.parameters(step)
    if now.is_current(step) and known == parameters:
        with state.reading(db, step):
            return _within(limits, _memberships(db, name))
    with db.lock(), state.reading(db):
        members = Members.of(db)
        if name == GIVEN:
            given = with_ids(db, members, _given_before(db) if table is None else table)
            found = groups_of(members, given)
        elif name not in METHODS:
            values = members.attribute(db, name.removeprefix(_ATTRIBUTE))
            found = Groups.of(np.arange(len(values)), values, len(values))
        network = friendship_network(db, members, friendships)
        if name in METHODS:
            found = detect(network, name, limits, seed)
        kept = found.kept(limits, name)
        _note_left_out(found, kept, name, limits)
        if name == GIVEN:  # `modularity_by` reads groups of every size
            kept = found.ranked(np.flatnonzero(found.sizes > 1))
        with (
            keeping(db),
            state.deriving(db, step, parameters),
            progress.task("Writing communities"),
        ):
            if table is not None:
                replace_given_table(db, given)
            replace_communities(db, name, _rows(kept, network), members.nodes[kept.matrix.indices])
    return _within(limits, kept.memberships(members.ids))


def community_table(db: Database, method: str = "infomap") -> pd.DataFrame:
    """A row (community, name, size, density) for each of a method's stored communities.

    The name is the attribute's value, your own label, the ego's id or the core's k. If the data
    has changed since they were found, they are found again as they were last asked for.
    """
    name = refreshed(db, method)
    with state.reading(db, f"communities:{name}") as now:
        last = _last_options(now, name)
        rows = stored_communities(db, name)[1]
    rows = [row for row in rows if last["min_size"] <= row.size <= last["max_size"]]
    return pd.DataFrame(rows).rename(columns={"id": "community"})


def refreshed(db: Database, method: str) -> str:
    """Make a method's communities current, keeping their limits and seed. Gives its stored name."""
    name = stored_name(db, method)
    now = state.State.of(db)
    if not now.is_current(f"communities:{name}"):
        communities(db, name, **_last_options(now, name))
    return name


def _last_options(now: state.State, name: str) -> dict[str, Any]:
    return {
        key: value for key, value in now.parameters(f"communities:{name}").items() if key != "table"
    }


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


def _within(limits: Limits, memberships: pd.DataFrame) -> pd.DataFrame:
    numbers = memberships["community"].to_numpy()
    sizes = np.bincount(numbers)[numbers]
    return memberships[(sizes >= limits.min_size) & (sizes <= limits.max_size)].reset_index(
        drop=True
    )


def _rows(groups: Groups, network: Network) -> list[Community]:
    names = [None] * len(groups.sizes) if groups.names is None else map(str, groups.names)
    rows = zip(names, groups.sizes.tolist(), groups.densities(network).tolist(), strict=True)
    return [Community(number, *row) for number, row in enumerate(rows, 1)]


def _given_before(db: Database) -> pd.DataFrame:
    step = state.State.of(db).steps.get(f"communities:{GIVEN}")
    table = given_table(db)
    # An interrupted step has left whole only a table that it was not replacing.
    if step is None or (step.state == "running" and (table.empty or "table" in step.parameters)):
        raise NotFoundError(
            "This study holds no communities of your own. Give them with "
            "`twixonomy communities --file FILE`."
        )
    return named_memberships(db, GIVEN) if table.empty else table  # 0.1 stored only these


def _note_left_out(found: Groups, kept: Groups, name: str, limits: Limits) -> None:
    if left_out := len(found.sizes) - len(kept.sizes):
        progress.note(
            f"Kept {len(kept.sizes):,} {name} communities of {limits.min_size} to "
            f"{limits.max_size} members. Left out {left_out:,} of other sizes, whose members "
            f"number {found.sizes.sum() - kept.sizes.sum():,}."
        )
