"""The `random` bot: any legal choice, each as likely as another."""

from balance.compiled.randomness import below
from balance.compiled.records import rule
from balance.resident_evil.engine.attacks import list_targets
from balance.resident_evil.engine.combat import can_declare
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import list_abilities
from balance.resident_evil.engine.moves import is_legal_move
from balance.resident_evil.engine.queries import top_of, zone_of
from balance.resident_evil.engine.state import Options
from balance.resident_evil.engine.vocabulary import NO_CARD, Ask, Move, Place


@rule
def choose_at_random(game: Game, scratch: Options) -> int:
    question = game.question
    if question.ask == Ask.MOVE:
        return _any_move(game, scratch)
    if question.ask == Ask.WEAPON:
        return _any_weapon(game)
    if question.ask == Ask.CARD or question.ask == Ask.PLAYER:
        return question.options.values[below(game.bot_luck, question.options.count)]
    return question.low + below(game.bot_luck, question.high - question.low + 1)


@rule
def _any_move(game: Game, targets: Options) -> int:
    seen = _sample(game, 0, Move.END_TURN, NO_CARD)
    list_targets(game, targets)
    for index in range(targets.count):
        target_card = targets.values[index]
        seen = _sample(
            game, seen, Move.EXPLORE if target_card == NO_CARD else Move.ATTACK, target_card
        )
    player = game.players[game.active]
    for index in range(player.skill_count):
        seen = _sample(game, seen, Move.TRAIN, player.skills[index].card)
    hand = zone_of(game, game.active, Place.HAND)
    for index in range(hand.count):
        seen = _sample(game, seen, Move.PLAY, hand.cards[index])
    for pile in range(game.tables.pile_count):
        seen = _sample(game, seen, Move.BUY, top_of(game.piles[pile]))
    list_abilities(game, game.scratch.triggers)
    for ability in range(game.scratch.triggers.count):
        seen = _sample(game, seen, Move.ACTIVATE, ability)
    return game.question.answer


@rule
def _sample(game: Game, seen: int, move: int, subject: int) -> int:
    """The nth legal move replaces the one held with chance 1/n. Returns how many there were."""
    if not is_legal_move(game, move, subject):
        return seen
    if below(game.bot_luck, seen + 1) == 0:
        game.question.answer = move
        game.question.subject = subject
    return seen + 1


@rule
def _any_weapon(game: Game) -> int:
    chosen, seen = NO_CARD, 1
    partner = game.players[game.active].partner
    for place in (Place.HAND, Place.PLAY, Place.ATTACHED):
        zone = zone_of(game, partner if place == Place.ATTACHED else game.active, place)
        for index in range(zone.count):
            if can_declare(game, zone.cards[index]):
                seen += 1
                chosen = zone.cards[index] if below(game.bot_luck, seen) == 0 else chosen
    return chosen
