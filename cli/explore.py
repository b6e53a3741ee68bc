"""`twixonomy paths`, `interests`, `draw` and `query`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from twixonomy import store
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_files, show_table, show_text
from twixonomy.cli.semantic_options import Method
from twixonomy.store import progress

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

User = Annotated[str | None, typer.Argument(help="An id or a screen name.")]
Community = Annotated[
    int | None, typer.Option(metavar="ID", help="A community's number, in place of a user.")
]


@app.command()
def paths(
    title: Annotated[str, typer.Argument(help="A page or category: its title, alias or URL.")],
    best: Annotated[
        int | None,
        typer.Option("--best", "-k", min=1, metavar="K", help="The K shortest paths to any top."),
    ] = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Show a shortest path from a page to each top category above it."""
    from twixonomy.queries.explore import hypernyms

    with store.connect(study) as db:
        found = hypernyms.best_paths(db, title, best) if best else hypernyms.paths(db, title)
    if found.empty:
        progress.note(f"No top category lies above {title}.")
    _show(found, as_json)


@app.command()
def interests(
    user: User = None,
    community: Community = None,
    method: Method = "infomap",
    count: Annotated[int, typer.Option(min=1, metavar="N", help="At most N categories.")] = 8,
    ranking: Annotated[
        Literal["distinctive", "activation"],
        typer.Option(help="By what stands out from the population, or by spreading activation."),
    ] = "distinctive",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Sum a user or a community up in a few categories.

    share is the part of their topical follows that lies under the category. lift is the
    category's weight for them, over its weight for the population.
    """
    from twixonomy.analysis.exploration.summary import top_interests

    _require_subject(user, community)
    with store.connect(study) as db:
        table = top_interests(db, user, community, method, count=count, ranking=ranking)
    if not as_json:
        table = table.round(2).assign(examples=table["examples"].map("; ".join))
    show_table(table, as_json)


@app.command()
def draw(
    out: Annotated[Path, typer.Option(metavar="FILE.svg", help="The file to write.")],
    user: User = None,
    community: Community = None,
    method: Method = "infomap",
    max_level: Annotated[int, typer.Option(min=0, metavar="K", help="Stop at level K.")] = 7,
    rows: Annotated[int, typer.Option(metavar="N", help="At most N nodes on a level.")] = 20,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Draw a user's or a community's Twixonomy in layers, as SVG."""
    from twixonomy.analysis.taxonomy.subgraph import twixonomy_of
    from twixonomy.report.files import replacing
    from twixonomy.report.layers import draw_layers

    _require_subject(user, community)
    if out.suffix.lower() != ".svg":
        raise store.InputError(f"The drawing is SVG. Name a file that ends in .svg, not {out}.")
    with store.connect(study) as db:
        twixonomy = twixonomy_of(db, user, community, method)
    heading = f"The Twixonomy of {user or f'{method} community {community}'}"
    svg = draw_layers(twixonomy, heading, rows=rows, max_level=max_level)
    with replacing(out) as draft:
        draft.write_text(svg, encoding="utf-8")
    show_files([out], as_json)


@app.command()
def query(
    name: Annotated[str | None, typer.Argument(help="Leave out to list.")] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A parameter. Repeat it for more.")
    ] = None,
    cypher: Annotated[
        bool, typer.Option("--cypher", help="Print the query, not its rows.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write favourites and a style sheet for Browser."),
    ] = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """List the read-only queries, run one, or export them all for Neo4j Browser."""
    from twixonomy.queries.explore.browser import export_favourites
    from twixonomy.queries.explore.library import find_query, library, run_query

    if export and (name or param):
        raise store.InputError("--export writes the whole library. Leave out NAME and --param.")
    if export:
        show_files(export_favourites(export), as_json)
        progress.note("Drop each of the two files on Neo4j Browser's window.")
    elif name is None:
        rows = [
            {"name": q.name, "parameters": list(q.example), "answers": q.answers}
            for q in library().values()
        ]
        show_table(rows, as_json)
    elif cypher:
        show_text(find_query(name).text, as_json)
    else:
        given = dict(map(_key_and_value, param or []))
        example = find_query(name).example
        if left_out := [f"{key}={value}" for key, value in example.items() if key not in given]:
            progress.note(f"From the example: {', '.join(left_out)}. Set with --param K=V.")
        with store.connect(study) as db:
            table = run_query(db, name, **given)
        if table.empty and "category" in example:
            progress.note("No followed page is under it, or it is excluded or outside the root.")
        _show(table, as_json)


def _require_subject(user: str | None, community: int | None) -> None:
    if (user is None) == (community is None):
        raise store.InputError("Give either a USER or --community ID.")


def _key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise store.InputError(f"--param takes K=V, such as limit=10, not {text!r}.")
    return key.strip(), value


def _show(table: pd.DataFrame, as_json: bool) -> None:
    if "path" in table and not as_json:
        table = table.assign(path=table["path"].map(" > ".join))
    show_table(table, as_json)
