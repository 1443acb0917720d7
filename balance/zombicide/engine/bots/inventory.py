"""Which cards to hold, wear and carry, and whether to spend an action on a trade."""

from balance.compiled.masks import bit, has, lowest, mask_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.bot_state import WHOLE
from balance.zombicide.engine.bots.random_bot import arrange_at_random
from balance.zombicide.engine.equipment import accuracy_of, bonus_dice, card_in, fits_body, is_dual
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Cards, Dashboard, Survivor, pull, push, set_action
from balance.zombicide.engine.tables import Card
from balance.zombicide.engine.vocabulary import (
    BACKPACK,
    BODY,
    DIE_FACES,
    HANDS,
    NO_CARD,
    NOBODY,
    NOWHERE,
    SLOTS,
    STYLES,
    Kind,
    Pile,
    Skill,
    Style,
    Use,
    Verb,
)

# Worth, on the scale of hundredths of a hit for each action.
_INDISPENSABLE = 1000
_SPARE = 40
_SECOND_WEAPON = 10  # percent
_FOR_HANDS = mask_of(Use.WEAPON, Use.SHIELD, Use.TORCH, Use.HEALING)


@rule
def _power(game: Game, survivor: Survivor, card: Card, other: Card, style: int) -> int:
    """Hundredths of a hit for each action, weighted by what those hits can kill."""
    profile, policy = card.profiles[style], game.bot.policy
    dice = profile.dice + bonus_dice(survivor, style)
    dice += other.lends_dice if style == Style.MELEE else 0
    dice *= 2 if other.model == card.model and is_dual(survivor, card, style) else 1
    weight = WHOLE if style == Style.MELEE else policy.ranged
    if profile.damage >= game.tables.zombie_types[Kind.FATTY].min_damage:
        weight += policy.kills_fatty
    if has(game.tables.kinds_in_deck, Kind.SPECTRAL_WALKER):
        weight += policy.kills_spectral if style == Style.MAGIC or card.pile == Pile.VAULT else 0
    if style == Style.MAGIC and has(survivor.skills, Skill.SPELLCASTER):
        weight += weight // 3
    if (card.reloads and style == Style.RANGED) or profile.nearest:
        weight -= weight // 3
    return dice * (DIE_FACES + 1 - accuracy_of(survivor, card, style)) * weight // DIE_FACES


@rule
def _opening_chance(card: Card) -> int:
    if card.door_roll == 0:
        return 0
    failure = WHOLE
    for _ in range(card.profiles[Style.MELEE].dice):
        failure = failure * (card.door_roll - 1) // DIE_FACES
    return WHOLE - failure


@rule
def armor_worth(game: Game, card: Card) -> int:
    return game.bot.policy.armor * (DIE_FACES + 1 - card.armor) if card.armor else 0


@rule
def _tool_worth(game: Game, card: Card) -> int:
    if card.use == Use.TORCH:
        return game.bot.policy.torch
    if card.use == Use.HEALING:
        return game.bot.policy.heal
    return armor_worth(game, card) if card.use == Use.SHIELD else 0


@slow_path
def hands_worth(game: Game, survivor: Survivor, left: Card, right: Card) -> int:
    policy = game.bot.policy
    close = far = lefts = rights = 0
    for style in range(STYLES):
        one = _power(game, survivor, left, right, style) if left.profiles[style].dice else 0
        other = _power(game, survivor, right, left, style) if right.profiles[style].dice else 0
        lefts, rights = max(lefts, one), max(rights, other)
        if style == Style.MELEE:
            close = max(one, other)
        else:
            far = max(far, max(one, other))
    weapons = max(close, far) * WHOLE + min(close, far) * policy.variety
    weapons += min(lefts, rights) * _SECOND_WEAPON
    doors = max(_opening_chance(left), _opening_chance(right)) * policy.opener
    tools = _tool_worth(game, left) + (_tool_worth(game, right) if left.use != right.use else 0)
    return (weapons + doors) // WHOLE + tools


@rule
def others_open_doors(game: Game, survivor: Survivor) -> bool:
    others = game.living & ~bit(survivor.seat)
    while others:
        for slot in range(HANDS):
            if card_in(game, game.survivors[lowest(others)], slot).door_roll:
                return True
        others = without_lowest(others)
    return False


