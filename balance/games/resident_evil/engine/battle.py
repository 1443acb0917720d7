"""An Explore, phase by phase. Each phase names the next, then puts effects on the stack."""

from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.engine.attacks import clash, riposte
from balance.games.resident_evil.engine.combat import (
    LEAST_X,
    ammo_needed,
    can_be_beaten,
    can_declare,
    declare,
    enlist,
    tally,
    total_ammo_needed,
)
from balance.games.resident_evil.engine.encounters import (
    announce_end_of_battle,
    defeat,
    fire,
    lay_down,
    reveal,
)
from balance.games.resident_evil.engine.health import hurt
from balance.games.resident_evil.engine.listeners import announce, is_on, stat, trigger
from balance.games.resident_evil.engine.log import note, note_in_full
from balance.games.resident_evil.engine.queries import (
    bottom_of,
    face_of,
    holder_of,
    is_standing,
    top_of,
    zone_of,
)
from balance.games.resident_evil.engine.questions import (
    ask,
    ask_number,
    refuse,
    take_answer,
    take_number,
)
from balance.games.resident_evil.engine.skills import gain_xp
from balance.games.resident_evil.engine.stack import is_due, pop, push
from balance.games.resident_evil.engine.state import Frame, Game, Zone
from balance.games.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Counter,
    Happening,
    Hook,
    Mode,
    Phase,
    Place,
)
from balance.games.resident_evil.engine.zones import bury_all, move, remember


@rule
def explore(game: Game, aim: int) -> None:
    """Spend an Explore on the Mansion, or with a card to aim at, on an attack."""
    game.turn.counters[Counter.EXPLORES] -= 1
    game.turn.explored += 1
    battle = game.battle
    battle.aim = aim
    battle.target = holder_of(game, aim) if aim != NO_CARD else NOBODY
    battle.leader = game.active
    game.turn.attacks += battle.target != NOBODY
    game.attacks += battle.target != NOBODY
    game.explores += battle.target == NOBODY
    battle.open = True
    battle.armed = False
    battle.settled = False
    battle.ended = False
    battle.reveals = 0
    battle.foe_damage = 0
    note(game, Happening.EXPLORED if aim == NO_CARD else Happening.ATTACKED, game.active, aim, 0)
    push(game, Phase.ARM, game.active, NO_CARD)
    announce(game, Hook.ANNOUNCES, game.active, NO_CARD, 0)


@rule
def run_battle(game: Game, frame: Frame) -> None:
    cut_off = game.battle.ended or not is_standing(game, frame.seat)
    if cut_off and frame.phase < Phase.AFTER_STRIKE:
        frame.phase = Phase.RETREAT
    depth = game.depth
    if frame.phase <= Phase.DECLARE:
        _prepare(game, frame, depth)
    if is_due(game, frame, depth, Phase.REVEAL):
        _reveal_next(game, frame)
    if is_due(game, frame, depth, Phase.SETTLE):
        _settle(game, frame)
    if is_due(game, frame, depth, Phase.CLASH):
        clash(game, frame)
    elif is_due(game, frame, depth, Phase.RIPOSTE):
        riposte(game, frame)
    if frame.phase >= Phase.STRIKE:
        _wind_up(game, frame, depth)


@rule
def _prepare(game: Game, frame: Frame, depth: int) -> None:
    if frame.phase == Phase.ARM:
        _arm(game, frame)
    if is_due(game, frame, depth, Phase.SET_X):
        _set_x(game, frame)
    if is_due(game, frame, depth, Phase.LEAD):
        _choose_leader(game, frame)
    if is_due(game, frame, depth, Phase.DECLARE):
        _declare_explores(game, frame)


@rule
def _wind_up(game: Game, frame: Frame, depth: int) -> None:
    if is_due(game, frame, depth, Phase.STRIKE):
        frame.phase = Phase.AFTER_STRIKE
        hurt(game, _front(game), frame.amount, frame.card)
    if is_due(game, frame, depth, Phase.AFTER_STRIKE):
        _after_strike(game, frame)
    if is_due(game, frame, depth, Phase.RETREAT):
        _retreat(game, frame)
    if is_due(game, frame, depth, Phase.END_BATTLE):
        _end_battle(game, frame)


@rule
def _front(game: Game) -> int:
    """Whoever leads takes the whole strike. A Partner may have died on the way."""
    if not is_standing(game, game.battle.leader):
        game.battle.leader = game.active
    return game.battle.leader


@rule
def _arm(game: Game, frame: Frame) -> None:
    if game.question.answered:
        card = take_answer(game)
        if card == NO_CARD:
            frame.phase = Phase.SET_X
            return
        if not can_declare(game, card):
            refuse(game)
            return
        declare(game, card)
    ask(game, Ask.WEAPON, frame.seat)


@rule
def _set_x(game: Game, frame: Frame) -> None:
    weapons = zone_of(game, frame.seat, Place.WEAPONS)
    for index in range(weapons.count):
        card = weapons.cards[index]
        if face_of(game, card).x_limit > 0 and game.fighters[card].x == 0:
            if not game.question.answered:
                ask_number(game, Ask.X, frame.seat, LEAST_X, highest_x(game, card))
                return
            game.fighters[card].x = take_number(game)
    if game.players[frame.seat].partner == NOBODY:
        _use_weapons(game, frame)
    else:
        frame.phase = Phase.LEAD


@rule
def _choose_leader(game: Game, frame: Frame) -> None:
    if not game.question.answered:
        ask_number(game, Ask.PARTNER_LEADS, frame.seat, 0, 1)
        return
    if take_number(game):
        game.battle.leader = game.players[frame.seat].partner
        note(game, Happening.LED, game.battle.leader, NO_CARD, 0)
    _use_weapons(game, frame)


