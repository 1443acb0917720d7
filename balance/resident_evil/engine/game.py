"""What every rule is handed: a game's state, with the records that are no part of it.

They lie side by side in memory, so that the compiled rules reach all of them from one address.
"""

from typing import Annotated

import numpy as np

from balance.resident_evil.engine.limits import (
    MAX_CARDS,
    MAX_DESIGNS,
    MAX_EVENTS,
    MAX_LISTENERS,
    MAX_OPERANDS,
    MAX_PLAYERS,
    MAX_ROSTER,
    MAX_ROUNDS,
)
from balance.resident_evil.engine.state import BattleNumbers, Scope, State, Zone
from balance.resident_evil.engine.tables import Tables


class Listener:
    effect: int
    seat: int
    body: int  # the character whose text it is: the seat, or its Partner
    card: int
    lasting: int


class Listeners:
    count: int
    listeners: Annotated[list[Listener], Listener, MAX_LISTENERS]


class LogEntry:
    event: int
    seat: int
    design: int
    detail: int
    amount: int
    total: int
    known_to: int  # a mask of the seats that could see the card


class Log:
    on: bool
    count: int
    events: Annotated[list[LogEntry], LogEntry, MAX_EVENTS]


class DesignCounts:
    bought: int
    bought_rounds: int  # the sum of the rounds of purchase
    used: int
    felled: int  # characters that it brought down


class RoundTotals:
    """Of all the players."""

    gold: int
    damage: int
    health: int
    leader: int


class History:
    """What has happened in this game, for its statistics. No rule or bot reads it."""

    explores: int
    attacks: int
    kills: int
    first_out: int  # the round of the first elimination, or 0
    # So far in this round.
    gold: int
    damage: int
    closed: int  # the last round that was played to its end
    rounds: Annotated[list[RoundTotals], RoundTotals, MAX_ROUNDS + 1]
    # A team scores at most one combo a round, and one as the game ends.
    combos: int
    combo_lengths: Annotated[list[int], np.int16, MAX_PLAYERS * (MAX_ROUNDS + 1)]
    designs: Annotated[list[DesignCounts], DesignCounts, MAX_DESIGNS]


class Scratch:
    """Working space, since the kernel allocates nothing. None of it outlasts a step."""

    last_offered: Annotated[list[int], np.int16, MAX_DESIGNS]  # an index into some options
    operands: Annotated[list[int], int, MAX_OPERANDS]
    drawn_characters: Annotated[list[bool], bool, MAX_ROSTER]
    scope: Scope
    triggers: Listeners
    passives: Listeners
    wielded: Zone
    before_declaring: Annotated[list[BattleNumbers], BattleNumbers, MAX_CARDS]


class Game(State):
    # Faults, which stand for the rest of a batch of games.
    illegal: bool  # an answer broke the rules
    failed_design: int  # its formula had no answer
    failed_symbol: int
    scratch: Scratch
    history: History
    tables: Tables
    log: Log
