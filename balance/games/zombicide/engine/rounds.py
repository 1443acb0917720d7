"""The phases of a round, but for the choice of each action."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule
from balance.games.zombicide.engine.activation import activate
from balance.games.zombicide.engine.dragon import fly
from balance.games.zombicide.engine.figures import finish, is_over
from balance.games.zombicide.engine.log import note
from balance.games.zombicide.engine.spawning import settle_draws, spawn_step, spew
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import (
    KINDS,
    NOBODY,
    NOWHERE,
    ON_FOOT,
    Ending,
    Happening,
    Kind,
    Skill,
)


@rule
def begin_round(game: Game) -> None:
    game.board.round_number += 1
    game.done = 0
    note(game, Happening.ROUND, NOBODY, NOWHERE, 0, game.board.round_number)


@rule
def seat_to_play(game: Game, place: int) -> int:
    """The first player's token moves one seat each round."""
    return (game.board.round_number - 1 + place) % game.tables.team_size


@rule
def begin_turn(game: Game, survivor: Survivor) -> None:
    game.board.progress.turns += 1
    survivor.actions = game.tables.rules.actions + int(has(survivor.skills, Skill.EXTRA_ACTION))
    survivor.unused_skills = survivor.skills
    survivor.enchantments_cast = 0
    survivor.searched = survivor.may_strike = survivor.may_run = False


@rule
def zombie_phase(game: Game) -> None:
    note(game, Happening.ZOMBIE_PHASE, NOBODY, NOWHERE, 0, 0)
    game.board.in_zombie_phase = True
    activation_step(game)
    spawn_step(game)
    game.board.in_zombie_phase = False


@rule
def activation_step(game: Game) -> None:
    """The Dragon attacks before the others or, failing that, flies after them."""
    flies = game.board.zones_of[Kind.DRAGON] != 0 and not spew(game)
    settle_draws(game)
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
