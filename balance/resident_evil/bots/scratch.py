"""What the bots work out during a game, and their caches of it. All of it starts as zeros."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from balance.compiled.masks import mask_of
from balance.compiled.randomness import Stream
from balance.resident_evil.engine.answers import Answers
from balance.resident_evil.engine.game import Listener, Listeners
from balance.resident_evil.engine.limits import MAX_CARDS, MAX_DESIGNS, MAX_PLAYERS
from balance.resident_evil.engine.state import Battle, BattleNumbers, Options, Scope

MAX_USES = 8
MAX_PENDING = 12
MAX_ROW = 4
MAX_THOUGHTS = 256
NO_USE = -1
# Odds are kept for damage in steps of 5, up to 315.
DAMAGE_STEP = 5
DAMAGE_STEPS = 64
GOLD_STEP = 10
GOLD_STEPS = 16


class Stage(IntEnum):
    WAITING = 0  # someone else's turn, and no battle
    FREE = 1  # own turn, weapons not yet committed
    ARMED = 2  # weapons committed, nothing revealed
    FIGHTING = 3


IN_BATTLE = mask_of(Stage.ARMED, Stage.FIGHTING)


class Memo:
    version: int  # of whatever it was worked out from
    value: int


class Affordable:
    known: bool
    top_price: int  # for a learned strategy
    # By gold, in steps: a mask of the buy list's lines whose printed cost it might meet.
    lines: Annotated[list[int], int, GOLD_STEPS]


class DeckNotes:
    """What has been worked out about the deck of the player deciding."""

    seat: int
    transfers: int
    turn: int
    version: int
    closed_lines: int  # a mask of the buy list's lines that are known to want nothing
    trashing: Annotated[list[Memo], Memo, MAX_DESIGNS]  # by design: the cost


class HealthGroup:
    """The candidates of one health."""

    count: int
    reward: int  # for defeating them all
    swing: int  # the same, plus the penalty avoided


class Odds:
    """The next Mansion card, as far as one player can know it."""

    version: int
    turn: int
    mansion_changes: int
    # The sums can be kept up to date, card by card, while these stay the same.
    mansion_reorders: int
    explorer: int
    health: int
    max_health: int
    boss_reward: int
    from_bottom: bool
    taken: int  # how many of the game's taken cards have been removed
    listing: int  # counts the times that the candidates were listed
    candidates: int
    share: int  # of each candidate, in the whole chance
    progress: int  # the worth of any Explore
    total_damage: int
    worst: int  # the worth of meeting them all unarmed
    rising: bool  # more damage is never worth less
    by_health: Annotated[list[HealthGroup], HealthGroup, DAMAGE_STEPS]
    # By the damage dealt: the worth of meeting each candidate, summed.
    worths: Annotated[list[int], int, DAMAGE_STEPS]
    # For several at once: the chance that the others' health adds up to each step.
    chances: Annotated[list[int], int, DAMAGE_STEPS]
    pair_worths: Annotated[list[Memo], Memo, DAMAGE_STEPS]
    counted: Annotated[list[int], int, MAX_CARDS]  # the last listing that each card was in
    samples: Annotated[list[int], np.int16, MAX_DESIGNS]  # scratch space: one of each design


class Combo:
    """The active team's combo pile."""

    turn: int
    cards: int
    decorations: int
    multiplier: int


class TeamScores:
    """The scores that Mercenary Mode's teams would have if their combos ended now."""

    decision: int  # that it holds for
    own: int
    best_rival: int


class Interaction:
    """How far some weapons' numbers together differ from theirs alone."""

    ammo: Memo
    damage: Memo


class WeaponUse:
    """One thing that could be added to a battle: a weapon, its second use, or its option."""

    card: int
    requires: int  # another use
    is_option: bool
    from_bottom: bool
    ammo: int
    damage: int
    x_ammo: int  # further ammo that it turns into damage
    spends: int  # the bits of the weapons that cannot be used beside it
    explores: int
    worth: int  # of its other effects
    # What the rules would give for the bare weapon, alone.
    bare_ammo: int
    bare_damage: int


class Plan:
    """A turn as it would go."""

    stage: int
    gold: int
    ammo: int
    actions: int
    action_cards: int
    action_worth: int  # of playing one of them
    buys: int
    explores: int
    damage: int
    boost: int  # damage that needs a weapon to carry it
    doubled: bool
    from_bottom: bool
    interacting: bool  # the weapons' numbers depend on one another
    explore_worth: int  # earned just for exploring
    foes: int
    foe_health: int
    foe_damage: int
    foe_reward: int
    uses_changed: bool  # an effect has changed the uses, or added some
    gone: int  # a mask of the uses whose weapons have left the hand
    worth: int  # of everything that the other fields don't cover
    use_count: int
    uses: Annotated[list[WeaponUse], WeaponUse, MAX_USES]


