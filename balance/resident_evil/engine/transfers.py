"""Gaining, trashing and the other ways in which effects send cards somewhere."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import end_if_bosses_are_dead
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import log_in_full
from balance.resident_evil.engine.listeners import (
    announce,
    has_passive,
    is_listened_for,
    passive_total,
    trigger,
)
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    holder_of,
    is_partner,
    is_standing,
    kind_of,
    top_of,
    zone_of,
)
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NO_PILE,
    NOBODY,
    OUT_OF_PLAY,
    TO_DECK,
    TO_MANSION,
    Destination,
    Event,
    Kind,
    Phase,
    Place,
)
from balance.resident_evil.engine.zones import (
    add_to_list,
    append,
    is_listed,
    move,
    new_batch,
    note_mansion_reordered,
    remove_card,
    shuffle_deck,
    shuffle_mansion,
    top_to_bottom,
)

_FIXED = mask_of(Kind.CHARACTER, Kind.INFECTED_CHARACTER, Kind.SKILL, Kind.RULE)
_FOR_MANSION_CARDS = mask_of(Destination.COMBO) | TO_MANSION
_PARTNER_LIMIT = 2


@rule
def can_send(game: Game, card: int, destination: int, seat: int) -> bool:
    """Mansion cards stay out of decks, Resources out of the Mansion, and the fallen untouched."""
    design = design_of(game, card)
    holder = holder_of(game, card)
    if card == NO_CARD or has(_FIXED, design.kind):
        return False
    if holder != NOBODY and not is_standing(game, holder) and not design.from_mansion:
        return False
    if has(OUT_OF_PLAY, destination):
        return not design.boss
    if has(_FOR_MANSION_CARDS, destination):
        return design.from_mansion
    if not is_standing(game, seat):
        return False
    if destination == Destination.ATTACHED or destination == Destination.STORED:
        return not has_passive(game, Hook.FORBID_ATTACHING, seat, card)
    return destination == Destination.ASIDE or not design.from_mansion


@rule
def send(game: Game, you: int, card: int, destination: int, seat: int) -> None:
    """You put a card somewhere, in `seat`'s zones if it goes to a player."""
    if destination == Destination.TRASH:
        trash(game, you, card)
        return
    origin = game.cards[card].place
    # A card stays known to those who saw it, and from a face-up place that is everyone.
    face_down = origin == Place.DECK or origin == Place.MANSION
    known_to = game.cards[card].seen_by if face_down else 1 << you
    log_in_full(game, Event.MOVED, seat, card, destination, origin, holder_of(game, card))
    if origin == Place.INFECTION_DECK and not is_listed(game.drawn_unseen, card):
        append(game.drawn_unseen, card)
    if has(TO_MANSION, destination):
        _send_to_mansion(game, card, destination, known_to)
    elif has(TO_DECK, destination):
        _send_to_deck(game, card, destination, seat, known_to)
    elif destination == Destination.COMBO:
        move(game, card, game.players[seat].team, Place.COMBO)
    else:
        move(game, card, seat, _place_for(destination))
        end_if_bosses_are_dead(game)
        if is_partner(seat):
            _announce_equipping(game, controller_of(game, seat), card)


@slow_path
def _announce_equipping(game: Game, seat: int, card: int) -> None:
    game.players[seat].partner_limit = partner_limit(game, seat)
    announce(game, Hook.EQUIPS, seat, card, 0)


@rule
def partner_limit(game: Game, seat: int) -> int:
    return _PARTNER_LIMIT + passive_total(game, Hook.PARTNER_LIMIT, seat, NO_CARD)


@rule
def _place_for(destination: int) -> int:
    if destination == Destination.DISCARD:
        return Place.DISCARD
    if destination == Destination.HAND:
        return Place.HAND
    if destination == Destination.ATTACHED:
        return Place.ATTACHED
    if destination == Destination.STORED:
        return Place.STORED
    return Place.ASIDE if destination == Destination.ASIDE else Place.OUTSIDE


@rule
def _send_to_mansion(game: Game, card: int, destination: int, known_to: int) -> None:
    if game.cards[card].place != Place.MANSION:
        game.cards[card].batch = new_batch(game)
    move(game, card, 0, Place.MANSION)
    note_mansion_reordered(game)
    game.cards[card].seen_by = known_to
    if destination == Destination.MANSION_BOTTOM:
        top_to_bottom(game.mansion)
    elif destination == Destination.MANSION_SHUFFLED:
        shuffle_mansion(game)


@rule
def _send_to_deck(game: Game, card: int, destination: int, seat: int, known_to: int) -> None:
    move(game, card, seat, Place.DECK)
    game.cards[card].seen_by = known_to
    if destination == Destination.DECK_BOTTOM:
        top_to_bottom(zone_of(game, seat, Place.DECK))
    elif destination == Destination.DECK_SHUFFLED:
        shuffle_deck(game, seat)


@rule
def gain(game: Game, seat: int, card: int, destination: int) -> None:
    into_hand = not design_of(game, card).from_mansion and has_passive(
        game, Hook.GAIN_INTO_HAND, seat, card
    )
    send(game, seat, card, Destination.HAND if into_hand else destination, seat)
    add_to_list(game, seat, Place.GAINED, card)
    announce(game, Hook.GAINS, seat, card, 0)


@rule
def trash(game: Game, seat: int, card: int) -> None:
    if is_listened_for(game, Hook.WOULD_TRASH, seat):
        push(game, Phase.TRASH, seat, card).amount = holder_of(game, card)
        announce(game, Hook.WOULD_TRASH, seat, card, game.trash_batch)
    else:
        _return_to_pile(game, seat, card)


@rule
def finish_trashing(game: Game, frame: Frame) -> None:
    """A listener saves a card from the trash by moving it first."""
    pop(game)
    if game.cards[frame.card].place == frame.origin and holder_of(game, frame.card) == frame.amount:
        _return_to_pile(game, frame.seat, frame.card)


@rule
def _return_to_pile(game: Game, seat: int, card: int) -> None:
    origin = game.cards[card].place
    pile = design_of(game, card).pile
    log_in_full(game, Event.MOVED, seat, card, Destination.TRASH, origin, holder_of(game, card))
    if kind_of(game, card) == Kind.INFECTION:
        put_under_infection_deck(game, card)
    elif pile == NO_PILE:
        move(game, card, 0, Place.OUTSIDE)
    else:
        move(game, card, pile, Place.PILES)
        top_to_bottom(game.piles[pile])
    add_to_list(game, seat, Place.TRASHED, card)
    announce(game, Hook.TRASHES, seat, card, origin == Place.HAND or origin == Place.PLAY)
    trigger(game, Hook.TRASHED, seat, card)


@rule
def clear_aside(game: Game, seat: int) -> None:
    """Put away what an interrupted effect left set aside."""
    aside = zone_of(game, seat, Place.ASIDE)
    while aside.count > 0:
        card = top_of(aside)
        if design_of(game, card).from_mansion:
            _send_to_mansion(game, card, Destination.MANSION_SHUFFLED, 0)
        else:
            move(game, card, seat, Place.DISCARD)


@rule
def put_under_infection_deck(game: Game, card: int) -> None:
    remove_card(game.drawn_unseen, card)
    move(game, card, 0, Place.INFECTION_DECK)
    top_to_bottom(game.infection_deck)
