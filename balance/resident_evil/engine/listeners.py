"""Finds the effects that apply: passives to add up, and triggers to put on the stack."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.formulas import evaluate, holds
from balance.resident_evil.engine.limits import MAX_HEARD, MAX_LASTING, MAX_SPENT
from balance.resident_evil.engine.queries import (
    face_of,
    holder_of,
    is_in_use,
    is_standing,
    seat_after,
    zone_of,
)
from balance.resident_evil.engine.stack import cap, copy_scope, push
from balance.resident_evil.engine.state import Frame, Game, Heard, Listener, Scope
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOT_LASTING,
    Hook,
    Limit,
    Phase,
    Place,
    Variable,
)


@rule
def is_live(game: Game, hook: int) -> bool:
    """Whether anything in this game could be listening. Absent triggers cost only this."""
    return has(game.live_hooks | game.lasting_hooks, hook)


@rule
def stat(game: Game, hook: int, seat: int, card: int) -> int:
    """The sum of a player's passives of one sort, as they apply to a card."""
    return _sum_passives(game, hook, seat, card) if is_live(game, hook) else 0


@rule
def is_on(game: Game, hook: int, seat: int, card: int) -> bool:
    return stat(game, hook, seat, card) > 0


@slow_path
def _sum_passives(game: Game, hook: int, seat: int, card: int) -> int:
    gather(game, hook, seat, game.modifiers)
    total = 0
    for index in range(game.modifiers.count):
        listener = game.modifiers.listeners[index]
        open_scope(game, listener, game.probe)
        game.probe.values[Variable.CARD] = card
        total += evaluate(game, game.probe, game.tables.effects[listener.effect].formula)
    return total


@rule
def open_scope(game: Game, listener: Listener, scope: Scope) -> None:
    if listener.lasting != NOT_LASTING:
        copy_scope(game.lastings[listener.lasting].scope, scope)
    scope.values[Variable.YOU] = listener.seat
    scope.values[Variable.THIS] = listener.card
    scope.values[Variable.PLAYER] = listener.seat


@rule
def gather(game: Game, hook: int, seat: int, heard: Heard) -> None:
    """List the effects that hear `hook` happen to `seat`, that player's own first."""
    heard.count = 0
    if has(game.lasting_hooks, hook):
        _gather_lasting(game, hook, seat, heard)
    hearers = game.tables.rules.players if has(game.tables.anyone_hooks, hook) else 1
    for steps in range(hearers):
        hearer = seat if steps == 0 else seat_after(game, seat, steps)
        places = game.tables.hook_places[hook] if is_standing(game, hearer) else 0
        while places:
            place, places = lowest(places), without_lowest(places)
            zone = zone_of(game, hearer, place)
            for index in range(zone.count):
                card = zone.cards[index]
                if has(face_of(game, card).hooks, hook):
                    _gather_card(game, hook, hearer, steps == 0, card, place, heard)


@rule
def _gather_lasting(game: Game, hook: int, seat: int, heard: Heard) -> None:
    for index in range(game.lasting_count):
        lasting = game.lastings[index]
        effect = game.tables.effects[lasting.effect]
        hears = effect.hook == hook and (lasting.seat == seat or effect.hears_anyone)
        card = lasting.scope.values[Variable.THIS]
        lent_to_idle_weapon = effect.places == 1 << Place.WEAPONS and not is_in_use(game, card)
        if hears and not lasting.spent and not lent_to_idle_weapon:
            _add_listener(game, heard, lasting.effect, lasting.seat, card, index)


@rule
def _gather_card(
    game: Game, hook: int, hearer: int, own: bool, card: int, place: int, heard: Heard
) -> None:
    face = face_of(game, card)
    for number in range(face.first_effect, face.end_effect):
        effect = game.tables.effects[number]
        hears = effect.hook == hook and has(effect.places, place) and (own or effect.hears_anyone)
        if hears and effect.level <= game.players[hearer].level:
            _add_listener(game, heard, number, hearer, card, NOT_LASTING)


