"""The look that all figures share, and how they are saved."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twixonomy.report.files import replacing
from twixonomy.store import InputError

# The first six are from Okabe and Ito's palette, which colour-blind readers tell apart.
COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#5d3a9b", "#8c510a", "#99b31a", "#b2182b", "#17505e", "#f4a6a0"),
)
BLUE, ORANGE, GREEN = COLOURS[:3]
INK, GREY, PALE = "#1d2733", "#6b7683", "#c9cfd6"
WIDTH, HEIGHT = 5.0, 3.4  # inches: readable on a phone, and in a journal's column
MOST_VECTOR_MARKS = 500  # more are drawn as an image, to keep files small

_STYLE = {
    "text.parse_math": False,  # titles such as "Ke$ha & A$AP" are not formulas
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": PALE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#eceff2",
    "xtick.color": PALE,
    "ytick.color": PALE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "lines.markersize": 4,
    "savefig.dpi": 200,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "twixonomy",  # the same data gives the same file
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
}
_WITHOUT_DATE = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}, ".png": {}}


@contextmanager
def styled() -> Iterator[None]:
    """Our style in place of the user's, for a block or, as a decorator, for a function."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def blank(width: float = WIDTH, height: float = HEIGHT) -> Figure:
    return Figure((width, height), layout="constrained")


def one_plot(x: str, y: str, height: float = HEIGHT) -> tuple[Figure, Axes]:
    figure = blank(height=height)
    return figure, figure.add_subplot(xlabel=x, ylabel=y)


def add_legend(figure: Figure, columns: int = 4) -> None:
    """One legend above the plots, where it hides no data."""
    # Labels are passed by hand, since matplotlib drops a name that starts with an underscore.
    marks = {
        str(line.get_label()): line
        for axes in figure.axes
        for line in axes.lines
        if not str(line.get_label()).startswith("_child")
    }
    if marks:
        figure.legend(marks.values(), marks, loc="outside upper center", ncols=columns)


@styled()
def save_figure(figure: Figure, *paths: str | PathLike[str]) -> None:
    """Save a figure under each of `paths`, as SVG, PDF or PNG according to its suffix."""
    for path in map(Path, paths):
        suffix = path.suffix.lower()
        if suffix not in _WITHOUT_DATE:
            raise InputError(f"{path}: a figure's name must end in .svg, .pdf or .png.")
        with replacing(path) as partial:
            figure.savefig(partial, format=suffix[1:], metadata=_WITHOUT_DATE[suffix])
        figure.set_layout_engine(None)  # laying it out again would double the time
