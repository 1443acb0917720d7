from balance.games import AnyGameOptions
from balance.inputs.options import PathOption, one
from balance.runs.options import RunOptions


class SweepOptions(RunOptions, AnyGameOptions):
    """Play many games of each set-up, and report how they end.

    The options from --mode to --swap-pile are axes. Each takes one value, a comma list, repeats or
    all, and every combination of their values that the rules allow is played.

    With --game zombicide the axes are --quest, --threats, --survivors, --bot and --ruling.
    """

    command = "sweep"
    takes_own_bots = True

    resume: PathOption = one(
        "RUN_DIR", "Finish a stopped run of any command, or with --games, extend it."
    )
