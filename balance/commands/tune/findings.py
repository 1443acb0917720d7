"""The findings of `balance tune`."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from balance.commands.tune import plots
from balance.commands.tune.details import ANSWER, DEADLIER, LONGER, TO_ORDER, Answer, Target
from balance.commands.tune.result import MET, MISSED, OUT_OF_REACH, Tuned
from balance.commands.tune.wording import (
    aim,
    answer_in_words,
    headline,
    level_of,
    shown,
    target_label,
    title_of,
)
from balance.inputs.names import listed
from balance.inputs.shell import quoted
from balance.report import formatting
from balance.report.findings import Findings, TextTable
from balance.report.sections import captions_of
from balance.resident_evil.grid.settings import ROUNDS
from balance.runs.run import Run
from balance.stats.intervals import Estimate
from balance.stats.verdicts import INCONCLUSIVE

_MAX_CANDIDATES_SHOWN = 25
# A step must add this many falls for each player, or rounds, to be called deadlier or longer.
_NOTICEABLE = {DEADLIER: 0.1, LONGER: 0.5}
_WIDER = {
    "market": "Tune those cards with --set, or start from another --scenario",
    "ranking": "Add --compose, to make a market for it",
}
# A saved file holds what these options did.
_IN_THE_FILE = ("rules", "add-pile", "swap-pile")
_VERDICT_KEY = (
    "met: the whole interval meets the target, even when it is widened to allow for trying again."
)


def tuning_findings(run: Run) -> Findings:
    tuned, captions = Tuned(run), captions_of(run)
    job, lone = tuned.search.job, len(tuned.search.answers[0].targets) == 1
    csv_files = {"answer": tuned.results, "response": tuned.response}
    tables, conclusions = [], [conclusion(tuned)]
    if job == "curve":
        tables.append(_curve_table(tuned))
        conclusions += _what_steps_do(tuned)
    elif job == "ranking":
        tables += [_search_table(tuned), _answers_table(tuned)]
    else:
        csv_files["patch"] = tuned.changes
        tables += [_search_table(tuned)] if lone and len(tuned.start) <= 3 else []
        tables += [_patch_table(tuned)] if len(tuned.changes) else []
        tables.append(_before_and_after(tuned))
    if len(tuned.by_setup):
        csv_files["by-set-up"] = tuned.by_setup
        tables.append(_setups_table(tuned))
        conclusions.append(_spread(tuned))
    if tuned.path.exists():
        conclusions.append(_how_to_play(tuned))
    return Findings(
        csv_files=csv_files,
        headline=headline(tuned),
        title=title_of(tuned),
        charts=list(plots.charts_of(tuned)),
        captions=captions,
        tables=tables,
        conclusions=conclusions,
        method=run.experiment.method,
        plots=partial(plots.plots_of, tuned, " ".join(captions)),
    )


def conclusion(tuned: Tuned) -> str:
    search, first = tuned.search, tuned.search.answers[0]
    if tuned.results.empty or not all(tuned.row(first, each) for each in tuned.targets(first)):
        return f"The search chose {answer_in_words(tuned, first)}, but it was not confirmed."
    if search.job == "curve" or len(first.targets) > 1:
        return _of_several_targets(tuned)
    (target,) = first.targets
    level = level_of(tuned, first, target)
    gives = f"{answer_in_words(tuned, first)}, which gives {level} on fresh games"
    wanted = f"target of {aim(tuned, target)}"
    if tuned.verdict == MET:
        same = first.values == search.start and search.job != "ranking"
        return f"The {wanted} is {'already met' if same else 'met'} by {gives}."
    if tuned.verdict == OUT_OF_REACH:
        return f"The {wanted} is out of reach. The nearest is {gives}. {_advice(tuned)}"
    meets = "does not meet" if tuned.verdict == MISSED else "may or may not meet"
    return f"The search chose {gives}. That {meets} the {wanted}: give more {_more(tuned)}."


def _more(tuned: Tuned) -> str:
    return "--games or --searches" if tuned.run.experiment.searches > 1 else "--games"


def _advice(tuned: Tuned) -> str:
    if tuned.search.job == "ranking":
        return f"{_WIDER['ranking']}."
    if len(set(tuned.response["level"] > tuned.response["target"])) > 1:
        return "It falls between two steps: try a finer step, or tune another number too."
    return "Every candidate falls on one side of it: widen the range, or tune another number too."


def _of_several_targets(tuned: Tuned) -> str:
    search, by_verdict = tuned.search, dict[str, list[str]]()
    for answer in search.chosen:
        for target in tuned.targets(answer):
            verdict = tuned.row(answer, target).get("verdict", INCONCLUSIVE)
            label = answer.name if search.job == "curve" else target_label(tuned, target)
            if verdict in (OUT_OF_REACH, MISSED):
                label += f" at {level_of(tuned, answer, target)}"
            by_verdict.setdefault(verdict, []).append(label)
    total, met = sum(map(len, by_verdict.values())), len(by_verdict.get(MET, ()))
    unsure = len(by_verdict.get(INCONCLUSIVE, ()))
    sentences = [f"On fresh games, it clearly meets all {total}."]
    if met < total:
        more = f", and may meet {unsure} more" if unsure else ""
        sentences = [f"On fresh games, it clearly meets {met} of the {total}{more}."]
    wider = _WIDER.get(search.job, "Give other ranges with --set")
    for verdict, opening, advice in (
        (OUT_OF_REACH, "Out of reach, with the nearest found", wider),
        (MISSED, "Missed", f"Give more {_more(tuned)}"),
        (INCONCLUSIVE, "Too close to call", f"To settle it, give more {_more(tuned)}"),
    ):
        if labels := by_verdict.get(verdict):
            sentences.append(f"{opening}: {formatting.short_list(labels)}. {advice}.")
    return " ".join(sentences)


def _how_to_play(tuned: Tuned) -> str:
    search = tuned.search
    if search.job == "ranking":
        return (
            f"Play it with {search.flags(search.answers[0])}, and the rest of the set-up as it "
            "is. To make a market from it, add those options and --compose to this command."
        )
    more = {
        "curve": f" --difficulty {','.join(answer.name for answer in search.answers)}",
        "market": f" --scenario {TO_ORDER}",
        # The clock is no rule of the game, so house rules don't hold it.
        "patch": f" --{ROUNDS} {tuned.values[ROUNDS]}" if ROUNDS in tuned.values else "",
    }[search.job]
    held = [f"--{axis}" for axis in _IN_THE_FILE if axis in tuned.run.axes]
    without = f" The file takes the place of your {listed(held, 'and')}." if held else ""
    return f"Play it with --rules {quoted(tuned.path)}{more}, and the same set-up.{without}"


def _what_steps_do(tuned: Tuned) -> Iterator[str]:
    sentences, answers = [], tuned.search.answers
    for before, after in pairwise(answers):
        rows = {c: tuned.difference(f"{after.name} - {before.name}", c) for c in _NOTICEABLE}
        if all(rows.values()):
            found = {column: Estimate.from_row(row, "difference") for column, row in rows.items()}
            more = {c: each.low > 0 and each.value >= _NOTICEABLE[c] for c, each in found.items()}
            words = {
                (True, True): "deadlier and longer",
                (True, False): "deadlier",
                (False, True): "only longer",
                (False, False): "neither clearly deadlier nor longer",
            }[more[DEADLIER], more[LONGER]]
            falls, rounds = (formatting.signed_plus_minus(tuned.figure(c), found[c]) for c in found)
            sentences.append(
                f"{after.name} is {words} than {before.name} ({falls} falls a player, {rounds} "
                "rounds)"
            )
    if sentences:
        yield formatting.capital("; ".join(sentences)) + "."


def _spread(tuned: Tuned) -> str:
    rows, search = tuned.by_setup, tuned.search
    worst = rows.loc[[rows["miss"].abs().idxmax()]].to_dict("records")[0]
    where = ", ".join(shown(tuned, {axis: worst[axis] for axis in search.setups[0]}))
    figure = tuned.figure(worst["figure"])
    level = formatting.with_interval(figure, Estimate.from_row(worst, "level"))
    step = f" at {worst['setting']}" if search.job == "curve" else ""
    alone = "" if (rows["verdict"] != MISSED).all() else " Tune a set-up alone to serve it better."
    return (
        f"The target is met or missed by the average of {len(search.setups)} set-ups. Alone, they "
        f"are {formatting.margin(figure, round(rows['miss'].abs().mean(), 3))} from it on average. "
        f"The farthest is {where}{step}: {level} against "
        f"{formatting.with_unit(figure, worst['target'])}.{alone}"
    )


def _headings(tuned: Tuned) -> list[str]:
    # Each goes on two lines, so that several fit a terminal.
    return ["\n".join(axis.rsplit(".", 1)) for axis in tuned.start]


def _search_table(tuned: Tuned) -> TextTable:
    rows, ranking = tuned.response, tuned.search.job == "ranking"
    figure = tuned.figure(tuned.search.answers[0].targets[0].column)
    rows = rows[rows["figure"] == figure.column] if "figure" in rows else rows
    # The chosen candidate counts as the nearest, so that it is always shown.
    misses = (rows["level"] - rows["target"]).abs().mask(rows["chosen"], -1)
    nearest = misses.nsmallest(_MAX_CANDIDATES_SHOWN // (2 if ranking else 1)).index
    lines = [
        [
            "chosen" if row["chosen"] else "",
            *shown(tuned, {axis: row[axis] for axis in tuned.start}),
            f"{row['games']:,}",
            formatting.number(figure, row["level"]),
            formatting.interval(figure, Estimate.from_row(row, "level")),
        ]
        for row in rows.loc[nearest if ranking else sorted(nearest)].to_dict("records")
    ]
    title = "The set-ups" if ranking else "The search"
    if len(lines) < len(rows):
        title += f": the {len(lines)} nearest of {len(rows)}"
    key = (
        "" if ranking else "Of those that come about equally near, it chooses the smallest change."
    )
    if tuned.run.experiment.searches > 1:
        key += " These intervals leave out the variation between the bots' searches."
    headings = ["", *_headings(tuned), "games", formatting.title_with_unit(figure), "95% interval"]
    return TextTable(title, headings, lines, 1 + ranking * len(tuned.start), key.strip())


def _against_target(tuned: Tuned, answer: Answer, target: Target) -> list[str]:
    row = tuned.row(answer, target)
    return [level_of(tuned, answer, target), row.get("verdict", "")]


def _answers_table(tuned: Tuned) -> TextTable:
    lines = [
        [
            *shown(tuned, tuned.named(answer.values)),
            target_label(tuned, target),
            *_against_target(tuned, answer, target),
        ]
        for answer in tuned.search.answers
        for target in answer.targets
    ]
    headings = [*_headings(tuned), "figure", "on fresh games", "verdict"]
    return TextTable("The nearest", headings, lines, len(headings), _VERDICT_KEY)


def _patch_table(tuned: Tuned) -> TextTable:
    if tuned.search.job == "market":
        sold = tuned.changes.set_index("change")["after"]
        swaps = zip(sold.index[sold == 0], sold.index[sold == 1], strict=True)
        return TextTable("Piles", ["take out", "put in"], list(map(list, swaps)), 2)
    lines = [
        [*axis.replace("level_", "decorations for level ").rpartition(".")[::2], str(old), str(new)]
        for axis, old, new in tuned.changes.itertuples(index=False)
    ]
    return TextTable("Patch notes", ["", "number", "before", "after"], lines, 2)


def _before_and_after(tuned: Tuned) -> TextTable:
    (answer,) = tuned.search.answers
    lines = [
        [
            target_label(tuned, target),
            aim(tuned, target),
            level_of(tuned, tuned.as_it_was, target),
            *_against_target(tuned, answer, target),
        ]
        for target in answer.targets
        if tuned.row(answer, target) or tuned.row(tuned.as_it_was, target)
    ]
    keys = [_VERDICT_KEY]
    if any(target.leeway == 0 for target in answer.targets):
        keys.append("bought: a player's copies in a game. The basic piles are left as they are.")
    if any(target.barred for target in answer.targets):
        keys.append("if barred: the win share of one player who may not buy it.")
    headings = ["", "target", "before", "after", "verdict"]
    return TextTable("On fresh games", headings, lines, 2, " ".join(keys))


def _curve_table(tuned: Tuned) -> TextTable:
    lines = [
        [
            answer.name,
            aim(tuned, answer.targets[0]),
            *(
                f"{value:+}" if "effects" not in axis else str(value)
                for axis, value in named.items()
            ),
            *_against_target(tuned, answer, answer.targets[0]),
        ]
        for answer in tuned.search.answers
        for named in [tuned.named(answer.values)]
    ]
    numbers = [axis.rpartition(".")[2] for axis in tuned.start]
    key = (
        "health and damage are added to every Infected, and effects is how many times its effect "
        f"applies. {_VERDICT_KEY}"
    )
    headings = ["difficulty", "target", *numbers, "on fresh games", "verdict"]
    return TextTable("The curve", headings, lines, 1, key)


def _setups_table(tuned: Tuned) -> TextTable:
    axes, rows = list(tuned.search.setups[0]), tuned.by_setup
    columns = list(dict.fromkeys(zip(rows["setting"], rows["figure"], strict=True)))
    lines = []
    for values, own in rows.groupby(axes, sort=False):
        found = {(row["setting"], row["figure"]): row for row in own.to_dict("records")}
        levels = (
            formatting.with_interval(tuned.figure(key[1]), Estimate.from_row(found[key], "level"))
            if key in found
            else ""
            for key in columns
        )
        lines.append([*shown(tuned, dict(zip(axes, values, strict=True))), *levels])
    headings = [
        formatting.title(tuned.figure(column)) if name == ANSWER else name
        for name, column in columns
    ]
    return TextTable("Each set-up alone", [*axes, *headings], lines, len(axes))
