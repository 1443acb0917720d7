"""What to spend an Explore on: the Mansion, a face-up Infected or another character."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import policy_of
from balance.resident_evil.bots.learned import opinion_of
from balance.resident_evil.bots.odds import worth_of_exploring, worth_of_meeting
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.values import cost_of_damage, cost_of_infection, worth_of_xp
from balance.resident_evil.engine.attacks import can_explore, list_targets
from balance.resident_evil.engine.combat import base_damage
from balance.resident_evil.engine.ending import VERSUS_GOAL
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import design_of, holder_of, kind_of, zone_of
from balance.resident_evil.engine.state import Options
from balance.resident_evil.engine.vocabulary import NO_CARD, Kind, Mode, Place

_A_VERSUS_KILL = 300
_A_FELLED_HUMAN = 150
_PER_RIVAL_DECORATION = 40
_POINTLESS = -100_000
# About what a hand deals, for each point of its deck's mean power.
_DAMAGE_PER_POWER = 2


@rule
def can_fight(game: Game, bot: Bot) -> bool:
    return targets_of(game, bot).count > 0 if bot.notes.has_targets else can_explore(game)


@slow_path
def targets_of(game: Game, bot: Bot) -> Options:
    targets = bot.targets
    if bot.targets_known != bot.decision:
        bot.targets_known = bot.decision
        list_targets(game, targets)
    return targets


@rule
def worth_of_dealing(game: Game, bot: Bot, damage: int, from_bottom: bool) -> int:
    """Against the best target for that damage, which is left in `bot.target_card`."""
    if bot.notes.has_targets:
        return _best_target(game, bot, damage, from_bottom)
    return worth_of_exploring(game, bot, damage, from_bottom)


@slow_path
def _best_target(game: Game, bot: Bot, damage: int, from_bottom: bool) -> int:
    if game.battle.open:
        bot.target_card = game.battle.target_card
        return _worth_of_target(game, bot, bot.target_card, damage, from_bottom)
    targets = targets_of(game, bot)
    most = _POINTLESS
    for index in range(targets.count):
        worth = _worth_of_target(game, bot, targets.values[index], damage, from_bottom)
        if index == 0 or worth > most:
            bot.target_card, most = targets.values[index], worth
    return most


@rule
def _worth_of_target(game: Game, bot: Bot, target_card: int, damage: int, from_bottom: bool) -> int:
    turned = game.players[game.active].turned
    if turned and bot.cooperative:
        return _POINTLESS
    if target_card == NO_CARD or (policy_of(bot).explore_from > 0 and not turned):
        return worth_of_exploring(game, bot, damage, from_bottom)
    eagerness = opinion_of(game, bot).explore_worth if policy_of(bot).learned else 0
    return eagerness + _worth_of_attacking(game, bot, target_card, damage)


@rule
def _worth_of_attacking(game: Game, bot: Bot, target_card: int, damage: int) -> int:
    if kind_of(game, target_card) == Kind.INFECTED:
        return worth_of_meeting(game, bot, target_card, damage)
    seat = holder_of(game, target_card)
    prize, health = _prize(game, bot, seat), game.players[seat].health
    if damage >= health:
        return prize
    progress = _worth_of_wounding(game, bot, prize, health, damage)
    return progress - cost_of_damage(game, bot, game.active, base_damage(game, seat))


@rule
def _worth_of_wounding(game: Game, bot: Bot, prize: int, health: int, damage: int) -> int:
    """Damage stays, but someone else may finish what it began."""
    progress = prize * damage // (2 * health)
    rules, reach = game.tables.rules, _DAMAGE_PER_POWER * bot.mean_power
    if rules.mode != Mode.VERSUS or rules.players <= 2 or health - damage > reach:
        return progress
    # A third player moves first, and would be handed the kill.
    return -progress if health > reach else 0


@rule
def _prize(game: Game, bot: Bot, seat: int) -> int:
    """For bringing a character down."""
    policy, attacker = policy_of(bot), game.players[game.active]
    if game.tables.rules.mode == Mode.VERSUS:
        prize = _A_VERSUS_KILL + _PER_RIVAL_DECORATION * game.players[seat].decorations
        return prize + policy.boss_worth if attacker.decorations + 1 >= VERSUS_GOAL else prize
    if attacker.turned:
        return _A_FELLED_HUMAN + policy.decoration_worth * game.players[seat].decorations
    attached = zone_of(game, seat, Place.ATTACHED)
    trophy = 0
    for index in range(attached.count):
        trophy = max(trophy, design_of(game, attached.cards[index]).decorations)
    # The trophy changes hands, so it counts twice.
    return 0 if bot.cooperative else policy.kill_worth + 2 * policy.decoration_worth * trophy


@slow_path
def worth_of_any_battle(game: Game, bot: Bot) -> int:
    """What an Explore earns whatever comes of it: XP, and no Infection for an idle turn."""
    rules, seat = game.tables.rules, game.active
    worth = 0
    if policy_of(bot).explore_from > 0:
        return worth
    if game.turn.explored == game.battle.open and not rules.infection_every_turn:
        worth += cost_of_infection(game, bot, seat, 1)
    if rules.skills and not game.players[seat].turned:
        worth += worth_of_xp(game, seat, 1) // 2
    return worth