@rule
def highest_x(game: Game, card: int) -> int:
    """The most that a declared X weapon can be given, once the others are paid for."""
    uses = game.fighters[card].uses
    others = total_ammo_needed(game) - uses * ammo_needed(game, card)
    spare = (game.turn.counters[Counter.AMMO] - others) // uses
    affordable = spare - stat(game, Hook.AMMO_NEEDED, game.active, card)
    return max(LEAST_X, min(face_of(game, card).x_limit, affordable))


@slow_path
def _use_weapons(game: Game, frame: Frame) -> None:
    """Weapons' effects run in the order declared, and then those for exploring."""
    frame.phase = Phase.DECLARE
    game.battle.armed = True
    weapons = zone_of(game, frame.seat, Place.WEAPONS)
    announce(game, Hook.EXPLORES, game.active, NO_CARD, 0)
    for index in range(weapons.count - 1, -1, -1):
        card = weapons.cards[index]
        game.fighters[card].ammo = ammo_needed(game, card)
        fire(game, card, game.cards[card].place == Place.HAND)
    for index in range(weapons.count):
        lay_down(game, weapons.cards[index])


@rule
def _declare_explores(game: Game, frame: Frame) -> None:
    if game.battle.aim != NO_CARD:
        _close_in(game, frame)
        return
    most = min(1 + game.turn.counters[Counter.EXPLORES], game.mansion.count)
    count = 1
    if most > 1 and not game.tables.rules.explores_may_be_added:
        if not game.question.answered:
            tally(game)
            ask_number(game, Ask.EXPLORES, frame.seat, 1, most)
            return
        count = take_number(game)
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
def _close_in(game: Game, frame: Frame) -> None:
    """An attack reveals nothing. Only in Versus does it earn XP."""
    battle = game.battle
    if game.tables.rules.mode == Mode.VERSUS:
        _earn_xp(game, frame.seat)
    if battle.target != NOBODY:
        frame.phase = Phase.CLASH
        # The defender sees what each weapon would deal.
        tally(game)
        announce(game, Hook.ATTACKED, battle.target, NO_CARD, frame.seat)
        return
    frame.phase = Phase.SETTLE
    battle.reveals = 1
    move(game, battle.aim, frame.seat, Place.FOES)
    enlist(game, battle.aim)
    announce(game, Hook.FIGHTS, frame.seat, NO_CARD, 0)


@rule
def _reveal_next(game: Game, frame: Frame) -> None:
    battle = game.battle
    if battle.reveals_left == 0 and _may_add_explore(game):
        if not game.question.answered:
            tally(game)
            ask_number(game, Ask.ANOTHER_REVEAL, frame.seat, 0, 1)
            return
        battle.reveals_left = take_number(game)
        game.turn.counters[Counter.EXPLORES] -= battle.reveals_left
    if battle.reveals_left > 0 and game.mansion.count > 0:
        battle.reveals_left -= 1
        battle.reveals += 1
        from_bottom = is_on(game, Hook.EXPLORE_FROM_BOTTOM, frame.seat, NO_CARD)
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
    tally(game)
    battle = game.battle
    battle.settled = True
    frame.phase = Phase.STRIKE
    frame.amount = 0
    foes = zone_of(game, frame.seat, Place.FOES)
    if foes.count > 0:
        note_in_full(
            game, Happening.FOUGHT, frame.seat, NO_CARD, battle.damage, battle.foe_health, 0
        )
    game.turn.revealed_health += battle.foe_health
    game.course.damage += battle.damage
    for index in range(foes.count - 1, -1, -1):
        card = foes.cards[index]
        if battle.damage >= battle.foe_health and can_be_beaten(game, card):
            defeat(game, frame.seat, card)
            continue
        # The hardest hitter gets the blame for a fall.
        if frame.amount == 0 or game.fighters[card].damage > game.fighters[frame.card].damage:
            frame.card = card
        frame.amount += game.fighters[card].damage
        trigger(game, Hook.SURVIVES, frame.seat, card)


@rule
def _after_strike(game: Game, frame: Frame) -> None:
    frame.phase = Phase.RETREAT
    if not is_standing(game, game.battle.leader):
        foes = zone_of(game, frame.seat, Place.FOES)
        for index in range(foes.count):
            trigger(game, Hook.KILLS, frame.seat, foes.cards[index])


@rule
def _retreat(game: Game, frame: Frame) -> None:
    frame.phase = Phase.END_BATTLE
    bury_all(game, zone_of(game, frame.seat, Place.FOUND))
    if game.tables.rules.infected_stay:
        _leave_face_up(game, zone_of(game, frame.seat, Place.FOES))
    bury_all(game, zone_of(game, frame.seat, Place.FOES))
    announce_end_of_battle(game)


@slow_path
def _leave_face_up(game: Game, foes: Zone) -> None:
    while foes.count > 0:
        note(game, Happening.LURKS, game.active, top_of(foes), 0)
        move(game, top_of(foes), 0, Place.LURKING)


@rule
def _end_battle(game: Game, frame: Frame) -> None:
    weapons = zone_of(game, frame.seat, Place.WEAPONS)
    for index in range(weapons.count):
        for _ in range(game.fighters[weapons.cards[index]].uses):
            remember(game, frame.seat, Place.USED, weapons.cards[index])
    weapons.count = 0
    game.battle.open = False
    game.battle.target = NOBODY
    game.battle.number += 1
    pop(game)
