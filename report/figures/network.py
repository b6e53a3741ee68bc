"""A network drawn twice: with its true labels, and with the same labels shuffled."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from twixonomy.analysis.network.graph import GraphOrEdges, Network
from twixonomy.analysis.network.labels import Labels, values_by_node, with_values
from twixonomy.report.figures.style import COLOURS, GREY, PALE, blank, styled
from twixonomy.report.words import shortened

MOST_NODES = 1000
_MOST_EDGES = 5000
_NODES_PER_WALK = 100
_STEPS_PER_WALK = 1000
_RETURNING = 0.3  # the chance that a step goes back to the start, which keeps a walk local
_LAYOUT_STEPS = 120


@styled()
def network_figure(graph: GraphOrEdges, labels: Labels, seed: int = 0) -> Figure:
    """The network in one layout, coloured by `labels` on the left and at random on the right.

    The arguments are those of `modularity`. Of a network with over 1,000 labelled nodes, the part
    met on random walks is drawn. The 12 largest groups drawn get a colour each.

        network_figure(nx.karate_club_graph(), "club")
    """
    chance = np.random.default_rng(seed)
    whole, values, _ = with_values(Network.of(graph, directed=False), values_by_node(graph, labels))
    network, positions = whole.among(_sample(whole, chance))
    codes, names = values.iloc[positions].factorize(sort=True)
    largest = np.argsort(-np.bincount(codes), kind="stable")[: len(COLOURS)]
    palette = np.full(len(names), PALE)
    palette[largest] = COLOURS[: len(largest)]
    places = _layout(network, chance)
    edges = chance.permutation(np.column_stack([network.tails, network.heads]))[:_MOST_EDGES]

    key = [shortened(name, 20) for name in names[largest]]
    key += ["Other groups"] if len(names) > len(largest) else []
    figure = blank(7.6, 4 + 0.2 * ((len(key) + 3) // 4))
    colourings = {"True labels": codes, "Shuffled labels": chance.permutation(codes)}
    for axes, (title, groups) in zip(figure.subplots(1, 2), colourings.items(), strict=True):
        strength = np.clip(250 / len(edges), 0.08, 0.5)
        lines = LineCollection(list(places[edges]), color=GREY, alpha=strength, linewidth=0.5)
        axes.add_collection(lines).set_rasterized(True)
        area = np.clip(7000 / len(places), 11, 70)
        look = {"edgecolors": "white", "linewidths": 0.3, "zorder": 3}
        axes.scatter(*places.T, area, palette[groups], **look)
        axes.set_title(title, loc="center")
        axes.set_axis_off()
    marks = [Line2D([], [], marker="o", markersize=6, ls="", color=c) for c in (*COLOURS, PALE)]
    figure.legend(marks[: len(key)], key, loc="outside lower center", ncols=4)
    if len(positions) < len(whole.nodes):
        sampled = f"{len(positions):,} of {len(whole.nodes):,} nodes, met on random walks"
        figure.suptitle(sampled, color=GREY, size=9)
    return figure


def _sample(network: Network, chance: np.random.Generator) -> NDArray[np.bool_]:
    """Nodes drawn one by one from a large sparse network would have no edges between them."""
    size = len(network.nodes)
    if size <= MOST_NODES:
        return np.ones(size, bool)
    matrix = network.matrix()
    matrix = matrix + matrix.T
    met: set[int] = set()
    while len(met) < MOST_NODES:
        node = start = int(chance.integers(size))
        enough = min(len(met) + _NODES_PER_WALK, MOST_NODES)
        for back, step in chance.random((_STEPS_PER_WALK, 2)).tolist():
            met.add(node)
            if len(met) == enough:
                break
            neighbours = matrix.indices[matrix.indptr[node] : matrix.indptr[node + 1]]
            node = start if back < _RETURNING else int(neighbours[int(step * len(neighbours))])
    return np.isin(np.arange(size), list(met))


def _layout(network: Network, chance: np.random.Generator) -> NDArray[np.float64]:
    """Fruchterman and Reingold's forces, and a pull to the centre that keeps loose parts near."""
    size = len(network.nodes)
    links = network.matrix().toarray()
    springs = ((links + links.T) > 0) * np.float32(4 / network.degrees().mean())
    places = chance.normal(scale=size**0.5 / 4, size=(size, 2)).astype(np.float32)
    for reach in np.geomspace(size**0.5 / 3, 0.05, _LAYOUT_STEPS, dtype=np.float32):
        x, y = places.T.copy()
        squared = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 + np.float32(0.01)
        push = 1 / squared - springs * np.sqrt(squared)
        force = places * (push.sum(axis=1, keepdims=True) - 1) - np.einsum("ij,kj", push, [x, y])
        places += force * (reach / np.maximum(np.linalg.norm(force, axis=1, keepdims=True), reach))
    return places.astype(np.float64)
