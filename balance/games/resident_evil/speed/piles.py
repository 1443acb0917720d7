"""Moves cards between piles."""

from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule
from balance.games.resident_evil.speed.state import Pile


@rule
def top_of(pile: Pile) -> int:
    return int(pile.cards[pile.count - 1])


@rule
def put(pile: Pile, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1


@rule
def move_top(source: Pile, destination: Pile) -> None:
    put(destination, top_of(source))
    source.count -= 1


@rule
def move_all(source: Pile, destination: Pile) -> None:
    while source.count > 0:
        move_top(source, destination)


@rule
def shuffle(pile: Pile, stream: Stream) -> None:
    for place in range(1, pile.count):
        other = below(stream, place + 1)
        pile.cards[place], pile.cards[other] = pile.cards[other], pile.cards[place]


@rule
def fill_shuffled(pile: Pile, count: int, stream: Stream) -> None:
    """Make a pile of all the cards of a list."""
    pile.count = 0
    for card in range(count):
        put(pile, card)
    shuffle(pile, stream)
