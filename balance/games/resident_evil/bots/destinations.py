"""What sending a card somewhere is worth to the player deciding."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.arms import mark_of, new_arm
from balance.games.resident_evil.bots.deck import (
    notes_on,
    style_of,
    worth_of_keeping,
    worth_of_owning,
)
from balance.games.resident_evil.bots.echoes import echo_event
from balance.games.resident_evil.bots.mind import MAX_ARMS, NO_ARM, Mind, Plan, Stage
from balance.games.resident_evil.bots.odds import reward, worth_of_meeting
from balance.games.resident_evil.bots.stakes import care, worth_of_equipping, worth_on_partner
from balance.games.resident_evil.engine.combat import tally
from balance.games.resident_evil.engine.encounters import is_fighting
from balance.games.resident_evil.engine.listeners import is_live
from balance.games.resident_evil.engine.moves import ammo_from, gold_from
from balance.games.resident_evil.engine.queries import (
    face_of,
    holder_of,
    is_partner,
    kind_of,
    weapon_kind,
    zone_of,
)
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NOBODY, Destination, Hook, Kind, Place
from balance.games.resident_evil.engine.zones import append

_AT_HAND = mask_of(Place.HAND, Place.PLAY)
_KEEPSAKE = 40  # a Mansion item, while attached
_ONE_USE = 10
_MOST_STACKED = 2
# Ammo that comes back from play can do so every turn, which stops the deck from turning over.
_MOST_RECYCLED = 1
_PER_CARD_OF_DELAY = 30
_POINTS_PER_DAMAGE = 3


@rule
def worth_of_sending(game: Game, mind: Mind, card: int, destination: int, seat: int) -> int:
    """All but what the card would have done for this turn, which `change_hand` covers."""
    own = game.cards[card].owner == mind.seat and has(_AT_HAND, game.cards[card].place)
    if own and seat == mind.seat and card != mind.doomed and face_of(game, card).is_resource:
        if destination == Destination.DISCARD:
            return 0
        if destination == Destination.TRASH:
            return -_cost_of_trashing(game, mind, card)
    return _worth_of_any_move(game, mind, card, destination, seat)


@rule
def _cost_of_trashing(game: Game, mind: Mind, card: int) -> int:
    memo = mind.deck.trashing[game.cards[card].face]
    if memo.version != mind.deck.version:
        memo.version = mind.deck.version
        memo.value = _worth_to_holder(game, mind, card, mind.seat)
    return memo.value


@slow_path
def _worth_of_any_move(game: Game, mind: Mind, card: int, destination: int, seat: int) -> int:
    if face_of(game, card).from_mansion:
        return _worth_of_mansion_card(game, mind, card, destination, seat)
    holder = NOBODY if card == mind.doomed else holder_of(game, card)
    if is_partner(max(seat, holder)):
        return _worth_of_partners_card(game, mind, card, seat, holder)
    origin = game.cards[card].place
    # What is set aside or stored leaves the deck, for now at least.
    leaves = destination <= Destination.OUTSIDE or destination >= Destination.STORED
    worth = 0
    if holder != NOBODY and origin != Place.STORED and (leaves or seat != holder):
        worth -= care(mind, holder, _worth_to_holder(game, mind, card, holder))
    if not leaves and (seat != holder or origin == Place.STORED):
        worth += care(mind, seat, worth_of_owning(game, mind, card, seat))
    if leaves and origin == Place.PILES:
        return game.piles[game.cards[card].owner].count - face_of(game, card).power // 4
    if destination == Destination.ATTACHED:
        return worth + care(mind, seat, notes_on(game, mind, card).if_attached)
    edge = face_of(game, card).power - mind.mean_power
    if destination == Destination.DECK_TOP and origin != Place.DECK:
        # A hand stacked with one's own ammo has no room for the weapons that would use it.
        most = _MOST_RECYCLED if origin == Place.PLAY else _MOST_STACKED
        crowded = kind_of(game, card) == Kind.AMMO and _ammo_stacked(game, mind, seat) >= most
        worth += -1 if crowded else care(mind, seat, edge)
    elif destination == Destination.DECK_TOP or (
        destination == Destination.DECK_BOTTOM and origin == Place.DISCARD
    ):
        worth += care(mind, seat, edge)
    elif origin == Place.DECK and destination != Destination.HAND and not leaves:
        worth -= care(mind, holder, edge)
    return worth


@slow_path
def _worth_of_partners_card(game: Game, mind: Mind, card: int, seat: int, holder: int) -> int:
    if is_partner(holder):
        return -care(mind, holder, worth_on_partner(game, mind, card))
    return care(mind, seat, worth_of_equipping(game, mind, card, seat))


@rule
def _ammo_stacked(game: Game, mind: Mind, seat: int) -> int:
    """How many ammo cards are known to lie on top of a deck."""
    deck = zone_of(game, seat, Place.DECK)
    stacked = 0
    for index in range(deck.count - 1, -1, -1):
        card = deck.cards[index]
        if not has(game.cards[card].seen_by, mind.seat):
            break
        stacked += kind_of(game, card) == Kind.AMMO
    return stacked


@slow_path
def _worth_to_holder(game: Game, mind: Mind, card: int, holder: int) -> int:
    face = face_of(game, card)
    if face.kind == Kind.ITEM:
        return _ONE_USE
    if face.kind == Kind.INFECTION:
        return face.power
    if holder == mind.seat:
        return worth_of_keeping(game, mind, card)
    return worth_of_owning(game, mind, card, holder)


@rule
def _worth_of_mansion_card(game: Game, mind: Mind, card: int, destination: int, seat: int) -> int:
    face = face_of(game, card)
    origin = game.cards[card].place
    prize = _KEEPSAKE
    if face.kind == Kind.INFECTED:
        prize = style_of(mind).decoration_worth * face.decorations
    if destination == Destination.ATTACHED or destination == Destination.COMBO:
        return care(mind, seat, prize)
    if origin == Place.ATTACHED or origin == Place.COMBO:
        return -care(mind, holder_of(game, card), prize)
    if origin == Place.MANSION and destination == Destination.MANSION_BOTTOM:
        return _worth_of_burying(game, mind, card)
    # A Mansion with one card fewer is quicker to get through.
    return _ONE_USE if destination == Destination.OUTSIDE else 0


@rule
def _worth_of_burying(game: Game, mind: Mind, card: int) -> int:
    """Whatever lies beneath is taken to be neither good nor bad."""
    # A table that is after the boss would have to dig through every other card to meet it again.
    hunted = mind.cooperative and face_of(game, card).boss
    delay = _PER_CARD_OF_DELAY * game.mansion.count if hunted else 0
    if not is_fighting(game, game.active):
        return -delay
    tally(game)
    return -delay - worth_of_meeting(game, mind, card, game.battle.damage)


@rule
def worth_in_hand(game: Game, card: int) -> int:
    """Roughly; for the player on turn, a plan knows better."""
    return 2 * max(1, face_of(game, card).power)


@rule
def worth_of_holding(game: Game, mind: Mind, card: int, seat: int, change: int) -> int:
    """Of a card joining a hand (+1) or leaving it (-1), besides what a plan can tell."""
    rough = change * worth_in_hand(game, card)
    # Among cards that this turn does not need, the weakest goes first.
    return rough // 16 if seat == game.active and seat == mind.seat else care(mind, seat, rough)


@rule
def change_hand(game: Game, mind: Mind, plan: Plan, card: int, seat: int, change: int) -> None:
    """A card joins a hand (+1) or leaves it (-1)."""
    plan.worth += worth_of_holding(game, mind, card, seat, change)
    if seat == game.active and seat == mind.seat:
        change_plan(game, mind, plan, card, change)


@rule
def change_plan(game: Game, mind: Mind, plan: Plan, card: int, change: int) -> None:
    """For a card that joins or leaves the hand of the player on turn."""
    kind, seat = kind_of(game, card), game.active
    if kind == Kind.AMMO:
        plan.gold += change * gold_from(game, seat, card)
        plan.ammo += change * ammo_from(game, seat, card)
    elif kind == Kind.ACTION:
        plan.action_cards += change
        plan.action_worth = max(plan.action_worth, worth_in_hand(game, card))
    elif kind == weapon_kind(game, seat) and change > 0:
        _pick_up_weapon(game, mind, plan, card)
    elif kind == weapon_kind(game, seat):
        mind.walk.spent |= mark_of(card)
        for index in range(plan.arm_count):
            plan.gone |= (plan.arms[index].card == card) << index
    elif game.players[seat].health < game.players[seat].max_health:
        plan.worth += change * _ONE_USE


@rule
def leave_battle(game: Game, mind: Mind, plan: Plan, card: int) -> None:
    if game.cards[card].place == Place.FOES:
        plan.foes -= 1
        plan.foe_health -= game.fighters[card].health
        plan.foe_damage -= game.fighters[card].damage
        plan.foe_reward -= reward(game, mind, game.active, card)


@rule
def _pick_up_weapon(game: Game, mind: Mind, plan: Plan, card: int) -> None:
    """Its text is taken at its typical worth, all in damage."""
    plan.rearmed = True
    if plan.stage == Stage.FREE and plan.arm_count < MAX_ARMS:
        face = face_of(game, card)
        arm = new_arm(plan, card, NO_ARM)
        arm.ammo = arm.bare_ammo = face.ammo
        arm.bare_damage = face.damage
        arm.damage = face.damage + notes_on(game, mind, card).text_worth // _POINTS_PER_DAMAGE
        arm.flexible = face.x_limit


@rule
def imagine_sending(
    game: Game, mind: Mind, plan: Plan, you: int, card: int, destination: int, seat: int
) -> None:
    walk = mind.walk
    place = Place.PLAY if card == walk.played else game.cards[card].place
    again = walk.moved[card] == walk.number
    walk.moved[card] = walk.number
    if card == walk.played and destination == Destination.OUTSIDE:
        # Keeping a card that leaves the game as it is played only puts off its one use.
        return
    plan.worth += worth_of_sending(game, mind, card, destination, seat)
    if again and place == Place.HAND and destination > Destination.OUTSIDE:
        # It was only set aside.
        plan.worth -= worth_of_sending(game, mind, card, Destination.ASIDE, seat)
    elif place == Place.HAND and card != mind.doomed and not is_partner(seat):
        change_hand(game, mind, plan, card, game.cards[card].owner, -1)
    if destination == Destination.HAND:
        change_hand(game, mind, plan, card, seat, 1)
    if destination == Destination.TRASH:
        _imagine_trashing(game, mind, plan, you, card, place)
    elif place == Place.PILES and destination > Destination.OUTSIDE:
        echo_event(game, mind, Hook.GAINS, seat, card, 0)
    leave_battle(game, mind, plan, card)


@rule
def _imagine_trashing(game: Game, mind: Mind, plan: Plan, you: int, card: int, place: int) -> None:
    if you == mind.seat:
        plan.gold += notes_on(game, mind, card).trash_gold
        trashed = zone_of(game, you, Place.TRASHED)
        if is_live(game, Hook.TRASHES, you) and trashed.count < len(trashed.cards):
            # Listeners may count what has been trashed. `imagine` puts the list back.
            append(trashed, card)
            echo_event(
                game, mind, Hook.TRASHES, you, card, place == Place.HAND or place == Place.PLAY
            )
