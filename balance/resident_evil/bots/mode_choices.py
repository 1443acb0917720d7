"""Choices that the modes' rules ask for, each made by a rule of thumb."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.odds import mean_damage, odds_of
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.thoughts import note_worth
from balance.resident_evil.bots.values import cost_of_damage
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import team_size
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import design_of, missing_xp, zone_of
from balance.resident_evil.engine.skills import can_train
from balance.resident_evil.engine.vocabulary import NO_CARD, NOBODY, Mode, Phase, Place

_XP_OVERHEAD = 4
_FOR_AN_EFFECT = 20


@slow_path
def pick_for_the_rules(game: Game, phase: int) -> int:
    """The best skill; the Infection least worth turning with; the weakest Infected first."""
    options = game.question.options
    best, most = NO_CARD, 0
    for index in range(options.count):
        card = options.values[index]
        design = design_of(game, card)
        appeal = (
            _appeal_of_skill(game, card) if phase == Phase.DRAFT else -design.power - design.health
        )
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
    return 100 * design_of(game, card).power // (missing_xp(game, card) + _XP_OVERHEAD)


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
def partner_should_lead(game: Game, bot: Bot) -> bool:
    """Whoever can better take a hard blow, unless a card on the Partner rewards its lead."""
    partner = game.players[bot.seat].partner
    hit = 2 * mean_damage(odds_of(game, bot, False))
    if game.battle.target_card != NO_CARD:
        hit = design_of(game, game.battle.target_card).damage
    attached = zone_of(game, partner, Place.ATTACHED)
    edge = (game.players[partner].health - game.players[bot.seat].health) // 8
    for index in range(attached.count):
        if has(game.cards[attached.cards[index]].hooks, Hook.EXPLORES):
            edge += _FOR_AN_EFFECT
    theirs = edge - cost_of_damage(game, bot, partner, hit)
    own = -cost_of_damage(game, bot, bot.seat, hit)
    note_worth(bot, 1, NO_CARD, theirs)
    note_worth(bot, 0, NO_CARD, own)
    return theirs > own
