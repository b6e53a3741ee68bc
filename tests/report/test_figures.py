import matplotlib
import networkx as nx
import numpy as np
import pandas as pd
import pytest

from twixonomy.report import figures
from twixonomy.store import InputError

LEVELS = pd.DataFrame({"method": "infomap", "level": [0, 1], "connected": [0.2, 0.4]})
COMMUNITIES = pd.DataFrame({"method": "infomap", "level": [0, 0], "connected": [0.1, 0.3]})


def drawn(figure):
    return [list(line.get_ydata()) for line in figure.axes[0].lines]


def test_communities_show_their_own_values_only_in_place_of_an_interval():
    assert drawn(figures.homophily_figure(LEVELS, COMMUNITIES)) == [[0.2, 0.4], [0.1, 0.3]]
    bounded = LEVELS.assign(connected_low=[0.1, 0.3], connected_high=[0.3, 0.5])
    figure = figures.homophily_figure(bounded, COMMUNITIES)
    assert drawn(figure) == [[0.2, 0.4]]
    assert set(figure.axes[0].collections[0].get_paths()[0].vertices[:, 1]) == {0.1, 0.3, 0.5}


def test_of_many_categories_the_extremes_are_shown():
    names = [f"C{number}" for number in range(30)] + ["1981 births"]
    table = pd.DataFrame({"category": names, "connected": np.arange(31) / 31, "overall": 0.5})
    labels = figures.category_figure(table).axes[0].get_yticklabels()
    assert [label.get_text() for label in labels] == names[:10] + names[20:30]


def test_the_layout_parts_the_true_groups_and_shuffling_keeps_their_sizes():
    graph = nx.barbell_graph(15, 0)
    figure = figures.network_figure(graph, {node: node < 15 for node in graph})
    true, shuffled = (axes.collections[-1] for axes in figure.axes)
    left, right = np.split(np.asarray(true.get_offsets()), 2)
    assert np.linalg.norm(left.mean(axis=0) - right.mean(axis=0)) > 3 * left.std(axis=0).max()
    assert np.array_equal(true.get_offsets(), shuffled.get_offsets())
    colours, dealt = (dots.get_facecolors().tolist() for dots in (true, shuffled))
    assert colours != dealt and sorted(colours) == sorted(dealt)


def test_a_large_network_is_sampled():
    nodes = np.arange(50_000)
    edges = pd.DataFrame({"a": nodes, "b": nodes // 50 * 50})
    figure = figures.network_figure(edges, pd.Series(nodes // 50))
    assert 900 < len(figure.axes[0].collections[-1].get_offsets()) <= 1000
    assert "of 50,000 nodes" in figure.get_suptitle()


def test_files_are_the_same_every_time_whatever_the_users_settings(tmp_path):
    def saved(name):
        paths = [tmp_path / f"{name}.svg", tmp_path / f"{name}.pdf"]
        figures.save_figure(figures.homophily_figure(LEVELS), *paths)
        return [path.read_bytes() for path in paths]

    plain = saved("a")
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        assert saved("b") == plain
        assert matplotlib.rcParams["font.size"] == 30
    with pytest.raises(InputError, match="must end in"):
        figures.save_figure(figures.homophily_figure(LEVELS), tmp_path / "c.doc")
