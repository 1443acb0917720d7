"""The steps of an effect that do something."""

from balance.compiled.masks import has
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.battle_cards import (
    defeat_outright,
    is_fighting,
    pay_ammo,
    reveal,
    wield,
)
from balance.resident_evil.engine.combos import add_time
from balance.resident_evil.engine.effect_words import Hook, Operation, Variable
from balance.resident_evil.engine.formulas import amount_of, within_limits
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import (
    change_max_health,
    credit_for,
    heal,
    hurt,
    set_health,
)
from balance.resident_evil.engine.history import log_event, log_in_full
from balance.resident_evil.engine.infection import cure, infect
from balance.resident_evil.engine.listeners import add_lasting_effect, announce, spend, trigger_as
from balance.resident_evil.engine.moves import apply_icons, play_by_effect
from balance.resident_evil.engine.queries import (
    bottom_of,
    controller_of,
    design_of,
    has_battle_numbers,
    holder_of,
    is_held,
    is_in_use,
    is_standing,
    is_tagged,
    top_of,
    zone_at,
    zone_of,
)
from balance.resident_evil.engine.skills import divert, drain, expose, gain_xp
from balance.resident_evil.engine.stack import push
from balance.resident_evil.engine.state import Frame, Scope
from balance.resident_evil.engine.tables import Step
from balance.resident_evil.engine.transfers import can_send, gain, send
from balance.resident_evil.engine.vocabulary import (
    EVERY_SEAT,
    NO_CARD,
    NOBODY,
    SIGNED_COUNTERS,
    Destination,
    Event,
    Phase,
    Place,
)
from balance.resident_evil.engine.zones import append, draw, is_listed, note_mansion_reordered


@rule
def perform(game: Game, frame: Frame, step: Step) -> int:
    """Returns the step's result. A face-down player does nothing, but cards still move."""
    scope, operation = frame.scope, step.operation
    amount = amount_of(game, scope, step.amount)
    if operation == Operation.MOVE or operation == Operation.GAIN:
        return _move(game, scope, step)
    if operation == Operation.SPEND:
        spend(game, frame)
    elif operation == Operation.NEW_BATCH:
        game.trash_batch += 1
    elif operation == Operation.EXPOSE:
        expose(game, frame, scope.values[step.other], step.value)
    elif operation == Operation.DIVERT:
        divert(game, scope, scope.values[step.other])
    elif operation == Operation.DIVERTED_TO:
        return frame.diverted_to[scope.values[step.other]]
    elif is_standing(game, scope.values[Variable.YOU]):
        return _perform_standing(game, scope, step, amount)
    return 0


