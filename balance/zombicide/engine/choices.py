"""What the rules leave open: the players' choices and the dice. A test can script both.

A rule calls the bot and goes on with its answer, once that is checked.
"""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.randomness import below
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.bots.answers import answer
from balance.zombicide.engine.bots.inventory import lay_out
from balance.zombicide.engine.game import Game, Script
from balance.zombicide.engine.state import Survivor
from balance.zombicide.engine.vocabulary import DIE_FACES, NO_OR_YES, YES, Ask


@rule
def ask(game: Game, question: int, options: int, subject: int, amount: int) -> int:
    """Returns one of `options`, a mask that is not empty. Any other answer stops the game."""
    if without_lowest(options) == 0:
        return lowest(options)
    return _checked_answer(game, question, options, subject, amount)


@slow_path
def _checked_answer(game: Game, question: int, options: int, subject: int, amount: int) -> int:
    if game.set_answers.count:
        chosen = _next_in(game.set_answers)
    else:
        chosen = answer(game, question, options, subject, amount)
    if 0 <= chosen < 63 and has(options, chosen):
        return chosen
    game.illegal = True
    return lowest(options)


@rule
def wants_reroll(game: Game, successes: int, dice: int, needed: int) -> bool:
    sixfold_mean = dice * (DIE_FACES + 1 - needed)
    return ask(game, Ask.REROLL, NO_OR_YES, successes, sixfold_mean) == YES


@rule
def ask_for_layouts(game: Game, survivor: Survivor, partner: int) -> None:
    """The players say where the offered cards should go. The caller checks it."""
    lay_out(game, survivor, partner)


@rule
def _next_in(script: Script) -> int:
    script.count -= 1
    return script.values[script.count]


@rule
def roll_die(game: Game) -> int:
    if game.set_dice.count:
        return _next_in(game.set_dice)
    return 1 + below(game.hidden.dice, DIE_FACES)


@rule
def roll(game: Game, dice: int, needed: int) -> int:
    """Returns the successes, and leaves the number of sixes in `game.sixes`."""
    successes = game.sixes = 0
    for _ in range(dice):
        face = roll_die(game)
        successes += int(face >= needed)
        game.sixes += int(face == DIE_FACES)
    return successes
