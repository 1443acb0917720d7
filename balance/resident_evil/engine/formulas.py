"""Works out an effect's amounts and conditions."""

from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.engine.effect_words import (
    WITH_NO_OPERAND,
    WITH_ONE_OPERAND,
    CardFact,
    GameFact,
    PlayerFact,
    Symbol,
    Variable,
)
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.limits import MAX_IN_FORMULA, MAX_TOTAL
from balance.resident_evil.engine.queries import (
    controller_of,
    count_cards,
    count_humans,
    count_variety,
    design_of,
    extreme_decorations,
    has_battle_numbers,
    holder_of,
    is_in_use,
    is_on_partner,
    is_standing,
    is_tagged,
    is_waiting,
    left_of,
    piles_left,
    user_of,
    zone_of,
)
from balance.resident_evil.engine.stack import stop_at_limit
from balance.resident_evil.engine.state import Scope
from balance.resident_evil.engine.tables import Term
from balance.resident_evil.engine.vocabulary import NO_CARD, NO_FORMULA, NOBODY, Counter, Place


@rule
def evaluate(game: Game, scope: Scope, formula: int) -> int:
    term = game.tables.terms[formula]
    if term.last and term.symbol == Symbol.NUMBER:
        return term.value
    if term.last and term.symbol == Symbol.VARIABLE:
        return scope.values[term.value]
    return _interpret(game, scope, formula)


@rule
def holds(game: Game, scope: Scope, condition: int) -> bool:
    return condition == NO_FORMULA or evaluate(game, scope, condition) != 0


@rule
def within_limits(amount: int) -> int:
    return max(-MAX_TOTAL, min(MAX_TOTAL, amount))


@rule
def amount_of(game: Game, scope: Scope, formula: int) -> int:
    """What a step or a passive gives."""
    return within_limits(evaluate(game, scope, formula))


@slow_path
def _interpret(game: Game, scope: Scope, formula: int) -> int:
    depth = 0
    value = 0
    while True:
        term = game.tables.terms[formula]
        if has(WITH_NO_OPERAND, term.symbol):
            game.scratch.operands[depth] = value
            depth += 1
            value = _leaf(game, scope, term)
        elif has(WITH_ONE_OPERAND, term.symbol):
            value = _apply(game, term, value)
        else:
            depth -= 1
            value = _combine(game, term, game.scratch.operands[depth], value)
        while term.skip != 0 and (term.skip > 0) == (value == 0):
            formula += abs(term.skip)
            term = game.tables.terms[formula]
        if term.last:
            return value
        formula += 1


@rule
def _leaf(game: Game, scope: Scope, term: Term) -> int:
    if term.symbol == Symbol.NUMBER:
        return term.value
    if term.symbol == Symbol.VARIABLE:
        return scope.values[term.value]
    if term.symbol == Symbol.COUNTER:
        yours = controller_of(game, scope.values[Variable.YOU]) == game.active
        return game.turn.counters[term.value] if yours else 0
    return _game_fact(game, scope, term.value)


@rule
def _apply(game: Game, term: Term, operand: int) -> int:
    if term.symbol == Symbol.NOT:
        return operand == 0
    if term.symbol == Symbol.IS:
        return is_tagged(game, operand, term.value)
    if term.symbol == Symbol.CARD_FACT:
        return card_fact(game, operand, term.value)
    if term.symbol == Symbol.PLAYER_FACT:
        return _player_fact(game, operand, term.value)
    if term.symbol == Symbol.COUNT:
        return count_cards(game, term.cards, operand)
    if term.symbol == Symbol.PRINTED:
        return _printed(game, operand, term.value)
    return count_variety(game, term.cards, operand, term.symbol == Symbol.TYPES)


@rule
def _combine(game: Game, term: Term, left: int, right: int) -> int:
    symbol = term.symbol
    if symbol == Symbol.EQUAL:
        return left == right
    if symbol == Symbol.LESS:
        return left < right
    if symbol == Symbol.AND or symbol == Symbol.OR:
        # Had the left side decided it, this term would have been skipped.
        return right
    if symbol == Symbol.ADD or symbol == Symbol.SUBTRACT:
        total = left + right if symbol == Symbol.ADD else left - right
        return total if abs(total) <= MAX_IN_FORMULA else _fail(game, term)
    if symbol == Symbol.MULTIPLY:
        fits = abs(float(left) * float(right)) <= MAX_IN_FORMULA
        return left * right if fits else _fail(game, term)
    if symbol == Symbol.DIVIDE:
        return left // right if right != 0 else _fail(game, term)
    return min(left, right) if symbol == Symbol.MIN else max(left, right)


