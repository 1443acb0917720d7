"""How a game says which figures a cell has, and which of them to show.

It is plain data and is stored with the run, so reading a run needs no game.

Counts are named "table:label". A table's name alone is the sum of all its labels, and in a `Table`
the label * stands for the row's own.
"""

from dataclasses import dataclass, field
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

    @property
    def lead(self) -> Figure:
        """The figure that answers the question: the first of the first panel."""
        return self.figure(self.panels[0].columns[0])

    def figure(self, column: str) -> Figure:
        return next(figure for figure in self.figures if figure.column == column)
