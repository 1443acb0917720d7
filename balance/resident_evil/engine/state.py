"""The state of a game: all that must be kept in order to go on with it, and nothing else.

Any zone can hold every card, so none can overflow. `pack(game, State)` copies only what is in use.
"""

from typing import Annotated

import numpy as np

from balance.compiled.randomness import Stream
from balance.resident_evil.engine.limits import (
    MAX_CARDS,
    MAX_DESIGNS,
    MAX_FRAMES,
    MAX_LASTING,
    MAX_PILES,
    MAX_SEATS,
    MAX_SKILLS,
    MAX_SPENT,
    MAX_VARIABLES,
)
from balance.resident_evil.engine.vocabulary import ZONES_PER_PLAYER, Counter


class Zone:
    """Cards in order; the last is the top."""

    count: int
    cards: Annotated[list[int], np.int16, MAX_CARDS, "count"]


class Card:
    """One physical copy."""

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
    spare_actions: int  # actions granted, minus action cards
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
    listened_hooks: int  # a mask of those that some card may hear when they happen to this seat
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
    from_cards: int  # the part of the decorations that this player's passives give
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
    """Something on the stack that is still to happen: a turn, a battle, an effect or damage."""

    phase: int
    seat: int
    card: int
    amount: int
    origin: int  # the place that `card` was in when the frame was pushed
    effect: int
    lasting: int
    step: int
    acted: bool  # an effect has done something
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


class Spent:
    """A once-a-turn effect that has been used."""

    effect: int
    holder: int


class Options:
    count: int
    values: Annotated[list[int], np.int16, MAX_CARDS + 1, "count"]


class Question:
    ask: int
    seat: int
    low: int
    high: int
    answered: bool
    answer: int
    subject: int  # of a move; part of the answer
    options: Options


class State:
    ending: int
    capped: bool  # it outgrew a limit
    recount_survivors: bool  # someone has gone down since they were last counted
    round_number: int
    clock: int  # Mercenary Mode's last round
    active: int
    extra_turns: int
    bosses: int
    card_count: int
    depth: int  # of the stack of frames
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
    question: Question
    players: Annotated[list[Player], Player, MAX_SEATS]
    mansion: Zone
    taken: Zone  # a list: the cards taken from the top of the Mansion since it was reordered
    staying: Zone  # a list: the cards that this turn's clean-up leaves in play
    drawn_unseen: Zone  # a list: the Infection cards that an effect gave to a player face down
    lurking: Zone
    infection_deck: Zone
    outside: Zone
    piles: Annotated[list[Zone], Zone, MAX_PILES]
    cards: Annotated[list[Card], Card, MAX_CARDS, "card_count"]
    battle_numbers: Annotated[list[BattleNumbers], BattleNumbers, MAX_CARDS, "card_count"]
    frames: Annotated[list[Frame], Frame, MAX_FRAMES, "depth"]
    lastings: Annotated[list[Lasting], Lasting, MAX_LASTING, "lasting_count"]
    spent: Annotated[list[Spent], Spent, MAX_SPENT, "spent_count"]
