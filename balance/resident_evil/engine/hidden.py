"""Deals anew the cards that one player cannot see, for a copy of a game that gives nothing away."""

from typing import Annotated

from balance.compiled.masks import has
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.deal import start_streams
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_CARDS
from balance.resident_evil.engine.queries import is_drafting, kind_of, known_to, zone_at, zone_of
from balance.resident_evil.engine.state import Card, Zone
from balance.resident_evil.engine.vocabulary import Ask, Kind, Place
from balance.resident_evil.engine.zones import is_listed, note_mansion_reordered, start_listening


class Position:
    """Where a hidden card lay. Who has looked there stays with the position, not with the card."""

    index: int
    card: int
    was: Card
    dealt: int


class Positions:
    count: int
    positions: Annotated[list[Position], Position, MAX_CARDS]


@slow_path
def redeal(game: Game, hidden: Positions, seed: int, number: int) -> None:
    """For the player who is asked. Neither the true order nor the true shuffles to come survive."""
    start_streams(game, seed, number)
    _redeal_mansion(game, hidden)
    _redeal_infection_cards(game, hidden)
    for seat in range(game.tables.rules.players):
        deck = zone_of(game, seat, Place.DECK)
        # A card on offer must stay in its zone, but not at its depth.
        _collect(game, hidden, deck, True)
        _collect(game, hidden, zone_of(game, seat, Place.HAND), True)
        _deal_collected(game, hidden)
        _collect(game, hidden, deck, False)
        _deal_collected(game, hidden)
    for pile in range(game.tables.pile_count):
        _collect(game, hidden, game.piles[pile], False)
        _deal_collected(game, hidden)
    if is_drafting(game):
        for seat in range(game.tables.rules.players):
            _collect(game, hidden, zone_of(game, seat, Place.STORED), True)
            _collect(game, hidden, zone_of(game, seat, Place.ASIDE), True)
        for index in range(game.outside.count):
            if kind_of(game, game.outside.cards[index]) == Kind.SKILL:
                _add_if_hidden(game, hidden, game.outside, index)
        _deal_collected(game, hidden)


@rule
def _redeal_mansion(game: Game, hidden: Positions) -> None:
    """Players know which batch lies where, so each is shuffled by itself."""
    note_mansion_reordered(game)
    mansion, last = game.mansion, 0
    for start in range(mansion.count):
        batch = game.cards[mansion.cards[start]].batch
        if start == 0 or batch != last:
            for index in range(mansion.count):
                if game.cards[mansion.cards[index]].batch == batch:
                    _add_if_hidden(game, hidden, mansion, index)
            _deal_collected(game, hidden)
        last = batch


@rule
def _redeal_infection_cards(game: Game, hidden: Positions) -> None:
    """One that a rival drew face down could be any that is still in the Infection deck."""
    for seat in range(game.tables.rules.players):
        for place in (Place.HAND, Place.DECK):
            zone = zone_of(game, seat, place)
            for index in range(zone.count if seat != game.question.seat else 0):
                card = zone.cards[index]
                if is_listed(game.drawn_unseen, card) and not _is_offered(game, card):
                    _add_if_hidden(game, hidden, zone, index)
    _collect(game, hidden, game.infection_deck, False)
    count = hidden.count
    _deal_collected(game, hidden)
    hidden.count = count
    _follow_positions(hidden, game.drawn_unseen)
    for index in range(count):
        start_listening(game, hidden.positions[index].dealt)
    hidden.count = 0


@slow_path
def _collect(game: Game, hidden: Positions, zone: Zone, but_offered: bool) -> None:
    for index in range(zone.count):
        if not (but_offered and _is_offered(game, zone.cards[index])):
            _add_if_hidden(game, hidden, zone, index)


@rule
def _is_offered(game: Game, card: int) -> bool:
    options = game.question.options
    for index in range(options.count if game.question.ask == Ask.CARD else 0):
        if options.values[index] == card:
            return True
    return False


@slow_path
def _add_if_hidden(game: Game, hidden: Positions, zone: Zone, index: int) -> None:
    card = zone.cards[index]
    if not has(known_to(game, card), game.question.seat):
        position = hidden.positions[hidden.count]
        position.index, position.card = index, card
        position.was = game.cards[card]
        hidden.count += 1


@slow_path
def _deal_collected(game: Game, hidden: Positions) -> None:
    """They are sorted first, so that the result owes nothing to how they lay."""
    positions = hidden.positions
    for index in range(hidden.count):
        card, at = positions[index].card, index
        while at > 0 and positions[at - 1].dealt > card:
            positions[at].dealt = positions[at - 1].dealt
            at -= 1
        positions[at].dealt = card
    for index in range(1, hidden.count):
        one, other = positions[index], positions[below(game.chance, index + 1)]
        one.dealt, other.dealt = other.dealt, one.dealt
    for index in range(hidden.count):
        was, dealt = positions[index].was, game.cards[positions[index].dealt]
        zone_at(game, was.owner, was.place).cards[positions[index].index] = positions[index].dealt
        dealt.place, dealt.owner = was.place, was.owner
        dealt.batch, dealt.seen_by = was.batch, was.seen_by
    for seat in range(game.tables.rules.players):
        _follow_positions(hidden, zone_of(game, seat, Place.SEEN))
    hidden.count = 0


@rule
def _follow_positions(hidden: Positions, seen: Zone) -> None:
    """A list of cards comes to name those that now lie where they did."""
    for entry in range(seen.count):
        card = seen.cards[entry]
        for index in range(hidden.count):
            if hidden.positions[index].card == card:
                seen.cards[entry] = hidden.positions[index].dealt
