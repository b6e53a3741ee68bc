"""Figures of a measure against the level in the hierarchy. A band is a 95% interval."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from twixonomy.analysis.experiments.inquiry import PAPER_METHODS, POOLED
from twixonomy.report.figures.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    HEIGHT,
    INK,
    MOST_VECTOR_MARKS,
    ORANGE,
    WIDTH,
    add_legend,
    blank,
    one_plot,
    styled,
)
from twixonomy.report.words import counted, method_title, shortened

_METHODS = {
    "pooled": (INK, "-v"),
    "infomap": (BLUE, "-o"),
    "kcore": (ORANGE, "-s"),
    "ego": (GREEN, "-^"),
}
_MEASURES = {
    "connected": (BLUE, "-o"),
    "clique": (GREEN, "-s"),
    "expected": (ORANGE, "--^"),
    "random": (GREY, ":"),
}


@styled()
def homophily_figure(by_level: pd.DataFrame, by_community: pd.DataFrame | None = None) -> Figure:
    """Connected, Clique and the baselines by level: a panel for each method in `by_level`.

    Where Connected has no interval, `by_community` adds a dot for each community's value.
    """
    panels = _by_method(by_level) or [("", by_level)]
    columns, rows = min(len(panels), 2), (len(panels) + 1) // 2
    figure = blank(WIDTH * 0.9 ** (columns - 1) * columns, HEIGHT * rows)
    for place, (method, table) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, place, xlabel="Up to level", ylabel="Mean Sem")
        for measure, (colour, marks) in _MEASURES.items():
            _series(axes, table, measure, marks, label=measure.title(), color=colour)
        _each_community(axes, table, by_community, "connected", BLUE)
        if "communities" in table and len(table):
            size = counted(table["communities"].max(), "community", "communities")
            axes.set_title(f"{_title(method)}: {size}" if method else size)
        axes.set_ylim(bottom=0)
    add_legend(figure)
    return figure


@styled()
def effect_figure(by_level: pd.DataFrame, by_community: pd.DataFrame | None = None) -> Figure:
    """Connected minus Expected by level, a line for each method."""
    return _methods_figure(by_level, by_community, "effect", "Up to level", "Connected − Expected")


@styled()
def sem_k_figure(sem_k: pd.DataFrame, by_community: pd.DataFrame | None = None) -> Figure:
    """Sem_k of friends by level, a line for each method."""
    return _methods_figure(sem_k, by_community, "sem_k", "Level k", "Mean Sem_k of friends")


@styled()
def auc_figure(auc: pd.DataFrame) -> Figure:
    """How well each level tells friends from strangers. One half is chance."""
    figure, axes = one_plot("Up to level", "AUC")
    _series(axes, auc, "auc", "-o", label="Any strangers", color=BLUE)
    _series(axes, auc, "auc_matched", "--s", label="Strangers with as many friends", color=ORANGE)
    axes.axhline(0.5, color=GREY, linewidth=1)
    add_legend(figure)
    return figure


@styled()
def inference_figure(inference: pd.DataFrame) -> Figure:
    """The precision of interests inferred from friends, beside that of the most popular ones."""
    figure, axes = one_plot("Level", "Inferred interests that are right")
    for method, marks, colour in (("friends", "-o", BLUE), ("popularity", "--s", ORANGE)):
        table = inference[inference["method"] == method]
        _series(axes, table, "precision", marks, label=f"From {method}", color=colour)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    add_legend(figure)
    return figure


def _methods_figure(
    table: pd.DataFrame, by_community: pd.DataFrame | None, measure: str, x: str, y: str
) -> Figure:
    figure, axes = one_plot(x, y)
    methods = _by_method(table)
    for place, (method, rows) in enumerate(methods):
        colour, marks = _METHODS.get(method, (COLOURS[3], "-D"))
        _series(axes, rows, measure, marks, label=_title(method), color=colour)
        if method != POOLED:
            shift = 0.12 * (place - (len(methods) - 1) / 2)
            _each_community(axes, rows, by_community, measure, colour, shift)
    axes.axhline(0, color=GREY, linewidth=1)
    add_legend(figure, columns=5)
    return figure


def _by_method(table: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    if "method" not in table:
        return [("", table)]
    return [(str(method), rows) for method, rows in table.groupby("method", sort=False)]


def _title(method: str) -> str:
    return shortened(method_title(method), 20)


def _has(table: pd.DataFrame, column: str) -> bool:
    return column in table and bool(table[column].notna().any())


def _series(axes: Axes, table: pd.DataFrame, measure: str, marks: str, **look: Any) -> None:
    if not _has(table, measure):
        return
    axes.plot(table["level"], table[measure], marks, **look)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if _has(table, f"{measure}_low"):
        low, high = table[f"{measure}_low"], table[f"{measure}_high"]
        axes.fill_between(table["level"], low, high, color=look["color"], alpha=0.15, linewidth=0)


def _each_community(
    axes: Axes,
    table: pd.DataFrame,
    by_community: pd.DataFrame | None,
    measure: str,
    colour: str,
    shift: float = 0,
) -> None:
    """With too few communities for an interval, or overlapping ones, each shows its own value."""
    if by_community is None or _has(table, f"{measure}_low") or "method" not in table:
        return
    methods = PAPER_METHODS if (table["method"] == POOLED).any() else table["method"].unique()
    rows = by_community[by_community["method"].isin(methods)]
    many = len(rows) > MOST_VECTOR_MARKS
    places, values = rows["level"] + shift, rows[measure]
    alpha = 0.15 if many else 0.4
    axes.plot(places, values, "o", color=colour, alpha=alpha, ms=3, mew=0, rasterized=many)
