"""What a player may do on their turn."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.attacks import can_attack, can_explore, must_explore
from balance.resident_evil.engine.battle import explore
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import count_use, counts_of, log_event, log_in_full
from balance.resident_evil.engine.listeners import (
    announce,
    any_listened_for,
    has_passive,
    is_listened_for,
    is_ready,
    list_abilities,
    passive_total,
    push_listener,
    trigger_as,
)
from balance.resident_evil.engine.queries import (
    design_of,
    holder_of,
    is_held,
    kind_of,
    top_of,
    zone_of,
)
from balance.resident_evil.engine.skills import can_train, train
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.transfers import gain
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    Counter,
    Destination,
    Event,
    Kind,
    Move,
    Phase,
    Place,
)
from balance.resident_evil.engine.zones import (
    add_to_list,
    draw,
    is_listed,
    move,
    put,
    remove_at,
    remove_card,
)

_PLAYABLE = mask_of(Kind.ACTION, Kind.AMMO, Kind.ITEM)
_AMMO_HOOKS = mask_of(Hook.PLAYS, Hook.GOLD_YIELD, Hook.AMMO_YIELD)


@rule
def is_legal_move(game: Game, chosen: int, subject: int) -> bool:
    if chosen == Move.END_TURN:
        return subject == NO_CARD and not must_explore(game)
    if chosen == Move.EXPLORE:
        return subject == NO_CARD and can_explore(game)
    if chosen == Move.PLAY_ALL_AMMO:
        return subject == NO_CARD and first_ammo(game) != NO_CARD
    if chosen == Move.ACTIVATE:
        list_abilities(game, game.scratch.triggers)
        return 0 <= subject < game.scratch.triggers.count and is_ready(
            game, game.scratch.triggers.listeners[subject]
        )
    if not 0 < subject < game.card_count:
        return False
    if chosen == Move.PLAY:
        return can_play(game, subject)
    if chosen == Move.BUY:
        return can_buy(game, subject)
    if chosen == Move.ATTACK:
        return can_attack(game, subject)
    return chosen == Move.TRAIN and can_train(game, subject)


@rule
def make_move(game: Game, chosen: int, subject: int) -> None:
    if chosen == Move.PLAY:
        _play(game, subject)
    elif chosen == Move.PLAY_ALL_AMMO:
        _play_all_ammo(game)
    elif chosen == Move.BUY:
        _buy(game, subject)
    elif chosen == Move.EXPLORE or chosen == Move.ATTACK:
        explore(game, subject)
    elif chosen == Move.TRAIN:
        train(game, subject)
    else:
        list_abilities(game, game.scratch.triggers)
        push_listener(game, game.scratch.triggers.listeners[subject])


@rule
def can_play(game: Game, card: int) -> bool:
    kind = kind_of(game, card)
    if not is_held(game, card, game.active, Place.HAND):
        return False
    if kind == Kind.AMMO or game.players[game.active].turned:
        return kind == Kind.AMMO
    if kind != Kind.ACTION:
        return kind == Kind.ITEM
    able = game.turn.counters[Counter.ACTIONS] > 0
    able = able or has_passive(game, Hook.FREE_ACTIONS, game.active, card)
    return able and not has_passive(game, Hook.FORBID_ACTIONS, game.active, card)


@rule
def _play(game: Game, card: int) -> None:
    seat = game.active
    if kind_of(game, card) == Kind.ACTION and not has_passive(game, Hook.FREE_ACTIONS, seat, card):
        game.turn.counters[Counter.ACTIONS] -= 1
    remove_card(zone_of(game, seat, Place.HAND), card)
    _put_in_play(game, seat, card)
    _offer_to_cancel(game, seat, card)


@slow_path
def play_by_effect(game: Game, card: int) -> int:
    """It costs no action. A card that was played this turn is played again, wherever it is."""
    seat, kind = game.active, kind_of(game, card)
    forbidden = kind == Kind.ACTION and has_passive(game, Hook.FORBID_ACTIONS, seat, card)
    if forbidden or not has(_PLAYABLE, kind) or is_resolving(game, card):
        return NO_CARD
    in_hand = is_held(game, card, seat, Place.HAND)
    if in_hand or not is_listed(zone_of(game, seat, Place.PLAYED), card):
        if holder_of(game, card) != seat or design_of(game, card).from_mansion:
            return NO_CARD
        move(game, card, seat, Place.PLAY)
    _note_playing(game, seat, card)
    _offer_to_cancel(game, seat, card)
    return card


@slow_path
def is_resolving(game: Game, card: int) -> bool:
    """Such a card cannot be played again, or it could play itself for ever."""
    found = False
    for depth in range(game.depth):
        frame = game.frames[depth]
        if frame.phase == Phase.RUN_EFFECT and frame.card == card:
            found |= game.tables.effects[frame.effect].hook == Hook.PLAYED
    return found


@rule
def _offer_to_cancel(game: Game, seat: int, card: int) -> None:
    if game.tables.has_cancelling and kind_of(game, card) == Kind.ACTION:
        push(game, Phase.RESOLVE_ACTION, seat, card).amount = True
        announce(game, Hook.PLAYS, seat, card, game.depth - 1)
    else:
        _resolve(game, seat, card)


@rule
def resolve_action(game: Game, frame: Frame) -> None:
    """Cancelling it has cleared `frame.amount`."""
    pop(game)
    if frame.amount:
        _resolve(game, frame.seat, frame.card)


@rule
def _resolve(game: Game, seat: int, card: int) -> None:
    apply_icons(game, seat, card)
    announce(game, Hook.PLAYS, seat, card, 0)
    if has(game.cards[card].hooks, Hook.PLAYED):
        # A card that has left the play area cannot move itself a second time.
        this = card if is_held(game, card, seat, Place.PLAY) else NO_CARD
        trigger_as(game, Hook.PLAYED, seat, card, this)


@rule
def _put_in_play(game: Game, seat: int, card: int) -> None:
    put(game, card, seat, Place.PLAY)
    _note_playing(game, seat, card)


@rule
def _note_playing(game: Game, seat: int, card: int) -> None:
    add_to_list(game, seat, Place.PLAYED, card)
    count_use(game, card)
    log_event(game, Event.PLAYED, seat, card, 0)


@rule
def first_ammo(game: Game) -> int:
    hand = zone_of(game, game.active, Place.HAND)
    for index in range(hand.count - 1, -1, -1):
        if kind_of(game, hand.cards[index]) == Kind.AMMO:
            return hand.cards[index]
    return NO_CARD


@rule
def _play_all_ammo(game: Game) -> None:
    """One move for speed. It stops at a card with an effect, which must resolve first."""
    seat, depth = game.active, game.depth
    hand = zone_of(game, seat, Place.HAND)
    unheard = not any_listened_for(game, _AMMO_HOOKS, seat)
    for index in range(hand.count - 1, -1, -1):
        card = hand.cards[index]
        design = design_of(game, card)
        if design.is_plain_ammo and unheard:
            remove_at(hand, index)
            _put_in_play(game, seat, card)
            game.turn.counters[Counter.GOLD] += design.icons.gold
            game.turn.counters[Counter.AMMO] += design.icons.ammo
        elif design.kind == Kind.AMMO:
            _play(game, card)
            if game.depth != depth:
                return


@rule
def gold_from(game: Game, seat: int, card: int) -> int:
    design = design_of(game, card)
    if is_listened_for(game, Hook.GOLD_YIELD, seat) and design.kind == Kind.AMMO:
        return max(0, design.icons.gold + passive_total(game, Hook.GOLD_YIELD, seat, card))
    return design.icons.gold


@rule
def ammo_from(game: Game, seat: int, card: int) -> int:
    design = design_of(game, card)
    if is_listened_for(game, Hook.AMMO_YIELD, seat) and design.kind == Kind.AMMO:
        return max(0, design.icons.ammo + passive_total(game, Hook.AMMO_YIELD, seat, card))
    return design.icons.ammo


@rule
def apply_icons(game: Game, seat: int, card: int) -> None:
    icons = design_of(game, card).icons
    if seat == game.active:
        counters = game.turn.counters
        counters[Counter.GOLD] += gold_from(game, seat, card)
        counters[Counter.AMMO] += ammo_from(game, seat, card)
        counters[Counter.ACTIONS] += icons.actions
        counters[Counter.BUYS] += icons.buys
        counters[Counter.EXPLORES] += icons.explores
    if icons.cards > 0:
        draw(game, seat, icons.cards)


@rule
def price_of(game: Game, seat: int, card: int) -> int:
    return max(0, design_of(game, card).cost + passive_total(game, Hook.PRICE, seat, card))


@rule
def can_buy(game: Game, card: int) -> bool:
    on_sale = game.cards[card].place == Place.PILES
    if not on_sale or top_of(game.piles[game.cards[card].owner]) != card:
        return False
    affordable = price_of(game, game.active, card) <= game.turn.counters[Counter.GOLD]
    return affordable and game.turn.counters[Counter.BUYS] > 0


@rule
def _buy(game: Game, card: int) -> None:
    seat = game.active
    price = price_of(game, seat, card)
    log_in_full(game, Event.BOUGHT, seat, card, price, game.turn.counters[Counter.GOLD], 0)
    game.turn.counters[Counter.GOLD] -= price
    game.turn.counters[Counter.BUYS] -= 1
    game.history.gold += price
    counts_of(game, card).bought += 1
    counts_of(game, card).bought_rounds += game.round_number
    gain(game, seat, card, Destination.DISCARD)
    announce(game, Hook.BUYS, seat, card, 0)
