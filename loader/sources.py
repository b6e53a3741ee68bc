"""`loader.load`: paths, tables and graphs as users hold them, into a study."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

import networkx as nx
import pandas as pd

from twixonomy.loader.loading import Counts, load_inputs
from twixonomy.loader.readers import social
from twixonomy.loader.tables import Input
from twixonomy.loader.wikipedia.sources import wikipedia_input
from twixonomy.store import Database, InputError
from twixonomy.store.server import DEMO_STUDY

One = str | Path | pd.DataFrame | nx.Graph | Input  # type: ignore[type-arg]
Some = One | Sequence[One] | None


class Sources(TypedDict, total=False):
    follows: Some
    mentions: Some
    users: Some
    population: Some
    links: Some
    wikipedia: Some


_READERS: dict[str, Callable[[Any], Input]] = {
    "follows": social.follows_input,
    "mentions": social.mentions_input,
    "users": social.users_input,
    "population": social.population_input,
    "links": social.links_input,
    "wikipedia": wikipedia_input,
}


def as_inputs(**sources: Unpack[Sources]) -> list[Input]:
    if unknown := sorted(sources.keys() - _READERS.keys()):
        raise InputError(f"{unknown[0]!r} is no kind of source. Use {', '.join(_READERS)}.")
    return [
        one if isinstance(one, Input) else _READERS[kind](one)
        for kind, some in sources.items()
        for one in (some if isinstance(some, list | tuple) else [some])
        if one is not None
    ]


def load(db: Database, **sources: Unpack[Sources]) -> list[Counts]:
    """Add sources to a study, and say what became of their rows.

    Each is a path, a DataFrame, a networkx graph, an `Input` (which `follows_input` and its
    siblings make, with options), or a list of those. Loading one twice changes nothing.

        loader.load(db, follows="follows.csv", users=profiles, wikipedia="simplewiki")
    """
    refuse_demo(db)
    return load_inputs(db, as_inputs(**sources))


def refuse_demo(db: Database) -> None:
    if db.server and db.server.study == DEMO_STUDY:
        raise InputError(
            "This is the demo's database, which holds only its synthetic sample. "
            "Use another --study, and unset NEO4J_URI if it names the demo."
        )
