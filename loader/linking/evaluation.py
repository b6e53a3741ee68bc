"""Scores a linker against accounts whose pages are known."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from twixonomy.loader.linking import auto, babelfy
from twixonomy.loader.linking.step import chosen_linker
from twixonomy.loader.linking.wiki import wiki_of
from twixonomy.loader.readers.columns import Column
from twixonomy.loader.readers.sources import Source, source_name
from twixonomy.loader.readers.table import read_frame
from twixonomy.queries import linking, load, pull
from twixonomy.store import Database, InputError, StateError, state

_GOLD = (
    Column("screen_name", ("username", "handle"), "user", optional=True),
    Column("name", ("display name", "full name"), optional=True),
    Column("description", ("bio",), optional=True),
    Column("location", optional=True),
    Column("followers_count", holds="count", optional=True),
    Column("verified", holds="flag", optional=True),
    Column("title", ("page", "article", "wikipedia"), "page", may_be_empty=True),
)
_UNKNOWN = {"followers_count": np.nan, "verified": False, "audience": 0}


class Scores(NamedTuple):
    """A ratio is None where it would divide by zero."""

    accounts: int
    with_page: int
    links: int
    correct: int
    precision: float | None
    recall: float | None
    f1: float | None


class Evaluation(NamedTuple):
    scores: Scores
    errors: pd.DataFrame  # error, screen_name, name, expected, linked, confidence, reason


def score(expected: pd.Series, linked: pd.Series) -> Scores:
    """Precision is correct / links, and recall correct / with_page. An empty title means none."""
    with_page, links = int((expected != "").sum()), int((linked != "").sum())
    correct = int(((expected == linked) & (linked != "")).sum())
    ratios = ((correct, links), (correct, with_page), (2 * correct, links + with_page))
    precision, recall, f1 = (part / whole if whole else None for part, whole in ratios)
    return Scores(len(expected), with_page, links, correct, precision, recall, f1)


def as_profiles(table: pd.DataFrame) -> pa.RecordBatch:
    """Profiles from whichever of their columns the table has. An account is named by its row."""
    table = table.assign(account=np.arange(len(table)))
    columns = [
        pa.array(
            table[name].tolist() if name in table else [None] * len(table), kind, from_pandas=True
        ).fill_null(_UNKNOWN.get(name, 0 if name == "account" else ""))
        for name, kind in zip(linking.PROFILES.names, linking.PROFILES.types, strict=True)
    ]
    return pa.record_batch(columns, linking.PROFILES)


def evaluate_linker(db: Database, gold: Source, linker: str | None = None) -> Evaluation:
    """Link the profiles in `gold` to the study's pages, and compare with its `title` column.

    Only the table's own profile columns count: no known link, no follow, and nothing is written.
    A row whose page the study lacks, or whose title is empty, must get no link.

        loader.evaluate_linker(db, "gold.csv").scores.f1
    """
    table = read_frame(gold, _GOLD)
    if table[["screen_name", "name"]].isna().all(axis=None):
        raise InputError(
            f"{source_name(gold)} has no profiles to link. Beside `title` it needs `name` or "
            "`screen_name`, and should have `description`."
        )
    table["screen_name"] = table["screen_name"].str.removeprefix("@")
    with state.reading(db) as study:
        if not any(source.kind == "wikipedia" for source in study.sources):
            raise StateError("This study has no pages. Run `twixonomy load wikipedia` first.")
        links = _links(db, as_profiles(table), linker).to_pandas().set_index("account")
        pages = load.pages_by_title(db, set(table["title"].dropna()))
        nodes = np.union1d(np.fromiter(pages.values(), np.int64), links["page"])
        titles = dict(zip(nodes.tolist(), pull.values(db, nodes, "title"), strict=True))
    table = table.join(links[["confidence", "reason"]]).assign(
        expected=[titles.get(pages.get(title), "") for title in table["title"]],
        linked=[titles.get(page, "") for page in links["page"].reindex(table.index, fill_value=-1)],
    )
    table["error"] = np.where(table["linked"] == "", "missed", "wrong link")
    errors = table[table["expected"] != table["linked"]]
    errors = errors.sort_values("error", ascending=False, kind="stable", ignore_index=True)
    columns = ["error", "screen_name", "name", "expected", "linked", "confidence", "reason"]
    return Evaluation(score(table["expected"], table["linked"]), errors[columns])


def _links(db: Database, profiles: pa.RecordBatch, linker: str | None) -> pa.Table:
    if linker == "given":
        raise InputError("The linker 'given' guesses nothing. Evaluate 'auto' or 'babelfy'.")
    if linker and chosen_linker(db, linker) == "babelfy":
        return babelfy.judge(db, [profiles])
    return auto.links(auto.best(auto.scored(profiles, wiki_of(db))))
