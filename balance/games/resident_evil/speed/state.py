"""One game, as a record of integers. A card is its index in one of the two lists in `Tables`."""

from typing import Annotated

import numpy as np

from balance.compiled.randomness import Stream
from balance.games.resident_evil.speed.vocabulary import MANSIONS, MAX_CARDS, MAX_EVENTS, PLAYERS


class Resource:
    """A card of the inventory: a weapon, or else ammunition."""

    is_weapon: bool
    ammo: int  # that it gives
    cost: int  # in ammo
    damage: int


class Entrant:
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
    # From the Reload Counters taken since the last kill.
    reload_ammo: int
    mulligans: int
    stance: int
    move: Move
    lands_at: int
    shuffles: Stream
    delays: Stream
    whims: Stream


class Event:
    time: int
    happening: int
    # A seat, or for what befalls a Mansion, its number.
    subject: int
    # A card, or a count.
    detail: int


class Log:
    on: bool
    count: int
    events: Annotated[list[Event], Event, MAX_EVENTS]


class Game:
    tables: Tables
    players: Annotated[list[Player], Player, PLAYERS]
    mansions: Annotated[list[Mansion], Mansion, MANSIONS]
    # Whether the first Infected have been turned up. The clock runs from then, in milliseconds.
    started: bool
    time: int
    moves: int
    # The Infected that both players have passed on since the last play, as a mask.
    refused: int
    ending: int
    illegal: bool
    mansion_luck: Stream
    ties: Stream
    log: Log
