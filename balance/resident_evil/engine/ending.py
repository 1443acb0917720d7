"""How a game ends, and who wins it."""

from balance.compiled.masks import without_lowest
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_TOTAL
from balance.resident_evil.engine.queries import is_human
from balance.resident_evil.engine.vocabulary import NOBODY, Ending, Mode, Status

# Divisible by every number of tied winners, so shares stay integers.
WHOLE_WIN = 12
VERSUS_GOAL = 3
_TIE_BREAK_RANGE = 4 * MAX_TOTAL
_LOST = -(1 << 40)


@rule
def end_if_bosses_are_dead(game: Game) -> None:
    if game.bosses == 0 and game.tables.rules.has_boss and game.ending == Ending.NOT_YET:
        in_time = game.round_number <= game.tables.rules.round_limit
        game.ending = Ending.WIN if in_time else Ending.LATE


@rule
def end_if_versus_is_won(game: Game) -> None:
    for seat in range(game.tables.rules.players):
        if game.tables.rules.mode == Mode.VERSUS and game.players[seat].decorations >= VERSUS_GOAL:
            game.ending = Ending.DECIDED


@rule
def end_if_too_few_remain(game: Game) -> None:
    """Checked between moves, so that players who go out together go out at once."""
    if game.recount_survivors:
        game.recount_survivors = False
        _count_survivors(game)


@slow_path
def _count_survivors(game: Game) -> None:
    rules = game.tables.rules
    teams = 0
    for seat in range(rules.players):
        teams |= is_human(game, seat) << game.players[seat].team
    if teams == 0:
        game.ending = Ending.WIPE
    elif without_lowest(teams) == 0 and rules.players > 1 and rules.last_survivor_wins:
        game.ending = Ending.LAST_STANDING


@rule
def living_member(game: Game, team: int) -> int:
    for seat in range(game.tables.rules.players):
        if game.players[seat].team == team and game.players[seat].status != Status.OUT:
            return seat
    return NOBODY


@rule
def _rank_of(game: Game, seat: int, more_decorations: int) -> int:
    """Orders the players: by decorations, then by the tie-break."""
    player = game.players[seat]
    tie_break = -MAX_TOTAL - 1
    if player.status != Status.OUT:
        by_health = game.tables.rules.most_health_breaks_ties
        tie_break = player.health if by_health else player.health - player.max_health
    return (player.decorations + more_decorations) * _TIE_BREAK_RANGE + tie_break


@rule
def win_share(game: Game, seat: int) -> int:
    players = game.tables.rules.players
    if game.ending == Ending.UNFINISHED or (players == 1 and game.ending == Ending.WIPE):
        return 0
    if game.tables.rules.mode == Mode.MERCENARY:
        return _share_in_team(game, game.players[seat].team)
    if game.ending == Ending.LAST_STANDING:
        return 0 if game.players[seat].status == Status.OUT else WHOLE_WIN
    return share_by_decorations(game, seat, 0)


@rule
def share_by_decorations(game: Game, seat: int, more_decorations: int) -> int:
    """The share that a player would take if the boss fell now and paid that many."""
    own = _rank_of(game, seat, more_decorations)
    tied = 1
    for other in range(game.tables.rules.players):
        if other != seat:
            theirs = _rank_of(game, other, 0)
            if theirs > own:
                return 0
            tied += theirs == own
    return WHOLE_WIN // tied


@rule
def _team_rank(game: Game, team: int) -> int:
    """By decorations, then by its healthiest member. A team with none left has lost."""
    best = _LOST
    for seat in range(game.tables.rules.players):
        member = game.players[seat]
        if member.team == team and member.status != Status.OUT:
            best = max(best, member.decorations * _TIE_BREAK_RANGE + member.health)
    return best


@rule
def _share_in_team(game: Game, team: int) -> int:
    """Tied teams split the win, and each team's members split its part."""
    own = _team_rank(game, team)
    tied = 0
    for seat in range(game.tables.rules.players):
        theirs = _team_rank(game, seat)
        if theirs > own or own == _LOST:
            return 0
        tied += theirs == own
    return WHOLE_WIN // (tied * team_size(game, team))


@rule
def team_size(game: Game, team: int) -> int:
    members = 0
    for seat in range(game.tables.rules.players):
        members += game.players[seat].team == team
    return members
