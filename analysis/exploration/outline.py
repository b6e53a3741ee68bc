"""Chooses the part of a Twixonomy that fits on one page."""

from typing import NamedTuple

import pandas as pd

from twixonomy.analysis.exploration.spreading import is_dateline
from twixonomy.analysis.taxonomy.subgraph import Twixonomy


class Outline(NamedTuple):
    layers: list[pd.DataFrame]  # the kept nodes of each level, under their row in the Twixonomy
    edges: pd.DataFrame  # child and parent, as such rows


def outline(twixonomy: Twixonomy, rows: int) -> Outline:
    """At most `rows` nodes of each level: the most followed pages, and what gathers their weight.

    Every category kept has a kept child one level down.
    """
    nodes, edges = twixonomy.nodes.reset_index(drop=True), twixonomy.edges
    row_of = pd.MultiIndex.from_frame(nodes[["kind", "title"]]).get_indexer
    links = pd.DataFrame(
        {
            "child": row_of(pd.MultiIndex.from_frame(edges[["child_kind", "child"]])),
            "parent": row_of(
                pd.MultiIndex.from_frame(edges.assign(kind="category")[["kind", "parent"]])
            ),
        }
    )
    links = links[~is_dateline(pd.Index(edges["parent"], dtype=str))]
    level = nodes["level"].to_numpy()
    rising = links[level[links["parent"]] == level[links["child"]] + 1]

    def best(candidates: pd.DataFrame, *merits: str) -> pd.DataFrame:
        ascending = [False] * len(merits) + [True]
        return candidates.sort_values([*merits, "title"], ascending=ascending).head(rows)

    # Of pages that are equally followed, as all of one user's are, the typical ones come first.
    company = rising.groupby("parent")["child"].transform("size").groupby(rising["child"]).median()
    layer = best(nodes[level == 0].assign(company=company), "audience", "company")
    layer, layers = layer.assign(weight=layer["audience"]), []
    while len(layer):
        layers.append(layer)
        steps = rising[rising["child"].isin(layer.index)]
        weight = steps["child"].map(layer["weight"]).groupby(steps["parent"]).sum()
        above = nodes.loc[weight.index].assign(weight=weight).sort_values("title")
        ranked = above.reset_index(names="parent").merge(steps).sort_values("weight", kind="stable")
        main_parents = ranked.drop_duplicates("child", keep="last")["parent"]
        layer = best(above.assign(main=above.index.isin(main_parents)), "main", "weight")
    kept = [row for layer in layers for row in layer.index]
    return Outline(layers, links[links["child"].isin(kept) & links["parent"].isin(kept)])
