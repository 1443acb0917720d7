"""Finds the effects that apply: passives to add up, and triggers to put on the stack."""

from balance.compiled.masks import has, lowest, mask_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook, Limit, Variable
from balance.resident_evil.engine.formulas import amount_of, holds
from balance.resident_evil.engine.game import Game, Listener, Listeners
from balance.resident_evil.engine.limits import MAX_LASTING, MAX_LISTENERS, MAX_SEATS, MAX_SPENT
from balance.resident_evil.engine.queries import (
    controller_of,
    design_of,
    holder_of,
    is_in_use,
    is_partner,
    is_standing,
    is_waiting,
    kind_of,
    missing_xp,
    seat_after,
    zone_of,
)
from balance.resident_evil.engine.stack import push, stop_at_limit
from balance.resident_evil.engine.state import Frame, Scope
from balance.resident_evil.engine.vocabulary import NO_CARD, NOT_LASTING, Kind, Mode, Phase, Place

# These concern one character, so they do not trigger the cards on the player's other character.
_PER_CHARACTER = mask_of(
    Hook.WOULD_HEAL, Hook.HEALS, Hook.WOULD_FALL, Hook.WOULD_TAKE_DAMAGE, Hook.TAKES_DAMAGE,
    Hook.FORBID_HEALING, Hook.FORBID_ATTACHING, Hook.IMMUNE_TO_INFECTIONS,
)  # fmt: skip
_DECK_PLACES = mask_of(Place.PLAY, Place.HAND, Place.DISCARD, Place.DECK)


@rule
def any_listened_for(game: Game, hooks: int, seat: int) -> bool:
    """A quick test, before any search, of whether a card of a seat may listen for these."""
    return (game.players[seat].listened_hooks | game.lasting_hooks) & hooks != 0


@rule
def is_listened_for(game: Game, hook: int, seat: int) -> bool:
    return any_listened_for(game, 1 << hook, seat)


@slow_path
def register_hooks(game: Game, card: int, holder: int) -> None:
    """From now on a card may be listening. A skill can be lent, and a combo is a whole team's."""
    hooks = game.cards[card].hooks
    for_all = kind_of(game, card) == Kind.SKILL or game.cards[card].place == Place.COMBO
    shared = hooks if for_all else hooks & game.tables.anyone_hooks
    for seat in range(MAX_SEATS):
        own = controller_of(game, seat) == controller_of(game, holder)
        game.players[seat].listened_hooks |= hooks if own else shared


@rule
def passive_total(game: Game, hook: int, seat: int, card: int) -> int:
    """The sum of a player's passives of one sort, as they apply to a card."""
    return _sum_passives(game, hook, seat, card) if is_listened_for(game, hook, seat) else 0


@rule
def has_passive(game: Game, hook: int, seat: int, card: int) -> bool:
    return passive_total(game, hook, seat, card) > 0


@slow_path
def _sum_passives(game: Game, hook: int, seat: int, card: int) -> int:
    list_listeners(game, hook, seat, game.scratch.passives)
    return _sum_modifiers(game, card)


@slow_path
def passive_total_in(game: Game, hook: int, seat: int, place: int, card: int) -> int:
    """The sum of the passives in one zone, whether or not its holder is standing."""
    game.scratch.passives.count = 0
    zone = zone_of(game, seat, place)
    for index in range(zone.count):
        held = zone.cards[index]
        if has(game.cards[held].hooks, hook) and missing_xp(game, held) == 0:
            _list_on_card(game, hook, seat, True, held, place, game.scratch.passives)
    return _sum_modifiers(game, card)


@rule
def _sum_modifiers(game: Game, card: int) -> int:
    total = 0
    for index in range(game.scratch.passives.count):
        listener = game.scratch.passives.listeners[index]
        open_scope(game, listener, game.scratch.scope)
        game.scratch.scope.values[Variable.CARD] = card
        total += amount_of(game, game.scratch.scope, game.tables.effects[listener.effect].formula)
    return total


@rule
def open_scope(game: Game, listener: Listener, scope: Scope) -> None:
    if listener.lasting != NOT_LASTING:
        scope.values = game.lastings[listener.lasting].scope.values
    scope.values[Variable.YOU] = listener.seat
    scope.values[Variable.SELF] = listener.body
    scope.values[Variable.THIS] = listener.card
    scope.values[Variable.PLAYER] = listener.seat


@rule
def list_listeners(game: Game, hook: int, seat: int, found: Listeners) -> None:
    """List the effects that apply when `hook` happens to a character, its own first."""
    found.count = 0
    if has(game.lasting_hooks, hook):
        _list_lasting(game, hook, seat, found)
    first = controller_of(game, seat)
    hearers = game.tables.rules.players if has(game.tables.anyone_hooks, hook) else 1
    for steps in range(hearers):
        holder = first if steps == 0 else seat_after(game, first, steps)
        while is_standing(game, holder):
            _list_in_zones(game, hook, holder, seat, found)
            holder = game.players[holder].partner


