"""Kinds of chart. Each takes a small DataFrame, and grows with it so that labels stay legible."""

import io
import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import cycle

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from balance.stats.verdicts import DIFFERENT, EQUIVALENT, INCONCLUSIVE

# Okabe and Ito's palette, which every common kind of colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")

# A chart with its title, or None where there is nothing to draw.
Drawing = tuple[Axes, str] | None

# In inches.
# Narrow enough to be read on a phone.
WIDTH = 7.2
_WIDEST_HEAT_MAP = 10.5
_ROW = 0.25
_LETTER = 0.078

# Of the title and the caption, as a part of the width.
_INSET = 0.01
_MOST_BINS = 60
DPI = 150
GREY = "#555555"
_VERDICT_STYLES = {
    DIFFERENT: (COLOURS[5], "D"),
    EQUIVALENT: (COLOURS[0], "s"),
    INCONCLUSIVE: (GREY, "o"),
}


@contextmanager
def house_style() -> Iterator[None]:
    """It starts from matplotlib's defaults, so that a user's own settings change no plot."""
    with matplotlib.style.context(
        {
            "font.size": 10.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": "#e4e4e4",
            "legend.frameon": False,
            "legend.fontsize": 9.5,
            "legend.handlelength": 1.6,
            "legend.handletextpad": 0.5,
            "legend.columnspacing": 1,
            # A $ in a card's name is text.
            "text.parse_math": False,
        },
        after_reset=True,
    ):
        yield


def as_percent(tick: float, _: float) -> str:
    return f"{round(100 * tick, 6):zg}%"


def _canvas(height: float, width: float = WIDTH) -> Axes:
    return Figure(figsize=(width, height), layout="constrained").add_subplot()


def to_png(axes: Axes, title: str, caption: str) -> bytes:
    """Plots get passed around alone, so each carries its title and what was played."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.set_dpi(DPI)
    FigureCanvasAgg(figure)
    _wrap(figure.suptitle(title, x=_INSET, ha="left", fontweight="bold", fontsize=12), figure)
    _wrap(figure.supxlabel(caption, x=_INSET, ha="left", fontsize=8, color=GREY), figure)
    # Left to `savefig`, the layout would cost a whole extra drawing.
    ConstrainedLayoutEngine().execute(figure)
    figure.set_layout_engine(None)
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=DPI, metadata={"Software": None})
    return buffer.getvalue()


def _wrap(text: Text, figure: Figure) -> None:
    """By halving. matplotlib's own wrapping measures each line again for every word."""

    def width_of(words: list[str]) -> float:
        text.set_text(" ".join(words))
        return text.get_window_extent().width

    room = (1 - _INSET) * figure.bbox.width
    lines = []
    for paragraph in text.get_text().split("\n"):
        words = paragraph.split(" ")
        while words:
            longer = [words[:count] for count in range(2, len(words) + 1)]
            fitting = 1 + bisect_right(longer, room, key=width_of)
            lines.append(" ".join(words[:fitting]))
            del words[:fitting]
    text.set_text("\n".join(lines))


def _rows(frame: pd.DataFrame, row_height: float = _ROW) -> tuple[Axes, np.ndarray]:
    """Axes with a labelled row for each of the frame's, and a heading for each `group`."""
    groups = frame["group"] if "group" in frame else pd.Series("", frame.index)
    starts = ((groups != groups.shift()) & (groups != "")).to_numpy()
    places = np.arange(len(frame)) + np.cumsum(starts)
    width = max(WIDTH, 4.6 + _LETTER * max(map(len, frame["label"])))
    axes = _canvas(1.8 + row_height * (places[-1] + 1), width)
    axes.set_yticks([*places, *(places[starts] - 1)], [*frame["label"], *groups[starts]])
    for heading in axes.get_yticklabels()[len(frame) :]:
        heading.set_fontweight("bold")
    axes.set_ylim(places[-1] + 0.6, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.tick_params(axis="x", labeltop=len(frame) > 30)
    axes.grid(axis="x")
    return axes, places


def _legend_above(axes: Axes, columns: int) -> None:
    if not axes.get_legend_handles_labels()[0]:
        return
    lift = 1.8 if axes.xaxis.get_tick_params().get("labeltop") else 0.2
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=columns, borderaxespad=lift)


def dots(frame: pd.DataFrame, series: Mapping[str, str], fair: str = "", unit: str = "") -> Axes:
    """Figures with their intervals: rates, unless they have a `unit`.

    `series` maps columns to names, and `fair` is a column to mark.
    """
    axes, places = _rows(frame, _ROW * max(1, len(series) * 0.55))
    offsets = (np.arange(len(series)) - (len(series) - 1) / 2) * 0.7 / len(series)
    for (column, name), offset, colour, marker in zip(
        series.items(), offsets, cycle(COLOURS), cycle("osD^v"), strict=False
    ):
        low, high = frame[f"{column}_low"], frame[f"{column}_high"]
        axes.hlines(places + offset, low, high, color=colour)
        axes.plot(frame[column], places + offset, marker, color=colour, ms=4.5, label=name)
    if fair:
        axes.vlines(frame[fair], places - 0.5, places + 0.5, color=GREY, lw=1, label="fair share")
    elif not unit:
        axes.set_xlim(-0.01, 1.01)
    for place in places[::2]:
        axes.axhspan(place - 0.5, place + 0.5, color="#f3f3f3", lw=0, zorder=0)
    if unit:
        axes.set_xlabel(unit)
    else:
        axes.xaxis.set_major_formatter(as_percent)
    _legend_above(axes, len(series) + 1)
    return axes


