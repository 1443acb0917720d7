"""Words the findings of `balance compare`."""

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
from balance.stats.differences import labels_of

_MOST_CONCLUSIONS = 24


def comparison_findings(run: Run, titled: bool = False) -> Findings:
    standings = Comparison(run).standings
    findings = difference_findings(run, partial(_pair, run, titled))
    conclusions = list(_conclusions(run, titled, standings))
    if len(conclusions) > _MOST_CONCLUSIONS:
        conclusions = ["standings.csv says which values are tied for lowest and for highest."]
    tables = findings.tables | {"standings": standings}
    return replace(findings, conclusions=conclusions, tables=tables, shows_cells=True)


def _other_axes(run: Run) -> list[str]:
    return [label for label in labels_of(run.experiment) if label in run.axes]


def _value(run: Run, titled: bool, axis: str, value: str) -> str:
    """A scenario's name speaks for itself, but "on" or "80" does not."""
    legend = run.record.header.legend
    text = readable(legend, axis, value, titled)
    obscure = axis in legend.units or (text == value and axis in legend.unremarkable)
    return f"{axis} {text}" if obscure else text


def _where(run: Run, titled: bool, row: Row) -> str:
    axes = [axis for axis in _other_axes(run) if row[axis] not in ("", NONE)]
    return f" ({', '.join(_value(run, titled, a, row[a]) for a in axes)})" if axes else ""


def _pair(run: Run, titled: bool, row: Row) -> str:
    baseline = readable(run.record.header.legend, row["axis"], row["baseline"], titled)
    value = _value(run, titled, row["axis"], row["value"])
    return f"{value} against {baseline}{_where(run, titled, row)}"


def _conclusions(run: Run, titled: bool, standings: pd.DataFrame) -> Iterator[str]:
    figure, legend = compared_figure(run), run.record.header.legend
    led = (cell.scorecard.extremes for cell in run.record.cells if cell.scorecard.lead == figure)
    words = next(filter(None, led), ("lowest", "highest"))
    for _, group in standings.groupby(["axis", *_other_axes(run)], sort=False):
        first = group.to_dict("records")[0]
        lowest, highest = (
            [readable(legend, first["axis"], v, titled) for v in group["value"][tied]]
            for tied in (group["tied_for_lowest"], group["tied_for_highest"])
        )
        start = f"By {first['axis']}{_where(run, titled, first)}"
        if len(lowest) == len(highest) == len(group):
            yield f"{start}: none is shown to be the {words[0]} or the {words[1]}."
        else:
            yield f"{start}: {_extreme(lowest, words[0])}; {_extreme(highest[::-1], words[1])}."


def _extreme(names: list[str], word: str) -> str:
    return f"{listed(names, 'and')} {'is the' if len(names) == 1 else 'are tied for'} {word}"