@rule
def _add_listener(
    game: Game, heard: Heard, effect: int, seat: int, card: int, lasting: int
) -> None:
    if heard.count == MAX_HEARD:
        cap(game)
        return
    listener = heard.listeners[heard.count]
    heard.count += 1
    listener.effect = effect
    listener.seat = seat
    listener.card = card
    listener.lasting = lasting


@rule
def announce(game: Game, hook: int, seat: int, card: int, detail: int) -> None:
    """Put every effect that hears an event on the stack."""
    if is_live(game, hook):
        _push_listeners(game, hook, seat, card, detail)


@slow_path
def _push_listeners(game: Game, hook: int, seat: int, card: int, detail: int) -> None:
    gather(game, hook, seat, game.heard)
    for index in range(game.heard.count - 1, -1, -1):
        scope = push_listener(game, game.heard.listeners[index]).scope
        scope.values[Variable.PLAYER] = seat
        scope.values[Variable.CARD] = card
        scope.values[Variable.DETAIL] = detail


@rule
def push_listener(game: Game, listener: Listener) -> Frame:
    frame = push(game, Phase.START_EFFECT, listener.seat, listener.card)
    frame.effect = listener.effect
    frame.lasting = listener.lasting
    open_scope(game, listener, frame.scope)
    return frame


@rule
def trigger(game: Game, hook: int, seat: int, card: int) -> None:
    """Put a card's own effects for something that happens to it on the stack."""
    if has(face_of(game, card).hooks, hook):
        trigger_as(game, hook, seat, card, card)


@slow_path
def trigger_as(game: Game, hook: int, seat: int, source: int, card: int) -> None:
    """Run the text of `source` as though `card` had it."""
    face = face_of(game, source)
    for number in range(face.end_effect - 1, face.first_effect - 1, -1):
        if game.tables.effects[number].hook == hook:
            frame = push(game, Phase.START_EFFECT, seat, card)
            frame.effect = number
            frame.lasting = NOT_LASTING
            frame.scope.values[Variable.YOU] = seat
            frame.scope.values[Variable.THIS] = card
            frame.scope.values[Variable.PLAYER] = holder_of(game, card)


@rule
def linger(game: Game, effect: int, scope: Scope) -> None:
    """Keep an effect listening, with the variables of the one that set it up."""
    if game.lasting_count == MAX_LASTING:
        cap(game)
        return
    lasting = game.lastings[game.lasting_count]
    game.lasting_count += 1
    game.lasting_hooks |= 1 << game.tables.effects[effect].hook
    lasting.effect = effect
    lasting.seat = scope.values[Variable.YOU]
    lasting.spent = False
    lasting.scope = scope


@rule
def is_spent(game: Game, effect: int, seat: int, card: int, lasting: int) -> bool:
    limit = game.tables.effects[effect].limit
    if limit == Limit.NONE:
        return False
    if lasting != NOT_LASTING:
        return game.lastings[lasting].spent
    holder = seat if limit == Limit.PER_PLAYER else card
    for index in range(game.spent_count):
        if game.spent[index].effect == effect and game.spent[index].holder == holder:
            return True
    return False


@rule
def spend(game: Game, frame: Frame) -> None:
    if frame.lasting != NOT_LASTING:
        game.lastings[frame.lasting].spent = True
    elif game.spent_count == MAX_SPENT:
        cap(game)
    else:
        per_player = game.tables.effects[frame.effect].limit == Limit.PER_PLAYER
        game.spent[game.spent_count].effect = frame.effect
        game.spent[game.spent_count].holder = frame.seat if per_player else frame.card
        game.spent_count += 1


@rule
def gather_abilities(game: Game, heard: Heard) -> None:
    """List the effects that the active player has for their turn, usable or not."""
    heard.count = 0
    if is_live(game, Hook.ACTIVATED):
        gather(game, Hook.ACTIVATED, game.active, heard)


@rule
def is_ready(game: Game, listener: Listener) -> bool:
    """Whether an effect that needs no event could start now."""
    if is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting):
        return False
    open_scope(game, listener, game.probe)
    game.probe.values[Variable.CARD] = NO_CARD
    return holds(game, game.probe, game.tables.effects[listener.effect].formula)
