"""The step "link": given links first, then Wikidata's, then a linker's."""

from twixonomy.loader.linking import auto, babelfy, judging
from twixonomy.loader.writing.given import attach_given_links
from twixonomy.queries import linking, pull
from twixonomy.store import Database, InputError, state

LINKERS = ("given", "auto", "babelfy")


def chosen_linker(db: Database, linker: str | None) -> str:
    """The linker that is named, or else that of the last run, or else `auto`."""
    linker = linker or str(state.State.of(db).parameters("link").get("linker", "auto"))
    if linker not in LINKERS:
        raise InputError(f"There is no linker '{linker}'. Choose from: {', '.join(LINKERS)}.")
    return linker


def link(db: Database, linker: str | None = None) -> dict[str, int]:
    """Link accounts to their pages, unless that is current, and count the links by method.

    The user's own links and corrections always win, and then Wikidata's. For the other accounts,
    `auto` weighs each profile against the pages of that name, `babelfy` asks BabelNet and Babelfy
    as the paper did, and `given` links none.

        loader.link(db)  # {'given': 1167, 'auto': 512}
    """
    with db.lock():
        parameters = {"linker": (linker := chosen_linker(db, linker))}
        if linker != "babelfy":  # to redo that one takes a key, and may take days
            parameters["rules"] = auto.digest()
        if not state.State.of(db).is_current("link", parameters):
            if linker == "babelfy":
                babelfy.key()  # refuse before any link is dropped
            with state.deriving(db, "link", parameters):
                linking.drop_derived_links(db)
                attach_given_links(db)
                linking.add_wikidata_links(db)
                _add_links(db, linker)
        with state.reading(db, "link"):
            return linking.count_links(db)


def _add_links(db: Database, linker: str) -> None:
    if linker == "auto":
        linking.add_links(db, linker, auto.links(judging.judge(db)))
    elif linker == "babelfy":
        links = babelfy.judge(db, linking.open_profiles(db, pull.nodes(db, "users")))
        linking.add_links(db, linker, judging.without_rejected(db, links))
