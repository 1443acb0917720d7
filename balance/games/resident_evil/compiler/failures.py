"""Names the card whose formula had no answer in a game."""

from collections.abc import Sequence

from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import Symbol
from balance.inputs.errors import CardError


def check_formulas(game: Game, cards: Sequence[Card]) -> None:
    """For after a batch of games, whose figures would otherwise count that one as lost."""
    if game.failed_face:
        card = cards[game.failed_face - 1]
        problem = (
            "divided by 0 in a game. Guard the division with `if`, or write max(1, ...) around "
            "the divisor"
            if game.failed_symbol == Symbol.DIVIDE
            else "went past 18 digits in a game. Divide sooner, or limit it with min(...)"
        )
        raise CardError(f"{card.name} ({card.id}): its effect {problem}.")
