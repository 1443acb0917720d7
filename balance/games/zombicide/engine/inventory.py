"""Gaining, rearranging, trading and discarding cards."""

from balance.compiled.records import rule, slow_path
from balance.games.zombicide.engine.arms import fits_body, take_stock
from balance.games.zombicide.engine.choices import ask_for_layouts
from balance.games.zombicide.engine.experience import gain_xp
from balance.games.zombicide.engine.log import note
from balance.games.zombicide.engine.pieces import pop, pull, push
from balance.games.zombicide.engine.state import Dashboard, Game, Survivor
from balance.games.zombicide.engine.vocabulary import BODY, NO_CARD, NOBODY, SLOTS, Happening, Pile


@rule
def offer(game: Game, survivor: Survivor, card: int) -> None:
    """Put a new card on the table. `rearrange` must follow."""
    note(game, Happening.FIND, survivor.seat, survivor.zone, card, 0)
    push(game.offered, card)


@slow_path
def rearrange(game: Game, survivor: Survivor, partner: int) -> None:
    """Share out the cards of one or two Survivors and any on offer. The rest are discarded."""
    _lay_on_table(game, survivor)
    if partner != NOBODY:
        _lay_on_table(game, game.survivors[partner])
    ask_for_layouts(game, survivor, partner)
    wear(game, survivor, game.own_layout)
    if partner != NOBODY:
        wear(game, game.survivors[partner], game.partner_layout)
    while game.offered.count:
        _give_up(game, survivor, pop(game.offered))


@rule
def _lay_on_table(game: Game, survivor: Survivor) -> None:
    for slot in range(SLOTS):
        if survivor.gear.slots[slot] != NO_CARD:
            push(game.offered, survivor.gear.slots[slot])


@rule
def wear(game: Game, survivor: Survivor, layout: Dashboard) -> None:
    """Take the layout's cards from the table."""
    for slot in range(SLOTS):
        card = layout.slots[slot]
        if card != NO_CARD:
            found = pull(game.offered, card)
            if not found or (slot == BODY and not fits_body(survivor, game.tables.cards[card])):
                game.illegal = True
                card = NO_CARD
        if slot <= BODY and card != NO_CARD and card != survivor.gear.slots[slot]:
            note(game, Happening.HOLD, survivor.seat, survivor.zone, card, slot)
        survivor.gear.slots[slot] = card
    take_stock(game, survivor)


@rule
def discard(game: Game, survivor: Survivor, slot: int) -> None:
    card = survivor.gear.slots[slot]
    survivor.gear.slots[slot] = NO_CARD
    take_stock(game, survivor)
    _give_up(game, survivor, card)


@rule
def _give_up(game: Game, survivor: Survivor, card: int) -> None:
    put_away(game, card)
    gain_xp(game, survivor, game.tables.cards[card].xp)


@rule
def put_away(game: Game, card: int) -> None:
    """Starting and Vault cards never join the deck."""
    if game.tables.cards[card].pile == Pile.SEARCH:
        push(game.hidden.equipment.discards, card)
