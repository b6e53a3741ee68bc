"""`twixonomy homophily`, and the commands that go with it."""

from typing import Annotated

import typer

from twixonomy import store
from twixonomy.cli import experiments, similarity
from twixonomy.cli import semantic_options as options
from twixonomy.cli.options import AsJson, Study
from twixonomy.store import progress

app = typer.Typer()
app.add_typer(similarity.app)
app.add_typer(experiments.app, name="experiment")


@app.command()
def homophily(
    method: options.Method = "infomap",
    pooled: Annotated[
        bool, typer.Option("--pooled", help="Infomap, K-core and Ego, pooled and each alone.")
    ] = False,
    by_community: Annotated[
        bool, typer.Option("--by-community", help="Show each community's values.")
    ] = False,
    level: options.FindingLevel = None,
    max_level: options.MaxLevel = 7,
    draws: options.Draws = None,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    min_size: options.MinSize = None,
    max_size: options.MaxSize = None,
    seed: options.CommunitySeed = None,
    scheduler: options.Scheduler = None,
    figure: options.Figure = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Whether friends are more alike than chance, level by level.

    clique: the mean similarity of all pairs in a community. connected: of the pairs who are
    friends. random: of pairs from any community. expected: connected, once interests are rewired.
    effect: connected - expected. --json adds the intervals and the counts.
    """
    from twixonomy.analysis.experiments.inquiry import PAPER_METHODS, Inquiry

    with store.connect(study) as db:
        inquiry = Inquiry(
            db,
            method,
            PAPER_METHODS if pooled else (),
            level=level,
            max_level=max_level,
            alpha=alpha,
            levels=levels,
            draws=draws,
            seed=seed,
            min_size=min_size,
            max_size=max_size,
            scheduler=scheduler,
        )
    by_level = inquiry.by_level()
    summary = inquiry.summary()
    brief = ["method", "level", "clique", "connected", "random", "expected", "effect", "p"]
    shown = by_level if as_json else by_level.filter(brief)
    table = inquiry.by_community if by_community else shown
    experiments.present(table, as_json, figure, "homophily_figure", by_level, inquiry.by_community)
    for sentence in summary:
        progress.note(sentence)
