"""How one game ended, and how each player came out of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from balance.resident_evil.content.schema import Card
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.ending import WHOLE_WIN, team_size, win_share
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import partner_seat
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.simulator.narration import seat_name


@dataclass(frozen=True)
class PlayerOutcome:
    seat: str
    character: str
    # Their side's share of the win, from 0 to 1.
    win: float
    score: int
    falls: int
    # Copies by name, with what their Partner holds.
    deck: dict[str, int]


@dataclass(frozen=True)
class Outcome:
    ending: str
    rounds: int
    # By seat, such as "P2". Player 1 comes first.
    players: dict[str, PlayerOutcome]

    def row(self) -> dict[str, Any]:
        """For the table of single games."""
        row: dict[str, Any] = {"ending": self.ending, "rounds": self.rounds}
        for number, player in enumerate(self.players.values(), start=1):
            row |= {f"{column}_{number}": value for column, value in vars(player).items()}
        return row


def outcome_of(game: Game, cards: Sequence[Card], setup: Setup) -> Outcome:
    players = {}
    for seat in sorted(range(len(setup.players)), key=lambda seat: game.players[seat].entrant):
        player = game.players[seat]
        players[seat_name(seat)] = PlayerOutcome(
            seat=seat_name(seat),
            character=cards[player.dealt - 1].name,
            win=share_of_win(game, setup, seat),
            score=int(player.decorations),
            falls=int(player.falls),
            deck=_deck(game, cards, (seat, partner_seat(seat))),
        )
    return Outcome(Ending(game.ending).name.lower(), int(game.round_number), players)


def share_of_win(game: Game, setup: Setup, seat: int) -> float:
    """Those who clear a Mansion win or lose together, and so does a team."""
    if setup.is_to_clear:
        return float(game.ending == Ending.WIN)
    return int(win_share(game, seat) * team_size(game, game.players[seat].team)) / WHOLE_WIN


def _deck(game: Game, cards: Sequence[Card], seats: Sequence[int]) -> dict[str, int]:
    deck = Counter[str]()
    for seat in seats:
        copies = game.players[seat].owned.copies
        for design in np.flatnonzero(copies).tolist():
            deck[cards[design - 1].name] += int(copies[design])
    return dict(deck.most_common())
