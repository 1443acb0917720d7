"""Guesses the choices and the hidden cards that a look-ahead meets."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.lookahead.card_moves import (
    GIVEN_UP,
    worth_in_hand,
    worth_of_holding,
    worth_of_sending,
)
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import Walk
from balance.resident_evil.bots.values import worth_to_bot
from balance.resident_evil.engine.effect_words import Operation, Pick, Variable
from balance.resident_evil.engine.effects import next_card
from balance.resident_evil.engine.formulas import evaluate
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_CARDS, MAX_SEATS, MAX_STEPS
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    holder_of,
    is_held,
    is_tagged,
    kind_of,
    seat_after,
    top_of,
    zone_of,
)
from balance.resident_evil.engine.questions import (
    is_any_card_in_hand,
    list_cards,
    list_players,
    merge_copies,
)
from balance.resident_evil.engine.state import Zone
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    NO_CARD,
    NO_FORMULA,
    NOBODY,
    Destination,
    Group,
    Kind,
    Place,
)

EVERY_OPTION = -1  # the variant that says yes to everything
_FEW_NUMBERS = 10
_LEAST_APPEAL = -(1 << 40)


@rule
def fork(walk: Walk, ways: int) -> int:
    """Which way this variant of the walk goes."""
    way = ways - 1
    if walk.variant != EVERY_OPTION:
        way = walk.variant % ways
        walk.variant //= ways
    walk.breadth = min(walk.breadth * ways, _FEW_NUMBERS * _FEW_NUMBERS)
    return way


@rule
def guess_choice(game: Game, bot: Bot, step: Step) -> int:
    walk = bot.walk
    if step.operation == Operation.MAY:
        return fork(walk, 2)
    if step.operation == Operation.CHOOSE_PLAYER:
        list_players(game, walk.scope, step, walk.options)
        count = walk.options.count
        return walk.options.values[fork(walk, count)] if count > 0 else NOBODY
    if step.operation == Operation.CHOOSE_NUMBER:
        low, high = evaluate(game, walk.scope, step.where), evaluate(game, walk.scope, step.amount)
        return max(low, high) - fork(walk, max(1, min(_FEW_NUMBERS, high - low + 1)))
    card = _guess_card(game, bot, step)
    return card if card == NO_CARD or not step.optional or fork(walk, 2) == 1 else NO_CARD


@rule
def _guess_card(game: Game, bot: Bot, step: Step) -> int:
    walk = bot.walk
    whose = walk.scope.values[step.other]
    walk.free_choice = step.cards.tag == ANY_CARD and step.rank == NO_FORMULA
    others = whose != bot.seat or step.cards.group != Group.ONE
    if others and has(step.cards.places, Place.HAND):
        return typical_card(game, bot, whose, step.cards.tag, True)
    if has(step.cards.places, Place.MANSION) or (others and has(step.cards.places, Place.SEEN)):
        return NO_CARD
    if has(step.cards.places, Place.DECK) and (others or step.pick != Pick.NEXT):
        return typical_card(game, bot, whose, step.cards.tag, others)
    if is_any_card_in_hand(step):
        return _most_appealing_in_hand(game, bot, step.purpose)
    list_cards(game, walk.scope, step, walk.options)
    if step.pick == Pick.NEXT:
        return next_card(walk.options, walk.scope.values[step.result])
    return _most_appealing(game, bot, step)


@rule
def _most_appealing(game: Game, bot: Bot, step: Step) -> int:
    walk = bot.walk
    you = walk.scope.values[Variable.YOU]
    kept = 0
    for index in range(walk.options.count):
        walk.options.values[kept] = walk.options.values[index]
        kept += walk.moved[walk.options.values[index]] != walk.number
    walk.options.count = kept
    merge_copies(game, walk.options)
    if walk.options.count == 1:
        return walk.options.values[0]
    best, most = NO_CARD, 0
    for index in range(walk.options.count):
        card = walk.options.values[index]
        appeal = appeal_of(game, bot, card, game.tables.steps[step.purpose], you)
        if best == NO_CARD or appeal > most:
            best, most = card, appeal
    return best


@rule
def _most_appealing_in_hand(game: Game, bot: Bot, purpose: int) -> int:
    """The commonest choice by far, so it is made without listing the options."""
    hand = zone_of(game, bot.seat, Place.HAND)
    best, most = NO_CARD, _LEAST_APPEAL
    for index in range(hand.count):
        card = hand.cards[index]
        appeal = _appeal_in_hand(game, bot, card, purpose)
        appeal = _LEAST_APPEAL if bot.walk.moved[card] == bot.walk.number else appeal
        best = card if appeal > most else best
        most = max(most, appeal)
    return best


@rule
def _appeal_in_hand(game: Game, bot: Bot, card: int, purpose: int) -> int:
    """Cached by design, since every walk of a decision asks the same."""
    you = bot.walk.scope.values[Variable.YOU]
    version = (bot.decision * MAX_STEPS + purpose) * MAX_SEATS + you
    version = -version if card == bot.being_trashed else version
    memo = bot.appeals[game.cards[card].design]
    if memo.version != version:
        memo.version = version
        memo.value = appeal_of(game, bot, card, game.tables.steps[purpose], you)
    return memo.value


@rule
def appeal_of(game: Game, bot: Bot, card: int, purpose: Step, you: int) -> int:
    """Roughly how much whoever chooses would like to choose this card."""
    if purpose.operation != Operation.MOVE and purpose.operation != Operation.GAIN:
        return design_of(game, card).power + design_of(game, card).health
    gives_up = purpose.other == Variable.UNUSED and has(GIVEN_UP, purpose.value)
    if gives_up and you == bot.seat and is_held(game, card, you, Place.HAND):
        worth = worth_of_sending(game, bot, card, purpose.value, you)
        return worth - worth_in_hand(game, card) // 2
    return _appeal_of_moving(game, bot, card, purpose, you)


@slow_path
def _appeal_of_moving(game: Game, bot: Bot, card: int, purpose: Step, you: int) -> int:
    seat = _likely_receiver(game, card, purpose, you)
    worth = worth_of_sending(game, bot, card, purpose.value, seat)
    if game.cards[card].place == Place.HAND:
        worth -= worth_to_bot(bot, holder_of(game, card), worth_in_hand(game, card) // 2)
    if purpose.value == Destination.HAND:
        worth += worth_to_bot(bot, seat, worth_in_hand(game, card))
    return worth if worth_to_bot(bot, you, 100) > 0 else -worth


@rule
def worth_of_purpose(game: Game, bot: Bot, card: int, purpose: Step) -> int:
    """Of a move by the player deciding, if this turn has no use for the card."""
    seat = _likely_receiver(game, card, purpose, bot.seat)
    worth = worth_of_sending(game, bot, card, purpose.value, seat)
    if game.cards[card].place == Place.HAND:
        worth += worth_of_holding(game, bot, card, game.cards[card].owner, -1)
    return worth


@rule
def _likely_receiver(game: Game, card: int, purpose: Step, you: int) -> int:
    if purpose.other == Variable.UNUSED:
        holder = holder_of(game, card)
        return you if holder == NOBODY else holder
    if purpose.value == Destination.ATTACHED:
        return you if design_of(game, card).from_mansion else game.players[you].partner
    # The receiver of a gift is not yet chosen.
    gift = purpose.operation == Operation.MOVE
    return seat_after(game, controller_of(game, you), 1) if gift else you


@rule
def guess_deck_card(game: Game, bot: Bot, seat: int, from_top: bool) -> int:
    deck = zone_of(game, seat, Place.DECK)
    if deck.count == 0:
        return NO_CARD
    card = top_of(deck) if from_top else deck.cards[0]
    if has(game.cards[card].seen_by, bot.seat):
        return card
    return typical_card(game, bot, seat, ANY_CARD, seat != bot.seat)


@slow_path
def typical_card(game: Game, bot: Bot, seat: int, tag: int, with_hand: bool) -> int:
    """The commonest among hidden cards, found without regard to their order."""
    deck = zone_of(game, seat, Place.DECK)
    hand = zone_of(game, seat, Place.HAND)
    count = deck.count + (hand.count if with_hand else 0)
    for index in range(count):
        card = _nth_of_both(deck, hand, index)
        bot.copies[game.cards[card].design] += is_tagged(game, card, tag)
    best, most = NO_CARD, 0
    for index in range(count):
        card = _nth_of_both(deck, hand, index)
        copies = bot.copies[game.cards[card].design]
        if copies > most or (copies == most and card < best):
            best, most = card, copies
    for index in range(count):
        bot.copies[game.cards[_nth_of_both(deck, hand, index)].design] = 0
    return best


@rule
def _nth_of_both(first: Zone, second: Zone, index: int) -> int:
    return first.cards[index] if index < first.count else second.cards[index - first.count]


@rule
def typical_infected(game: Game) -> int:
    """The one in the Mansion whose health is nearest the mean, wherever it lies."""
    total = 0
    for index in range(game.mansion.count):
        total += design_of(game, game.mansion.cards[index]).health
    best, nearest = NO_CARD, 0
    for index in range(game.mansion.count):
        card = game.mansion.cards[index]
        gap = abs(design_of(game, card).health * game.mansion.count - total) * MAX_CARDS + card
        if kind_of(game, card) == Kind.INFECTED and (best == NO_CARD or gap < nearest):
            best, nearest = card, gap
    return best


@rule
def expected_flips(game: Game, seat: int, tag: int) -> int:
    """Until the first match in a shuffled deck: (cards + 1) / (matches + 1), rounded."""
    deck = zone_of(game, seat, Place.DECK)
    matches = 0
    for index in range(deck.count):
        matches += is_tagged(game, deck.cards[index], tag)
    return (2 * deck.count + matches + 3) // (2 * matches + 2)
