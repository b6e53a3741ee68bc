"""The step "link": given links first, then Wikidata's, then a linker's."""

from twixonomy.loader.writing.given import attach_given_links
from twixonomy.queries import linking
from twixonomy.store import Database, InputError, state

LINKERS = ("given",)


def link(db: Database, linker: str | None = None) -> dict[str, int]:
    """Link accounts to their pages, unless that is current, and count the links by method."""
    with db.lock():
        before = state.State.of(db)
        linker = linker or str(before.parameters("link").get("linker", "given"))
        if linker not in LINKERS:
            raise InputError(f"There is no linker '{linker}'. Choose from: {', '.join(LINKERS)}.")
        parameters = {"linker": linker}
        before.require()
        if not before.is_current("link", parameters):
            with state.deriving(db, "link", parameters):
                linking.drop_derived_links(db)
                attach_given_links(db)
                linking.add_wikidata_links(db)
        return linking.count_links(db)
