"""Random legal actions, which reach the rules that sensible play never does."""

from balance.compiled.masks import bit
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.bots.answers import any_of
from balance.games.zombicide.engine.legality import is_legal
from balance.games.zombicide.engine.pieces import write
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import NOBODY, SLOTS, VERBS, Verb

_TRIES = 60


@slow_path
def choose_at_random(game: Game, survivor: Survivor) -> None:
    for _ in range(_TRIES):
        _imagine(game, survivor)
        # Discarding is free, so at its natural rate nobody would keep a card.
        is_rash = game.action.verb == Verb.DISCARD and below(game.mind.whims, _TRIES) > 0
        if is_legal(game, survivor, game.action) and not is_rash:
            return
    write(game.action, Verb.PASS, survivor.zone, 0, NOBODY)


@rule
def _imagine(game: Game, survivor: Survivor) -> None:
    whims, here = game.mind.whims, game.board.zones[survivor.zone]
    verb, zone = (
        1 + below(whims, VERBS - 1),
        any_of(game, here.sight | here.open_to | here.doors_to),
    )
    seats = below(whims, game.tables.team_size + 1) + NOBODY
    zones = any_of(game, game.board.zones[zone].open_to | bit(zone))
    means = below(whims, SLOTS if below(whims, 2) else 2)
    write(game.action, verb, zone, means, seats if below(whims, 2) else zones)
