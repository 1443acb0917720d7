"""What sending a card somewhere is worth to the player deciding."""

from balance.compiled.records import rule
from balance.resident_evil.bots.deck import (
    mean_power,
    notes_on,
    style_of,
    worth_of_keeping,
    worth_of_owning,
)
from balance.resident_evil.bots.mind import Mind, Plan, Stage
from balance.resident_evil.bots.odds import care, reward, worth_of_meeting
from balance.resident_evil.engine.formulas import holds
from balance.resident_evil.engine.listeners import gather, is_live, is_spent, open_scope
from balance.resident_evil.engine.moves import ammo_from, gold_from
from balance.resident_evil.engine.queries import face_of, holder_of
from balance.resident_evil.engine.state import Game
from balance.resident_evil.engine.vocabulary import (
    NOBODY,
    Destination,
    Hook,
    Kind,
    Place,
    Variable,
)

_KEEPSAKE = 40  # a Mansion item, while attached
_ONE_USE = 10


@rule
def worth_of_sending(game: Game, mind: Mind, card: int, destination: int, seat: int) -> int:
    """All but what the card would have done for this turn, which `change_hand` covers."""
    if face_of(game, card).from_mansion:
        return _worth_of_mansion_card(game, mind, card, destination, seat)
    holder = holder_of(game, card)
    origin = game.cards[card].place
    # What is set aside or stored leaves the deck, for now at least.
    leaves = destination <= Destination.OUTSIDE or destination >= Destination.STORED
    worth = 0
    if holder != NOBODY and origin != Place.STORED and (leaves or seat != holder):
        worth -= care(game, mind, holder, _worth_to_holder(game, mind, card, holder))
    if not leaves and (seat != holder or origin == Place.STORED):
        worth += care(game, mind, seat, worth_of_owning(game, mind, card))
    if leaves and origin == Place.PILES:
        return game.piles[game.cards[card].owner].count - notes_on(game, mind, card).power // 4
    edge = notes_on(game, mind, card).power - mean_power(game, mind)
    if destination == Destination.DECK_TOP and origin != Place.DECK:
        worth += care(game, mind, seat, 2 * edge)
    elif destination == Destination.DECK_BOTTOM and origin == Place.DISCARD:
        worth += care(game, mind, seat, edge)
    elif destination == Destination.DECK_TOP:
        worth += care(game, mind, seat, edge)
    elif origin == Place.DECK and destination != Destination.HAND and not leaves:
        worth -= care(game, mind, holder, edge)
    return worth


@rule
def _worth_to_holder(game: Game, mind: Mind, card: int, holder: int) -> int:
    face = face_of(game, card)
    if face.kind == Kind.ITEM and game.cards[card].place == Place.PLAY:
        return _ONE_USE
    if holder == mind.seat:
        return worth_of_keeping(game, mind, card)
    return worth_of_owning(game, mind, card)


@rule
def _worth_of_mansion_card(game: Game, mind: Mind, card: int, destination: int, seat: int) -> int:
    face = face_of(game, card)
    origin = game.cards[card].place
    prize = _KEEPSAKE
    if face.kind == Kind.INFECTED:
        prize = style_of(game, mind).decoration_worth * face.decorations
    if destination == Destination.ATTACHED:
        return care(game, mind, seat, prize)
    if origin == Place.ATTACHED:
        return -care(game, mind, holder_of(game, card), prize)
    if origin == Place.MANSION and destination == Destination.MANSION_BOTTOM:
        # Whatever lies beneath is taken to be neither good nor bad.
        armed = mind.plan.stage == Stage.ARMED
        return -worth_of_meeting(game, mind, card, mind.plan.damage) if armed else 0
    # A Mansion with one card fewer is quicker to get through.
    return _ONE_USE if destination == Destination.OUTSIDE else 0


@rule
def worth_in_hand(game: Game, mind: Mind, card: int) -> int:
    """Roughly; for the player on turn, a plan knows better."""
    return 2 * max(1, notes_on(game, mind, card).power)


@rule
def change_hand(game: Game, mind: Mind, plan: Plan, card: int, seat: int, change: int) -> None:
    """A card joins a hand (+1) or leaves it (-1)."""
    kind = face_of(game, card).kind
    rough = worth_in_hand(game, mind, card)
    if seat != game.active or seat != mind.seat:
        plan.worth += care(game, mind, seat, change * rough)
        return
    # Among cards that this turn does not need, the weakest goes first.
    plan.worth += change * rough // 16
    if kind == Kind.AMMO:
        plan.gold += change * gold_from(game, seat, card)
        plan.ammo += change * ammo_from(game, seat, card)
    elif kind == Kind.ACTION:
        plan.action_cards += change
    elif kind == Kind.WEAPON and change > 0:
        plan.worth += rough if plan.explores > 0 else 0
    elif kind == Kind.WEAPON:
        for index in range(plan.arm_count):
            plan.arms[index].gone |= plan.arms[index].card == card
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
def worth_of_event(game: Game, mind: Mind, hook: int, seat: int, card: int) -> int:
    """Roughly, of the effects that a gain, a trash or a heal would set off."""
    if not is_live(game, hook):
        return 0
    gather(game, hook, seat, mind.reactions)
    worth = 0
    for index in range(mind.reactions.count):
        listener = mind.reactions.listeners[index]
        open_scope(game, listener, game.probe)
        game.probe.values[Variable.CARD] = card
        place = game.cards[card].place
        game.probe.values[Variable.DETAIL] = place == Place.HAND or place == Place.PLAY
        spent = is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting)
        if not spent and holds(game, game.probe, game.tables.effects[listener.effect].formula):
            worth += care(game, mind, listener.seat, mind.effect_worths[listener.effect])
    return worth


@rule
def imagine_sending(
    game: Game, mind: Mind, plan: Plan, you: int, card: int, destination: int, seat: int
) -> None:
    place = game.cards[card].place
    again = mind.walk.moved[card] == mind.walk.number
    mind.walk.moved[card] = mind.walk.number
    plan.worth += worth_of_sending(game, mind, card, destination, seat)
    if again and place == Place.HAND and destination > Destination.OUTSIDE:
        # It was only set aside.
        plan.worth -= worth_of_sending(game, mind, card, Destination.ASIDE, seat)
    elif place == Place.HAND:
        change_hand(game, mind, plan, card, game.cards[card].owner, -1)
    if destination == Destination.HAND:
        change_hand(game, mind, plan, card, seat, 1)
    if destination == Destination.TRASH:
        plan.gold += notes_on(game, mind, card).trash_gold if you == mind.seat else 0
        plan.worth += worth_of_event(game, mind, Hook.TRASHES, you, card)
    elif place == Place.PILES and destination > Destination.OUTSIDE:
        plan.worth += worth_of_event(game, mind, Hook.GAINS, seat, card)
    leave_battle(game, mind, plan, card)
