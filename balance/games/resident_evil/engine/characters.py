"""Deals the characters, and lets the players choose among them by their ratings."""

from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.tables import Entrant, Rating
from balance.games.resident_evil.engine.vocabulary import NOBODY


@rule
def partner_seat(seat: int) -> int:
    return NOBODY + 1 + seat


@slow_path
def deal_characters(game: Game) -> None:
    """Leaves a face in the `dealt` of each seat and of each Partner's."""
    tables = game.tables
    for index in range(tables.roster_count):
        game.drawn_characters[index] = False
    for seat in range(tables.rules.players):
        entrant = tables.entrants[game.players[seat].entrant]
        named = entrant.character
        game.players[seat].dealt = named if named != 0 else _keep_one(game, entrant)
    for seat in range(tables.rules.players if tables.rules.partners else 0):
        entrant = tables.entrants[game.players[seat].entrant]
        main, partner = game.players[seat].dealt, _keep_one(game, entrant)
        if entrant.character == 0 and _prefers_as_main(game, entrant, partner, main):
            main, partner = partner, main
        game.players[seat].dealt = main
        game.players[partner_seat(seat)].dealt = partner


@rule
def _keep_one(game: Game, entrant: Entrant) -> int:
    """The other leaves the game."""
    kept = _draw(game)
    if game.tables.rules.deals_two:
        other = _draw(game)
        first, second = entrant.ratings[kept], entrant.ratings[other]
        if second.main + second.partner > first.main + first.partner:
            kept = other
    return game.tables.roster[kept]


@rule
def _draw(game: Game) -> int:
    """The roster holds no character that a player has asked for, and enough for the rest."""
    while True:
        index = below(game.deal, game.tables.roster_count)
        if not game.drawn_characters[index]:
            game.drawn_characters[index] = True
            return index


@rule
def _prefers_as_main(game: Game, entrant: Entrant, face: int, other: int) -> bool:
    one, two = _rating_of(game, entrant, face), _rating_of(game, entrant, other)
    return one.main + two.partner > two.main + one.partner


@rule
def _rating_of(game: Game, entrant: Entrant, face: int) -> Rating:
    index = 0
    while game.tables.roster[index] != face:
        index += 1
    return entrant.ratings[index]
