"""Giving up several cards from the hand in a row, as in "discard two, then trash one".

Which cards a turn can spare depends on which others go, so they are all chosen together: first
by a rule of thumb, and then by any swap that does better.
"""

from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.appraisal import gain_over_plan, take_bearings
from balance.games.resident_evil.bots.deck import notes_on
from balance.games.resident_evil.bots.destinations import (
    change_plan,
    worth_of_holding,
    worth_of_sending,
)
from balance.games.resident_evil.bots.mind import MAX_SHED, Mind, Shedding
from balance.games.resident_evil.engine.queries import zone_of
from balance.games.resident_evil.engine.questions import is_any_card_in_hand
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    Destination,
    Operation,
    Place,
    Variable,
)


@rule
def card_to_shed(game: Game, mind: Mind, position: int) -> int:
    """The answer to the choice at a step, or NO_CARD if it is not part of such a row."""
    if mind.seat != game.active or not _sheds(game, game.tables.steps[position]):
        return NO_CARD
    shedding = mind.shedding
    shedding.slot += 1
    expected = shedding.turn == game.turn.serial and shedding.slot < shedding.count
    if not (expected and shedding.steps[shedding.slot] == position):
        _list_row(game, shedding, position)
        if shedding.count == 0:
            return NO_CARD
        _choose_together(game, mind, shedding)
    return _offered_copy(game, shedding.hand[shedding.slot].card)


@rule
def _sheds(game: Game, step: Step) -> bool:
    purpose = game.tables.steps[step.purpose]
    forced = step.operation == Operation.CHOOSE_CARD and step.plain and not step.optional
    own = step.other == Variable.YOU and is_any_card_in_hand(step)
    away = purpose.other == Variable.UNUSED and purpose.value <= Destination.DISCARD
    return forced and own and purpose.operation == Operation.MOVE and away


@rule
def _list_row(game: Game, shedding: Shedding, position: int) -> None:
    steps = game.tables.steps
    count, contested = 0, False
    while count < MAX_SHED and _sheds(game, steps[position]):
        shedding.steps[count] = position
        count, contested = count + 1, steps[position].contested
        position = steps[steps[position].purpose].following
        if steps[position].operation == Operation.NEW_BATCH:
            position = steps[position].following
    spare = zone_of(game, game.active, Place.HAND).count >= count
    shedding.turn, shedding.slot = game.turn.serial, 0
    shedding.count = count if count > 1 and spare and not contested else 0


@rule
def _offered_copy(game: Game, card: int) -> int:
    options = game.question.options
    for index in range(options.count):
        if game.cards[options.values[index]].face == game.cards[card].face:
            return options.values[index]
    return NO_CARD


@slow_path
def _choose_together(game: Game, mind: Mind, shedding: Shedding) -> None:
    """The cards to go end up at the front of `shedding.hand`, in the order of the row."""
    cards = zone_of(game, mind.seat, Place.HAND).count
    _weigh_hand(game, mind, shedding)
    own_worth = _fill_by_thumb(shedding, cards)
    take_bearings(game, mind)
    mind.trial = mind.plan
    most = own_worth + _change_to_turn(game, mind, shedding)
    for slot in range(shedding.count):
        for other in range(slot + 1, cards):
            change = _worth_of_swapping(shedding, slot, other)
            # Losing cards can only harm the turn, so many a swap needs no closer look.
            if own_worth + change <= most or _is_a_repeat(game, shedding, slot, other):
                continue
            _swap(shedding, slot, other)
            worth = own_worth + change + _change_to_turn(game, mind, shedding)
            if worth > most:
                own_worth, most = own_worth + change, worth
            else:
                _swap(shedding, slot, other)


@rule
def _purpose_of(game: Game, shedding: Shedding, slot: int) -> Step:
    return game.tables.steps[game.tables.steps[shedding.steps[slot]].purpose]


@rule
def _weigh_hand(game: Game, mind: Mind, shedding: Shedding) -> None:
    seat = mind.seat
    hand = zone_of(game, seat, Place.HAND)
    for index in range(hand.count):
        spare = shedding.hand[index]
        spare.card = hand.cards[index]
        spare.worths[shedding.count] = 0
        missed = worth_of_holding(game, mind, spare.card, seat, -1)
        for slot in range(shedding.count):
            destination = _purpose_of(game, shedding, slot).value
            spare.worths[slot] = missed + worth_of_sending(
                game, mind, spare.card, destination, seat
            )


@rule
def _fill_by_thumb(shedding: Shedding, cards: int) -> int:
    """Returns what the moves are worth by themselves. A row tends to end with its gravest."""
    total = 0
    for slot in range(shedding.count - 1, -1, -1):
        best, most = slot, shedding.hand[slot].worths[slot]
        for index in range(cards):
            worth = shedding.hand[index].worths[slot]
            if (index < slot or index >= shedding.count) and worth > most:
                best, most = index, worth
        _swap(shedding, slot, best)
        total += most
    return total


@rule
def _worth_of_swapping(shedding: Shedding, slot: int, other: int) -> int:
    first, second = shedding.hand[slot].worths, shedding.hand[other].worths
    fate = min(other, shedding.count)
    return second[slot] + first[fate] - first[slot] - second[fate]


@rule
def _is_a_repeat(game: Game, shedding: Shedding, slot: int, other: int) -> bool:
    """Whether the card is a copy of the one in the slot, or of one that has been tried there."""
    face = game.cards[shedding.hand[other].card].face
    for earlier in range(slot, other):
        tried = earlier == slot or earlier >= shedding.count
        if tried and game.cards[shedding.hand[earlier].card].face == face:
            return True
    return False


@rule
def _swap(shedding: Shedding, one: int, other: int) -> None:
    shedding.in_transit = shedding.hand[one]
    shedding.hand[one] = shedding.hand[other]
    shedding.hand[other] = shedding.in_transit


@slow_path
def _change_to_turn(game: Game, mind: Mind, shedding: Shedding) -> int:
    plan, trial = mind.plan, mind.trial
    trial.gold, trial.ammo, trial.action_cards = plan.gold, plan.ammo, plan.action_cards
    trial.gone = trial.worth = 0
    for slot in range(shedding.count):
        card = shedding.hand[slot].card
        change_plan(game, mind, trial, card, -1)
        if _purpose_of(game, shedding, slot).value == Destination.TRASH:
            trial.gold += notes_on(game, mind, card).trash_gold
    return gain_over_plan(game, mind, trial)