@rule
def _candidates(game: Game, survivor: Survivor, pool: Cards, must_open: bool) -> int:
    """The places of the cards worth trying in hand.

    A find need not be weighed against the backpack again, unless it pairs with a card there.
    """
    cards, places = game.tables.cards, 0
    is_find = game.action.verb == Verb.SEARCH and _has_full_hands(survivor) and not must_open
    for place in range(pool.count):
        card = pool.cards[place]
        is_settled = (
            is_find and _slot_of(survivor, card) >= BODY and not _has_twin(game, pool, card)
        )
        places |= bit(place) if has(_FOR_HANDS, cards[card].use) and not is_settled else 0
    return places


@rule
def _has_full_hands(survivor: Survivor) -> bool:
    return survivor.gear.slots[0] != NO_CARD and survivor.gear.slots[1] != NO_CARD


@rule
def _has_twin(game: Game, pool: Cards, card: int) -> bool:
    cards = game.tables.cards
    for place in range(pool.count):
        if pool.cards[place] != card and cards[pool.cards[place]].model == cards[card].model:
            return True
    return False


@rule
def _fill_hands(game: Game, survivor: Survivor, pool: Cards, layout: Dashboard) -> int:
    """Picks the two cards to hold, and returns their worth. Somebody must keep a door opener."""
    cards, best, must_open = game.tables.cards, -1, not others_open_doors(game, survivor)
    layout.slots[0] = layout.slots[1] = NO_CARD
    rivals = _candidates(game, survivor, pool, must_open)
    for first in range(pool.count):
        left = pool.cards[first]
        for second in range(first, pool.count):
            right = pool.cards[second] if second > first else NO_CARD
            if has(rivals, first) and has(rivals, second):
                worth = hands_worth(game, survivor, cards[left], cards[right])
                if must_open and cards[left].door_roll + cards[right].door_roll:
                    worth += _INDISPENSABLE
                if worth > best:
                    best, layout.slots[0], layout.slots[1] = worth, left, right
    return hands_worth(game, survivor, cards[layout.slots[0]], cards[layout.slots[1]])


@rule
def _first_with_use(game: Game, pool: Cards, use: int) -> int:
    for place in range(pool.count):
        if game.tables.cards[pool.cards[place]].use == use:
            return pool.cards[place]
    return NO_CARD


@rule
def _keeping_worth(game: Game, survivor: Survivor, card: Card) -> int:
    if card.use == Use.BILE or card.use == Use.TORCH:
        return _INDISPENSABLE if game.bot.policy.dragon_fire else _SPARE
    if card.use == Use.WEAPON or card.use == Use.HEALING:
        return hands_worth(game, survivor, card, game.tables.cards[NO_CARD])
    return _SPARE if card.use == Use.AMMO else armor_worth(game, card)


@rule
def _take_best(game: Game, survivor: Survivor, pool: Cards, slot: int) -> int:
    best, most = NO_CARD, 0
    for place in range(pool.count):
        card = game.tables.cards[pool.cards[place]]
        if slot == BODY:
            worth = 1 + armor_worth(game, card) if fits_body(survivor, card) else 0
        else:
            worth = _keeping_worth(game, survivor, card)
        if worth > most:
            best, most = pool.cards[place], worth
    pull(pool, best)
    return best


@slow_path
def _arrange(game: Game, survivor: Survivor, pool: Cards, layout: Dashboard) -> None:
    """Food and the Enchantments that bots never cast are left on the table."""
    bot = game.bot
    bot.gear_worth[survivor.seat] = _fill_hands(game, survivor, pool, layout)
    if bot.readies_fire:
        layout.slots[0] = _first_with_use(game, pool, Use.TORCH)
        layout.slots[1] = _first_with_use(game, pool, Use.BILE)
    for slot in range(HANDS):
        pull(pool, layout.slots[slot])
    layout.slots[BODY] = _take_best(game, survivor, pool, BODY)
    for slot in range(BACKPACK, SLOTS):
        layout.slots[slot] = _take_best(game, survivor, pool, slot)
    bot.weighed[survivor.seat] = 0
    for seat in range(game.tables.team_size):
        bot.weighed[seat] &= ~bit(survivor.seat)


@rule
def _slot_of(survivor: Survivor, card: int) -> int:
    for slot in range(SLOTS):
        if survivor.gear.slots[slot] == card:
            return slot
    return NOWHERE


@slow_path
def lay_out(game: Game, survivor: Survivor, partner: int) -> None:
    """In a trade, `bot.gift` changes hands and each keeps the rest."""
    bot = game.bot
    bot.own_cards.count = bot.partner_cards.count = 0
    for place in range(game.offered.count):
        card = game.offered.cards[place]
        was_theirs = partner != NOBODY and _slot_of(game.survivors[partner], card) != NOWHERE
        theirs = partner != NOBODY and was_theirs != (card == bot.gift)
        push(bot.partner_cards if theirs else bot.own_cards, card)
    if bot.policy.at_random:
        arrange_at_random(game, survivor, bot.own_cards, game.own_layout)
    else:
        _arrange(game, survivor, bot.own_cards, game.own_layout)
    bot.readies_fire = False
    if partner != NOBODY:
        _arrange(game, game.survivors[partner], bot.partner_cards, game.partner_layout)