@rule
def _list_in_zones(game: Game, hook: int, holder: int, seat: int, found: Listeners) -> None:
    places = game.tables.hook_places[hook]
    while places:
        place, places = lowest(places), without_lowest(places)
        own = holder == seat or _is_shared(game, hook, holder, seat, place)
        if place == Place.SKILLS:
            _list_in_skills(game, hook, holder, own, found)
            continue
        in_teams_pile = place == Place.COMBO and not is_partner(holder)
        zone = zone_of(game, game.players[holder].team if in_teams_pile else holder, place)
        for index in range(zone.count):
            card = zone.cards[index]
            if has(game.cards[card].hooks, hook):
                _list_on_card(game, hook, holder, own, card, place, found)


@rule
def _is_shared(game: Game, hook: int, holder: int, seat: int, place: int) -> bool:
    """Whether what happens to one of a player's characters counts for the other's cards."""
    together = controller_of(game, holder) == controller_of(game, seat)
    return together and (has(_DECK_PLACES, place) or not has(_PER_CHARACTER, hook))


@slow_path
def _list_in_skills(game: Game, hook: int, holder: int, own: bool, found: Listeners) -> None:
    skills = zone_of(game, holder, Place.SKILLS)
    for index in range(skills.count):
        if missing_xp(game, skills.cards[index]) == 0:
            _list_on_card(game, hook, holder, own, skills.cards[index], Place.SKILLS, found)
    if is_listened_for(game, Hook.COPY_SKILLS, holder):
        for seat in range(game.tables.rules.players):
            _list_copied_skills(game, hook, holder, own, seat, found)


@rule
def _list_copied_skills(
    game: Game, hook: int, holder: int, own: bool, seat: int, found: Listeners
) -> None:
    """A skill that copies its player's others keeps the copies, or in a team, lends them."""
    player = game.players[seat]
    copier = NO_CARD
    for index in range(player.skill_count):
        skill = player.skills[index].card
        if _is_working(game, skill) and has(game.cards[skill].hooks, Hook.COPY_SKILLS):
            copier = skill
    lends = game.tables.rules.mode == Mode.MERCENARY
    teammate = holder != seat and not is_partner(holder) and has(player.allies, holder)
    if copier == NO_CARD or not (teammate if lends else game.cards[copier].owner == holder):
        return
    for index in range(player.skill_count):
        skill = player.skills[index].card
        if skill != copier and _is_working(game, skill):
            first = found.count
            _list_on_card(game, hook, holder, own, skill, Place.SKILLS, found)
            for added in range(first, found.count):
                found.listeners[added].card = skill if lends else copier


@rule
def _is_working(game: Game, skill: int) -> bool:
    in_play = game.cards[skill].place == Place.SKILLS
    return in_play and is_standing(game, game.cards[skill].owner) and missing_xp(game, skill) == 0


@rule
def _list_lasting(game: Game, hook: int, seat: int, found: Listeners) -> None:
    for index in range(game.lasting_count):
        lasting = game.lastings[index]
        effect = game.tables.effects[lasting.effect]
        body = lasting.scope.values[Variable.SELF]
        own = (
            body == seat if has(_PER_CHARACTER, hook) else lasting.seat == controller_of(game, seat)
        )
        hears = effect.hook == hook and (own or effect.hears_anyone)
        card = lasting.scope.values[Variable.THIS]
        lent_to_idle_weapon = effect.places == 1 << Place.WEAPONS and not is_in_use(game, card)
        if hears and not lasting.spent and not lent_to_idle_weapon:
            _add_listener(game, found, lasting.effect, body, card, index)


@rule
def _list_on_card(
    game: Game, hook: int, hearer: int, own: bool, card: int, place: int, found: Listeners
) -> None:
    design = design_of(game, card)
    # The Infected can use only Infection cards, and nobody else can.
    if game.players[hearer].turned != (design.kind == Kind.INFECTION) and has(_DECK_PLACES, place):
        return
    for number in range(design.first_effect, design.end_effect):
        effect = game.tables.effects[number]
        hears = effect.hook == hook and has(effect.places, place) and (own or effect.hears_anyone)
        if hears and effect.level <= game.players[hearer].level:
            # A weapon in use lies in another place too, and must count once.
            as_weapon = has(effect.places, Place.WEAPONS) and is_in_use(game, card)
            if place == Place.WEAPONS or not as_weapon:
                _add_listener(game, found, number, hearer, card, NOT_LASTING)


