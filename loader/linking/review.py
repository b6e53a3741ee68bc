"""Shows why an account has its link, and lists the links that a person should check."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from twixonomy.loader.linking import auto, judging
from twixonomy.loader.linking.text import numbers
from twixonomy.loader.linking.wiki import wiki_of
from twixonomy.queries import linking, load, pull
from twixonomy.queries.users import find_user
from twixonomy.store import Database, progress, state

_DOUBTFUL = (0.2, 0.95)

_COLUMNS = ["title", "linked", "method", "confidence", "reason"]


def explain_link(db: Database, user: str | int) -> pd.DataFrame:
    """The account's link and its reason or, if it has none, the pages that were passed over.

    Those are scored on the profile alone, without what the account's followers follow.

        loader.explain_link(db, "@Forbes")  # title, linked, method, confidence, reason
    """
    with state.reading(db, "link") as study:
        node = find_user(db, user).node
        title, method, confidence, reason, given = linking.link_of(db, node)
        row: tuple[object, ...]
        if title:
            row = (title, True, method, confidence, reason or "You gave this link.")
        elif given == [load.NO_PAGE]:
            row = (None, False, "given", None, "You said that this account has no page.")
        elif given:
            row = (given[0], False, "given", None, "You gave this page, and it is not loaded.")
        else:
            if (linker := study.parameters("link")["linker"]) != "auto":
                progress.note(f"The linker '{linker}' made no link. This is what 'auto' finds.")
            return _passed_over(db, node)
    return pd.DataFrame([row], columns=_COLUMNS)


def _passed_over(db: Database, node: int) -> pd.DataFrame:
    (profile,) = linking.profiles(db, np.array([node])).to_batches()
    candidates = auto.scored(profile, wiki_of(db))
    if not len(candidates):
        reason = "No title or alias matches the account's name or handle."
        return pd.DataFrame([(None, False, "auto", None, reason)], columns=_COLUMNS)
    table: pd.DataFrame = auto.ranked(judging.without_rejected(db, candidates)).to_pandas()
    rejected = sorted(set(candidates["title"].to_pylist()) - set(table["title"]))
    rows = [(row.title, False, "auto", row.confidence, row.reason) for row in table.itertuples()]
    rows += [(title, False, "given", 0.0, "You rejected this page.") for title in rejected]
    return pd.DataFrame(rows, columns=_COLUMNS)


def doubtful_links(db: Database) -> pd.DataFrame:
    """The offline linker's close calls, linked or not, with the most followed accounts first.

    Write yes or no in `verdict`, or put another `title` with a yes, and load the table as links.

        loader.doubtful_links(db)  # id, screen_name, ..., title, verdict, linked, confidence, ...
    """
    least, most = _DOUBTFUL
    with state.reading(db, "link"):
        confidence = pc.field("confidence")
        calls = judging.judge(db).filter((confidence >= least) & (confidence < most))
        accounts = numbers(calls["account"])
        table: pd.DataFrame = calls.to_pandas().assign(id=pull.values(db, accounts, "id"))
        table = table.merge(linking.profiles(db, accounts).to_pandas(), on="account")
    table = table.assign(verdict="", linked=table["confidence"] >= auto.THRESHOLD)
    table = table.sort_values(["audience", "id"], ascending=[False, True], ignore_index=True)
    profile = ["id", "screen_name", "name", "description"]
    return table[[*profile, "title", "verdict", "linked", "confidence", "audience", "reason"]]
