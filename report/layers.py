"""Draws a Twixonomy as SVG: a column for each level, from pages on the left to top categories."""

import textwrap
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression

from twixonomy.analysis.exploration.outline import Outline, outline
from twixonomy.analysis.semantics.profiles import check_count, check_level
from twixonomy.analysis.taxonomy.subgraph import Twixonomy
from twixonomy.store import UndefinedError

_WIDTH, _HEIGHT, _COLUMN, _ROW = 200, 34, 310, 41
_MARGIN, _TOP = 24, 118
_LETTERS = 29  # to a line in a box
_STYLE = """
text { font: 12px Helvetica, Arial, sans-serif; fill: #1c2430; }
.heading { font-size: 19px; font-weight: bold; } .note { fill: #566070; }
.level { font-weight: bold; fill: #566070; }
path { fill: none; stroke: #7d93ad; stroke-opacity: .55; }
path.aside { stroke-dasharray: 3 3; marker-end: url(#arrow); } polygon { fill: #7d93ad; }
.page rect { fill: #fdf0d8; stroke: #d9a441; } .category rect { fill: #e8f0f9; stroke: #7fa3cc; }
.top rect { fill: #c9dcf2; stroke: #2f6fb0; } .top text { font-weight: bold; }
g:hover path { stroke: #c2410c; stroke-opacity: 1; }
g rect.bar { fill: #2f6fb0; stroke: none; }
"""


def draw_layers(
    twixonomy: Twixonomy, heading: str = "Twixonomy", *, rows: int = 20, max_level: int = 7
) -> str:
    """The SVG text of a drawing that has at most `rows` nodes on each level.

    svg = draw_layers(twixonomy_of(db, user="@a"), "The interests of @a")
    """
    check_count("rows", rows, 1, 500)
    check_level(max_level)
    part = outline(twixonomy, rows, max_level)
    if not part.layers:
        raise UndefinedError("There is nothing to draw: no followed account has a page.")
    tops = _tops(part)
    lefts = pd.concat(part.layers)["level"] * _COLUMN + _MARGIN
    width = max(lefts.max() + _COLUMN - _MARGIN, 760)
    height = round(tops.max() + _HEIGHT + _MARGIN)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    svg.attrib |= {"width": str(width), "height": str(height)}
    _add(svg, "title", heading)
    _add(svg, "style", _STYLE)
    arrow = _add(
        svg, "marker", id="arrow", refX=7, refY=3, markerWidth=7, markerHeight=6, orient="auto"
    )
    _add(arrow, "polygon", points="0,0 7,3 0,6")
    _add(svg, "rect", width="100%", height="100%", fill="white")
    _add(svg, "text", heading, x=_MARGIN, y=36, class_="heading")
    for line, note in enumerate(_notes(twixonomy, len(tops))):
        _add(svg, "text", note, x=_MARGIN, y=58 + 16 * line, class_="note")
    for level, layer in enumerate(part.layers):
        name = f"Level {level}" if level else "Pages"
        _add(svg, "text", name, x=_MARGIN + level * _COLUMN, y=_TOP - 12, class_="level")
        for row in layer.index:
            box = _box(svg, layer.loc[row], lefts[row], tops[row], twixonomy.members)
            for parent in sorted(part.edges["parent"][part.edges["child"] == row]):
                _edge(box, (lefts[row], tops[row]), (lefts[parent], tops[parent]))
    return tostring(svg, encoding="unicode") + "\n"


def _notes(twixonomy: Twixonomy, shown: int) -> list[str]:
    bars = f" A bar is the share of the {twixonomy.members:,} members who reach that node."
    return [
        f"{shown:,} of {len(twixonomy.nodes):,} pages and categories. Top categories are bold."
        + (bars if twixonomy.members > 1 else ""),
        "Levels count from the pages shown. A dashed arrow leads to a parent on no higher level.",
    ]


def _tops(part: Outline) -> "pd.Series[float]":
    """Sweeps to and fro, putting each box as near as it fits to its neighbours just passed."""
    ends = pd.concat([part.edges, part.edges.set_axis(["parent", "child"], axis=1)])
    tops = pd.concat(pd.Series(np.arange(len(one)) * 1.0 * _ROW, one.index) for one in part.layers)
    upward, downward = (list(pairwise(part.layers[::way])) for way in (1, -1))
    for before, layer in (upward + downward) * 4 + upward:
        own = ends[ends["child"].isin(layer.index) & ends["parent"].isin(before.index)]
        means = own["parent"].map(tops).groupby(own["child"]).mean()
        wanted = means.reindex(layer.index).fillna(tops).round(3).sort_values(kind="stable")
        offsets = np.arange(len(layer)) * _ROW
        tops[wanted.index] = isotonic_regression(wanted - offsets).x + offsets
    return (tops - tops.min() + _TOP).round()


def _edge(box: Element, child: tuple[float, float], parent: tuple[float, float]) -> None:
    (x1, y1), (x2, y2) = ((x, y + _HEIGHT / 2) for x, y in (child, parent))
    bend = (_COLUMN - _WIDTH) / 2
    if x2 <= x1:
        y2 += 9 if y1 > y2 else -9  # clear of the lines that leave the parent
    if x1 == x2:
        x1 = x2 = x1 + _WIDTH
        bends = (x1 + bend * 0.7, x1 + bend * 0.7)
    elif x1 < x2:
        x1 += _WIDTH
        bends = (x1 + bend, x2 - bend)
    else:
        x2 += _WIDTH
        bends = (x1 - bend, x2 + bend)
    curve = f"M{x1:g} {y1:g}C{bends[0]:g} {y1:g} {bends[1]:g} {y2:g} {x2:g} {y2:g}"
    _add(box, "path", d=curve, class_="up" if x1 < x2 else "aside")


def _box(svg: Element, node: "pd.Series[str]", x: float, y: float, members: int) -> Element:
    is_top = pd.notna(node["depth"]) and int(node["depth"]) == 1
    box = _add(svg, "g", class_=node["kind"] + " top" * is_top)
    _add(box, "title", node["title"])
    _add(box, "rect", x=x, y=y, width=_WIDTH, height=_HEIGHT, rx=4)
    if members > 1:
        bar = round((_WIDTH - 4) * int(node["audience"]) / members, 1)
        _add(box, "rect", x=x + 2, y=y + _HEIGHT - 2, width=bar, height=2, class_="bar")
    lines = textwrap.wrap(node["title"], _LETTERS)
    if len(lines) > 2:  # long titles differ at their ends: "... from Texas"
        lines[1:] = ["…" + node["title"][1 - _LETTERS :].split(" ", 1)[-1]]
    for number, line in enumerate(lines):
        _add(box, "text", line, x=x + 8, y=y + 27 - 6.5 * len(lines) + 13 * number)
    return box


def _add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    element = SubElement(parent, tag, {k.rstrip("_"): str(v) for k, v in attributes.items()})
    element.text = "".join(letter if letter.isprintable() else " " for letter in text)
    return element
