"""The content of one set-up, as integers. Nothing changes these during play."""

from typing import Annotated

import numpy as np

from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.limits import (
    MAX_DESIGNS,
    MAX_EFFECTS,
    MAX_INVENTORY,
    MAX_PLAYERS,
    MAX_ROSTER,
    MAX_STEPS,
    MAX_TAGS,
    MAX_TERMS,
)


class Icons:
    gold: int
    ammo: int
    cards: int
    actions: int
    buys: int
    explores: int


class Design:
    """What is printed on every copy of a card, with the difficulty applied."""

    kind: int
    hooks: int  # a mask of its effects' hooks
    power: int  # the bots' rating, kept here so that each deck's total is at hand
    gives: Icons  # for the same reason: the icons, and what its effect always adds to them
    cost: int
    ammo: int
    damage: int
    health: int
    decorations: int
    xp: int  # that a skill needs
    icons: Icons
    weapon_type: int
    x_limit: int  # 0 unless ammo and damage are both X
    first_effect: int
    end_effect: int
    levels: int
    level_one: int
    level_two: int
    pile: int
    in_market: int  # copies at set-up
    in_mansion: int
    in_infection_deck: int
    outside: int
    boss: bool
    from_mansion: bool
    is_resource: bool  # it counts as part of a deck
    is_plain_ammo: bool  # playing it gives gold and ammo, and does nothing else


class Effect:
    hook: int
    places: int  # a mask of where its card must be
    level: int
    limit: int
    formula: int  # a trigger's condition, or a passive's amount
    first_step: int
    design: int
    hears_anyone: bool
    cancels: bool  # so it comes before the action that it hears of
    reads_battle: bool  # the condition needs the battle's numbers up to date


class Selection:
    """Some cards: those with a tag, in some places, of one player or a group."""

    places: int
    group: int
    tag: int


class Term:
    symbol: int
    value: int
    last: bool
    skip: int  # terms to pass over if this one is 0; if negative, if it is anything else
    cards: Selection


class Step:
    operation: int
    result: int  # a variable
    subject: int  # a variable that holds a card
    other: int  # a variable that holds a player, or a second card
    amount: int  # a formula
    where: int  # a formula that candidates must pass, or a number's lowest value
    rank: int  # a formula; only the candidates that tie for its highest value remain
    value: int  # a counter, destination, place, group or effect
    following: int  # the next step
    otherwise: int  # the next step if the result is 0, no card or false
    pick: int
    purpose: int  # for a choice of card, the step that will act on it
    optional: bool
    plain: bool  # nothing later in the effect depends on which card it is
    contested: bool  # a later choice picks from the same cards, to send them elsewhere
    reads_battle: bool
    cards: Selection


class Tag:
    piles: int  # a mask of those that can hold a match
    matches: Annotated[list[int], np.uint8, MAX_DESIGNS]


class Inventory:
    """A starting inventory."""

    count: int
    designs: Annotated[list[int], np.int16, MAX_INVENTORY]


class Rating:
    """How much a player likes a character, in each part that it can play."""

    main: int
    partner: int


class Entrant:
    """A player, before being seated."""

    team: int
    character: int  # a design, or 0 to be dealt one
    own_inventory: bool  # use the character's inventory
    inventory: Inventory
    ratings: Annotated[list[Rating], Rating, MAX_ROSTER]  # in the roster's order


class Rules:
    mode: int
    players: int
    round_limit: int  # the clock
    last_round: int  # the cap
    rotate_seats: bool
    must_explore: bool
    explores_may_be_added: bool
    empty_piles_count: bool
    last_survivor_wins: bool
    most_health_breaks_ties: bool
    night: bool
    has_boss: bool
    has_attacks: bool
    partners: bool
    skills: bool
    infection_limit: int  # 0 where Infection is not tracked
    infection_every_turn: bool
    infected_stay: bool
    falls_are_final: bool
    open_combo_scores: bool
    bonus_multiplies: bool
    members_take_turns: bool  # a team plays one turn a round
    deals_two: bool  # characters, of which one is kept


class Tables:
    rules: Rules
    design_count: int
    pile_count: int
    roster_count: int
    anyone_hooks: int  # a mask of the hooks that some effect hears on others' turns
    shifts_levels: bool  # some passive brings a level sooner, or is worth decorations
    has_cancelling: bool
    hook_places: Annotated[list[int], int, len(Hook)]  # where listeners can be
    entrants: Annotated[list[Entrant], Entrant, MAX_PLAYERS]
    roster: Annotated[list[int], np.int16, MAX_ROSTER]
    designs: Annotated[list[Design], Design, MAX_DESIGNS]
    effects: Annotated[list[Effect], Effect, MAX_EFFECTS]
    steps: Annotated[list[Step], Step, MAX_STEPS]
    terms: Annotated[list[Term], Term, MAX_TERMS]
    tags: Annotated[list[Tag], Tag, MAX_TAGS]
    own_inventories: Annotated[list[Inventory], Inventory, MAX_DESIGNS]
