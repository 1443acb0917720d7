"""Mercenary Mode's combos and its clock."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.ending import living_member
from balance.resident_evil.engine.formulas import within_limits
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import log_event, log_in_full
from balance.resident_evil.engine.listeners import passive_total_in
from balance.resident_evil.engine.queries import (
    design_of,
    is_standing,
    is_waiting,
    kind_of,
    zone_of,
)
from balance.resident_evil.engine.questions import pick_from
from balance.resident_evil.engine.stack import pop, push
from balance.resident_evil.engine.state import Frame
from balance.resident_evil.engine.vocabulary import NO_CARD, Ending, Event, Kind, Mode, Phase, Place
from balance.resident_evil.engine.zones import award, move, move_all, new_batch, top_to_bottom


@rule
def add_to_combo(game: Game, seat: int, card: int) -> None:
    team = game.players[seat].team
    move(game, card, team, Place.COMBO)
    game.players[team].combo_extended = True
    log_event(game, Event.COMBO_GREW, seat, card, count_infected(game, team))


@rule
def count_infected(game: Game, team: int) -> int:
    combo = zone_of(game, team, Place.COMBO)
    total = 0
    for index in range(combo.count):
        total += kind_of(game, combo.cards[index]) == Kind.INFECTED
    return total


@rule
def combo_multiplier(game: Game, team: int) -> int:
    if game.tables.rules.bonus_multiplies:
        return zone_of(game, team, Place.COMBO).count
    return count_infected(game, team)


@slow_path
def combo_sum(game: Game, team: int) -> int:
    """The decorations in a team's pile, before they are multiplied."""
    combo = zone_of(game, team, Place.COMBO)
    total = 0
    for index in range(combo.count):
        card = combo.cards[index]
        change = passive_total_in(game, Hook.COMBO_WORTH, team, Place.COMBO, card)
        total += max(0, design_of(game, card).decorations + change)
    return total


@slow_path
def end_seat_turn(game: Game, seat: int) -> None:
    """A team's turn ends with that of its last seat."""
    team = game.players[seat].team
    for later in range(seat + 1, game.tables.rules.players):
        if game.players[later].team == team:
            return
    end_team_turn(game, team)


@rule
def end_team_turn(game: Game, team: int) -> None:
    """If it had no kill, its combo is scored."""
    if not game.players[team].combo_extended:
        _score_combo(game, team)
    game.players[team].combo_extended = False


@rule
def _score_combo(game: Game, team: int) -> None:
    combo = zone_of(game, team, Place.COMBO)
    if combo.count == 0:
        return
    kills, multiplier = count_infected(game, team), combo_multiplier(game, team)
    score = combo_sum(game, team) * multiplier
    total = game.players[team].decorations + score
    on_turn = game.players[game.active].team == team and is_standing(game, game.active)
    scorer = game.active if on_turn else living_member(game, team)
    if kills > 0:
        log_in_full(game, Event.COMBO_SCORED, scorer, NO_CARD, score, total, multiplier)
        game.history.combo_lengths[game.history.combos] = kills
        game.history.combos += 1
    award(game, team, score)
    move_all(game, combo, team, Place.ASIDE)
    push(game, Phase.BURY_COMBO, team, NO_CARD)


@slow_path
def bury_combo(game: Game, frame: Frame) -> None:
    """One card at a time, in the order that the team likes."""
    scored = zone_of(game, frame.seat, Place.ASIDE)
    if scored.count == 0:
        pop(game)
        return
    card = pick_from(game, living_member(game, frame.seat), scored)
    if not is_waiting(game):
        move(game, card, 0, Place.MANSION)
        top_to_bottom(game.mansion)
        game.cards[card].batch = new_batch(game)


@slow_path
def add_time(game: Game, seat: int, rounds: int) -> None:
    if game.tables.rules.mode == Mode.MERCENARY:
        game.clock = within_limits(game.clock + rounds)
        log_in_full(game, Event.TIME_ADDED, seat, NO_CARD, rounds, game.clock, 0)


@slow_path
def score_open_combos(game: Game) -> None:
    if game.tables.rules.open_combo_scores:
        for team in range(game.tables.rules.players):
            _score_combo(game, team)


@slow_path
def run_out_of_time(game: Game) -> None:
    score_open_combos(game)
    game.ending = Ending.DECIDED
