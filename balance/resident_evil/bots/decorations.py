"""Cards that are worth decorations. No printed card is, so the network never met one."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.learned import is_barred
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.engine.effect_words import Hook, Variable
from balance.resident_evil.engine.formulas import amount_of
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.moves import can_buy
from balance.resident_evil.engine.queries import design_of, top_of
from balance.resident_evil.engine.vocabulary import NO_CARD, Mode

# A decoration makes up for carrying an idle card this many turns.
_TURNS_FOR_ONE = 4
# Against the clock a score is made of combos, so one decoration is a far smaller part of it.
_COMBO_DISCOUNT = 4
_POINTS_FOR_A_TURN = 10


@rule
def worth_for_the_score(game: Game, bot: Bot, card: int) -> int:
    """Of the player deciding owning a card. Those who play together keep no score."""
    if bot.cooperative or not has(game.cards[card].hooks, Hook.DECORATIONS):
        return 0
    return _POINTS_FOR_A_TURN * _turns_worth_carrying(game, bot, card)


@slow_path
def _turns_worth_carrying(game: Game, bot: Bot, card: int) -> int:
    scope, design, decorations = game.scratch.scope, design_of(game, card), 0
    scope.values[Variable.YOU] = scope.values[Variable.SELF] = bot.seat
    scope.values[Variable.PLAYER], scope.values[Variable.THIS] = bot.seat, card
    for number in range(design.first_effect, design.end_effect):
        if game.tables.effects[number].hook == Hook.DECORATIONS:
            decorations += amount_of(game, scope, game.tables.effects[number].formula)
    turns = _TURNS_FOR_ONE * decorations
    return turns // _COMBO_DISCOUNT if game.tables.rules.mode == Mode.MERCENARY else turns


@slow_path
def purchase_for_the_score(game: Game, bot: Bot) -> int:
    """The card with the most decorations, once the game is too near its end for it to clog."""
    best, most = NO_CARD, _POINTS_FOR_A_TURN * _turns_left(game)
    for pile in range(game.tables.pile_count):
        card = top_of(game.piles[pile])
        if card != NO_CARD and can_buy(game, card) and not is_barred(game, bot, card):
            worth = worth_for_the_score(game, bot, card)
            best, most = card if worth > most else best, max(most, worth)
    return best


@rule
def _turns_left(game: Game) -> int:
    """Roughly. In Versus Mode three decorations end the game, so it is never too early."""
    if game.tables.rules.mode == Mode.MERCENARY:
        return game.clock - game.round_number
    return game.mansion.count // game.tables.rules.players
