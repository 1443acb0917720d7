"""The figures, tables and charts of a cell."""

from functools import cache

from balance.core.scorecard import (
    Chart,
    Panel,
    Scorecard,
    ending_rate,
    length,
    lengths,
    small_mean,
    total,
)

_ENDINGS = {
    "win": "win",
    "wipe": "all dead",
    "overrun": "Necromancer escaped",
    "buried": "quest buried",
    "unfinished": "unfinished",
}
_CAVEAT = (
    "The bots are not calibrated against people: no record of human results was found. "
    "These figures compare set-ups, and do not predict your table's chances."
)
_GLOSSARY = {
    "Threats": (
        "A threat's cards join the zombie deck, and so make every other card rarer, those of other "
        "threats included. The Dragon's figures include the Ballista that comes with it. So adding "
        "a threat can make a quest easier."
    ),
    "Rounds and deaths": (
        "Both are means over all games, won or lost. A harder set-up may be shorter, "
        "because the team dies sooner."
    ),
}
_COURSE = "How games go"


@cache
def scorecard() -> Scorecard:
    endings = tuple(_ENDINGS)
    activity = (
        small_mean("kills_per_game", "kills", "Zombies killed", "kills"),
        small_mean("necromancers_killed", "necromancers_killed", "Necromancers killed", "caught"),
        small_mean("necromancer_escapes", "escapes", "Necromancer escapes", "escaped"),
        small_mean("dragon_fires", "dragon_fires", "Dragon Fires", "fires"),
        small_mean("ballista_shots", "ballista_shots", "Ballista shots", "bolts"),
        small_mean("dragon_hits", "dragons_driven_off", "Hits on the Dragon", "dragon\nhits"),
    )
    outcomes = ("win_rate", "mean_rounds", "mean_deaths")
    return Scorecard(
        question="Zombicide: how hard is it?",
        figures=(
            *map(ending_rate, endings),
            *length("rounds", endings),
            small_mean("mean_deaths", "deaths", "Mean deaths", "deaths"),
            *activity,
            total("turns"),
            total("capped"),
        ),
        tables=tuple(lengths("rounds", endings)),
        panels=(Panel("Outcomes", outcomes, "deaths: Survivors dead by the end of a game."),),
        charts=(
            Chart("win-rate", "dots", "How often the Survivors win", {"win_rate": "win rate"}),
            Chart(
                "rounds", "dots", "How long a game lasts", {"mean_rounds": "mean"}, unit="rounds"
            ),
            Chart(
                "deaths", "dots", "How many Survivors die", {"mean_deaths": "mean"}, unit="deaths"
            ),
            Chart(
                "endings",
                "stacked",
                "How games ended (%)",
                {f"{ending}_rate": name for ending, name in _ENDINGS.items()},
                topic=_COURSE,
            ),
        ),
        asides=(
            Panel(_COURSE, tuple(figure.column for figure in activity), "Means for each game."),
        ),
        guide=Panel("Choosing a quest", ("win_rate", "median_rounds", "mean_deaths")),
        extremes=("hardest", "easiest"),
        caveat=_CAVEAT,
        glossary=_GLOSSARY,
    )
