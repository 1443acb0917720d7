"""All that the kernel holds while it plays: the tables, the state, the bot and the log."""

from typing import Annotated

from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.bot_state import Bot
from balance.zombicide.engine.state import (
    Action,
    Board,
    Cards,
    Dashboard,
    Draws,
    Hidden,
    Paths,
    Survivor,
)
from balance.zombicide.engine.tables import Card, Quest, Rules, ZombieCard, ZombieType
from balance.zombicide.engine.vocabulary import (
    KINDS,
    MAX_CARDS,
    MAX_EVENTS,
    MAX_SCRIPT,
    MAX_SURVIVORS,
)


class Tables:
    """What stays the same from game to game."""

    rules: Rules
    zombie_types: Annotated[list[ZombieType], ZombieType, KINDS]
    card_count: int
    cards: Annotated[list[Card], Card, MAX_CARDS]
    zombie_card_count: int
    zombie_cards: Annotated[list[ZombieCard], ZombieCard, MAX_CARDS]
    kinds_in_deck: int
    quest: Quest
    opening: Board
    team_size: int
    roster: Annotated[list[Survivor], Survivor, MAX_SURVIVORS]


class Script:
    """Dice or answers that a test has fixed in advance. The next one is the last."""

    count: int
    values: Annotated[list[int], int, MAX_SCRIPT]


class LogEntry:
    event: int
    who: int
    zone: int
    what: int
    amount: int


class Log:
    on: bool
    count: int
    events: Annotated[list[LogEntry], LogEntry, MAX_EVENTS]


class Game:
    tables: Tables
    board: Board
    survivors: Annotated[list[Survivor], Survivor, MAX_SURVIVORS]
    living: int
    # Those whose turn is over this round, and those whom zombies overlook.
    done: int
    invisible: int
    unloaded: Annotated[list[bool], bool, MAX_CARDS]
    hidden: Hidden
    # A cache for `board.distances`: with and without passing closed doors, and rubble.
    paths: Annotated[list[Paths], Paths, 4]
    draws: Draws
    # The zones that are about to get a zombie card each. The deal uses it as scratch space.
    sequence: Cards
    # The bot's choice, for the Survivor whose turn it is.
    action: Action
    # The cards on the table in a rearrangement, and where the players would put them.
    offered: Cards
    own_layout: Dashboard
    partner_layout: Dashboard
    sixes: int  # in the last roll
    illegal: bool
    bot: Bot
    set_dice: Script
    set_answers: Script
    log: Log


@rule
def log_event(game: Game, event: int, who: int, zone: int, what: int, amount: int) -> None:
    if game.log.on:
        _append(game.log, event, who, zone, what, amount)


@slow_path
def _append(log: Log, event: int, who: int, zone: int, what: int, amount: int) -> None:
    if log.count < len(log.events):
        entry = log.events[log.count]
        log.count += 1
        entry.event = event
        entry.who = who
        entry.zone = zone
        entry.what = what
        entry.amount = amount
