"""Where the rules ask and the bots answer."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.bots.answers import answer
from balance.games.zombicide.bots.outfit import lay_out
from balance.games.zombicide.engine.luck import next_in
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import DIE_FACES, NO_OR_YES, YES, Question


@rule
def ask(game: Game, question: int, options: int, subject: int, amount: int) -> int:
    """One of `options`, which is not empty. Any other answer stops the game as illegal."""
    if without_lowest(options) == 0:
        return lowest(options)
    return _checked_answer(game, question, options, subject, amount)


@slow_path
def _checked_answer(game: Game, question: int, options: int, subject: int, amount: int) -> int:
    if game.set_answers.count:
        chosen = next_in(game.set_answers)
    else:
        chosen = answer(game, question, options, subject, amount)
    if 0 <= chosen < 63 and has(options, chosen):
        return chosen
    game.illegal = True
    return lowest(options)


@rule
def wants_reroll(game: Game, successes: int, dice: int, needed: int) -> bool:
    sixfold_mean = dice * (DIE_FACES + 1 - needed)
    return ask(game, Question.REROLL, NO_OR_YES, successes, sixfold_mean) == YES


@rule
def ask_for_layouts(game: Game, survivor: Survivor, partner: int) -> None:
    """The players say where the offered cards should go. The caller checks it."""
    lay_out(game, survivor, partner)
