"""The findings of `balance compare`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from balance.commands.compare.result import Comparison
from balance.commands.shared.differences import Row, compared_figure, difference_findings
from balance.core.cells import NONE
from balance.inputs.names import listed
from balance.report.findings import Findings
from balance.report.sections import readable
from balance.runs.run import Run
from balance.stats.differences import label_columns

_MAX_CONCLUSIONS = 24


def comparison_findings(run: Run, with_titles: bool) -> Findings:
    standings = Comparison(run).standings
    findings = difference_findings(run, with_titles, partial(_pair, run, with_titles))
    conclusions = list(_conclusions(run, with_titles, standings))
    if len(conclusions) > _MAX_CONCLUSIONS:
        conclusions = ["standings.csv says which values are tied for lowest and for highest."]
    csv_files = findings.csv_files | {"standings": standings}
    return replace(findings, conclusions=conclusions, csv_files=csv_files, prints_cells=True)


def _other_axes(run: Run) -> list[str]:
    return [label for label in label_columns(run.experiment) if label in run.axes]


def _value(run: Run, with_titles: bool, axis: str, value: str) -> str:
    """A scenario's name is clear alone, but "on" or "80" needs its axis."""
    legend = run.record.header.legend
    text = readable(legend, axis, value, with_titles)
    unclear = axis in legend.units or (text == value and axis in legend.unremarkable)
    return f"{axis} {text}" if unclear else text


def _where(run: Run, with_titles: bool, row: Row) -> str:
    axes = [axis for axis in _other_axes(run) if row[axis] not in ("", NONE)]
    return f" ({', '.join(_value(run, with_titles, a, row[a]) for a in axes)})" if axes else ""


def _pair(run: Run, with_titles: bool, row: Row) -> str:
    baseline = readable(run.record.header.legend, row["axis"], row["baseline"], with_titles)
    value = _value(run, with_titles, row["axis"], row["value"])
    return f"{value} against {baseline}{_where(run, with_titles, row)}"


def _conclusions(run: Run, with_titles: bool, standings: pd.DataFrame) -> Iterator[str]:
    figure, legend = compared_figure(run), run.record.header.legend
    # A scorecard's own words, such as "hardest", fit only its leading figure.
    extremes = (
        cell.scorecard.extremes for cell in run.record.cells if cell.scorecard.lead == figure
    )
    words = next(filter(None, extremes), ("lowest", "highest"))
    for _, group in standings.groupby(["axis", *_other_axes(run)], sort=False):
        first = group.to_dict("records")[0]
        lowest, highest = (
            [readable(legend, first["axis"], v, with_titles) for v in group["value"][tied]]
            for tied in (group["tied_for_lowest"], group["tied_for_highest"])
        )
        start = f"By {first['axis']}{_where(run, with_titles, first)}"
        if len(lowest) == len(highest) == len(group):
            yield f"{start}: none is clearly the {words[0]} or the {words[1]}."
        else:
            yield f"{start}: {_extreme(lowest, words[0])}; {_extreme(highest[::-1], words[1])}."


def _extreme(names: list[str], word: str) -> str:
    return f"{listed(names, 'and')} {'is the' if len(names) == 1 else 'are tied for'} {word}"
