"""Labelled sets for the linker, as frames: profiles with a `title`, and pages."""

import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from twixonomy.loader.linking import auto
from twixonomy.loader.linking.evaluation import as_profiles
from twixonomy.loader.linking.wiki import Wiki
from twixonomy.queries.linking import DETAILS, NAMES

_HERE = Path(__file__).parent / "linking"


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def pages_of(lines):
    """Pages from lines of `title|description|category|category...`.

    A cell `=Name` is an alias, and `+9` stands for nine more categories that say nothing.
    """
    pages = []
    for line in lines:
        title, description, *cells = (line + "|" * ("|" not in line)).split("|")
        categories = [cell for cell in cells if cell[0] not in "=+"]
        categories += [f"_{n}" for cell in cells if cell[0] == "+" for n in range(int(cell))]
        aliases = [cell[1:] for cell in cells if cell[0] == "="]
        pages.append((title, description, categories, aliases))
    return pd.DataFrame(pages, columns=[*DETAILS.names, "aliases"])


def wiki_of(pages):
    details = pa.record_batch([pages[name].tolist() for name in DETAILS.names], DETAILS)
    aliases = pages["aliases"].tolist() if "aliases" in pages else [[]] * len(pages)
    names = pa.record_batch([np.arange(len(pages)), details["title"], aliases], NAMES)
    return Wiki([names], lambda rows: [details.take(rows)])


def judged(profiles, wiki):
    """The profiles with their best candidate, its confidence, and the `link` made ("" for none)."""
    candidates = auto.scored(as_profiles(profiles), wiki)
    best = auto.best(candidates).to_pandas().set_index("account").reindex(range(len(profiles)))
    return profiles.reset_index(drop=True).assign(
        candidate=best["title"].fillna(""),
        confidence=best["confidence"].fillna(0),
        reason=best["reason"],
        link=best["title"].where(best["confidence"] >= auto.THRESHOLD, ""),
        candidates=np.bincount(candidates["account"], minlength=len(profiles)),
    )


def written():
    """Model-written and model-labelled profiles of other fields, in the style of 2010."""
    lines = (_HERE / "pages.txt").read_text(encoding="utf-8").splitlines()
    profiles = read(_HERE / "profiles.csv")
    followers = pd.to_numeric(profiles["followers_count"])
    return profiles.assign(followers_count=followers), pages_of(lines)


def real(data):
    """The gold profiles, with "" for a page that the slice lacks, and the slice."""
    categories = read(data / "wikipedia/page_categories.csv.gz").groupby("page")["category"]
    descriptions = read(data / "wikipedia/pages.csv.gz").set_index("title")["description"]
    pages = pd.DataFrame({"description": descriptions, "categories": categories.agg(list)})
    pages = pages.fillna("").assign(categories=lambda p: p["categories"].fillna("").map(list))
    gold = read(data / "congress/linking_gold.csv.gz")
    gold = gold.assign(subject=gold["title"], held_out=gold["title"].map(is_held_out))
    gold["title"] = gold["title"].where(gold["title"].isin(pages.index), "")
    return gold, pages.rename_axis("title").reset_index()


def followed(data):
    """Real profiles outside the gold file, with model-made labels: stars, brands and namesakes."""
    lines = (_HERE / "followed.txt").read_text(encoding="utf-8").splitlines()
    entries = (entry for line in lines if not line.startswith("#") for entry in line.split("|"))
    titles = dict(entry.partition("=")[::2] for entry in entries)
    users = read(data / "congress/users.csv.gz")
    return users.assign(title=users["screen_name"].map(titles)).dropna(subset="title")


def is_held_out(title):
    """Half of all titles. Weights and word lists were tuned without them."""
    return zlib.crc32(title.encode()) % 2 == 1
