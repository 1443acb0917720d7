from balance.commands.shared.options import ExperimentOptions, Margin, ResidentEvilCommandOptions
from balance.inputs.options import PathOption, Refusal, Values, one, several
from balance.resident_evil.options import Clocks
from balance.runs.options import Games

DEFAULT_GAMES = 20_000


class TuneOptions(ExperimentOptions, ResidentEvilCommandOptions):
    """Find the numbers that meet a target, and write them as house rules.

    For example: --set "Red Executioner.health=60..120" --target win_rate=0.6
    """

    command = "tune"
    refuses = Refusal(("reaction", "rival_reaction"), "the Speed Mini-Game cannot be tuned")

    set: Values = several("CARD.FIELD=A..B", "A number to tune, and its range. A..B:N steps by N.")
    rounds: Clocks = several("A..B", "The clock, or a range of clocks to tune.")
    target: Values = one("FIGURE=VALUE", "Such as win_rate=0.6, or share=fair with --character.")
    save: PathOption = one(
        "FILE.toml", "A new file for the answer. Default: tuned.toml in the run's folder."
    )
    games: Games = one(
        "N", "Games for each finalist, and to confirm the answer. Default: 20,000.", DEFAULT_GAMES
    )
    margin: Margin = one("WIDTH", "How near the target is near enough. Default: 0.03, or 3 points.")
