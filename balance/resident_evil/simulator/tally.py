"""What is kept of each finished game: integer sums, which add up in any order."""

from typing import Annotated

from balance.compiled.records import rule, slow_path
from balance.compiled.sums import Sums, add
from balance.resident_evil.engine.ending import team_size, win_share
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.history import leading_team
from balance.resident_evil.engine.limits import MAX_DESIGNS, MAX_PLAYERS, MAX_ROUNDS
from balance.resident_evil.engine.queries import partner_seat
from balance.resident_evil.engine.vocabulary import NOBODY, Ending, Status

WHOLE_LEAD = 1000
MAX_CHARTED_ROUNDS = 40  # gold, damage and health are tallied for this many
MAX_COMBO = 99  # longer ones are tallied as this long


class RatioSums:
    """Two counts of each game, for their ratio and its interval."""

    top: Sums
    cross: int


class Lengths:
    games: Annotated[list[int], int, MAX_ROUNDS + 1]


class Tally:
    turns: int
    explores: int
    kills: int
    capped: int
    rounds: Sums
    falls: Sums
    eliminations: Sums
    lengths: Annotated[list[Lengths], Lengths, len(Ending)]
    won: Lengths  # by player 1
    lost: Lengths
    seat_shares: Annotated[list[Sums], Sums, MAX_PLAYERS]
    player_shares: Annotated[list[Sums], Sums, MAX_PLAYERS]
    character_shares: Annotated[list[Sums], Sums, MAX_DESIGNS]
    partner_shares: Annotated[list[Sums], Sums, MAX_DESIGNS]
    character_rounds: Annotated[list[Sums], Sums, MAX_DESIGNS]
    partner_rounds: Annotated[list[Sums], Sums, MAX_DESIGNS]
    player_scores: Annotated[list[Sums], Sums, MAX_PLAYERS]
    winning_score: Sums
    stalls: Sums
    stalled_games: int
    attacks: Sums
    team_shares: Annotated[list[Sums], Sums, MAX_PLAYERS]
    team_scores: Annotated[list[Sums], Sums, MAX_PLAYERS]
    combos: Sums
    combo_kills: RatioSums
    combo_lengths: Annotated[list[int], int, MAX_COMBO + 1]
    turned: Sums
    turned_share: RatioSums
    turned_rounds: RatioSums
    turned_by_round: Lengths
    partners_lost: Sums
    skill_shares: Annotated[list[Sums], Sums, MAX_DESIGNS]
    skills_trained: Annotated[list[int], int, MAX_DESIGNS]
    bought: Annotated[list[Sums], Sums, MAX_DESIGNS]
    bought_in_wins: Annotated[list[int], int, MAX_DESIGNS]
    bought_rounds: Annotated[list[int], int, MAX_DESIGNS]
    used: Annotated[list[Sums], Sums, MAX_DESIGNS]
    felled_by: Annotated[list[Sums], Sums, MAX_DESIGNS]
    lead_changes: Sums
    halfway_share: Sums
    margin: Sums
    first_out: Sums
    boss_ready: Sums
    round_gold: Annotated[list[Sums], Sums, MAX_CHARTED_ROUNDS + 1]
    round_damage: Annotated[list[Sums], Sums, MAX_CHARTED_ROUNDS + 1]
    round_health: Annotated[list[Sums], Sums, MAX_CHARTED_ROUNDS + 1]


@slow_path
def record_game(game: Game, tally: Tally, stalls: int, ready_round: int) -> None:
    if ready_round > 0:
        add(tally.boss_ready, ready_round)
    add(tally.stalls, stalls)
    tally.stalled_games += stalls > 0
    tally.turns += game.turn.number
    tally.explores += game.history.explores
    tally.kills += game.history.kills
    tally.capped += game.capped
    tally.lengths[game.ending].games[game.round_number] += 1
    add(tally.rounds, game.round_number)
    add(tally.attacks, game.history.attacks)
    _record_combos(game, tally)
    _record_cards(game, tally)
    for seat in range(game.tables.rules.players):
        _record_player(game, tally, seat)
    _record_all_players(game, tally)
    _record_turning(game, tally)
    _record_history(game, tally)
    _record_lead(game, tally)


@rule
def _add_ratio(pair: RatioSums, top: int, bottom: int) -> None:
    add(pair.top, top)
    pair.cross += top * bottom


@rule
def _record_combos(game: Game, tally: Tally) -> None:
    history, kills = game.history, 0
    for index in range(history.combos):
        kills += history.combo_lengths[index]
        tally.combo_lengths[min(history.combo_lengths[index], MAX_COMBO)] += 1
    add(tally.combos, history.combos)
    _add_ratio(tally.combo_kills, kills, history.combos)


@rule
def _record_cards(game: Game, tally: Tally) -> None:
    for design in range(game.tables.design_count):
        counts = game.history.designs[design]
        add(tally.bought[design], counts.bought)
        add(tally.used[design], counts.used)
        add(tally.felled_by[design], counts.felled)
        tally.bought_in_wins[design] += counts.bought * (game.ending == Ending.WIN)
        tally.bought_rounds[design] += counts.bought_rounds


