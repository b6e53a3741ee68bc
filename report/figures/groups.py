"""Figures that compare users, communities, categories or groups."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter

from twixonomy.analysis.exploration.spreading import is_dateline
from twixonomy.report.figures.style import (
    BLUE,
    GREY,
    INK,
    MOST_VECTOR_MARKS,
    ORANGE,
    WIDTH,
    add_legend,
    blank,
    one_plot,
    styled,
)
from twixonomy.report.words import shortened

MOST_CATEGORIES = 20
MOST_GROUPS = 12


@styled()
def coverage_figure(coverage: pd.DataFrame) -> Figure:
    """The share of the population that follows at least so many pages."""
    figure, axes = one_plot("Pages followed, at least", "Members")
    table = coverage[coverage["interests"] > 0]
    marks = "-o" if len(table) <= 30 else "-"
    axes.plot(table["interests"], table["share"], marks, color=BLUE, drawstyle="steps-pre")
    axes.fill_between(table["interests"], table["share"], step="pre", color=BLUE, alpha=0.1)
    if table["interests"].max() > 50:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        axes.locator_params("x", integer=True, min_n_ticks=1)
    axes.set_ylim(0, 1.03)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


@styled()
def community_figure(communities: pd.DataFrame) -> Figure:
    """Connected against Expected, from the rows of `by_community` for one method and level."""
    figure, axes = one_plot("Expected", "Connected")
    _bubbles(axes, communities, "expected")
    ends = 0, 1.1 * max(*axes.get_xlim(), *axes.get_ylim())
    axes.plot(ends, ends, "--", color=ORANGE, linewidth=1.2, label="No homophily")
    axes.set(xlim=ends, ylim=ends)
    add_legend(figure)
    return figure


@styled()
def density_figure(density: pd.DataFrame) -> Figure:
    """Connected against density for K-core communities, with the least-squares line."""
    figure, axes = one_plot("Density", "Connected")
    _bubbles(axes, density, "density")
    if len(line := density.dropna(subset="trend").sort_values("density")):
        axes.plot(line["density"], line["trend"], color=ORANGE, label="Least-squares trend")
    add_legend(figure)
    return figure


@styled()
def category_figure(categories: pd.DataFrame) -> Figure:
    """Connected among each category's followers, against Connected overall.

    Of over 20 categories it shows the 10 highest and 10 lowest, dates such as "1981 births" aside.
    """
    table = categories.dropna(subset="connected").sort_values("connected", kind="stable")
    if len(table) > MOST_CATEGORIES:
        table = table[~is_dateline(pd.Index(table["category"]))]
        table = table.drop_duplicates("connected")  # such as the categories of one famous page
        table = table.drop(table.index[MOST_CATEGORIES // 2 : -MOST_CATEGORIES // 2])
    figure, axes = one_plot("Connected", "", height=1.0 + 0.175 * max(len(table), 3))
    places = np.arange(len(table))
    axes.hlines(places, table["overall"], table["connected"], color=BLUE, alpha=0.35)
    axes.plot(table["connected"], places, "o", color=BLUE, label="Its followers")
    if len(table):
        axes.axvline(table["overall"].iloc[0], color=ORANGE, linestyle="--", label="All friends")
    axes.set_yticks(places, [shortened(title, 38) for title in table["category"]], fontsize=8.5)
    axes.set_ylim(-0.7, len(table) - 0.3)
    axes.locator_params("x", nbins=4)
    axes.grid(axis="y", visible=False)
    add_legend(figure)
    return figure


@styled()
def mixing_figure(mixing: pd.DataFrame) -> Figure:
    """A mixing matrix, cut to the 12 groups with most edges. Cells are percents of all edges."""
    shares = mixing.to_numpy()
    largest = np.argsort(-shares.sum(axis=0) - shares.sum(axis=1), kind="stable")[:MOST_GROUPS]
    shares = shares[np.ix_(largest, largest)]
    figure = blank(WIDTH, 2.4 + 0.17 * len(largest))
    axes = figure.add_subplot(frame_on=False)
    axes.pcolormesh(shares, cmap="Blues", vmin=0, edgecolors="white", linewidth=1)
    size = 11 - len(largest) / 3
    for (row, column), share in np.ndenumerate(shares):
        if share >= 0.0005:
            colour = "white" if share > 0.55 * shares.max() else INK
            place = (column + 0.5, row + 0.5)
            axes.text(
                *place, f"{100 * share:.1f}", color=colour, size=size, ha="center", va="center"
            )
    names = [shortened(name, 18) for name in mixing.index[largest]]
    middles = np.arange(len(names)) + 0.5
    angle, side = (40, "right") if len(names) > 3 else (0, "center")
    axes.set_xticks(middles, names, fontsize=9, rotation=angle, ha=side, rotation_mode="anchor")
    axes.set_yticks(middles, names, fontsize=9)
    axes.set_title("Percent of edges", color=GREY, weight="normal")
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.grid(visible=False)
    return figure


def _bubbles(axes: Axes, communities: pd.DataFrame, x: str) -> None:
    """A circle for each community, its area growing with its size."""
    many = len(communities) > MOST_VECTOR_MARKS
    areas = (20 if many else 110) * communities["size"] / communities["size"].max() + 4
    places, alpha = (communities[x], communities["connected"]), 0.3 if many else 0.6
    axes.scatter(*places, s=areas, color=BLUE, alpha=alpha, linewidths=0, rasterized=many)
    axes.margins(0.12)
