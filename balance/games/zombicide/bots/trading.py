"""Whether to spend an action on a trade or on rearranging."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.bots.mind import WHOLE
from balance.games.zombicide.bots.outfit import armor_worth, hands_worth, others_open_doors
from balance.games.zombicide.engine.arms import card_in
from balance.games.zombicide.engine.pieces import write
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.tables import Card
from balance.games.zombicide.engine.vocabulary import (
    BACKPACK,
    BODY,
    HANDS,
    NOBODY,
    SLOTS,
    Use,
    Verb,
)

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
    return best - game.mind.gear_worth[taker.seat]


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
def _shoots(game: Game, survivor: Survivor, plenty: Card) -> bool:
    for slot in range(HANDS):
        if card_in(game, survivor, slot).ammo == plenty.ammo:
            return True
    return False


@rule
def _weigh_gifts(game: Game, giver: Survivor, taker: Survivor, partner: int) -> None:
    """The gift travels in the action's `means`."""
    swap = game.mind.swap
    for slot in range(SLOTS):
        card = card_in(game, giver, slot)
        if card.use != Use.NOTHING and (slot >= BACKPACK or card.use == Use.BILE):
            gain = _gain(game, giver, taker, card)
            if gain >= _LEAST_GAIN and gain * game.mind.traits.upgrade // WHOLE > swap.value:
                swap.value = gain * game.mind.traits.upgrade // WHOLE
                write(swap.action, Verb.TRADE, giver.zone, giver.gear.slots[slot], partner)


@slow_path
def weigh_trades(game: Game, survivor: Survivor) -> None:
    """It leaves the best in `mind.swap`."""
    mind = game.mind
    mind.swap.value = 0
    fresh = game.board.zones[survivor.zone].survivors & ~mind.weighed[survivor.seat]
    if has(fresh, survivor.seat):
        _weigh_rearranging(game, survivor)
    fresh &= ~bit(survivor.seat) if mind.traits.trades else 0
    while fresh and mind.swap.value == 0:
        partner = game.survivors[lowest(fresh)]
        fresh = without_lowest(fresh)
        _weigh_gifts(game, survivor, partner, partner.seat)
        _weigh_gifts(game, partner, survivor, partner.seat)
        if mind.swap.value == 0:
            mind.weighed[survivor.seat] |= bit(partner.seat)
            mind.weighed[partner.seat] |= bit(survivor.seat)


@rule
def _weigh_rearranging(game: Game, survivor: Survivor) -> None:
    """After Dragon Fire, or when the one who opened doors has died."""
    mind, left, right = game.mind, card_in(game, survivor, 0), card_in(game, survivor, 1)
    gain = mind.gear_worth[survivor.seat] - hands_worth(game, survivor, left, right)
    if left.door_roll + right.door_roll == 0 and not others_open_doors(game, survivor):
        for slot in range(BACKPACK, SLOTS):
            gain = _ESSENTIAL if card_in(game, survivor, slot).door_roll else gain
    if gain >= _LEAST_GAIN:
        mind.swap.value = gain * mind.traits.upgrade // WHOLE
        write(mind.swap.action, Verb.TRADE, survivor.zone, 0, NOBODY)
    else:
        mind.weighed[survivor.seat] |= bit(survivor.seat)