class Loadout:
    """The best uses of weapons found for a battle."""

    uses: int  # a mask
    target_card: int  # what to attack, or NO_CARD for the Mansion
    ammo: int
    damage: int
    worth: int
    most_damage: int  # that any uses could have dealt
    follow_up: int  # the worth of a second Explore with what is left
    ample_ammo: int  # with this much, more would change nothing
    is_fixed: bool  # its worth does not depend on the weapons and the ammo that it leaves


class HandCard:
    card: int
    # What its move would be worth by itself, for each choice of the row. The last is for staying.
    worths: Annotated[list[int], np.int32, MAX_ROW + 1]


class Row:
    """A row of choices from the hand, and the cards meant for them."""

    turn: int
    count: int
    slot: int  # the choice last answered
    steps: Annotated[list[int], int, MAX_ROW]
    in_transit: HandCard
    hand: Annotated[list[HandCard], HandCard, MAX_CARDS]


class PendingTrigger:
    listener: Listener
    card: int
    detail: int


class Walk:
    """One look-ahead through an effect."""

    number: int
    # The choices met are the digits of `variant`; `breadth` is how many variants there are.
    variant: int
    breadth: int
    heads: bool
    tossed: bool
    free_choice: bool  # the last card chosen could have been any
    played: int  # a card still in hand that is treated as played
    hurt: int  # damage that the player deciding has taken
    infection: int  # and the change in their Infection level
    drawn: int  # average cards just drawn by the player deciding, which they could give up
    spent: int  # the bits of the weapons that have left the hand
    trigger_count: int
    triggers: Annotated[list[PendingTrigger], PendingTrigger, MAX_PENDING + 1]
    scope: Scope
    options: Options
    moved: Annotated[list[int], int, MAX_CARDS]  # the last walk that moved each card


class Thought:
    answer: int
    subject: int
    worth: int


class Thoughts:
    """Of one decision. `thoughts.py` writes them."""

    on: bool
    damage: int  # of the best loadout, if it weighed an Explore
    spares_boss: bool
    will_explore: bool  # it means to, whatever it does first
    count: int
    noted: Annotated[list[Thought], Thought, MAX_THOUGHTS]


class BotScratch:
    luck: Stream  # the random bot's
    answers: Answers
    stalls: int  # turns of this game in which a bot spared the boss
    stalled_turn: int
    ready_round: int  # the first of this game in which a hand could kill the boss, or 0
    seat: int  # who is deciding
    decision: int  # counts them
    being_trashed: int  # a card that is about to be trashed unless this decision saves it
    entrant: int
    friends: int  # a mask of the seats whose gains count as their own
    mean_power: int  # of their cards
    affordable: Annotated[list[Affordable], Affordable, MAX_PLAYERS]  # by entrant
    # The next card drawn, on average, as of one decision.
    draws_known: int
    drawable: int
    draw_gold: int
    draw_ammo: int
    draw_worth: int
    # What could be attacked, as of one decision, and the best of it for the damage last weighed.
    targets_known: int
    targets: Options
    target_card: int
    # In a choice of card, what each option could be worth.
    estimates: Annotated[list[int], int, MAX_CARDS + 1]
    appeals: Annotated[list[Memo], Memo, MAX_DESIGNS]  # of the cards in hand, by design
    row: Row
    combo: Combo
    scores: TeamScores
    deck: DeckNotes
    odds: Annotated[list[Odds], Odds, MAX_PLAYERS]
    bottom_odds: Annotated[list[Odds], Odds, MAX_PLAYERS]
    # By design. All 0 between uses.
    copies: Annotated[list[int], np.int16, MAX_DESIGNS]
    plan: Plan
    plan_ready: bool  # the plan is up to date; its two worths are worked out when first needed
    buying_worth: int
    fighting_worth: int
    chosen: Loadout  # that the fighting's worth comes from
    plan_version: int  # changes whenever the plan's weapons could interact differently
    # By a mask of the plan's uses.
    interactions: Annotated[list[Interaction], Interaction, 1 << MAX_USES]
    blank: Plan
    trial: Plan
    loadout: Loadout
    # The plan and loadout that a battle was started with.
    committed_to: int
    battle_plan: Plan
    battle_loadout: Loadout
    next_use: int
    # The turn, and the state of it, in which exploring was last turned down.
    declined_turn: int
    declined_state: int
    # The same for the abilities.
    moves: int  # counts all but ammo and purchases
    passed_turn: int
    passed_state: int
    start: Scope
    walk: Walk
    playable: Options
    # By design: the last turn in which it could have been played, and a card was bought instead.
    passed_over: Annotated[list[int], int, MAX_DESIGNS]
    # The numbers of the battle and of its cards, as a decision found them.
    saved_battle: Battle
    saved_numbers: Annotated[list[BattleNumbers], BattleNumbers, MAX_CARDS]
    abilities: Listeners
    listeners: Listeners
    reactions: Listeners
    thoughts: Thoughts
