"""The report's figures: which ones the data allows, and what each shows."""

from collections.abc import Iterator
from typing import NamedTuple

from matplotlib.figure import Figure

from twixonomy.report import figures
from twixonomy.report.contents import Contents
from twixonomy.report.figures.groups import MOST_CATEGORIES, MOST_GROUPS
from twixonomy.report.words import method_title

_BANDS = "Bands are 95% intervals. Where there can be none, faint dots are single communities."


class Plate(NamedTuple):
    name: str  # of its files
    section: str
    title: str
    caption: str
    table: str  # the name of the table with its numbers
    figure: Figure


def plates(contents: Contents) -> Iterator[Plate]:
    yield from _homophily(contents)
    yield from _mixing(contents)
    yield from _experiments(contents)
    if contents.findings.members > contents.findings.without_interests:
        yield Plate(
            "coverage",
            "data",
            "Coverage by number of interests",
            "The share of the population that follows at least so many pages.",
            "coverage",
            figures.coverage_figure(contents.findings.coverage),
        )


def _homophily(contents: Contents) -> Iterator[Plate]:
    findings, settings = contents.findings, contents.findings.settings
    by_level, by_community = findings.by_level, findings.by_community
    if findings.finding:
        yield Plate(
            "homophily",
            "homophily",
            "Similarity by level",
            "Mean Sem of friends (Connected), of all pairs in a community (Clique), and the "
            f"baselines. {_BANDS}",
            "homophily",
            figures.homophily_figure(by_level[by_level["method"] == settings.method], by_community),
        )
        yield Plate(
            "communities",
            "homophily",
            "Each community against its own Expected",
            f"A circle for each community ({method_title(settings.method)}), up to level "
            f"{settings.level}. Larger communities have larger circles. Above the line, friends "
            "are more alike than expected.",
            "communities",
            figures.community_figure(contents.communities),
        )
    if len(by_level):
        yield Plate(
            "effect",
            "methods",
            "The effect by level",
            f"How far friends’ similarity lies above Expected, for each method. {_BANDS}",
            "homophily",
            figures.effect_figure(by_level, by_community),
        )
        yield Plate(
            "sem_k",
            "methods",
            "Similarity at one level alone",
            "Sem_k of friends counts only the nodes of level k, and only pairs who both have one. "
            + _BANDS,
            "sem_k",
            figures.sem_k_figure(findings.sem_k, by_community),
        )
    for method, rows in by_level[by_level["method"] != settings.method].groupby(
        "method", sort=False
    ):
        title = method_title(str(method))
        yield Plate(
            f"homophily_{method}",
            "methods",
            f"Similarity by level: {title}",
            "The communities of Infomap, K-core and Ego taken together."
            if method == "pooled"
            else f"The same measures in the {title} communities.",
            "homophily",
            figures.homophily_figure(rows, by_community),
        )


def _mixing(contents: Contents) -> Iterator[Plate]:
    if (mixing := contents.mixing) is None:
        return
    findings, by = contents.findings, mixing.by or "community"
    yield Plate(
        "network",
        "network",
        f"Friendships by {by}",
        "Friends pull together in the layout, which knows nothing of the labels. On the right, the "
        "same labels are dealt out at random. At most 5,000 edges are drawn.",
        "groups",
        figures.network_figure(findings.friendships, mixing.labels, findings.settings.seed),
    )
    if mixing.matrix is not None and len(mixing.matrix) > 1:
        cut = f" The {MOST_GROUPS} groups with most edges are shown."
        yield Plate(
            "mixing",
            "mixing",
            f"The mixing matrix by {by}",
            "Friendships within a group lie on the diagonal. One between two groups counts half in "
            "each of its two cells." + cut * (len(mixing.matrix) > MOST_GROUPS),
            "mixing",
            figures.mixing_figure(mixing.matrix),
        )


def _experiments(contents: Contents) -> Iterator[Plate]:
    findings, level = contents.findings, contents.findings.settings.level
    cut = (
        f" The {MOST_CATEGORIES // 2} highest and lowest are shown, birth years and the like aside."
    )
    experiments = {
        "auc": (
            "Which level tells friends from strangers",
            "The chance that two friends are more alike than two strangers. Matching strangers by "
            "their number of friends takes away most of what long lists add.",
            figures.auc_figure,
        ),
        "inference": (
            "Inferring interests from friends",
            "Precision on users whose interests were hidden, beside guessing what is most popular. "
            "Inferred interests enter no other figure.",
            figures.inference_figure,
        ),
        "density": (
            "Similarity against density",
            f"A circle for each K-core community, up to level {level}. A trend takes three.",
            figures.density_figure,
        ),
        "categories": (
            "Similarity among a category’s followers",
            f"Connected up to level {level}. The shared category itself adds to it."
            + cut * (len(findings.categories) > MOST_CATEGORIES),
            figures.category_figure,
        ),
    }
    tables = contents.tables
    for name, (title, caption, draw) in experiments.items():
        if name in tables:
            yield Plate(name, "experiments", title, caption, name, draw(tables[name]))
