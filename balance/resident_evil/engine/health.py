"""Damage, healing, falling and recovering."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.battle_cards import announce_end_of_battle
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import end_if_versus_is_won, living_member
from balance.resident_evil.engine.formulas import within_limits
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import counts_of, log_event, log_in_full
from balance.resident_evil.engine.listeners import announce, has_passive
from balance.resident_evil.engine.queries import (
    character_of,
    controller_of,
    design_of,
    holder_of,
    is_partner,
    is_standing,
    zone_of,
)
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.transfers import clear_aside, trash
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Event,
    Mode,
    Phase,
    Place,
    Status,
)
from balance.resident_evil.engine.zones import (
    award,
    bury_all,
    draw,
    move_all,
    move_zone,
    shuffle_deck,
)

HAND_SIZE = 5
FALL_PENALTY = 20


@rule
def hurt(game: Game, seat: int, amount: int, source: int) -> None:
    """Listeners may change the pending amount before it is applied."""
    if amount > 0 and is_standing(game, seat):
        pending = push(game, Phase.APPLY_DAMAGE, seat, source)
        pending.amount = amount
        pending.credit = credit_for(game, source, seat)
        announce(game, Hook.WOULD_TAKE_DAMAGE, seat, source, game.depth - 1)


@rule
def credit_for(game: Game, source: int, victim: int) -> int:
    """Whose kill it would be. The Mansion's, and one's own, are nobody's."""
    if (
        not game.tables.rules.has_attacks
        or source == NO_CARD
        or design_of(game, source).from_mansion
    ):
        return NOBODY
    seat = controller_of(game, holder_of(game, source))
    return NOBODY if seat == controller_of(game, victim) else seat


@rule
def apply_damage(game: Game, frame: Frame) -> None:
    seat, source, amount, credit = frame.seat, frame.card, frame.amount, frame.credit
    pop(game)
    if amount <= 0 or not is_standing(game, seat):
        return
    player = game.players[seat]
    player.health = max(0, player.health - amount)
    log_in_full(game, Event.HURT, seat, source, amount, player.health, 0)
    announce(game, Hook.TAKES_DAMAGE, seat, source, 0)
    if player.health == 0:
        push(game, Phase.FALL, seat, source).credit = credit
        announce(game, Hook.WOULD_FALL, seat, source, 0)


@rule
def fall(game: Game, frame: Frame) -> None:
    """Unless a listener saved them, the character goes face down and their cards are shuffled."""
    seat = frame.seat
    player = game.players[seat]
    if player.health > 0 or not is_standing(game, seat):
        pop(game)
    elif is_partner(seat):
        pop(game)
        lose_partner(game, player.controller)
    elif is_ready_to_go_down(game, frame):
        pop(game)
        player.falls += 1
        counts_of(game, frame.card).felled += 1
        log_event(game, Event.FELL, seat, frame.card, 0)
        if game.tables.rules.falls_are_final or player.turned:
            eliminate(game, seat)
        else:
            lay_face_down(game, seat, Status.FALLEN)
        end_if_versus_is_won(game)


@rule
def is_ready_to_go_down(game: Game, frame: Frame) -> bool:
    """If not, it puts what must come first on the stack."""
    if frame.seat == game.active and game.battle.open and not game.battle.ended:
        # So that a fall does not save a one-use weapon.
        announce_end_of_battle(game)
        return False
    winner, frame.credit = frame.credit, NOBODY
    if winner != NOBODY:
        log_event(game, Event.BEAT, winner, character_of(game, frame.seat), 0)
        award(game, winner, game.tables.rules.mode == Mode.VERSUS)
        announce(game, Hook.BEATS, winner, NO_CARD, frame.seat)
    return winner == NOBODY


