"""Lists the library's queries, and runs them with checked parameters."""

import ast
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from neo4j import graph

from twixonomy.queries.communities import stored_communities
from twixonomy.queries.statements import statement
from twixonomy.queries.titles import find_category, find_title
from twixonomy.queries.users import find_user
from twixonomy.store import Database, InputError, NotFoundError, state

Parameters = Mapping[str, str | int]

_EXAMPLE = re.compile(r"^// :param \{(.*)\}$", re.MULTILINE)
_ENTRY = re.compile(r"(\w+): ('[^']*'|\d+)")
_BUILT = re.compile(r"\bTwixonomy\b|\bdepth\b|\.audience\b")
_LARGEST = {"k": 1000, "level": 100}


class Query(NamedTuple):
    name: str
    answers: str
    example: Parameters
    text: str


@cache
def library() -> Mapping[str, Query]:
    """The queries by name, each with what it answers and its example parameters."""
    names = sorted(path.stem for path in Path(__file__).parent.glob("*.cypher"))
    return {name: _parse(name, statement(__file__, name)) for name in names}


def _parse(name: str, text: str) -> Query:
    entries = _ENTRY.findall("".join(_EXAMPLE.findall(text)))
    example = {key: ast.literal_eval(value) for key, value in entries}
    return Query(name, text.splitlines()[0].removeprefix("// "), example, text)


def find_query(name: str) -> Query:
    query = library().get(name.removesuffix(".cypher").replace("-", "_"))
    if query is None:
        raise NotFoundError(f"There is no query {name!r}. There are: {', '.join(library())}.")
    return query


def run_query(db: Database, name: str, /, **parameters: str | int) -> pd.DataFrame:
    """Run a query of the library. A path comes as the list of its nodes' titles or names.

    A parameter has the type of its example, and the example's value if it is left out. Titles and
    users may be spelled in any usual way; an unknown one is a `NotFoundError`.

        run_query(db, "audience", category="basketball", limit=3)
    """
    query = find_query(name)
    given = {key: _typed(query, key, value) for key, value in parameters.items()}
    values = {**query.example, **given}
    steps = ["twixonomy"] if _BUILT.search(query.text) else []
    if "REFERS_TO]->(page" in query.text and not steps:
        steps.append("link")
    if "community" in values:
        steps.append(f"communities:{values['method']}")
    with state.reading(db, *steps):
        if "community" in values:
            _require_community(db, values["community"], str(values["method"]))
        table = db.frame(query.text, **{key: _stored(db, key, v) for key, v in values.items()})
    if "path" in table:
        table["path"] = table["path"].map(_captions)
    return table


def _typed(query: Query, key: str, value: str | int) -> str | int:
    if key not in query.example:
        known = ", ".join(query.example) or "none"
        raise InputError(f"The query {query.name} has no parameter {key!r}. It takes: {known}.")
    if isinstance(query.example[key], str):
        return str(value)
    largest = _LARGEST.get(key, 10**9)
    if not re.fullmatch(r"\d{1,10}", str(value)) or int(value) > largest:
        raise InputError(f"{key} is {value!r}. Give a whole number from 0 to {largest:,}.")
    return int(value)


def _stored(db: Database, key: str, value: str | int) -> str | int:
    """A parameter's name says what it is, in every query."""
    match key.removeprefix("other_"):
        case "title":
            return find_title(db, str(value))
        case "category":
            return find_category(db, str(value))
        case "user":
            return find_user(db, value).id
        case _:
            return value


def _require_community(db: Database, community: str | int, method: str) -> None:
    numbers = [one.id for one in stored_communities(db, method)[1]]
    if community not in numbers:
        raise NotFoundError(f"There is no {method} community {community}, only {len(numbers)}.")


def _captions(path: graph.Path) -> list[str]:
    return [node.get("title") or node.get("screen_name") or node["id"] for node in path.nodes]
