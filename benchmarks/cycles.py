"""Breaking cycles: how many of the wrong edges are found, and how fast on a large hierarchy."""

from collections.abc import Callable
from pathlib import Path

import igraph
import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks import harness, hierarchy
from twixonomy import analysis, loader
from twixonomy.analysis.taxonomy.digraph import Digraph, depths
from twixonomy.analysis.taxonomy.settings import SHIPPED_PATTERNS, matching, read_patterns
from twixonomy.store import Database, connect

Method = Callable[[pd.DataFrame, str | None], pd.DataFrame]

_SEEDS = range(10, 15)  # the method's constants were chosen on other seeds


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the real data")
    parser.add_argument("--only", choices=["quality", "speed"])
    parser.add_argument("--paper", action="store_true", help="also time --strategy paper")
    options = parser.parse_args()
    if options.only != "speed":
        if options.data.is_dir():
            quality(options.data)
        else:
            print(f"Quality is not measured: there is no folder {options.data}.")
    if options.only != "quality":
        speed(options.scale, options.paper)


def pairs(table: pd.DataFrame) -> set[tuple[object, ...]]:
    return set(table.iloc[:, :2].itertuples(index=False, name=None))


def f1(cuts: pd.DataFrame, planted: pd.DataFrame) -> float:
    return 2 * len(pairs(cuts) & pairs(planted)) / (len(cuts) + len(planted))


def numbered(table: pd.DataFrame) -> tuple["pd.Index[str]", Digraph]:
    codes, names = pd.factorize(pd.concat([table["child"], table["parent"]]))
    return pd.Index(names), Digraph(len(names), *codes.reshape(2, -1))


def by_igraph(table: pd.DataFrame, method: str) -> list[int]:
    graph = numbered(table)[1]
    whole = igraph.Graph(graph.size, np.column_stack(graph.ends), directed=True)
    return list(whole.feedback_arc_set(method=method))


def eades(table: pd.DataFrame, root: str | None) -> pd.DataFrame:
    return table.iloc[by_igraph(table, "eades")]


def depth_alone(table: pd.DataFrame, root: str | None) -> pd.DataFrame:
    """Cut each edge on a cycle whose parent is deeper than its child. Row order settles ties."""
    names, graph = numbered(table)
    depth = depths(graph, root and names.tolist().index(root), np.zeros(graph.size, bool))
    rank = np.argsort(np.argsort(np.where(depth < 0, graph.size, depth), kind="stable"))
    return table[graph.on_cycle() & (rank[graph.parent] >= rank[graph.child])]


def ours(table: pd.DataFrame, root: str | None) -> pd.DataFrame:
    names = numbered(table)[0]
    excluded = names[matching(pa.array(names.astype(str)), read_patterns(SHIPPED_PATTERNS))]
    return analysis.feedback_edges(table, root, excluded=excluded)


def noisy_dag(data: Path, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Sun et al.'s graph and its planted edges, with rows shuffled and nodes renamed."""
    rng = np.random.default_rng(seed)
    graph, planted = (
        np.loadtxt(data / "cycles" / f"{name}.edges", np.int64) for name in ("graph", "planted")
    )
    new_name = rng.permutation(graph.max() + 1)
    return (
        pd.DataFrame(new_name[rng.permutation(graph)], columns=["child", "parent"]),
        pd.DataFrame(new_name[planted], columns=["child", "parent"]),
    )


def real_hierarchy(data: Path) -> pd.DataFrame:
    return pd.read_csv(data / "wikipedia" / "category_parents.csv.gz", keep_default_na=False)


def with_back_edges(real: pd.DataFrame, count: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A hierarchy without its own cycles (by the smallest cut) and with `count` planted edges."""
    rng = np.random.default_rng(seed)
    acyclic = real.drop(real.index[by_igraph(real, "ip")])
    names, dag = numbered(acyclic)
    back = hierarchy.back_edges(dag, count, rng, dag.size)
    planted = pd.DataFrame({"child": names[back.child], "parent": names[back.parent]})
    return pd.concat([acyclic, planted]).sample(frac=1, random_state=rng), planted


def quality(data: Path) -> None:
    def compare(name: str, root: str | None, cases: list[tuple[pd.DataFrame, ...]]) -> None:
        methods: list[Method] = [ours, eades, depth_alone] if root else [ours, eades]
        scores = []
        for method in methods:
            cuts = [(method(table, root), planted) for table, planted in cases]
            score, size = np.mean([(f1(*both), len(both[0])) for both in cuts], axis=0)
            scores.append(f"{method.__name__} F1 {score:.3f} ({size:.0f} cuts)")
        print(f"{name:<42}{' | '.join(scores)}", flush=True)

    compare("Sun et al., 3000 planted", None, [noisy_dag(data, seed) for seed in _SEEDS])
    real = real_hierarchy(data)
    for count in (100, 1000):
        cases = [with_back_edges(real, count, seed) for seed in _SEEDS]
        compare(f"Simple Wikipedia, {count} planted", "Articles", cases)
        compare(f"Simple Wikipedia, {count} planted, no root", None, cases)
    print(
        f"Its real cycles: {len(ours(real, 'Articles'))} cuts, {len(ours(real, None))} with no root"
        f" | eades {len(eades(real, None))} | smallest {len(by_igraph(real, 'ip'))}"
    )


def users_script(db: Database) -> pd.DataFrame:
    """What a user would write: `to_df`, igraph's Eades, delete."""
    edges = db.frame(
        "MATCH (a)-[r:SUBCATEGORY_OF]->(b) RETURN id(a) AS child, id(b) AS parent, id(r) AS edge"
    )
    cuts = eades(edges, None)
    db.write("MATCH ()-[r]->() WHERE id(r) IN $cuts DELETE r", cuts=cuts["edge"].tolist())
    return cuts


def speed(scale: float, paper: bool) -> None:
    generated = hierarchy.generate(scale, pages=1)
    analysis.feedback_edges(pd.DataFrame([(0, 1), (1, 0)]))  # compiled code is cached from here
    with harness.scratch_home() as folder, connect() as db:
        loader.load(db, wikipedia=generated.save(folder / "wikipedia"))
        analysis.list_cycles(db)  # every run below finds the store in memory

        def checked(name: str, run: harness.Timed[object]) -> harness.Timed[object]:
            cuts = analysis.cut_edges(db)
            if analysis.list_cycles(db):
                raise AssertionError(f"{name} left a cycle")
            if len(cuts):
                print(f"{name}: {len(cuts)} cuts, F1 {f1(cuts, generated.planted):.3f}")
            analysis.restore_cycles(db)
            return run

        by_command = checked(
            "hierarchy", harness.command("cycles", "break", "--root", generated.root)
        )
        in_python = checked("hierarchy", harness.timed(lambda: analysis.break_cycles(db)))
        if paper:
            run = checked("paper", harness.command("cycles", "break", "--strategy", "paper"))
            harness.show("twixonomy cycles break --strategy paper", run)
        peer = harness.timed(lambda: users_script(db))  # last, since it deletes for good
        checked("the user's script", peer)
        print(f"the user's script: {len(peer.result)} cuts")
        size = f"{len(generated.category_parents):,} edges"
        harness.show(f"twixonomy cycles break, {size}", by_command, peer, "to_df + Eades")
        harness.show(f"analysis.break_cycles, {size}", in_python, peer, "to_df + Eades")


if __name__ == "__main__":
    main()
