"""The state of one game, as records of integers, and how cards move between its piles.

Sets of zones, kinds, skills and Survivors are bit masks.
"""

from typing import Annotated

from balance.compiled.randomness import Stream, below
from balance.compiled.records import rule
from balance.zombicide.engine.vocabulary import (
    KINDS,
    MAX_CARDS,
    MAX_DRAWS,
    MAX_RANGE,
    MAX_WEAPONS,
    MAX_ZONES,
    SLOTS,
    Level,
)


class Cards:
    """The top one is the last."""

    count: int
    cards: Annotated[list[int], int, MAX_CARDS]


class Dashboard:
    slots: Annotated[list[int], int, SLOTS]


class Weapon:
    """A held card or dual pair in one style of combat, with its Survivor's skills counted in."""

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
    # The greatest range of any weapon.
    reach: int
    weapon_count: int
    weapons: Annotated[list[Weapon], Weapon, MAX_WEAPONS]
    # Hits given to this Survivor and not yet resolved.
    hits: int
    sure_hits: int  # that armor cannot stop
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
    # What it is done with: a weapon, a slot, a line of fire or an Enchantment, by the verb.
    means: int
    # A Survivor or, for Repulse, the zone to push into.
    target: int


class Distances:
    steps: Annotated[list[int], int, MAX_ZONES]


class Paths:
    """Distances to each zone in `known`, worked out when first needed."""

    known: int
    to: Annotated[list[Distances], Distances, MAX_ZONES]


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
    crowd: int  # the number of zombies
    zombies: Annotated[list[int], int, KINDS]
    # Of those, the ones that sit out this Zombie phase or have already moved in this step.
    spewed: Annotated[list[int], int, KINDS]
    arrived: Annotated[list[int], int, KINDS]
    spawn_tokens: int
    bile: int
    artifact: int


class History:
    """What has happened in this game, for its statistics."""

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
    infested: int  # the zones with zombies
    zones_of: Annotated[list[int], int, KINDS]
    reserve: Annotated[list[int], int, KINDS]
    noisy: int
    spawn_zones: int
    objectives: int
    stocked_vaults: int
    unopened: int  # the rooms of buildings that nobody has opened
    rubble: int
    bile_zones: int
    bile_tokens: int
    # Goes up whenever the ways through the map change.
    changes: int
    keys: int
    feats: int
    ballista: int  # its zone
    vulnerabilities: int
    # The style of attack on the Vulnerability card that is face up.
    vulnerable_to: int
    # The zone of the Necromancer's own spawn token.
    necromancer_token: int
    spewed_zones: int
    in_zombie_phase: bool
    round_number: int
    ending: int
    history: History


class Deck:
    face_down: Cards
    discards: Cards
    shuffles: Stream


class Hidden:
    """All that the players cannot see."""

    equipment: Deck
    zombies: Deck
    spare_artifacts: Cards
    secrets: Annotated[list[int], int, MAX_ZONES]
    chance: Stream
    dice: Stream


class Draw:
    zone: int
    spewed: bool


class Draws:
    """A stack, since one zombie card can call for another and rules do not recurse."""

    count: int
    waiting: Annotated[list[Draw], Draw, MAX_DRAWS]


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
def shuffle(pile: Cards, stream: Stream) -> None:
    for last in range(pile.count - 1, 0, -1):
        other = below(stream, last + 1)
        card = pile.cards[last]
        pile.cards[last] = pile.cards[other]
        pile.cards[other] = card


@rule
def can_draw(deck: Deck) -> bool:
    return deck.face_down.count + deck.discards.count > 0


@rule
def draw(deck: Deck) -> int:
    if deck.face_down.count == 0:
        deck.face_down = deck.discards
        deck.discards.count = 0
        shuffle(deck.face_down, deck.shuffles)
    return pop(deck.face_down)


@rule
def set_action(action: Action, verb: int, zone: int, means: int, target: int) -> None:
    action.verb = verb
    action.zone = zone
    action.means = means
    action.target = target
