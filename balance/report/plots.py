"""Chooses the plots that fit a section's axes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import pandas as pd
from matplotlib.axes import Axes

from balance.analysis.averages import averaged, boss_fell_by_round
from balance.report import charts
from balance.report.figures import FAIR_SHARE, PLAYER_SHARE, Figure
from balance.report.sections import Section

_MOST_HEAT_MAP_COLUMNS = 24
_MOST_HEAT_MAP_ROWS = 80
_MOST_CARDS = 15
_WITHOUT_INTERVALS = ("endings", "boss-by-round", "purchases", "falls")
_ENDINGS = {
    "win_rate": "win",
    "late_rate": "boss fell late",
    "last_standing_rate": "last one standing",
    "wipe_rate": "wipe",
    "unfinished_rate": "unfinished",
}

# A chart with its title, or None where the section has nothing for it.
Drawing = tuple[Axes, str] | None


@dataclass(frozen=True)
class Plot:
    filename: str
    title: str
    png: bytes


def plots_of(section: Section) -> Iterator[Plot]:
    drawings: dict[str, Callable[[Section], Drawing]] = {
        "heat-map": _heat_map,
        "player-1": _player,
        "seats": _seats,
        "characters": _characters,
        "win-rate": _win_rate,
        "endings": _endings,
        "boss-by-round": _boss_by_round,
        "purchases": _purchases,
        "falls": _falls,
    }
    prefix = f"{section.goal}-" if section.run.results["goal"].nunique() > 1 else ""
    for name, draw in drawings.items():
        with charts.house_style():
            if not (drawing := draw(section)):
                continue
            axes, title = drawing
            png = charts.to_png(axes, title, section.caption(name not in _WITHOUT_INTERVALS))
        yield Plot(f"{prefix}{name}.png", title, png)


def _scope(section: Section) -> str:
    return "" if section.lists_cells else ", averaged over cells"


def _heat_map(section: Section) -> Drawing:
    if len(section.varied) < 2:
        return None
    down, across = _heat_map_axes(section)
    figure = section.headline
    columns = [figure.column, FAIR_SHARE.column]
    frame = averaged(section.cells, [*down, *across], columns).reset_index()
    frame["row"] = frame[down].agg(", ".join, axis=1)
    frame["column"] = frame[across].agg("\n".join, axis=1)
    rates, fair = (
        frame.pivot(index="row", columns="column", values=column)
        .reindex(index=frame["row"].unique(), columns=frame["column"].unique())
        .rename_axis(index=", ".join(down), columns=", ".join(across))
        for column in columns
    )
    rest = [axis for axis in section.varied if axis not in down + across]
    margin = figure.margin(figure.margins(frame).max())
    title = f"{figure.title} (%, each within {margin})"
    title += f", averaged over {' and '.join(rest)}" if rest else ""
    return charts.heat_map(rates, fair if section.shares else None), title


def _heat_map_axes(section: Section) -> tuple[list[str], list[str]]:
    """The longest axis goes down, the next across, and the others wherever there is room."""
    first, second, *others = sorted(section.varied, key=lambda axis: -len(section.values(axis)))
    down, across = [first], [second]
    for axis in others:
        for side, room in ((across, _MOST_HEAT_MAP_COLUMNS), (down, _MOST_HEAT_MAP_ROWS)):
            if len(section.cells[[*side, axis]].drop_duplicates()) <= room:
                side.append(axis)
                break
    return sorted(down, key=section.varied.index), sorted(across, key=section.varied.index)


def _player(section: Section) -> Drawing:
    if PLAYER_SHARE not in section.shares:
        return None
    return _shares(section, [PLAYER_SHARE]), f"{PLAYER_SHARE.title}{_scope(section)}"


def _seats(section: Section) -> Drawing:
    seats = [figure for figure in section.shares if figure not in (PLAYER_SHARE, FAIR_SHARE)]
    return (_shares(section, seats), f"Win share by seat{_scope(section)}") if seats else None


def _shares(section: Section, figures: list[Figure]) -> Axes:
    frame = section.overview([figure.column for figure in (*figures, FAIR_SHARE)])
    return charts.dots(frame, {f.column: f.short for f in figures}, FAIR_SHARE.column)


def _characters(section: Section) -> Drawing:
    table = section.table("characters")
    if not section.shares or table is None:
        return None
    frame = averaged(table, ["card", "name"], ["share", "fair_share"]).reset_index()
    frame = frame.assign(label=_card_labels(frame)).sort_values("share", ascending=False)
    title = "Win share by character" + ", averaged over cells" * (len(section.cells) > 1)
    return charts.dots(frame, {"share": "win share"}, "fair_share"), title


def _win_rate(section: Section) -> Drawing:
    series = {"win_rate": "within the clock (win)", "boss_fell_rate": "at any time"}
    frame = section.overview(list(series))
    return charts.dots(frame, series), f"How often the boss fell{_scope(section)}"


def _endings(section: Section) -> Drawing:
    frame = section.overview(list(_ENDINGS))
    return charts.stacked(frame, _ENDINGS), f"How games ended (%){_scope(section)}"


def _boss_by_round(section: Section) -> Drawing:
    lengths = section.table("lengths")
    if lengths is None:
        return None
    clocks = list(section.cells["round_limit"])
    # A few stragglers would stretch the axis, so it ends once nearly every boss has fallen.
    overall = boss_fell_by_round(lengths, int(lengths["rounds"].max()))
    last = max(*clocks, int((overall < 0.995 * overall.max()).sum())) + 2
    axis = section.short_axis(len(charts.COLOURS))
    groups = section.cells.groupby(axis, sort=False) if axis else [("all games", section.cells)]
    lines = {
        str(name): boss_fell_by_round(lengths[lengths["cell"].isin(cells["cell"])], last)
        for name, cells in groups
    }
    title = "Games in which the boss has fallen, by round" + (f" and {axis}" if axis else "")
    return charts.curves(lines, clocks), title


def _purchases(section: Section) -> Drawing:
    title = "The cards that bots bought most (observed, not their worth)"
    return _top_cards(section, "purchases", "copies", title)


def _falls(section: Section) -> Drawing:
    return _top_cards(section, "falls", "falls", "The cards that felled the most characters")


def _top_cards(section: Section, name: str, column: str, title: str) -> Drawing:
    if (table := section.table(name)) is None:
        return None
    totals = table.groupby(["card", "name"])[column].sum().nlargest(_MOST_CARDS)
    frame = (totals / section.cells["games"].sum()).reset_index()
    unit = f"{column} per game" + ", over all cells" * (len(section.cells) > 1)
    return charts.bars(frame.assign(label=_card_labels(frame)), column, unit), title


def _card_labels(frame: pd.DataFrame) -> "pd.Series[str]":
    shared = frame["name"].duplicated(keep=False)
    return frame["name"].mask(shared, frame["name"] + " (" + frame["card"] + ")")
