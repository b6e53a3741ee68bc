"""Following lists from the X API v2, which charges for each account that it returns."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter

from twixonomy.loader import http
from twixonomy.loader.live import calls
from twixonomy.loader.live.fetching import Fetched, Recorder, UnavailableError, checked_users, fetch
from twixonomy.loader.readers.facts import Json
from twixonomy.store import InputError, ServiceError

API = "https://api.x.com"
_TOKEN = "X_BEARER_TOKEN"
_PAGE = 1000
_FIELDS = "description,location,protected,public_metrics"
_ADVICE = {
    401: f"Check {_TOKEN}.",
    402: "The account is out of credit.",
    403: "Check that your plan includes following lists.",
    429: "A rate limit or the account's usage cap is reached.",
}
_UNAVAILABLE = ("resource-not-found", "not-authorized-for-resource", "resource-unavailable")


def fetch_x(
    users: str | Iterable[str | int], out: str | os.PathLike[str], *, max_accounts: int
) -> Fetched:
    """Add these users' following lists to the .jsonl file `out`, which loads as follows.

    X is never asked for more than `max_accounts` accounts for this file, over all calls, the
    owners included. Calling it again goes on where it stopped. The token is in X_BEARER_TOKEN.

        fetch_x(["@jack"], "follows.jsonl", max_accounts=5000).billed_accounts
    """
    checked = checked_users(users, r"\d{1,19}|@\w{1,15}", "@jack or 12")
    token = os.environ.get(_TOKEN, "").strip().removeprefix("Bearer ")
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(f"Set {_TOKEN} to the bearer token from X's developer console.")

    def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {token}"
        return request

    with http.session(retry_statuses=(500, 502, 503, 504)) as client:
        client.auth = authorise
        for adapter in client.adapters.values():
            if isinstance(adapter, HTTPAdapter):
                # A reply that was lost may have been billed, so it is not asked for again unseen.
                adapter.max_retries = adapter.max_retries.new(read=False, other=0)
        return fetch(
            "x", checked, Path(out), lambda journal: _X(client, token, journal, max_accounts)
        )


class _X:
    def __init__(self, client: requests.Session, token: str, recorder: Recorder, cap: int) -> None:
        self._client, self._token, self._recorder, self._cap = client, token, recorder, cap

    def owner(self, user: str) -> Json:
        path = f"by/username/{user[1:]}" if user.startswith("@") else user
        self._afford(1, f"Looking up {user}")
        return {"owner": self._get(path, 1)["data"], "billed": 1}

    def page(self, owner: Json, cursor: str | None, fetched: int) -> Json:
        if owner.get("protected"):
            raise UnavailableError("protected")
        # Part of a list is of no use, so none is bought unless the rest is within the cap too.
        rest = owner.get("public_metrics", {}).get("following_count", 0) - fetched
        size = min(_PAGE, self._afford(max(rest, 1), f"The rest of @{owner['username']}'s list"))
        reply = self._get(
            f"{int(owner['id'])}/following", size, max_results=size, pagination_token=cursor
        )
        follows = reply.get("data", [])
        return {
            "follows": follows,
            "cursor": reply["meta"].get("next_token"),
            "errors": reply.get("errors", []),
            "billed": len(follows),
        }

    def _afford(self, accounts: int, what: str) -> int:
        """What is left of the cap, if it is enough."""
        journal = self._recorder.journal
        if journal.billed + accounts > self._cap:
            raise ServiceError(
                f"{what} needs {accounts:,} more of the cap, and {journal.billed:,} of "
                f"{self._cap:,} accounts are spent. Run it again with --max-accounts "
                f"{journal.billed + accounts} or more, or do without the unfinished lists "
                f"({len(journal.unfinished()):,}) with `twixonomy fetch give-up FILE`."
            )
        return self._cap - journal.billed

    def _get(self, path: str, accounts: int, **parameters: str | int | None) -> Json:
        self._recorder.add(reserved=accounts)
        try:
            status, body = calls.get(
                self._client, f"{API}/2/users/{path}", {"user.fields": _FIELDS, **parameters}
            )
        except calls.UnreachableError:
            self._recorder.add(billed=0)
            raise
        if status == 200 and ("data" in body or "meta" in body):
            return body
        self._recorder.add(billed=0)
        problem = (body.get("errors") or [body])[0]
        if (
            status in (200, 404)
            and (kind := problem.get("type", "").split("/")[-1]) in _UNAVAILABLE
        ):
            raise UnavailableError(kind.replace("-", " "))
        detail = problem.get("detail") or problem.get("title") or problem.get("message") or ""
        sentences = (
            f"X answered {status}: {detail}".rstrip(":. ") + ".",
            _ADVICE.get(status),
            calls.RESUME,
        )
        raise ServiceError(" ".join(filter(None, sentences)).replace(self._token, "[token]"))