@rule
def _perform_standing(game: Game, scope: Scope, step: Step, amount: int) -> int:
    """One branch for each operation. LLVM turns them into a jump table."""
    operation, this = step.operation, scope.values[Variable.THIS]
    you = controller_of(game, scope.values[Variable.YOU])
    card, other = scope.values[step.subject], scope.values[step.other]
    # Hidden things.
    if operation == Operation.COIN:
        return _toss(game, you)
    elif operation == Operation.TOP:
        return top_of(zone_at(game, you, step.value))
    elif operation == Operation.BOTTOM:
        return bottom_of(zone_at(game, you, step.value))
    elif operation == Operation.PEEK:
        return _look(game, you, step.value, amount, 1 << you, Event.PEEKED)
    elif operation == Operation.SHOW:
        return _look(game, you, step.value, 1, EVERY_SEAT, Event.SHOWED)
    elif operation == Operation.DIG:
        return _dig(game, scope, step.cards.tag)
    # The turn.
    elif operation == Operation.DRAW:
        draw(game, you, amount)
    elif operation == Operation.SKIP_TURN:
        game.players[you].skips += 1
        log_event(game, Event.WILL_SKIP, you, NO_CARD, 0)
    elif operation == Operation.ADD and you == game.active:
        _add(game, step.value, amount)
    elif operation == Operation.PAY_AMMO and you == game.active:
        pay_ammo(game, amount)
        log_event(game, Event.PAID_AMMO, you, NO_CARD, amount)
    elif operation == Operation.EXTRA_TURN and you == game.active:
        game.extra_turns += 1
        log_event(game, Event.EXTRA_TURN, you, NO_CARD, 0)
    elif operation == Operation.END_TURN and you == game.active:
        game.turn.cut_short = True
    # Health.
    elif operation == Operation.HURT:
        hurt(game, other, amount, this)
    elif operation == Operation.HEAL and is_standing(game, other):
        heal(game, other, amount)
    elif operation == Operation.SET_HEALTH and is_standing(game, other):
        _set_health(game, other, amount, this)
    elif operation == Operation.MAX_HEALTH and is_standing(game, other):
        change_max_health(game, other, amount)
    elif operation == Operation.PREVENT:
        _change_pending(game, game.frames[scope.values[Variable.DETAIL]], amount)
    # Battle. Each returns its card, if it could act on it.
    elif operation == Operation.BOOST and has_battle_numbers(game, card):
        game.battle_numbers[card].bonus += amount
        log_event(game, Event.BOOSTED, you, card, amount)
        return card
    elif operation == Operation.TOUGHEN and has_battle_numbers(game, card):
        game.battle_numbers[card].toughness += amount
        log_event(game, Event.TOUGHENED, you, card, amount)
        return card
    elif operation == Operation.DISABLE and has_battle_numbers(game, card):
        game.battle_numbers[card].disabled = True
        log_event(game, Event.DISABLED, you, card, 0)
        return card
    elif operation == Operation.DEFEAT:
        return _defeat(game, you, card)
    elif operation == Operation.REVEAL:
        return _reveal(game, you, card)
    elif operation == Operation.WIELD:
        return _wield(game, you, card)
    # Effects.
    elif operation == Operation.ADD_LASTING:
        add_lasting_effect(game, step.value, scope)
        log_event(game, Event.LASTING_EFFECT, scope.values[Variable.YOU], NO_CARD, step.value)
    elif operation == Operation.COPY_EFFECT and card != NO_CARD:
        # The copy is no card, so it cannot trash or attach itself.
        apply_icons(game, you, card)
        trigger_as(game, Hook.PLAYED, you, card, NO_CARD)
        return card
    elif operation == Operation.LEND_EFFECT and card != NO_CARD and other != NO_CARD:
        _lend_effect(game, scope, card, other)
        return other
    elif operation == Operation.PLAY_CARD and you == game.active:
        return play_by_effect(game, card)
    elif operation == Operation.STAY:
        return _stay(game, you, card)
    elif operation == Operation.CANCEL:
        action = game.frames[scope.values[Variable.DETAIL]]
        action.amount = False
        log_event(game, Event.CANCELLED, you, action.card, 0)
    # The other modes.
    elif operation == Operation.INFECT:
        infect(game, you, amount, this)
    elif operation == Operation.CURE:
        cure(game, you, amount, this)
    elif operation == Operation.GAIN_XP:
        gain_xp(game, other, amount)
    elif operation == Operation.DRAIN:
        return drain(game, card, amount)
    elif operation == Operation.ADD_TIME:
        add_time(game, you, amount)
    return 0


@rule
def receiver_of(game: Game, scope: Scope, step: Step) -> int:
    """Unless a step names a player, a card stays its holder's; one that has none becomes yours."""
    if step.other != Variable.UNUSED:
        seat = scope.values[step.other]
        return seat if step.value == Destination.ATTACHED else controller_of(game, seat)
    holder = holder_of(game, scope.values[step.subject])
    stays = holder != NOBODY and step.value != Destination.TRASH
    return controller_of(game, holder if stays else scope.values[Variable.YOU])


@rule
def _move(game: Game, scope: Scope, step: Step) -> int:
    card = scope.values[step.subject]
    seat = receiver_of(game, scope, step)
    if not can_send(game, card, step.value, seat):
        return NO_CARD
    taken = step.value == Destination.DISCARD or step.value == Destination.HAND
    if step.operation == Operation.GAIN or (taken and game.cards[card].place == Place.PILES):
        gain(game, seat, card, step.value)
    else:
        send(game, controller_of(game, scope.values[Variable.YOU]), card, step.value, seat)
    return card


