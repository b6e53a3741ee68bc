"""Fills a test database from plain lists, or from the real data."""

import uuid

import pyarrow as pa

from twixonomy.loader.loading import load_inputs
from twixonomy.loader.tables import Input, Rows, rows


def table(name, tuples):
    return [rows(name, *map(list, zip(*tuples, strict=True)))] if tuples else []


def given(kind, batches, root=None):
    """An input that yields these batches."""
    return Input(kind, f"test {kind}", uuid.uuid4().hex, lambda _: batches, root)


def user_rows(users):
    columns = dict.fromkeys(["id", "screen_name", *(name for user in users for name in user)])
    arrays = {name: pa.array([user.get(name) for user in users]) for name in columns}
    typed = {n: a.cast(pa.string()) if a.type == pa.null() else a for n, a in arrays.items()}
    return [Rows("users", pa.record_batch(typed))] if users else []


def inputs(
    follows=(),
    members=(),
    population=(),
    mentions=(),
    users=(),
    links=(),
    rejected=(),
    pages=(),
    aliases=(),
    page_accounts=(),
    disambiguations=(),
    page_categories=(),
    category_parents=(),
    hidden=(),
    root=None,
):
    batches = {
        "follows": table("follows", follows) + table("members", [(m,) for m in members]),
        "population": table("population", [(m,) for m in population]),
        "mentions": table("mentions", mentions),
        "users": user_rows(users),
        "links": table("links", [(*link, False) for link in links])
        + table("links", [(*link, True) for link in rejected]),
        "wikipedia": table("pages", [(title, text, None, None) for title, text in pages])
        + table("pages", [(title, None, None, True) for title in disambiguations])
        + table("aliases", aliases)
        + table("page_accounts", page_accounts)
        + table("page_categories", page_categories)
        + table("category_parents", category_parents)
        + table("categories", [(title, True) for title in hidden]),
    }
    return [
        given(kind, found, root if kind == "wikipedia" else None)
        for kind, found in batches.items()
        if found
    ]


def fill(db, **tables):
    """Loads lists of tuples, named as the arguments of `inputs`."""
    return load_inputs(db, inputs(**tables))


def congress_sources(data):
    """The keywords for `loader.load`."""
    congress = data / "congress"
    return {
        "follows": congress / "follows.csv.gz",
        "mentions": congress / "mentions.csv.gz",
        "users": congress / "users.csv.gz",
        "links": congress / "links.csv",
        "wikipedia": data / "wikipedia",
    }


def _name(node):
    return f"coalesce({node}.title, {node}.id)"


def snapshot(db):
    """The whole graph as two comparable lists, without the records of sources and steps."""
    nodes = db.read("MATCH (n:User|Page|Category|Community) RETURN labels(n), properties(n)")
    edges = db.read(f"MATCH (a)-[r]->(b) RETURN {_name('a')}, type(r), {_name('b')}, properties(r)")
    return (
        sorted(repr((sorted(labels), sorted(values.items()))) for labels, values in nodes),
        sorted(repr((*ends, sorted(values.items()))) for *ends, values in edges),
    )


def pairs(db, relationship):
    found = db.read(f"MATCH (a)-[:{relationship}]->(b) RETURN {_name('a')}, {_name('b')}")
    return sorted(map(tuple, found))
