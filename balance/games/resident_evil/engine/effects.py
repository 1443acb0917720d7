"""Runs one effect, step by step, until it ends or something interrupts it."""

from balance.compiled.masks import has
from balance.compiled.records import rule
from balance.games.resident_evil.engine.choices import choose, conclude, steer
from balance.games.resident_evil.engine.combat import tally
from balance.games.resident_evil.engine.formulas import holds
from balance.games.resident_evil.engine.listeners import is_spent
from balance.games.resident_evil.engine.log import note
from balance.games.resident_evil.engine.operations import perform
from balance.games.resident_evil.engine.queries import (
    controller_of,
    holder_of,
    is_in_use,
    is_standing,
    missing_xp,
)
from balance.games.resident_evil.engine.questions import is_waiting
from balance.games.resident_evil.engine.stack import count_step, pop
from balance.games.resident_evil.engine.state import Frame, Game
from balance.games.resident_evil.engine.vocabulary import (
    NOT_LASTING,
    Ending,
    Happening,
    Hook,
    Operation,
    Phase,
    Place,
    Variable,
)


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
    if effect.reads_battle:
        tally(game)
    return _still_applies(game, frame) and holds(game, frame.scope, effect.formula)


@rule
def _still_applies(game: Game, frame: Frame) -> bool:
    """An earlier listener may have moved the card, or dealt with the event."""
    effect = game.tables.effects[frame.effect]
    if effect.hook <= Hook.KILLS:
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
    if hook == Hook.WOULD_SUFFER:
        seat = values[Variable.PLAYER]
        return game.frames[values[Variable.DETAIL]].fates[seat] != seat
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
            tally(game)
        if step.operation <= Operation.NEXT_PLAYER:
            result = steer(game, scope, step)
        elif step.operation <= Operation.CHOOSE_NUMBER:
            result = choose(game, scope, step)
            if is_waiting(game):
                return
        else:
            note(game, Happening.EFFECT, frame.seat, frame.card, frame.effect)
            result = perform(game, frame, step)
            note(game, Happening.EFFECT_DONE, frame.seat, frame.card, frame.effect)
        frame.step = conclude(scope, step, result)
