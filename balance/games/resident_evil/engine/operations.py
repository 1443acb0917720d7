"""The steps of an effect that do something."""

from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.battle_cards import (
    defeat_outright,
    is_fighting,
    pay_ammo,
    reveal,
    wield,
)
from balance.games.resident_evil.engine.combos import add_time
from balance.games.resident_evil.engine.effect_words import Hook, Operation, Variable
from balance.games.resident_evil.engine.formulas import amount_of, within_limits
from balance.games.resident_evil.engine.health import (
    change_max_health,
    credit_for,
    heal,
    hurt,
    set_health,
)
from balance.games.resident_evil.engine.history import log_event, log_in_full
from balance.games.resident_evil.engine.infection import cure, infect
from balance.games.resident_evil.engine.listeners import (
    add_lasting_effect,
    announce,
    spend,
    trigger_as,
)
from balance.games.resident_evil.engine.moves import apply_icons
from balance.games.resident_evil.engine.queries import (
    bottom_of,
    controller_of,
    design_of,
    has_battle_numbers,
    holder_of,
    is_in_use,
    is_standing,
    is_tagged,
    top_of,
    zone_at,
    zone_of,
)
from balance.games.resident_evil.engine.skills import divert, drain, expose, gain_xp
from balance.games.resident_evil.engine.stack import push
from balance.games.resident_evil.engine.state import Frame, Game, Scope, Zone
from balance.games.resident_evil.engine.tables import Step
from balance.games.resident_evil.engine.transfers import can_send, gain, send
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Counter,
    Destination,
    Event,
    Phase,
    Place,
)
from balance.games.resident_evil.engine.zones import append, draw, note_mansion_reordered

_EVERY_SEAT = (1 << NOBODY) - 1


@rule
def perform(game: Game, frame: Frame, step: Step) -> int:
    """Returns the step's result. A face-down player does nothing, but cards still move."""
    scope = frame.scope
    you = scope.values[Variable.YOU]
    amount = amount_of(game, scope, step.amount)
    if step.operation == Operation.MOVE or step.operation == Operation.GAIN:
        return _move(game, scope, step)
    if step.operation == Operation.SPEND:
        spend(game, frame)
    elif step.operation == Operation.NEW_BATCH:
        game.trash_batch += 1
    elif step.operation >= Operation.EXPOSE:
        return _divert_step(game, frame, step)
    elif not is_standing(game, you):
        return 0
    elif step.operation <= Operation.DIG:
        return _uncover(game, scope, step, amount)
    elif step.operation <= Operation.END_TURN:
        _change_turn(game, controller_of(game, you), step, amount)
    elif step.operation <= Operation.PREVENT:
        _change_health(game, scope, step, amount)
    elif step.operation <= Operation.WIELD:
        card = scope.values[step.subject]
        return card if _change_battle(game, controller_of(game, you), card, step, amount) else 0
    elif step.operation <= Operation.LEND_EFFECT:
        return _spread_effect(game, scope, step)
    elif step.operation == Operation.DRAIN:
        return _drain(game, scope.values[step.subject], amount)
    else:
        _change_mode_state(game, scope, step, amount)
    return 0


@slow_path
def _divert_step(game: Game, frame: Frame, step: Step) -> int:
    seat = frame.scope.values[step.other]
    if step.operation == Operation.EXPOSE:
        expose(game, frame, seat, step.value)
    elif step.operation == Operation.DIVERT:
        divert(game, frame.scope, seat)
    return frame.diverted_to[seat] if step.operation == Operation.DIVERTED_TO else 0


@slow_path
def _change_mode_state(game: Game, scope: Scope, step: Step, amount: int) -> None:
    you = controller_of(game, scope.values[Variable.YOU])
    if step.operation == Operation.INFECT:
        infect(game, you, amount, scope.values[Variable.THIS])
    elif step.operation == Operation.CURE:
        cure(game, you, amount, scope.values[Variable.THIS])
    elif step.operation == Operation.GAIN_XP:
        gain_xp(game, scope.values[step.other], amount)
    else:
        add_time(game, you, amount)


@slow_path
def _drain(game: Game, card: int, amount: int) -> int:
    before = game.cards[card].xp
    drain(game, card, amount)
    return card if game.cards[card].xp < before else NO_CARD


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
def _uncover(game: Game, scope: Scope, step: Step, amount: int) -> int:
    you = controller_of(game, scope.values[Variable.YOU])
    if step.operation == Operation.COIN:
        heads = below(game.chance, 2)
        log_event(game, Event.TOSSED, you, NO_CARD, heads)
        return heads
    if step.operation == Operation.DIG:
        return _dig(game, scope, step.cards.tag)
    zone = zone_at(game, you, step.value)
    if step.operation == Operation.BOTTOM:
        return bottom_of(zone)
    if step.operation == Operation.PEEK:
        _look(game, you, zone, amount, 1 << you, Event.PEEKED)
        return top_of(zone) if amount > 0 else NO_CARD
    if step.operation == Operation.SHOW:
        _look(game, you, zone, 1, _EVERY_SEAT, Event.SHOWED)
    return top_of(zone)