@slow_path
def _fail(game: Game, term: Term) -> int:
    """A formula with no answer stops the game, unless a bot is only weighing up a choice."""
    if not is_waiting(game):
        game.failed_design, game.failed_symbol = term.value, term.symbol
        stop_at_limit(game)
    return 0


@slow_path
def _printed(game: Game, card: int, fact: int) -> int:
    """An X stands for the ammo paid."""
    design = design_of(game, card)
    if fact == CardFact.HEALTH:
        return design.health
    x = game.battle_numbers[card].x if has_battle_numbers(game, card) else 0
    return x + (design.damage if fact == CardFact.DAMAGE else design.ammo)


@rule
def card_fact(game: Game, card: int, fact: int) -> int:
    design = design_of(game, card)
    if fact == CardFact.KIND:
        return design.kind
    if fact == CardFact.TYPE:
        return design.weapon_type
    if fact == CardFact.COST:
        return design.cost
    if fact == CardFact.DECORATIONS:
        return design.decorations
    if fact == CardFact.GIVES_AMMO:
        return design.icons.ammo
    if fact == CardFact.IN_PLAY:
        return game.cards[card].place == Place.PLAY or is_on_partner(game, card)
    if fact == CardFact.IN_BATTLE:
        return game.cards[card].place == Place.FOES or is_in_use(game, card)
    if fact == CardFact.XP:
        return game.cards[card].xp
    if fact == CardFact.HOLDER:
        return holder_of(game, card) if card != NO_CARD else NOBODY
    if fact == CardFact.USER:
        return user_of(game, card)
    fighting = has_battle_numbers(game, card)
    if fact == CardFact.HEALTH:
        return game.battle_numbers[card].health if fighting else design.health
    if fact == CardFact.DAMAGE:
        return game.battle_numbers[card].damage if fighting else design.damage
    return game.battle_numbers[card].ammo if fighting else design.ammo


@rule
def _player_fact(game: Game, seat: int, fact: int) -> int:
    """Health and XP are a character's own. A Partner shares the rest with its player."""
    character = game.players[seat]
    if fact == PlayerFact.HEALTH:
        return character.health
    if fact == PlayerFact.MAX_HEALTH:
        return character.max_health
    if fact == PlayerFact.DECORATIONS:
        return game.players[character.controller].decorations
    if fact == PlayerFact.LEVEL:
        return character.level
    if fact == PlayerFact.STANDING:
        return is_standing(game, seat)
    if fact == PlayerFact.YOUR_TURN:
        return character.controller == game.active
    if fact == PlayerFact.EXPLORING:
        return character.controller == game.active and game.battle.open
    if fact == PlayerFact.LEFT:
        return left_of(game, character.controller)
    return _mode_fact(game, seat, fact)


@slow_path
def _mode_fact(game: Game, seat: int, fact: int) -> int:
    player = game.players[controller_of(game, seat)]
    if fact == PlayerFact.PARTNER:
        return player.partner
    if fact == PlayerFact.XP:
        return game.players[seat].xp
    if fact == PlayerFact.INFECTION:
        return player.infection
    if fact == PlayerFact.TEAM:
        return player.team
    if fact == PlayerFact.TURNED:
        return player.turned
    if fact == PlayerFact.LEADING:
        return game.battle.open and game.battle.leader == seat
    return player.partner_limit - zone_of(game, player.partner, Place.ATTACHED).count


@rule
def _game_fact(game: Game, scope: Scope, fact: int) -> int:
    if fact == GameFact.TOTAL_AMMO:
        return game.turn.counters[Counter.AMMO] + game.turn.ammo_spent
    if fact == GameFact.TOTAL_DAMAGE:
        return game.battle.damage if game.turn.explored > 0 else 0
    if fact == GameFact.EXPLORED:
        return game.turn.explored
    if fact == GameFact.ATTACKS:
        return game.turn.attacks
    if fact == GameFact.KILLS:
        return game.turn.kills
    if fact == GameFact.REVEALED_HEALTH:
        return game.turn.revealed_health
    if fact == GameFact.PILES_LEFT:
        return piles_left(game)
    if fact == GameFact.NIGHT:
        return game.tables.rules.night
    if fact == GameFact.AMOUNT:
        return game.frames[scope.values[Variable.DETAIL]].amount
    if fact == GameFact.TARGET:
        return game.battle.target
    if fact == GameFact.HUMANS:
        return count_humans(game)
    if fact == GameFact.SETTLED:
        return game.battle.open and game.battle.settled
    if fact == GameFact.FOE_HEALTH:
        return game.battle.foe_health if game.turn.explored > 0 else 0
    return extreme_decorations(game, fact == GameFact.MOST_DECORATIONS)
