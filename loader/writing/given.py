"""Joins the user's links and Wikidata's accounts to their pages, whichever was loaded first."""

from twixonomy.queries import load
from twixonomy.store import Database, progress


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


def attach_awaited_accounts(db: Database) -> None:
    """Give Wikidata's accounts to those of their pages that the study now has."""
    titles = load.awaited_titles(db)
    pages = load.pages_by_title(db, titles)
    load.attach_awaited(db, list(pages.items()))
    if waiting := titles - pages.keys():
        progress.note(
            f"{len(waiting):,} titles from Wikidata, such as {min(waiting)!r}, are not among the "
            "loaded pages. Their accounts wait until those pages are loaded."
        )
