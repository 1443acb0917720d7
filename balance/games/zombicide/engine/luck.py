"""Dice and decks."""

from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule
from balance.games.zombicide.engine.pieces import pop
from balance.games.zombicide.engine.state import Cards, Deck, Game, Script
from balance.games.zombicide.engine.vocabulary import DIE_FACES


@rule
def next_in(script: Script) -> int:
    script.count -= 1
    return script.values[script.count]


@rule
def roll_die(game: Game) -> int:
    if game.set_dice.count:
        return next_in(game.set_dice)
    return 1 + below(game.hidden.dice, DIE_FACES)


@rule
def roll(game: Game, dice: int, needed: int) -> int:
    """The successes. It leaves the number of sixes in `game.sixes`."""
    successes = game.sixes = 0
    for _ in range(dice):
        face = roll_die(game)
        successes += int(face >= needed)
        game.sixes += int(face == DIE_FACES)
    return successes


@rule
def shuffle(pile: Cards, luck: Stream) -> None:
    for last in range(pile.count - 1, 0, -1):
        other = below(luck, last + 1)
        card = pile.cards[last]
        pile.cards[last] = pile.cards[other]
        pile.cards[other] = card


@rule
def can_draw(deck: Deck) -> bool:
    return deck.face_down.count + deck.discards.count > 0


@rule
def draw(deck: Deck) -> int:
    if deck.face_down.count == 0:
        deck.face_down = deck.discards
        deck.discards.count = 0
        shuffle(deck.face_down, deck.luck)
    return pop(deck.face_down)
