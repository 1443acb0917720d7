"""Targets and answers in words, for the tables, the sentences and the plots of `balance tune`."""

from balance.commands.tune.details import Answer, Target
from balance.commands.tune.result import Tuned
from balance.inputs.names import listed
from balance.report import formatting
from balance.stats.intervals import Estimate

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


def answer_in_words(tuned: Tuned, answer: Answer) -> str:
    sign = " " if tuned.search.job == "ranking" else " = "
    return listed([f"{axis}{sign}{v}" for axis, v in tuned.named(answer.values).items()], "and")
