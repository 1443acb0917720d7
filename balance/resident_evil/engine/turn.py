"""The flow of a turn, and the order of turns."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.combos import (
    end_seat_turn,
    end_team_turn,
    run_out_of_time,
    score_open_combos,
)
from balance.resident_evil.engine.effect_words import PASSIVES, Hook
from balance.resident_evil.engine.ending import (
    end_if_too_few_remain,
    end_if_versus_is_won,
    living_member,
)
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.health import HAND_SIZE, recover, set_status
from balance.resident_evil.engine.history import close_round, count_use, log_event, log_in_full
from balance.resident_evil.engine.infection import infect_if_idle
from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.engine.listeners import announce
from balance.resident_evil.engine.moves import make_move
from balance.resident_evil.engine.queries import (
    character_of,
    design_of,
    is_printed,
    is_standing,
    zone_of,
)
from balance.resident_evil.engine.questions import ask, take_answer
from balance.resident_evil.engine.stack import count_step, is_due, stop_at_limit
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.transfers import clear_aside
from balance.resident_evil.engine.vocabulary import (
    NO_CARD,
    NOBODY,
    Ask,
    Counter,
    Ending,
    Event,
    Mode,
    Move,
    Phase,
    Place,
    Status,
)
from balance.resident_evil.engine.zones import (
    draw,
    is_listed,
    move,
    move_zone,
    score_cards,
    update_level,
)

# Extra turns don't advance the round, so turns need a cap of their own.
_MAX_TURNS = 20 * MAX_ROUNDS


@rule
def run_turn(game: Game, frame: Frame) -> None:
    depth = game.depth
    if frame.phase == Phase.DRAW_FIRST_HANDS:
        frame.phase = Phase.BEGIN_TURN
        for seat in range(game.tables.rules.players):
            draw(game, seat, HAND_SIZE)
    if frame.phase == Phase.MAIN and game.question.answered:
        _make_chosen_move(game, frame)
    if is_due(game, frame, depth, Phase.CLEAN_UP):
        frame.phase = Phase.PASS_TURN
        _clean_up(game)
    if is_due(game, frame, depth, Phase.PASS_TURN):
        frame.phase = Phase.BEGIN_TURN
        _pass_turn(game)
    if is_due(game, frame, depth, Phase.BEGIN_TURN):
        _begin_turn(game, frame)
    if is_due(game, frame, depth, Phase.MAIN):
        _ask_for_a_move(game, frame)
    if game.ending == Ending.LAST_STANDING:
        score_open_combos(game)


@rule
def _begin_turn(game: Game, frame: Frame) -> None:
    seat = game.active
    player = game.players[seat]
    _reset_turn(game)
    _refresh_levels(game)
    if player.turned:
        _begin_infected_turn(game, seat)
    if player.status == Status.FALLEN:
        _expire_next_turn_effects(game, seat)
        recover(game, seat)
        _pass_turn(game)
    elif player.skips > 0:
        player.skips -= 1
        log_event(game, Event.SKIPPED, seat, NO_CARD, 0)
        _pass_turn(game)
    else:
        frame.phase = Phase.MAIN
        _note_hand(game, seat)
        _count_passive_ability(game, seat)
        if player.partner != NOBODY:
            _count_passive_ability(game, player.partner)
        announce(game, Hook.TURN_STARTS, seat, NO_CARD, 0)
        announce(game, Hook.NEXT_TURN, seat, NO_CARD, 0)


@slow_path
def _begin_infected_turn(game: Game, seat: int) -> None:
    """An Infected Character has only its Explore. Getting up does not cost it a turn."""
    game.turn.counters[Counter.ACTIONS] = game.turn.counters[Counter.BUYS] = 0
    if game.players[seat].status == Status.FALLEN:
        _expire_next_turn_effects(game, seat)
        set_status(game, seat, Status.STANDING)
        draw(game, seat, HAND_SIZE)


@rule
def clear_turn(game: Game) -> None:
    turn = game.turn
    turn.serial += 1
    turn.steps = 0
    turn.ammo_spent = 0
    turn.explored = turn.attacks = 0
    turn.kills = 0
    turn.revealed_health = 0
    turn.cut_short = turn.ending = False
    game.staying.count = 0
    for counter in range(len(turn.counters)):
        turn.counters[counter] = 0


@rule
def _reset_turn(game: Game) -> None:
    clear_turn(game)
    turn = game.turn
    turn.number += 1
    turn.counters[Counter.ACTIONS] = 1
    turn.counters[Counter.BUYS] = 1
    turn.counters[Counter.EXPLORES] = 1
    game.spent_count = 0
    game.trash_batch = 0
    for seat in range(game.tables.rules.players):
        zones = game.players[seat].zones
        zones[Place.SEEN].count = zones[Place.USED].count = zones[Place.PLAYED].count = 0
        zones[Place.GAINED].count = zones[Place.TRASHED].count = 0
    player = game.players[game.active]
    character = character_of(game, game.active)
    log_in_full(
        game, Event.TURN, game.active, character, game.round_number, player.health,
        player.decorations,
    )  # fmt: skip


@rule
def _note_hand(game: Game, seat: int) -> None:
    if game.log.on:
        hand = zone_of(game, seat, Place.HAND)
        for index in range(hand.count):
            log_event(game, Event.HOLDS, seat, hand.cards[index], 0)


@rule
def _count_passive_ability(game: Game, seat: int) -> None:
    """It is used in each turn that it is in force."""
    character = character_of(game, seat)
    if game.cards[character].hooks & PASSIVES != 0:
        design, in_force = design_of(game, character), False
        for number in range(design.first_effect, design.end_effect):
            effect = game.tables.effects[number]
            passive = has(PASSIVES, effect.hook) and is_printed(effect)
            in_force |= passive and effect.level <= game.players[seat].level
        if in_force:
            count_use(game, character)


@rule
def _ask_for_a_move(game: Game, frame: Frame) -> None:
    end_if_too_few_remain(game)
    _refresh_levels(game)
    if game.ending == Ending.DECIDED:
        return
    if is_standing(game, game.active) and not game.turn.cut_short:
        ask(game, Ask.MOVE, game.active)
    else:
        frame.phase = Phase.CLEAN_UP


@rule
def _refresh_levels(game: Game) -> None:
    """Passives that change the score, or the levels, can come and go with any move."""
    if game.tables.shifts_levels:
        score_cards(game)
        end_if_versus_is_won(game)
        for seat in range(game.tables.rules.players):
            if is_standing(game, seat):
                update_level(game, seat)


@rule
def _make_chosen_move(game: Game, frame: Frame) -> None:
    count_step(game)
    chosen = take_answer(game)
    if chosen == Move.END_TURN:
        frame.phase = Phase.CLEAN_UP
        game.turn.ending = True
        announce(game, Hook.TURN_ENDS, game.active, NO_CARD, 0)
    else:
        make_move(game, chosen, game.question.subject)


@rule
def _clean_up(game: Game) -> None:
    seat = game.active
    for anyone in range(game.tables.rules.players):
        clear_aside(game, anyone)
    if is_standing(game, seat):
        if game.staying.count == 0:
            move_zone(game, seat, Place.PLAY, Place.DISCARD)
        else:
            _discard_all_but_staying(game, seat)
        move_zone(game, seat, Place.HAND, Place.DISCARD)
        log_event(game, Event.ENDED_TURN, seat, NO_CARD, 0)
        draw(game, seat, HAND_SIZE + game.turn.counters[Counter.NEXT_HAND])
        infect_if_idle(game)


@slow_path
def _discard_all_but_staying(game: Game, seat: int) -> None:
    play = zone_of(game, seat, Place.PLAY)
    for index in range(play.count - 1, -1, -1):
        if not is_listed(game.staying, play.cards[index]):
            move(game, play.cards[index], seat, Place.DISCARD)


@rule
def _expire_next_turn_effects(game: Game, seat: int) -> None:
    for index in range(game.lasting_count):
        if game.lastings[index].seat == seat:
            game.lastings[index].spent = True


@rule
def _end_lasting_effects(game: Game) -> None:
    """Only those that wait for someone's next turn outlive this one."""
    kept = 0
    for index in range(game.lasting_count):
        lasting = game.lastings[index]
        waiting = game.tables.effects[lasting.effect].hook == Hook.NEXT_TURN and not lasting.spent
        if waiting and game.players[lasting.seat].status != Status.OUT:
            game.lastings[kept] = lasting
            kept += 1
    game.lasting_count = kept
    game.lasting_hooks = 1 << Hook.NEXT_TURN if kept > 0 else 0


