"""Where the team is going."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import (
    fullest,
    spawn_token_count,
    unlocked_doors,
    zone_of,
    zones_with,
)
from balance.zombicide.engine.bot_state import MAX_TOUR_STOPS, WHOLE
from balance.zombicide.engine.ending import feats_done, open_goal, zones_needed
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Distances, Survivor
from balance.zombicide.engine.vocabulary import FAR, NOWHERE, Feat, Kind

# A closed door counts as this many steps. `_measure` keeps one frontier for each of these steps.
DOOR_STEPS = 3


@rule
def route(game: Game, target: int) -> Distances:
    """Steps to the target for Survivors, who can open doors."""
    bot = game.bot
    if bot.routes_as_of != game.board.changes:
        bot.routes_as_of = game.board.changes
        bot.routes.known = bot.surroundings_known = 0
    if not has(bot.routes.known, target):
        bot.routes.known |= bit(target)
        _measure(game, bot.routes.to[target], target)
    return bot.routes.to[target]


@slow_path
def _measure(game: Game, found: Distances, target: int) -> None:
    for zone in range(game.tables.quest.zone_count):
        found.steps[zone] = FAR
    now = bit(target)
    in_one = in_two = reached = steps = 0
    while now | in_one | in_two:
        now &= ~reached
        reached |= now
        in_three = 0
        while now:
            zone = lowest(now)
            now = without_lowest(now)
            found.steps[zone] = steps
            if steps == 0 or not has(game.board.rubble, zone):
                in_one |= game.board.zones[zone].open_to
                in_three |= unlocked_doors(game, zone)
        now, in_one, in_two = in_one, in_two, in_three
        steps += 1


@rule
def fullest_zone(game: Game) -> int:
    """The zone with most Survivors."""
    zones = fullest(game, zones_with(game, game.living))
    return lowest(zones) if zones else 0


@rule
def nearest(way: Distances, zones: int) -> int:
    found, least = NOWHERE, FAR
    while zones:
        if way.steps[lowest(zones)] < least:
            found, least = lowest(zones), way.steps[lowest(zones)]
        zones = without_lowest(zones)
    return found


@rule
def map_key_of(game: Game) -> int:
    return (game.board.objectives | game.board.stocked_vaults) ^ game.board.rubble


@slow_path
def set_goal(game: Game, survivor: Survivor) -> None:
    bot, centre = game.bot, fullest_zone(game)
    bot.feats_wanted = open_goal(game) & ~feats_done(game)
    if bot.map_key != map_key_of(game):
        bot.map_key, bot.last_progress = map_key_of(game), game.board.round_number
        bot.destinations = _destinations(game, route(game, centre))
        if bot.policy.plans_tour and 1 < size_of(bot.destinations) <= MAX_TOUR_STOPS:
            _plan_tour(game, centre)
        else:
            bot.next_destination = NOWHERE
            bot.destination = nearest(route(game, centre), bot.destinations)
    bot.goal = _necromancer_to_chase(game, centre)
    if bot.goal == NOWHERE:
        bot.goal = bot.destination if bot.destination != NOWHERE else _fallback_goal(game, centre)
    if bot.goal == bot.destination and bot.next_destination != NOWHERE:
        bot.goal = _own_destination(game, survivor)


@rule
def _own_destination(game: Game, survivor: Survivor) -> int:
    """The team's destination, unless a teammate is about to reach it or another is much nearer."""
    bot, way = game.bot, route(game, game.bot.destination)
    steps, own = way.steps[survivor.zone], route(game, survivor.zone)
    other = nearest(own, bot.destinations)
    if other != NOWHERE and own.steps[other] + bot.policy.split_steps <= steps:
        return other
    first = way.steps[nearest(way, zones_with(game, game.living))] if steps < FAR else FAR
    is_claimed = first < bot.policy.claim_steps and first + 1 < steps
    return bot.next_destination if is_claimed else bot.destination


@rule
def _destinations(game: Game, way: Distances) -> int:
    """What the quest needs or, while some of that is locked away, the objectives that hide keys."""
    board, reachable = game.board, 0
    for zone in range(game.tables.quest.zone_count):
        reachable |= bit(zone) if way.steps[zone] < FAR and not has(board.rubble, zone) else 0
    needed = zones_needed(game, game.bot.feats_wanted)
    wants_xp = needed == 0 and has(game.bot.feats_wanted, Feat.RED_LEVEL)
    if needed & ~reachable or wants_xp:
        needed |= board.objectives
    return needed & reachable


@slow_path
def _plan_tour(game: Game, start: int) -> None:
    """The shortest walk through every destination, by dynamic programming over their subsets."""
    bot, count, destinations = game.bot, 0, game.bot.destinations
    while destinations:
        bot.stops[count] = lowest(destinations)
        count, destinations = count + 1, without_lowest(destinations)
    everything = bit(count) - 1
    for subset in range(1, everything + 1):
        firsts = subset
        while firsts:
            first = lowest(firsts)
            firsts = without_lowest(firsts)
            rest, length = subset & ~bit(first), 0
            if rest:
                way = route(game, bot.stops[first])
                length = _length_via(game, way, rest, _best_next(game, way, rest))
            bot.tours[subset].from_stop[first] = length
    first = _best_next(game, route(game, start), everything)
    bot.destination = bot.stops[first]
    second = _best_next(game, route(game, bot.destination), everything & ~bit(first))
    bot.next_destination = bot.stops[second]


@rule
def _length_via(game: Game, way: Distances, subset: int, first: int) -> int:
    return way.steps[game.bot.stops[first]] + game.bot.tours[subset].from_stop[first]


@rule
def _best_next(game: Game, way: Distances, subset: int) -> int:
    best, options = lowest(subset), without_lowest(subset)
    while options:
        if _length_via(game, way, subset, lowest(options)) < _length_via(game, way, subset, best):
            best = lowest(options)
        options = without_lowest(options)
    return best


@rule
def escapes_to_spare(game: Game) -> int:
    return max(0, game.tables.rules.tokens_to_lose - spawn_token_count(game))


@rule
def _necromancer_to_chase(game: Game, centre: int) -> int:
    """The Necromancer's zone, if he can be caught and is worth the detour."""
    zone, reach = zone_of(game, Kind.NECROMANCER), game.bot.policy.hunt_range
    if zone == NOWHERE or reach == 0:
        return NOWHERE
    spare, steps = escapes_to_spare(game), route(game, zone).steps[centre]
    is_last_task = game.bot.destinations == 0 and has(game.bot.feats_wanted, Feat.KILL_NECROMANCER)
    if steps == FAR or not (is_last_task or steps * spare <= reach):
        return NOWHERE
    way_out = nearest(
        route(game, zone), game.board.spawn_zones & ~bit(game.board.necromancer_token)
    )
    if way_out == NOWHERE:
        return zone
    rounds = 1 + route(game, zone).steps[way_out]
    steps = min(steps, route(game, centre).steps[way_out])
    return zone if steps * WHOLE <= rounds * game.bot.policy.chase else NOWHERE


@rule
def _fallback_goal(game: Game, centre: int) -> int:
    """With no destination left, the team searches for Dragon Fire or else looks for a fight."""
    board, zones = game.board, game.board.infested & ~game.board.rubble
    if has(game.bot.feats_wanted, Feat.KILL_ABOMINATION) and game.bot.lacks_fire:
        zones = game.tables.quest.rooms & ~board.infested & ~board.rubble
    zone = nearest(route(game, centre), zones)
    return centre if zone == NOWHERE else zone
