"""Following lists from Bluesky's public API, which is free and needs no login."""

import os
from collections.abc import Iterable
from pathlib import Path

import requests

from twixonomy.loader import http
from twixonomy.loader.live import calls
from twixonomy.loader.live.fetching import Fetched, UnavailableError, checked_users, fetch
from twixonomy.loader.readers.facts import Json
from twixonomy.store import ServiceError

API = "https://public.api.bsky.app"
_USER = r"did:[a-z]+:[\w.:%-]+|@[a-z0-9-]+(\.[a-z0-9-]+)+"


def fetch_bluesky(users: str | Iterable[str], out: str | os.PathLike[str]) -> Fetched:
    """Add these users' following lists to the .jsonl file `out`, which loads as follows.

    Users are handles, DIDs or profile URLs. Calling it again goes on where it stopped.

        fetch_bluesky(["bsky.app"], "follows.jsonl").follows
    """
    checked = checked_users(users, _USER, "name.bsky.social")
    with http.session() as client:
        return fetch("bluesky", checked, Path(out), lambda _: _Bluesky(client))


class _Bluesky:
    def __init__(self, client: requests.Session) -> None:
        self._client = client

    def owner(self, user: str) -> Json:
        return {"owner": self._get("actor.getProfile", actor=user.removeprefix("@"))}

    def page(self, owner: Json, cursor: str | None, fetched: int) -> Json:
        reply = self._get("graph.getFollows", actor=owner["did"], limit=100, cursor=cursor)
        return {"follows": reply["follows"], "cursor": reply.get("cursor") or None}

    def _get(self, method: str, **parameters: str | int | None) -> Json:
        status, body = calls.get(self._client, f"{API}/xrpc/app.bsky.{method}", parameters)
        if status == 200:
            return body
        error, message = body.get("error", ""), body.get("message", "")
        if status == 400 and (error.startswith(("Account", "Blocked")) or "not found" in message):
            raise UnavailableError("not found" if "not found" in message else error)
        raise ServiceError(
            f"Bluesky answered {status} {error} {message}".strip() + f". {calls.RESUME}"
        )
