"""What cards are worth to a deck, and which to buy."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.mind import BuyRule, Mind, Notes, Shelf, Style
from balance.resident_evil.engine.listeners import is_live, is_on
from balance.resident_evil.engine.moves import price_of
from balance.resident_evil.engine.queries import face_of, top_of
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.vocabulary import NO_CARD, NO_PILE, Hook, Kind, Mode

_FEWEST_CARDS = 5
_LEAN_DECK = 11
_BARE_COVER = 80
_NEEDED_CARD = 40
_LEAST_PURCHASE = 10
_CLOSING_ROUNDS = 10


@rule
def style_of(mind: Mind) -> Style:
    return mind.styles[mind.entrant]


@rule
def notes_on(game: Game, mind: Mind, card: int) -> Notes:
    return mind.notes[game.cards[card].face]


@rule
def worth_of_owning(game: Game, mind: Mind, card: int, seat: int) -> int:
    """A card weaker than the rest of a deck only gets in their way."""
    style = style_of(mind)
    owned = game.players[seat].owned
    mean = mind.mean_power if seat == mind.seat else owned.power // max(1, owned.cards)
    worth = style.horizon * (face_of(game, card).power - max(style.standard, mean))
    return worth if style.trashes else max(worth, _NEEDED_CARD)


@rule
def worth_of_keeping(game: Game, mind: Mind, card: int) -> int:
    """For a card of one's own. Against Mercenary Mode's clock, the deck matters less and less."""
    worth = _worth_in_deck(game, mind, card)
    if game.tables.rules.mode == Mode.MERCENARY:
        rounds_left = max(0, min(_CLOSING_ROUNDS, game.clock - game.round_number))
        return worth * rounds_left // _CLOSING_ROUNDS
    return worth


@rule
def _worth_in_deck(game: Game, mind: Mind, card: int) -> int:
    """Even a weak card stays if the deck cannot do without it."""
    if notes_on(game, mind, card).one_use:
        # Its power comes only once, and never if it is always saved for later.
        return _NEEDED_CARD
    owned = game.players[mind.seat].owned
    style = style_of(mind)
    face = face_of(game, card)
    number = game.cards[card].face
    last_gold = face.icons.gold > 0 and owned.gold - face.icons.gold < style.keep_gold
    last_weapon = face.damage > 0 and owned.damage - face.damage < style.keep_damage
    wanted = face.kind != Kind.AMMO and owned.copies[number] <= style.wanted[number]
    wanted = wanted or (face.icons.actions > 1 and owned.spare_actions < face.icons.actions - 1)
    worth = worth_of_owning(game, mind, card, mind.seat)
    if last_gold or last_weapon or wanted or owned.cards <= _FEWEST_CARDS:
        return max(worth, 0) + _NEEDED_CARD
    return worth


@rule
def cost_of_trashing_unseen(game: Game, mind: Mind) -> int:
    """A lean deck has no junk left, so whatever is drawn and trashed will be missed."""
    return _NEEDED_CARD * max(0, _LEAN_DECK - game.players[mind.seat].owned.cards)


@rule
def _is_stuck(game: Game, style: Style) -> bool:
    """A deck that has not ended the game by now needs more than its list allows."""
    return game.round_number > style.patience


@rule
def _is_covered(game: Game, style: Style, ammo: int, needed: int) -> bool:
    cover = min(style.ammo_cover, _BARE_COVER) if _is_stuck(game, style) else style.ammo_cover
    return 100 * ammo >= cover * needed


@rule
def shelf_of(game: Game, mind: Mind) -> Shelf:
    shelf = mind.shelf
    stale = shelf.seat != mind.seat or shelf.transfers != game.transfers
    if stale or shelf.turn != game.turn.serial:
        _stock_shelf(game, mind, shelf)
    return shelf


@slow_path
def _stock_shelf(game: Game, mind: Mind, shelf: Shelf) -> None:
    shelf.seat = mind.seat
    shelf.transfers = game.transfers
    shelf.turn = game.turn.serial
    shelf.count = 0
    style = style_of(mind)
    for index in range(style.buy_count):
        card = _wanted_card(game, mind, style.buys[index])
        if card != NO_CARD and _fits(game, style, mind.seat, card):
            offer = shelf.offers[shelf.count]
            shelf.count += 1
            offer.card = card
            offer.price = price_of(game, mind.seat, card)
            offer.worth = max(_LEAST_PURCHASE, offer.price + offer.price // 2)


@rule
def _wanted_card(game: Game, mind: Mind, wish: BuyRule) -> int:
    """The card on sale that would meet a line of the buy list."""
    pile = game.tables.faces[wish.face].pile
    card = top_of(game.piles[pile]) if pile != NO_PILE else NO_CARD
    too_few = game.players[mind.seat].owned.copies[wish.face] < wish.copies
    in_time = (game.round_number <= wish.until_round) | _is_stuck(game, style_of(mind))
    wanted = too_few & in_time & (game.round_number >= wish.from_round)
    return card if wanted & (game.cards[card].face == wish.face) else NO_CARD


@rule
def _fits(game: Game, style: Style, seat: int, card: int) -> bool:
    """No weapon that the deck cannot feed, and no action that it has no actions for."""
    owned = game.players[seat].owned
    face = face_of(game, card)
    if face.kind == Kind.ACTION and face.icons.actions == 0:
        return owned.spare_actions + owned.cards // style.cards_per_action > 0
    if face.kind == Kind.WEAPON and is_on(game, Hook.FORBID_WEAPON, seat, card):
        return False
    return face.ammo == 0 or _is_covered(game, style, owned.ammo, owned.ammo_needed + face.ammo)


@rule
def best_purchase(game: Game, mind: Mind, gold: int) -> int:
    style = style_of(mind)
    list_prices = not is_live(game, Hook.PRICE, mind.seat)
    for index in range(style.buy_count):
        if list_prices and game.tables.faces[style.buys[index].face].cost > gold:
            continue
        card = _wanted_card(game, mind, style.buys[index])
        affordable = (card != NO_CARD) & (price_of(game, mind.seat, card) <= gold)
        if affordable and _fits(game, style, mind.seat, card):
            return card
    return NO_CARD


@rule
def worth_of_buying(game: Game, mind: Mind, gold: int, buys: int) -> int:
    if buys <= 0:
        return 0
    shelf = shelf_of(game, mind)
    worth = 0
    for index in range(shelf.count):
        offer = shelf.offers[index]
        if buys > 0 and offer.price <= gold:
            gold -= offer.price
            buys -= 1
            worth += offer.worth
    return worth
