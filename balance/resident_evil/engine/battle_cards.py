"""What happens to single cards in a battle: used, revealed or defeated."""

from balance.compiled.masks import has
from balance.compiled.records import rule
from balance.resident_evil.engine.combat import ammo_needed, declare, reset_battle_numbers, withdraw
from balance.resident_evil.engine.combos import add_to_combo
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import end_if_bosses_are_dead
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import count_use, log_event, log_in_full
from balance.resident_evil.engine.listeners import announce, has_passive, trigger
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    is_held,
    is_standing,
    kind_of,
    zone_of,
)
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    Counter,
    Event,
    Kind,
    Mode,
    Phase,
    Place,
)
from balance.resident_evil.engine.zones import move, put, remove_card


@rule
def pay_ammo(game: Game, amount: int) -> None:
    paid = max(0, min(amount, game.turn.counters[Counter.AMMO]))
    game.turn.counters[Counter.AMMO] -= paid
    game.turn.ammo_spent += paid


@rule
def pay_for_weapon(game: Game, card: int) -> None:
    """Pay for a declared weapon, and put it in the play area."""
    seat = game.active
    numbers = game.battle_numbers[card]
    pay_ammo(game, numbers.uses * numbers.ammo)
    count_use(game, card)
    log_in_full(game, Event.USED, seat, card, numbers.ammo, numbers.uses, numbers.x)
    if game.cards[card].place == Place.HAND:
        remove_card(zone_of(game, seat, Place.HAND), card)
        put(game, card, seat, Place.PLAY)
        game.battle.in_hand -= 1


@rule
def trigger_weapon(game: Game, card: int, from_hand: bool) -> None:
    """Put the effects of each use of a weapon on the stack."""
    for use in range(game.battle_numbers[card].uses):
        if kind_of(game, card) == Kind.WEAPON:
            announce(game, Hook.USES, game.active, card, from_hand and use == 0)
        trigger(game, Hook.USED, game.active, card)


@rule
def wield(game: Game, seat: int, card: int) -> None:
    """Bring one more weapon into a battle, if it can be paid for."""
    if not is_fighting(game, seat) or kind_of(game, card) != Kind.WEAPON:
        return
    origin, owner = game.cards[card].place, game.cards[card].owner
    if origin == Place.PLAY:
        return
    move(game, card, seat, Place.HAND)
    declare(game, card)
    needed = ammo_needed(game, card)
    if needed > game.turn.counters[Counter.AMMO] or has_passive(
        game, Hook.FORBID_WEAPON, seat, card
    ):
        withdraw(game, card)
        move(game, card, owner, origin)
        return
    game.battle_numbers[card].ammo = needed
    pay_for_weapon(game, card)
    trigger_weapon(game, card, origin == Place.HAND)


@rule
def is_fighting(game: Game, seat: int) -> bool:
    """Whether a player is in a battle that is still undecided."""
    in_battle = seat == game.active and game.battle.open and game.battle.armed
    in_battle = in_battle and not game.battle.settled
    return in_battle and is_standing(game, seat)


@rule
def reveal(game: Game, card: int) -> None:
    """Turn up a Mansion card. Its own effect comes before any reaction."""
    seat = game.active
    infected = kind_of(game, card) == Kind.INFECTED
    move(game, card, seat, Place.FOES if infected else Place.FOUND)
    reset_battle_numbers(game, card)
    count_use(game, card)
    log_event(game, Event.REVEALED, seat, card, 0)
    if has(game.cards[card].hooks, Hook.REVEALED):
        push(game, Phase.ANNOUNCE_REVEAL, seat, card)
        trigger(game, Hook.REVEALED, seat, card)
    else:
        announce(game, Hook.REVEALS, seat, card, 0)


@rule
def announce_reveal(game: Game, frame: Frame) -> None:
    pop(game)
    if is_standing(game, frame.seat):
        announce(game, Hook.REVEALS, frame.seat, frame.card, 0)


@rule
def defeat_outright(game: Game, seat: int, card: int) -> None:
    """Defeat an Infected whatever the damage."""
    loose = game.cards[card].place == Place.MANSION or is_held(game, card, game.active, Place.FOES)
    infected = kind_of(game, card) == Kind.INFECTED
    if loose and infected and not has_passive(game, Hook.UNDEFEATABLE, game.active, card):
        if game.cards[card].place == Place.FOES:
            game.turn.revealed_health += game.battle_numbers[card].health
        defeat(game, controller_of(game, seat), card)


@rule
def defeat(game: Game, seat: int, card: int) -> None:
    if game.tables.rules.mode == Mode.MERCENARY:
        add_to_combo(game, seat, card)
    else:
        decorations = design_of(game, card).decorations
        total = game.players[seat].decorations + decorations
        log_in_full(game, Event.DEFEATED, seat, card, decorations, total, 0)
        move(game, card, seat, Place.ATTACHED)
    game.history.kills += 1
    game.turn.kills += seat == game.active
    end_if_bosses_are_dead(game)
    announce(game, Hook.DEFEATS, seat, card, 0)
    trigger(game, Hook.DEFEATED, game.active, card)


@rule
def announce_end_of_battle(game: Game) -> None:
    game.battle.settled = True
    if not game.battle.ended:
        game.battle.ended = True
        announce(game, Hook.BATTLE_ENDS, game.active, NO_CARD, 0)
