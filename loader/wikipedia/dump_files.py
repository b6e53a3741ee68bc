"""Tells which table each SQL file holds, and whether the files make one wiki's dump."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from twixonomy.loader.wikipedia.sql_header import read_header
from twixonomy.loader.wikipedia.wikis import NAME
from twixonomy.store import InputError, progress

# Each table by a column of its own, as file names vary and a wiki may prefix its table names.
_KNOWN_BY = {
    "page": "page_title",
    "categorylinks": "cl_from",
    "linktarget": "lt_title",
    "redirect": "rd_from",
    "page_props": "pp_propname",
}


class Dump(NamedTuple):
    """The file of each table, and the wiki's name if the files tell it."""

    files: dict[str, Path]
    wiki: str | None


def dump_of(paths: Sequence[Path]) -> Dump:
    """The dump that these files make up. Tables that we do not read are passed over."""
    files: dict[str, Path] = {}
    wikis: dict[str, Path] = {}
    for path in paths:
        header = read_header(path)
        table = next((t for t, column in _KNOWN_BY.items() if column in header.schema.names), None)
        if table is None:
            progress.note(f"{path.name} is passed over: the table {header.table} is not needed.")
            continue
        if files.setdefault(table, path) != path:
            raise InputError(
                f"{files[table]} and {path} both hold the table {table}. Give one dump at a time."
            )
        named = NAME.fullmatch(path.name.lower().partition("-")[0])
        if wiki := header.database or (named and named["name"]):
            wikis[wiki] = path
    if len(wikis) > 1:
        raise InputError(
            f"{' and '.join(map(str, wikis.values()))} are of different wikis, whose page ids "
            "do not match. Give one wiki's dump."
        )
    if "page" not in files:
        raise _lacks(paths[0], "page", "which has the titles")
    if "categorylinks" not in files:
        progress.note("This dump has no categorylinks table, so its pages are in no category.")
    elif (
        "linktarget" not in files
        and "cl_to" not in read_header(files["categorylinks"]).schema.names
    ):
        raise _lacks(files["categorylinks"], "linktarget", "which has the categories' titles")
    return Dump(
        {table: files[table] for table in _KNOWN_BY if table in files}, next(iter(wikis), None)
    )


def _lacks(path: Path, table: str, why: str) -> InputError:
    return InputError(
        f"{path} cannot be read without the dump's {table} table, {why}. "
        f"Give the folder that holds them all, with WIKI-DATE-{table}.sql.gz in it."
    )
