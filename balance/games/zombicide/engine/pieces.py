"""Small records that the rules and the bots both handle."""

from typing import Annotated

from balance.compiled.records import rule
from balance.games.zombicide.engine.vocabulary import MAX_ARMS, MAX_CARDS, MAX_ZONES, SLOTS, Level


class Cards:
    """The top one is the last."""

    count: int
    cards: Annotated[list[int], int, MAX_CARDS]


class Dashboard:
    slots: Annotated[list[int], int, SLOTS]


class Arm:
    """One way in which a Survivor can attack, with skills counted in."""

    card: int
    # The other card of a dual pair, or NO_CARD.
    twin: int
    style: int
    dice: int
    accuracy: int
    damage: int
    nearest: int
    farthest: int
    # The kinds that it can kill.
    kills: int
    rerolls: bool


class Survivor:
    seat: int
    identity: int
    # The model of card that may sit in the body slot.
    body_option: int
    skill_options: Annotated[list[int], int, len(Level)]
    zone: int
    wounds: int
    xp: int
    level: int
    skills: int
    gear: Dashboard
    # The uses of the cards that count as held, and of all that are carried.
    holds: int
    carries: int
    # The greatest range of any arm.
    reach: int
    arm_count: int
    arms: Annotated[list[Arm], Arm, MAX_ARMS]
    # Hits given to this Survivor and not yet resolved.
    hits: int
    sure_hits: int
    # This turn.
    actions: int
    unused_skills: int
    enchantments_cast: int
    searched: bool
    may_strike: bool  # after Bloodlust
    may_run: bool  # after Hit & run


class Action:
    verb: int
    zone: int
    # An arm, a slot, a line of fire or an Enchantment, by the verb.
    means: int
    # A Survivor or, for Repulse, the zone to push into.
    target: int


class Distances:
    steps: Annotated[list[int], int, MAX_ZONES]


class Paths:
    """Distances to each zone in `known`, worked out when first needed."""

    known: int
    to: Annotated[list[Distances], Distances, MAX_ZONES]


@rule
def push(pile: Cards, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1


@rule
def pop(pile: Cards) -> int:
    pile.count -= 1
    return pile.cards[pile.count]


@rule
def pull(pile: Cards, card: int) -> bool:
    """Take the card out, if it is there."""
    for place in range(pile.count):
        if pile.cards[place] == card:
            pile.cards[place] = pile.cards[pile.count - 1]
            pile.count -= 1
            return True
    return False


@rule
def write(action: Action, verb: int, zone: int, means: int, target: int) -> None:
    action.verb = verb
    action.zone = zone
    action.means = means
    action.target = target