def differences(frame: pd.DataFrame, margin: float, in_points: bool) -> Axes:
    """Differences with their intervals and verdicts, over the band that counts as equivalent."""
    axes, places = _rows(frame, _ROW * (1.6 if len(frame) < 8 else 1))
    scale = 100 if in_points else 1
    value, low, high = (scale * frame[f"difference{end}"] for end in ("", "_low", "_high"))
    axes.axvspan(-scale * margin, scale * margin, color="#ececec", lw=0, zorder=0, label="margin")
    axes.axvline(0, color=GREY, lw=1)
    for verdict, (colour, marker) in _VERDICT_STYLES.items():
        if (rows := (frame["verdict"] == verdict).to_numpy()).any():
            axes.hlines(places[rows], low[rows], high[rows], color=colour)
            axes.plot(value[rows], places[rows], marker, color=colour, ms=4.5, label=verdict)
    axes.set_xlabel("difference" + ", in points" * in_points)
    _legend_above(axes, len(_VERDICT_STYLES) + 1)
    return axes


def stacked(frame: pd.DataFrame, series: Mapping[str, str]) -> Axes:
    """Parts of a whole."""
    axes, places = _rows(frame)
    left = np.zeros(len(frame))
    # From good to bad. Fewer series leave out the second best, so that the bad keep their colours.
    best, *others = (COLOURS[n] for n in (0, 2, 3, 4, 1, 5, 6))
    colours = (best, *others[max(0, len(others) + 1 - len(series)) :])
    for (column, name), colour in zip(series.items(), cycle(colours), strict=False):
        parts = frame[column].to_numpy()
        bars = axes.barh(places, parts, 0.8, left, color=colour, label=name)
        ink = "black" if colour in (COLOURS[4], COLOURS[1]) else "white"
        texts = [f"{100 * part:.0f}" if part >= 0.04 else "" for part in parts]
        axes.bar_label(bars, texts, label_type="center", color=ink, fontsize=9)
        left += parts
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(as_percent)
    _legend_above(axes, len(series))
    return axes


def bars(frame: pd.DataFrame, column: str, unit: str) -> Axes:
    axes, places = _rows(frame)
    values = frame[column]
    low, high = (frame.get(column + end, values) for end in ("_low", "_high"))
    errors = np.nan_to_num([values - low, high - values]).clip(0)
    drawn = axes.barh(places, values, 0.75, color=COLOURS[0], xerr=errors)
    texts = [f"{value:.2f}" if value >= 0.1 else f"{value:.2g}" for value in frame[column]]
    axes.bar_label(drawn, texts, padding=3, fontsize=9)
    axes.margins(x=0.12)
    axes.set_xlabel(unit)
    return axes


def histogram(counts: "pd.Series[int]", unit: str, whole: str) -> Axes:
    """How counts spread over whole numbers. A wide range is drawn in bins."""
    axes = _canvas(3.8)
    numbers = counts.index.to_numpy(dtype=int)
    step = math.ceil((np.ptp(numbers) + 1) / _MOST_BINS)
    edges = np.arange(numbers.min(), numbers.max() + step + 1, step) - 0.5
    parts = counts.to_numpy(dtype=float) / counts.sum()
    axes.hist(numbers, edges.tolist(), weights=parts, color=COLOURS[0], rwidth=0.85)
    axes.set(xlabel=unit + f", in steps of {step}" * (step > 1), ylabel=whole)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(as_percent)
    axes.grid(axis="y")
    return axes


def heat_map(rates: pd.DataFrame, fair: pd.DataFrame | None) -> Axes:
    """Rates, each written in its square. With `fair`, colour shows the distance from that."""
    rows, columns = rates.shape
    labels_width = 0.5 + _LETTER * max(map(len, rates.index))
    longest = 0.9 * _LETTER * max(len(line) for name in rates.columns for line in name.split("\n"))
    upright = labels_width + longest * columns > _WIDEST_HEAT_MAP
    width = max(WIDTH, labels_width + (0.34 if upright else max(longest, 0.34)) * columns)
    names = [name.replace("\n", ", ") if upright else name for name in rates.columns]
    axes = _canvas(1.9 + 0.28 * rows + upright * _LETTER * max(map(len, names)), width)
    if fair is None:
        image = axes.imshow(rates, cmap="viridis", vmin=0, vmax=1, aspect="auto")
    else:
        # The floor keeps mere noise pale.
        reach = max(0.1, float(np.nanmax(np.abs((rates - fair).to_numpy()))))
        image = axes.imshow(rates - fair, cmap="RdBu", vmin=-reach, vmax=reach, aspect="auto")
        axes.set_xlabel("blue: above a fair share; red: below it", color=GREY)
    axes.set_xticks(range(columns), names, rotation=90 * upright, fontsize=9)
    axes.set_yticks(range(rows), rates.index)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.set_title(str(rates.columns.name), fontsize=9.5, color=GREY)
    axes.set_ylabel(str(rates.index.name), color=GREY)
    axes.spines[:].set_visible(False)
    lightness = image.to_rgba(np.asarray(image.get_array()))[..., :3] @ (0.3, 0.59, 0.11)
    for (row, column), rate in np.ndenumerate(rates.to_numpy()):
        if not np.isnan(rate):
            ink = "black" if lightness[row, column] > 0.5 else "white"
            text = axes.text(column, row, f"{100 * rate:.0f}", ha="center", va="center", color=ink)
            text.set_in_layout(False)
    return axes
