"""Figures and tables that any game may have, made from counts with the usual names."""

from dataclasses import replace

from balance.study.scorecard import Figure, Kind, Table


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
