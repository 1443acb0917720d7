"""Infection levels, and turning into an Infected Character."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import (
    credit_for,
    eliminate,
    is_ready_to_go_down,
    lay_face_down,
    lose_partner,
)
from balance.resident_evil.engine.history import count_use, log_event, log_in_full
from balance.resident_evil.engine.listeners import announce, register_hooks
from balance.resident_evil.engine.queries import (
    character_of,
    design_of,
    is_standing,
    is_waiting,
    kind_of,
    top_of,
    zone_of,
)
from balance.resident_evil.engine.questions import pick_from
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.transfers import put_under_infection_deck
from balance.resident_evil.engine.vocabulary import NO_CARD, Event, Kind, Mode, Phase, Place, Status
from balance.resident_evil.engine.zones import any_outside, move, move_all

# However low the limit, a player who turns takes this many Infection cards.
_CARDS_ON_TURNING = 10


@rule
def can_be_infected(game: Game, seat: int) -> bool:
    tracked = game.tables.rules.infection_limit > 0
    return tracked and is_standing(game, seat) and not game.players[seat].turned


@slow_path
def infect(game: Game, seat: int, amount: int, source: int) -> None:
    """By an effect."""
    if amount > 0 and can_be_infected(game, seat) and not _raise_level(game, seat, amount, source):
        announce(game, Hook.INFECTION_CHANGES, seat, source, amount)


@rule
def infect_if_idle(game: Game) -> None:
    idle = game.turn.explored == 0 or game.tables.rules.infection_every_turn
    if idle and can_be_infected(game, game.active):
        _raise_level(game, game.active, 1, NO_CARD)


@slow_path
def _raise_level(game: Game, seat: int, amount: int, source: int) -> bool:
    """Returns whether that was fatal."""
    player = game.players[seat]
    player.infection += amount
    _take_cards(game, seat, amount)
    log_in_full(game, Event.INFECTION, seat, NO_CARD, amount, player.infection, 0)
    if player.infection < game.tables.rules.infection_limit:
        return False
    push(game, Phase.REACH_INFECTION_LIMIT, seat, source).credit = credit_for(game, source, seat)
    return True


@rule
def _take_cards(game: Game, seat: int, count: int) -> None:
    for _ in range(min(count, game.infection_deck.count)):
        move(game, top_of(game.infection_deck), seat, Place.SYMPTOMS)


@slow_path
def cure(game: Game, seat: int, amount: int, source: int) -> None:
    player = game.players[seat]
    amount = min(amount, player.infection)
    if amount > 0 and can_be_infected(game, seat):
        player.infection -= amount
        log_in_full(game, Event.INFECTION, seat, NO_CARD, -amount, player.infection, 0)
        announce(game, Hook.INFECTION_CHANGES, seat, source, -amount)
        push(game, Phase.RETURN_INFECTION_CARDS, seat, NO_CARD).amount = amount


@slow_path
def return_infection_cards(game: Game, frame: Frame) -> None:
    """The player picks a card to give back for each level lost."""
    symptoms = zone_of(game, frame.seat, Place.SYMPTOMS)
    if frame.amount == 0 or symptoms.count == 0:
        pop(game)
        return
    card = pick_from(game, frame.seat, symptoms)
    if not is_waiting(game):
        frame.amount -= 1
        put_under_infection_deck(game, card)


@slow_path
def reach_infection_limit(game: Game, frame: Frame) -> None:
    seat = frame.seat
    if not can_be_infected(game, seat):
        pop(game)
    elif is_ready_to_go_down(game, frame):
        pop(game)
        game.players[seat].turned_in = game.round_number
        if game.tables.rules.mode == Mode.OUTBREAK:
            _turn_infected(game, seat)
        else:
            eliminate(game, seat)


@rule
def _turn_infected(game: Game, seat: int) -> None:
    symptoms = zone_of(game, seat, Place.SYMPTOMS)
    _take_cards(game, seat, _CARDS_ON_TURNING - symptoms.count)
    move_all(game, symptoms, seat, Place.DISCARD)
    lay_face_down(game, seat, Status.FALLEN)
    game.players[seat].turned = True
    _give_up_belongings(game, seat)
    _become_infected_character(game, seat)


@rule
def _give_up_belongings(game: Game, seat: int) -> None:
    """Of all that was on the character, only the defeated Infected stay."""
    attached = zone_of(game, seat, Place.ATTACHED)
    for index in range(attached.count - 1, -1, -1):
        if kind_of(game, attached.cards[index]) != Kind.INFECTED:
            move(game, attached.cards[index], 0, Place.OUTSIDE)
    move_all(game, zone_of(game, seat, Place.STORED), 0, Place.OUTSIDE)
    move_all(game, zone_of(game, seat, Place.SKILLS), 0, Place.OUTSIDE)
    game.players[seat].xp = 0
    lose_partner(game, seat)


@rule
def _become_infected_character(game: Game, seat: int) -> None:
    """There are three, so a fourth player gets none; but then the game is over."""
    player = game.players[seat]
    card = any_outside(game, Kind.INFECTED_CHARACTER)
    if card != NO_CARD:
        move(game, character_of(game, seat), 0, Place.OUTSIDE)
        move(game, card, seat, Place.CHARACTER)
        count_use(game, card)
        player.max_health = design_of(game, card).health
        player.level = 0
        register_hooks(game, card, seat)
    player.health = player.max_health
    log_event(game, Event.TURNED, seat, card, 0)
