"""`twixonomy report` and `twixonomy export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from twixonomy import store
from twixonomy.cli import semantic_options as options
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import printable, show_files, show_json

app = typer.Typer()

Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for the report.")]
By = Annotated[
    str | None,
    typer.Option("--by", metavar="ATTRIBUTE", help="Also measure modularity by this attribute."),
]


@app.command()
def report(
    out: Out,
    by: By = None,
    method: options.Method = "infomap",
    level: options.FindingLevel = None,
    max_level: options.MaxLevel = 7,
    draws: options.Draws = None,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    min_size: options.MinSize = None,
    max_size: options.MaxSize = None,
    seed: options.CommunitySeed = None,
    scheduler: options.Scheduler = None,
    synthetic: Annotated[
        bool, typer.Option("--synthetic", help="Say in the report that the users are invented.")
    ] = False,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Run the whole homophily study, and write it up as one HTML page.

    The folder also gets the figures as SVG and PDF, and the tables as CSV and JSON. An earlier
    report in it is replaced, and other files are left alone.
    """
    from twixonomy.report.page import write_report

    with store.connect(study) as db:
        written = write_report(
            db,
            out,
            by,
            synthetic=synthetic,
            method=method,
            level=level,
            max_level=max_level,
            draws=draws,
            alpha=alpha,
            levels=levels,
            min_size=min_size,
            max_size=max_size,
            seed=seed,
            scheduler=scheduler,
        )
    show_report(written.path, written.sentences, as_json)


def show_report(path: Path, sentences: tuple[str, ...], as_json: bool) -> None:
    if as_json:
        show_json({"report": path, "sentences": sentences})
    else:
        print(printable("\n".join([*sentences, "", f"Report: {path}"])))


@app.command()
def export(
    out: Annotated[
        Path,
        typer.Option("--out", metavar="FILE", help="Ends in .graphml, .gexf, .csv or .parquet."),
    ],
    graph: Annotated[
        Literal["twixonomy", "friendships", "follows", "mentions"], typer.Argument()
    ] = "twixonomy",
    user: Annotated[
        str | None,
        typer.Option("--user", metavar="USER", help="Their Twixonomy, or they and their friends."),
    ] = None,
    community: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Only this community of --method.")
    ] = None,
    method: options.Method = "infomap",
    category: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Only the followers of this category.")
    ] = None,
    members: Annotated[
        bool, typer.Option("--members", help="Only the population, with its attributes.")
    ] = False,
    max_level: Annotated[
        int | None,
        typer.Option(metavar="K", help="A Twixonomy's last level, or the steps below --category."),
    ] = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Write a graph for Gephi, Cytoscape, a spreadsheet or a data pipeline.

    CSV and Parquet hold the edges, and the nodes go beside them in NAME.nodes.csv or .parquet.
    """
    from twixonomy.report.exports.formats import export_graph

    with store.connect(study) as db:
        files = export_graph(
            db,
            out,
            graph,
            user=user,
            community=community,
            method=method,
            category=category,
            members=members,
            max_level=max_level,
        )
    show_files(files, as_json)
