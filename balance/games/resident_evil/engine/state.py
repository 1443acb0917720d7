"""One game in progress. Any zone can hold every card, so none can overflow."""

from typing import Annotated

import numpy as np

from balance.compiled.randomness import Stream
from balance.games.resident_evil.engine.limits import (
    MAX_CARDS,
    MAX_COMBO,
    MAX_DESIGNS,
    MAX_EVENTS,
    MAX_FRAMES,
    MAX_LASTING,
    MAX_LISTENERS,
    MAX_OPERANDS,
    MAX_PILES,
    MAX_ROSTER,
    MAX_ROUNDS,
    MAX_SEATS,
    MAX_SKILLS,
    MAX_SPENT,
    MAX_VARIABLES,
)
from balance.games.resident_evil.engine.tables import Tables
from balance.games.resident_evil.engine.vocabulary import ZONES_PER_PLAYER, Counter


class Zone:
    """Cards in order; the last is the top."""

    count: int
    cards: Annotated[list[int], np.int16, MAX_CARDS]


class Card:
    design: int
    # Copied from the design, since they are asked for most.
    kind: int
    hooks: int
    place: int
    owner: int  # a seat, or a pile
    # What players know of a face-down pile: its batches, but not the order within one,
    # and the cards that they have seen for themselves (a mask of seats).
    batch: int
    seen_by: int
    xp: int  # on a skill


class BattleNumbers:
    """A weapon's or an Infected's numbers. They hold only in the battle named."""

    battle: int
    turn: int
    uses: int
    x: int
    bonus: int
    toughness: int
    disabled: bool
    ammo: int
    damage: int
    health: int


class DeckTotals:
    """Of the cards that a player owns, which anyone at the table could keep track of."""

    cards: int
    power: int
    gold: int
    ammo: int
    ammo_needed: int
    damage: int
    spare_actions: int  # actions granted, less action cards
    copies: Annotated[list[int], np.int16, MAX_DESIGNS]


class KeptSkill:
    card: int
    ever_trained: bool


class Player:
    """A player and their Main Character, or a Partner, which has only health, XP and cards."""

    status: int
    entrant: int
    controller: int  # a player's own seat; for a Partner, its player's
    partner: int
    partner_limit: int  # how many cards the Partner may hold, as of the last one attached
    team: int  # the first seat of the team
    allies: int  # a mask of the team's seats and their Partners'
    listened_hooks: (
        int  # a mask of the hooks that some card may listen for when they happen to this seat
    )
    dealt: int  # the design of the character that they began with
    xp: int
    infection: int
    turned: bool  # into an Infected Character
    turned_in: int  # the round in which Infection reached its limit, or 0
    combo_extended: bool  # the team has had a kill this round
    last_to_play: int  # the team's seat that last had a turn
    skill_count: int
    skills: Annotated[list[KeptSkill], KeptSkill, MAX_SKILLS]
    health: int
    max_health: int
    decorations: int
    level: int
    skips: int
    falls: int
    shuffles: Stream
    owned: DeckTotals
    zones: Annotated[list[Zone], Zone, ZONES_PER_PLAYER]


class Turn:
    number: int
    serial: int  # runs on from game to game
    steps: int
    counters: Annotated[list[int], int, len(Counter)]
    ammo_spent: int
    explored: int
    attacks: int  # those Explores that were spent on characters
    kills: int
    revealed_health: int
    cut_short: bool
    ending: bool


class Battle:
    number: int
    target_card: int  # the character or the face-up Infected attacked, or NO_CARD for the Mansion
    target: int  # the seat attacked
    leader: int
    open: bool
    armed: bool
    settled: bool  # its outcome is known
    ended: bool
    in_hand: int  # weapons declared but not yet played
    reveals: int  # so far
    reveals_left: int
    explores_kept: int
    damage: int
    foe_health: int
    foe_damage: int


class Scope:
    """An effect's variables."""

    values: Annotated[list[int], int, MAX_VARIABLES]


class Frame:
    phase: int
    seat: int
    card: int
    amount: int
    origin: int  # the place that `card` was in when the frame was pushed
    effect: int
    lasting: int
    step: int
    credit: int  # the seat that would be credited with a kill
    # For an Infected's effect: the seats that it has reached, and whom it hits in their place.
    exposed: int
    diverted_to: Annotated[list[int], np.int8, MAX_SEATS]
    scope: Scope


