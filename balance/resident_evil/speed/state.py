"""The game's constants, and one game as a record of integers.

A card is its index in one of the two lists in `Tables`.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule

PLAYERS = 2
MANSIONS = 2
HAND_SIZE = 5
RELOAD_AMMO = 30
HEALTH_PER_DECORATION = 10
# Shares are counted in twelfths, as in the other modes.
WHOLE_WIN = 12

# A player's mean time for one move, in milliseconds.
DEFAULT_REACTION = 5_000
LEAST_REACTION = 100
MOST_REACTION = 20_000
MILLISECONDS = 1000

# The most cards in one list. Every pile can hold them all, and a set of them fits in one integer.
MAX_CARDS = 60
# Passes count as moves. A cap on moves, and not on time, treats slow and quick players alike.
MAX_MOVES = 400
# No move takes more than one and a half times the mean.
MAX_SECONDS = MAX_MOVES * (MOST_REACTION + MOST_REACTION // 2) // MILLISECONDS
# A kill logs the most: a hand played, a hand drawn, and under a hand's worth of other events.
MAX_EVENTS = (MAX_MOVES + 1) * 3 * HAND_SIZE


class Bot(IntEnum):
    RANDOM = 0
    NOVICE = 1
    EXPERT = 2


class Action(IntEnum):
    PASS = 0
    KILL = 1
    RELOAD = 2
    MULLIGAN = 3


class Status(IntEnum):
    CHOOSING = 0
    MOVING = 1  # has chosen a move, which has yet to land
    PASSED = 2


class Ending(IntEnum):
    NOT_YET = 0
    PLAYED_OUT = 1  # a player has no card left to play
    CLEARED = 2  # no Infected is left
    STANDSTILL = 3  # both players have passed on every Infected left
    UNFINISHED = 4


class StreamNumber(IntEnum):
    """Numbers the random streams. Each seat has its own of the last three."""

    MANSIONS = 0
    TIES = 1
    SHUFFLES = 2
    DELAYS = 3
    BOTS = 4


class Event(IntEnum):
    DREW = 0
    PLAYED = 1
    DEFEATED = 2
    RELOADED = 3
    MULLIGANED = 4
    PASSED = 5
    BEATEN = 6
    TURNED_UP = 7
    REBUILT = 8


class Resource:
    """A card of the inventory: a weapon, or else ammunition."""

    is_weapon: bool
    ammo: int  # that it gives
    cost: int  # in ammo
    damage: int


class Entrant:
    """A player as the set-up gives them. Their seat may change from game to game."""

    bot: int
    reaction: int


class Tables:
    """What stays the same from game to game."""

    resource_count: int
    resources: Annotated[list[Resource], Resource, MAX_CARDS]
    infected_count: int
    health: Annotated[list[int], int, MAX_CARDS]
    entrants: Annotated[list[Entrant], Entrant, PLAYERS]
    rotate_seats: bool


class Pile:
    """The top card is the last."""

    count: int
    cards: Annotated[list[int], np.int16, MAX_CARDS]


class Mansion:
    face_down: Pile
    # Only the top one can be attacked.
    face_up: Pile


class Move:
    action: int
    # For a kill: the target, and the cards to play, as a mask of places in the hand.
    mansion: int
    cards: int


class Player:
    entrant: int
    inventory: Pile
    hand: Pile
    discard: Pile
    defeated: Pile
    reloads: int
    # Ammo from the Reload Counters taken since the last kill.
    reload_ammo: int
    mulligans: int
    status: int
    move: Move
    lands_at: int
    shuffles: Stream
    delays: Stream
    bot_stream: Stream


class LogEntry:
    time: int
    event: int
    # A seat or, for an event in a Mansion, the Mansion's number.
    subject: int
    # A card, or a count.
    detail: int


class Log:
    on: bool
    count: int
    events: Annotated[list[LogEntry], LogEntry, MAX_EVENTS]


class Game:
    tables: Tables
    players: Annotated[list[Player], Player, PLAYERS]
    mansions: Annotated[list[Mansion], Mansion, MANSIONS]
    # Whether the first Infected have been turned up. The clock runs from then, in milliseconds.
    started: bool
    time: int
    moves: int
    # The Infected that both players have passed on since the last play, as a mask.
    passed_on: int
    ending: int
    illegal: bool
    mansion_shuffles: Stream
    ties: Stream
    log: Log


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
