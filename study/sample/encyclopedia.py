"""The sample's pages and categories, read from outline.txt."""

import re
from dataclasses import dataclass, field
from pathlib import Path

_PAGE = re.compile(r"(?P<title>.+?)(?: \[(?P<year>\d{4})\])?")


@dataclass
class Encyclopedia:
    page_categories: set[tuple[str, str]] = field(default_factory=set)
    category_parents: set[tuple[str, str]] = field(default_factory=set)
    # For each page, the categories from the top down to where the outline first lists it.
    homes: dict[str, tuple[str, ...]] = field(default_factory=dict)


def read_outline() -> Encyclopedia:
    found = Encyclopedia()
    trail: tuple[str, ...] = ()
    for line in Path(__file__).with_name("outline.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        category, _, pages = line.strip().partition(": ")
        depth = (len(line) - len(line.lstrip())) // 2
        trail = (*trail[:depth], category)
        if depth:
            found.category_parents.add((category, trail[-2]))
        for page in filter(None, map(_PAGE.fullmatch, pages.split("; "))):
            title, year = page.groups()
            found.homes.setdefault(title, trail)
            found.page_categories.add((title, category))
            if year:
                found.page_categories |= {(title, f"{year} births"), (title, "Living people")}
                found.category_parents.add((f"{year} births", "Births by year"))
    return found
