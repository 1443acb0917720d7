"""Which answers the present question allows. The list is whatever the check accepts."""

from typing import Annotated

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.combat import can_declare
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_CARDS, MAX_LISTENERS
from balance.resident_evil.engine.listeners import list_abilities
from balance.resident_evil.engine.moves import is_legal_move
from balance.resident_evil.engine.queries import character_of, top_of, zone_of
from balance.resident_evil.engine.state import Zone
from balance.resident_evil.engine.vocabulary import NO_CARD, Ask, Ending, Move, Place

# The other questions ask for a number, where yes is 1 and no is 0.
_WITH_OPTIONS = mask_of(Ask.CARD, Ask.PLAYER)
# Each card or ability gives at most one, and three moves have no subject.
_MAX_ANSWERS = MAX_CARDS + MAX_LISTENERS + 3


class Answer:
    """Any value from `low` to `high`. They differ only where a number is asked for."""

    low: int
    high: int
    subject: int  # of a move


class Answers:
    count: int
    listed: Annotated[list[Answer], Answer, _MAX_ANSWERS]


@rule
def is_legal_answer(game: Game, answer: int, subject: int) -> bool:
    question = game.question
    if question.ask == Ask.MOVE:
        return is_legal_move(game, answer, subject)
    if question.ask == Ask.WEAPON:
        return answer == NO_CARD or can_declare(game, answer)
    if not has(_WITH_OPTIONS, question.ask):
        return question.low <= answer <= question.high
    for index in range(question.options.count):
        if question.options.values[index] == answer:
            return True
    return False


@slow_path
def list_answers(game: Game, answers: Answers) -> None:
    """None once the game is over."""
    question = game.question
    answers.count = 0
    if game.ending != Ending.NOT_YET:
        return
    if question.ask == Ask.MOVE:
        _list_moves(game, answers)
    elif question.ask == Ask.WEAPON:
        _list_weapons(game, answers)
    elif has(_WITH_OPTIONS, question.ask):
        for index in range(question.options.count):
            _add_if_legal(game, answers, question.options.values[index], NO_CARD)
    else:
        _add(answers, question.low, question.high, NO_CARD)


@rule
def _list_moves(game: Game, answers: Answers) -> None:
    _add_if_legal(game, answers, Move.END_TURN, NO_CARD)
    _add_if_legal(game, answers, Move.EXPLORE, NO_CARD)
    _add_if_legal(game, answers, Move.PLAY_ALL_AMMO, NO_CARD)
    _add_moves_on(game, answers, Move.PLAY, zone_of(game, game.active, Place.HAND))
    _add_moves_on(game, answers, Move.ATTACK, game.lurking)
    for seat in range(game.tables.rules.players):
        _add_if_legal(game, answers, Move.ATTACK, character_of(game, seat))
    player = game.players[game.active]
    for index in range(player.skill_count):
        _add_if_legal(game, answers, Move.TRAIN, player.skills[index].card)
    for pile in range(game.tables.pile_count):
        _add_if_legal(game, answers, Move.BUY, top_of(game.piles[pile]))
    list_abilities(game, game.scratch.triggers)
    for ability in range(game.scratch.triggers.count):
        _add_if_legal(game, answers, Move.ACTIVATE, ability)


@rule
def _add_moves_on(game: Game, answers: Answers, move: int, zone: Zone) -> None:
    for index in range(zone.count):
        _add_if_legal(game, answers, move, zone.cards[index])


@rule
def _list_weapons(game: Game, answers: Answers) -> None:
    _add_if_legal(game, answers, NO_CARD, NO_CARD)
    partner = game.players[game.active].partner
    for place in (Place.HAND, Place.PLAY, Place.ATTACHED):
        zone = zone_of(game, partner if place == Place.ATTACHED else game.active, place)
        for index in range(zone.count):
            _add_if_legal(game, answers, zone.cards[index], NO_CARD)


@slow_path
def _add_if_legal(game: Game, answers: Answers, answer: int, subject: int) -> None:
    if is_legal_answer(game, answer, subject):
        _add(answers, answer, answer, subject)


@rule
def _add(answers: Answers, low: int, high: int, subject: int) -> None:
    added = answers.listed[answers.count]
    added.low, added.high, added.subject = low, high, subject
    answers.count += 1
