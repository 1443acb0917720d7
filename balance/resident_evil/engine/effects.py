"""Runs one effect, step by step, and asks the choices that it holds."""

from balance.compiled.masks import has
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.combat import update_battle
from balance.resident_evil.engine.effect_words import (
    CHOICES,
    CONTROL_STEPS,
    OWN_TRIGGERS,
    Hook,
    Operation,
    Pick,
    Variable,
)
from balance.resident_evil.engine.formulas import evaluate, holds
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import count_use, log_event
from balance.resident_evil.engine.listeners import has_passive, is_spent
from balance.resident_evil.engine.operations import perform
from balance.resident_evil.engine.queries import (
    controller_of,
    holder_of,
    is_in_group,
    is_in_use,
    is_standing,
    is_waiting,
    kind_of,
    missing_xp,
    seat_after,
)
from balance.resident_evil.engine.questions import (
    ask,
    ask_number,
    list_cards,
    list_players,
    merge_copies,
    offer,
    take_answer,
)
from balance.resident_evil.engine.stack import count_step, pop
from balance.resident_evil.engine.state import Frame, Options, Scope
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.vocabulary import (
    ANY_CARD,
    EVERY_SEAT,
    NO_CARD,
    NO_FORMULA,
    NOBODY,
    NOT_LASTING,
    Ask,
    Ending,
    Event,
    Group,
    Kind,
    Phase,
    Place,
)
from balance.resident_evil.engine.zones import clear_seen, note_mansion_reordered


@rule
def run_effect(game: Game, frame: Frame) -> None:
    if frame.phase == Phase.RUN_EFFECT or _start(game, frame):
        _run_steps(game, frame)
    else:
        pop(game)


@rule
def _start(game: Game, frame: Frame) -> bool:
    effect = game.tables.effects[frame.effect]
    frame.phase = Phase.RUN_EFFECT
    frame.step = effect.first_step
    frame.acted = frame.lasting != NOT_LASTING
    if effect.reads_battle:
        update_battle(game)
    return _still_applies(game, frame) and holds(game, frame.scope, effect.formula)


@rule
def _still_applies(game: Game, frame: Frame) -> bool:
    """An earlier listener may have moved the card, or dealt with the event."""
    effect = game.tables.effects[frame.effect]
    if has(OWN_TRIGGERS, effect.hook):
        return True
    if not is_standing(game, frame.seat) or _is_averted(game, effect.hook, frame):
        return False
    if is_spent(game, frame.effect, frame.seat, frame.card, frame.lasting):
        return False
    if effect.places == 1 << Place.WEAPONS:
        return is_in_use(game, frame.card)
    if frame.lasting != NOT_LASTING:
        return True
    if has(effect.places, Place.WEAPONS) and is_in_use(game, frame.card):
        return True
    place = game.cards[frame.card].place
    if place == Place.SKILLS:
        return missing_xp(game, frame.card) == 0
    holder = game.players[frame.seat].team if place == Place.COMBO else frame.seat
    return has(effect.places, place) and controller_of(game, holder_of(game, frame.card)) == holder


@rule
def _is_averted(game: Game, hook: int, frame: Frame) -> bool:
    values = frame.scope.values
    if hook == Hook.WOULD_FALL:
        return game.players[values[Variable.PLAYER]].health > 0
    if hook == Hook.WOULD_TAKE_DAMAGE:
        return game.frames[values[Variable.DETAIL]].amount <= 0
    if hook == Hook.PLAYS:
        # It is announced to those that can cancel it with its frame, and then to the rest without.
        pending = values[Variable.DETAIL]
        if game.tables.effects[frame.effect].cancels:
            return pending == 0 or not game.frames[pending].amount
        return pending != 0
    if hook == Hook.WOULD_SUFFER:
        seat = values[Variable.PLAYER]
        return game.frames[values[Variable.DETAIL]].diverted_to[seat] != seat
    return False


@rule
def _run_steps(game: Game, frame: Frame) -> None:
    depth = game.depth
    scope = frame.scope
    while game.depth == depth and game.ending == Ending.NOT_YET:
        step = game.tables.steps[frame.step]
        if step.operation == Operation.STOP:
            pop(game)
            return
        count_step(game)
        if step.reads_battle:
            update_battle(game)
        if has(CONTROL_STEPS, step.operation):
            result = run_control_step(game, scope, step)
        elif has(CHOICES, step.operation):
            result = _choose(game, scope, step)
            if is_waiting(game):
                return
            if has(step.cards.places, Place.MANSION):
                _show_if_searched_for(game, step, result)
        else:
            _count_ability(game, frame, step)
            log_event(game, Event.EFFECT, frame.seat, frame.card, frame.effect)
            result = perform(game, frame, step)
            log_event(game, Event.EFFECT_DONE, frame.seat, frame.card, frame.effect)
        frame.step = next_step(scope, step, result)


@rule
def _count_ability(game: Game, frame: Frame, step: Step) -> None:
    if not frame.acted and step.operation != Operation.SPEND:
        frame.acted = True
        if kind_of(game, frame.card) == Kind.CHARACTER:
            count_use(game, frame.card)


@slow_path
def _show_if_searched_for(game: Game, step: Step, card: int) -> None:
    """So that the whole table knows where a boss was put."""
    searched = step.cards.tag != ANY_CARD or step.where != NO_FORMULA or step.rank != NO_FORMULA
    if searched and card != NO_CARD and game.cards[card].place == Place.MANSION:
        game.cards[card].seen_by = EVERY_SEAT
        note_mansion_reordered(game)


@rule
def run_control_step(game: Game, scope: Scope, step: Step) -> int:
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
    return infection and has_passive(game, Hook.IMMUNE_TO_INFECTIONS, seat, this)


@rule
def next_step(scope: Scope, step: Step, result: int) -> int:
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
def _choose(game: Game, scope: Scope, step: Step) -> int:
    """The answer to a choice. While the question is still open the result means nothing."""
    if game.question.answered:
        return take_answer(game)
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
        clear_seen(game, card)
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
