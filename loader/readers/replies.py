"""Reads saved replies of X's APIs (v1.1 and v2), of Bluesky's, and twarc2's files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from twixonomy.loader.readers.documents import Document
from twixonomy.loader.readers.facts import Fact, Json, listed, profile, understanding, user_of
from twixonomy.store import progress

_LIST_KEYS = ("data", "users", "ids", "follows", "followers", "profiles", "statuses")
_REPLY_KEYS = ("data", "users", "ids", "subject", "profiles", "statuses", "errors", "meta")
_TWARC_LIST = re.compile(r"/2/users/(\d+)/(following|followers)\b")


def is_reply(value: Any) -> bool:
    """Whether this JSON comes from an API. If not, it is a row of a table."""
    if not isinstance(value, dict):
        return isinstance(value, int | str)
    return (
        any(isinstance(value.get(key), list | dict) for key in _REPLY_KEYS)
        or any(key in value for key in ("__twarc", "public_metrics", "entities", "indexedAt"))
        or {"id_str", "friends_count"} <= value.keys()
        or _is_tweet(value)
    )


@dataclass
class Replies:
    """Reads the replies of one source, whose files may share lists and repeat tweets."""

    kind: str
    skipped: Counter[str]
    _tweets: set[int] = field(default_factory=set)
    _ended: dict[tuple[str, bool], bool] = field(default_factory=dict)

    def facts(
        self, documents: Iterable[Document], owner: str | None, follows_them: bool | None
    ) -> Iterator[Fact]:
        for value, place in documents:
            with understanding(place):
                reply = value if isinstance(value, dict) else {"ids": [value]}
                if "errors" in reply or "error" in reply:
                    self.skipped["error in a reply"] += len(reply.get("errors") or [None])
                    if not any(key in reply for key in _LIST_KEYS):
                        continue
                elif reply.keys() & {"delete", "limit"} and len(reply) == 1:
                    self.skipped["stream notice"] += 1
                    continue
                if self.kind == "follows":
                    yield from self._list(reply, owner, follows_them)
                elif self.kind == "mentions":
                    yield from self._mentions(reply)
                else:
                    yield from _profiles(reply)

    def note_unfinished(self) -> None:
        if owners := [owner for (owner, _), ended in self._ended.items() if not ended]:
            progress.note(
                f"The last page is missing from {len(owners):,} of the lists "
                f"({', '.join(owners[:5])}): only the pages that were saved are loaded."
            )

    def _list(
        self, reply: Json, owner: Json | str | None, follows_them: bool | None
    ) -> Iterator[Fact]:
        accounts = _items(reply)
        if any(map(_is_tweet, accounts[:1])):
            raise ValueError(
                "these are tweets, which say nothing of follows. Load them as mentions."
            )
        if "subject" in reply:
            owner, follows_them = reply["subject"], "follows" in reply
        elif url := _TWARC_LIST.search(reply.get("__twarc", {}).get("url", "")):
            owner, follows_them = url[1], url[2] == "following"
        if owner is None or follows_them is None:
            raise ValueError(
                "this list of users does not say whose it is. Give --owner USER, with --direction "
                "follower-followee if the owner follows them, or followee-follower if they follow "
                "the owner. If it is just profiles, load it as users."
            )
        more = (
            reply.get("cursor")
            or reply.get("next_cursor")
            or reply.get("meta", {}).get("next_token")
        )
        key = (user_of(owner), follows_them)
        self._ended[key] = self._ended.get(key) or not more
        yield from listed(owner, accounts, follows_them=follows_them)

    def _mentions(self, reply: Json) -> Iterator[Fact]:
        included = reply.get("includes", {}).get("users", [])
        ids = {"@" + user["username"].lower(): user_of(user) for user in included}
        for tweet in _items(reply):
            if not _is_tweet(tweet):
                raise ValueError(
                    "mentions come from tweets with their authors, and this is not one."
                )
            if (number := int(user_of(tweet))) in self._tweets:
                self.skipped["repeated tweet"] += 1
                continue
            self._tweets.add(number)
            author = user_of(tweet.get("author_id") or tweet["user"])
            targets = {ids.get(target.lower(), target) for target in mentioned(tweet)}
            if not targets:
                self.skipped["tweet that mentions nobody"] += 1
            for target in sorted(targets):
                yield "mentions", (author, target, 1)
        yield from _profiles(reply)


def mentioned(tweet: Json) -> set[str]:
    """The users that a tweet names or replies to. A retweet names the original's author."""
    users = set(map(user_of, _mention_entities(tweet)))
    if replied := tweet.get("in_reply_to_user_id_str") or tweet.get("in_reply_to_user_id"):
        users.add(user_of(replied))
    return users - {"-1"}  # an archive's id for an account that is gone


def _mention_entities(tweet: Json) -> list[Json]:
    entities = tweet.get("extended_tweet", tweet).get("entities") or {}
    return entities.get("mentions") or entities.get("user_mentions") or []


def _profiles(reply: Json) -> Iterator[Fact]:
    accounts = [*reply.get("includes", {}).get("users", []), reply.get("subject")]
    for item in _items(reply):
        if not _is_tweet(item):
            accounts.append(item if isinstance(item, dict) else {"id": item})
            continue
        accounts += [item.get("author"), item.get("user"), item.get("in_reply_to_user")]
        accounts += _mention_entities(item)
    yield from (profile(account) for account in accounts if account)


def _items(reply: Json) -> list[Any]:
    """The users, ids or tweets of a page. A flattened line is one itself."""
    for key in _LIST_KEYS:
        if isinstance(items := reply.get(key), list | dict):
            return items if isinstance(items, list) else [items]
    return [] if "meta" in reply else [reply]


def _is_tweet(item: Any) -> bool:
    return isinstance(item, dict) and (
        {"author_id", "text"} <= item.keys() or isinstance(item.get("user"), dict)
    )
