"""Targets and answers in words, for the tables, the sentences and the plots of `balance tune`."""

from collections.abc import Mapping
from typing import Any

from balance.commands.tune.details import Answer, Target
from balance.commands.tune.result import MET, MISSED, OUT_OF_REACH, Tuned
from balance.inputs.names import listed
from balance.report import formatting
from balance.report.sections import readable
from balance.runs.progress import counted
from balance.stats.intervals import Estimate
from balance.stats.verdicts import INCONCLUSIVE

_TITLES = {"curve": "A difficulty curve", "market": "A market to order"}


def title_of(tuned: Tuned) -> str:
    job, (target, *more) = tuned.search.job, tuned.search.answers[0].targets
    if job in _TITLES or more:
        return _TITLES.get(job, "A set-up to order" if job == "ranking" else "A balance patch")
    return f"{target_label(tuned, target)}: tuning for {aim(tuned, target)}"


def target_label(tuned: Tuned, target: Target) -> str:
    if target.barred:
        return f"{target.subject} if barred"
    return formatting.title(tuned.figure(target.column))


def aim(tuned: Tuned, target: Target) -> str:
    figure = tuned.figure(target.column)
    if target.value is None:
        return f"fair - {100 * target.leeway:g} or more" if target.leeway else "a fair share"
    amount = formatting.with_unit(figure, target.value)
    return amount if target.leeway is None else f"{amount} or more"


def level_of(tuned: Tuned, answer: Answer, target: Target) -> str:
    """Nothing where it was not played."""
    if not (row := tuned.row(answer, target)):
        return ""
    return formatting.with_interval(tuned.figure(target.column), Estimate.from_row(row, "level"))


def shown(tuned: Tuned, axes: Mapping[Any, object]) -> list[str]:
    return [readable(tuned.run.record.header.legend, *pair) for pair in axes.items()]


def answer_in_words(tuned: Tuned, answer: Answer) -> str:
    named = tuned.named(answer.values)
    if tuned.search.job == "ranking":
        return ", ".join(shown(tuned, named))
    return listed([f"{axis} = {value}" for axis, value in named.items()], "and")


def headline(tuned: Tuned) -> str:
    search, first = tuned.search, tuned.search.answers[0]
    rows = [tuned.row(a, t) for a in search.chosen for t in tuned.targets(a)]
    if not all(rows):
        return "The run was stopped before its answer was confirmed."
    bands = [t.band for a in search.answers for t in tuned.targets(a)]
    near = sum(low <= row["miss"] <= high for row, (low, high) in zip(rows, bands, strict=False))
    if len(rows) == 1:
        figure = tuned.figure(first.targets[0].column)
        level = formatting.rounded(figure, rows[0]["level"])
        gives = f"{formatting.subject(figure)} is {level} with {_change(tuned)}"
        missed = tuned.verdict in (OUT_OF_REACH, MISSED)
        lead = (
            f"Nothing reaches {aim(tuned, first.targets[0])}: at best, "
            if tuned.verdict == OUT_OF_REACH
            else ""
        )
        tail = f", which misses {aim(tuned, first.targets[0])}" if missed and not lead else ""
        if tuned.verdict == INCONCLUSIVE:
            tail = ", though more games are needed to be sure"
        return formatting.capital(f"{lead}{gives}{tail}.")
    # The intervals, and so the verdicts, follow in the conclusions.
    verb = "meets" if tuned.verdict == MET else "seems to meet"
    how_many = f"all {len(rows)}" if near == len(rows) else f"{near} of its {len(rows)}"
    return f"{what_was_done(tuned)} {verb} {how_many} targets."


def _change(tuned: Tuned) -> str:
    if tuned.search.job == "ranking":
        return answer_in_words(tuned, tuned.search.answers[0])
    changes = [
        f"the {' of '.join(axis.replace('_', ' ').rsplit('.', 1)[::-1])} at {new}, from {old}"
        for axis, old, new in tuned.changes.itertuples(index=False)
    ]
    return listed(changes, "and") if changes else "nothing changed"


def what_was_done(tuned: Tuned) -> str:
    if tuned.search.job == "curve":
        return f"A curve of {len(tuned.search.answers)} difficulties"
    if not (changes := len(tuned.changes)):
        return "Unchanged, the game"
    swaps = tuned.search.job == "market"
    return (
        f"With {counted(changes // 2, 'swap') if swaps else counted(changes, 'change')}, the game"
    )
