"""Where the team is going."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.bots.mind import MOST_IN_A_TOUR, WHOLE
from balance.games.zombicide.engine.board import unlocked_doors, zones_with
from balance.games.zombicide.engine.figures import spawn_token_count, zone_of
from balance.games.zombicide.engine.goals import feats_done, open_goal, zones_needed
from balance.games.zombicide.engine.state import Distances, Game, Survivor
from balance.games.zombicide.engine.vocabulary import FAR, NOWHERE, Feat, Kind

# What a closed door counts as. `_measure` keeps one frontier for each of these steps.
DOOR_STEPS = 3


@rule
def route(game: Game, target: int) -> Distances:
    """Steps to the target for Survivors, who can open doors."""
    mind = game.mind
    if mind.routes_as_of != game.board.changes:
        mind.routes_as_of = game.board.changes
        mind.routes.known = mind.ripples_known = 0
    if not has(mind.routes.known, target):
        mind.routes.known |= bit(target)
        _measure(game, mind.routes.to[target], target)
    return mind.routes.to[target]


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
def hub(game: Game) -> int:
    """The zone with most Survivors."""
    zones, fullest, most = zones_with(game, game.living), 0, 0
    while zones:
        count = size_of(game.board.zones[lowest(zones)].survivors)
        if count > most:
            fullest, most = lowest(zones), count
        zones = without_lowest(zones)
    return fullest


@rule
def nearest(way: Distances, zones: int) -> int:
    found, least = NOWHERE, FAR
    while zones:
        if way.steps[lowest(zones)] < least:
            found, least = lowest(zones), way.steps[lowest(zones)]
        zones = without_lowest(zones)
    return found


@rule
def agenda_of(game: Game) -> int:
    return (game.board.objectives | game.board.stocked_vaults) ^ game.board.rubble


@slow_path
def set_goal(game: Game, survivor: Survivor) -> None:
    mind, centre = game.mind, hub(game)
    mind.feats_wanted = open_goal(game) & ~feats_done(game)
    if mind.agenda != agenda_of(game):
        mind.agenda, mind.last_progress = agenda_of(game), game.board.round_number
        mind.errands = _errands(game, route(game, centre))
        if mind.traits.plans_tour and 1 < size_of(mind.errands) <= MOST_IN_A_TOUR:
            _plan_tour(game, centre)
        else:
            mind.next_errand = NOWHERE
            mind.errand = nearest(route(game, centre), mind.errands)
    mind.goal = _quarry(game, centre)
    if mind.goal == NOWHERE:
        mind.goal = mind.errand if mind.errand != NOWHERE else _pastime(game, centre)
    if mind.goal == mind.errand and mind.next_errand != NOWHERE:
        mind.goal = _own_errand(game, survivor)


@rule
def _own_errand(game: Game, survivor: Survivor) -> int:
    """The team's, unless a teammate has that in hand or another is much nearer."""
    mind, way = game.mind, route(game, game.mind.errand)
    steps, own = way.steps[survivor.zone], route(game, survivor.zone)
    other = nearest(own, mind.errands)
    if other != NOWHERE and own.steps[other] + mind.traits.stray <= steps:
        return other
    first = way.steps[nearest(way, zones_with(game, game.living))] if steps < FAR else FAR
    is_claimed = first < mind.traits.claim and first + 1 < steps
    return mind.next_errand if is_claimed else mind.errand


@rule
def _errands(game: Game, way: Distances) -> int:
    """What the quest needs or, while some of that is locked away, the objectives that hide keys."""
    board, reachable = game.board, 0
    for zone in range(game.tables.quest.zone_count):
        reachable |= bit(zone) if way.steps[zone] < FAR and not has(board.rubble, zone) else 0
    needed = zones_needed(game, game.mind.feats_wanted)
    wants_xp = needed == 0 and has(game.mind.feats_wanted, Feat.RED_LEVEL)
    if needed & ~reachable or wants_xp:
        needed |= board.objectives
    return needed & reachable


@slow_path
def _plan_tour(game: Game, start: int) -> None:
    """The shortest walk through every errand, by dynamic programming over their subsets."""
    mind, count, errands = game.mind, 0, game.mind.errands
    while errands:
        mind.stops[count] = lowest(errands)
        count, errands = count + 1, without_lowest(errands)
    everything = bit(count) - 1
    for subset in range(1, everything + 1):
        firsts = subset
        while firsts:
            first = lowest(firsts)
            firsts = without_lowest(firsts)
            rest, length = subset & ~bit(first), 0
            if rest:
                way = route(game, mind.stops[first])
                length = _length_via(game, way, rest, _best_next(game, way, rest))
            mind.tours[subset].from_errand[first] = length
    first = _best_next(game, route(game, start), everything)
    mind.errand = mind.stops[first]
    second = _best_next(game, route(game, mind.errand), everything & ~bit(first))
    mind.next_errand = mind.stops[second]


@rule
def _length_via(game: Game, way: Distances, subset: int, first: int) -> int:
    return way.steps[game.mind.stops[first]] + game.mind.tours[subset].from_errand[first]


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
def _quarry(game: Game, centre: int) -> int:
    """The Necromancer's zone, if he can be caught and is worth the detour."""
    zone, reach = zone_of(game, Kind.NECROMANCER), game.mind.traits.hunt_range
    if zone == NOWHERE or reach == 0:
        return NOWHERE
    spare, steps = escapes_to_spare(game), route(game, zone).steps[centre]
    is_last_task = game.mind.errands == 0 and has(game.mind.feats_wanted, Feat.KILL_NECROMANCER)
    if steps == FAR or not (is_last_task or steps * spare <= reach):
        return NOWHERE
    way_out = nearest(route(game, zone), game.board.spawn_zones & ~bit(game.board.lair))
    if way_out == NOWHERE:
        return zone
    rounds = 1 + route(game, zone).steps[way_out]
    steps = min(steps, route(game, centre).steps[way_out])
    return zone if steps * WHOLE <= rounds * game.mind.traits.chase else NOWHERE


@rule
def _pastime(game: Game, centre: int) -> int:
    """With no errand left, the team searches for Dragon Fire or else looks for a fight."""
    board, zones = game.board, game.board.infested & ~game.board.rubble
    if has(game.mind.feats_wanted, Feat.KILL_ABOMINATION) and game.mind.lacks_fire:
        zones = game.tables.quest.rooms & ~board.infested & ~board.rubble
    zone = nearest(route(game, centre), zones)
    return centre if zone == NOWHERE else zone
