"""What cards are worth to a deck, and which to buy."""

from balance.compiled.masks import lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.decorations import purchase_for_the_score, worth_for_the_score
from balance.resident_evil.bots.learned import (
    learned_purchase,
    top_price,
    worth_of_learned_gain,
    worth_of_learned_keeping,
)
from balance.resident_evil.bots.records import Bot, BuyRule, DesignNotes, Policy
from balance.resident_evil.bots.scratch import GOLD_STEP, GOLD_STEPS, Affordable
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import has_passive, is_listened_for
from balance.resident_evil.engine.moves import can_buy, price_of
from balance.resident_evil.engine.queries import design_of, top_of
from balance.resident_evil.engine.vocabulary import NO_CARD, NO_PILE, Kind, Mode

_FEWEST_CARDS = 5
_LEAN_DECK = 11
_HANDS_IN_A_DECK = 2
_BARE_COVER = 80
_NEEDED_CARD = 40
_LEAST_PURCHASE = 10
_CLOSING_ROUNDS = 10
_POWER_IN_A_SCORE = 4
_EVERY_LINE = _NO_LINE = -1


@rule
def policy_of(bot: Bot) -> Policy:
    return bot.policies[bot.entrant]


@rule
def notes_on(game: Game, bot: Bot, card: int) -> DesignNotes:
    return bot.notes.designs[game.cards[card].design]


@rule
def update_deck_notes(game: Game, bot: Bot) -> None:
    """Notes on a deck hold for one player and one turn, until a card changes hands."""
    known = bot.deck
    if (
        known.seat != bot.seat
        or known.transfers != game.transfers
        or known.turn != game.turn.serial
    ):
        known.seat, known.transfers, known.turn = bot.seat, game.transfers, game.turn.serial
        known.version += 1
        known.closed_lines = 0
        if not bot.affordable[bot.entrant].known:
            _list_affordable(game, bot, bot.affordable[bot.entrant])
        owned = game.players[bot.seat].owned
        bot.mean_power = owned.power // max(1, owned.cards)


