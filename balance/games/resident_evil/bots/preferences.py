"""Choices that the modes' rules ask for, each made by a rule of thumb."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.mind import Mind
from balance.games.resident_evil.bots.odds import mean_damage, odds_of
from balance.games.resident_evil.bots.stakes import pain
from balance.games.resident_evil.engine.ending import team_size
from balance.games.resident_evil.engine.queries import face_of, missing_xp, zone_of
from balance.games.resident_evil.engine.skills import can_train
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NO_CARD, NOBODY, Hook, Mode, Phase, Place

_XP_OVERHEAD = 4
_FOR_AN_EFFECT = 20


@slow_path
def pick_for_the_rules(game: Game, phase: int) -> int:
    """The best skill; the Infection least worth turning with; the weakest Infected first."""
    options = game.question.options
    best, most = NO_CARD, 0
    for index in range(options.count):
        card = options.values[index]
        face = face_of(game, card)
        appeal = _appeal_of_skill(game, card) if phase == Phase.DRAFT else -face.power - face.health
        if best == NO_CARD or appeal > most:
            best, most = card, appeal
    return best


@rule
def _appeal_of_skill(game: Game, card: int) -> int:
    if has(game.cards[card].hooks, Hook.COPY_SKILLS):
        # It needs other skills to be trained first, and in Mercenary Mode, a teammate.
        team = game.players[game.question.seat].team
        alone = game.tables.rules.mode == Mode.MERCENARY and team_size(game, team) == 1
        if alone or game.cards[card].place == Place.SKILLS:
            return 0
    return 100 * face_of(game, card).power // (missing_xp(game, card) + _XP_OVERHEAD)


@slow_path
def skill_to_train(game: Game) -> int:
    """Each character saves up for its most appealing skill."""
    seat = game.active
    while seat != NOBODY:
        skills = zone_of(game, seat, Place.SKILLS)
        best = NO_CARD
        for index in range(skills.count):
            card = skills.cards[index]
            better = best == NO_CARD or _appeal_of_skill(game, card) > _appeal_of_skill(game, best)
            best = card if better and missing_xp(game, card) > 0 else best
        if best != NO_CARD and can_train(game, best):
            return best
        seat = game.players[seat].partner
    return NO_CARD


@slow_path
def partner_should_lead(game: Game, mind: Mind) -> bool:
    """Whoever can better take a hard blow, unless a card on the Partner rewards its lead."""
    partner = game.players[mind.seat].partner
    blow = 2 * mean_damage(odds_of(game, mind, False))
    if game.battle.aim != NO_CARD:
        blow = face_of(game, game.battle.aim).damage
    attached = zone_of(game, partner, Place.ATTACHED)
    edge = (game.players[partner].health - game.players[mind.seat].health) // 8
    for index in range(attached.count):
        edge += _FOR_AN_EFFECT * has(game.cards[attached.cards[index]].hooks, Hook.EXPLORES)
    return pain(game, mind, partner, blow) - edge < pain(game, mind, mind.seat, blow)
