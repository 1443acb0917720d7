"""What sending a card somewhere is worth to the player deciding."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.deck import notes_on, policy_of, worth_of_keeping, worth_of_owning
from balance.resident_evil.bots.lookahead.pending_triggers import queue_listeners
from balance.resident_evil.bots.odds import reward, worth_of_meeting
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import MAX_USES, NO_USE, Plan, Stage
from balance.resident_evil.bots.values import worth_of_equipping, worth_on_partner, worth_to_bot
from balance.resident_evil.bots.weapons import add_use, bit_of
from balance.resident_evil.engine.battle_cards import is_fighting
from balance.resident_evil.engine.combat import update_battle
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import is_listened_for
from balance.resident_evil.engine.moves import ammo_from, gold_from
from balance.resident_evil.engine.queries import (
    design_of,
    holder_of,
    is_partner,
    kind_of,
    weapon_kind,
    zone_of,
)
from balance.resident_evil.engine.vocabulary import (
    NOBODY,
    OUT_OF_PLAY,
    TO_MANSION,
    Destination,
    Kind,
    Place,
)
from balance.resident_evil.engine.zones import append

GIVEN_UP = OUT_OF_PLAY | mask_of(Destination.DISCARD)
# What is set aside or stored leaves the deck, for now at least.
_PUT_BY = mask_of(Destination.STORED, Destination.ASIDE)
_OUT_OF_THE_DECK = OUT_OF_PLAY | TO_MANSION | _PUT_BY | mask_of(Destination.COMBO)
_AT_HAND = mask_of(Place.HAND, Place.PLAY)
_ATTACHED_ITEM = 40  # a Mansion item, while attached
_ONE_USE = 10
_MOST_STACKED = 2
# Ammo that comes back from play can do so every turn, which stops the deck from turning over.
_MOST_RECYCLED = 1
_PER_CARD_OF_DELAY = 30
_POINTS_PER_DAMAGE = 3


@rule
def worth_of_sending(game: Game, bot: Bot, card: int, destination: int, seat: int) -> int:
    """Leaves out what the card would have done this turn, which `change_hand` covers."""
    own = game.cards[card].owner == bot.seat and has(_AT_HAND, game.cards[card].place)
    if own and seat == bot.seat and card != bot.being_trashed and design_of(game, card).is_resource:
        if destination == Destination.DISCARD:
            return 0
        if destination == Destination.TRASH:
            return -_cost_of_trashing(game, bot, card)
    return _worth_of_any_move(game, bot, card, destination, seat)


@rule
def _cost_of_trashing(game: Game, bot: Bot, card: int) -> int:
    memo = bot.deck.trashing[game.cards[card].design]
    if memo.version != bot.deck.version:
        memo.version = bot.deck.version
        memo.value = _worth_to_holder(game, bot, card, bot.seat)
    return memo.value


@slow_path
def _worth_of_any_move(game: Game, bot: Bot, card: int, destination: int, seat: int) -> int:
    if design_of(game, card).from_mansion:
        return _worth_of_mansion_card(game, bot, card, destination, seat)
    holder = NOBODY if card == bot.being_trashed else holder_of(game, card)
    if is_partner(max(seat, holder)):
        return _worth_of_partners_card(game, bot, card, seat, holder)
    origin = game.cards[card].place
    if has(_PUT_BY, destination) and holder == seat and notes_on(game, bot, card).comes_back:
        return 0
    leaves = has(_OUT_OF_THE_DECK, destination)
    worth = 0
    if holder != NOBODY and origin != Place.STORED and (leaves or seat != holder):
        worth -= worth_to_bot(bot, holder, _worth_to_holder(game, bot, card, holder))
    if not leaves and (seat != holder or origin == Place.STORED):
        worth += worth_to_bot(bot, seat, worth_of_owning(game, bot, card, seat))
    if leaves and origin == Place.PILES:
        return game.piles[game.cards[card].owner].count - design_of(game, card).power // 4
    if destination == Destination.ATTACHED:
        return worth + worth_to_bot(bot, seat, notes_on(game, bot, card).if_attached)
    edge = design_of(game, card).power - bot.mean_power
    if destination == Destination.DECK_TOP and origin != Place.DECK:
        # A hand stacked with one's own ammo has no room for the weapons that would use it.
        most = _MOST_RECYCLED if origin == Place.PLAY else _MOST_STACKED
        crowded = kind_of(game, card) == Kind.AMMO and _ammo_stacked(game, bot, seat) >= most
        worth += -1 if crowded else worth_to_bot(bot, seat, edge)
    elif destination == Destination.DECK_TOP or (
        destination == Destination.DECK_BOTTOM and origin == Place.DISCARD
    ):
        worth += worth_to_bot(bot, seat, edge)
    elif origin == Place.DECK and destination != Destination.HAND and not leaves:
        worth -= worth_to_bot(bot, holder, edge)
    return worth


@slow_path
def _worth_of_partners_card(game: Game, bot: Bot, card: int, seat: int, holder: int) -> int:
    if is_partner(holder):
        return -worth_to_bot(bot, holder, worth_on_partner(game, bot, card))
    return worth_to_bot(bot, seat, worth_of_equipping(game, bot, card, seat))


@rule
def _ammo_stacked(game: Game, bot: Bot, seat: int) -> int:
    """How many ammo cards are known to lie on top of a deck."""
    deck = zone_of(game, seat, Place.DECK)
    stacked = 0
    for index in range(deck.count - 1, -1, -1):
        card = deck.cards[index]
        if not has(game.cards[card].seen_by, bot.seat):
            break
        stacked += kind_of(game, card) == Kind.AMMO
    return stacked


@slow_path
def _worth_to_holder(game: Game, bot: Bot, card: int, holder: int) -> int:
    design = design_of(game, card)
    if design.kind == Kind.ITEM and not (holder == bot.seat and policy_of(bot).learned):
        return _ONE_USE
    if design.kind == Kind.INFECTION:
        return design.power
    if holder == bot.seat:
        return worth_of_keeping(game, bot, card)
    return worth_of_owning(game, bot, card, holder)


@rule
def _worth_of_mansion_card(game: Game, bot: Bot, card: int, destination: int, seat: int) -> int:
    design = design_of(game, card)
    origin = game.cards[card].place
    prize = _ATTACHED_ITEM
    if design.kind == Kind.INFECTED:
        prize = policy_of(bot).decoration_worth * design.decorations
    if destination == Destination.ATTACHED or destination == Destination.COMBO:
        return worth_to_bot(bot, seat, prize)
    if origin == Place.ATTACHED or origin == Place.COMBO:
        return -worth_to_bot(bot, holder_of(game, card), prize)
    if origin == Place.MANSION and destination == Destination.MANSION_BOTTOM:
        return _worth_of_burying(game, bot, card)
    # A Mansion with one card fewer is quicker to get through.
    return _ONE_USE if destination == Destination.OUTSIDE else 0


@rule
def _worth_of_burying(game: Game, bot: Bot, card: int) -> int:
    """Whatever lies beneath is taken to be neither good nor bad."""
    # A table that is after the boss would have to dig through every other card to meet it again.
    hunted = bot.cooperative and design_of(game, card).boss
    delay = _PER_CARD_OF_DELAY * game.mansion.count if hunted else 0
    if not is_fighting(game, game.active):
        return -delay
    update_battle(game)
    return -delay - worth_of_meeting(game, bot, card, game.battle.damage)


@rule
def worth_in_hand(game: Game, card: int) -> int:
    """Roughly; for the player on turn, a plan knows better."""
    return 2 * max(1, design_of(game, card).power)


@rule
def worth_of_holding(game: Game, bot: Bot, card: int, seat: int, change: int) -> int:
    """Of a card joining a hand (+1) or leaving it (-1), besides what a plan can tell."""
    rough = change * worth_in_hand(game, card)
    # Among cards that this turn does not need, the weakest goes first.
    return (
        rough // 16 if seat == game.active and seat == bot.seat else worth_to_bot(bot, seat, rough)
    )


@rule
def change_hand(game: Game, bot: Bot, plan: Plan, card: int, seat: int, change: int) -> None:
    """A card joins a hand (+1) or leaves it (-1)."""
    plan.worth += worth_of_holding(game, bot, card, seat, change)
    if seat == game.active and seat == bot.seat:
        change_plan(game, bot, plan, card, change)


@rule
def change_plan(game: Game, bot: Bot, plan: Plan, card: int, change: int) -> None:
    """For a card that joins or leaves the hand of the player on turn."""
    kind, seat = kind_of(game, card), game.active
    if kind == Kind.AMMO:
        plan.gold += change * gold_from(game, seat, card)
        plan.ammo += change * ammo_from(game, seat, card)
    elif kind == Kind.ACTION:
        plan.action_cards += change
        plan.action_worth = max(plan.action_worth, worth_in_hand(game, card))
    elif kind == weapon_kind(game, seat) and change > 0:
        _pick_up_weapon(game, bot, plan, card)
    elif kind == weapon_kind(game, seat):
        bot.walk.spent |= bit_of(card)
        for index in range(plan.use_count):
            plan.gone |= (plan.uses[index].card == card) << index
    elif game.players[seat].health < game.players[seat].max_health:
        plan.worth += change * _ONE_USE


@rule
def leave_battle(game: Game, bot: Bot, plan: Plan, card: int) -> None:
    if game.cards[card].place == Place.FOES:
        plan.foes -= 1
        plan.foe_health -= game.battle_numbers[card].health
        plan.foe_damage -= game.battle_numbers[card].damage
        plan.foe_reward -= reward(game, bot, game.active, card)


@rule
def _pick_up_weapon(game: Game, bot: Bot, plan: Plan, card: int) -> None:
    """Its text is taken at its typical worth, all in damage."""
    plan.uses_changed = True
    if plan.stage == Stage.FREE and plan.use_count < MAX_USES:
        design = design_of(game, card)
        use = add_use(plan, card, NO_USE)
        use.ammo = use.bare_ammo = design.ammo
        use.bare_damage = design.damage
        use.damage = design.damage + notes_on(game, bot, card).text_worth // _POINTS_PER_DAMAGE
        use.x_ammo = design.x_limit


@rule
def preview_sending(
    game: Game, bot: Bot, plan: Plan, you: int, card: int, destination: int, seat: int
) -> None:
    walk = bot.walk
    place = Place.PLAY if card == walk.played else game.cards[card].place
    again = walk.moved[card] == walk.number
    walk.moved[card] = walk.number
    if card == walk.played and destination == Destination.OUTSIDE:
        # Keeping a card that leaves the game as it is played only puts off its one use.
        return
    plan.worth += worth_of_sending(game, bot, card, destination, seat)
    if again and place == Place.HAND and not has(OUT_OF_PLAY, destination):
        # It was only set aside.
        plan.worth -= worth_of_sending(game, bot, card, Destination.ASIDE, seat)
    elif place == Place.HAND and card != bot.being_trashed and not is_partner(seat):
        change_hand(game, bot, plan, card, game.cards[card].owner, -1)
    if destination == Destination.HAND:
        change_hand(game, bot, plan, card, seat, 1)
    if destination == Destination.TRASH:
        _preview_trashing(game, bot, plan, you, card, place)
    elif place == Place.PILES and not has(OUT_OF_PLAY, destination):
        queue_listeners(game, bot, Hook.GAINS, seat, card, 0)
    leave_battle(game, bot, plan, card)


@rule
def _preview_trashing(game: Game, bot: Bot, plan: Plan, you: int, card: int, place: int) -> None:
    if you == bot.seat:
        plan.gold += notes_on(game, bot, card).trash_gold
        trashed = zone_of(game, you, Place.TRASHED)
        if is_listened_for(game, Hook.TRASHES, you) and trashed.count < len(trashed.cards):
            # Listeners may count what has been trashed. `look_ahead` puts the list back.
            append(trashed, card)
            queue_listeners(
                game, bot, Hook.TRASHES, you, card, place == Place.HAND or place == Place.PLAY
            )
