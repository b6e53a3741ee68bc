"""`twixonomy load`: sources into the study."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack

import typer

from twixonomy import loader, store
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_table
from twixonomy.store import progress

if TYPE_CHECKING:
    from twixonomy.loader.sources import Sources

app = typer.Typer()
load_app = typer.Typer(help="Add files to the study.", no_args_is_help=True)
app.add_typer(load_app, name="load")


def _files(help: str) -> Any:
    return typer.Option(metavar="SOURCE", help=f"{help} May be repeated.", show_default=False)


Files = Annotated[list[str], typer.Argument(metavar="SOURCE...", help="Files or folders.")]
Follows = Annotated[list[str] | None, _files("Who follows whom.")]
Mentions = Annotated[list[str] | None, _files("Who mentions whom.")]
Users = Annotated[list[str] | None, _files("Profiles and attributes.")]
Population = Annotated[list[str] | None, _files("The users to study, if not the lists' owners.")]
Links = Annotated[list[str] | None, _files("Accounts' known pages.")]
Wikipedia = Annotated[
    list[str] | None, _files("A folder of tables or dumps, or a wiki such as simplewiki.")
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="A headerless file's data set: kwak, snap-2010, snap-ego, snap-combined or, for "
        "users, numeric2screen.",
    ),
]
Direction = Annotated[
    str | None,
    typer.Option(
        metavar="ORDER",
        help="The order of a headerless file's columns: follower-followee or followee-follower.",
    ),
]
Owner = Annotated[
    str | None,
    typer.Option(
        metavar="USER", help="Whose list it is, if the file does not say; {file} is its name."
    ),
]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding of text files.")]
Wiki = Annotated[
    str, typer.Option(metavar="NAME", help="The wiki whose articles Wikidata's items stand for.")
]
Api = Annotated[
    bool, typer.Option("--api", help="Ask the wiki's API about the accounts' names: no dump.")
]


@load_app.command()
def follows(
    sources: Files,
    format: Format = None,
    direction: Direction = None,
    owner: Owner = None,
    encoding: Encoding = "utf-8",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Who follows whom: tables, edge lists, graphs, API replies or an archive."""
    _load(
        study,
        as_json,
        follows=sources,
        format=format,
        direction=direction,
        owner=owner,
        encoding=encoding,
    )


@load_app.command()
def mentions(
    sources: Files, encoding: Encoding = "utf-8", study: Study = None, as_json: AsJson = False
) -> None:
    """Who mentions whom: a table (source, target, count), or tweets."""
    _load(study, as_json, mentions=sources, encoding=encoding)


@load_app.command()
def users(
    sources: Files,
    format: Format = None,
    encoding: Encoding = "utf-8",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Profiles. Every column becomes a property."""
    _load(study, as_json, users=sources, format=format, encoding=encoding)


@load_app.command()
def population(
    sources: Files, encoding: Encoding = "utf-8", study: Study = None, as_json: AsJson = False
) -> None:
    """The users to study, in place of the owners of the following lists."""
    _load(study, as_json, population=sources, encoding=encoding)


@load_app.command()
def links(
    sources: Files,
    wiki: Wiki = "enwiki",
    encoding: Encoding = "utf-8",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Accounts' known pages: a table (id, title), corrected doubtful links, or Wikidata."""
    _load(study, as_json, links=sources, wiki=wiki, encoding=encoding)


@load_app.command()
def wikipedia(
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="Folders, files, or a wiki's name.")
    ],
    api: Api = False,
    wiki: Wiki = "enwiki",
    encoding: Encoding = "utf-8",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Pages and categories: plain tables, SQL dumps, DBpedia, Wikidata, or a wiki by name."""
    if not api:
        _load(study, as_json, wikipedia=sources, wiki=wiki, encoding=encoding)
        return
    with store.connect(study) as db:
        show_counts([row for name in sources for row in loader.load_from_api(db, name)], as_json)


@load_app.command("all")
def everything(
    follows: Follows = None,
    mentions: Mentions = None,
    users: Users = None,
    population: Population = None,
    links: Links = None,
    wikipedia: Wikipedia = None,
    import_files: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Load nothing: write files for neo4j-admin's importer."),
    ] = None,
    format: Format = None,
    direction: Direction = None,
    owner: Owner = None,
    wiki: Wiki = "enwiki",
    encoding: Encoding = "utf-8",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Several kinds at once: the fastest way to fill an empty database."""
    sources: Sources = {
        "follows": follows,
        "mentions": mentions,
        "users": users,
        "population": population,
        "links": links,
        "wikipedia": wikipedia,
        "format": format,
        "direction": direction,
        "owner": owner,
        "wiki": wiki,
        "encoding": encoding,
    }
    if import_files is None:
        _load(study, as_json, **sources)
        return
    show_counts(loader.export_import_files(import_files, **sources), as_json)
    progress.note(f"On the server, with the database stopped, run {import_files / 'import.sh'}.")


def _load(study: str | None, as_json: bool, **sources: Unpack[Sources]) -> None:
    # Not yet connected: a large first load goes to the importer, which needs no running server.
    with store.Database(store.locate(study)) as db:
        show_counts(loader.load(db, **sources), as_json)


def show_counts(counts: list[loader.Counts], as_json: bool) -> None:
    rows = [asdict(row) for row in counts]
    if not as_json:
        for row in rows:
            row["why"] = "; ".join(f"{number:,} {why}" for why, number in row["why"].items())
    if rows or as_json:
        show_table(rows, as_json)
