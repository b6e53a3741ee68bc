"""`loader.load`: paths, tables and graphs as users hold them, into a study."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from twixonomy.loader.loading import Counts, export_inputs, load_inputs
from twixonomy.loader.readers import social
from twixonomy.loader.tables import Input
from twixonomy.loader.wikipedia.api import api_input
from twixonomy.loader.wikipedia.sources import wikipedia_inputs
from twixonomy.loader.wikipedia.wikidata import is_wikidata
from twixonomy.queries.load import names_to_look_up
from twixonomy.store import Database, InputError
from twixonomy.store.server import DEMO_STUDY

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

    One = str | Path | pd.DataFrame | nx.Graph[Any] | Input
    Some = One | Sequence[One] | None


class Sources(TypedDict, total=False):
    """What to load, and how to read it. The options are those of `twixonomy load`."""

    follows: Some
    mentions: Some
    users: Some
    population: Some
    links: Some
    wikipedia: Some
    format: str | None  # of the follows or, if there are none, of the users
    direction: str | None
    owner: str | None
    encoding: str
    wiki: str


def load(db: Database, **sources: Unpack[Sources]) -> list[Counts]:
    """Add sources to a study, and say what became of their rows.

    Each is a path, a DataFrame, a networkx graph, an `Input` (which `follows_input` and its
    siblings make), or a list of those. Loading one twice changes nothing.

        loader.load(db, follows="follows.csv", users=profiles, wikipedia="simplewiki")
    """
    refuse_demo(db)
    return load_inputs(db, as_inputs(**sources))


def load_from_api(db: Database, wiki: str = "enwiki") -> list[Counts]:
    """Load the pages that the study's accounts may be, and their categories, from a wiki's API."""
    return load(db, wikipedia=api_input(wiki, names_to_look_up(db)))


def export_import_files(folder: str | Path, **sources: Unpack[Sources]) -> list[Counts]:
    """Write what `load` would load as files for the offline importer of your own server."""
    return export_inputs(as_inputs(**sources), Path(folder))


def as_inputs(**sources: Unpack[Sources]) -> list[Input]:
    if unknown := sorted(sources.keys() - Sources.__annotations__.keys()):
        raise InputError(f"{unknown[0]!r} is none of: {', '.join(Sources.__annotations__)}.")
    inputs: list[Input] = []

    def unread(kind: str) -> list[Any]:
        some: Any = sources.get(kind)
        listed = some if isinstance(some, list | tuple) else [] if some is None else [some]
        inputs.extend(one for one in listed if isinstance(one, Input))
        return [one for one in listed if not isinstance(one, Input)]

    encoding, layout = sources.get("encoding", "utf-8"), sources.get("format")
    direction, owner = sources.get("direction"), sources.get("owner")
    follows, wikipedia = unread("follows"), unread("wikipedia")
    for one in follows:
        inputs.append(
            social.follows_input(
                one, format=layout, direction=direction, owner=owner, encoding=encoding
            )
        )
    for one in unread("mentions"):
        inputs.append(social.mentions_input(one, encoding=encoding))
    for one in unread("users"):
        inputs.append(
            social.users_input(one, format=None if follows else layout, encoding=encoding)
        )
    for one in unread("population"):
        inputs.append(social.population_input(one, encoding=encoding))
    for one in unread("links"):
        if is_wikidata(one):
            wikipedia.append(one)
        else:
            inputs.append(social.links_input(one, encoding=encoding))
    inputs += wikipedia_inputs(wikipedia, wiki=sources.get("wiki", "enwiki"), encoding=encoding)
    if not inputs:
        raise InputError("There is nothing to load. Name at least one source, such as the follows.")
    return inputs


def refuse_demo(db: Database) -> None:
    if db.server and db.server.study == DEMO_STUDY:
        raise InputError(
            "This is the demo's database, which holds only its synthetic sample. "
            "Use another --study, and unset NEO4J_URI if it names the demo."
        )
