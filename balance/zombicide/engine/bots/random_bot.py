"""Random legal choices. Tests use them to reach the rules that sensible play never does."""

from balance.compiled.masks import bit, lowest, size_of, without_lowest
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.equipment import fits_body
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.legality import is_legal
from balance.zombicide.engine.state import Cards, Dashboard, Survivor, pull, set_action
from balance.zombicide.engine.vocabulary import BODY, NO_CARD, NOBODY, SLOTS, VERBS, Verb

_TRIES = 60


@slow_path
def choose_at_random(game: Game, survivor: Survivor) -> None:
    for _ in range(_TRIES):
        _draw_action(game, survivor)
        # Discarding is free, so at its natural rate nobody would keep a card.
        is_rejected = game.action.verb == Verb.DISCARD and below(game.bot.stream, _TRIES) > 0
        if is_legal(game, survivor, game.action) and not is_rejected:
            return
    set_action(game.action, Verb.PASS, survivor.zone, 0, NOBODY)


@rule
def _draw_action(game: Game, survivor: Survivor) -> None:
    stream, here = game.bot.stream, game.board.zones[survivor.zone]
    verb = 1 + below(stream, VERBS - 1)
    zone = any_of(game, here.sight | here.open_to | here.doors_to)
    seats = below(stream, game.tables.team_size + 1) + NOBODY
    zones = any_of(game, game.board.zones[zone].open_to | bit(zone))
    means = below(stream, SLOTS if below(stream, 2) else 2)
    set_action(game.action, verb, zone, means, seats if below(stream, 2) else zones)


@rule
def any_of(game: Game, options: int) -> int:
    for _ in range(below(game.bot.stream, size_of(options))):
        options = without_lowest(options)
    return lowest(options)


@rule
def arrange_at_random(game: Game, survivor: Survivor, pool: Cards, layout: Dashboard) -> None:
    for slot in range(SLOTS):
        card = pool.cards[below(game.bot.stream, pool.count)] if pool.count else NO_CARD
        if slot == BODY and not fits_body(survivor, game.tables.cards[card]):
            card = NO_CARD
        pull(pool, card)
        layout.slots[slot] = card
