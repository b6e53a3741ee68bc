"""The commands for the category hierarchy: its cycles, and the statistics of the Twixonomy."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from twixonomy import store
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_files, show_record, show_table, show_text
from twixonomy.store import progress

app = typer.Typer()
cycles = typer.Typer(
    help="Find, break and restore the cycles among categories.", no_args_is_help=True
)
app.add_typer(cycles, name="cycles")

# The options of a build. One that is not given stays as it last was.
Root = Annotated[
    str | None,
    typer.Option(metavar="TITLE", help="The category above the top ones. Default: the wiki's own."),
]
NoRoot = Annotated[bool, typer.Option("--no-root", help="Keep every ancestor of a page.")]
Strategy = Annotated[
    Literal["hierarchy", "paper"] | None,
    typer.Option(
        help="Cut the edges most likely to be wrong (hierarchy, the default), or the first met."
    ),
]
Maintenance = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help="Your own patterns of categories to exclude, or 'shipped' to return to ours.",
    ),
]
WalkExcluded = Annotated[
    bool | None,
    typer.Option(
        "--walk-excluded/--skip-excluded", help="Also walk hidden and maintenance categories."
    ),
]
_Child = Annotated[str, typer.Argument(help="The subcategory.")]
_Parent = Annotated[str, typer.Argument(help="The category that it is in.")]
_Out = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write them to a CSV file.")]


@app.command()
def taxonomy(
    patterns: Annotated[
        bool, typer.Option("--patterns", help="Print the shipped maintenance patterns instead.")
    ] = False,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Describe the Twixonomy: topical users, ambiguity, size, depth and coverage."""
    from twixonomy.analysis.taxonomy.settings import SHIPPED_PATTERNS
    from twixonomy.analysis.taxonomy.statistics import twixonomy_statistics

    if patterns:
        show_text(SHIPPED_PATTERNS.read_text(encoding="utf-8"), as_json)
        return
    with store.connect(study) as db:
        show_record(asdict(twixonomy_statistics(db)), as_json)


@cycles.command("list")
def list_(
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Show at most N.")] = 50,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Show the cycles that are not cut. Each arrow leads from a category to a parent."""
    from twixonomy.analysis.taxonomy.review import list_cycles

    with store.connect(study) as db:
        found = list_cycles(db, limit + 1)
    rows = [{"length": len(cycle), "cycle": " -> ".join([*cycle, cycle[0]])} for cycle in found]
    if rows or as_json:
        show_table(rows[:limit], as_json)
    if not rows:
        progress.note("There are no cycles. `twixonomy cycles cuts` shows the edges that are cut.")
    elif len(rows) > limit:
        progress.note("There are more. Raise --limit to see them.")


@cycles.command("break")
def break_(
    strategy: Strategy = None,
    root: Root = None,
    no_root: NoRoot = False,
    maintenance: Maintenance = None,
    walk_excluded: WalkExcluded = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Cut edges until no cycle is left. Options that are not given stay as they last were."""
    from twixonomy.analysis.taxonomy.cycles import break_cycles

    with store.connect(study) as db:
        count = break_cycles(
            db, strategy, root, no_root, maintenance=maintenance, walk_excluded=walk_excluded
        )
    show_record({"cut_edges": count}, as_json)


@cycles.command()
def restore(study: Study = None, as_json: AsJson = False) -> None:
    """Put back the cut edges, but for those pinned as cut."""
    from twixonomy.analysis.taxonomy.cycles import restore_cycles

    with store.connect(study) as db:
        show_record({"restored_edges": restore_cycles(db)}, as_json)


@cycles.command()
def cuts(out: _Out = None, study: Study = None, as_json: AsJson = False) -> None:
    """List or export the cut edges."""
    from twixonomy.analysis.taxonomy.review import cut_edges
    from twixonomy.report.spreadsheet import write_csv

    with store.connect(study) as db:
        table = cut_edges(db)
    if out is None:
        show_table(table, as_json)
    else:
        write_csv(table, out)
        show_files([out], as_json)


@cycles.command()
def pin(
    verdict: Annotated[Literal["keep", "cut"], typer.Argument(metavar="keep|cut")],
    child: _Child,
    parent: _Parent,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Always keep, or always cut, the edge from CHILD to PARENT."""
    _set_pin(study, child, parent, verdict, as_json)


@cycles.command()
def unpin(child: _Child, parent: _Parent, study: Study = None, as_json: AsJson = False) -> None:
    """Leave the edge from CHILD to PARENT to the strategy again."""
    _set_pin(study, child, parent, None, as_json)


@cycles.command()
def pins(study: Study = None, as_json: AsJson = False) -> None:
    """List the pinned edges."""
    from twixonomy.analysis.taxonomy.review import pinned_edges

    with store.connect(study) as db:
        show_table(pinned_edges(db), as_json)


def _set_pin(
    study: str | None,
    child: str,
    parent: str,
    verdict: Literal["keep", "cut"] | None,
    as_json: bool,
) -> None:
    from twixonomy.analysis.taxonomy.review import pin_edge, pinned_edges

    with store.connect(study) as db:
        pin_edge(db, child, parent, verdict)
        if as_json:
            show_table(pinned_edges(db), as_json)
    progress.note("Done. Run `twixonomy build` to bring the other cuts and the levels up to date.")
