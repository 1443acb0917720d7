"""Damage, healing, falling and recovering."""

from balance.compiled.records import rule
from balance.resident_evil.engine.encounters import announce_end_of_battle
from balance.resident_evil.engine.formulas import within_limits
from balance.resident_evil.engine.listeners import announce, is_on
from balance.resident_evil.engine.log import note, note_in_full
from balance.resident_evil.engine.queries import is_standing, zone_of
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame, Game
from balance.resident_evil.engine.transfers import clear_aside
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    Happening,
    Hook,
    Phase,
    Place,
    Status,
)
from balance.resident_evil.engine.zones import draw, pour, shuffle_deck

HAND_SIZE = 5
FALL_PENALTY = 20


@rule
def hurt(game: Game, seat: int, amount: int, source: int) -> None:
    """Listeners may change the pending amount before it is applied."""
    if amount > 0 and is_standing(game, seat):
        push(game, Phase.APPLY_DAMAGE, seat, source).amount = amount
        announce(game, Hook.WOULD_TAKE_DAMAGE, seat, source, game.depth - 1)


@rule
def apply_damage(game: Game, frame: Frame) -> None:
    seat, source, amount = frame.seat, frame.card, frame.amount
    pop(game)
    if amount <= 0 or not is_standing(game, seat):
        return
    player = game.players[seat]
    player.health = max(0, player.health - amount)
    note_in_full(game, Happening.HURT, seat, source, amount, player.health, 0)
    announce(game, Hook.TAKES_DAMAGE, seat, source, 0)
    if player.health == 0:
        push(game, Phase.FALL, seat, source)
        announce(game, Hook.WOULD_FALL, seat, source, 0)


@rule
def fall(game: Game, frame: Frame) -> None:
    """Unless a listener saved them, the character goes face down and their cards are shuffled."""
    seat = frame.seat
    player = game.players[seat]
    if player.health > 0 or not is_standing(game, seat):
        pop(game)
        return
    if seat == game.active and game.battle.open and not game.battle.ended:
        # The battle ends first, so that a fall does not save a one-use weapon.
        announce_end_of_battle(game)
        return
    pop(game)
    player.status = Status.FALLEN
    player.falls += 1
    game.observed.felled_by[game.cards[frame.card].face] += 1
    note(game, Happening.FELL, seat, frame.card, 0)
    _gather_up(game, seat)


@rule
def _gather_up(game: Game, seat: int) -> None:
    weapons = zone_of(game, seat, Place.WEAPONS)
    for index in range(weapons.count):
        game.fighters[weapons.cards[index]].uses = 0
    weapons.count = 0
    clear_aside(game, seat)
    pour(game, seat, Place.HAND, Place.DECK)
    pour(game, seat, Place.PLAY, Place.DECK)
    pour(game, seat, Place.DISCARD, Place.DECK)
    shuffle_deck(game, seat)


@rule
def recover(game: Game, seat: int) -> None:
    """Takes the whole turn, and costs maximum health."""
    player = game.players[seat]
    player.max_health -= FALL_PENALTY
    if player.max_health <= 0:
        _eliminate(game, seat)
        return
    player.status = Status.STANDING
    player.health = player.max_health
    note(game, Happening.RECOVERED, seat, NO_CARD, player.health)
    draw(game, seat, HAND_SIZE)


@rule
def _eliminate(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.status = Status.OUT
    player.health = 0
    player.max_health = 0
    note(game, Happening.ELIMINATED, seat, NO_CARD, 0)
    _gather_up(game, seat)


@rule
def healing(game: Game, seat: int, amount: int) -> int:
    """How much of a heal would count."""
    if is_on(game, Hook.FORBID_HEALING, seat, NO_CARD):
        return 0
    return max(0, min(amount, game.players[seat].max_health - game.players[seat].health))


@rule
def heal(game: Game, seat: int, amount: int) -> None:
    healed = healing(game, seat, amount)
    if healed > 0:
        set_health(game, seat, game.players[seat].health + healed)
        announce(game, Hook.HEALS, seat, NO_CARD, 0)


@rule
def set_health(game: Game, seat: int, health: int) -> None:
    player = game.players[seat]
    player.health = max(1, min(health, player.max_health))
    note(game, Happening.HEALED, seat, NO_CARD, player.health)


@rule
def change_max_health(game: Game, seat: int, change: int) -> None:
    player = game.players[seat]
    player.max_health = within_limits(player.max_health + change)
    player.health = min(player.health, player.max_health)
    note_in_full(game, Happening.MAX_HEALTH, seat, NO_CARD, change, player.max_health, 0)
    if player.max_health <= 0:
        _eliminate(game, seat)
