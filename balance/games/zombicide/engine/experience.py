"""Experience, levels and skills."""

from balance.compiled.masks import bit
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.engine.arms import take_stock
from balance.games.zombicide.engine.choices import ask
from balance.games.zombicide.engine.log import note
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import Feat, Happening, Level, Question, Skill


@rule
def gain_xp(game: Game, survivor: Survivor, xp: int) -> None:
    survivor.xp += xp
    thresholds = game.tables.rules.level_xp
    while survivor.level < Level.RED and survivor.xp >= thresholds[survivor.level + 1]:
        reach_level(game, survivor, survivor.level + 1)


@slow_path
def reach_level(game: Game, survivor: Survivor, level: int) -> None:
    """The new skill works at once, even in the middle of a turn."""
    survivor.level = level
    skill = ask(game, Question.WHICH_SKILL, survivor.skill_options[level], survivor.seat, 0)
    note(game, Happening.SKILL, survivor.seat, survivor.zone, skill, level)
    survivor.skills |= bit(skill)
    survivor.unused_skills |= bit(skill)
    survivor.actions += int(skill == Skill.EXTRA_ACTION)
    take_stock(game, survivor)
    if level == Level.RED:
        game.board.feats |= bit(Feat.RED_LEVEL)
