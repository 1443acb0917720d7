"""One game, as a record of integers. Sets of zones, kinds, skills and Survivors are bit masks."""

from typing import Annotated

from balance.compiled.randomness import Stream
from balance.games.zombicide.bots.mind import Mind
from balance.games.zombicide.engine.pieces import (
    Action,
    Cards,
    Dashboard,
    Distances,
    Paths,
    Survivor,
)
from balance.games.zombicide.engine.tables import Breeds, Card, Quest, Rules, ZombieCard
from balance.games.zombicide.engine.vocabulary import (
    KINDS,
    MAX_CARDS,
    MAX_DRAWS,
    MAX_EVENTS,
    MAX_RANGE,
    MAX_SCRIPT,
    MAX_SURVIVORS,
    MAX_ZONES,
)

__all__ = ["Action", "Cards", "Dashboard", "Distances", "Game", "Paths", "Survivor", "Zone"]


class Zone:
    # Its neighbours: those that can be walked to, and those behind closed doors.
    open_to: int
    doors_to: int
    sight: int
    # The zones in sight, up to each range.
    within: Annotated[list[int], int, MAX_RANGE + 1]
    survivors: int
    noise: int
    kinds: int
    crowd: int
    zombies: Annotated[list[int], int, KINDS]
    # Of those, the ones that sit out this Zombie phase or have already moved in this step.
    spewed: Annotated[list[int], int, KINDS]
    arrived: Annotated[list[int], int, KINDS]
    spawn_tokens: int
    bile: int
    artifact: int


class Progress:
    """What is counted of a game."""

    deaths: int
    kills: int
    escapes: int
    necromancers_killed: int
    dragon_fires: int
    ballista_shots: int
    dragons_driven_off: int
    turns: int


class Board:
    zones: Annotated[list[Zone], Zone, MAX_ZONES]
    infested: int
    zones_of: Annotated[list[int], int, KINDS]
    reserve: Annotated[list[int], int, KINDS]
    noisy: int
    spawn_zones: int
    objectives: int
    stocked_vaults: int
    unopened: int
    rubble: int
    bile_zones: int
    bile_tokens: int
    # Goes up whenever the ways through the map change.
    changes: int
    keys: int
    feats: int
    ballista: int
    vulnerabilities: int
    # The style of attack on the Vulnerability card that is face up.
    vulnerable_to: int
    # The zone of the Necromancer's own spawn token.
    lair: int
    spewed_zones: int
    in_zombie_phase: bool
    round_number: int
    ending: int
    progress: Progress


class Tables:
    """What stays the same from game to game."""

    rules: Rules
    breeds: Breeds
    card_count: int
    cards: Annotated[list[Card], Card, MAX_CARDS]
    zombie_card_count: int
    zombie_cards: Annotated[list[ZombieCard], ZombieCard, MAX_CARDS]
    kinds_in_deck: int
    quest: Quest
    opening: Board
    team_size: int
    roster: Annotated[list[Survivor], Survivor, MAX_SURVIVORS]


class Deck:
    face_down: Cards
    discards: Cards
    luck: Stream


class Hidden:
    """All that the players cannot see."""

    equipment: Deck
    zombies: Deck
    spare_artifacts: Cards
    secrets: Annotated[list[int], int, MAX_ZONES]
    setup_luck: Stream
    dice: Stream


class Draw:
    zone: int
    spewed: bool


class Draws:
    """A stack, since one zombie card can call for another and rules do not recurse."""

    count: int
    waiting: Annotated[list[Draw], Draw, MAX_DRAWS]


class Script:
    """Set dice or answers, the next one last, which lets a test play out a position."""

    count: int
    values: Annotated[list[int], int, MAX_SCRIPT]


class Event:
    happening: int
    who: int
    zone: int
    what: int
    amount: int


class Log:
    on: bool
    count: int
    events: Annotated[list[Event], Event, MAX_EVENTS]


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
    # By whether closed doors are passed, and whether rubble is.
    paths: Annotated[list[Paths], Paths, 4]
    draws: Draws
    # The zones that are about to get a zombie card each.
    sequence: Cards
    action: Action
    # The cards on the table in a rearrangement, and where the players would put them.
    offered: Cards
    own_layout: Dashboard
    partner_layout: Dashboard
    sixes: int
    illegal: bool
    mind: Mind
    set_dice: Script
    set_answers: Script
    log: Log
