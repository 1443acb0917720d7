"""The records of a learned strategy: a small neural network, in whole numbers.

It reads the facts of `facts.py` and the cards that a player has. It gives a *score* to buying each
card, to keeping each card, and to exploring. Above 0 means yes, and `ONE` is a factor of e in odds.
Only cards that can be in a deck, and characters, have weights. Each has a *slot* to number it.
"""

from typing import Annotated

import numpy as np

from balance.resident_evil.engine.limits import MAX_DESIGNS, MAX_PILES, MAX_PLAYERS

FACTS, HINTS = 40, 10
FIRST_LAYER, SECOND_LAYER = 64, 32
# The input for each copy of a card, the most copies counted, and what a character counts as.
COPIES_TO_ONE, MOST_COPIES, A_CHARACTER = 4, 12, 4
# The points of worth that make a score of one, in the decision to explore.
EXPLORE_POINTS = 24
# The network's own part of that score counts this many times, since it has far to reach.
EAGERNESS = 3
QUANTILES = 1024

MAX_PRACTICE_GAMES = 64
MAX_LEANINGS = 4
MAX_SAMPLES = 4096
MAX_SAMPLE_SLOTS = 64 * MAX_SAMPLES
# What a sample notes of each slot, as bits.
OFFERED, BOUGHT, WEIGHED, KEPT, SCARCE = 1, 2, 4, 8, 16

Short = Annotated[int, np.int16]


class CardWeights:
    owning: Annotated[list[int], np.int16, FIRST_LAYER]
    buying: Annotated[list[int], np.int16, SECOND_LAYER]
    keeping: Annotated[list[int], np.int16, SECOND_LAYER]
    buy_bias: Short
    buy_per_copy: Short
    buy_if_owned: Short
    buy_if_scarce: Short
    keep_bias: Short
    keep_per_copy: Short
    keep_if_last: Short
    barred: Short


class Network:
    """All of it is 16-bit, so it is stored as one array, up to its last slot."""

    first: Annotated[list[int], np.int16, FACTS * FIRST_LAYER]
    second: Annotated[list[int], np.int16, FIRST_LAYER * SECOND_LAYER]
    second_bias: Annotated[list[int], np.int16, SECOND_LAYER]
    exploring: Annotated[list[int], np.int16, SECOND_LAYER]
    explore_bias: Short
    cards: Annotated[list[CardWeights], CardWeights, MAX_DESIGNS]


class KeepScore:
    version: int
    score: int


class MansionFacts:
    changes: int  # the game's count of them, when these were worked out
    mean_health: int
    above_boss: int  # the cards that are sure to come before the last boss
    beside_boss: int  # those that may come before or after it


class Opinion:
    """What the network makes of one player's position."""

    version: int
    position: int  # the turn and the seat
    shopped: bool
    explore_worth: int
    mansion: MansionFacts
    facts: Annotated[list[int], np.int16, FACTS]
    first_totals: Annotated[list[int], np.int32, FIRST_LAYER]
    first: Annotated[list[int], np.int16, FIRST_LAYER]
    second_totals: Annotated[list[int], np.int32, SECOND_LAYER]
    second: Annotated[list[int], np.int16, SECOND_LAYER]
    copies: Annotated[list[int], np.int8, MAX_DESIGNS]  # by slot
    owned: Annotated[list[int], np.int16, MAX_DESIGNS]  # the slots with copies
    offers: Annotated[list[int], np.int16, MAX_PILES + 1]  # the cards that the gold can buy
    keep_noise: int  # the part that all cards share
    least_score: int  # for keeping, of the cards weighed so far
    keeping: Annotated[list[KeepScore], KeepScore, MAX_DESIGNS]  # by slot


class Risks:
    """The settings that a learned strategy holds for a whole game."""

    boss_worth: int
    kill_worth: int
    decoration_worth: int
    health_worth: int
    fall_cost: int
    infection_cost: int
    horizon: int


class Leaning:
    """Added to the score of buying a card, so that practice meets whole plans."""

    slot: int
    score: int
    until_round: int


class Attempt:
    """One player's part in a practice game: what they try, and how it ends."""

    risks: Risks
    leanings: Annotated[list[Leaning], Leaning, MAX_LEANINGS]
    share: int
    lead: int
    falls: int


class PracticeGame:
    ending: int
    rounds: int
    mansion_left: int
    attempts: Annotated[list[Attempt], Attempt, MAX_PLAYERS]  # by entrant


class Sample:
    """One opinion, and the decisions that were made by it."""

    game: Short
    entrant: Short
    round_number: Short
    least_wanted: Short  # the slot with the lowest score for keeping
    shopped: bool
    weighed_exploring: bool
    explored: bool
    explore_worth: Annotated[int, np.int32]  # besides the network's part
    facts: Annotated[list[int], np.int16, FACTS]
    hints: Annotated[list[int], np.int16, HINTS]


class PracticeLog:
    """The record of some games, for `learning/` to learn from."""

    learners: int  # a mask of the entrants whose decisions are recorded
    recording: bool  # for the opinion now held
    game: int
    count: int
    games: Annotated[list[PracticeGame], PracticeGame, MAX_PRACTICE_GAMES]
    samples: Annotated[list[Sample], Sample, MAX_SAMPLES]
    # A row for each sample, as long as there are slots.
    copies: Annotated[list[int], np.int8, MAX_SAMPLE_SLOTS]
    marks: Annotated[list[int], np.int8, MAX_SAMPLE_SLOTS]
