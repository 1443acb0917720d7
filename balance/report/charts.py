"""The kinds of chart, and how a chart becomes a PNG image.

Each kind takes a small DataFrame, and grows with it so that its labels stay legible.
"""

import io
import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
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

from balance.report.findings import Plot
from balance.stats.intervals import with_bounds
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, INCONCLUSIVE

# Okabe and Ito's palette, which every common kind of colour blindness can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
GREY, PALE_GREY = "#555555", "#ececec"

# A line is a DataFrame of `value`, `value_low` and `value_high`, indexed by its horizontal place.
Lines = Mapping[str, pd.DataFrame]

# These sizes are in inches. The usual width is narrow enough to be read on a phone.
_WIDTH = 7.2
_MAX_HEAT_MAP_WIDTH = 10.5
_ROW_HEIGHT = 0.25
_LETTER_WIDTH = 0.078

# Of the title and the caption, as a fraction of the width.
_INSET = 0.01
_MAX_BINS = 60
_DPI = 150
_DASHES = ("-", "--", "-.", ":")
_MARKERS = "osD^v"
_MAX_MARKED_POINTS = 30
# The width of a legend and of each entry's sample line, in letters.
_LEGEND_LETTERS, _HANDLE_LETTERS = 76, 6
_STYLE = {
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
}
_VERDICT_STYLES = {
    DIFFERENT: (COLOURS[5], "D"),
    EQUIVALENT: (COLOURS[0], "s"),
    INCONCLUSIVE: (GREY, "o"),
}


@dataclass(frozen=True)
class Image:
    filename: str
    title: str
    png: bytes
    topic: str

    @property
    def inches(self) -> float:
        """Its width, which a PNG file gives in its header."""
        return round(int.from_bytes(self.png[16:20]) / _DPI, 1)


def to_images(make_plots: Callable[[], Iterable[Plot]]) -> list[Image]:
    """It takes a function, because the style must be set before a chart is made."""
    # It starts from matplotlib's defaults, so that a user's own settings change no plot.
    with matplotlib.style.context(_STYLE, after_reset=True):
        return [
            Image(f"{plot.name}.png", plot.title, _to_png(plot), plot.topic)
            for plot in make_plots()
        ]


def as_percent(tick: float, _: float) -> str:
    return f"{round(100 * tick, 6):zg}%"


def new_axes(height: float, width: float = _WIDTH) -> Axes:
    return Figure(figsize=(width, height), layout="constrained").add_subplot()


def _to_png(plot: Plot) -> bytes:
    figure = plot.axes.get_figure(root=True)
    assert figure is not None
    figure.set_dpi(_DPI)
    FigureCanvasAgg(figure)
    _wrap(figure.suptitle(plot.title, x=_INSET, ha="left", fontweight="bold", fontsize=12), figure)
    _wrap(figure.supxlabel(plot.caption, x=_INSET, ha="left", fontsize=8, color=GREY), figure)
    # Left to `savefig`, the layout would cost a whole extra drawing.
    ConstrainedLayoutEngine().execute(figure)
    figure.set_layout_engine(None)
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=_DPI, metadata={"Software": None})
    return buffer.getvalue()


def _wrap(text: Text, figure: Figure) -> None:
    """It finds each break by bisection. matplotlib's own wrapping measures after every word."""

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


