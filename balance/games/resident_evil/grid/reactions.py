"""The players' reaction times in the Speed Mini-Game, as axes."""

from collections.abc import Mapping, Sequence
from typing import Any

from balance.games.resident_evil.speed.vocabulary import (
    DEFAULT_REACTION,
    LEAST_REACTION,
    MOST_REACTION,
)
from balance.inputs.axes import Choice, Names, distinct, split
from balance.inputs.errors import InputError
from balance.inputs.options import Options
from balance.inputs.values import whole_number

# Player 1's and player 2's.
AXES = ("reaction", "rival-reaction")
UNIT = "ms"


def one_reaction(value: Any) -> str:
    try:
        return str(whole_number(LEAST_REACTION, MOST_REACTION)(value))
    except InputError as error:
        raise InputError(f"{error} It is in milliseconds.") from None


def read_reactions(options: Options, seats: Sequence[Mapping[str, str]]) -> dict[str, list[Choice]]:
    axes = {}
    for player, axis in enumerate(AXES):
        option = axis.replace("-", "_")
        seated = seats[player].get("reaction") if player < len(seats) else None
        if seated and option in options:
            raise InputError(
                f"{options.origin(option)}: the study's seats already fix this reaction time. "
                "Remove it here or there."
            )
        axes[axis] = options.read(option, _several, [Choice(seated or str(DEFAULT_REACTION))])
    return axes


def _several(value: Any) -> list[Choice]:
    texts = split(value, Names.of("reaction time", ()))
    return distinct([Choice(one_reaction(text), named=True) for text in texts])
