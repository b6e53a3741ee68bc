"""The paper's linker (Algorithm 1 of Faralli, Stilo and Velardi, 2015), on BabelNet and Babelfy.

A name with one sense in BabelNet is linked to it blindly. A name with several goes to Babelfy,
with the bio and the location as context.
"""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import pyarrow as pa
import requests

from twixonomy.loader import http
from twixonomy.loader.files import fingerprint
from twixonomy.queries import load
from twixonomy.store import Database, InputError, ServiceError, folders, progress
from twixonomy.store.titles import page_title

_Ask = Callable[[str, dict[str, str]], Any]

_LINKS = pa.schema(
    {"account": pa.int64(), "page": pa.int64(), "confidence": pa.float64(), "reason": pa.string()}
)


class _Sense(NamedTuple):
    title: str | None
    confidence: float
    reason: str


def key() -> str:
    if not (found := os.environ.get("BABELNET_KEY", "").strip()):
        raise InputError(
            "The babelfy linker needs a key from babelnet.org in BABELNET_KEY. "
            "`--linker auto` needs none."
        )
    return found


def judge(db: Database, profiles: Iterable[pa.RecordBatch]) -> pa.Table:
    """The links (account, page, confidence, reason) to pages that the study has."""
    senses = {}
    folders.cache().mkdir(parents=True, exist_ok=True)
    path = folders.cache() / "babelnet.sqlite"
    with http.session() as client, closing(sqlite3.connect(path, isolation_level=None)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS replies (request TEXT PRIMARY KEY, reply TEXT)")
        ask = partial(_ask, client, cache)
        with progress.task("Asking BabelNet and Babelfy"):
            for profile in (row for batch in profiles for row in batch.to_pylist()):
                try:
                    sense = _sense(
                        ask, profile["name"], profile["description"], profile["location"]
                    )
                except (KeyError, TypeError) as error:
                    raise ServiceError(
                        f"BabelNet's reply about '{profile['name']}' is not in the known format. "
                        f"Delete {path} and try again, or use `--linker auto`."
                    ) from error
                if sense and sense.title:
                    senses[profile["account"]] = sense._replace(title=page_title(sense.title))
    pages = load.pages_by_title(db, {sense.title for sense in senses.values() if sense.title})
    rows = [
        sense._asdict() | {"account": account, "page": pages[sense.title]}
        for account, sense in senses.items()
        if sense.title in pages
    ]
    return pa.Table.from_pylist(rows, _LINKS)


def _sense(ask: _Ask, name: str, bio: str, location: str) -> _Sense | None:
    name = name.strip()
    synsets = ask(_babelnet("getSynsetIds"), {"lemma": name, "searchLang": "EN"}) if name else []
    if not synsets:
        return None
    if len(synsets) == 1:
        return _Sense(_title(ask, synsets[0]["id"]), 1.0, "The name has one sense in BabelNet.")
    url = os.environ.get("BABELFY_URL", "https://babelfy.io/v1") + "/disambiguate"
    context = ". ".join(part for part in (name, bio, location) if part)
    end = len(name.encode("utf-16-le")) // 2 - 1  # inclusive, and counted as Java counts
    meanings = [
        meaning
        for meaning in ask(url, {"text": context, "lang": "EN"})
        # MCS is the commonest sense, given when the context decides nothing.
        if meaning["charFragment"] == {"start": 0, "end": end} and meaning["source"] != "MCS"
    ]
    if not meanings:
        return None
    chosen = max(meanings, key=lambda meaning: meaning["score"])
    title = chosen.get("DBpediaURL") or _title(ask, chosen["babelSynsetID"])
    return _Sense(title, chosen["score"], f"Babelfy chose it from {len(synsets)} senses.")


def _babelnet(method: str) -> str:
    return f"{os.environ.get('BABELNET_URL', 'https://babelnet.io/v9')}/{method}"


def _title(ask: _Ask, synset: str) -> str | None:
    senses = (
        sense["properties"] for sense in ask(_babelnet("getSynset"), {"id": synset})["senses"]
    )
    titles = (s["fullLemma"] for s in senses if (s["source"], s["language"]) == ("WIKI", "EN"))
    return next(titles, None)


def _ask(
    client: requests.Session, cache: sqlite3.Connection, url: str, query: dict[str, str]
) -> Any:
    request = fingerprint(url, json.dumps(query))
    if saved := cache.execute("SELECT reply FROM replies WHERE request = ?", [request]).fetchone():
        return json.loads(saved[0])
    try:
        response = client.get(url, params=query | {"key": key()}, timeout=http.TIMEOUT)
        reply = response.json()
    except requests.RequestException as error:
        # The error's own text has the address, and so the key.
        raise ServiceError(
            f"{url} gave no usable answer ({type(error).__name__}). Run the command again."
        ) from None
    message = str(reply.get("message", "")) if isinstance(reply, dict) else ""
    if "daily requests limit" in message:
        raise ServiceError(
            "BabelNet says that today's quota is spent, or that BABELNET_KEY is wrong. Its answers "
            "so far are saved: run `twixonomy link` tomorrow to go on from here, or use "
            "`twixonomy link --linker auto`."
        )
    if message or not response.ok:
        message = message.replace(key(), "[key]")
        raise ServiceError(f"{url} refused a request ({response.status_code}): {message}")
    cache.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", [request, json.dumps(reply)])
    return reply
