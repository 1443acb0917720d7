"""The Necromantic Dragon."""

from balance.compiled.masks import bit, has, lowest, size_of, without_lowest
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import (
    add_zombies,
    every_zone,
    fullest,
    loudest,
    map_changed,
    move_survivor,
    zone_of,
    zones_with,
)
from balance.zombicide.engine.choices import ask, roll_die
from balance.zombicide.engine.ending import finish, open_goal
from balance.zombicide.engine.equipment import update_equipment
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.necromancer import remove_a_token
from balance.zombicide.engine.state import Survivor, pop
from balance.zombicide.engine.survivors import offer, rearrange, wound
from balance.zombicide.engine.vocabulary import (
    KINDS,
    NO_CARD,
    NOBODY,
    NOWHERE,
    STYLES,
    Ask,
    Ending,
    Event,
    Kind,
)


@rule
def arrive(game: Game, zone: int) -> None:
    quest = game.tables.quest
    _stomp(game, quest.tiles[quest.places[zone].tile].centre)


@slow_path
def spew_target(game: Game) -> int:
    """The fullest zone of Survivors within range 0-1, or NOWHERE."""
    around = game.tables.quest.places[zone_of(game, Kind.DRAGON)].around
    zones = fullest(game, zones_with(game, game.living) & around)
    return ask(game, Ask.WHERE_TO_SPEW, zones, 0, 0) if zones else NOWHERE


@slow_path
def fly(game: Game) -> None:
    """One tile toward the loudest Survivors. It sees them all, except in vaults."""
    quest, origin = game.tables.quest, zone_of(game, Kind.DRAGON)
    targets = loudest(game, zones_with(game, game.living) & ~quest.vaults, game.living)
    here, landings = quest.places[origin].tile, 0
    while targets:
        goal = quest.places[lowest(targets)].tile
        targets = without_lowest(targets)
        for tile in range(quest.tile_count):
            nearer = _tiles_apart(game, tile, goal) < _tiles_apart(game, here, goal)
            if nearer and _tiles_apart(game, tile, here) == 1:
                landings |= bit(quest.tiles[tile].centre)
    if landings:
        landing = ask(game, Ask.WHICH_WAY, landings, Kind.DRAGON, origin)
        add_zombies(game, origin, Kind.DRAGON, -1)
        _stomp(game, landing)


@rule
def _tiles_apart(game: Game, first: int, second: int) -> int:
    one, other = game.tables.quest.tiles[first], game.tables.quest.tiles[second]
    return abs(one.row - other.row) + abs(one.column - other.column)


@slow_path
def _stomp(game: Game, zone: int) -> None:
    log_event(game, Event.STOMP, NOBODY, zone, 0, game.board.zones[zone].crowd)
    _crush_zombies(game, zone)
    add_zombies(game, zone, Kind.DRAGON, 1)
    _scatter_survivors(game, zone)
    if game.board.ballista == zone:
        barred = game.board.rubble if game.tables.rules.rubble_bars_zombies else 0
        game.board.ballista = _pushed_to(game, zone, barred)
        if game.board.ballista == zone:
            game.board.ballista = NOWHERE
            log_event(game, Event.BALLISTA_LOST, NOBODY, zone, 0, 0)
    if has(game.tables.quest.rooms & ~game.board.rubble, zone):
        log_event(game, Event.RUBBLE, NOBODY, zone, 0, 0)
        game.board.rubble |= bit(zone)
        map_changed(game, every_zone(game))
        if open_goal(game) == 0:
            finish(game, Ending.BURIED)
    if game.tables.rules.only_one_type_hurts:
        _draw_vulnerability(game, zone)


@rule
def _draw_vulnerability(game: Game, zone: int) -> None:
    """No source says which types the five cards show, so each is taken to be as likely."""
    game.board.vulnerable_to = below(game.hidden.chance, STYLES)
    log_event(game, Event.VULNERABLE, NOBODY, zone, game.board.vulnerable_to, 0)
    for seat in range(game.tables.team_size):
        if has(game.living, seat):
            update_equipment(game, game.survivors[seat])


@rule
def _crush_zombies(game: Game, where: int) -> None:
    zone = game.board.zones[where]
    if has(zone.kinds, Kind.NECROMANCER):
        game.board.necromancer_token = NOWHERE
        if game.tables.rules.stomp_removes_token:
            remove_a_token(game)
    for kind in range(KINDS):
        add_zombies(game, where, kind, -zone.zombies[kind])
        zone.spewed[kind] = 0


@rule
def _scatter_survivors(game: Game, zone: int) -> None:
    caught = game.board.zones[zone].survivors
    while caught:
        survivor = game.survivors[lowest(caught)]
        caught = without_lowest(caught)
        landing = _pushed_to(game, zone, game.board.rubble)
        if landing == zone:
            wound(game, survivor, game.tables.zombie_types[Kind.DRAGON].wounds)
        else:
            log_event(game, Event.PUSH, survivor.seat, landing, 0, 0)
            move_survivor(game, survivor, landing)


@rule
def _pushed_to(game: Game, zone: int, barred: int) -> int:
    """Roll on the Compass. Low faces stay, and each of the others is a direction."""
    direction = roll_die(game) - game.tables.rules.compass_stays_up_to - 1
    place, ways = game.tables.quest.places[zone], game.board.zones[zone].open_to & ~barred
    for number in range(place.line_count):
        line = place.lines[number]
        if line.direction == direction and has(ways, line.zones[0]):
            return line.zones[0]
    return zone


@slow_path
def drive_off(game: Game, survivor: Survivor) -> None:
    """It loses a Vulnerability card, and the attacker gains a Vault weapon if one is to be had."""
    game.board.vulnerabilities -= 1
    game.board.history.dragons_driven_off += 1
    log_event(game, Event.DRIVEN_OFF, survivor.seat, survivor.zone, 0, game.board.vulnerabilities)
    reward = _reward(game)
    if reward != NO_CARD:
        offer(game, survivor, reward)
        rearrange(game, survivor, NOBODY)


@rule
def _reward(game: Game) -> int:
    if game.hidden.spare_artifacts.count:
        return pop(game.hidden.spare_artifacts)
    vaults = game.board.stocked_vaults
    if vaults == 0 or not game.tables.rules.reward_from_vaults:
        return NO_CARD
    for _ in range(below(game.hidden.chance, size_of(vaults))):
        vaults = without_lowest(vaults)
    return empty_vault(game, lowest(vaults))


@rule
def empty_vault(game: Game, vault: int) -> int:
    card = game.board.zones[vault].artifact
    game.board.zones[vault].artifact = NO_CARD
    game.board.stocked_vaults &= ~bit(vault)
    return card
