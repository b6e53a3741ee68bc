"""One call to a service's JSON API, waiting out its rate limit."""

import math
import time
from collections.abc import Mapping
from typing import NamedTuple

import requests
from urllib3.exceptions import ConnectTimeoutError  # a refused connection is one too

from twixonomy.loader import http
from twixonomy.loader.readers.facts import Json
from twixonomy.store import ServiceError, progress

_WAITS = 3
_LONGEST_WAIT = 3600  # rate limits last minutes; a longer one is a spent quota
RESUME = "What was fetched is kept: the same command goes on from here."


class Answer(NamedTuple):
    status: int
    body: Json


class UnreachableError(ServiceError):
    """The request never left, so it cost nothing."""


def get(client: requests.Session, url: str, parameters: Mapping[str, str | int | None]) -> Answer:
    for waits_left in range(_WAITS, -1, -1):
        try:
            response = client.get(url, params=parameters, timeout=http.TIMEOUT)
        except requests.RequestException as error:
            reason = getattr(error.args[0], "reason", None) if error.args else None
            kind = UnreachableError if isinstance(reason, ConnectTimeoutError) else ServiceError
            raise kind(
                f"No whole reply came from {url} ({type(error).__name__}). {RESUME}"
            ) from error
        seconds = _until_reset(response.headers) if response.status_code == 429 else None
        if seconds is None or not waits_left:
            break
        progress.note(f"The rate limit is reached. Waiting {seconds} s.")
        time.sleep(seconds)
    try:
        body = response.json()
    except requests.JSONDecodeError:
        body = None
    if response.ok and not isinstance(body, dict):
        raise ServiceError(f"The reply from {url} is not a JSON object. {RESUME}")
    return Answer(response.status_code, body if isinstance(body, dict) else {})


def _until_reset(headers: Mapping[str, str]) -> int | None:
    """The seconds until a rate limit ends. With calls to spare, a 429 means a usage cap instead."""
    for prefix in ("x-rate-limit-", "ratelimit-"):
        reset = headers.get(prefix + "reset", "")
        if reset.isdecimal() and headers.get(prefix + "remaining", "0") == "0":
            seconds = max(0, math.ceil(int(reset) - time.time())) + 1
            return seconds if seconds <= _LONGEST_WAIT else None
    return None
