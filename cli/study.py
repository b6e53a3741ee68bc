"""The commands that take a study through its steps, and `stats`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from twixonomy import queries, store
from twixonomy import study as steps
from twixonomy.cli import load, report, taxonomy
from twixonomy.cli import semantic_options as options
from twixonomy.cli.options import AsJson, Linker, Study
from twixonomy.cli.output import show_json, show_record, show_table
from twixonomy.store import progress

app = typer.Typer()


@app.command()
def demo(out: report.Out = Path("twixonomy-demo"), as_json: AsJson = False) -> None:
    """Run the whole study on a small synthetic sample, in a database of its own."""
    written = steps.demo(out)
    report.show_report(written.path, written.sentences, as_json)
    if not as_json:
        print("Open the graph: twixonomy db browser --study demo")
        print("Ask about a user: twixonomy interests demo_001 --study demo")
        print("Stop its server: twixonomy db stop --study demo")


@app.command()
def run(
    out: report.Out,
    follows: load.Follows = None,
    mentions: load.Mentions = None,
    users: load.Users = None,
    population: load.Population = None,
    links: load.Links = None,
    wikipedia: load.Wikipedia = None,
    by: report.By = None,
    add: Annotated[bool, typer.Option("--add", help="Add to the sources already there.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete the study that is there first.")
    ] = False,
    api: load.Api = False,
    format: load.Format = None,
    direction: load.Direction = None,
    owner: load.Owner = None,
    wiki: load.Wiki = "enwiki",
    encoding: load.Encoding = "utf-8",
    linker: Linker = None,
    root: taxonomy.Root = None,
    no_root: taxonomy.NoRoot = False,
    strategy: taxonomy.Strategy = None,
    method: options.Method = "infomap",
    level: options.FindingLevel = None,
    draws: options.Draws = None,
    alpha: options.Alpha = 0.5,
    min_size: options.MinSize = None,
    max_size: options.MaxSize = None,
    seed: options.CommunitySeed = None,
    scheduler: options.Scheduler = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Load, link, build, analyse and write the report: the whole study.

    It needs --follows and --wikipedia. Steps that are done already are not repeated.
    """
    if add and replace:
        raise store.InputError("Give --add or --replace, not both.")
    if api and len(wikipedia or ()) != 1:
        raise store.InputError("With --api, give --wikipedia the name of one wiki, such as enwiki.")
    with store.Database(store.locate(study)) as db:
        written = steps.run(
            db,
            {
                "follows": follows,
                "mentions": mentions,
                "users": users,
                "population": population,
                "links": links,
                "wikipedia": None if api else wikipedia,
                "format": format,
                "direction": direction,
                "owner": owner,
                "wiki": wiki,
                "encoding": encoding,
            },
            out,
            by=by,
            other_sources="add" if add else "replace" if replace else "refuse",
            api=wikipedia[0] if api and wikipedia else None,
            linker=linker,
            building={"root": root, "no_root": no_root, "strategy": strategy},
            method=method,
            level=level,
            draws=draws,
            alpha=alpha,
            min_size=min_size,
            max_size=max_size,
            seed=seed,
            scheduler=scheduler,
        )
    report.show_report(written.path, written.sentences, as_json)


@app.command()
def build(
    root: taxonomy.Root = None,
    no_root: taxonomy.NoRoot = False,
    strategy: taxonomy.Strategy = None,
    maintenance: taxonomy.Maintenance = None,
    walk_excluded: taxonomy.WalkExcluded = None,
    linker: Linker = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Link accounts, break cycles and mark the Twixonomy, then describe it.

    Steps that are current are not repeated. An option that is not given stays as it last was.
    """
    from twixonomy.analysis.taxonomy.statistics import twixonomy_statistics

    with store.connect(study) as db:
        steps.build(
            db,
            linker,
            root=root,
            no_root=no_root,
            strategy=strategy,
            maintenance=maintenance,
            walk_excluded=walk_excluded,
        )
        show_record(asdict(twixonomy_statistics(db)), as_json)


@app.command()
def stats(study: Study = None, as_json: AsJson = False) -> None:
    """Count what the study holds, and list its sources and steps."""
    from twixonomy.store.state import State

    with store.connect(study) as db:
        counts, state = queries.counts(db), State.of(db)
    sources: list[dict[str, object]]
    sources = [{"source": one.name, "kind": one.kind, "state": one.state} for one in state.sources]
    done = [{"step": name, "current": state.is_current(name)} for name in sorted(state.steps)]
    if as_json:
        show_json({**counts, "sources": sources, "steps": done})
    else:
        show_record(counts, as_json)
        for table in (sources, done):
            if table:
                print()
                show_table(table, as_json)
    if any(source.state != "done" for source in state.sources):
        progress.note("A load has not finished, so these counts are of a part.")
