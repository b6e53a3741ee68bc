"""Fetches a wiki's SQL dumps into the cache, with resume and checksums."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO, NamedTuple

import requests
from filelock import FileLock
from urllib3.exceptions import HTTPError as BrokenTransfer

from twixonomy.loader import http
from twixonomy.loader.wikipedia.sql_header import read_header
from twixonomy.loader.wikipedia.wikis import Wiki
from twixonomy.store import InputError, ServiceError, folders, progress

_SUMS = "sha1sums.txt"
_TABLES = ("page", "categorylinks", "linktarget", "redirect", "page_props")


class Release(NamedTuple):
    """One dated dump of a wiki, with the SHA-1 of each table of it that we read."""

    wiki: Wiki
    checksums: dict[str, str]

    @property
    def folder(self) -> Path:
        return _folder(self.wiki)


def find_release(wiki: Wiki) -> Release:
    """The wiki's dump of that date, or its latest. A dated one in the cache needs no network."""
    saved = _folder(wiki) / _SUMS
    listing = saved.read_text() if saved.exists() else _fetch_listing(wiki)
    # The list of the latest dump names its files by their date, which fixes the release.
    files = re.findall(rf"([0-9a-f]{{40}}) +{wiki.name}-(\d{{8}}|latest)-(\w+)\.sql\.gz", listing)
    checksums = {table: checksum for checksum, _, table in sorted(files) if table in _TABLES}
    if absent := [t for t in ("page", "categorylinks", "redirect") if t not in checksums]:
        raise ServiceError(
            f"The dump {wiki.name}-{wiki.date} has no {absent[0]} table: it may be unfinished. "
            f"Name an earlier one, as {wiki.name}-YYYYMMDD."
        )
    return Release(wiki._replace(date=files[0][1]), checksums)


def download(release: Release) -> list[Path]:
    """The release's files, fetched if the cache lacks them."""
    wiki, folder = release.wiki, release.folder
    files: dict[str, Path] = {}
    with _fetching(wiki):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"), http.session() as session:
            for table in filter(release.checksums.__contains__, _TABLES):
                if table == "linktarget" and not _names_by_id(files["categorylinks"]):
                    continue
                files[table] = folder / f"{wiki.name}-{wiki.date}-{table}.sql.gz"
                if not files[table].exists():
                    url = wiki.dump_url(wiki.date, f"{table}.sql.gz")
                    _fetch(session, url, files[table], release.checksums[table])
            _save_listing(release)
    return list(files.values())


def _folder(wiki: Wiki) -> Path:
    return folders.cache() / "dumps" / f"{wiki.name}-{wiki.date}"


def _names_by_id(categorylinks: Path) -> bool:
    return "cl_target_id" in read_header(categorylinks).schema.names


def _save_listing(release: Release) -> None:
    name, date, _ = release.wiki
    partial = release.folder / f"{_SUMS}.part"
    partial.write_text(
        "".join(f"{sha1}  {name}-{date}-{t}.sql.gz\n" for t, sha1 in release.checksums.items())
    )
    partial.replace(release.folder / _SUMS)


@contextmanager
def _fetching(wiki: Wiki) -> Iterator[None]:
    try:
        yield
    except (OSError, BrokenTransfer) as error:  # the errors of requests are OSErrors
        held = sorted(
            path.parent.name for path in _folder(wiki).parent.glob(f"{wiki.name}-*/{_SUMS}")
        )
        raise ServiceError(
            f"The download of {wiki.name} failed ({error}). The same command carries on from there."
            + (f" Or name {held[-1]}, which is in the cache." if held else "")
        ) from error


def _fetch_listing(wiki: Wiki) -> str:
    url = wiki.dump_url(wiki.date, _SUMS)
    with _fetching(wiki), http.session() as session:
        response = session.get(url, timeout=http.TIMEOUT)
        if response.status_code == HTTPStatus.NOT_FOUND:
            raise InputError(
                f"There is no file or folder {wiki.name}, and no dump at {url}. Check the wiki's "
                "name and the date: Wikimedia keeps only the last few months."
            )
        response.raise_for_status()
        return response.text


def _fetch(session: requests.Session, url: str, target: Path, checksum: str) -> None:
    partial = target.with_name(f"{target.name}.part")
    with partial.open("a+b") as file:
        while True:
            held = file.tell()
            try:
                _append_rest(session, url, file)
                break
            except BrokenTransfer:
                if file.tell() <= held:  # else it is getting there, as long downloads do
                    raise
        file.seek(0)
        intact = hashlib.file_digest(file, "sha1").hexdigest() == checksum
    if not intact:
        partial.unlink()
        raise ServiceError(
            f"{url} does not match its published checksum, and was discarded. "
            "The same command fetches it afresh."
        )
    partial.replace(target)


def _append_rest(session: requests.Session, url: str, file: BinaryIO) -> None:
    headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
    with session.get(url, headers=headers, stream=True, timeout=http.TIMEOUT) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # we have it all, and were stopped before the check
        response.raise_for_status()
        if response.status_code != HTTPStatus.PARTIAL_CONTENT:
            file.truncate(file.seek(0))
        size = int(response.headers.get("Content-Length", 0)) or None
        with progress.task(f"Downloading {url.rpartition('/')[2]}", size) as advance:
            while chunk := response.raw.read1(1 << 20):
                advance(file.write(chunk))
