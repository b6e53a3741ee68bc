"""`twixonomy experiment`: one table, and its figure, at a time."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from twixonomy import store
from twixonomy.cli import semantic_options as options
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_table
from twixonomy.store import progress

if TYPE_CHECKING:
    import pandas as pd

    from twixonomy.analysis.semantics.interests import Interests
    from twixonomy.analysis.semantics.profiles import Levels

app = typer.Typer(help="Run one of the experiments around homophily.", no_args_is_help=True)


def present(
    table: pd.DataFrame, as_json: bool, figure: Path | None, drawing: str, *drawn: pd.DataFrame
) -> None:
    """Print a table and, if a file is named, draw `drawn` (or else the table) into it."""
    if figure:
        from twixonomy.report import figures

        figures.save_figure(getattr(figures, drawing)(*drawn or [table]), figure)
        progress.note(f"Wrote {figure}.")
    show_table(table, as_json)


def _pulled(
    study: str | None, max_level: int, alpha: float = 0.5, levels: Levels = "user"
) -> tuple[Interests, pd.DataFrame]:
    from twixonomy.analysis.network.friends import friendships
    from twixonomy.analysis.semantics.interests import Interests

    with store.connect(study) as db:
        return Interests.pull(db, alpha=alpha, levels=levels, max_level=max_level), friendships(db)


@app.command()
def coverage(figure: options.Figure = None, study: Study = None, as_json: AsJson = False) -> None:
    """How many members follow at least so many pages."""
    from twixonomy.analysis.experiments.coverage import coverage
    from twixonomy.analysis.semantics.interests import Interests

    with store.connect(study) as db:
        interests = Interests.pull(db, max_level=0)
    present(coverage(interests), as_json, figure, "coverage_figure")


@app.command("sem-k")
def sem_k(
    max_level: options.MaxLevel = 7,
    levels: options.Levels = "user",
    min_size: options.MinSize = None,
    max_size: options.MaxSize = None,
    seed: options.CommunitySeed = None,
    scheduler: options.Scheduler = None,
    figure: options.Figure = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Friends' similarity at each level alone, in Infomap, K-core and Ego communities."""
    from twixonomy.analysis.experiments.inquiry import PAPER_METHODS, Inquiry

    with store.connect(study) as db:
        inquiry = Inquiry(
            db,
            others=PAPER_METHODS,
            max_level=max_level,
            levels=levels,
            draws=0,
            seed=seed,
            min_size=min_size,
            max_size=max_size,
            scheduler=scheduler,
        )
    table = inquiry.sem_k()
    present(table, as_json, figure, "sem_k_figure", table, inquiry.by_community)
    for sentence in inquiry.notes:
        progress.note(sentence)


@app.command()
def density(
    method: options.Method = "kcore",
    level: options.Level = 2,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    min_size: options.MinSize = None,
    max_size: options.MaxSize = None,
    scheduler: options.Scheduler = None,
    figure: options.Figure = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Connected against each community's density, with the least-squares trend."""
    from twixonomy.analysis.experiments.density import density_trend
    from twixonomy.analysis.experiments.inquiry import Inquiry

    with store.connect(study) as db:
        inquiry = Inquiry(
            db,
            method,
            level=level,
            max_level=level,
            alpha=alpha,
            levels=levels,
            draws=0,
            min_size=min_size,
            max_size=max_size,
            scheduler=scheduler,
        )
    table = inquiry.density(inquiry.settings.method)
    present(table, as_json, figure, "density_figure")
    trend = density_trend(table)
    progress.note(
        f"The trend has slope {trend.slope:.3g} and r = {trend.r:.2f}."
        if trend
        else "A trend takes three communities that differ in density and in Connected."
    )


@app.command()
def categories(
    level: options.Level = 2,
    min_followers: Annotated[int, typer.Option(metavar="N", help="Of a category.")] = 50,
    min_pairs: Annotated[int, typer.Option(metavar="N", help="Of friends among them.")] = 30,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="The most followed.")] = None,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    seed: options.Seed = 0,
    figure: options.Figure = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Connected among each well-populated category's followers, against that of all friends."""
    from twixonomy.analysis.experiments.categories import connected_by_category

    pulled = _pulled(study, level, alpha, levels)
    table = connected_by_category(
        *pulled, level, min_followers=min_followers, min_pairs=min_pairs, seed=seed
    )
    present(table[:top], as_json, figure, "category_figure")


@app.command()
def auc(
    max_level: options.MaxLevel = 7,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    seed: options.Seed = 0,
    figure: options.Figure = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """How well each level tells friends from strangers: 0.5 is chance, 1 is always."""
    from twixonomy.analysis.experiments.auc import auc_by_level

    table = auc_by_level(*_pulled(study, max_level, alpha, levels), max_level, seed=seed)
    present(table, as_json, figure, "auc_figure")


@app.command()
def inference(
    max_level: options.MaxLevel = 2,
    top: Annotated[int, typer.Option(metavar="N", help="Guesses for each user.")] = 10,
    seed: options.Seed = 0,
    figure: options.Figure = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """How well friends predict a user's hidden interests, beside guessing the most popular."""
    from twixonomy.analysis.experiments.inference import score_inference

    table = score_inference(*_pulled(study, max_level), max_level, top, seed=seed)
    present(table, as_json, figure, "inference_figure")
