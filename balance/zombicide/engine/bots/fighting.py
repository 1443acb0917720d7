"""The worth of attacks, of Dragon Fire and of the Ballista."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import open_length
from balance.zombicide.engine.bot_state import WHOLE, Choice
from balance.zombicide.engine.bots.danger import worth_dead
from balance.zombicide.engine.equipment import (
    ballista_accuracy,
    dice_against,
    dragon_in_range,
    exposed_kinds,
    is_loaded,
    places_hits_freely,
    zones_in_range,
)
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.legality import free_attacks, throwing_range
from balance.zombicide.engine.state import Survivor, Weapon, set_action
from balance.zombicide.engine.vocabulary import (
    DIE_FACES,
    EVERY_KIND,
    NO_CARD,
    NOBODY,
    ON_FOOT,
    Kind,
    Style,
    Use,
    Verb,
)

# In the `means` of a TRADE with nobody: take the Torch and the Dragon Bile in hand.
READY_FIRE = 1
_HITS_FOR_A_POINT = 30
# This many hits for each zombie stand for a sure kill.
_CERTAIN = 20


@rule
def consider(choice: Choice, value: int, verb: int, zone: int, means: int, target: int) -> None:
    if value > choice.value:
        choice.value = value
        set_action(choice.action, verb, zone, means, target)


@rule
def _likely_kills(hits: int, zombies: int) -> int:
    """Kills and mean `hits` are in hundredths. With more hits it nears the number of zombies."""
    most = zombies * WHOLE
    if 2 * hits < 3 * most:
        return hits - hits * hits // (4 * most)
    return most - 3 * most * most // (32 * hits)


@rule
def _hits_worth(game: Game, where: int, hits: int, kills: int, freely: bool, exposed: int) -> int:
    zone, total = game.board.zones[where], 0
    left = zone.kinds
    while hits > 0:
        options = left & kills if freely else exposed_kinds(game, left, kills)
        if options == 0:
            break
        kind = most_dangerous(options)
        killed = _likely_kills(hits, zone.zombies[kind])
        total += killed * worth_dead(game, kind, where, exposed)
        hits -= killed
        left &= ~bit(kind)
    return total // WHOLE


@rule
def most_dangerous(kinds: int) -> int:
    """The Dragon if it is there, or else the last in the order of `Kind`."""
    while without_lowest(kinds) and not has(kinds, Kind.DRAGON):
        kinds = without_lowest(kinds)
    return lowest(kinds)


@rule
def _attacks_possible(game: Game, survivor: Survivor, weapon: Weapon, actions: int) -> int:
    free = size_of(free_attacks(survivor, weapon.style))
    if weapon.style == Style.MELEE:
        return actions + free + int(survivor.may_strike)
    if not game.tables.cards[weapon.card].reloads:
        return actions + free
    if is_loaded(game, weapon):
        return min((actions + free + 1) // 2, actions + 1)
    return min((actions + free) // 2, actions)


@rule
def _has_better_pair(game: Game, survivor: Survivor, number: int) -> bool:
    """Whether this card can be used as a dual pair, which is listed right after it."""
    if number + 1 == survivor.weapon_count:
        return False
    pair = survivor.weapons[number + 1]
    return pair.twin != NO_CARD and is_loaded(game, pair)


@rule
def weigh_attacks(game: Game, survivor: Survivor, origin: int, actions: int, exposed: int) -> None:
    """Tries each weapon on each zone, with all the actions. The best goes to `bot.zone_action`."""
    for number in range(survivor.weapon_count):
        weapon = survivor.weapons[number]
        if _has_better_pair(game, survivor, number):
            continue
        seen = zones_in_range(game, survivor, weapon, origin) & game.board.infested
        targets = seen | dragon_in_range(game, weapon, origin)
        attacks = _attacks_possible(game, survivor, weapon, actions) if targets else 0
        while targets and attacks:
            zone = lowest(targets)
            targets = without_lowest(targets)
            dice = attacks * dice_against(game, survivor, weapon, zone) * WHOLE
            hits = dice * (DIE_FACES + 1 - weapon.accuracy) // DIE_FACES
            hits += (dice - hits) // 4 if weapon.rerolls else 0
            freely = places_hits_freely(survivor, weapon, origin, zone)
            kills = weapon.kills if has(seen, zone) else bit(Kind.DRAGON)
            value = _hits_worth(game, zone, hits, kills, freely, exposed)
            # Of two weapons that would both do, the stronger may leave actions over.
            value += hits // (attacks * _HITS_FOR_A_POINT) if value > 0 else 0
            if game.board.zones[zone].survivors & ~bit(survivor.seat) and not freely:
                value -= (dice - hits) * weapon.damage * game.bot.policy.friendly_fire // WHOLE
            verb = Verb.ATTACK if is_loaded(game, weapon) else Verb.RELOAD
            consider(game.bot.zone_action, value, verb, zone, number, NOBODY)


@slow_path
def weigh_fire(game: Game, survivor: Survivor, origin: int, actions: int, exposed: int) -> None:
    """Tries Dragon Fire on each zone, for a Survivor who carries a Torch."""
    board, policy = game.board, game.bot.policy
    targets = throwing_range(game, origin) & board.infested & ~bit(origin)
    while targets:
        zone = lowest(targets)
        targets = without_lowest(targets)
        soaked = has(board.bile_zones, zone)
        has_bile = has(survivor.carries, Use.BILE) and board.bile_tokens > 0
        ready = has(survivor.holds, Use.TORCH) and (soaked or has(survivor.holds, Use.BILE))
        cost = 1 + int(not soaked) + int(not ready)
        is_safe = board.zones[zone].survivors & ~bit(survivor.seat) == 0
        if is_safe and (soaked or has_bile) and cost <= actions:
            hits = _CERTAIN * WHOLE * board.zones[zone].crowd
            value = _hits_worth(game, zone, hits, ON_FOOT, True, exposed)
            value = value * policy.dragon_fire // WHOLE - (0 if soaked else policy.fire_reserve)
            if ready:
                verb = Verb.THROW_TORCH if soaked else Verb.THROW_BILE
                consider(game.bot.zone_action, value, verb, zone, 0, NOBODY)
            else:
                consider(game.bot.zone_action, value, Verb.TRADE, zone, READY_FIRE, NOBODY)


@slow_path
def line_worth(game: Game, survivor: Survivor, origin: int, number: int, exposed: int) -> int:
    """The worth of one Ballista bolt down a line. With a teammate in the way it is 0."""
    line, total = game.tables.quest.places[origin].lines[number], 0
    for step in range(open_length(game, origin, line)):
        zone = line.zones[step]
        if game.board.zones[zone].survivors & ~bit(survivor.seat):
            return 0
        if has(game.board.infested, zone):
            faces = DIE_FACES + 1 - ballista_accuracy(game, zone)
            hits = game.tables.rules.ballista_dice * faces * WHOLE // DIE_FACES
            total += _hits_worth(game, zone, hits, EVERY_KIND, False, exposed)
    return total * game.bot.policy.ballista // WHOLE
