"""The user's own table of communities."""

import hashlib

import numpy as np
import pandas as pd

from twixonomy.analysis.network.groups import Groups
from twixonomy.analysis.network.members import Members
from twixonomy.analysis.tables import two_columns
from twixonomy.queries import pull
from twixonomy.store import Database, InputError, progress


def checked(table: pd.DataFrame) -> pd.DataFrame:
    users, names = two_columns(table, "A table of communities", "user, community")
    if pd.api.types.is_float_dtype(users):
        raise InputError("The users in this table are floats, which lose digits. Read ids as text.")
    pairs = pd.DataFrame({"user": users.array, "community": names.array})
    return pairs.dropna().convert_dtypes().astype("str")


def digest(table: pd.DataFrame) -> str:
    rows = pd.util.hash_pandas_object(table, index=False).to_numpy()
    return hashlib.sha256(np.sort(rows).tobytes()).hexdigest()


def with_ids(db: Database, members: Members, table: pd.DataFrame) -> pd.DataFrame:
    """Members' screen names become their ids, which last longer. Other users stay as they are."""
    users = table["user"].str.strip()
    if (is_id := members.ids.get_indexer(pd.Index(users)) >= 0).all():
        return table.assign(user=users)
    handles = pd.Index(pull.texts(db, members.nodes, "handle"), dtype="str")
    owners = pd.Series(members.ids, handles)[~handles.duplicated(keep=False)]
    ids = owners.reindex(users.str.removeprefix("@").str.lower())
    return table.assign(user=users.where(is_id | ids.isna().to_numpy(), ids.to_numpy()))


def groups_of(members: Members, table: pd.DataFrame) -> Groups:
    users = table["user"]
    positions = members.ids.get_indexer(pd.Index(users))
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
