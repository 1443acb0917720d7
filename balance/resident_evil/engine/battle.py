"""An Explore, phase by phase. Each phase names the next, then puts effects on the stack."""

from balance.compiled.masks import has, mask_of
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.attacks import counterattack, hit_character
from balance.resident_evil.engine.battle_cards import (
    announce_end_of_battle,
    defeat,
    pay_for_weapon,
    reveal,
    trigger_weapon,
)
from balance.resident_evil.engine.combat import (
    LEAST_X,
    ammo_needed,
    can_be_beaten,
    declare,
    reset_battle_numbers,
    total_ammo_needed,
    update_battle,
)
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import hurt
from balance.resident_evil.engine.history import log_event, log_in_full
from balance.resident_evil.engine.listeners import announce, has_passive, passive_total, trigger
from balance.resident_evil.engine.queries import (
    bottom_of,
    design_of,
    holder_of,
    is_standing,
    top_of,
    zone_of,
)
from balance.resident_evil.engine.questions import ask, ask_number, take_answer
from balance.resident_evil.engine.skills import gain_xp
from balance.resident_evil.engine.stack import is_due, pop, push
from balance.resident_evil.engine.state import Frame, Zone
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Counter,
    Event,
    Mode,
    Phase,
    Place,
)
from balance.resident_evil.engine.zones import add_to_list, bury_all, move

_PREPARING = mask_of(Phase.CHOOSE_WEAPONS, Phase.SET_X, Phase.LEAD, Phase.DECLARE)
_AFTER_THE_STRIKE = mask_of(Phase.AFTER_STRIKE, Phase.CLEAR_FOES, Phase.END_BATTLE)
_FINISHING = mask_of(Phase.STRIKE) | _AFTER_THE_STRIKE


@rule
def explore(game: Game, target_card: int) -> None:
    """Spend an Explore on attacking a card, or on the Mansion if that is NO_CARD."""
    game.turn.counters[Counter.EXPLORES] -= 1
    game.turn.explored += 1
    battle = game.battle
    battle.target_card = target_card
    battle.target = holder_of(game, target_card) if target_card != NO_CARD else NOBODY
    battle.leader = game.active
    game.turn.attacks += battle.target != NOBODY
    game.history.attacks += battle.target != NOBODY
    game.history.explores += battle.target == NOBODY
    battle.open = True
    battle.armed = False
    battle.settled = False
    battle.ended = False
    battle.reveals = 0
    battle.foe_damage = 0
    event = Event.EXPLORED if target_card == NO_CARD else Event.ATTACKED
    log_event(game, event, game.active, target_card, 0)
    push(game, Phase.CHOOSE_WEAPONS, game.active, NO_CARD)
    announce(game, Hook.ANNOUNCES, game.active, NO_CARD, 0)


@rule
def run_battle(game: Game, frame: Frame) -> None:
    cut_off = game.battle.ended or not is_standing(game, frame.seat)
    if cut_off and not has(_AFTER_THE_STRIKE, frame.phase):
        frame.phase = Phase.CLEAR_FOES
    depth = game.depth
    if has(_PREPARING, frame.phase):
        _prepare(game, frame, depth)
    if is_due(game, frame, depth, Phase.REVEAL):
        _reveal_next(game, frame)
    if is_due(game, frame, depth, Phase.SETTLE):
        _settle(game, frame)
    if is_due(game, frame, depth, Phase.HIT_CHARACTER):
        hit_character(game, frame)
    elif is_due(game, frame, depth, Phase.COUNTERATTACK):
        counterattack(game, frame)
    if has(_FINISHING, frame.phase):
        _finish(game, frame, depth)


@rule
def _prepare(game: Game, frame: Frame, depth: int) -> None:
    if frame.phase == Phase.CHOOSE_WEAPONS:
        _choose_weapons(game, frame)
    if is_due(game, frame, depth, Phase.SET_X):
        _set_x(game, frame)
    if is_due(game, frame, depth, Phase.LEAD):
        _choose_leader(game, frame)
    if is_due(game, frame, depth, Phase.DECLARE):
        _declare_explores(game, frame)


