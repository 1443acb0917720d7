"""Rules ask and bots answer. A rule asks before changing anything, then runs again."""

from balance.compiled.masks import has, lowest, mask_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Pick, Variable
from balance.resident_evil.engine.formulas import evaluate, holds
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import (
    controller_of,
    first_selected,
    holders_of,
    is_in_group,
    is_tagged,
    zone_at,
)
from balance.resident_evil.engine.state import Options, Scope, Zone
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import ANY_CARD, NO_FORMULA, Ask, Group, Place

# In these places two copies of a design are as good as one another.
_INTERCHANGEABLE = mask_of(
    Place.HAND, Place.DISCARD, Place.ATTACHED, Place.PILES, Place.ASIDE, Place.SYMPTOMS, Place.COMBO
)


@rule
def ask(game: Game, sort: int, seat: int) -> None:
    game.question.ask = sort
    game.question.seat = controller_of(game, seat)


@rule
def ask_number(game: Game, sort: int, seat: int, low: int, high: int) -> None:
    ask(game, sort, seat)
    game.question.low = low
    game.question.high = high


@rule
def take_answer(game: Game) -> int:
    game.question.ask = Ask.NOTHING
    game.question.answered = False
    return game.question.answer


@rule
def offer(options: Options, value: int) -> None:
    options.values[options.count] = value
    options.count += 1


@slow_path
def pick_from(game: Game, seat: int, zone: Zone) -> int:
    """A card of the player's choice. While the question is still open the result means nothing."""
    if game.question.answered:
        return take_answer(game)
    options = game.question.options
    options.count = 0
    for index in range(zone.count):
        offer(options, zone.cards[index])
    merge_copies(game, options)
    if options.count > 1:
        ask(game, Ask.CARD, seat)
    return options.values[0]


@rule
def list_players(game: Game, scope: Scope, step: Step, options: Options) -> None:
    options.count = 0
    for seat in range(game.tables.rules.players):
        _consider_player(game, scope, step, options, seat)
        if step.value == Group.CHARACTERS:
            _consider_player(game, scope, step, options, game.players[seat].partner)
    if step.where != NO_FORMULA:
        _keep_passing(game, scope, step.where, options)


@rule
def _consider_player(game: Game, scope: Scope, step: Step, options: Options, seat: int) -> None:
    if is_in_group(game, step.value, scope.values[Variable.YOU], seat):
        offer(options, seat)


@rule
def is_any_card_in_hand(step: Step) -> bool:
    unfiltered = step.cards.tag == ANY_CARD and step.where == NO_FORMULA and step.rank == NO_FORMULA
    in_hand = step.cards.places == 1 << Place.HAND and step.cards.group == Group.ONE
    return bool(unfiltered and in_hand and step.pick == Pick.ASK)


@rule
def list_cards(game: Game, scope: Scope, step: Step, options: Options) -> None:
    """The cards that a step may choose."""
    options.count = 0
    places = step.cards.places
    while places:
        place, places = lowest(places), without_lowest(places)
        owners = holders_of(game, step.cards, scope.values[step.other], place)
        while owners:
            zone, owners = zone_at(game, lowest(owners), place), without_lowest(owners)
            _list_zone(game, step, options, zone, place)
    if step.where != NO_FORMULA:
        _keep_passing(game, scope, step.where, options)
    if step.rank != NO_FORMULA:
        _keep_highest(game, scope, step.rank, options)


@rule
def _list_zone(game: Game, step: Step, options: Options, zone: Zone, place: int) -> None:
    first, count = first_selected(zone, place), options.count
    # Lists can repeat a card. One slot stays free for "none".
    for index in range(first, min(zone.count, first + len(options.values) - 1 - count)):
        options.values[count] = zone.cards[index]
        count += is_tagged(game, zone.cards[index], step.cards.tag)
    options.count = count


@slow_path
def _keep_passing(game: Game, scope: Scope, condition: int, options: Options) -> None:
    kept = 0
    for index in range(options.count):
        options.values[kept] = scope.values[Variable.IT] = options.values[index]
        kept += holds(game, scope, condition)
    options.count = kept


@rule
def merge_copies(game: Game, options: Options) -> None:
    """Keep one of each set of cards that are as good as one another. They come zone by zone."""
    kept = 0
    for index in range(options.count):
        card = options.values[index]
        design = game.cards[card].design
        # Copies come in no order, so this is quicker without a branch.
        earlier = game.scratch.last_offered[design]
        is_new = (earlier >= kept) | (not _are_alike(game, options.values[earlier], card))
        game.scratch.last_offered[design] = kept if is_new else earlier
        options.values[kept] = card
        kept += is_new
    options.count = kept


@rule
def _are_alike(game: Game, first: int, second: int) -> bool:
    one, other = game.cards[first], game.cards[second]
    alike = (one.design == other.design) & (one.place == other.place) & (one.owner == other.owner)
    return alike & has(_INTERCHANGEABLE, one.place)


@slow_path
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
