"""Reads the archive that X gives a person of their own account, as a folder or a zip file."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from twixonomy.loader.files import reading
from twixonomy.loader.readers.documents import parsed
from twixonomy.loader.readers.facts import Fact, Json, listed, profile, understanding, user_of
from twixonomy.loader.readers.replies import mentioned
from twixonomy.store import InputError

_PART = re.compile(r"(account|profile|following|follower|tweet)s?(?:-part\d+)?\.js")

_File = Path | zipfile.Path


def archive_folder(path: Path) -> Path | None:
    """The folder of the unpacked archive that this path names or is a part of."""
    if _PART.fullmatch(path.name) and path.is_file():
        return path.parent
    return next((each for each in (path, path / "data") if (each / "account.js").is_file()), None)


def archive_parts(folder: Path) -> list[Path]:
    """The files that are read. Messages, media and the rest are never opened."""
    return sorted(file for file in folder.iterdir() if _PART.fullmatch(file.name))


def archive_facts(path: Path, kind: str, skipped: Counter[str]) -> Iterator[Fact]:
    if path.is_dir():
        yield from _facts(list(archive_parts(path)), str(path), kind, skipped)
        return
    try:
        with reading(path), zipfile.ZipFile(path) as bundle:
            files = [zipfile.Path(bundle, name) for name in bundle.namelist()]
            parts: list[_File] = [file for file in files if _PART.fullmatch(file.name)]
            yield from _facts(parts, str(path), kind, skipped)
    except (zipfile.BadZipFile, RuntimeError) as error:  # the second: a password
        raise InputError(f"{path} cannot be unpacked ({error}). Download it again.") from error


def _facts(files: list[_File], place: str, kind: str, skipped: Counter[str]) -> Iterator[Fact]:
    def entries(what: str, *, needed: bool = False) -> Iterator[Json]:
        parts = [file for file in files if (name := _PART.fullmatch(file.name)) and name[1] == what]
        if needed and not parts:
            raise InputError(
                f"{place} has no {what}.js, as a personal archive from X has. Load the whole "
                "archive or, if this is a zip of other files, unpack it."
            )
        for file in sorted(parts, key=lambda part: part.stem):
            # The file is a script: `window.YTD.following.part0 = [...]`.
            for entry in parsed(file.read_bytes().partition(b"=")[2], str(file)):
                yield entry.get(what, entry)

    with understanding(place):
        accounts = list(entries("account", needed=True))
        if len(accounts) != 1:
            raise ValueError(f"it holds {len(accounts)} accounts. Load each archive on its own.")
        about: Json = next(entries("profile"), {}).get("description", {})
        owner = {
            **about,
            "id": accounts[0]["accountId"],
            "username": accounts[0].get("username"),
            "name": accounts[0].get("accountDisplayName"),
        }
        yield profile(owner)
        if kind == "follows":
            for what in ("following", "follower"):
                ids = (entry["accountId"] for entry in entries(what, needed=what == "following"))
                yield from listed(user_of(owner), ids, follows_them=what == "following")
        elif kind == "mentions":
            for tweet in entries("tweet", needed=True):
                if not (targets := mentioned(tweet)):
                    skipped["tweet that mentions nobody"] += 1
                yield from (("mentions", (user_of(owner), user, 1)) for user in sorted(targets))
