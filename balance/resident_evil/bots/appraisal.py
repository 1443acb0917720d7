"""What a move or an answer would gain, if the choices that follow it are made well."""

from balance.compiled.masks import lowest
from balance.compiled.records import rule
from balance.resident_evil.bots.deck import worth_of_buying
from balance.resident_evil.bots.lookahead.pending_triggers import queue_listeners, queue_own_effects
from balance.resident_evil.bots.lookahead.steps import preview_icons
from balance.resident_evil.bots.lookahead.walk import NO_STEPS, TO_THE_END, begin_walk, look_ahead
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.bots.scratch import Plan, Stage
from balance.resident_evil.bots.turn_plan import clear_plan, make_plan, stage_of
from balance.resident_evil.bots.weapons import worth_of_fighting
from balance.resident_evil.engine.effect_words import Hook, Operation
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.queries import kind_of, zone_of
from balance.resident_evil.engine.vocabulary import NO_CARD, Kind, Place

_MOST_VARIANTS = 10
_SPARE_EXPLORE = 8
_NOT_YET = -1_000_000_000


@rule
def appraise_steps(game: Game, bot: Bot, first: int, last: int) -> int:
    """Of running some steps of an effect, with the variables in `bot.start`."""
    if game.tables.steps[first].operation == Operation.STOP:
        return 0
    return _best_variant(game, bot, first, last, NO_CARD)


@rule
def appraise_playing(game: Game, bot: Bot, card: int) -> int:
    ensure_plan(game, bot)
    return _best_variant(game, bot, NO_STEPS, TO_THE_END, card)


@rule
def ensure_plan(game: Game, bot: Bot) -> None:
    """Work out the plan that gains are measured from, once for each decision."""
    if not bot.plan_ready:
        bot.plan_ready = True
        make_plan(game, bot)
        bot.buying_worth = bot.fighting_worth = _NOT_YET


@rule
def _buying_as_planned(game: Game, bot: Bot) -> int:
    if bot.buying_worth == _NOT_YET:
        bot.buying_worth = worth_of_buying(game, bot, bot.plan.gold, bot.plan.buys)
    return bot.buying_worth


@rule
def fighting_as_planned(game: Game, bot: Bot) -> int:
    """Leaves the loadout that earns it in `bot.chosen`."""
    if bot.fighting_worth == _NOT_YET:
        bot.fighting_worth = worth_of_fighting(game, bot, bot.plan, bot.chosen)
    return bot.fighting_worth


@rule
def _best_variant(game: Game, bot: Bot, first: int, last: int, played: int) -> int:
    best = _NOT_YET
    variant, breadth, repeats = 0, 1, 0
    while variant < min(breadth, _MOST_VARIANTS):
        gain = _try_variant(game, bot, first, last, played, variant, False)
        if bot.walk.tossed:
            gain = (gain + _try_variant(game, bot, first, last, played, variant, True)) // 2
        elif bot.walk.breadth > 1:
            repeats |= _walking_alike(variant, bot.walk.breadth)
        best = max(best, gain)
        breadth = max(breadth, bot.walk.breadth)
        variant = lowest(~repeats & -1 << (variant + 1))
    return best


@rule
def _walking_alike(variant: int, breadth: int) -> int:
    """A mask of the variants that differ from one only in choices that its walk never met."""
    alike = 0
    while variant < _MOST_VARIANTS:
        alike |= 1 << variant
        variant += breadth
    return alike


@rule
def _try_variant(
    game: Game, bot: Bot, first: int, last: int, played: int, variant: int, heads: bool
) -> int:
    """Many effects leave the turn alone, so a blank plan is tried before the real one."""
    trial = bot.trial
    while True:
        if bot.plan_ready:
            bot.trial = bot.plan
        else:
            clear_plan(trial)
            trial.stage = stage_of(game, bot)
        begin_walk(bot, variant, heads)
        if played == NO_CARD:
            bot.walk.scope = bot.start
            look_ahead(game, bot, trial, first, last)
        else:
            _preview_playing(game, bot, played)
        if bot.plan_ready:
            return gain_over_plan(game, bot, trial)
        same_uses = trial.ammo == 0 and bot.walk.spent == 0
        if same_uses and _fights_alike(trial, bot.blank) and _spends_alike(trial, bot.blank):
            return trial.worth
        ensure_plan(game, bot)


@rule
def gain_over_plan(game: Game, bot: Bot, trial: Plan) -> int:
    plan = bot.plan
    gain = trial.worth + _worth_of_spares(trial) - _worth_of_spares(plan)
    if trial.gold != plan.gold or trial.buys != plan.buys:
        gain += worth_of_buying(game, bot, trial.gold, trial.buys) - _buying_as_planned(game, bot)
    if not (_fights_alike(trial, plan) and _loadout_is_unchanged(game, bot, trial)):
        gain += worth_of_fighting(game, bot, trial, bot.loadout) - fighting_as_planned(game, bot)
    return gain


@rule
def _worth_of_spares(plan: Plan) -> int:
    return _SPARE_EXPLORE * plan.explores + plan.action_worth * min(plan.actions, plan.action_cards)


@rule
def _spends_alike(one: Plan, other: Plan) -> bool:
    money = one.gold == other.gold and one.buys == other.buys
    actions = one.actions == other.actions and one.action_cards == other.action_cards
    return money and actions and one.explores == other.explores


@rule
def _fights_alike(one: Plan, other: Plan) -> bool:
    """Apart from the ammo, and the weapons that have left the hand."""
    uses = not one.uses_changed and one.explores == other.explores
    damage = one.damage == other.damage and one.boost == other.boost
    foes = one.foes == other.foes and one.foe_health == other.foe_health
    foes = foes and one.foe_damage == other.foe_damage
    switches = one.doubled == other.doubled and one.from_bottom == other.from_bottom
    return uses and damage and foes and switches


@rule
def _loadout_is_unchanged(game: Game, bot: Bot, trial: Plan) -> bool:
    """Whether the best loadout is sure to be the same, though ammo or weapons have changed."""
    plan, chosen = bot.plan, bot.chosen
    if plan.stage != Stage.FREE or plan.explores <= 0:
        return True
    if trial.gone == 0 and trial.ammo == plan.ammo:
        return True
    fighting_as_planned(game, bot)
    still_possible = trial.gone & chosen.uses == 0 and trial.ammo >= chosen.ammo
    nothing_new = trial.ammo <= plan.ammo or plan.ammo >= chosen.ample_ammo
    return chosen.is_fixed and still_possible and nothing_new


@rule
def _preview_playing(game: Game, bot: Bot, card: int) -> None:
    """The card is out of the hand meanwhile, so that its effect does not count it there."""
    plan, hand = bot.trial, zone_of(game, game.active, Place.HAND)
    position = 0
    while hand.cards[position] != card:
        position += 1
    hand.count -= 1
    hand.cards[position] = hand.cards[hand.count]
    bot.walk.played = card
    bot.walk.moved[card] = bot.walk.number
    if kind_of(game, card) == Kind.ACTION:
        # The plan had counted on this card.
        if plan.actions > 0:
            plan.worth += plan.action_worth
        plan.actions = max(0, plan.actions - 1)
        plan.action_cards -= 1
    preview_icons(game, bot, plan, card)
    queue_own_effects(game, bot, 1 << Hook.PLAYED, card, card)
    queue_listeners(game, bot, Hook.PLAYS, game.active, card, 0)
    look_ahead(game, bot, plan, NO_STEPS, TO_THE_END)
    hand.cards[position] = card
    hand.count += 1
