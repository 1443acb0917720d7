"""What to spend an Explore on: the Mansion, a face-up Infected or another character."""

from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.deck import style_of
from balance.games.resident_evil.bots.mind import Mind
from balance.games.resident_evil.bots.odds import worth_of_exploring, worth_of_meeting
from balance.games.resident_evil.bots.stakes import infection_pain, pain, worth_of_xp
from balance.games.resident_evil.engine.attacks import can_explore, list_aims
from balance.games.resident_evil.engine.combat import base_damage
from balance.games.resident_evil.engine.ending import VERSUS_GOAL
from balance.games.resident_evil.engine.queries import face_of, holder_of, kind_of, zone_of
from balance.games.resident_evil.engine.state import Game, Options
from balance.games.resident_evil.engine.vocabulary import NO_CARD, Kind, Mode, Place

_A_VERSUS_KILL = 300
_A_FELLED_HUMAN = 150
_PER_RIVAL_DECORATION = 40
_POINTLESS = -100_000
# About what a hand deals, for each point of its deck's mean power.
_DAMAGE_PER_POWER = 2


@rule
def can_fight(game: Game, mind: Mind) -> bool:
    return aims_of(game, mind).count > 0 if mind.has_aims else can_explore(game)


@slow_path
def aims_of(game: Game, mind: Mind) -> Options:
    aims = mind.aims
    if mind.aims_known != mind.decision:
        mind.aims_known = mind.decision
        list_aims(game, aims)
    return aims


@rule
def worth_of_dealing(game: Game, mind: Mind, damage: int, from_bottom: bool) -> int:
    """With the best aim for that damage, which is left in `mind.aim`."""
    if mind.has_aims:
        return _best_aim(game, mind, damage, from_bottom)
    return worth_of_exploring(game, mind, damage, from_bottom)


@slow_path
def _best_aim(game: Game, mind: Mind, damage: int, from_bottom: bool) -> int:
    if game.battle.open:
        mind.aim = game.battle.aim
        return _worth_of_aim(game, mind, mind.aim, damage, from_bottom)
    aims = aims_of(game, mind)
    most = _POINTLESS
    for index in range(aims.count):
        worth = _worth_of_aim(game, mind, aims.values[index], damage, from_bottom)
        if index == 0 or worth > most:
            mind.aim, most = aims.values[index], worth
    return most


@rule
def _worth_of_aim(game: Game, mind: Mind, aim: int, damage: int, from_bottom: bool) -> int:
    turned = game.players[game.active].turned
    if turned and mind.cooperative:
        return _POINTLESS
    if aim == NO_CARD or (style_of(mind).explore_from > 0 and not turned):
        return worth_of_exploring(game, mind, damage, from_bottom)
    if kind_of(game, aim) == Kind.INFECTED:
        return worth_of_meeting(game, mind, aim, damage)
    seat = holder_of(game, aim)
    prize, health = _prize(game, mind, seat), game.players[seat].health
    if damage >= health:
        return prize
    progress = _worth_of_wounding(game, mind, prize, health, damage)
    return progress - pain(game, mind, game.active, base_damage(game, seat))


@rule
def _worth_of_wounding(game: Game, mind: Mind, prize: int, health: int, damage: int) -> int:
    """Damage stays, but someone else may finish what it began."""
    progress = prize * damage // (2 * health)
    rules, reach = game.tables.rules, _DAMAGE_PER_POWER * mind.mean_power
    if rules.mode != Mode.VERSUS or rules.players <= 2 or health - damage > reach:
        return progress
    # A third player moves first, and would be handed the kill.
    return -progress if health > reach else 0


@rule
def _prize(game: Game, mind: Mind, seat: int) -> int:
    """For bringing a character down."""
    style, attacker = style_of(mind), game.players[game.active]
    if game.tables.rules.mode == Mode.VERSUS:
        prize = _A_VERSUS_KILL + _PER_RIVAL_DECORATION * game.players[seat].decorations
        return prize + style.boss_worth * (attacker.decorations + 1 >= VERSUS_GOAL)
    if attacker.turned:
        return _A_FELLED_HUMAN + style.decoration_worth * game.players[seat].decorations
    attached = zone_of(game, seat, Place.ATTACHED)
    trophy = 0
    for index in range(attached.count):
        trophy = max(trophy, face_of(game, attached.cards[index]).decorations)
    # The trophy changes hands, so it counts twice.
    return 0 if mind.cooperative else style.kill_worth + 2 * style.decoration_worth * trophy


@slow_path
def worth_of_any_battle(game: Game, mind: Mind) -> int:
    """What an Explore earns whatever comes of it: XP, and no Infection for an idle turn."""
    rules, seat = game.tables.rules, game.active
    worth = 0
    if style_of(mind).explore_from > 0:
        return worth
    if game.turn.explored == game.battle.open and not rules.infection_every_turn:
        worth += infection_pain(game, mind, seat, 1)
    if rules.skills and not game.players[seat].turned:
        worth += worth_of_xp(game, seat, 1) // 2
    return worth
