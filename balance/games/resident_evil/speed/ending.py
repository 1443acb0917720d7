"""How a game ends, and who wins it."""

from balance.compiled.records import rule
from balance.games.resident_evil.speed.hands import size_of
from balance.games.resident_evil.speed.state import Game, Player
from balance.games.resident_evil.speed.vocabulary import (
    HEALTH_PER_DECORATION,
    MAX_MOVES,
    PLAYERS,
    WHOLE_WIN,
    Ending,
)


@rule
def rival_of(seat: int) -> int:
    return PLAYERS - 1 - seat


@rule
def unplayed(player: Player) -> int:
    return player.hand.count + player.inventory.count


@rule
def infected_left(game: Game) -> int:
    defeated = game.players[0].defeated.count + game.players[1].defeated.count
    return game.tables.infected_count - defeated


@rule
def ending_of(game: Game) -> int:
    if unplayed(game.players[0]) == 0 or unplayed(game.players[1]) == 0:
        return Ending.PLAYED_OUT
    if infected_left(game) == 0:
        return Ending.CLEARED
    if size_of(game.refused) == infected_left(game):
        return Ending.STANDSTILL
    return Ending.UNFINISHED if game.moves >= MAX_MOVES else Ending.NOT_YET


@rule
def decorations_for(health: int) -> int:
    return health // HEALTH_PER_DECORATION


@rule
def decorations_of(game: Game, player: Player) -> int:
    decorations = 0
    for place in range(player.defeated.count):
        decorations += decorations_for(game.tables.health[player.defeated.cards[place]])
    return decorations


@rule
def score_of(game: Game, player: Player) -> int:
    return decorations_of(game, player) - player.reloads - unplayed(player)


@rule
def lead_of(game: Game, seat: int) -> int:
    return score_of(game, game.players[seat]) - score_of(game, game.players[rival_of(seat)])


@rule
def win_share(game: Game, seat: int) -> int:
    lead = lead_of(game, seat)
    if game.ending == Ending.UNFINISHED or lead < 0:
        return 0
    return WHOLE_WIN if lead > 0 else WHOLE_WIN // PLAYERS
