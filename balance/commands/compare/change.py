"""Says one change in words: what it was, and what it did."""

from collections.abc import Iterable, Iterator
from itertools import chain

import pandas as pd
from scipy.special import stdtrit

from balance.commands.shared.differences import Row
from balance.core.experiment import Contrast
from balance.core.scorecard import Figure
from balance.report import formatting
from balance.report.sections import readable
from balance.runs.run import Run
from balance.stats.intervals import TAIL, Estimate
from balance.stats.verdicts import DIFFERENT, EQUIVALENT, unpaired_difference

# A figure must change by this part of its size to be worth telling.
_NOTICEABLE = 0.05
_KINDS = ("rate", "share", "mean", "ratio", "median")


def what_it_did(run: Run, row: Row, figure: Figure) -> str:
    """`row` is one of the run's differences."""
    legend, axis = run.record.header.legend, row["axis"]
    old, new = (readable(legend, axis, row[side]) for side in ("baseline", "value"))
    noun = legend.noun(axis)
    before, after = (formatting.rounded(figure, row[side]) for side in ("baseline_level", "level"))
    subject, way = formatting.subject(figure), "raises" if row["difference"] > 0 else "lowers"
    if before == after:
        before, after = (formatting.with_unit(figure, row[s]) for s in ("baseline_level", "level"))
    effect = {
        DIFFERENT: f"{way} {subject} from {before} to {after}",
        EQUIVALENT: f"leaves {subject} much the same",
    }.get(row["verdict"], f"does not clearly change {subject}")
    return f"Changing the {noun} from {old} to {new} {effect}"


def side_effects(run: Run, contrast: Contrast) -> list[tuple[str, str]]:
    """The other leading figures that clearly moved, the most first: in brief, and in full."""
    scorecard = run.record.cells[run.experiment.cells_of(contrast.variant)[0]].scorecard
    panels = [list(_changes(run, contrast, panel.columns)) for panel in scorecard.panels]
    # Within a panel the order stays, so that "bought" is told before "used".
    panels.sort(key=lambda changes: -max((size for size, *_ in changes), default=0))
    told = []
    for _, figure, before, after, change in chain(*panels):
        title = formatting.title(figure)
        name, comma, event = title.rpartition(", ")
        subject = f"{name} {event}" if comma else formatting.subject(figure).removeprefix("the ")
        old, new = (formatting.with_unit(figure, level) for level in (before, after))
        brief = f"{subject} goes from {old} to {new}"
        told.append((brief, f"{formatting.capital(brief)}: {formatting.change(figure, change)}."))
    return told


def _changes(
    run: Run, contrast: Contrast, columns: Iterable[str]
) -> Iterator[tuple[float, Figure, float, float, Estimate]]:
    sides = [run.experiment.cells_of(variant) for variant in (contrast.baseline, contrast.variant)]
    before, after = (run.results[run.results["cell"].isin(cells)] for cells in sides)
    scorecard = run.record.cells[sides[1][0]].scorecard
    for figure in map(scorecard.figure, columns):
        if (
            figure.column == contrast.figure
            or figure.kind not in _KINDS
            or len(before) != len(after)
        ):
            continue
        old, new = before[figure.column].mean(), after[figure.column].mean()
        change = _difference(before, after, figure.column)
        size = abs(new - old) / (1 if figure.percent else max(abs(old), abs(new), 1))
        if (change.low > 0 or change.high < 0) and size >= _NOTICEABLE:
            yield size, figure, old, new, change


def _difference(before: pd.DataFrame, after: pd.DataFrame, column: str) -> Estimate:
    """Each row is a search, so with several the interval must cover their variation too."""
    pairs = zip(before.to_dict("records"), after.to_dict("records"), strict=True)
    each = pd.DataFrame(
        unpaired_difference(Estimate.from_row(new, column), Estimate.from_row(old, column))
        for old, new in pairs
    )
    value, low, high = each.mean()
    if len(each) == 1:
        return Estimate(value, low, high)
    between = stdtrit(len(each) - 1, 1 - TAIL) * each["value"].sem()
    half_width = max(between, (high - low) / 2 / len(each) ** 0.5)
    return Estimate(value, value - half_width, value + half_width)