def _labelled_rows(frame: pd.DataFrame, row_height: float = _ROW_HEIGHT) -> tuple[Axes, np.ndarray]:
    """Axes with a labelled row for each of the frame's, and a heading for each `group`."""
    groups = frame["group"] if "group" in frame else pd.Series("", frame.index)
    starts = ((groups != groups.shift()) & (groups != "")).to_numpy()
    places = np.arange(len(frame)) + np.cumsum(starts)
    width = max(_WIDTH, 4.6 + _LETTER_WIDTH * max(map(len, frame["label"])))
    axes = new_axes(1.8 + row_height * (places[-1] + 1), width)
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
    axes, places = _labelled_rows(frame, _ROW_HEIGHT * max(1, len(series) * 0.55))
    offsets = (np.arange(len(series)) - (len(series) - 1) / 2) * 0.7 / len(series)
    for (column, name), offset, colour, marker in zip(
        series.items(), offsets, cycle(COLOURS), cycle(_MARKERS), strict=False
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
    axes, places = _labelled_rows(frame, _ROW_HEIGHT * (1.6 if len(frame) < 8 else 1))
    scale = 100 if in_points else 1
    value, low, high = (scale * frame[column] for column in with_bounds("difference"))
    axes.axvspan(-scale * margin, scale * margin, color=PALE_GREY, lw=0, zorder=0, label="margin")
    axes.axvline(0, color=GREY, lw=1)
    for verdict, (colour, marker) in _VERDICT_STYLES.items():
        if (rows := (frame["verdict"] == verdict).to_numpy()).any():
            axes.hlines(places[rows], low[rows], high[rows], color=colour)
            axes.plot(value[rows], places[rows], marker, color=colour, ms=4.5, label=verdict)
    axes.set_xlabel("difference, in points" if in_points else "difference")
    _legend_above(axes, len(_VERDICT_STYLES) + 1)
    return axes


def stacked(frame: pd.DataFrame, series: Mapping[str, str]) -> Axes:
    """Parts of a whole."""
    axes, places = _labelled_rows(frame)
    left = np.zeros(len(frame))
    # The series run from good to bad. With fewer of them, the bad ones still keep their colours.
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
    axes, places = _labelled_rows(frame)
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
    axes = new_axes(3.8)
    numbers = counts.index.to_numpy(dtype=int)
    step = math.ceil((np.ptp(numbers) + 1) / _MAX_BINS)
    edges = np.arange(numbers.min(), numbers.max() + step + 1, step) - 0.5
    parts = counts.to_numpy(dtype=float) / counts.sum()
    axes.hist(numbers, edges.tolist(), weights=parts, color=COLOURS[0], rwidth=0.85)
    axes.set(xlabel=f"{unit}, in steps of {step}" if step > 1 else unit, ylabel=whole)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(as_percent)
    axes.grid(axis="y")
    return axes


def heat_map(rates: pd.DataFrame, fair: pd.DataFrame | None) -> Axes:
    """Rates, each written in its square. With `fair`, colour shows the distance from that."""
    rows, columns = rates.shape
    labels_width = 0.5 + _LETTER_WIDTH * max(map(len, rates.index))
    longest = (
        0.9 * _LETTER_WIDTH * max(len(line) for name in rates.columns for line in name.split("\n"))
    )
    upright = labels_width + longest * columns > _MAX_HEAT_MAP_WIDTH
    width = max(_WIDTH, labels_width + (0.34 if upright else max(longest, 0.34)) * columns)
    names = [name.replace("\n", ", ") if upright else name for name in rates.columns]
    names_height = _LETTER_WIDTH * max(map(len, names)) if upright else 0
    axes = new_axes(1.9 + 0.28 * rows + names_height, width)
    if fair is None:
        image = axes.imshow(rates, cmap="viridis", vmin=0, vmax=1, aspect="auto")
    else:
        # The scale spans at least 10 points each way, so that noise stays pale.
        extent = max(0.1, float(np.nanmax(np.abs((rates - fair).to_numpy()))))
        image = axes.imshow(rates - fair, cmap="RdBu", vmin=-extent, vmax=extent, aspect="auto")
        axes.set_xlabel("blue: above a fair share; red: below it", color=GREY)
    axes.set_xticks(range(columns), names, rotation=90 if upright else 0, fontsize=9)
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


def _draw_lines(axes: Axes, lines: Lines, marked: bool = False) -> None:
    """Each line lies in the band of its interval."""
    styles = zip(cycle(COLOURS), cycle(_DASHES), cycle(_MARKERS))
    for (name, line), (colour, dash, marker) in zip(lines.items(), styles, strict=False):
        dotted = len(line) == 1 or (marked and len(line) <= _MAX_MARKED_POINTS)
        low, high = line["value_low"], line["value_high"]
        axes.fill_between(line.index, low, high, color=colour, alpha=0.13, lw=0)
        style = dash + marker if dotted else dash
        axes.plot(line["value"], style, color=colour, lw=1.8, ms=4.5, label=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.grid()


def _line_legend(axes: Axes) -> None:
    handles = axes.get_lines() + list(axes.patches)
    names = [str(handle.get_label()) for handle in handles]
    if len(names) > 1:
        letters = sum(len(name) + _HANDLE_LETTERS for name in names)
        columns = math.ceil(len(names) / math.ceil(letters / _LEGEND_LETTERS))
        axes.legend(handles, names, loc="lower right", bbox_to_anchor=(1, 1), ncols=columns)


def cumulative(lines: Lines, clocks: Sequence[int], unit: str) -> Axes:
    """The fraction of the games that have reached something by each round."""
    axes = new_axes(4.4)
    _draw_lines(axes, lines)
    if len(set(clocks)) == 1:
        axes.axvline(clocks[0], color="black", lw=1, label="clock")
    elif clocks:
        axes.axvspan(min(clocks), max(clocks), color=GREY, alpha=0.15, lw=0, label="clocks")
    axes.set(xlabel=unit, ylabel="of all games", ylim=(-0.01, 1.01))
    axes.margins(x=0)
    axes.yaxis.set_major_formatter(as_percent)
    _line_legend(axes)
    return axes


def curves(
    lines: Lines, across: str, up: str, percent: bool, fair: "pd.Series[float] | None"
) -> Axes:
    """A figure against a numeric axis."""
    axes = new_axes(4.2)
    _draw_lines(axes, lines, marked=True)
    if fair is not None:
        axes.plot(fair, color=GREY, lw=1, label="fair share")
    axes.set(xlabel=across, ylabel=up)
    if percent:
        axes.yaxis.set_major_formatter(as_percent)
    _line_legend(axes)
    return axes


def trends(panes: Mapping[str, Lines], unit: str) -> Axes:
    """A pane for each figure, one above another."""
    figure = Figure(figsize=(_WIDTH, 1.4 + 1.6 * len(panes)), layout="constrained")
    stack: list[Axes] = list(figure.subplots(len(panes), sharex=True, squeeze=False)[:, 0])
    for axes, (name, lines) in zip(stack, panes.items(), strict=True):
        _draw_lines(axes, lines)
        axes.set_ylabel(name)
        axes.set_ylim(bottom=0)
        axes.margins(x=0.01)
    stack[-1].set_xlabel(unit)
    _line_legend(stack[0])
    return stack[0]