@rule
def _add_listener(
    game: Game, found: Listeners, effect: int, body: int, card: int, lasting: int
) -> None:
    if found.count == MAX_LISTENERS:
        # A bot that is only weighing up a choice must not end the game.
        if not is_waiting(game):
            stop_at_limit(game)
        return
    listener = found.listeners[found.count]
    found.count += 1
    listener.effect = effect
    listener.seat = controller_of(game, body)
    listener.body = body
    listener.card = card
    listener.lasting = lasting


@rule
def announce(game: Game, hook: int, seat: int, card: int, detail: int) -> None:
    """Put every effect that an event triggers on the stack."""
    if is_listened_for(game, hook, seat):
        _push_listeners(game, hook, seat, card, detail)


@slow_path
def _push_listeners(game: Game, hook: int, seat: int, card: int, detail: int) -> None:
    list_listeners(game, hook, seat, game.scratch.triggers)
    for index in range(game.scratch.triggers.count - 1, -1, -1):
        scope = push_listener(game, game.scratch.triggers.listeners[index]).scope
        scope.values[Variable.PLAYER] = seat
        scope.values[Variable.CARD] = card
        scope.values[Variable.DETAIL] = detail


@rule
def push_listener(game: Game, listener: Listener) -> Frame:
    frame = push(game, Phase.START_EFFECT, listener.seat, listener.card)
    frame.effect = listener.effect
    frame.lasting = listener.lasting
    open_scope(game, listener, frame.scope)
    return frame


@rule
def trigger(game: Game, hook: int, seat: int, card: int) -> None:
    """Put a card's own effects for something that happens to it on the stack."""
    if has(game.cards[card].hooks, hook):
        trigger_as(game, hook, seat, card, card)


@slow_path
def trigger_as(game: Game, hook: int, seat: int, source: int, card: int) -> None:
    """Run the text of `source` as though `card` had it."""
    design = design_of(game, source)
    for number in range(design.end_effect - 1, design.first_effect - 1, -1):
        if game.tables.effects[number].hook == hook:
            frame = push(game, Phase.START_EFFECT, seat, card)
            frame.effect = number
            frame.lasting = NOT_LASTING
            frame.scope.values[Variable.YOU] = seat
            frame.scope.values[Variable.SELF] = seat
            frame.scope.values[Variable.THIS] = card
            frame.scope.values[Variable.PLAYER] = holder_of(game, card)


@rule
def add_lasting_effect(game: Game, effect: int, scope: Scope) -> None:
    """Keep an effect listening, with the variables of the one that set it up."""
    if game.lasting_count == MAX_LASTING:
        stop_at_limit(game)
        return
    lasting = game.lastings[game.lasting_count]
    game.lasting_count += 1
    game.lasting_hooks |= 1 << game.tables.effects[effect].hook
    lasting.effect = effect
    lasting.seat = controller_of(game, scope.values[Variable.YOU])
    lasting.spent = False
    lasting.scope = scope
    if controller_of(game, scope.values[Variable.SELF]) != scope.values[Variable.YOU]:
        lasting.scope.values[Variable.SELF] = scope.values[Variable.YOU]


@rule
def _spender(limit: int, seat: int, card: int) -> int:
    """A lent skill can be used once by each player."""
    return seat if limit == Limit.PER_PLAYER else seat + MAX_SEATS * card


@rule
def is_spent(game: Game, effect: int, seat: int, card: int, lasting: int) -> bool:
    limit = game.tables.effects[effect].limit
    if limit == Limit.NONE:
        return False
    if lasting != NOT_LASTING:
        return game.lastings[lasting].spent
    holder = _spender(limit, seat, card)
    for index in range(game.spent_count):
        if game.spent[index].effect == effect and game.spent[index].holder == holder:
            return True
    return False


@rule
def spend(game: Game, frame: Frame) -> None:
    if frame.lasting != NOT_LASTING:
        game.lastings[frame.lasting].spent = True
    elif game.spent_count == MAX_SPENT:
        stop_at_limit(game)
    else:
        limit = game.tables.effects[frame.effect].limit
        game.spent[game.spent_count].effect = frame.effect
        game.spent[game.spent_count].holder = _spender(limit, frame.seat, frame.card)
        game.spent_count += 1


@rule
def list_abilities(game: Game, found: Listeners) -> None:
    """List the effects that the active player has for their turn, usable or not."""
    found.count = 0
    if is_listened_for(game, Hook.ACTIVATED, game.active):
        list_listeners(game, Hook.ACTIVATED, game.active, found)


@rule
def is_ready(game: Game, listener: Listener) -> bool:
    """Whether an effect that needs no event could start now."""
    if is_spent(game, listener.effect, listener.seat, listener.card, listener.lasting):
        return False
    open_scope(game, listener, game.scratch.scope)
    game.scratch.scope.values[Variable.CARD] = NO_CARD
    return holds(game, game.scratch.scope, game.tables.effects[listener.effect].formula)
