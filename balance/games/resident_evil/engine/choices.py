"""The steps of an effect that steer it or settle on something, and change nothing else."""

from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.formulas import evaluate
from balance.games.resident_evil.engine.listeners import is_on
from balance.games.resident_evil.engine.queries import (
    controller_of,
    is_in_group,
    is_standing,
    kind_of,
    seat_after,
)
from balance.games.resident_evil.engine.questions import (
    ask,
    ask_number,
    list_cards,
    list_players,
    merge_copies,
    offer,
    take_number,
    take_option,
)
from balance.games.resident_evil.engine.state import Game, Options, Scope
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Group,
    Hook,
    Kind,
    Operation,
    Pick,
    Variable,
)
from balance.games.resident_evil.engine.zones import forget


@rule
def steer(game: Game, scope: Scope, step: Step) -> int:
    """The result of a step that only works something out, or changes who "you" is."""
    if step.operation == Operation.SET:
        return evaluate(game, scope, step.amount)
    if step.operation == Operation.NEXT_PLAYER:
        return _next_player(game, scope, step)
    seat = scope.values[step.other]
    scope.values[step.subject] = scope.values[Variable.YOU]
    if not is_standing(game, seat) or _is_immune(game, scope, seat):
        return False
    scope.values[Variable.YOU] = seat
    return True


@rule
def _is_immune(game: Game, scope: Scope, seat: int) -> bool:
    this = scope.values[Variable.THIS]
    infection = kind_of(game, this) == Kind.INFECTION
    return infection and is_on(game, Hook.IMMUNE_TO_INFECTIONS, seat, this)


@rule
def conclude(scope: Scope, step: Step, result: int) -> int:
    """Keep a step's result, and return the step that comes next."""
    scope.values[step.result] = result
    return step.following if result != 0 else step.otherwise


@slow_path
def _next_player(game: Game, scope: Scope, step: Step) -> bool:
    """Make "you" the next of a group, going round the table.

    Partners come first, or a Main Character's fall would spare them. `subject` counts the seats
    passed.
    """
    first = controller_of(game, scope.values[step.other])
    players = game.tables.rules.players
    laps = 2 if step.cards.group == Group.CHARACTERS else 1
    while first != NOBODY and scope.values[step.subject] < laps * players:
        passed = scope.values[step.subject]
        scope.values[step.subject] += 1
        seat = seat_after(game, first, passed if passed < players else passed - players)
        seat = game.players[seat].partner if passed < (laps - 1) * players else seat
        if is_in_group(game, step.cards.group, first, seat):
            scope.values[Variable.YOU] = seat
            return True
    return False


@rule
def choose(game: Game, scope: Scope, step: Step) -> int:
    """The answer to a choice. While the question is still open the result means nothing."""
    if game.question.answered:
        by_number = step.operation == Operation.MAY or step.operation == Operation.CHOOSE_NUMBER
        return take_number(game) if by_number else take_option(game)
    you = scope.values[Variable.YOU]
    if step.operation == Operation.CHOOSE_CARD:
        return _choose_card(game, scope, step)
    if step.operation == Operation.CHOOSE_PLAYER:
        list_players(game, scope, step, game.question.options)
        return _ask_if_open(game, Ask.PLAYER, you, NOBODY)
    if not is_standing(game, you):
        return 0
    if step.operation == Operation.MAY:
        ask_number(game, Ask.MAY, you, 0, 1)
        return 0
    low = evaluate(game, scope, step.where)
    high = evaluate(game, scope, step.amount)
    if low < high:
        ask_number(game, Ask.NUMBER, you, low, high)
    return low


@rule
def _choose_card(game: Game, scope: Scope, step: Step) -> int:
    options = game.question.options
    list_cards(game, scope, step, options)
    if options.count == 0:
        return NO_CARD
    if step.pick == Pick.NEXT:
        return next_card(options, scope.values[step.result])
    if step.pick == Pick.RANDOM:
        card = options.values[below(game.chance, options.count)]
        forget(game, card)
        return card
    merge_copies(game, options)
    if step.optional:
        offer(options, NO_CARD)
    return _ask_if_open(game, Ask.CARD, scope.values[Variable.YOU], NO_CARD)


@rule
def next_card(options: Options, previous: int) -> int:
    """Goes through cards by number, which works even as they move."""
    found = NO_CARD
    for index in range(options.count):
        card = options.values[index]
        if card > previous and (found == NO_CARD or card < found):
            found = card
    return found


@rule
def _ask_if_open(game: Game, sort: int, you: int, nothing: int) -> int:
    options = game.question.options
    if options.count == 0 or not is_standing(game, you):
        return nothing
    if options.count > 1:
        ask(game, sort, you)
    return options.values[0]
