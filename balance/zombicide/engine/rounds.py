"""The phases of a round."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.actions import perform
from balance.zombicide.engine.activation import activate
from balance.zombicide.engine.bots.planner import choose_action, prepare_turn
from balance.zombicide.engine.bots.random_bot import choose_at_random
from balance.zombicide.engine.dragon import fly
from balance.zombicide.engine.ending import finish, is_over
from balance.zombicide.engine.game import Game, log_event
from balance.zombicide.engine.spawning import resolve_draws, spawn_step, spew
from balance.zombicide.engine.state import Survivor
from balance.zombicide.engine.vocabulary import (
    KINDS,
    NOBODY,
    NOWHERE,
    ON_FOOT,
    Ending,
    Event,
    Kind,
    Skill,
)


@slow_path
def play_round(game: Game) -> None:
    begin_round(game)
    for place in range(game.tables.team_size):
        seat = seat_to_play(game, place)
        if has(game.living, seat) and not is_over(game):
            _play_turn(game, game.survivors[seat])
    if not is_over(game):
        zombie_phase(game)
        end_phase(game)


@rule
def begin_round(game: Game) -> None:
    game.board.round_number += 1
    game.done = 0
    log_event(game, Event.ROUND, NOBODY, NOWHERE, 0, game.board.round_number)


@rule
def seat_to_play(game: Game, place: int) -> int:
    """The first player's token moves one seat each round."""
    return (game.board.round_number - 1 + place) % game.tables.team_size


@rule
def _play_turn(game: Game, survivor: Survivor) -> None:
    begin_turn(game, survivor)
    prepare_turn(game, survivor)
    while has(game.living & ~game.done, survivor.seat) and not is_over(game):
        if game.bot.policy.at_random:
            choose_at_random(game, survivor)
        else:
            choose_action(game, survivor)
        perform(game, survivor, game.action)


@rule
def begin_turn(game: Game, survivor: Survivor) -> None:
    game.board.history.turns += 1
    survivor.actions = game.tables.rules.actions + int(has(survivor.skills, Skill.EXTRA_ACTION))
    survivor.unused_skills = survivor.skills
    survivor.enchantments_cast = 0
    survivor.searched = survivor.may_strike = survivor.may_run = False


@rule
def zombie_phase(game: Game) -> None:
    log_event(game, Event.ZOMBIE_PHASE, NOBODY, NOWHERE, 0, 0)
    game.board.in_zombie_phase = True
    activation_step(game)
    spawn_step(game)
    game.board.in_zombie_phase = False


@rule
def activation_step(game: Game) -> None:
    """The Dragon attacks before the others or, failing that, flies after them."""
    flies = game.board.zones_of[Kind.DRAGON] != 0 and not spew(game)
    resolve_draws(game)
    activate(game, ON_FOOT)
    if flies and not is_over(game):
        fly(game)


@rule
def end_phase(game: Game) -> None:
    board = game.board
    zones = board.noisy | board.spewed_zones
    while zones:
        zone = board.zones[lowest(zones)]
        zones = without_lowest(zones)
        zone.noise = 0
        for kind in range(KINDS):
            zone.spewed[kind] = 0
    board.noisy = board.spewed_zones = game.invisible = 0
    for card in range(game.tables.card_count):
        game.unloaded[card] = False
    if board.round_number >= game.tables.rules.round_cap:
        finish(game, Ending.UNFINISHED)
