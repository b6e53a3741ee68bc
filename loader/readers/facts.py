"""Gathers what JSON sources say, one row at a time, into batches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from twixonomy.loader.readers import cells
from twixonomy.loader.tables import SCHEMAS, Rows
from twixonomy.store import InputError

Json = Mapping[str, Any]
Fact = tuple[str, tuple[object, ...]]  # a table's name and one of its rows

# Our name for each field of a profile, then what X's two APIs and Bluesky call it.
PROFILE_TEXTS = {
    "name": ("name", "displayName", "full_name"),
    "description": ("description", "bio", "biography"),
    "location": ("location",),
}
PROFILE_COUNTS = {
    "followers_count": ("followers_count", "followersCount", "follower_count"),
    "friends_count": ("friends_count", "following_count", "followsCount"),
    "statuses_count": ("statuses_count", "tweet_count", "post_count", "postsCount"),
    "listed_count": ("listed_count",),
}
_SCHEMAS = SCHEMAS | {
    "users": pa.schema(
        [
            *SCHEMAS["users"],
            *((name, pa.string()) for name in PROFILE_TEXTS),
            *((name, pa.int64()) for name in PROFILE_COUNTS),
        ]
    )
}
_BATCH_ROWS = 100_000


def user_of(account: Json | str | int) -> str:
    """The user cell for a profile or a bare id. `id_str` is exact where `id` may be rounded."""
    if isinstance(account, Mapping):
        known = account.get("id_str") or account.get("did") or account.get("id")
        account = known or "@" + (account.get("screen_name") or account["username"])
    if type(account) not in (str, int, float) or not (text := str(account).strip()):
        raise ValueError(f"{str(account)[:40]!r} is not a user's id.")
    return text if text.isdecimal() else cells.user(text)


def profile(account: Json) -> Fact:
    fields = {**account, **(account.get("public_metrics") or {})}
    handle = fields.get("screen_name") or fields.get("username") or fields.get("handle")

    def first(names: Iterable[str]) -> Any:
        return next((fields[name] for name in names if fields.get(name) is not None), None)

    return "users", (
        user_of(account),
        None if handle in (None, "handle.invalid") else str(handle),  # Bluesky's "no handle"
        *((first(names) or "").strip() or None for names in PROFILE_TEXTS.values()),
        *(None if (n := first(names)) is None else int(n) for names in PROFILE_COUNTS.values()),
    )


def listed(owner: Json | str, accounts: Iterable[Any], *, follows_them: bool) -> Iterator[Fact]:
    """A page of the owner's following list, or of their followers."""
    user = user_of(owner)
    if isinstance(owner, Mapping):
        yield profile(owner)
    if follows_them:
        yield "members", (user,)
    for account in accounts:
        other = user_of(account)
        yield ("follows", (user, other)) if follows_them else ("followers", (other, user))
        if isinstance(account, Mapping):
            yield profile(account)


def batched(facts: Iterable[Fact]) -> Iterator[Rows]:
    waiting: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)

    def batch(table: str) -> Rows:
        columns = zip(*waiting.pop(table), strict=True)
        return Rows(table, pa.record_batch(list(map(list, columns)), schema=_SCHEMAS[table]))

    for table, row in facts:
        waiting[table].append(row)
        if len(waiting[table]) == _BATCH_ROWS:
            yield batch(table)
    yield from map(batch, list(waiting))


@contextmanager
def understanding(place: str) -> Iterator[None]:
    """Turn JSON of an unexpected shape into an `InputError` that names its place."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{place}: {error}") from error
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{place}: this JSON is not laid out as the service writes it ({error!r}). "
            "Save replies unchanged, or make a table of them."
        ) from error