@rule
def _toss(game: Game, you: int) -> int:
    heads = below(game.chance, 2)
    log_event(game, Event.TOSSED, you, NO_CARD, heads)
    return heads


@rule
def _look(game: Game, you: int, place: int, count: int, seats: int, event: int) -> int:
    """Shows the top cards of a pile to a mask of seats. Returns the first."""
    zone, seen = zone_at(game, you, place), zone_of(game, you, Place.SEEN)
    seen.count = 0
    note_mansion_reordered(game)
    for depth in range(min(count, zone.count)):
        card = zone.cards[zone.count - 1 - depth]
        game.cards[card].seen_by |= seats
        append(seen, card)
        log_event(game, event, you, card, 0)
    return top_of(zone) if count > 0 else NO_CARD


@rule
def _dig(game: Game, scope: Scope, tag: int) -> int:
    """Discard from the deck up to the first match. An emptied deck is not reshuffled."""
    you = controller_of(game, scope.values[Variable.YOU])
    deck = zone_of(game, you, Place.DECK)
    scope.values[Variable.FLIPPED] = 0
    while deck.count > 0:
        card = top_of(deck)
        send(game, you, card, Destination.DISCARD, you)
        scope.values[Variable.FLIPPED] += 1
        if is_tagged(game, card, tag):
            return card
    return NO_CARD


@rule
def _add(game: Game, counter: int, amount: int) -> None:
    total = within_limits(game.turn.counters[counter] + amount)
    game.turn.counters[counter] = total if has(SIGNED_COUNTERS, counter) else max(0, total)
    log_in_full(game, Event.ADDED, game.active, NO_CARD, amount, 0, counter)


@slow_path
def _set_health(game: Game, seat: int, health: int, source: int) -> None:
    """Health set to 0 is no damage, so nothing prevents it."""
    if health > 0:
        set_health(game, seat, health)
    elif game.players[seat].health > 0:
        game.players[seat].health = 0
        log_event(game, Event.HEALED, seat, NO_CARD, 0)
        push(game, Phase.FALL, seat, source).credit = credit_for(game, source, seat)
        announce(game, Hook.WOULD_FALL, seat, source, 0)


@rule
def _change_pending(game: Game, pending: Frame, less: int) -> None:
    event = Event.STRENGTHENED if pending.phase == Phase.APPLY_HEAL else Event.PREVENTED
    log_event(game, event, pending.seat, NO_CARD, min(less, pending.amount))
    pending.amount = max(0, within_limits(pending.amount - less))


@rule
def _defeat(game: Game, you: int, card: int) -> int:
    origin = game.cards[card].place
    defeat_outright(game, you, card)
    return card if game.cards[card].place != origin else NO_CARD


@rule
def _reveal(game: Game, you: int, card: int) -> int:
    origin = game.cards[card].place
    loose = origin == Place.MANSION or origin == Place.ASIDE
    if not (loose and design_of(game, card).from_mansion and is_fighting(game, you)):
        return NO_CARD
    reveal(game, card)
    return card


@rule
def _wield(game: Game, you: int, card: int) -> int:
    origin = game.cards[card].place
    if not is_in_use(game, card):
        wield(game, you, card)
    return card if game.cards[card].place != origin else NO_CARD


@slow_path
def _stay(game: Game, you: int, card: int) -> int:
    if not is_held(game, card, game.active, Place.PLAY):
        return NO_CARD
    if not is_listed(game.staying, card):
        append(game.staying, card)
        log_event(game, Event.STAYS, you, card, 0)
    return card


@rule
def _lend_effect(game: Game, scope: Scope, source: int, weapon: int) -> None:
    """For this turn, a weapon in use also has another's text."""
    game.scratch.scope = scope
    game.scratch.scope.values[Variable.THIS] = weapon
    design = design_of(game, source)
    for effect in range(design.first_effect, design.end_effect):
        if game.tables.effects[effect].places != 0:
            add_lasting_effect(game, effect, game.scratch.scope)
    trigger_as(game, Hook.USED, scope.values[Variable.YOU], source, weapon)