@slow_path
def _list_affordable(game: Game, bot: Bot, affordable: Affordable) -> None:
    policy = policy_of(bot)
    affordable.known, affordable.top_price = True, top_price(game, bot)
    for step in range(GOLD_STEPS):
        affordable.lines[step] = 0
    for line in range(policy.buy_count):
        cost = game.tables.designs[policy.buys[line].design].cost
        affordable.lines[min(cost // GOLD_STEP, GOLD_STEPS - 1)] |= 1 << line
    for step in range(1, GOLD_STEPS):
        affordable.lines[step] |= affordable.lines[step - 1]


@rule
def worth_of_owning(game: Game, bot: Bot, card: int, seat: int) -> int:
    """A card weaker than the rest of a deck only gets in their way."""
    policy = policy_of(bot)
    if policy.learned and seat == bot.seat and design_of(game, card).is_resource:
        return worth_of_learned_gain(game, bot, card) + worth_for_the_score(game, bot, card)
    owned = game.players[seat].owned
    mean = bot.mean_power if seat == bot.seat else owned.power // max(1, owned.cards)
    horizon = policy.horizon // _POWER_IN_A_SCORE if policy.learned else policy.horizon
    worth = horizon * (design_of(game, card).power - max(policy.standard, mean))
    return worth if policy.trashes else max(worth, _NEEDED_CARD)


@rule
def worth_of_keeping(game: Game, bot: Bot, card: int) -> int:
    """For a card of one's own. Against Mercenary Mode's clock, the deck matters less and less."""
    if policy_of(bot).learned and design_of(game, card).is_resource:
        return worth_of_learned_keeping(game, bot, card) + worth_for_the_score(game, bot, card)
    worth = _worth_in_deck(game, bot, card)
    if game.tables.rules.mode == Mode.MERCENARY:
        rounds_left = max(0, min(_CLOSING_ROUNDS, game.clock - game.round_number))
        return worth * rounds_left // _CLOSING_ROUNDS
    return worth


@rule
def _worth_in_deck(game: Game, bot: Bot, card: int) -> int:
    """Even a weak card stays if the deck cannot do without it."""
    if notes_on(game, bot, card).one_use:
        # Its power comes only once, and never if it is always saved for later.
        return _NEEDED_CARD
    owned = game.players[bot.seat].owned
    policy = policy_of(bot)
    design = design_of(game, card)
    number = game.cards[card].design
    short_of_gold = owned.gold - design.gives.gold < policy.keep_gold or is_stuck_unarmed(game, bot)
    last_gold = design.gives.gold > 0 and short_of_gold
    last_weapon = design.damage > 0 and owned.damage - design.damage < policy.keep_damage
    wanted = design.kind != Kind.AMMO and owned.copies[number] <= policy.wanted[number]
    wanted = wanted or (design.gives.actions > 1 and owned.spare_actions < design.gives.actions - 1)
    worth = worth_of_owning(game, bot, card, bot.seat)
    if last_gold or last_weapon or wanted or owned.cards <= _FEWEST_CARDS:
        return max(worth, 0) + _NEEDED_CARD
    return worth


@rule
def cost_of_trashing_unseen(game: Game, bot: Bot) -> int:
    """A lean deck has no junk left, so whatever is drawn and trashed will be missed."""
    return _NEEDED_CARD * max(0, _LEAN_DECK - game.players[bot.seat].owned.cards)


@rule
def _is_stuck(game: Game, policy: Policy) -> bool:
    """A deck that has not ended the game by now needs more than its list allows."""
    return game.round_number > policy.patience


@rule
def is_stuck_unarmed(game: Game, bot: Bot) -> bool:
    """Stuck with none of its list's weapons, and too little gold to buy one."""
    return (
        _is_stuck(game, policy_of(bot)) and bot.cooperative and _cannot_afford_a_weapon(game, bot)
    )


@slow_path
def _cannot_afford_a_weapon(game: Game, bot: Bot) -> bool:
    policy, owned = policy_of(bot), game.players[bot.seat].owned
    wants_one = False
    for line in range(policy.buy_count):
        buy_line = policy.buys[line]
        design = game.tables.designs[buy_line.design]
        if design.kind == Kind.WEAPON and buy_line.copies > 0:
            if owned.copies[buy_line.design] > 0 or owned.gold >= _HANDS_IN_A_DECK * design.cost:
                return False
            wants_one = True
    return wants_one


@rule
def _is_covered(game: Game, policy: Policy, ammo: int, needed: int) -> bool:
    cover = min(policy.ammo_cover, _BARE_COVER) if _is_stuck(game, policy) else policy.ammo_cover
    return 100 * ammo >= cover * needed


@rule
def _wanted_card(game: Game, bot: Bot, buy_line: BuyRule) -> int:
    """The card on sale that would meet a line of the buy list."""
    too_late = game.round_number > buy_line.until_round and not _is_stuck(game, policy_of(bot))
    if too_late or game.round_number < buy_line.from_round:
        return NO_CARD
    if game.players[bot.seat].owned.copies[buy_line.design] >= buy_line.copies:
        return NO_CARD
    return _copy_on_sale(game, buy_line.design)


@rule
def _copy_on_sale(game: Game, design: int) -> int:
    pile = game.tables.designs[design].pile
    if pile == NO_PILE:
        return NO_CARD
    card = top_of(game.piles[pile])
    return card if game.cards[card].design == design else NO_CARD


@slow_path
def more_listed_ammo(game: Game, bot: Bot) -> int:
    """The first on its list that it can buy, however many copies it has."""
    policy = policy_of(bot)
    for line in range(policy.buy_count):
        buy_line = policy.buys[line]
        if game.tables.designs[buy_line.design].kind == Kind.AMMO and buy_line.copies > 0:
            card = _copy_on_sale(game, buy_line.design)
            if card != NO_CARD and can_buy(game, card):
                return card
    return NO_CARD


@rule
def _fits(game: Game, policy: Policy, seat: int, card: int) -> bool:
    """No weapon that the deck cannot feed, and no action that it has no actions for."""
    owned = game.players[seat].owned
    design = design_of(game, card)
    if design.kind == Kind.ACTION and design.gives.actions == 0:
        return owned.spare_actions + owned.cards // policy.cards_per_action > 0
    if design.kind == Kind.WEAPON and has_passive(game, Hook.FORBID_WEAPON, seat, card):
        return False
    return design.ammo == 0 or _is_covered(
        game, policy, owned.ammo, owned.ammo_needed + design.ammo
    )


@rule
def _first_line_met(game: Game, bot: Bot, lines: int, gold: int) -> int:
    """Of a mask of the buy list's lines."""
    policy = policy_of(bot)
    step = (
        GOLD_STEPS - 1 if is_listened_for(game, Hook.PRICE, bot.seat) else max(0, gold) // GOLD_STEP
    )
    lines &= bot.affordable[bot.entrant].lines[min(step, GOLD_STEPS - 1)] & ~bot.deck.closed_lines
    while lines:
        line, lines = lowest(lines), without_lowest(lines)
        card = _wanted_card(game, bot, policy.buys[line])
        if card == NO_CARD or not _fits(game, policy, bot.seat, card):
            bot.deck.closed_lines |= 1 << line
        elif price_of(game, bot.seat, card) <= gold:
            return line
    return _NO_LINE


@rule
def _card_on_sale(game: Game, bot: Bot, line: int) -> int:
    return top_of(game.piles[game.tables.designs[policy_of(bot).buys[line].design].pile])


@rule
def best_purchase(game: Game, bot: Bot, gold: int) -> int:
    if policy_of(bot).learned:
        scored = game.tables.hook_places[Hook.DECORATIONS] != 0
        card = purchase_for_the_score(game, bot) if scored else NO_CARD
        return card if card != NO_CARD else learned_purchase(game, bot)
    line = _first_line_met(game, bot, _EVERY_LINE, gold)
    return NO_CARD if line == _NO_LINE else _card_on_sale(game, bot, line)


@rule
def worth_of_buying(game: Game, bot: Bot, gold: int, buys: int) -> int:
    if policy_of(bot).learned:
        # Asking the network what it would buy takes a tenth of a turn, and wins no more games.
        return min(gold, buys * bot.affordable[bot.entrant].top_price)
    worth, lines = 0, _EVERY_LINE
    for _ in range(buys):
        line = _first_line_met(game, bot, lines, gold)
        if line == _NO_LINE:
            break
        price = price_of(game, bot.seat, _card_on_sale(game, bot, line))
        gold -= price
        worth += max(_LEAST_PURCHASE, price + price // 2)
        lines = _EVERY_LINE << (line + 1)
    return worth
