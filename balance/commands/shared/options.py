"""Options that several commands take."""

from typing import Annotated, Any

from pydantic import PlainValidator, field_validator

from balance.games import DEFAULT_GAME, game_name
from balance.inputs.errors import InputError
from balance.inputs.options import Options, Refusal, Switch, one, switch
from balance.inputs.values import positive_number, whole_number
from balance.resident_evil.options import Budget, ResidentEvilOptions
from balance.runs.options import RunOptions

LEAST_SEARCHES = 5

Searches = Annotated[int, PlainValidator(whole_number(LEAST_SEARCHES, 100))]
Margin = Annotated[float | None, PlainValidator(positive_number(is_fraction=False))]


class ResidentEvilCommandOptions(RunOptions, ResidentEvilOptions):
    """For the commands that play no other game. A study file may still name it."""

    game: str = DEFAULT_GAME

    @field_validator("game", mode="plain")
    @classmethod
    def _no_other(cls, value: Any) -> str:
        if game_name(value) != DEFAULT_GAME:
            raise InputError(
                f"balance {cls.command} plays only {DEFAULT_GAME}. "
                "Remove it, or use sweep or compare."
            )
        return DEFAULT_GAME


class ExperimentOptions(Options):
    """For the commands that measure differences."""

    margin: Margin = one("WIDTH", "The least difference that matters. Default: 0.03, or 3 points.")
    adapt: Switch = switch("Let the bots adapt at length, even where they need not.")
    searches: Searches = one(
        "N", "Searches where the bots adapt, 5 to 100. Default: 5.", LEAST_SEARCHES
    )
    budget: Budget = one(
        "N", "Games for each side in each search. Default: 1,000 to 20,000; tuned, 150,000."
    )


class MarketOptions(ExperimentOptions, ResidentEvilCommandOptions):
    """For the commands that measure a card on sale."""

    refuses = Refusal(
        ("bot", "opponent", "goal", "seat", "rotate_seats", "reaction", "rival_reaction", "adapt"),
        "cards are measured by experts who always adapt, and compete on equal terms in every seat",
    )

    budget: Budget = one("N", "Games for each experiment in each search. Default: 3,000.")