@rule
def _finish(game: Game, frame: Frame, depth: int) -> None:
    if is_due(game, frame, depth, Phase.STRIKE):
        frame.phase = Phase.AFTER_STRIKE
        hurt(game, _standing_leader(game), frame.amount, frame.card)
    if is_due(game, frame, depth, Phase.AFTER_STRIKE):
        _after_strike(game, frame)
    if is_due(game, frame, depth, Phase.CLEAR_FOES):
        _clear_foes(game, frame)
    if is_due(game, frame, depth, Phase.END_BATTLE):
        _end_battle(game, frame)


@rule
def _standing_leader(game: Game) -> int:
    """Whoever leads takes the whole strike. A Partner may have died on the way."""
    if not is_standing(game, game.battle.leader):
        game.battle.leader = game.active
    return game.battle.leader


@rule
def _choose_weapons(game: Game, frame: Frame) -> None:
    if game.question.answered:
        card = take_answer(game)
        if card == NO_CARD:
            frame.phase = Phase.SET_X
            return
        declare(game, card)
    ask(game, Ask.WEAPON, frame.seat)


@rule
def _set_x(game: Game, frame: Frame) -> None:
    weapons = zone_of(game, frame.seat, Place.WEAPONS)
    for index in range(weapons.count):
        card = weapons.cards[index]
        if design_of(game, card).x_limit > 0 and game.battle_numbers[card].x == 0:
            if not game.question.answered:
                ask_number(game, Ask.X, frame.seat, LEAST_X, highest_x(game, card))
                return
            game.battle_numbers[card].x = take_answer(game)
    if game.players[frame.seat].partner == NOBODY:
        _use_weapons(game, frame)
    else:
        frame.phase = Phase.LEAD


@rule
def _choose_leader(game: Game, frame: Frame) -> None:
    if not game.question.answered:
        ask_number(game, Ask.PARTNER_LEADS, frame.seat, 0, 1)
        return
    if take_answer(game):
        game.battle.leader = game.players[frame.seat].partner
        log_event(game, Event.LED, game.battle.leader, NO_CARD, 0)
    _use_weapons(game, frame)


@rule
def highest_x(game: Game, card: int) -> int:
    """The most that a declared X weapon can be given, once the others are paid for."""
    uses = game.battle_numbers[card].uses
    others = total_ammo_needed(game) - uses * ammo_needed(game, card)
    spare = (game.turn.counters[Counter.AMMO] - others) // uses
    affordable = spare - passive_total(game, Hook.AMMO_NEEDED, game.active, card)
    return max(LEAST_X, min(design_of(game, card).x_limit, affordable))


@slow_path
def _use_weapons(game: Game, frame: Frame) -> None:
    """Weapons' effects run in the order declared, and then those for exploring."""
    frame.phase = Phase.DECLARE
    game.battle.armed = True
    weapons = zone_of(game, frame.seat, Place.WEAPONS)
    announce(game, Hook.EXPLORES, game.active, NO_CARD, 0)
    for index in range(weapons.count - 1, -1, -1):
        card = weapons.cards[index]
        game.battle_numbers[card].ammo = ammo_needed(game, card)
        trigger_weapon(game, card, game.cards[card].place == Place.HAND)
    for index in range(weapons.count):
        pay_for_weapon(game, weapons.cards[index])


@rule
def _declare_explores(game: Game, frame: Frame) -> None:
    if game.battle.target_card != NO_CARD:
        _begin_attack(game, frame)
        return
    most = min(1 + game.turn.counters[Counter.EXPLORES], game.mansion.count)
    count = 1
    if most > 1 and not game.tables.rules.explores_may_be_added:
        if not game.question.answered:
            update_battle(game)
            ask_number(game, Ask.EXPLORES, frame.seat, 1, most)
            return
        count = take_answer(game)
    game.turn.counters[Counter.EXPLORES] -= count - 1
    game.battle.reveals_left = count
    game.battle.explores_kept = game.turn.counters[Counter.EXPLORES]
    frame.phase = Phase.REVEAL
    if game.tables.rules.skills:
        _earn_xp(game, frame.seat)


@slow_path
def _earn_xp(game: Game, seat: int) -> None:
    gain_xp(game, seat, 1)
    gain_xp(game, game.players[seat].partner, 1)


