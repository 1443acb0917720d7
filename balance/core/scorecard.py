"""How a game says which figures a cell has, and which of them to show.

It is plain data and is stored with the run, so reading a run needs no game.

Counts are named "table:label". A table's name alone is the sum of all its labels, and in a `Table`
the label * stands for the row's own.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

GAMES = "totals:games"
# The least difference in a rate or share that matters, unless the user says otherwise.
DEFAULT_MARGIN = 0.03

Kind = Literal[
    "count",  # total
    "quotient",  # total / over, with no interval
    "rate",  # the part of `over` games in which something happened
    "share",  # the mean part of a whole, which counts `per`, in `over` games
    "mean",  # total / over
    "median",  # of the tables in `total`, which count games by a number
    "ratio",  # total / over, where both vary from game to game
    "ratio_share",  # the same, of parts of a whole that counts `per`
]


@dataclass(frozen=True)
class Figure:
    """A column of results, and the counts that it is made from."""

    column: str
    kind: Kind
    # These are added up.
    total: tuple[str, ...]
    over: str = GAMES
    # A further, constant divisor.
    per: int = 1
    # Sums over games: of the total's square, of the square of `over`, and of their product.
    squares: str = ""
    over_squares: str = ""
    cross: str = ""
    may_be_negative: bool = False
    # Makes a median another quantile.
    quantile: float = 0.5
    # For people: in full, and at the head of a narrow column.
    title: str = ""
    heading: str = ""
    percent: bool = False
    decimals: int = 1


@dataclass(frozen=True)
class Table:
    """Rows of a tidy table. Several of one name are stacked."""

    name: str
    # The column for each row's label: a whole number, or with `named` an id that has a name.
    key: str
    figures: tuple[Figure, ...]
    # The rows are these labels, or else those that the `source` table has counted.
    labels: tuple[str, ...] = ()
    source: str = ""
    named: bool = False
    most_first: bool = False
    constants: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    """Headline figures that are shown side by side."""

    title: str
    columns: tuple[str, ...]
    # What the headings mean.
    key: str = ""
    # The column that says what the others would be in a fair game.
    fair: str = ""


ChartKind = Literal[
    # Of the results:
    "dots",  # figures with their intervals
    "stacked",  # rates that add up to 1
    # Of a tidy table:
    "ranking",  # a rate or share for each named row
    "top",  # the named rows with the highest counts, per game
    "histogram",  # how the counts spread over the rows' numbers
    "by_round",  # the part of all games that the rows in `only` have reached, against the clock
    "trend",  # each figure against the rows' numbers, while the row's `games` are not too few
]


@dataclass(frozen=True)
class Chart:
    name: str
    kind: ChartKind
    title: str
    # column -> its name in the chart
    series: dict[str, str]
    table: str = ""
    fair: str = ""
    # What the horizontal axis measures.
    unit: str = ""
    # column -> the values to keep
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Whether the terminal prints this ranking too.
    headline: bool = False
    # The heading that it goes under on the page, if not with the leading figures.
    topic: str = ""
    # What a ranking's rows are. With this and `fair`, the findings say which are unfair.
    noun: str = ""


@dataclass(frozen=True)
class Scorecard:
    question: str = ""
    figures: tuple[Figure, ...] = ()
    # The results start with these columns, which stay empty where a cell has no such figure.
    first_columns: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    panels: tuple[Panel, ...] = ()
    charts: tuple[Chart, ...] = ()
    # Panels that only the page shows, each under the topic of its title.
    asides: tuple[Panel, ...] = ()
    # What helps to pick among the values of the legend's featured axis.
    guide: Panel | None = None
    # What a set-up is called whose leading figure is the lowest, and the highest.
    extremes: tuple[str, str] | None = None
    # What must be said wherever these figures are shown.
    caveat: str = ""
    # term -> meaning
    glossary: dict[str, str] = field(default_factory=dict)
    # A count -> what the reader is told if it stays near 0.
    if_absent: dict[str, str] = field(default_factory=dict)

    @property
    def lead(self) -> Figure:
        """The figure that answers the question: the first of the first panel."""
        return self.figure(self.panels[0].columns[0])

    def figure(self, column: str) -> Figure:
        return next(figure for figure in self.figures if figure.column == column)


# Figures and tables that any game may have, made from counts with the usual names.


def squared(count: str) -> str:
    table, _, label = count.partition(":")
    return f"{count}_squared" if table == "totals" else f"{table}_squared:{label}"


def figure_of(
    column: str, kind: Kind, count: str, title: str, heading: str, per: int = 1
) -> Figure:
    percent = kind in ("rate", "share", "ratio_share")
    squares = squared(count) if kind != "rate" else ""
    return Figure(
        column, kind, (count,), per=per, squares=squares, title=title, heading=heading,
        percent=percent,
    )  # fmt: skip


def small_mean(column: str, total: str, title: str, heading: str, per: int = 1) -> Figure:
    return replace(figure_of(column, "mean", f"totals:{total}", title, heading, per), decimals=2)


def total(name: str) -> Figure:
    return Figure(name, "count", (f"totals:{name}",))


def ending_rate(ending: str) -> Figure:
    title = ending.replace("_", " ").capitalize()
    return figure_of(f"{ending}_rate", "rate", f"ending:{ending}", f"{title} rate", f"{ending} %")


def length(unit: str, endings: tuple[str, ...]) -> tuple[Figure, Figure]:
    """The mean and the median, in rounds or seconds."""
    lengths = tuple(f"length/{ending}" for ending in endings)
    return (
        figure_of(f"mean_{unit}", "mean", "totals:rounds", f"Mean {unit}", f"mean\n{unit}"),
        Figure(
            f"median_{unit}", "median", lengths, title=f"Median {unit}", heading=f"median\n{unit}"
        ),
    )


def histogram(name: str, source: str, key: str, column: str) -> Table:
    return Table(name, key, (Figure(column, "count", (f"{source}:*",)),), source=source)


def lengths(unit: str, endings: tuple[str, ...]) -> list[Table]:
    return [
        replace(histogram("lengths", f"length/{end}", unit, "games"), constants={"ending": end})
        for end in endings
    ]
