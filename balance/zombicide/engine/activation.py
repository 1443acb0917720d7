"""Zombies on foot attack, then move."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import add_zombies, first_steps, loudest, zone_of, zones_with
from balance.zombicide.engine.choices import ask
from balance.zombicide.engine.ending import is_over
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.necromancer import escape_if_he_can, steps_of_flight
from balance.zombicide.engine.state import Zone
from balance.zombicide.engine.survivors import share_hits
from balance.zombicide.engine.vocabulary import KINDS, NOWHERE, Ask, Event, Kind


@slow_path
def activate(game: Game, kinds: int) -> None:
    """Every kind takes its first action together, then those that have a second."""
    taken = 0
    while kinds and not is_over(game):
        _act(game, kinds)
        taken += 1
        for kind in range(KINDS):
            if game.tables.zombie_types[kind].actions <= taken:
                kinds &= ~bit(kind)


@rule
def _noticed(game: Game) -> int:
    return game.living & ~game.invisible


@rule
def _ready(zone: Zone, kind: int) -> int:
    return zone.zombies[kind] - zone.spewed[kind] - zone.arrived[kind]


@rule
def _act(game: Game, kinds: int) -> None:
    necromancer = zone_of(game, Kind.NECROMANCER)
    acts = has(kinds, Kind.NECROMANCER) and necromancer != NOWHERE
    if acts and _ready(game.board.zones[necromancer], Kind.NECROMANCER):
        escape_if_he_can(game, necromancer)
    zones = 0
    for kind in range(KINDS):
        zones |= game.board.zones_of[kind] if has(kinds, kind) else 0
    fights = zones & zones_with(game, _noticed(game))
    movers = zones & ~fights
    while fights and not is_over(game):
        _attack(game, game.board.zones[lowest(fights)], kinds)
        fights = without_lowest(fights)
    if movers and not is_over(game):
        _move_all(game, movers, kinds)


@rule
def _attack(game: Game, zone: Zone, kinds: int) -> None:
    hits = sure_hits = 0
    for kind in range(KINDS):
        zombie_type = game.tables.zombie_types[kind]
        dealt = _ready(zone, kind) * zombie_type.wounds if has(kinds, kind) else 0
        if zombie_type.ignores_armor:
            sure_hits += dealt
        else:
            hits += dealt
    share_hits(game, zone.survivors & _noticed(game), hits, sure_hits)


@rule
def _move_all(game: Game, zones: int, kinds: int) -> None:
    noticed = _noticed(game)
    occupied = zones_with(game, noticed)
    noisiest = loudest(game, occupied | game.board.noisy, noticed)
    entered = 0
    while zones:
        origin = lowest(zones)
        zones = without_lowest(zones)
        zone = game.board.zones[origin]
        seen = zone.sight & occupied
        targets = loudest(game, seen, noticed) if seen else noisiest
        present = zone.kinds & kinds
        while present:
            entered |= _move_group(game, origin, lowest(present), targets, occupied)
            present = without_lowest(present)
    while entered:
        for kind in range(KINDS):
            game.board.zones[lowest(entered)].arrived[kind] = 0
        entered = without_lowest(entered)


@rule
def _over_rubble(game: Game, kind: int) -> bool:
    return (
        game.tables.zombie_types[kind].ignores_rubble or not game.tables.rules.rubble_bars_zombies
    )


@rule
def _steps_toward(game: Game, origin: int, kind: int, targets: int) -> int:
    if has(targets, origin):
        return 0
    steps = 0
    while targets:
        steps |= first_steps(game, origin, lowest(targets), _over_rubble(game, kind))
        targets = without_lowest(targets)
    return steps


@rule
def _move_group(game: Game, origin: int, kind: int, targets: int, occupied: int) -> int:
    """Move one zone's zombies of one kind. It returns the zones where they may have ended."""
    zombie_type, count = game.tables.zombie_types[kind], _ready(game.board.zones[origin], kind)
    if count == 0:
        return 0
    if kind == Kind.NECROMANCER:
        steps = steps_of_flight(game, origin)
    else:
        steps = _steps_toward(game, origin, kind, targets)
    if steps and not zombie_type.splits:
        steps = bit(ask(game, Ask.WHICH_WAY, steps, kind, origin))
    entered = steps | bit(origin)
    count = _top_up_to_split(game, origin, kind, count, steps)
    while steps:
        step, share = lowest(steps), count // size_of(steps)
        steps, count = without_lowest(steps), count - share
        end = _step(game, origin, step, kind, share)
        stops = game.tables.rules.ratz_stop_short and has(occupied, step)
        if zombie_type.zones_per_move > 1 and end == step and not stops:
            entered |= _second_step(
                game, step, kind, share, _targets_beyond(game, origin, step, kind, targets)
            )
        else:
            game.board.zones[end].arrived[kind] += share
    return entered


@rule
def _targets_beyond(game: Game, origin: int, step: int, kind: int, targets: int) -> int:
    """Those of the tied destinations that this step leads to."""
    served = 0
    while targets:
        if has(_steps_toward(game, origin, kind, bit(lowest(targets))), step):
            served |= bit(lowest(targets))
        targets = without_lowest(targets)
    return served


@rule
def _second_step(game: Game, origin: int, kind: int, count: int, targets: int) -> int:
    """The second zone of a swarm's move, toward the destination that it set out for."""
    steps = entered = _steps_toward(game, origin, kind, targets)
    count = _top_up_to_split(game, origin, kind, count, steps)
    while steps:
        step, share = lowest(steps), count // size_of(steps)
        steps, count = without_lowest(steps), count - share
        game.board.zones[_step(game, origin, step, kind, share)].arrived[kind] += share
    game.board.zones[origin].arrived[kind] += count
    return entered


@rule
def _top_up_to_split(game: Game, origin: int, kind: int, count: int, steps: int) -> int:
    """A group that splits gains figures until it divides evenly, while the reserve lasts."""
    if without_lowest(steps) == 0:
        return count
    groups = size_of(steps)
    extra = min((groups - count % groups) % groups, game.board.reserve[kind])
    add_zombies(game, origin, kind, extra)
    return count + extra


@rule
def _step(game: Game, origin: int, step: int, kind: int, count: int) -> int:
    """Moves them and returns their new zone. A closed door or rubble keeps them where they are."""
    barred = has(game.board.rubble, step) and not _over_rubble(game, kind)
    if barred or count == 0 or not has(game.board.zones[origin].open_to, step):
        return origin
    log_event(game, Event.ZOMBIES_MOVE, origin, step, kind, count)
    add_zombies(game, origin, kind, -count)
    add_zombies(game, step, kind, count)
    return step
