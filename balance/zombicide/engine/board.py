"""The board: sight, noise, paths, and the figures that stand on it."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Distances, Survivor
from balance.zombicide.engine.tables import Line
from balance.zombicide.engine.vocabulary import FAR, MAX_RANGE, NOWHERE, Level, Secret


@slow_path
def map_changed(game: Game, zones: int) -> None:
    """Updates sight and paths after a door opens or a room falls. `zones` may see differently."""
    game.board.changes += 1
    for paths in range(len(game.paths)):
        game.paths[paths].known = 0
    while zones:
        _look_from(game, lowest(zones))
        zones = without_lowest(zones)


@rule
def every_zone(game: Game) -> int:
    return bit(game.tables.quest.zone_count) - 1


@rule
def _look_from(game: Game, origin: int) -> None:
    zone, place = game.board.zones[origin], game.tables.quest.places[origin]
    zone.sight = bit(origin)
    for distance in range(MAX_RANGE + 1):
        zone.within[distance] = bit(origin)
    if has(game.board.rubble, origin):
        return
    for number in range(place.line_count):
        line = place.lines[number]
        for step in range(open_length(game, origin, line)):
            seen = line.zones[step]
            if has(game.board.rubble, seen):
                break
            zone.sight |= bit(seen)
            for distance in range(step + 1, MAX_RANGE + 1):
                zone.within[distance] |= bit(seen)
            if has(game.tables.quest.rooms, seen):
                break


@rule
def open_length(game: Game, origin: int, line: Line) -> int:
    """How many zones of a line lie before its first closed door."""
    here = origin
    for step in range(line.length):
        if not has(game.board.zones[here].open_to, line.zones[step]):
            return step
        here = line.zones[step]
    return line.length


@rule
def zones_with(game: Game, survivors: int) -> int:
    zones = 0
    while survivors:
        zones |= bit(game.survivors[lowest(survivors)].zone)
        survivors = without_lowest(survivors)
    return zones


@rule
def fullest(game: Game, zones: int) -> int:
    """Those of `zones` that tie for most Survivors."""
    found = most = 0
    while zones:
        count = size_of(game.board.zones[lowest(zones)].survivors)
        if count > most:
            found, most = 0, count
        if count == most:
            found |= bit(lowest(zones))
        zones = without_lowest(zones)
    return found


@rule
def neighbours(game: Game, zones: int) -> int:
    """The zones one open step from any of these."""
    found = 0
    while zones:
        found |= game.board.zones[lowest(zones)].open_to
        zones = without_lowest(zones)
    return found


@rule
def make_noise(game: Game, zone: int) -> None:
    game.board.zones[zone].noise += 1
    game.board.noisy |= bit(zone)


@rule
def loudest(game: Game, zones: int, heard: int) -> int:
    """Those of `zones` that tie for most noise, where each Survivor in `heard` is one token."""
    found = most = 0
    while zones:
        zone = game.board.zones[lowest(zones)]
        noise = zone.noise + size_of(zone.survivors & heard)
        if noise > most:
            found, most = 0, noise
        if noise == most:
            found |= bit(lowest(zones))
        zones = without_lowest(zones)
    return found


@rule
def unlocked_doors(game: Game, zone: int) -> int:
    """The zones behind its closed doors, less those that wait for a key."""
    place, doors = game.tables.quest.places[zone], game.board.zones[zone].doors_to
    if not has(game.board.keys, Secret.BLUE_KEY):
        doors &= ~place.blue_doors
    if not has(game.board.keys, Secret.GREEN_KEY):
        doors &= ~place.green_doors
    return doors


@rule
def distances(game: Game, target: int, through_doors: bool, over_rubble: bool) -> Distances:
    paths = game.paths[2 * int(through_doors) + int(over_rubble and game.board.rubble != 0)]
    if not has(paths.known, target):
        paths.known |= bit(target)
        _measure(game, paths.to[target], target, through_doors, over_rubble)
    return paths.to[target]


@slow_path
def _measure(
    game: Game, found: Distances, target: int, through_doors: bool, over_rubble: bool
) -> None:
    for zone in range(game.tables.quest.zone_count):
        found.steps[zone] = FAR
    # A path may start in rubble, but not cross it.
    dead_ends = 0 if over_rubble else game.board.rubble & ~bit(target)
    reached = frontier = bit(target)
    steps = 0
    while frontier:
        beyond = 0
        while frontier:
            zone = lowest(frontier)
            frontier = without_lowest(frontier)
            found.steps[zone] = steps
            if not has(dead_ends, zone):
                beyond |= game.board.zones[zone].open_to
                beyond |= game.board.zones[zone].doors_to if through_doors else 0
        frontier = beyond & ~reached
        reached |= beyond
        steps += 1


@rule
def first_steps(game: Game, origin: int, target: int, over_rubble: bool) -> int:
    """The neighbours on a shortest open path or, with none, on one through closed doors."""
    options = game.board.zones[origin].open_to
    way = distances(game, target, False, over_rubble)
    if way.steps[origin] == FAR:
        options |= game.board.zones[origin].doors_to
        way = distances(game, target, True, over_rubble)
    if not over_rubble:
        options &= ~game.board.rubble | bit(target)
    found = 0
    while options:
        if way.steps[lowest(options)] == way.steps[origin] - 1:
            found |= bit(lowest(options))
        options = without_lowest(options)
    return found


@rule
def exits(game: Game, zone: int) -> int:
    """Where a Survivor can step."""
    return game.board.zones[zone].open_to & ~game.board.rubble


@rule
def two_step_reach(game: Game, zone: int) -> int:
    """Where a move of up to two zones can end: it stops on meeting zombies."""
    first = exits(game, zone)
    second = neighbours(game, first & ~game.board.infested)
    return (first | second) & ~game.board.rubble & ~bit(zone)


@rule
def add_zombies(game: Game, where: int, kind: int, count: int) -> None:
    """Places zombies from the reserve or, with a negative count, returns them to it."""
    board, zone = game.board, game.board.zones[where]
    board.reserve[kind] -= count
    zone.zombies[kind] += count
    zone.crowd += count
    if zone.zombies[kind]:
        zone.kinds |= bit(kind)
        board.zones_of[kind] |= bit(where)
        board.infested |= bit(where)
    else:
        zone.kinds &= ~bit(kind)
        board.zones_of[kind] &= ~bit(where)
        if zone.crowd == 0:
            board.infested &= ~bit(where)


@rule
def zone_of(game: Game, kind: int) -> int:
    """The zone of a kind that has one miniature, or NOWHERE."""
    zones = game.board.zones_of[kind]
    return lowest(zones) if zones else NOWHERE


@rule
def move_survivor(game: Game, survivor: Survivor, zone: int) -> None:
    game.board.zones[survivor.zone].survivors &= ~bit(survivor.seat)
    game.board.zones[zone].survivors |= bit(survivor.seat)
    survivor.zone = zone


@rule
def add_spawn_tokens(game: Game, zone: int, count: int) -> None:
    game.board.zones[zone].spawn_tokens += count
    game.board.spawn_zones &= ~bit(zone)
    if game.board.zones[zone].spawn_tokens:
        game.board.spawn_zones |= bit(zone)


@rule
def spawn_token_count(game: Game) -> int:
    count, zones = 0, game.board.spawn_zones
    while zones:
        count += game.board.zones[lowest(zones)].spawn_tokens
        zones = without_lowest(zones)
    return count


@rule
def danger_level(game: Game) -> int:
    level, living = int(Level.BLUE), game.living
    while living:
        level = max(level, game.survivors[lowest(living)].level)
        living = without_lowest(living)
    return level
