"""Fetches following lists into a journal, from where it last stopped."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

import filelock
import orjson

from twixonomy.loader.readers import cells
from twixonomy.loader.readers.facts import Json, profile
from twixonomy.loader.readers.journal import GIVEN_UP, Journal
from twixonomy.loader.readers.social import population_input
from twixonomy.store import InputError, ServiceError, progress

_OPENING = b'{"fetch":'


class Fetched(NamedTuple):
    """What a file holds, from all runs so far."""

    lists: int  # complete
    follows: int
    left_out: int  # protected, suspended or unknown users, and lists given up
    billed_accounts: int


class UnavailableError(Exception):
    """The service will not give this one list. The others can still be had."""


class Service(Protocol):
    """Each call returns the fields of a journal line."""

    def owner(self, user: str) -> Json: ...

    def page(self, owner: Json, cursor: str | None, fetched: int) -> Json: ...


class Recorder:
    """Appends to a journal, and keeps its state."""

    def __init__(self, file: BinaryIO, journal: Journal) -> None:
        self._file, self.journal = file, journal

    def add(self, **fields: object) -> None:
        line = {"fetch": self.journal.service, **fields}
        self._file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        self._file.flush()
        os.fsync(self._file.fileno())  # a reservation must outlive a crash
        self.journal.apply(line)

    def summary(self) -> Fetched:
        lists = self.journal.lists.values()
        complete = [each.accounts for each in lists if each.complete]
        left_out = sum(bool(each.left_out) for each in lists)
        return Fetched(len(complete), sum(complete), left_out, self.journal.billed)


def fetch(
    name: str, users: list[str], out: Path, connect: Callable[[Recorder], Service]
) -> Fetched:
    with _recording(out, name) as recorder:
        journal, service = recorder.journal, connect(recorder)
        # A list that was given up is taken up again. One that was refused may cost to ask for.
        wanted = [
            user
            for user in users
            if user not in journal.lists or journal.lists[user].left_out == GIVEN_UP
        ]
        if wanted:
            recorder.add(wanted=wanted)
        unfinished = journal.unfinished()
        with progress.task("Fetching following lists", len(unfinished)) as advance:
            for user in unfinished:
                try:
                    _fetch_list(user, service, recorder)
                except UnavailableError as error:
                    recorder.add(list=user, left_out=str(error))
                    progress.note(f"{user} is left out: {error}.")
                except (LookupError, TypeError, AttributeError, ValueError) as error:
                    raise ServiceError(
                        f"The reply about {user} is not as documented ({error!r}). Try again later."
                    ) from error
                advance(1)
        return recorder.summary()


def give_up_fetch(out: str | os.PathLike[str]) -> Fetched:
    """Leave out the file's unfinished lists, so that the rest loads. Fetching them resumes them."""
    if not Path(out).is_file():
        raise InputError(f"{out}: there is no such file.")
    with _recording(Path(out), None) as recorder:
        for user in recorder.journal.unfinished():
            recorder.add(list=user, left_out=GIVEN_UP)
        return recorder.summary()


def users_in(file: Path) -> list[str]:
    """The users in a bare list, or in a table's column of them."""
    found = population_input(file).read(Counter())
    return [user for _, batch in found for user in batch["user"].to_pylist()]


def checked_users(users: str | Iterable[str | int], pattern: str, example: str) -> list[str]:
    """Ids as they are and handles as `@name`, once each. They go into URLs, so no others pass."""
    checked = []
    for given in [users] if isinstance(users, str) else users:
        try:
            user = cells.user(str(given).strip())
        except ValueError as error:
            raise InputError(str(error)) from error
        if not (user.isdecimal() or user.startswith("did:")):
            user = "@" + user.removeprefix("@").lower()
        if not re.fullmatch(pattern, user, re.ASCII):
            raise InputError(f"{given!r} is not a user of this service, such as {example}.")
        checked.append(user)
    if not checked:
        raise InputError("Name at least one user, or a file of them with --users.")
    return list(dict.fromkeys(checked))


def _fetch_list(user: str, service: Service, recorder: Recorder) -> None:
    entry = recorder.journal.lists[user]
    if entry.owner is None:
        found = service.owner(user)
        profile(found["owner"])  # what could not be loaded is never written
        recorder.add(list=user, **found)
    cursors = {entry.cursor}
    while entry.owner and not entry.complete:
        page = service.page(entry.owner, entry.cursor, entry.accounts)
        for account in page["follows"]:
            profile(account)
        if page["cursor"] is not None and page["cursor"] in cursors:
            raise ServiceError(f"The pages of {user}'s list go round in a circle. Try again later.")
        cursors.add(page["cursor"])
        recorder.add(list=user, **page)


@contextmanager
def _recording(out: Path, service: str | None) -> Iterator[Recorder]:
    if out.suffix.lower() != ".jsonl":
        raise InputError(f"{out}: the file is JSON Lines, so end its name in .jsonl.")
    out.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(out.resolve().with_name(f".{out.name}.lock"), timeout=0).acquire()
    except filelock.Timeout as error:
        raise InputError(f"Another fetch is writing to {out}. Wait for it to end.") from error
    with lock, out.open("a+b") as file:
        file.seek(0)
        if not _OPENING.startswith(file.read(len(_OPENING))):
            raise InputError(f"{out} was not written by `twixonomy fetch`. Name another file.")
        file.seek(0)
        # A kill may have left half a line.
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        journal = Journal.read(out)
        if service and journal.service not in ("", service):
            raise InputError(f"{out} holds lists from {journal.service}. Name another file.")
        journal.service = service or journal.service
        yield Recorder(file, journal)
