"""What the bots know before a game: each player's policy, and notes on the cards.

Worth is counted in points; a point is about one gold spent well. A card's power is what it adds
to each hand that it turns up in, on a scale where Ammo x10 has 10.
"""

from typing import Annotated

import numpy as np

from balance.resident_evil.bots.network import QUANTILES, Network, Opinion, PracticeLog
from balance.resident_evil.bots.scratch import BotScratch
from balance.resident_evil.engine.limits import MAX_BUY_RULES, MAX_DESIGNS, MAX_EFFECTS, MAX_PLAYERS

# How much of the rivals' loss counts as a gain, in 64ths.
RIVALRY = 45
HEALTH_UNIT = 16


class BuyRule:
    design: int
    copies: int
    from_round: int
    until_round: int


class Policy:
    """A strategy, compiled. `policy/strategy.py` explains the fields."""

    random: bool
    learned: bool  # the network decides, in place of the buy list and the rules for trashing
    network: int  # an index. Players who share one keep more of it in the processor's cache.
    noise: int
    hoarding: int
    trashes: bool
    stalls: bool
    explore_from: int
    boss_worth: int
    kill_worth: int
    decoration_worth: int
    progress_worth: int
    haste: int
    health_worth: int
    fall_cost: int
    infection_cost: int
    patience: int
    standard: int
    horizon: int
    keep_gold: int
    keep_damage: int
    ammo_cover: int
    cards_per_action: int
    wanted: Annotated[list[int], np.int16, MAX_DESIGNS]  # the most copies that the list asks for
    buy_count: int
    buys: Annotated[list[BuyRule], BuyRule, MAX_BUY_RULES]


class DesignNotes:
    """What can be read off a design's effects before the game."""

    slot: int  # in a network
    text_worth: int  # of its effects when played or used
    trash_gold: int
    health_step: int
    if_revealed: int
    if_defeated: int
    if_survives: int
    if_attached: int
    if_staying: int  # in play for another turn
    acts_when_used: bool
    is_plain_weapon: bool  # its printed numbers say all that a plan needs
    one_use: bool
    harmless: bool  # playing it can only help
    digs: bool  # through the deck, which is not reshuffled for it
    comes_back: bool  # if it is set aside or stored, its own effect returns it
    reads_weapons: bool
    reads_actions: bool
    reads_gains: bool  # a purchase made first may strengthen it
    reads_hand: bool


class CardNotes:
    """What `policy/card_notes.py` reads off a set-up's cards."""

    has_targets: bool  # an Explore might be spent on something other than the Mansion
    steady_rewards: bool  # during a game, only the reward for the boss changes
    least_health: int  # of any Infected in the Mansion
    top_step: int  # the highest health step in the Mansion
    boss_health: int  # 0 where no boss ends the game
    boss_decorations: int
    slot_count: int
    slots: Annotated[list[int], np.int16, MAX_DESIGNS]  # the design in each
    designs: Annotated[list[DesignNotes], DesignNotes, MAX_DESIGNS]
    effect_worths: Annotated[list[int], int, MAX_EFFECTS]


class Bot(BotScratch):
    """It plays every seat, each by its own policy. Playing changes only the scratch fields."""

    cooperative: bool
    rivalry: int  # RIVALRY, shared among the rivals
    policies: Annotated[list[Policy], Policy, MAX_PLAYERS]  # by entrant
    networks: Annotated[list[Network], Network, MAX_PLAYERS]
    notes: CardNotes
    gumbel: Annotated[list[int], np.int16, QUANTILES]  # the quantiles of that distribution
    opinion: Opinion
    practice: PracticeLog
