"""How a game ends: a quest's goals, and whether rubble has put them out of reach."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule
from balance.zombicide.engine.board import zones_with
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.vocabulary import Ending, Feat


@rule
def feats_done(game: Game) -> int:
    board, feats = game.board, game.board.feats
    feats |= bit(Feat.ALL_OBJECTIVES) if board.objectives == 0 else 0
    feats |= bit(Feat.BOOK) if board.objectives & game.tables.quest.book == 0 else 0
    return feats | bit(Feat.ALL_ARTIFACTS) if board.stocked_vaults == 0 else feats


@rule
def check_victory(game: Game) -> None:
    quest, feats = game.tables.quest, feats_done(game)
    for goal in range(quest.goal_count):
        if quest.goals[goal] & ~feats == 0:
            finish(game, Ending.WIN)


@rule
def zones_needed(game: Game, feats: int) -> int:
    """Where the Survivors must still go for these feats."""
    board = game.board
    zones = board.objectives if has(feats, Feat.ALL_OBJECTIVES) else 0
    zones |= board.objectives & game.tables.quest.book if has(feats, Feat.BOOK) else 0
    return zones | board.stocked_vaults if has(feats, Feat.ALL_ARTIFACTS) else zones


@rule
def open_goal(game: Game) -> int:
    """The feats of the first goal that rubble has not put out of reach, or 0."""
    quest = game.tables.quest
    if game.board.rubble == 0:
        return quest.goals[0]
    reachable = _reachable(game)
    for goal in range(quest.goal_count):
        if zones_needed(game, quest.goals[goal]) & ~reachable == 0:
            return quest.goals[goal]
    return 0


@rule
def _reachable(game: Game) -> int:
    """The zones that the Survivors could walk to with every door open."""
    reached = waiting = zones_with(game, game.living)
    while waiting:
        zone = game.board.zones[lowest(waiting)]
        beyond = (zone.open_to | zone.doors_to) & ~game.board.rubble & ~reached
        waiting = without_lowest(waiting) | beyond
        reached |= beyond
    return reached & ~game.board.rubble


@rule
def is_over(game: Game) -> bool:
    return game.board.ending != Ending.NOT_YET or game.illegal


@rule
def finish(game: Game, ending: int) -> None:
    if game.board.ending == Ending.NOT_YET:
        game.board.ending = ending
