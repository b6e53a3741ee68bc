"""Asks the MediaWiki Action API about titles, politely, and remembers the answers on disk."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

import orjson
import requests
from urllib3.util import Retry

from twixonomy.loader import http
from twixonomy.store import ServiceError, folders, progress

MOST_TITLES = 50  # in one request
LONGEST_QUERY = 6000  # servers refuse URLs of over 8 KB
CACHE_SECONDS = 30 * 24 * 3600
LAG_TRIES = 10

_EVERY_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "redirects": "1",
    "maxlag": "5",
}
DETAILS = {
    "prop": "categories|pageprops|description",
    "cllimit": "max",
    "clprop": "hidden",
    "ppprop": "disambiguation|wikibase_item|wikibase-shortdesc",
}
LINKS = {"prop": "links", "pllimit": "max", "plnamespace": "0"}

Json = Any


@dataclass
class Entry:
    """What the API says of a page. A category's titles have no prefix."""

    title: str
    namespace: int
    description: str | None = None
    wikidata_id: str | None = None
    disambiguation: bool = False
    categories: dict[str, bool] = field(default_factory=dict)  # whether each is hidden
    links: list[str] = field(default_factory=list)


@contextmanager
def api_client(url: str) -> Iterator["Client"]:
    """A client of the API at `url`, with its cache open."""
    path = folders.cache() / "mediawiki-api.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as cache, http.session() as session:
            cache.execute(
                "CREATE TABLE IF NOT EXISTS answers "
                "(url, prop, title, entry, time, PRIMARY KEY (url, prop, title))"
            )
            yield Client(url, session, cache)
    except sqlite3.Error as error:
        raise ServiceError(f"The cache {path} cannot be used ({error}). Delete it.") from error


@dataclass(frozen=True)
class Client:
    """Sends one request at a time, as Wikimedia asks."""

    url: str
    session: requests.Session
    cache: sqlite3.Connection

    def look_up(self, titles: Iterable[str], query: dict[str, str], task: str) -> dict[str, Entry]:
        """The page that each title leads to, through redirects. Titles with none are left out."""
        key, oldest = (self.url, query["prop"]), time.time() - CACHE_SECONDS
        select = "SELECT entry FROM answers WHERE url = ? AND prop = ? AND title = ? AND time > ?"
        answers: dict[str, bytes] = {}
        unknown = []
        for title in sorted(set(titles)):
            if cached := self.cache.execute(select, (*key, title, oldest)).fetchone():
                answers[title] = cached[0]
            else:
                unknown.append(title)
        if unknown:
            with progress.task(task, len(unknown)) as advance:
                for batch in _batches(unknown):
                    fresh = {t: orjson.dumps(entry) for t, entry in self._entries(batch, query)}
                    with self.cache:
                        self.cache.executemany(
                            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)",
                            [(*key, title, entry, time.time()) for title, entry in fresh.items()],
                        )
                    answers |= fresh
                    advance(len(batch))
        return {t: Entry(**entry) for t, saved in answers.items() if (entry := orjson.loads(saved))}

    def _entries(
        self, titles: list[str], query: dict[str, str]
    ) -> Iterator[tuple[str, Entry | None]]:
        moved: dict[str, str] = {}
        entries: dict[str, Entry] = {}
        carry_on: dict[str, str] | None = {}
        while carry_on is not None:
            reply = self._get(_EVERY_QUERY | query | {"titles": "|".join(titles)} | carry_on)
            found = reply["query"]
            for move in (*found.get("normalized", ()), *found.get("redirects", ())):
                moved[move["from"]] = move["to"]
            for page in found.get("pages", ()):
                if not {"missing", "invalid", "special"} & page.keys():
                    blank = Entry(_unprefixed(page), page["ns"])
                    _add(entries.setdefault(page["title"], blank), page)
            carry_on = reply.get("continue")
        for title in titles:
            target = title
            for _ in moved:  # no chain is longer, so this also ends a loop of redirects
                target = moved.get(target, target)
            yield title, entries.get(target)

    def _get(self, parameters: dict[str, str]) -> Json:
        for _ in range(LAG_TRIES):
            try:
                response = self.session.get(self.url, params=parameters, timeout=http.TIMEOUT)
                response.raise_for_status()
                reply = response.json()
            except requests.HTTPError as error:
                raise self._failure(f"HTTP {response.status_code} {response.reason}") from error
            except requests.RequestException as error:
                raise self._failure(type(error).__name__) from error
            if "query" in reply:
                return reply
            refusal = reply.get("error", {"code": "no answer in its reply"})
            if refusal["code"] not in ("maxlag", "ratelimited"):
                break
            time.sleep(Retry().parse_retry_after(response.headers.get("Retry-After", "5")))
        raise self._failure(refusal.get("info", refusal["code"]))

    def _failure(self, cause: str) -> ServiceError:
        return ServiceError(
            f"{self.url} did not answer ({cause}). Its answers so far are cached, and the same "
            "command carries on. Wikimedia serves more readily if TWIXONOMY_CONTACT has your email."
        )


def _batches(titles: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for title in titles:
        if len(batch) == MOST_TITLES or len(quote("|".join([*batch, title]))) > LONGEST_QUERY:
            yield batch
            batch = []
        batch.append(title)
    yield batch


def _unprefixed(item: Json) -> str:
    """Namespaces are named in the wiki's own language."""
    return str(item["title"].partition(":")[2] if item["ns"] else item["title"])


def _add(entry: Entry, page: Json) -> None:
    """Merge in one reply's part of a page."""
    props = page.get("pageprops", {})
    entry.description = entry.description or props.get(
        "wikibase-shortdesc", page.get("description")
    )
    entry.wikidata_id = entry.wikidata_id or props.get("wikibase_item")
    entry.disambiguation |= "disambiguation" in props
    entry.categories |= {_unprefixed(c): bool(c.get("hidden")) for c in page.get("categories", ())}
    entry.links += [link["title"] for link in page.get("links", ())]
