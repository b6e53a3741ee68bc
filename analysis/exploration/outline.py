"""Chooses the part of a Twixonomy that fits on one page."""

from typing import NamedTuple

import pandas as pd

from twixonomy.analysis.exploration.spreading import is_dateline
from twixonomy.analysis.taxonomy.subgraph import Twixonomy


class Outline(NamedTuple):
    layers: list[pd.DataFrame]  # the kept nodes of each level, under their row in the Twixonomy
    edges: pd.DataFrame  # child and parent, as such rows


def outline(twixonomy: Twixonomy, rows: int, max_level: int) -> Outline:
    """The `rows` most followed pages, then on each level the `rows` parents that gather most.

    Levels are counted among the kept nodes, so that every one has a child a level down.
    """
    nodes = twixonomy.nodes.reset_index(drop=True)
    edges = twixonomy.edges[~is_dateline(pd.Index(twixonomy.edges["parent"], dtype=str))]
    row_of = pd.MultiIndex.from_frame(nodes[["kind", "title"]]).get_indexer
    ends = edges[["child_kind", "child"]], edges.assign(kind="category")[["kind", "parent"]]
    children, parents = (row_of(pd.MultiIndex.from_frame(end)) for end in ends)
    links = pd.DataFrame({"child": children, "parent": parents})

    def best(candidates: pd.DataFrame, *merits: str) -> pd.DataFrame:
        ascending = [False] * len(merits) + [True]
        return candidates.sort_values([*merits, "title"], ascending=ascending).head(rows)

    # Of pages that are equally followed, as all of one user's are, the typical ones come first.
    company = links.groupby("parent")["child"].transform("size").groupby(links["child"]).median()
    layer = best(nodes.assign(company=company).query("kind == 'page'"), "audience", "company")
    layer = layer.assign(weight=layer["audience"].astype(float))
    layers: list[pd.DataFrame] = []
    kept: list[int] = []
    while len(layer) and len(layers) <= max_level:
        layers.append(layer.assign(level=len(layers)))
        kept += layer.index.tolist()
        steps = links[links["child"].isin(layer.index) & ~links["parent"].isin(kept)]
        weight = steps["child"].map(layer["weight"]).groupby(steps["parent"]).sum()
        above = nodes.loc[weight.index].assign(weight=weight)
        # Each node's heaviest parent comes first, so that no branch ends for want of room.
        ranked = steps.join(above, on="parent").sort_values(["weight", "title"])
        main_parents = ranked.drop_duplicates("child", keep="last")["parent"]
        layer = best(above.assign(main=above.index.isin(main_parents)), "main", "weight")
    return Outline(layers, links[links["child"].isin(kept) & links["parent"].isin(kept)])
