"""The commands about the friendship network."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_json, show_record, show_table
from twixonomy.cli.semantic_options import Figure, Scheduler, Seed
from twixonomy.store import progress
from twixonomy.store.errors import UndefinedError

if TYPE_CHECKING:
    from twixonomy.analysis.network.mixing import Modularity

app = typer.Typer()

Ties = Annotated[
    Literal["friendships", "follows", "mentions"],
    typer.Option(help="The network. Follows and mentions are directed."),
]
Weighted = Annotated[bool, typer.Option("--weighted", help="Weigh mentions by their counts.")]

_GROUPS_SHOWN = 25


@app.command()
def communities(
    method: Annotated[
        str,
        typer.Option(
            "--method", "--by", help="infomap, kcore, ego, leiden, or the name of an attribute."
        ),
    ] = "infomap",
    file: Annotated[
        Path | None, typer.Option(help="Your own table (user, community), stored as 'given'.")
    ] = None,
    min_size: Annotated[int, typer.Option(help="Leave out smaller communities.")] = 50,
    max_size: Annotated[int, typer.Option(help="Leave out larger communities.")] = 1000,
    seed: Seed = 0,
    members: Annotated[
        bool, typer.Option("--members", help="Print each membership, not each community.")
    ] = False,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Find communities of friends, and write them to Neo4j."""
    from twixonomy.analysis.network import detection
    from twixonomy.store import connect

    table = None
    if file:
        from twixonomy.loader.readers.columns import Column
        from twixonomy.loader.readers.social_tables import USER
        from twixonomy.loader.readers.table import read_frame

        synonyms = ("community id", "group", "cluster", "module", "modularity class", "label")
        table = read_frame(file, [USER, Column("community", synonyms, may_be_empty=True)])
    with connect(study) as db:
        source = method if table is None else table
        found = detection.communities(db, source, min_size=min_size, max_size=max_size, seed=seed)
        if not members:
            found = detection.community_table(db, method if table is None else detection.GIVEN)
    show_table(found if as_json else found.dropna(axis=1, how="all"), as_json)


@app.command()
def modularity(
    by: Annotated[
        str,
        typer.Option(
            metavar="ATTRIBUTE",
            help="An attribute of the users; infomap, kcore, leiden or given, for their "
            "communities; or interest, for each user's leading category.",
        ),
    ],
    ties: Ties = "friendships",
    weighted: Weighted = False,
    resolution: Annotated[float, typer.Option(help="Multiplies f^2 in Q.")] = 1.0,
    shuffles: Annotated[int, typer.Option(min=0, help="Test Q on so many label shuffles.")] = 0,
    rewirings: Annotated[int, typer.Option(min=0, help="Test Q on so many rewirings.")] = 0,
    mixing: Annotated[bool, typer.Option("--mixing", help="Add the mixing matrix.")] = False,
    figure: Figure = None,
    seed: Seed = 0,
    scheduler: Scheduler = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Measure how much ties stay within groups: Q, assortativity r, and each group's part."""
    from twixonomy.analysis.network.population import modularity_by
    from twixonomy.store import connect

    with connect(study) as db:
        result = modularity_by(
            db, by, ties=ties, weighted=weighted, resolution=resolution, seed=seed
        )
    if figure:
        from twixonomy.report.figures import network_figure, save_figure

        save_figure(network_figure(result.ties, result.labels, seed), figure)
    record = _figures(result)
    for name, null_model, draws in (
        ("shuffled", result.shuffled, shuffles),
        ("rewired", result.rewired, rewirings),
    ):
        if draws:
            null = null_model(draws, seed, scheduler)
            record |= {f"{name}_mean": null.mean, f"{name}_sd": null.sd, f"{name}_p": null.p}
    if as_json:
        matrix = {"mixing": result.mixing.to_dict("index")} if mixing else {}
        show_json(record | {"groups": result.groups.to_dict("records")} | matrix)
        return
    show_record(record, as_json)
    print()
    show_table(result.groups.head(_GROUPS_SHOWN), as_json)
    if len(result.groups) > _GROUPS_SHOWN:
        progress.note(f"These are the largest of {len(result.groups):,} groups. --json has all.")
    if mixing:
        print()
        show_table(result.mixing.reset_index(names=""), as_json)


@app.command()
def assortativity(
    by: Annotated[
        str | None,
        typer.Option(metavar="ATTRIBUTE", help="A numeric attribute, in place of degree."),
    ] = None,
    ties: Ties = "friendships",
    weighted: Weighted = False,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Measure whether ties join users of like degree, or of like value in a numeric attribute."""
    from twixonomy.analysis.network.population import assortativity_by
    from twixonomy.store import connect

    with connect(study) as db:
        show_record(assortativity_by(db, by, ties=ties, weighted=weighted)._asdict(), as_json)


def _figures(result: Modularity) -> dict[str, object]:
    figures: dict[str, object] = {"q": result.q, "r": None, "r_interval": None}
    try:
        figures["r"] = result.r
        figures["r_interval"] = result.r_interval
    except UndefinedError as error:
        progress.note(str(error))
    counts = ("ei_index", "nodes", "edges", "unlabelled")
    return figures | {name: getattr(result, name) for name in counts}
