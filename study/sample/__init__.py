"""The demo's sample: well-known pages under a small hierarchy, and synthetic followers of them."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import TypedDict

from twixonomy.study.sample.encyclopedia import read_outline
from twixonomy.study.sample.followers import followed_pages, followers, friends

ROOT = "Main topic classifications"


class Sources(TypedDict):
    """The keywords for `loader.load`."""

    follows: Path
    mentions: Path
    users: Path
    links: Path
    wikipedia: Path


def write_sample(folder: str | PathLike[str]) -> Sources:
    """Write the sample as plain tables, the same on every run. Its root category is `ROOT`.

    Every account is synthetic, those that stand for a page too:

        loader.load(db, **write_sample("sample"))
    """
    folder = Path(folder)
    wiki = folder / "wikipedia"
    wiki.mkdir(parents=True, exist_ok=True)
    chance = Random(2015)
    encyclopedia = read_outline()
    homes = encyclopedia.homes
    account = {page: f"synthetic-page-{number:03}" for number, page in enumerate(homes, 1)}
    people = followers(homes, chance)

    follows = [(person.id, account[page]) for person, page in followed_pages(people, homes, chance)]
    mentions = []
    for a, b in friends(people, chance):
        kind = chance.random()
        both_ways = [(a.id, b.id), (b.id, a.id)]
        follows += both_ways if kind < 0.92 else both_ways[:1]
        if 0.75 < kind < 0.97:  # some friends only mention each other, and some follows are one-way
            mentions += [(*pair, 1 + int(8 * chance.random())) for pair in both_ways]
    users = [(p.id, p.screen_name, "", "A synthetic follower", p.group) for p in people]
    users += [
        (account[page], _screen_name(page), page, "A synthetic account", "") for page in homes
    ]

    _write(wiki / "page_categories.csv", "page,category", encyclopedia.page_categories)
    _write(wiki / "category_parents.csv", "child,parent", encyclopedia.category_parents)
    _write(wiki / "pages.csv", "title,description", ((p, homes[p][-1]) for p in homes))
    return Sources(
        follows=_write(folder / "follows.csv", "follower,followee", follows),
        mentions=_write(folder / "mentions.csv", "source,target,count", mentions),
        users=_write(folder / "users.csv", "id,screen_name,name,description,group", users),
        links=_write(folder / "links.csv", "id,title", ((account[p], p) for p in homes)),
        wikipedia=wiki,
    )


def _screen_name(page: str) -> str:
    plain = unicodedata.normalize("NFKD", page).encode("ascii", "ignore").decode()
    return "_".join(["demo", *re.findall("[a-z0-9]+", plain.lower())])


def _write(path: Path, header: str, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows(
            [header.split(","), *sorted(rows, key=str)]
        )
    return path
