"""What lies above a page or category. A `title` names a page, or else a category."""

import pandas as pd

from twixonomy.queries.explore.library import run_query
from twixonomy.store import Database


def paths(db: Database, title: str) -> pd.DataFrame:
    """A shortest path to each top category above `title`: top, steps, path (a list of titles)."""
    return run_query(db, "paths", title=title)


def best_paths(db: Database, title: str, k: int = 5) -> pd.DataFrame:
    """The `k` shortest paths that end at the first top category they meet: top, steps, path."""
    return run_query(db, "best_paths", title=title, k=k)


def ancestors(db: Database, title: str, level: int = 100) -> pd.DataFrame:
    """The categories at most `level` steps above `title`: level, category, depth, audience."""
    return run_query(db, "ancestors", title=title, level=level)


def common_ancestors(db: Database, title: str, other_title: str) -> pd.DataFrame:
    """The categories above both that have no such category below: category, level, other_level."""
    return run_query(db, "common_ancestors", title=title, other_title=other_title)


def audience(db: Database, category: str, limit: int = 10**9) -> pd.DataFrame:
    """The members who follow pages under `category`, most pages first: id, screen_name, pages."""
    return run_query(db, "audience", category=category, limit=limit)


def why_similar(db: Database, user: str, other_user: str, level: int = 2) -> pd.DataFrame:
    """What two users share up to `level`: title, level, other_level, contribution.

    A node contributes w(level) w(other_level) / (|A| |B|), so the column sums to Sem(A, B).
    """
    return run_query(db, "why_similar", user=user, other_user=other_user, level=level, limit=10**9)