@rule
def _pass_turn(game: Game) -> None:
    game.history.gold += game.turn.counters[Counter.GOLD]
    _end_lasting_effects(game)
    end_if_too_few_remain(game)
    if game.turn.number >= _MAX_TURNS:
        stop_at_limit(game)
    if game.extra_turns > 0 and game.players[game.active].status != Status.OUT:
        game.extra_turns -= 1
        return
    game.extra_turns = 0
    if game.tables.rules.members_take_turns:
        _pass_to_next_team(game)
        return
    while game.ending == Ending.NOT_YET:
        if game.tables.rules.mode == Mode.MERCENARY:
            end_seat_turn(game, game.active)
        game.active += 1
        if game.active == game.tables.rules.players:
            _next_round(game)
        if game.players[game.active].status != Status.OUT:
            return


@slow_path
def _pass_to_next_team(game: Game) -> None:
    """Teams go in the order of their first seats, and each sends its next living member."""
    team = game.players[game.active].team
    game.players[team].last_to_play = game.active
    while game.ending == Ending.NOT_YET:
        end_team_turn(game, team)
        team += 1
        if team == game.tables.rules.players:
            _next_round(game)
            team = 0
        member = _next_member(game, team)
        if member != NOBODY:
            game.active = member
            return


@rule
def _next_member(game: Game, team: int) -> int:
    for seat in range(game.players[team].last_to_play + 1, game.tables.rules.players):
        if game.players[seat].team == team and game.players[seat].status != Status.OUT:
            return seat
    return living_member(game, team)


@rule
def _next_round(game: Game) -> None:
    close_round(game)
    game.active = 0
    if game.tables.rules.mode == Mode.MERCENARY and game.round_number >= game.clock:
        run_out_of_time(game)
    elif game.round_number == game.tables.rules.last_round:
        game.ending = Ending.UNFINISHED
    else:
        game.round_number += 1
