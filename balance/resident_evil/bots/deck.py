"""What cards are worth to a deck, and which to buy."""

from balance.compiled.records import rule
from balance.resident_evil.bots.mind import Mind, Notes, Shelf, Stock, Style
from balance.resident_evil.engine.moves import price_of
from balance.resident_evil.engine.queries import face_of, top_of, zone_of
from balance.resident_evil.engine.state import Game, Zone
from balance.resident_evil.engine.vocabulary import NO_CARD, NO_PILE, Kind, Place

# About how often a card will yet be drawn, in points per point of power.
_HORIZON = 4
# Early on, a card is measured against the deck to come rather than the deck in hand.
_LEAST_STANDARD = 16
_FEWEST_CARDS = 5
_NEEDED_CARD = 40
_LEAST_PURCHASE = 10


@rule
def style_of(game: Game, mind: Mind) -> Style:
    return mind.styles[game.players[mind.seat].entrant]


@rule
def notes_on(game: Game, mind: Mind, card: int) -> Notes:
    return mind.notes[game.cards[card].face]


@rule
def stock_of(game: Game, mind: Mind) -> Stock:
    stock = mind.stock
    if stock.seat != mind.seat or stock.transfers != game.transfers:
        _take_stock(game, mind, stock)
    return stock


@rule
def _take_stock(game: Game, mind: Mind, stock: Stock) -> None:
    stock.seat = mind.seat
    stock.transfers = game.transfers
    stock.cards = stock.power = stock.gold = stock.ammo = 0
    stock.ammo_needed = stock.damage = stock.spare_actions = 0
    for face in range(game.tables.face_count):
        stock.copies[face] = 0
    for place in (Place.PLAY, Place.HAND, Place.DISCARD, Place.DECK, Place.STORED, Place.ASIDE):
        _count_in(game, mind, stock, zone_of(game, mind.seat, place))


@rule
def _count_in(game: Game, mind: Mind, stock: Stock, zone: Zone) -> None:
    stock.cards += zone.count
    for index in range(zone.count):
        number = game.cards[zone.cards[index]].face
        face = game.tables.faces[number]
        stock.copies[number] += 1
        stock.power += mind.notes[number].power
        stock.gold += face.icons.gold
        stock.ammo += face.icons.ammo
        stock.ammo_needed += face.ammo
        stock.damage += face.damage
        stock.spare_actions += face.icons.actions - (face.kind == Kind.ACTION)


@rule
def mean_power(game: Game, mind: Mind) -> int:
    stock = stock_of(game, mind)
    return stock.power // max(1, stock.cards)


@rule
def worth_of_owning(game: Game, mind: Mind, card: int) -> int:
    """A card weaker than the rest of the deck only gets in their way."""
    standard = max(_LEAST_STANDARD, mean_power(game, mind))
    worth = _HORIZON * (notes_on(game, mind, card).power - standard)
    return worth if style_of(game, mind).trashes else max(worth, _NEEDED_CARD)


@rule
def worth_of_keeping(game: Game, mind: Mind, card: int) -> int:
    """For a card of one's own: even a weak one stays if the deck cannot do without it."""
    stock = stock_of(game, mind)
    style = style_of(game, mind)
    face = face_of(game, card)
    worth = worth_of_owning(game, mind, card)
    last_gold = face.icons.gold > 0 and stock.gold - face.icons.gold < style.keep_gold
    last_ammo = face.icons.ammo > 0 and not _is_covered(
        style, stock.ammo - face.icons.ammo, stock.ammo_needed
    )
    last_weapon = face.damage > 0 and stock.damage - face.damage < style.keep_damage
    if last_gold or last_weapon or (last_ammo and worth > 0) or stock.cards <= _FEWEST_CARDS:
        return max(worth, 0) + _NEEDED_CARD
    return worth


@rule
def _is_covered(style: Style, ammo: int, needed: int) -> bool:
    return 100 * ammo >= style.ammo_cover * needed


@rule
def shelf_of(game: Game, mind: Mind) -> Shelf:
    shelf = mind.shelf
    stale = shelf.seat != mind.seat or shelf.transfers != game.transfers
    if stale or shelf.turn != game.turn.number:
        _stock_shelf(game, mind, shelf)
    return shelf


@rule
def _stock_shelf(game: Game, mind: Mind, shelf: Shelf) -> None:
    shelf.seat = mind.seat
    shelf.transfers = game.transfers
    shelf.turn = game.turn.number
    shelf.count = 0
    style = style_of(game, mind)
    stock = stock_of(game, mind)
    for index in range(style.buy_count):
        wish = style.buys[index]
        pile = game.tables.faces[wish.face].pile
        card = top_of(game.piles[pile]) if pile != NO_PILE else NO_CARD
        wanted = stock.copies[wish.face] < wish.copies and game.round_number <= wish.until_round
        if wanted and game.cards[card].face == wish.face and _fits(game, style, stock, card):
            offer = shelf.offers[shelf.count]
            shelf.count += 1
            offer.card = card
            offer.price = price_of(game, mind.seat, card)
            offer.worth = max(_LEAST_PURCHASE, offer.price + offer.price // 2)


@rule
def _fits(game: Game, style: Style, stock: Stock, card: int) -> bool:
    """No weapon that the deck cannot feed, and no action that it has no actions for."""
    face = face_of(game, card)
    if face.kind == Kind.ACTION and face.icons.actions == 0:
        return stock.spare_actions + stock.cards // style.cards_per_action > 0
    return face.ammo == 0 or _is_covered(style, stock.ammo, stock.ammo_needed + face.ammo)


@rule
def best_purchase(game: Game, mind: Mind, gold: int) -> int:
    shelf = shelf_of(game, mind)
    for index in range(shelf.count):
        if shelf.offers[index].price <= gold:
            return shelf.offers[index].card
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
