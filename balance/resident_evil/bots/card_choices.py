"""Which card to choose: one by itself, or several from the hand in a row."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.appraisal import appraise_steps, ensure_plan, gain_over_plan
from balance.resident_evil.bots.deck import notes_on
from balance.resident_evil.bots.lookahead.card_moves import (
    GIVEN_UP,
    change_plan,
    worth_of_holding,
    worth_of_sending,
)
from balance.resident_evil.bots.lookahead.guesses import worth_of_purpose
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import MAX_ROW, Row
from balance.resident_evil.bots.thoughts import note_worth
from balance.resident_evil.engine.effect_words import Operation, Variable
from balance.resident_evil.engine.effects import next_step
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import is_held, zone_of
from balance.resident_evil.engine.questions import is_any_card_in_hand
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import NO_CARD, Destination, Place

_TRIED = -(1 << 40)
_UNBOUNDED = mask_of(Place.FOES, Place.WEAPONS, Place.WIELDED)


@rule
def is_a_simple_pick(game: Game, step: Step) -> bool:
    """A card that joins the hand, or leaves a battle, could help the turn by any amount."""
    purpose = game.tables.steps[step.purpose]
    moves = purpose.operation == Operation.MOVE or purpose.operation == Operation.GAIN
    helps = purpose.value == Destination.HAND or step.cards.places & _UNBOUNDED != 0
    return step.plain and not step.contested and moves and not helps


@rule
def pick_card(game: Game, bot: Bot, step: Step) -> int:
    """Appraising a card is slow, and losing one can only harm the turn. So the cards are tried in
    the order of their estimates, until none of the rest could do better."""
    options = game.question.options
    count = options.count - step.optional
    purpose = game.tables.steps[step.purpose]
    for index in range(count):
        bot.estimates[index] = worth_of_purpose(game, bot, options.values[index], purpose)
        note_worth(bot, options.values[index], NO_CARD, bot.estimates[index])
    best, most = NO_CARD, 0 if step.optional else _TRIED
    note_worth(bot, NO_CARD, NO_CARD, 0)
    # Triggers made the last card worth this much above its estimate, and may do so for the next.
    bonus = 0
    for tried in range(count):
        index = _best_estimate(bot, count)
        card, estimate = options.values[index], bot.estimates[index]
        bot.estimates[index] = _TRIED
        if tried > 0 and estimate + bonus <= most:
            break
        if not (step.optional or is_held(game, card, bot.seat, Place.HAND)) and estimate > most:
            return card
        worth = appraise_steps(game, bot, next_step(bot.start, step, card), step.purpose)
        note_worth(bot, card, NO_CARD, worth)
        bonus = max(0, worth - estimate)
        if worth > most:
            best, most = card, worth
    return best


@rule
def _best_estimate(bot: Bot, count: int) -> int:
    best = 0
    for index in range(1, count):
        best = index if bot.estimates[index] >= bot.estimates[best] else best
    return best


@rule
def card_to_give_up(game: Game, bot: Bot, position: int) -> int:
    """For a row of choices such as "discard two, then trash one". NO_CARD if this is not one.

    Which cards a turn can spare depends on which others go, so they are all chosen together.
    """
    if bot.seat != game.active or not _gives_up_a_card(game, game.tables.steps[position]):
        return NO_CARD
    row = bot.row
    row.slot += 1
    expected = row.turn == game.turn.serial and row.slot < row.count
    if not (expected and row.steps[row.slot] == position):
        _list_row(game, row, position)
        if row.count == 0:
            return NO_CARD
        _choose_together(game, bot, row)
    return _offered_copy(game, row.hand[row.slot].card)


@rule
def _gives_up_a_card(game: Game, step: Step) -> bool:
    purpose = game.tables.steps[step.purpose]
    forced = step.operation == Operation.CHOOSE_CARD and step.plain and not step.optional
    own = step.other == Variable.YOU and is_any_card_in_hand(step)
    moves = purpose.operation == Operation.MOVE and purpose.other == Variable.UNUSED
    return forced and own and moves and has(GIVEN_UP, purpose.value)


@rule
def _list_row(game: Game, row: Row, position: int) -> None:
    steps = game.tables.steps
    count, contested = 0, False
    while count < MAX_ROW and _gives_up_a_card(game, steps[position]):
        row.steps[count] = position
        count, contested = count + 1, steps[position].contested
        position = steps[steps[position].purpose].following
        if steps[position].operation == Operation.NEW_BATCH:
            position = steps[position].following
    spare = zone_of(game, game.active, Place.HAND).count >= count
    row.turn, row.slot = game.turn.serial, 0
    row.count = count if count > 1 and spare and not contested else 0


@rule
def _offered_copy(game: Game, card: int) -> int:
    options = game.question.options
    for index in range(options.count):
        if game.cards[options.values[index]].design == game.cards[card].design:
            return options.values[index]
    return NO_CARD


@slow_path
def _choose_together(game: Game, bot: Bot, row: Row) -> None:
    """The cards to go end up at the front of `row.hand`, in the order of the row."""
    cards = zone_of(game, bot.seat, Place.HAND).count
    _weigh_hand(game, bot, row)
    own_worth = _fill_greedily(row, cards)
    ensure_plan(game, bot)
    bot.trial = bot.plan
    most = own_worth + _change_to_turn(game, bot, row)
    for slot in range(row.count):
        for other in range(slot + 1, cards):
            change = _worth_of_swapping(row, slot, other)
            # Losing cards can only harm the turn, so many a swap needs no closer look.
            if own_worth + change <= most or _is_a_repeat(game, row, slot, other):
                continue
            _swap(row, slot, other)
            worth = own_worth + change + _change_to_turn(game, bot, row)
            if worth > most:
                own_worth, most = own_worth + change, worth
            else:
                _swap(row, slot, other)


@rule
def _purpose_of(game: Game, row: Row, slot: int) -> Step:
    return game.tables.steps[game.tables.steps[row.steps[slot]].purpose]


@rule
def _weigh_hand(game: Game, bot: Bot, row: Row) -> None:
    seat = bot.seat
    hand = zone_of(game, seat, Place.HAND)
    for index in range(hand.count):
        spare = row.hand[index]
        spare.card = hand.cards[index]
        spare.worths[row.count] = 0
        missed = worth_of_holding(game, bot, spare.card, seat, -1)
        for slot in range(row.count):
            destination = _purpose_of(game, row, slot).value
            spare.worths[slot] = missed + worth_of_sending(game, bot, spare.card, destination, seat)


@rule
def _fill_greedily(row: Row, cards: int) -> int:
    """Returns what the moves are worth by themselves. The last matters most, so it picks first."""
    total = 0
    for slot in range(row.count - 1, -1, -1):
        best, most = slot, row.hand[slot].worths[slot]
        for index in range(cards):
            worth = row.hand[index].worths[slot]
            if (index < slot or index >= row.count) and worth > most:
                best, most = index, worth
        _swap(row, slot, best)
        total += most
    return total


@rule
def _worth_of_swapping(row: Row, slot: int, other: int) -> int:
    first, second = row.hand[slot].worths, row.hand[other].worths
    fate = min(other, row.count)
    return second[slot] + first[fate] - first[slot] - second[fate]


@rule
def _is_a_repeat(game: Game, row: Row, slot: int, other: int) -> bool:
    """Whether the card is a copy of the one in the slot, or of one that has been tried there."""
    design = game.cards[row.hand[other].card].design
    for earlier in range(slot, other):
        tried = earlier == slot or earlier >= row.count
        if tried and game.cards[row.hand[earlier].card].design == design:
            return True
    return False


@rule
def _swap(row: Row, one: int, other: int) -> None:
    row.in_transit = row.hand[one]
    row.hand[one] = row.hand[other]
    row.hand[other] = row.in_transit


@slow_path
def _change_to_turn(game: Game, bot: Bot, row: Row) -> int:
    plan, trial = bot.plan, bot.trial
    trial.gold, trial.ammo, trial.action_cards = plan.gold, plan.ammo, plan.action_cards
    trial.gone = trial.worth = 0
    for slot in range(row.count):
        card = row.hand[slot].card
        change_plan(game, bot, trial, card, -1)
        if _purpose_of(game, row, slot).value == Destination.TRASH:
            trial.gold += notes_on(game, bot, card).trash_gold
    return gain_over_plan(game, bot, trial)
