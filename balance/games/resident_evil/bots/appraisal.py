"""What a move or an answer would gain, with the choices that follow it made well."""

from balance.compiled.masks import lowest
from balance.compiled.records import rule
from balance.games.resident_evil.bots.consequences import imagine_icons
from balance.games.resident_evil.bots.deck import worth_of_buying
from balance.games.resident_evil.bots.echoes import echo_event, echo_own_effects
from balance.games.resident_evil.bots.foresight import clear, foresee, stage_of
from balance.games.resident_evil.bots.imagination import NO_STEPS, TO_THE_END, begin_walk, imagine
from balance.games.resident_evil.bots.loadout import worth_of_fighting
from balance.games.resident_evil.bots.mind import Mind, Plan, Stage
from balance.games.resident_evil.engine.queries import kind_of, zone_of
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NO_CARD, Hook, Kind, Operation, Place
from balance.games.resident_evil.engine.zones import append, strike_off

_MOST_VARIANTS = 10
_SPARE_EXPLORE = 8
_NOT_YET = -1_000_000_000


@rule
def appraise_steps(game: Game, mind: Mind, first: int, last: int) -> int:
    """Of running some steps of an effect, with the variables in `mind.start`."""
    if game.tables.steps[first].operation == Operation.STOP:
        return 0
    return _best_variant(game, mind, first, last, NO_CARD)


@rule
def appraise_playing(game: Game, mind: Mind, card: int) -> int:
    take_bearings(game, mind)
    return _best_variant(game, mind, NO_STEPS, TO_THE_END, card)


@rule
def take_bearings(game: Game, mind: Mind) -> None:
    """Work out the plan that gains are measured from, once for each decision."""
    if not mind.foreseen:
        mind.foreseen = True
        foresee(game, mind)
        mind.buying_worth = mind.fighting_worth = _NOT_YET


@rule
def _buying_as_planned(game: Game, mind: Mind) -> int:
    if mind.buying_worth == _NOT_YET:
        mind.buying_worth = worth_of_buying(game, mind, mind.plan.gold, mind.plan.buys)
    return mind.buying_worth


@rule
def fighting_as_planned(game: Game, mind: Mind) -> int:
    """Leaves the loadout that earns it in `mind.chosen`."""
    if mind.fighting_worth == _NOT_YET:
        mind.fighting_worth = worth_of_fighting(game, mind, mind.plan, mind.chosen)
    return mind.fighting_worth


@rule
def _best_variant(game: Game, mind: Mind, first: int, last: int, played: int) -> int:
    best = _NOT_YET
    variant, breadth, repeats = 0, 1, 0
    while variant < min(breadth, _MOST_VARIANTS):
        gain = _try_variant(game, mind, first, last, played, variant, False)
        if mind.walk.tossed:
            gain = (gain + _try_variant(game, mind, first, last, played, variant, True)) // 2
        elif mind.walk.breadth > 1:
            repeats |= _walking_alike(variant, mind.walk.breadth)
        best = max(best, gain)
        breadth = max(breadth, mind.walk.breadth)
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
    game: Game, mind: Mind, first: int, last: int, played: int, variant: int, heads: bool
) -> int:
    """Many effects leave the turn alone, so a blank plan is tried before the real one."""
    trial = mind.trial
    while True:
        if mind.foreseen:
            mind.trial = mind.plan
        else:
            clear(trial)
            trial.stage = stage_of(game, mind)
        begin_walk(mind, variant, heads)
        if played == NO_CARD:
            mind.walk.scope = mind.start
            imagine(game, mind, trial, first, last)
        else:
            _imagine_playing(game, mind, played)
        if mind.foreseen:
            return gain_over_plan(game, mind, trial)
        same_arms = trial.ammo == 0 and mind.walk.spent == 0
        if same_arms and _fights_alike(trial, mind.blank) and _spends_alike(trial, mind.blank):
            return trial.worth
        take_bearings(game, mind)


@rule
def gain_over_plan(game: Game, mind: Mind, trial: Plan) -> int:
    plan = mind.plan
    gain = trial.worth + _worth_of_spares(trial) - _worth_of_spares(plan)
    if trial.gold != plan.gold or trial.buys != plan.buys:
        gain += worth_of_buying(game, mind, trial.gold, trial.buys) - _buying_as_planned(game, mind)
    if not (_fights_alike(trial, plan) and _arms_alike(game, mind, trial)):
        gain += worth_of_fighting(game, mind, trial, mind.loadout) - fighting_as_planned(game, mind)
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
    """But for the ammo, and the arms that have gone."""
    arms = not one.rearmed and one.explores == other.explores
    damage = one.damage == other.damage and one.boost == other.boost
    foes = one.foes == other.foes and one.foe_health == other.foe_health
    foes = foes and one.foe_damage == other.foe_damage
    switches = one.doubled == other.doubled and one.from_bottom == other.from_bottom
    return arms and damage and foes and switches


@rule
def _arms_alike(game: Game, mind: Mind, trial: Plan) -> bool:
    """Whether the best loadout is sure to be the same, whatever ammo and arms have changed."""
    plan, chosen = mind.plan, mind.chosen
    if plan.stage != Stage.FREE or plan.explores <= 0:
        return True
    if trial.gone == 0 and trial.ammo == plan.ammo:
        return True
    fighting_as_planned(game, mind)
    still_possible = trial.gone & chosen.arms == 0 and trial.ammo >= chosen.ammo
    nothing_new = trial.ammo <= plan.ammo or plan.ammo >= chosen.ample_ammo
    return chosen.is_rigid and still_possible and nothing_new


@rule
def _imagine_playing(game: Game, mind: Mind, card: int) -> None:
    """The card is out of the hand meanwhile, so that its effect does not count it there."""
    plan, hand = mind.trial, zone_of(game, game.active, Place.HAND)
    strike_off(hand, card)
    mind.walk.played = card
    mind.walk.moved[card] = mind.walk.number
    if kind_of(game, card) == Kind.ACTION:
        # The plan had counted on this card.
        plan.worth += plan.action_worth * (plan.actions > 0)
        plan.actions = max(0, plan.actions - 1)
        plan.action_cards -= 1
    imagine_icons(game, mind, plan, card)
    echo_own_effects(game, mind, 1 << Hook.PLAYED, card, card)
    echo_event(game, mind, Hook.PLAYS, game.active, card, 0)
    imagine(game, mind, plan, NO_STEPS, TO_THE_END)
    append(hand, card)
