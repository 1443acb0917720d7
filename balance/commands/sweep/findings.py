"""The findings of `balance sweep`: the leading figure, and whether the win shares are fair.

What each axis does is in axis_effects.py.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from balance.commands.sweep.axis_effects import axis_statements
from balance.core.scorecard import DEFAULT_MARGIN, Figure, Panel
from balance.inputs.names import listed
from balance.report import formatting
from balance.report.findings import Findings, Statement, Summary
from balance.report.formatting import capital
from balance.report.sections import Section, sections_of
from balance.report.tables import panel_tiles, ranking_of
from balance.runs.run import Run
from balance.stats.averages import averaged
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts

_MAX_UNFAIR_SENTENCES = 4
_FOOTNOTE = (
    "The largest findings come first. Each is an average over the options that it does not name, "
    "so one set-up may go against it."
)


def sweep_findings(run: Run, with_titles: bool) -> Findings:
    sections = sections_of(run, with_titles)
    return Findings(
        csv_files={"results": run.results},
        prints_cells=True,
        summaries=partial(_summaries, sections),
        footnote=_FOOTNOTE if any(len(section.cells) > 1 for section in sections) else "",
    )


def _summaries(sections: list[Section]) -> Iterator[Summary]:
    for section in sections:
        yield Summary(
            statements=[*_fairness_statements(section), *axis_statements(section)],
            heading=section.question if len(sections) > 1 else "",
            caption=section.caption(),
            opening=_overall(section),
            tiles=panel_tiles(section, section.panels[0]),
        )


def _overall(section: Section) -> str:
    """Nothing if the leading figure is a share, since the statements on fairness give that."""
    if section.panels[0].fair:
        return ""
    figure, cells = section.lead, len(section.cells)
    (row,) = averaged(section.cells, [], [figure.column]).to_dict("records")
    mean = formatting.with_interval(figure, Estimate.from_row(row, figure.column))
    amount = f"is {mean}" if cells == 1 else f"averages {mean} over {cells:,} set-ups"
    return f"{capital(formatting.subject(figure))} {amount}."


class _Share(NamedTuple):
    """The win share of a seat, a team or a named row such as a character."""

    subject: str
    figure: Figure
    share: Estimate
    fair: float

    @property
    def edge(self) -> Estimate:
        return self.share.minus(self.fair)

    def __str__(self) -> str:
        share = formatting.with_interval(self.figure, self.share)
        fair = formatting.with_unit(self.figure, self.fair)
        return f"{self.subject} is {share}, against a fair {fair}"


def _fairness_statements(section: Section) -> Iterator[Statement]:
    for panel in section.panels:
        if panel.fair:
            yield from _panel_fairness(section, panel)
    for chart in section.charts:
        if chart.noun and chart.fair and (ranking := ranking_of(section, chart)):
            ((column, name),) = chart.series.items()
            shares = [
                _Share(
                    f"{row['label']}'s {name}",
                    ranking.figure,
                    Estimate.from_row(row, column),
                    row[chart.fair],
                )
                for row in ranking.rows.to_dict("records")
            ]
            topic = f"{capital(chart.noun)} (observed)"
            yield _fairness(topic, chart.noun, shares, names_cards=True)


def _panel_fairness(section: Section, panel: Panel) -> Iterator[Statement]:
    """Cells with different figures, as with different numbers of players, are judged apart."""
    cells = section.cells_with(panel.columns)
    for _, alike in cells.groupby([cells[column].isna() for column in panel.columns], sort=False):
        figures = [section.figures[c] for c in panel.columns if alike[c].notna().all()]
        (mean,) = averaged(alike, [], [*panel.columns, panel.fair]).to_dict("records")
        shared = [
            section.phrase(axis, alike[axis].iloc[0])
            for axis in section.varied
            if alike[axis].nunique() == 1
        ]
        topic = ", ".join([panel.title.removesuffix(" (%)"), *shared])
        on_average = _fairness(topic, "share", _shares(mean, figures, panel.fair))
        if on_average.size or len(alike) == 1:
            yield on_average
        else:
            yield _unfair_setups(topic, section, alike, figures, panel.fair) or on_average


def _shares(row: Mapping[Any, Any], figures: list[Figure], fair: str) -> list[_Share]:
    return [
        _Share(formatting.subject(figure), figure, Estimate.from_row(row, figure.column), row[fair])
        for figure in figures
    ]


def _fairness(topic: str, noun: str, shares: list[_Share], names_cards: bool = False) -> Statement:
    # Rounding keeps two equal and opposite edges in the order given.
    shares = sorted(shares, key=lambda share: -round(abs(share.edge.value), 9))
    judged = verdicts([share.edge for share in shares])
    unfair = [share for share, verdict in zip(shares, judged, strict=True) if verdict == DIFFERENT]
    if not unfair:
        verdict = f"No {noun} is clearly unfair"
        if set(judged) == {EQUIVALENT}:
            verdict = f"Every {noun} is within {formatting.points(DEFAULT_MARGIN)} of fair"
        return Statement(topic, [f"{verdict}. Furthest from fair: {shares[0]}."], 0, names_cards)
    sentences = [capital(f"{share}.") for share in unfair[:_MAX_UNFAIR_SENTENCES]]
    if others := [share.subject for share in unfair[_MAX_UNFAIR_SENTENCES:]]:
        sentences.append(f"Also unfair, though less so: {formatting.short_list(others)}.")
    return Statement(topic, sentences, abs(unfair[0].edge.value), names_cards)


def _unfair_setups(
    topic: str, section: Section, cells: pd.DataFrame, figures: list[Figure], fair: str
) -> Statement | None:
    """Set-ups that are unfair in opposite ways look fair on average."""
    rows = cells.to_dict("records")
    shares = [(row, share) for row in rows for share in _shares(row, figures, fair)]
    judged = verdicts([share.edge for _, share in shares])
    unfair = [pair for pair, verdict in zip(shares, judged, strict=True) if verdict == DIFFERENT]
    if not unfair:
        return None
    row, worst = max(unfair, key=lambda pair: abs(pair[1].edge.value))
    count = len({row["cell"] for row, _ in unfair})
    where = listed([section.phrase(axis, row[axis]) for axis in section.varied], "and")
    sentence = (
        f"The average hides it, but shares are unfair in {count:,} of {len(rows):,} set-ups. "
        f"With {where}, {worst}."
    )
    return Statement(topic, [sentence], abs(worst.edge.value))
