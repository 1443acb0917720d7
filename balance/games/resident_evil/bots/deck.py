"""What cards are worth to a deck, and which to buy."""

from balance.compiled.masks import lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.mind import GOLD_STEP, GOLD_STEPS, BuyRule, Mind, Notes, Style
from balance.games.resident_evil.engine.listeners import is_live, is_on
from balance.games.resident_evil.engine.moves import can_buy, price_of
from balance.games.resident_evil.engine.queries import face_of, top_of
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NO_CARD, NO_PILE, Hook, Kind, Mode

_FEWEST_CARDS = 5
_LEAN_DECK = 11
_HANDS_IN_A_DECK = 2
_BARE_COVER = 80
_NEEDED_CARD = 40
_LEAST_PURCHASE = 10
_CLOSING_ROUNDS = 10
_EVERY_LINE = _NO_LINE = -1


@rule
def style_of(mind: Mind) -> Style:
    return mind.styles[mind.entrant]


@rule
def notes_on(game: Game, mind: Mind, card: int) -> Notes:
    return mind.notes[game.cards[card].face]


@rule
def size_up_deck(game: Game, mind: Mind) -> None:
    """Notes on a deck hold for one player and one turn, until a card changes hands."""
    known = mind.deck
    if (
        known.seat != mind.seat
        or known.transfers != game.transfers
        or known.turn != game.turn.serial
    ):
        known.seat, known.transfers, known.turn = mind.seat, game.transfers, game.turn.serial
        known.version += 1
        known.closed_lines = 0
        if not style_of(mind).reach_known:
            _work_out_reach(game, style_of(mind))
        owned = game.players[mind.seat].owned
        mind.mean_power = owned.power // max(1, owned.cards)


@slow_path
def _work_out_reach(game: Game, style: Style) -> None:
    style.reach_known = True
    for line in range(style.buy_count):
        cost = game.tables.faces[style.buys[line].face].cost
        for step in range(min(cost // GOLD_STEP, GOLD_STEPS - 1), GOLD_STEPS):
            style.within_reach[step] |= 1 << line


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
    short_of_gold = owned.gold - face.icons.gold < style.keep_gold or is_stranded(game, mind)
    last_gold = face.icons.gold > 0 and short_of_gold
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
def is_stranded(game: Game, mind: Mind) -> bool:
    """Stuck with none of its list's weapons, and too little gold to buy one."""
    return _is_stuck(game, style_of(mind)) and mind.cooperative and _cannot_arm(game, mind)


@slow_path
def _cannot_arm(game: Game, mind: Mind) -> bool:
    style, owned = style_of(mind), game.players[mind.seat].owned
    wants_one = False
    for line in range(style.buy_count):
        wish = style.buys[line]
        face = game.tables.faces[wish.face]
        if face.kind == Kind.WEAPON and wish.copies > 0:
            if owned.copies[wish.face] > 0 or owned.gold >= _HANDS_IN_A_DECK * face.cost:
                return False
            wants_one = True
    return wants_one


@rule
def _is_covered(game: Game, style: Style, ammo: int, needed: int) -> bool:
    cover = min(style.ammo_cover, _BARE_COVER) if _is_stuck(game, style) else style.ammo_cover
    return 100 * ammo >= cover * needed


@rule
def _wanted_card(game: Game, mind: Mind, wish: BuyRule) -> int:
    """The card on sale that would meet a line of the buy list."""
    too_late = game.round_number > wish.until_round and not _is_stuck(game, style_of(mind))
    if too_late or game.round_number < wish.from_round:
        return NO_CARD
    if game.players[mind.seat].owned.copies[wish.face] >= wish.copies:
        return NO_CARD
    return _copy_on_sale(game, wish.face)


@rule
def _copy_on_sale(game: Game, face: int) -> int:
    pile = game.tables.faces[face].pile
    if pile == NO_PILE:
        return NO_CARD
    card = top_of(game.piles[pile])
    return card if game.cards[card].face == face else NO_CARD


@slow_path
def more_listed_ammo(game: Game, mind: Mind) -> int:
    """The first on its list that it can buy, however many copies it has."""
    style = style_of(mind)
    for line in range(style.buy_count):
        wish = style.buys[line]
        if game.tables.faces[wish.face].kind == Kind.AMMO and wish.copies > 0:
            card = _copy_on_sale(game, wish.face)
            if card != NO_CARD and can_buy(game, card):
                return card
    return NO_CARD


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
def _first_line_met(game: Game, mind: Mind, lines: int, gold: int) -> int:
    """Of a mask of the buy list's lines."""
    style = style_of(mind)
    step = GOLD_STEPS - 1 if is_live(game, Hook.PRICE, mind.seat) else max(0, gold) // GOLD_STEP
    lines &= style.within_reach[min(step, GOLD_STEPS - 1)] & ~mind.deck.closed_lines
    while lines:
        line, lines = lowest(lines), without_lowest(lines)
        card = _wanted_card(game, mind, style.buys[line])
        if card == NO_CARD or not _fits(game, style, mind.seat, card):
            mind.deck.closed_lines |= 1 << line
        elif price_of(game, mind.seat, card) <= gold:
            return line
    return _NO_LINE


@rule
def _card_on_sale(game: Game, mind: Mind, line: int) -> int:
    return top_of(game.piles[game.tables.faces[style_of(mind).buys[line].face].pile])


@rule
def best_purchase(game: Game, mind: Mind, gold: int) -> int:
    line = _first_line_met(game, mind, _EVERY_LINE, gold)
    return NO_CARD if line == _NO_LINE else _card_on_sale(game, mind, line)


@rule
def worth_of_buying(game: Game, mind: Mind, gold: int, buys: int) -> int:
    worth, lines = 0, _EVERY_LINE
    for _ in range(buys):
        line = _first_line_met(game, mind, lines, gold)
        if line == _NO_LINE:
            break
        price = price_of(game, mind.seat, _card_on_sale(game, mind, line))
        gold -= price
        worth += max(_LEAST_PURCHASE, price + price // 2)
        lines = _EVERY_LINE << (line + 1)
    return worth
