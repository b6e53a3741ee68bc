"""Turns the links that the user gave into REFERS_TO edges, whichever was loaded first."""

from twixonomy.queries import load
from twixonomy.store import Database


def attach_given_links(db: Database) -> list[str]:
    """Link each account to its given page, and drop links that the user has ruled out.

    Returns the given titles that are no page of this study. They stay on their accounts, and are
    attached when a later load brings the page.
    """
    given = load.verdicts(db)
    titles = {title for title in given.values() if title is not None}
    pages = load.pages_by_title(db, titles)
    load.attach_given(db, [(user, pages.get(title or "")) for user, title in given.items()])
    return sorted(titles - pages.keys())
