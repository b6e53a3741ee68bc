"""The layered drawing."""

from itertools import combinations
from xml.etree import ElementTree

import pandas as pd
import pytest

from twixonomy.analysis.taxonomy.subgraph import Twixonomy
from twixonomy.report.layers import draw_layers
from twixonomy.store import UndefinedError


def twixonomy(audiences, filed, parents=()):
    edges = [(*pair, "page") for pair in filed] + [(*pair, "category") for pair in parents]
    nodes = [(page, "page", audience, None) for page, audience in audiences.items()]
    nodes += [(c, "category", 1, 1 if c == "Top" else 2) for c in sorted({e[1] for e in edges})]
    return Twixonomy(
        pd.DataFrame(nodes, columns=["title", "kind", "audience", "depth"]),
        pd.DataFrame(edges, columns=["child", "parent", "child_kind"]),
        max(audiences.values(), default=1),
    )


def boxes(svg):
    """(title, x, y, lines to parents) for each node."""
    return [
        (g[0].text, float(g[1].get("x")), float(g[1].get("y")), len(g.findall("{*}path")))
        for g in ElementTree.fromstring(svg).findall("{*}g")
    ]


def test_the_most_followed_pages_are_drawn_up_to_the_top_without_overlap():
    audiences = {f"p{n}": n + 1 for n in range(30)}
    filed = [(f"p{n}", f"C{n % 10}") for n in range(30)] + [("p0", "Top"), ("p29", "1981 births")]
    svg = draw_layers(twixonomy(audiences, filed, [(f"C{n}", "Top") for n in range(10)]), rows=4)
    found = boxes(svg)
    columns = [{b[0] for b in found if b[1] == x} for x in sorted({b[1] for b in found})]
    assert columns == [{"p26", "p27", "p28", "p29"}, {"C6", "C7", "C8", "C9"}, {"Top"}]
    assert sum(box[3] for box in found) == 8
    assert all(a[1] != b[1] or abs(a[2] - b[2]) > 34 for a, b in combinations(found, 2))
    assert "9 of 42 pages and categories" in svg


def test_titles_stay_text_and_a_page_may_share_its_categorys():
    title = '</text><script>alert("&")</script>'
    svg = draw_layers(twixonomy({title: 1}, [(title, title)]), "<b>\x00")
    assert [box[0] for box in boxes(svg)] == [title, title]
    assert "<script" not in svg
    assert "<b>" not in svg


def test_pages_without_categories_are_drawn_and_no_pages_is_an_error():
    assert [box[0] for box in boxes(draw_layers(twixonomy({"p": 1}, [])))] == ["p"]
    with pytest.raises(UndefinedError, match="nothing to draw"):
        draw_layers(twixonomy({}, []))
