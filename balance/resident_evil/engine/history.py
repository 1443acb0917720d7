"""What is noted of a game for its statistics and its replay. No rule or bot reads it."""

from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.game import DesignCounts, Game
from balance.resident_evil.engine.limits import MAX_EVENTS
from balance.resident_evil.engine.queries import known_to
from balance.resident_evil.engine.vocabulary import NOBODY


@rule
def clear_history(game: Game) -> None:
    history = game.history
    history.explores = history.attacks = history.kills = history.combos = 0
    history.gold = history.damage = history.first_out = history.closed = 0
    for design in range(game.tables.design_count):
        counts = history.designs[design]
        counts.bought = counts.bought_rounds = counts.used = counts.felled = 0


@rule
def counts_of(game: Game, card: int) -> DesignCounts:
    return game.history.designs[game.cards[card].design]


@rule
def count_use(game: Game, card: int) -> None:
    """It was played, used as a weapon, revealed, turned into or trained, or its ability worked."""
    counts_of(game, card).used += 1


@rule
def log_event(game: Game, event: int, seat: int, card: int, amount: int) -> None:
    log_in_full(game, event, seat, card, amount, 0, 0)


@rule
def log_in_full(
    game: Game, event: int, seat: int, card: int, amount: int, total: int, detail: int
) -> None:
    if game.log.on:
        _write(game, event, seat, card, amount, total, detail)


@slow_path
def _write(
    game: Game, event: int, seat: int, card: int, amount: int, total: int, detail: int
) -> None:
    if game.log.count < MAX_EVENTS:
        entry = game.log.events[game.log.count]
        game.log.count += 1
        entry.event = event
        entry.seat = seat
        entry.design = game.cards[card].design
        entry.amount = amount
        entry.total = total
        entry.detail = detail
        entry.known_to = known_to(game, card)


@slow_path
def close_round(game: Game) -> None:
    history = game.history
    closed = history.rounds[game.round_number]
    closed.gold = history.gold
    closed.damage = history.damage
    closed.leader = leading_team(game)
    closed.health = 0
    for seat in range(game.tables.rules.players):
        closed.health += max(0, game.players[seat].health)
    history.gold = history.damage = 0
    history.closed = game.round_number


@rule
def leading_team(game: Game) -> int:
    """The team with the most decorations, or NOBODY in a tie."""
    leader, most = NOBODY, -1
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        if player.decorations > most:
            leader, most = player.team, player.decorations
        elif player.decorations == most and player.team != leader:
            leader = NOBODY
    return leader
