"""What matched seeds save a comparison, and how often one finds a difference that is not there."""

import tempfile
from dataclasses import replace
from functools import partial

from scipy.stats import binomtest

import balance
from balance.commands.compare.options import CompareOptions
from balance.commands.shared.experiment import plan_experiment
from balance.core.experiment import Contrast
from balance.resident_evil.bots.defaults import LEAST_BUDGET
from balance.resident_evil.game import GAME
from balance.runs.execution import execute
from balance.runs.plan import make_plan
from balance.stats.intervals import rate
from benchmarks.figures import Figure, interval
from benchmarks.tables import on_all_cores

_TYPICAL = (
    {"difficulty": "normal,hard"},
    {"scenario": "neophyte,standard-play"},
    {"inventory": "standard,custom"},
    {"ruling": "extra-explores=declared,added"},
)
_LEVEL = 0.05


def matched_seeds(scale):
    for options in _TYPICAL:
        with tempfile.TemporaryDirectory() as out:
            games = max(scale(10_000), 100)
            found = balance.compare(games=games, out=out, no_report=True, quiet=True, **options)
        cells, row = found.run.results, found.results.iloc[0]
        apart = (((cells["win_rate_high"] - cells["win_rate_low"]) / 2) ** 2).sum() ** 0.5
        matched = row["difference_high"] - row["difference"]
        saving = (apart / matched) ** 2
        ((axis, values),) = options.items()
        yield Figure(
            f"games that independent seeds would need, --{axis} {values}",
            f"{saving:.2f} times as many",
            "no fewer, within the noise of 0.2",
            bool(saving > 0.8),
            f"±{matched:.2%} matched and ±{apart:.2%} apart, at {games:,} games a side",
        )


def false_alarms(scale):
    for name, trials, options in (
        ("seeds", scale(160), {"games": 200}),
        ("seeds and searches", scale(80), {"games": 250, "adapt": True, "budget": LEAST_BUDGET}),
    ):
        alarms = _alarms(trials, options)
        # A true rate of just 5% would exceed 5% in half of all runs of this.
        met = bool(binomtest(alarms, trials, _LEVEL, alternative="greater").pvalue > _LEVEL)
        yield Figure(
            f"a copy on independent {name} is called different",
            f"{interval(rate(alarms, trials))} of {trials:,} trials",
            f"at most {_LEVEL:.0%}, within the noise",
            met,
        )


def _alarms(trials, options):
    verdicts = on_all_cores(partial(_verdict_on_a_copy, options=options), range(trials))
    return list(verdicts.values()).count("different")


def _verdict_on_a_copy(seed, options):
    with tempfile.TemporaryDirectory() as out:
        given = CompareOptions.parse(
            options | {"seed": seed, "out": out, "quiet": True, "workers": 1}
        )
        plan = make_plan(GAME, given, GAME.grid(given.without("budget"), comparing=True))
        (cell,) = plan.grid.cells
        sides = [replace(cell.labelled({"copy": name}), stream=name) for name in "ab"]
        plan = plan_experiment(plan, given, sides, [Contrast(1, 0, "win_rate")])
        return balance.open_run(execute(plan)).differences["verdict"][0]
