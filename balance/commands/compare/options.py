from balance.commands.shared.options import ExperimentOptions
from balance.games import AnyGameOptions
from balance.inputs.options import Values, one
from balance.runs.options import RunOptions


class CompareOptions(ExperimentOptions, RunOptions, AnyGameOptions):
    """Play set-ups on the same seeds, and say which differ.

    Give any axis two or more values, such as --scenario neophyte,standard-play. With
    --rules, --set, --add-pile or --swap-pile, the printed game joins by itself.
    """

    command = "compare"
    takes_own_bots = True

    figure: Values = one("COLUMN", "A column of results.csv to compare. Default: the leading one.")
