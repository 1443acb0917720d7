from balance.commands.shared.options import ExperimentOptions, Margin, ResidentEvilCommandOptions
from balance.inputs.options import PathOption, Refusal, Switch, Values, one, several, switch
from balance.resident_evil.options import Clocks
from balance.runs.options import Games

DEFAULT_GAMES = 20_000


class TuneOptions(ExperimentOptions, ResidentEvilCommandOptions):
    """Design to a target: a balance patch, a difficulty curve or a set-up, as house rules.

    \b
    A patch:   --target characters=fair
    A curve:   --target win_rate=90%,70%,50%,25% --scenario neophyte,control
    A set-up:  --target win_rate=60% --players 3 --bot casual --boxes mercenaries
    A number:  --target win_rate=60% --set "Red Executioner.health=60..120"
    """

    command = "tune"
    refuses = Refusal(("reaction", "rival_reaction"), "the Speed Mini-Game cannot be tuned")

    set: Values = several("CARD.FIELD=A..B", "A number to tune, and its range. A..B:N steps by N.")
    rounds: Clocks = several("A..B", "The clock, or a range of clocks to tune.")
    target: Values = several(
        "FIGURE=VALUE",
        "Such as win_rate=0.6, mean_rounds=24..26, characters=fair, dead=none or must-buy=none.",
    )
    compose: Switch = switch("Swap piles until the target is met and every pile is worth buying.")
    save: PathOption = one(
        "FILE.toml", "A new file for the answer. Default: tuned.toml in the run's folder."
    )
    games: Games = one(
        "N", "Games to confirm each answer. The search plays more. Default: 20,000.", DEFAULT_GAMES
    )
    margin: Margin = one("WIDTH", "How near the target is near enough. Default: 0.03, or 3 points.")