@slow_path
def lose_partner(game: Game, seat: int) -> None:
    partner = game.players[seat].partner
    if partner == NOBODY:
        return
    log_event(game, Event.PARTNER_LOST, seat, character_of(game, partner), 0)
    game.players[seat].partner = NOBODY
    game.players[partner].status = Status.OUT
    game.players[partner].xp = 0
    move_all(game, zone_of(game, partner, Place.CHARACTER), 0, Place.OUTSIDE)
    move_all(game, zone_of(game, partner, Place.SKILLS), 0, Place.OUTSIDE)
    attached = zone_of(game, partner, Place.ATTACHED)
    for index in range(attached.count - 1, -1, -1):
        trash(game, seat, attached.cards[index])


@rule
def set_status(game: Game, seat: int, status: int) -> None:
    """A Partner is face down, or out, along with the Main Character."""
    game.players[seat].status = status
    game.recount_survivors = True
    if game.players[seat].partner != NOBODY:
        game.players[game.players[seat].partner].status = status


@slow_path
def lay_face_down(game: Game, seat: int, status: int) -> None:
    set_status(game, seat, status)
    weapons = zone_of(game, seat, Place.WEAPONS)
    for index in range(weapons.count):
        game.battle_numbers[weapons.cards[index]].uses = 0
    weapons.count = 0
    clear_aside(game, seat)
    move_zone(game, seat, Place.HAND, Place.DECK)
    move_zone(game, seat, Place.PLAY, Place.DECK)
    move_zone(game, seat, Place.DISCARD, Place.DECK)
    shuffle_deck(game, seat)


@rule
def recover(game: Game, seat: int) -> None:
    """Takes the whole turn, and except in Versus, costs maximum health."""
    player = game.players[seat]
    player.max_health -= 0 if game.tables.rules.mode == Mode.VERSUS else FALL_PENALTY
    if player.max_health <= 0:
        eliminate(game, seat)
        return
    set_status(game, seat, Status.STANDING)
    player.health = player.max_health
    log_event(game, Event.RECOVERED, seat, NO_CARD, player.health)
    draw(game, seat, HAND_SIZE)


@rule
def eliminate(game: Game, seat: int) -> None:
    player = game.players[seat]
    player.health = 0
    player.max_health = 0
    if game.history.first_out == 0:
        game.history.first_out = game.round_number
    log_event(game, Event.ELIMINATED, seat, NO_CARD, 0)
    lay_face_down(game, seat, Status.OUT)
    if living_member(game, player.team) == NOBODY:
        bury_all(game, zone_of(game, player.team, Place.COMBO))


@rule
def healing(game: Game, seat: int, amount: int) -> int:
    """How much of a heal would count."""
    if has_passive(game, Hook.FORBID_HEALING, seat, NO_CARD):
        return 0
    return max(0, min(amount, game.players[seat].max_health - game.players[seat].health))


@rule
def heal(game: Game, seat: int, amount: int) -> None:
    """Listeners may change the pending amount before it is applied."""
    if healing(game, seat, amount) > 0:
        push(game, Phase.APPLY_HEAL, seat, NO_CARD).amount = amount
        announce(game, Hook.WOULD_HEAL, seat, NO_CARD, game.depth - 1)


@rule
def apply_heal(game: Game, frame: Frame) -> None:
    pop(game)
    seat = frame.seat
    healed = healing(game, seat, frame.amount)
    if healed > 0 and is_standing(game, seat):
        set_health(game, seat, game.players[seat].health + healed)
        announce(game, Hook.HEALS, seat, NO_CARD, 0)


@rule
def set_health(game: Game, seat: int, health: int) -> None:
    player = game.players[seat]
    player.health = max(1, min(health, player.max_health))
    log_event(game, Event.HEALED, seat, NO_CARD, player.health)


@rule
def change_max_health(game: Game, seat: int, change: int) -> None:
    player = game.players[seat]
    player.max_health = within_limits(player.max_health + change)
    player.health = min(player.health, player.max_health)
    log_in_full(game, Event.MAX_HEALTH, seat, NO_CARD, change, player.max_health, 0)
    if player.max_health <= 0 and is_partner(seat):
        player.health = player.max_health = 0
        lose_partner(game, player.controller)
    elif player.max_health <= 0:
        eliminate(game, seat)
