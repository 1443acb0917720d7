"""Zombie cards."""

from balance.compiled.masks import bit
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.activation import activate
from balance.zombicide.engine.board import add_spawn_tokens, add_zombies, danger_level
from balance.zombicide.engine.choices import ask
from balance.zombicide.engine.dragon import arrive, fly, spew_target
from balance.zombicide.engine.ending import finish, is_over
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.state import draw, push
from balance.zombicide.engine.tables import ZombieCard
from balance.zombicide.engine.vocabulary import (
    MAX_DRAWS,
    NOBODY,
    NOWHERE,
    Ask,
    Effect,
    Ending,
    Event,
    Kind,
    Level,
)

_DOUBLE = 2


@rule
def spawn_step(game: Game) -> None:
    quest = game.tables.quest
    game.sequence.count = 0
    for place in range(quest.zone_count):
        for _ in range(game.board.zones[quest.clockwise[place]].spawn_tokens):
            push(game.sequence, quest.clockwise[place])
    _spawn_in_sequence(game)


@rule
def spawn_in_building(game: Game, zone: int) -> None:
    """The first time that a building is opened, each of its rooms gets a card."""
    rooms = game.tables.quest.places[zone].building & game.board.unopened
    game.board.unopened &= ~rooms
    if game.tables.rules.rubble_bars_zombies:
        rooms &= ~game.board.rubble
    game.sequence.count = 0
    while rooms:
        room = ask(game, Ask.WHICH_ROOM, rooms, 0, 0)
        rooms &= ~bit(room)
        push(game.sequence, room)
    _spawn_in_sequence(game)


@slow_path
def _spawn_in_sequence(game: Game) -> None:
    """Each Double Spawn passes two cards on to the next zone, and from the last to the first."""
    turn = doubles = 0
    while (turn < game.sequence.count or doubles) and not is_over(game):
        zone = game.sequence.cards[turn % game.sequence.count]
        cards, doubles = max(1, _DOUBLE * doubles), 0
        for _ in range(cards):
            doubles += int(_play_card(game, zone, False))
            resolve_draws(game)
        turn += 1


@rule
def queue_draw(game: Game, zone: int, spewed: bool) -> None:
    """Has the zone draw a zombie card. `resolve_draws` must follow."""
    draws = game.draws
    if draws.count == MAX_DRAWS:
        finish(game, Ending.UNFINISHED)
        return
    draws.waiting[draws.count].zone = zone
    draws.waiting[draws.count].spewed = spewed
    draws.count += 1


@slow_path
def resolve_draws(game: Game) -> None:
    """Draw the cards that belong to no sequence. A Double Spawn has its own zone draw two."""
    draws = game.draws
    while draws.count:
        draws.count -= 1
        zone, spewed = draws.waiting[draws.count].zone, draws.waiting[draws.count].spewed
        if _play_card(game, zone, spewed):
            for _ in range(_DOUBLE):
                queue_draw(game, zone, spewed)


@rule
def _draw_card(game: Game) -> ZombieCard:
    card = draw(game.hidden.zombies)
    push(game.hidden.zombies.discards, card)
    return game.tables.zombie_cards[card]


@slow_path
def _play_card(game: Game, zone: int, spewed: bool) -> bool:
    """Draws and plays a card. Returns True for a Double Spawn, which is left to the caller."""
    if is_over(game):
        return False
    card, level = _draw_card(game), danger_level(game)
    while spewed and card.kind == Kind.DRAGON:
        card = _draw_card(game)
    if card.effect == Effect.DOUBLE_SPAWN:
        log_event(game, Event.DOUBLE_SPAWN, NOBODY, zone, 0, 0)
        return True
    line = card.lines[level]
    if card.effect == Effect.EXTRA_ACTIVATION and level > Level.BLUE:
        _extra_activation(game, card.kind)
    elif line.count == 0:
        log_event(game, Event.SPAWN, NOBODY, zone, 0, 0)
    elif line.kind == Kind.DRAGON:
        _dragon_card(game, zone)
    elif line.kind == Kind.NECROMANCER:
        summon_necromancer(game, zone, spewed)
    elif line.kind == Kind.RATZ:
        _ratz_card(game, zone, line.count, spewed)
    else:
        spawn(game, zone, line.kind, line.count, spewed)
    return False


@rule
def _extra_activation(game: Game, kind: int) -> None:
    log_event(game, Event.EXTRA_ACTIVATION, NOBODY, NOWHERE, kind, 0)
    activate(game, bit(kind))


@rule
def _place(game: Game, zone: int, kind: int, count: int, spewed: bool) -> bool:
    """Places as many as the reserve has, and returns whether that was enough."""
    placed = min(count, game.board.reserve[kind])
    if placed:
        log_event(game, Event.SPAWN, NOBODY, zone, kind, placed)
    add_zombies(game, zone, kind, placed)
    if spewed and game.board.in_zombie_phase:
        game.board.zones[zone].spewed[kind] += placed
        game.board.spewed_zones |= bit(zone)
    return placed == count


@rule
def spawn(game: Game, zone: int, kind: int, count: int, spewed: bool) -> None:
    if not _place(game, zone, kind, count, spewed):
        _extra_activation(game, kind)


@rule
def _ratz_card(game: Game, zone: int, count: int, spewed: bool) -> None:
    rules = game.tables.rules
    if not rules.new_ratz_activate:
        _extra_activation(game, Kind.RATZ)
    enough = _place(game, zone, Kind.RATZ, count, spewed)
    if rules.new_ratz_activate:
        _extra_activation(game, Kind.RATZ)
    if not enough and rules.ratz_shortage_activates:
        _extra_activation(game, Kind.RATZ)


@rule
def summon_necromancer(game: Game, zone: int, spewed: bool) -> None:
    """He brings a spawn token, which draws at once. `resolve_draws` must follow."""
    if _place(game, zone, Kind.NECROMANCER, 1, spewed):
        game.board.necromancer_token = zone
        add_spawn_tokens(game, zone, 1)
        queue_draw(game, zone, spewed)
    else:
        _extra_activation(game, Kind.NECROMANCER)


@rule
def _dragon_card(game: Game, zone: int) -> None:
    if game.board.zones_of[Kind.DRAGON]:
        log_event(game, Event.EXTRA_ACTIVATION, NOBODY, NOWHERE, Kind.DRAGON, 0)
        if not spew(game):
            fly(game)
    elif game.board.vulnerabilities:
        arrive(game, zone)


@rule
def spew(game: Game) -> bool:
    """The Dragon's attack, if anyone is in range. `resolve_draws` must follow."""
    target = spew_target(game)
    if target != NOWHERE:
        log_event(game, Event.SPEW, NOBODY, target, 0, 0)
        queue_draw(game, target, True)
    return target != NOWHERE