@rule
def _look(game: Game, you: int, zone: Zone, count: int, seats: int, event: int) -> None:
    seen = zone_of(game, you, Place.SEEN)
    seen.count = 0
    note_mansion_reordered(game)
    for depth in range(min(count, zone.count)):
        card = zone.cards[zone.count - 1 - depth]
        game.cards[card].seen_by |= seats
        append(seen, card)
        log_event(game, event, you, card, 0)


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
def _change_turn(game: Game, you: int, step: Step, amount: int) -> None:
    if step.operation == Operation.DRAW:
        draw(game, you, amount)
    elif step.operation == Operation.SKIP_TURN:
        game.players[you].skips += 1
        log_event(game, Event.WILL_SKIP, you, NO_CARD, 0)
    elif you != game.active:
        return
    elif step.operation == Operation.ADD:
        _add(game, step.value, amount)
        log_in_full(game, Event.ADDED, you, NO_CARD, amount, 0, step.value)
    elif step.operation == Operation.PAY_AMMO:
        pay_ammo(game, amount)
        log_event(game, Event.PAID_AMMO, you, NO_CARD, amount)
    elif step.operation == Operation.EXTRA_TURN:
        game.extra_turns += 1
        log_event(game, Event.EXTRA_TURN, you, NO_CARD, 0)
    else:
        game.turn.cut_short = True


@rule
def _add(game: Game, counter: int, amount: int) -> None:
    """Damage and the next hand are changes to other numbers, so only they can go below 0."""
    total = within_limits(game.turn.counters[counter] + amount)
    game.turn.counters[counter] = total if counter >= Counter.DAMAGE else max(0, total)


@rule
def _change_health(game: Game, scope: Scope, step: Step, amount: int) -> None:
    character = scope.values[step.other]
    if step.operation == Operation.PREVENT:
        _change_pending(game, game.frames[scope.values[Variable.DETAIL]], amount)
    elif not is_standing(game, character):
        return
    elif step.operation == Operation.HURT:
        hurt(game, character, amount, scope.values[Variable.THIS])
    elif step.operation == Operation.HEAL:
        heal(game, character, amount)
    elif step.operation == Operation.MAX_HEALTH:
        change_max_health(game, character, amount)
    elif amount > 0:
        set_health(game, character, amount)
    elif game.players[character].health > 0:
        _drop_to_zero(game, character, scope.values[Variable.THIS])


@slow_path
def _drop_to_zero(game: Game, seat: int, source: int) -> None:
    """Health set to 0 is no damage, so nothing prevents it."""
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
def _change_battle(game: Game, you: int, card: int, step: Step, amount: int) -> bool:
    """Returns whether it could."""
    origin = game.cards[card].place
    if step.operation == Operation.DEFEAT:
        defeat_outright(game, you, card)
        return game.cards[card].place != origin
    if step.operation == Operation.WIELD:
        if not is_in_use(game, card):
            wield(game, you, card)
        return game.cards[card].place != origin
    if step.operation == Operation.REVEAL:
        loose = origin == Place.MANSION or origin == Place.ASIDE
        if loose and design_of(game, card).from_mansion and is_fighting(game, you):
            reveal(game, card)
        return game.cards[card].place != origin
    if not has_battle_numbers(game, card):
        return False
    if step.operation == Operation.BOOST:
        game.battle_numbers[card].bonus += amount
        log_event(game, Event.BOOSTED, you, card, amount)
    elif step.operation == Operation.TOUGHEN:
        game.battle_numbers[card].toughness += amount
        log_event(game, Event.TOUGHENED, you, card, amount)
    else:
        game.battle_numbers[card].disabled = True
        log_event(game, Event.DISABLED, you, card, 0)
    return True


@rule
def _spread_effect(game: Game, scope: Scope, step: Step) -> int:
    """Returns the card copied, or the weapon lent to."""
    you = scope.values[Variable.YOU]
    source = scope.values[step.subject]
    if step.operation == Operation.ADD_LASTING:
        add_lasting_effect(game, step.value, scope)
        log_event(game, Event.LASTING_EFFECT, you, NO_CARD, step.value)
    elif source != NO_CARD and step.operation == Operation.COPY_EFFECT:
        # The copy is no card, so it cannot trash or attach itself.
        apply_icons(game, controller_of(game, you), source)
        trigger_as(game, Hook.PLAYED, controller_of(game, you), source, NO_CARD)
        return source
    elif source != NO_CARD and scope.values[step.other] != NO_CARD:
        _lend_effect(game, scope, source, scope.values[step.other])
        return scope.values[step.other]
    return NO_CARD


@rule
def _lend_effect(game: Game, scope: Scope, source: int, weapon: int) -> None:
    """For this turn, a weapon in use also has another's text."""
    game.probe = scope
    game.probe.values[Variable.THIS] = weapon
    design = design_of(game, source)
    for effect in range(design.first_effect, design.end_effect):
        if game.tables.effects[effect].places != 0:
            add_lasting_effect(game, effect, game.probe)
    trigger_as(game, Hook.USED, scope.values[Variable.YOU], source, weapon)