# Gains, on the scale of `hands_worth`.
_LEAST_GAIN = 15
_ESSENTIAL = 200
_AMMO = 30


@rule
def _gain_in_hand(game: Game, taker: Survivor, card: Card) -> int:
    left, right = card_in(game, taker, 0), card_in(game, taker, 1)
    is_first_opener = card.door_roll > 0 and left.door_roll + right.door_roll == 0
    if is_first_opener and not others_open_doors(game, taker):
        return _ESSENTIAL
    best = max(hands_worth(game, taker, card, right), hands_worth(game, taker, left, card))
    return best - game.bot.gear_worth[taker.seat]


@rule
def _gain(game: Game, giver: Survivor, taker: Survivor, card: Card) -> int:
    if card.use == Use.ARMOR:
        return armor_worth(game, card) - armor_worth(game, card_in(game, taker, BODY))
    if card.use == Use.BILE:
        completes = has(taker.carries, Use.TORCH) and not has(taker.carries, Use.BILE)
        return _ESSENTIAL if completes and not has(giver.carries, Use.TORCH) else 0
    if card.use == Use.AMMO:
        wanted = _shoots(game, taker, card) and not has(taker.carries, Use.AMMO)
        return _AMMO if wanted and not _shoots(game, giver, card) else 0
    if card.use == Use.WEAPON or card.use == Use.SHIELD or card.use == Use.HEALING:
        return _gain_in_hand(game, taker, card)
    return 0


@rule
def _shoots(game: Game, survivor: Survivor, ammo_card: Card) -> bool:
    for slot in range(HANDS):
        if card_in(game, survivor, slot).ammo == ammo_card.ammo:
            return True
    return False


@rule
def _weigh_gifts(game: Game, giver: Survivor, taker: Survivor, partner: int) -> None:
    """Tries each spare card. The action's `means` holds the card to give."""
    trade = game.bot.trade
    for slot in range(SLOTS):
        card = card_in(game, giver, slot)
        if card.use != Use.NOTHING and (slot >= BACKPACK or card.use == Use.BILE):
            gain = _gain(game, giver, taker, card)
            if gain >= _LEAST_GAIN and gain * game.bot.policy.upgrade // WHOLE > trade.value:
                trade.value = gain * game.bot.policy.upgrade // WHOLE
                set_action(trade.action, Verb.TRADE, giver.zone, giver.gear.slots[slot], partner)


@slow_path
def weigh_trades(game: Game, survivor: Survivor) -> None:
    """Leaves the best trade or rearrangement in `bot.trade`."""
    bot = game.bot
    bot.trade.value = 0
    fresh = game.board.zones[survivor.zone].survivors & ~bot.weighed[survivor.seat]
    if has(fresh, survivor.seat):
        _weigh_rearranging(game, survivor)
    fresh &= ~bit(survivor.seat) if bot.policy.trades else 0
    while fresh and bot.trade.value == 0:
        partner = game.survivors[lowest(fresh)]
        fresh = without_lowest(fresh)
        _weigh_gifts(game, survivor, partner, partner.seat)
        _weigh_gifts(game, partner, survivor, partner.seat)
        if bot.trade.value == 0:
            bot.weighed[survivor.seat] |= bit(partner.seat)
            bot.weighed[partner.seat] |= bit(survivor.seat)


@rule
def _weigh_rearranging(game: Game, survivor: Survivor) -> None:
    """It may pay after Dragon Fire, or when the Survivor who opened doors has died."""
    bot, left, right = game.bot, card_in(game, survivor, 0), card_in(game, survivor, 1)
    gain = bot.gear_worth[survivor.seat] - hands_worth(game, survivor, left, right)
    if left.door_roll + right.door_roll == 0 and not others_open_doors(game, survivor):
        for slot in range(BACKPACK, SLOTS):
            gain = _ESSENTIAL if card_in(game, survivor, slot).door_roll else gain
    if gain >= _LEAST_GAIN:
        bot.trade.value = gain * bot.policy.upgrade // WHOLE
        set_action(bot.trade.action, Verb.TRADE, survivor.zone, 0, NOBODY)
    else:
        bot.weighed[survivor.seat] |= bit(survivor.seat)
