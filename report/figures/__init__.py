"""A figure for each experiment, from its table. Importing this package loads matplotlib.

Each function returns a `matplotlib.figure.Figure`, and touches neither pyplot nor your settings.
"""

from twixonomy.report.figures.groups import (
    category_figure,
    community_figure,
    coverage_figure,
    density_figure,
    mixing_figure,
)
from twixonomy.report.figures.levels import (
    auc_figure,
    effect_figure,
    homophily_figure,
    inference_figure,
    sem_k_figure,
)
from twixonomy.report.figures.network import network_figure
from twixonomy.report.figures.style import save_figure

__all__ = [
    "auc_figure",
    "category_figure",
    "community_figure",
    "coverage_figure",
    "density_figure",
    "effect_figure",
    "homophily_figure",
    "inference_figure",
    "mixing_figure",
    "network_figure",
    "save_figure",
    "sem_k_figure",
]
