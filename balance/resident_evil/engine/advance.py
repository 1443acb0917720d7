"""The one dispatcher: runs frames off the stack until a choice is needed."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.answers import is_legal_answer
from balance.resident_evil.engine.battle import run_battle
from balance.resident_evil.engine.battle_cards import announce_reveal
from balance.resident_evil.engine.combos import bury_combo
from balance.resident_evil.engine.effects import run_effect
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import apply_damage, apply_heal, fall
from balance.resident_evil.engine.infection import reach_infection_limit, return_infection_cards
from balance.resident_evil.engine.moves import resolve_action
from balance.resident_evil.engine.queries import is_waiting
from balance.resident_evil.engine.skills import draft
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.transfers import finish_trashing
from balance.resident_evil.engine.turn import run_turn
from balance.resident_evil.engine.vocabulary import (
    BATTLE_PHASES,
    EFFECT_PHASES,
    TURN_PHASES,
    Ending,
    Phase,
)
from balance.resident_evil.engine.zones import score_cards


@rule
def advance(game: Game) -> None:
    """An illegal answer stops the game, and its batch with it."""
    question = game.question
    if question.answered and not is_legal_answer(game, question.answer, question.subject):
        game.illegal = True
        game.ending = Ending.UNFINISHED
    while game.ending == Ending.NOT_YET and not is_waiting(game):
        frame = game.frames[game.depth - 1]
        if has(EFFECT_PHASES, frame.phase):
            run_effect(game, frame)
        elif has(BATTLE_PHASES, frame.phase):
            run_battle(game, frame)
        elif has(TURN_PHASES, frame.phase):
            run_turn(game, frame)
        elif frame.phase == Phase.ANNOUNCE_REVEAL:
            announce_reveal(game, frame)
        elif frame.phase == Phase.APPLY_DAMAGE:
            apply_damage(game, frame)
        elif frame.phase == Phase.FALL:
            fall(game, frame)
        elif frame.phase == Phase.TRASH:
            finish_trashing(game, frame)
        else:
            _run_rare_frame(game, frame)
    if game.tables.shifts_levels and game.ending != Ending.NOT_YET:
        score_cards(game)


@slow_path
def _run_rare_frame(game: Game, frame: Frame) -> None:
    if frame.phase == Phase.APPLY_HEAL:
        apply_heal(game, frame)
    elif frame.phase == Phase.RESOLVE_ACTION:
        resolve_action(game, frame)
    elif frame.phase == Phase.REACH_INFECTION_LIMIT:
        reach_infection_limit(game, frame)
    elif frame.phase == Phase.RETURN_INFECTION_CARDS:
        return_infection_cards(game, frame)
    elif frame.phase == Phase.BURY_COMBO:
        bury_combo(game, frame)
    else:
        draft(game, frame)
