from typing import Annotated, Literal

from pydantic import PlainValidator

from balance.commands.shared.options import ResidentEvilCommandOptions
from balance.inputs.options import PathOption, Refusal, Values, one, several
from balance.inputs.values import whole_number

Seed = Annotated[int, PlainValidator(whole_number(0, 2**63 - 1))]


class StartOptions(ResidentEvilCommandOptions):
    """Deal one game, to step through from Python. It takes one value of each of sweep's axes.

    You answer for every seat, or for player 1 alone if you name a bot or an opponent. `play_as`
    names other seats. The deal is that of game `number` in a sweep with the same seed.
    """

    command = "start"
    takes_own_bots = True
    refuses = Refusal(
        (
            "games", "precision", "backend", "scheduler", "log_file", "out", "format", "no_report",
            "open", "dry_run", "reaction", "rival_reaction",
        ),
        "a single game has no use for it",
    )  # fmt: skip

    play_as: Values = several(
        "SEATS", "The seats that people play, such as P2, or P1,P2, or all. Default: player 1's."
    )
    number: Annotated[int | None, PlainValidator(whole_number(0, 10**12))] = one(
        "N", "Which game of the seed or of the run, counting from 0."
    )


class EnvironmentOptions(StartOptions):
    """A PettingZoo environment (AEC) for one set-up. It takes the options of `start`.

    It needs the extra: pip install -e ".[pettingzoo]"
    """

    command = "environment"

    # PettingZoo's own keyword. `render` always gives the log as text.
    render_mode: Literal["ansi"] | None = None


class PlayOptions(StartOptions):
    """Play a game yourself, with or against bots. Type help at any question.

    It takes one value of each of sweep's axes. With --replay, it takes over a game of a run.
    """

    command = "play"
    takes_own_bots = False

    seed: Seed = one("N", "The same seed gives the same deal. Default: a new one each time.", 1)
    save: PathOption = one("FILE", "A new file to keep the game in. Default: one under reports/.")
    resume: PathOption = one("FILE", "Go on with a saved game.")
    replay: PathOption = one("RUN_DIR", "Take over a game of this run.")
    cell: Values = one("N", "With --replay: the cell, as in results.csv.")
    ending: Values = one("NAME", "With --replay: pick the game by its ending, such as loss.")
    pick: Values = one("NAME", "With --replay: first, fastest, slowest or typical.")
    round: Values = one("N", "With --replay: the round in which you take over. Default: 1.")