class Lasting:
    """An effect set up by another, until the turn ends."""

    effect: int
    seat: int
    spent: bool
    scope: Scope


class Listener:
    effect: int
    seat: int
    body: int  # the seat, or its Partner
    card: int
    lasting: int


class Listeners:
    count: int
    listeners: Annotated[list[Listener], Listener, MAX_LISTENERS]


class Spent:
    """A once-a-turn effect that has been used."""

    effect: int
    holder: int


class Options:
    count: int
    values: Annotated[list[int], np.int16, MAX_CARDS + 1]


class Question:
    ask: int
    seat: int
    low: int
    high: int
    answered: bool
    answer: int
    subject: int
    options: Options


class LogEntry:
    event: int
    seat: int
    design: int
    detail: int
    amount: int
    total: int


class Log:
    on: bool
    count: int
    events: Annotated[list[LogEntry], LogEntry, MAX_EVENTS]


class Occurrences:
    """How often something happened: enough for its mean in a game, and that mean's interval."""

    total: int
    squares: int  # of each game's count
    game: int  # the last in which it happened
    in_that_game: int


class Observed:
    """Running counts, over a batch of games."""

    games: int
    bought: Annotated[list[Occurrences], Occurrences, MAX_DESIGNS]
    bought_rounds: Annotated[list[int], int, MAX_DESIGNS]  # the sum of the rounds of purchase
    used: Annotated[list[Occurrences], Occurrences, MAX_DESIGNS]
    felled_by: Annotated[list[Occurrences], Occurrences, MAX_DESIGNS]
    combo_lengths: Annotated[list[int], int, MAX_COMBO + 1]


class RoundTotals:
    """Of the whole table."""

    gold: int
    damage: int
    health: int
    leader: int


class History:
    # So far in this round.
    gold: int
    damage: int
    first_out: int  # the round of the first elimination, or 0
    closed: int  # the last round that was played to its end
    rounds: Annotated[list[RoundTotals], RoundTotals, MAX_ROUNDS + 1]


class Game:
    ending: int
    capped: bool
    recount_survivors: bool  # someone has gone down since the survivors were last counted
    illegal: bool  # a bot broke the rules
    # Of a formula that had no answer, in any game of the batch.
    failed_design: int
    failed_symbol: int
    round_number: int
    clock: int  # Mercenary Mode's last round
    active: int
    extra_turns: int
    bosses: int
    explores: int
    kills: int
    attacks: int
    combos: int
    combo_kills: int
    card_count: int
    depth: int
    batches: int
    trash_batch: int
    # These only ever grow, so that bots can tell when their notes are stale.
    mansion_changes: int
    mansion_reorders: int  # the changes other than taking the top card and burying a new batch
    transfers: int
    lasting_count: int
    lasting_hooks: int
    spent_count: int
    turn: Turn
    battle: Battle
    mansion_shuffles: Stream
    market_shuffles: Stream
    deal: Stream
    chance: Stream
    bot_luck: Stream  # the bots' own
    question: Question
    # Scratch space, since the kernel allocates nothing.
    last_offered: Annotated[list[int], np.int16, MAX_DESIGNS]  # an index into some options
    operands: Annotated[list[int], int, MAX_OPERANDS]
    drawn_characters: Annotated[list[bool], bool, MAX_ROSTER]
    probe: Scope
    heard: Listeners
    modifiers: Listeners
    players: Annotated[list[Player], Player, MAX_SEATS]
    mansion: Zone
    taken: Zone  # a list: the cards taken from the top of the Mansion since it was reordered
    lurking: Zone
    infection_deck: Zone
    outside: Zone
    piles: Annotated[list[Zone], Zone, MAX_PILES]
    cards: Annotated[list[Card], Card, MAX_CARDS]
    battle_numbers: Annotated[list[BattleNumbers], BattleNumbers, MAX_CARDS]
    frames: Annotated[list[Frame], Frame, MAX_FRAMES]
    lastings: Annotated[list[Lasting], Lasting, MAX_LASTING]
    spent: Annotated[list[Spent], Spent, MAX_SPENT]
    history: History
    observed: Observed
    tables: Tables
    log: Log
