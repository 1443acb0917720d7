"""The best weapons for the ammo, and so what a plan's fighting is worth."""

from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.resident_evil.bots.aims import worth_of_dealing
from balance.games.resident_evil.bots.arms import mark_of
from balance.games.resident_evil.bots.deck import style_of
from balance.games.resident_evil.bots.mind import NO_ARM, Arm, Loadout, Mind, Plan, Stage
from balance.games.resident_evil.bots.odds import odds_of, worth_of_a_second
from balance.games.resident_evil.bots.stakes import care, pain
from balance.games.resident_evil.engine.attacks import must_explore
from balance.games.resident_evil.engine.combat import (
    declare,
    own_damage,
    tally_weapons,
    total_ammo_needed,
    withdraw,
)
from balance.games.resident_evil.engine.limits import MAX_AMOUNT
from balance.games.resident_evil.engine.listeners import is_on
from balance.games.resident_evil.engine.state import Game
from balance.games.resident_evil.engine.vocabulary import NO_CARD, Hook

_HOPELESS = -1_000_000


@rule
def worth_of_fighting(game: Game, mind: Mind, plan: Plan, loadout: Loadout) -> int:
    """Before a battle, `loadout` is filled with the best for it."""
    if plan.stage >= Stage.ARMED:
        return care(mind, game.active, _worth_of_battle(game, mind, plan))
    if plan.stage == Stage.WAITING or plan.explores <= 0:
        return 0
    choose_loadout(game, mind, plan, loadout)
    worth = loadout.worth if loadout.worth >= 0 or must_explore(game) else 0
    # Damage that changes nothing yet may still be a step toward enough.
    return worth + loadout.damage // 2


@rule
def _worth_of_battle(game: Game, mind: Mind, plan: Plan) -> int:
    damage = (plan.damage + plan.boost) * (1 + plan.doubled)
    if plan.stage == Stage.ARMED:
        return worth_of_dealing(game, mind, damage, plan.from_bottom)
    if plan.foes <= 0:
        return 0
    if damage >= plan.foe_health:
        return plan.foe_reward
    return -pain(game, mind, game.active, plan.foe_damage)


@rule
def choose_loadout(game: Game, mind: Mind, plan: Plan, best: Loadout) -> None:
    """Try every set of arms. Those that cost nothing are always in, unless worth saving."""
    best.most_damage = best.ample_ammo = 0
    best.is_rigid = True
    if plan.arm_count == 0 and plan.damage < mind.least_health and not must_explore(game):
        best.aim = best.arms = best.ammo = best.damage = best.worth = best.follow_up = 0
        return
    helpful = free = flexible = 0
    several = plan.explores > 1 or plan.interacting
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        helpful |= _only_helps(arm) << index
        free |= (arm.requires == NO_ARM and arm.ammo <= 0) << index
        flexible += arm.flexible
        best.ample_ammo += max(0, arm.ammo) + arm.flexible
        several = several or arm.explores > 0 or arm.spends != 0
    best.is_rigid = not several and flexible == 0
    usable = ((1 << plan.arm_count) - 1) & ~plan.gone
    free = 0 if several else free & helpful & usable
    helpful = helpful if best.is_rigid and _more_is_better(game, mind, plan) else 0
    _try_sets(game, mind, plan, free, usable & ~free, helpful, best)


@rule
def _only_helps(arm: Arm) -> bool:
    return arm.flexible == 0 and not arm.from_bottom and arm.worth >= 0 and arm.damage >= 0


@rule
def _more_is_better(game: Game, mind: Mind, plan: Plan) -> bool:
    return not mind.has_aims and plan.boost >= 0 and odds_of(game, mind, plan.from_bottom).rising


@rule
def _try_sets(
    game: Game, mind: Mind, plan: Plan, free: int, optional: int, helpful: int, best: Loadout
) -> None:
    """The largest come first. None is tried that only leaves helpful arms out of a possible one."""
    best.worth = _HOPELESS
    subset, possible = optional, 0
    while True:
        outdone = possible != 0 and (subset ^ possible) & ~(possible & helpful) == 0
        if not outdone and _consider(game, mind, plan, subset | free, best):
            possible = subset
        if subset == 0:
            return
        subset = (subset - 1) & optional


