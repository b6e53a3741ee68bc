"""Finds the page or category that a user means by a title, an alias or a URL."""

from difflib import get_close_matches

from twixonomy.queries.statements import statement
from twixonomy.store import Database, InputError, NotFoundError
from twixonomy.store.titles import category_title, page_title


def find_title(db: Database, text: str) -> str:
    """The stored title of the page that `text` names, or else `Category:` and a category's."""
    page, category = page_title(text), category_title(text)
    is_page, is_category = db.read(statement(__file__, "exact"), page=page, category=category)[0]
    if is_page:
        return page
    if not is_category and page == category:
        for _, titles in db.read(statement(__file__, "loose_pages"), title=page):
            return _only(titles, text)
    return "Category:" + _category(db, text, "page or category")


def find_category(db: Database, text: str) -> str:
    """The stored title of the category that `text` names, in any case."""
    return _category(db, text, "category")


def _category(db: Database, text: str, wanted: str) -> str:
    title = category_title(text)
    if db.read(statement(__file__, "exact"), page=title, category=title)[0]["category"]:
        return title
    if found := db.read(statement(__file__, "loose_categories"), title=title):
        return _only([record["title"] for record in found], text)
    near = get_close_matches(title, db.read(statement(__file__, "starting"), title=title)[0][0])
    way_out = (
        f"Close to it: {'; '.join(near)}."
        if near
        else "Look for it with `twixonomy query search --param text=WORD`."
    )
    raise NotFoundError(f"This study has no {wanted} called {text!r}. {way_out}")


def _only(titles: list[str], text: str) -> str:
    if len(titles) > 1:
        raise InputError(f"{text!r} could be {' or '.join(map(repr, titles[:5]))}. Give one.")
    return titles[0]
