"""Rules ask and bots answer. A rule asks before changing anything, then runs again."""

from balance.compiled.records import rule
from balance.resident_evil.engine.formulas import evaluate, holds
from balance.resident_evil.engine.queries import (
    first_selected,
    has,
    holders_of,
    is_in_group,
    is_tagged,
    zone_at,
)
from balance.resident_evil.engine.state import Game, Options, Scope
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import NO_FORMULA, Ask, Ending, Pick, Place, Variable

# In these places two copies of a face are as good as one another.
_INTERCHANGEABLE = sum(
    1 << place for place in (Place.HAND, Place.DISCARD, Place.DECK, Place.ATTACHED, Place.PILES)
)


@rule
def ask(game: Game, sort: int, seat: int) -> None:
    game.question.ask = sort
    game.question.seat = seat


@rule
def ask_number(game: Game, sort: int, seat: int, low: int, high: int) -> None:
    ask(game, sort, seat)
    game.question.low = low
    game.question.high = high


@rule
def is_waiting(game: Game) -> bool:
    return game.question.ask != Ask.NOTHING and not game.question.answered


@rule
def take_answer(game: Game) -> int:
    game.question.ask = Ask.NOTHING
    game.question.answered = False
    return game.question.answer


@rule
def refuse(game: Game) -> None:
    """An illegal choice stops the game, and the batch with it."""
    game.illegal = True
    game.ending = Ending.UNFINISHED


@rule
def take_number(game: Game) -> int:
    answer = take_answer(game)
    if game.question.low <= answer <= game.question.high:
        return answer
    refuse(game)
    return game.question.low


@rule
def take_option(game: Game) -> int:
    answer = take_answer(game)
    options = game.question.options
    for index in range(options.count):
        if options.values[index] == answer:
            return answer
    refuse(game)
    return options.values[0]


@rule
def offer(options: Options, value: int) -> None:
    options.values[options.count] = value
    options.count += 1


@rule
def list_players(game: Game, scope: Scope, step: Step, options: Options) -> None:
    options.count = 0
    for seat in range(game.tables.rules.players):
        scope.values[Variable.IT] = seat
        in_group = is_in_group(game, step.value, scope.values[Variable.YOU], seat)
        if in_group and holds(game, scope, step.where):
            offer(options, seat)


@rule
def list_cards(game: Game, scope: Scope, step: Step, options: Options, distinct: bool) -> None:
    """The cards that a step may choose; if `distinct`, one of each that makes a difference."""
    options.count = 0
    cards = step.cards
    place = 0
    while cards.places >> place:
        if has(cards.places, place):
            for owner in range(holders_of(game, place)):
                zone = zone_at(game, owner, place)
                first = first_selected(game, cards, scope.values[step.other], place, owner)
                merge = distinct and step.pick == Pick.ASK and has(_INTERCHANGEABLE, place)
                start = options.count
                for index in range(first, zone.count):
                    card = zone.cards[index]
                    scope.values[Variable.IT] = card
                    if (
                        is_tagged(game, card, cards.tag)
                        and not (merge and _is_offered(game, options, start, card))
                        and holds(game, scope, step.where)
                    ):
                        _offer_card(options, card)
        place += 1
    if step.rank != NO_FORMULA:
        _keep_highest(game, scope, step.rank, options)


@rule
def _offer_card(options: Options, card: int) -> None:
    # Lists can repeat a card. One slot stays free for "none".
    if options.count < len(options.values) - 1:
        offer(options, card)


@rule
def _is_offered(game: Game, options: Options, start: int, card: int) -> bool:
    for index in range(start, options.count):
        if game.cards[options.values[index]].face == game.cards[card].face:
            return True
    return False


@rule
def _keep_highest(game: Game, scope: Scope, rank: int, options: Options) -> None:
    kept = 0
    highest = 0
    for index in range(options.count):
        card = options.values[index]
        scope.values[Variable.IT] = card
        value = evaluate(game, scope, rank)
        if kept == 0 or value > highest:
            kept, highest = 0, value
        if value == highest:
            options.values[kept] = card
            kept += 1
    options.count = kept