@rule
def _consider(game: Game, mind: Mind, plan: Plan, chosen: int, best: Loadout) -> bool:
    """Returns whether the arms can be used together."""
    ammo = flexible = 0
    damage = plan.damage + (plan.boost if chosen != 0 else 0)
    worth = plan.explore_worth
    explores = plan.explores
    from_bottom = plan.from_bottom
    rest = chosen
    while rest:
        arm, rest = plan.arms[lowest(rest)], without_lowest(rest)
        if arm.requires != NO_ARM and not has(chosen, arm.requires):
            return False
        if arm.spends != 0 and _is_spoken_for(plan, chosen, arm):
            return False
        ammo += arm.ammo
        damage += arm.damage
        flexible += arm.flexible
        worth += arm.worth
        explores += arm.explores
        from_bottom |= arm.from_bottom
    ammo += _known_interplay(game, mind, plan, chosen, True) if plan.interacting else 0
    if ammo > plan.ammo:
        return False
    damage += _known_interplay(game, mind, plan, chosen, False) if plan.interacting else 0
    poured = min(flexible, plan.ammo - ammo)
    damage = (damage + poured) * (1 + plan.doubled)
    best.most_damage = max(best.most_damage, damage)
    worth += worth_of_dealing(game, mind, damage, from_bottom)
    aim = mind.aim
    follow_up = 0
    if explores > 1:
        left = _damage_left(plan, chosen, plan.ammo - ammo - poured)
        follow_up = max(0, worth_of_dealing(game, mind, left, from_bottom))
        joint = _worth_of_a_second_reveal(game, mind, damage, from_bottom) if aim == NO_CARD else 0
        worth += max(follow_up, joint)
    if worth > best.worth or (worth == best.worth and damage > best.damage):
        best.arms = chosen
        best.aim = aim
        best.ammo = ammo
        best.damage = damage
        best.worth = worth
        best.follow_up = follow_up
    return True


@slow_path
def _worth_of_a_second_reveal(game: Game, mind: Mind, damage: int, from_bottom: bool) -> int:
    odds = odds_of(game, mind, from_bottom)
    if odds.candidates < 2 or style_of(mind).explore_from > 0:
        return 0
    return worth_of_a_second(game, mind, odds, damage)


@slow_path
def _is_spoken_for(plan: Plan, chosen: int, option: Arm) -> bool:
    """Whether an option needs to use up a weapon that is also chosen."""
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        if has(chosen, index) and arm.card != option.card and option.spends & mark_of(arm.card):
            return True
    return False


@rule
def _damage_left(plan: Plan, chosen: int, ammo: int) -> int:
    damage = plan.damage
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        if not has(chosen | plan.gone, index) and not arm.is_option and arm.ammo <= ammo:
            poured = min(arm.flexible, ammo - arm.ammo)
            ammo -= arm.ammo + poured
            damage += arm.damage + poured
    return damage


@slow_path
def _known_interplay(game: Game, mind: Mind, plan: Plan, chosen: int, of_ammo: bool) -> int:
    """Every trial of a plan would ask the same again, but for arms that it has added."""
    if chosen >> mind.plan.arm_count != 0 or plan.doubled != mind.plan.doubled:
        return _interplay(game, plan, chosen, of_ammo)
    memo = mind.interplay[chosen].ammo if of_ammo else mind.interplay[chosen].damage
    if memo.version != mind.outlook:
        memo.version = mind.outlook
        memo.value = _interplay(game, plan, chosen, of_ammo)
    return memo.value


@slow_path
def _interplay(game: Game, plan: Plan, chosen: int, of_ammo: bool) -> int:
    """How far the ammo needed, or the damage, differs from that of each weapon alone."""
    bare = 0 if of_ammo else own_damage(game)
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        if has(chosen, index) and not arm.is_option:
            declare(game, arm.card)
            bare += arm.bare_ammo if of_ammo else arm.bare_damage
    together = total_ammo_needed(game) if of_ammo else tally_weapons(game) // (1 + plan.doubled)
    for index in range(plan.arm_count):
        arm = plan.arms[index]
        if has(chosen, index) and not arm.is_option:
            if of_ammo and is_on(game, Hook.FORBID_WEAPON, game.active, arm.card):
                together += 2 * MAX_AMOUNT
            withdraw(game, arm.card)
    return together - bare
