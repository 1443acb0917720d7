"""What a Speed Mini-Game is played with. Importing this loads no compiler."""

from dataclasses import dataclass
from typing import ClassVar

from balance.games.resident_evil.speed.vocabulary import (
    LEAST_REACTION,
    MOST_REACTION,
    PLAYERS,
    Bot,
)
from balance.inputs.errors import InputError
from balance.inputs.names import unknown

BOTS = {bot.name.lower(): bot for bot in Bot}


@dataclass(frozen=True)
class SpeedSetup:
    games_per_second: ClassVar[tuple[int, int]] = (20_000, 80_000)

    bots: tuple[str, ...]
    # Each player's mean time for one move, in milliseconds.
    reactions: tuple[int, ...]
    rotate_seats: bool = True

    def __post_init__(self) -> None:
        if len(self.bots) != PLAYERS or len(self.reactions) != PLAYERS:
            raise InputError(
                f"the Speed Mini-Game is for {PLAYERS} players. Give each a bot and a reaction time"
            )
        for bot in self.bots:
            if bot not in BOTS:
                raise InputError(f"--bot: {unknown('Speed Mini-Game bot', bot, BOTS)}")
        for reaction in self.reactions:
            if not LEAST_REACTION <= reaction <= MOST_REACTION:
                raise InputError(
                    f"a reaction time of {reaction} ms is out of range. "
                    f"Choose from {LEAST_REACTION} to {MOST_REACTION}"
                )