@slow_path
def _begin_attack(game: Game, frame: Frame) -> None:
    """An attack reveals nothing. Only in Versus does it earn XP."""
    battle = game.battle
    if game.tables.rules.mode == Mode.VERSUS:
        _earn_xp(game, frame.seat)
    if battle.target != NOBODY:
        frame.phase = Phase.HIT_CHARACTER
        # The defender sees what each weapon would deal.
        update_battle(game)
        announce(game, Hook.ATTACKED, battle.target, NO_CARD, frame.seat)
        return
    frame.phase = Phase.SETTLE
    battle.reveals = 1
    move(game, battle.target_card, frame.seat, Place.FOES)
    reset_battle_numbers(game, battle.target_card)
    announce(game, Hook.FIGHTS, frame.seat, NO_CARD, 0)


@rule
def _reveal_next(game: Game, frame: Frame) -> None:
    battle = game.battle
    if battle.reveals_left == 0 and _may_add_explore(game):
        if not game.question.answered:
            update_battle(game)
            ask_number(game, Ask.ANOTHER_REVEAL, frame.seat, 0, 1)
            return
        battle.reveals_left = take_answer(game)
        game.turn.counters[Counter.EXPLORES] -= battle.reveals_left
    if battle.reveals_left > 0 and game.mansion.count > 0:
        battle.reveals_left -= 1
        battle.reveals += 1
        from_bottom = has_passive(game, Hook.EXPLORE_FROM_BOTTOM, frame.seat, NO_CARD)
        reveal(game, bottom_of(game.mansion) if from_bottom else top_of(game.mansion))
        return
    frame.phase = Phase.SETTLE
    if zone_of(game, frame.seat, Place.FOES).count > 0:
        announce(game, Hook.FIGHTS, frame.seat, NO_CARD, 0)


@rule
def _may_add_explore(game: Game) -> bool:
    """An Explore granted in mid-battle may always join it."""
    kept = 0 if game.tables.rules.explores_may_be_added else game.battle.explores_kept
    return game.turn.counters[Counter.EXPLORES] > kept and game.mansion.count > 0


@rule
def _settle(game: Game, frame: Frame) -> None:
    """The foes stand or fall together."""
    update_battle(game)
    battle = game.battle
    battle.settled = True
    frame.phase = Phase.STRIKE
    frame.amount = 0
    foes = zone_of(game, frame.seat, Place.FOES)
    if foes.count > 0:
        log_in_full(game, Event.FOUGHT, frame.seat, NO_CARD, battle.damage, battle.foe_health, 0)
    game.turn.revealed_health += battle.foe_health
    game.history.damage += battle.damage
    for index in range(foes.count - 1, -1, -1):
        card = foes.cards[index]
        if battle.damage >= battle.foe_health and can_be_beaten(game, card):
            defeat(game, frame.seat, card)
            continue
        # The hardest hitter gets the blame for a fall.
        if (
            frame.amount == 0
            or game.battle_numbers[card].damage > game.battle_numbers[frame.card].damage
        ):
            frame.card = card
        frame.amount += game.battle_numbers[card].damage
        trigger(game, Hook.SURVIVES, frame.seat, card)


@rule
def _after_strike(game: Game, frame: Frame) -> None:
    frame.phase = Phase.CLEAR_FOES
    if not is_standing(game, game.battle.leader):
        foes = zone_of(game, frame.seat, Place.FOES)
        for index in range(foes.count):
            trigger(game, Hook.KILLS, frame.seat, foes.cards[index])


@rule
def _clear_foes(game: Game, frame: Frame) -> None:
    frame.phase = Phase.END_BATTLE
    bury_all(game, zone_of(game, frame.seat, Place.FOUND))
    if game.tables.rules.infected_stay:
        _leave_face_up(game, zone_of(game, frame.seat, Place.FOES))
    bury_all(game, zone_of(game, frame.seat, Place.FOES))
    announce_end_of_battle(game)


@slow_path
def _leave_face_up(game: Game, foes: Zone) -> None:
    while foes.count > 0:
        log_event(game, Event.LEFT_FACE_UP, game.active, top_of(foes), 0)
        move(game, top_of(foes), 0, Place.LURKING)


@rule
def _end_battle(game: Game, frame: Frame) -> None:
    weapons = zone_of(game, frame.seat, Place.WEAPONS)
    for index in range(weapons.count):
        for _ in range(game.battle_numbers[weapons.cards[index]].uses):
            add_to_list(game, frame.seat, Place.USED, weapons.cards[index])
    weapons.count = 0
    game.battle.open = False
    game.battle.target = NOBODY
    game.battle.number += 1
    pop(game)
