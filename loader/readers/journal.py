"""The file that `twixonomy fetch` appends to, a JSON line for each thing that happens.

Every line has `fetch`, the service's name, and one of these:

    wanted: [USER...]                    the lists to fetch
    reserved: N                          a paid request for up to N accounts is about to go out
    list: USER, owner: PROFILE           whose list it is
    list: USER, follows: [...], cursor   a page, the last one if the cursor is null
    list: USER, left_out: REASON         it cannot be had, or was given up

A line with `billed: N` settles the reservation before it. One never settled counts in full.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from twixonomy.loader.readers.documents import documents
from twixonomy.loader.readers.facts import Fact, Json, listed, understanding
from twixonomy.store import InputError

GIVEN_UP = "given up"


@dataclass
class FollowingList:
    owner: Json | None = None
    cursor: str | None = None
    accounts: int = 0
    complete: bool = False
    left_out: str | None = None


@dataclass
class Journal:
    service: str = ""
    lists: dict[str, FollowingList] = field(default_factory=dict)
    billed: int = 0  # accounts, counting in full each request whose reply was lost
    _reserved: int = 0

    @classmethod
    def read(cls, path: Path) -> "Journal":
        journal = cls()
        for line, place in documents(path, "utf-8"):
            with understanding(place):
                journal.apply(line)
        return journal

    def apply(self, line: Json) -> None:
        self.service = line["fetch"]
        for user in line.get("wanted", ()):
            self.lists.setdefault(user, FollowingList()).left_out = None
        if "reserved" in line:
            self._reserved = line["reserved"]
            self.billed += self._reserved
        if "billed" in line:
            self.billed += line["billed"] - self._reserved
            self._reserved = 0
        if "list" in line:
            entry = self.lists[line["list"]]
            entry.owner = line.get("owner", entry.owner)
            entry.left_out = line.get("left_out")
            if "follows" in line:
                entry.accounts += len(line["follows"])
                entry.cursor, entry.complete = line["cursor"], line["cursor"] is None

    def unfinished(self) -> list[str]:
        return [user for user, each in self.lists.items() if not (each.complete or each.left_out)]


def is_journal(first_line: object) -> bool:
    return isinstance(first_line, dict) and {"fetch", "wanted"} <= first_line.keys()


def journal_facts(path: Path, skipped: Counter[str]) -> Iterator[Fact]:
    """The complete lists. Part of a list would pass for a user with fewer interests."""
    journal = Journal.read(path)
    if unfinished := journal.unfinished():
        raise InputError(
            f"{path}: the fetch has not finished {len(unfinished):,} of its lists "
            f"({', '.join(unfinished[:5])}). Run the same `twixonomy fetch` again, or do without "
            f"them: `twixonomy fetch give-up {path}`."
        )
    skipped.update(f"list left out: {e.left_out}" for e in journal.lists.values() if e.left_out)
    for line, place in documents(path, "utf-8"):
        with understanding(place):
            if "follows" in line and (entry := journal.lists[line["list"]]).complete:
                yield from listed(entry.owner or line["list"], line["follows"], follows_them=True)
                if line.get("errors"):
                    skipped["error in a reply"] += len(line["errors"])
