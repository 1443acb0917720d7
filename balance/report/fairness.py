"""Says whether any seat, team or named row wins more or less than its fair share."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from balance.core.scorecard import DEFAULT_MARGIN, Figure, Panel
from balance.inputs.names import listed
from balance.report import figures, sentences
from balance.report.findings import Point
from balance.report.points import points
from balance.report.rankings import rank
from balance.report.sections import Section
from balance.report.sentences import capital, estimate_in
from balance.stats.averages import averaged
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts

_MOST_TO_TELL = 4


class _Share(NamedTuple):
    subject: str
    figure: Figure
    share: Estimate
    fair: float

    @property
    def edge(self) -> Estimate:
        return Estimate(*(number - self.fair for number in self.share))

    def __str__(self) -> str:
        share, fair = sentences.level(self.figure, self.share), self.fair
        return f"{self.subject} is {share}, against a fair {figures.number(self.figure, fair)}%"


def fairness_points(section: Section) -> Iterator[Point]:
    for panel in section.panels:
        if panel.fair:
            yield from _of_panel(section, panel)
    for chart in section.charts:
        if chart.noun and chart.fair and (ranking := rank(section, chart)):
            ((column, name),) = chart.series.items()
            shares = [
                _Share(
                    f"{row['label']}'s {name}", ranking.figure, estimate_in(row, column),
                    row[chart.fair],
                )
                for row in ranking.rows.to_dict("records")
            ]  # fmt: skip
            yield _point(f"{capital(chart.noun)} (observed)", chart.noun, shares, names_cards=True)


def _of_panel(section: Section, panel: Panel) -> Iterator[Point]:
    """Cells that have different figures, as tables of different sizes do, are judged apart."""
    cells = section.having(panel.columns)
    for _, alike in cells.groupby([cells[column].isna() for column in panel.columns], sort=False):
        shown = [section.figures[c] for c in panel.columns if alike[c].notna().all()]
        mean = averaged(alike.assign(all=0), ["all"], [*panel.columns, panel.fair])
        topic = ", ".join([panel.title.removesuffix(" (%)"), *_what_sets_apart(section, alike)])
        point = _point(topic, "share", _shares(mean.to_dict("records")[0], shown, panel.fair))
        if point.size or len(alike) == 1:
            yield point
        else:
            yield _with_exceptions(point, section, alike, shown, panel.fair)


def _shares(row: Mapping[Any, Any], shown: list[Figure], fair: str) -> list[_Share]:
    return [_Share(sentences.subject(f), f, estimate_in(row, f.column), row[fair]) for f in shown]


def _with_exceptions(
    point: Point, section: Section, cells: pd.DataFrame, shown: list[Figure], fair: str
) -> Point:
    """Set-ups that are unfair in opposite ways look fair on average."""
    rows = cells.to_dict("records")
    shares = [(row, share) for row in rows for share in _shares(row, shown, fair)]
    judged = verdicts([share.edge for _, share in shares])
    unfair = [pair for pair, verdict in zip(shares, judged, strict=True) if verdict == DIFFERENT]
    if not unfair:
        return point
    row, worst = max(unfair, key=lambda pair: abs(pair[1].edge.value))
    count = len({row["cell"] for row, _ in unfair})
    where = listed([section.phrase(axis, row[axis]) for axis in section.varied], "and")
    text = (
        f"The average hides it, but shares are unfair in {count:,} of {len(rows):,} set-ups. "
        f"With {where}, {worst}."
    )
    return Point(point.topic, [text], abs(worst.edge.value))


def _what_sets_apart(section: Section, cells: pd.DataFrame) -> Iterator[str]:
    for axis in section.varied:
        if cells[axis].nunique() == 1:
            yield section.phrase(axis, cells[axis].iloc[0])


def _point(topic: str, noun: str, shares: list[_Share], names_cards: bool = False) -> Point:
    shares = sorted(shares, key=lambda share: -round(abs(share.edge.value), 9))
    judged = verdicts([share.edge for share in shares])
    unfair = [share for share, verdict in zip(shares, judged, strict=True) if verdict == DIFFERENT]
    if not unfair:
        verdict = f"No {noun} is shown to be unfair"
        if set(judged) == {EQUIVALENT}:
            verdict = f"Every {noun} is within {points(DEFAULT_MARGIN)} of fair"
        return Point(topic, [f"{verdict}. At the furthest, {shares[0]}."], 0, names_cards)
    texts = [capital(f"{share}.") for share in unfair[:_MOST_TO_TELL]]
    if more := unfair[_MOST_TO_TELL:]:
        texts.append(f"Also unfair, by less: {sentences.some_of([s.subject for s in more])}.")
    return Point(topic, texts, abs(unfair[0].edge.value), names_cards)