@rule
def _record_player(game: Game, tally: Tally, seat: int) -> None:
    player = game.players[seat]
    share = win_share(game, seat)
    add(tally.seat_shares[seat], share)
    add(tally.player_shares[player.entrant], share)
    if player.entrant == 0:
        tally.won.games[game.round_number] += share > 0
        tally.lost.games[game.round_number] += share == 0
    add(tally.character_shares[player.dealt], share)
    add(tally.character_rounds[player.dealt], rounds_to_clear(game))
    if game.tables.rules.partners:
        partner = game.players[partner_seat(seat)].dealt
        add(tally.partner_shares[partner], share)
        add(tally.partner_rounds[partner], rounds_to_clear(game))
    add(tally.player_scores[player.entrant], player.decorations)
    for index in range(player.skill_count):
        design = game.cards[player.skills[index].card].design
        add(tally.skill_shares[design], share)
        tally.skills_trained[design] += player.skills[index].ever_trained
    if player.team == seat:
        team = game.tables.entrants[player.entrant].team
        add(tally.team_shares[team], share * team_size(game, seat))
        add(tally.team_scores[team], player.decorations)


@rule
def rounds_to_clear(game: Game) -> int:
    """At most twice the clock, which is also what a boss that never fell counts as."""
    most = 2 * game.tables.rules.round_limit
    fell = game.ending == Ending.WIN or game.ending == Ending.LATE
    return min(game.round_number, most) if fell else most


@rule
def lead_of(game: Game, seat: int) -> int:
    """Over the best rival, as a part of both scores. It tells a search more than a bare win.

    An unfinished game counts as the worst for all, so that no search learns to drag games out.
    """
    if game.ending == Ending.UNFINISHED:
        return -WHOLE_LEAD
    own, best = max(0, game.players[seat].decorations), _best_rival_score(game, seat)
    return WHOLE_LEAD * (own - best) // (own + best + 1)


@rule
def _best_rival_score(game: Game, seat: int) -> int:
    best = 0
    for other in range(game.tables.rules.players):
        if game.players[other].team != game.players[seat].team:
            best = max(best, game.players[other].decorations)
    return best


@rule
def _record_all_players(game: Game, tally: Tally) -> None:
    falls = eliminations = partners_lost = winning_score = 0
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        falls += player.falls
        eliminations += player.status == Status.OUT
        partners_lost += game.tables.rules.partners and player.partner == NOBODY
        winning_score = player.decorations if win_share(game, seat) > 0 else winning_score
    add(tally.falls, falls)
    add(tally.eliminations, eliminations)
    add(tally.partners_lost, partners_lost)
    add(tally.winning_score, winning_score)


@rule
def _record_turning(game: Game, tally: Tally) -> None:
    turned = share = rounds = 0
    for seat in range(game.tables.rules.players):
        turned_in = game.players[seat].turned_in
        if turned_in > 0:
            turned += 1
            share += win_share(game, seat)
            rounds += turned_in
            tally.turned_by_round.games[turned_in] += 1
    add(tally.turned, turned)
    _add_ratio(tally.turned_share, share, turned)
    _add_ratio(tally.turned_rounds, rounds, turned)


@rule
def _record_history(game: Game, tally: Tally) -> None:
    history = game.history
    if history.first_out > 0:
        add(tally.first_out, history.first_out)
    for number in range(1, min(history.closed, MAX_CHARTED_ROUNDS) + 1):
        add(tally.round_gold[number], history.rounds[number].gold)
        add(tally.round_damage[number], history.rounds[number].damage)
        add(tally.round_health[number], history.rounds[number].health)


@rule
def _record_lead(game: Game, tally: Tally) -> None:
    add(tally.lead_changes, _lead_changes(game))
    winner = NOBODY
    for seat in range(game.tables.rules.players):
        winner = seat if win_share(game, seat) > 0 else winner
    if winner == NOBODY:
        return
    add(tally.margin, game.players[winner].decorations - _best_rival_score(game, winner))
    leader = _halfway_leader(game)
    if leader != NOBODY:
        add(tally.halfway_share, win_share(game, leader) * team_size(game, leader))


@rule
def _lead_changes(game: Game) -> int:
    """Between the ends of rounds, and the end of the game. Drawing level is no change."""
    changes, holder = 0, NOBODY
    for number in range(1, game.history.closed + 2):
        at_the_end = number > game.history.closed
        leader = leading_team(game) if at_the_end else game.history.rounds[number].leader
        if leader != NOBODY:
            changes += holder != NOBODY and leader != holder
            holder = leader
    return changes


@rule
def _halfway_leader(game: Game) -> int:
    halfway = game.round_number // 2
    return game.history.rounds[halfway].leader if halfway > 0 else NOBODY
