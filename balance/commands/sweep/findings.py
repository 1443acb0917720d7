"""The findings of `balance sweep`: its answer, and whether the win shares are fair.

The answer's words are in answer.py, and what each axis does is in axis_effects.py.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import pandas as pd

from balance.commands.sweep import answer
from balance.commands.sweep.axis_effects import axis_statements
from balance.commands.sweep.explorer import explorer_of
from balance.commands.sweep.ranking import Ranking, rankings_of
from balance.core.scorecard import DEFAULT_MARGIN, Figure, Panel
from balance.inputs.names import listed
from balance.report import formatting
from balance.report.findings import DotChart, Findings, Statement, Summary
from balance.report.formatting import capital
from balance.report.sections import Section, sections_of
from balance.report.tables import ranking_of
from balance.runs.run import Run
from balance.stats.averages import averaged
from balance.stats.intervals import Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, verdicts

_FINDINGS, _SENTENCES, _MAX_UNFAIR_SENTENCES = 3, 2, 4
_FOOTNOTE = (
    "The largest findings come first. Each is an average over the options that it does not name, "
    "so one set-up may go against it."
)


def sweep_findings(run: Run) -> Findings:
    sections = sections_of(run)
    rankings = [next(rankings_of(section)) for section in sections]
    headlines = [answer.headline(ranking) for ranking in rankings]
    # The most striking answer comes first.
    first, *others = sorted(range(len(sections)), key=lambda number: -headlines[number][1])
    more = (
        f"{sections[number].question.partition(':')[0]}: {headlines[number][0]}"
        for number in others
    )
    sentences = chain(
        answer.findings(rankings[first], sections[first].cells), _largest(sections[first])
    )
    return Findings(
        csv_files={"results": run.results},
        headline=headlines[first][0],
        title=sections[first].question,
        charts=[_chart(sections[n], rankings[n], bool(others)) for n in (first, *others)],
        conclusions=[*islice(sentences, _FINDINGS), *more],
        prints_cells=True,
        summaries=partial(_summaries, sections),
        footnote=_FOOTNOTE if any(len(section.cells) > 1 for section in sections) else "",
    )


def _chart(section: Section, ranking: Ranking, is_named: bool) -> DotChart:
    def named(each: Ranking) -> DotChart:
        chart = each.chart()
        name = section.question.partition(":")[0]
        return replace(chart, title=f"{name}. {chart.title}") if is_named else chart

    return replace(named(ranking), explorer=partial(explorer_of, section, named))


def _statements(section: Section) -> list[Statement]:
    return [*_fairness_statements(section), *axis_statements(section)]


def _largest(section: Section) -> Iterator[str]:
    for statement in sorted(_statements(section), key=lambda each: -each.size):
        yield f"{statement.topic}: {' '.join(statement.sentences[:_SENTENCES])}"


def _summaries(sections: list[Section]) -> Iterator[Summary]:
    for section in sections:
        yield Summary(_statements(section), section.question if len(sections) > 1 else "")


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
        noun = f"{answer.holders([figure.column for figure in figures])}'s share"
        on_average = _fairness(topic, noun, _shares(mean, figures, panel.fair))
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
