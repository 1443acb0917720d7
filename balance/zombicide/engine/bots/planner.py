"""Chooses a Survivor's next action.

A plan is a zone in which to end the turn, with the spare actions spent either before the walk or
after it. The best plan's first action is taken, and then the bot plans again.
"""

from balance.compiled.masks import bit, has, lowest, mask_of, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import danger_level, exits, two_step_reach, zones_with
from balance.zombicide.engine.bot_state import HORIZON, WORST_VALUE, Bot
from balance.zombicide.engine.bots.danger import (
    centre_on,
    danger,
    exposure,
    find_surroundings,
    landing_danger,
    value_necromancer,
    value_zombies,
)
from balance.zombicide.engine.bots.fighting import READY_FIRE, consider, line_worth
from balance.zombicide.engine.bots.inventory import weigh_trades
from balance.zombicide.engine.bots.routes import map_key_of, route, set_goal
from balance.zombicide.engine.bots.zone_actions import (
    has_zone_actions,
    survivor_to_heal,
    weigh_zone_actions,
)
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.legality import cost_to_leave
from balance.zombicide.engine.state import Survivor, set_action
from balance.zombicide.engine.vocabulary import (
    FAR,
    NOBODY,
    NOWHERE,
    Feat,
    Kind,
    Skill,
    Style,
    Use,
    Verb,
)

# After this many rounds without progress, each step toward the goal is worth more.
_IDLE_ROUNDS_ALLOWED = 3
_FREE_ACTIONS = mask_of(
    Skill.FREE_MELEE, Skill.FREE_RANGED, Skill.FREE_MAGIC, Skill.FREE_COMBAT, Skill.FREE_MOVE,
    Skill.SPELLCASTER,
)  # fmt: skip


@rule
def start_game(bot: Bot) -> None:
    bot.map_key = bot.routes_as_of = -1
    bot.readies_fire = False


@slow_path
def prepare_turn(game: Game, survivor: Survivor) -> None:
    """Works out what holds for a whole turn, unless the map or the destinations change."""
    bot, others = game.bot, game.living & ~bit(survivor.seat)
    carried = top_xp = 0
    for seat in range(game.tables.team_size):
        carried |= game.survivors[seat].carries if has(game.living, seat) else 0
        top_xp = max(top_xp, game.survivors[seat].xp if has(others, seat) else 0)
    bot.lacks_fire = not (has(carried, Use.TORCH) and has(carried, Use.BILE))
    set_goal(game, survivor)
    bot.heading = NOWHERE
    if game.done == 0:
        value_zombies(game)
    value_necromancer(game)
    bot.waiting_survivors = others & ~game.done
    find_surroundings(game, bot.near_done, zones_with(game, others & game.done))
    find_surroundings(game, bot.near_waiting, zones_with(game, bot.waiting_survivors))
    idle = max(0, game.board.round_number - bot.last_progress - _IDLE_ROUNDS_ALLOWED)
    bot.step_worth = bot.policy.step + bot.policy.impatience * idle
    bot.rearmost = _rearmost(game, others)
    bot.xp_worth = _xp_worth(game, survivor, top_xp)


@rule
def _xp_worth(game: Game, survivor: Survivor, others_most: int) -> int:
    """The leader's XP raises the danger level, and anyone else's only brings skills."""
    policy = game.bot.policy
    if has(game.bot.feats_wanted, Feat.RED_LEVEL):
        return policy.leader_xp if survivor.xp >= others_most else -policy.follower_xp_cost
    if survivor.level < danger_level(game):
        return policy.catch_up_xp
    return -policy.leader_xp_cost if survivor.xp > others_most else 0


@rule
def _rearmost(game: Game, others: int) -> int:
    """How far from the goal the last of the others is likely to end this round."""
    way, rearmost = route(game, game.bot.goal), 0
    while others:
        steps = way.steps[game.survivors[lowest(others)].zone]
        if steps < FAR:
            ahead = 0 if has(game.done, lowest(others)) else game.bot.policy.pace
            rearmost = max(rearmost, steps - ahead)
        others = without_lowest(others)
    return rearmost


@rule
def _position_worth(game: Game, zone: int) -> int:
    """The worth of ending the turn in a zone, zombies apart."""
    bot, policy = game.bot, game.bot.policy
    steps = route(game, bot.goal).steps[zone]
    value = -bot.step_worth * steps - policy.step_ahead * max(0, bot.rearmost - steps)
    value += policy.company * size_of(game.board.zones[zone].survivors & game.done)
    value -= policy.spawn_zone * game.board.zones[zone].spawn_tokens
    return value - landing_danger(game, zone)


@rule
def _find_walks(game: Game, survivor: Survivor, budget: int) -> int:
    """The zones that this many actions reach, with the way to each in `bot.walks`."""
    walks, start = game.bot.walks, survivor.zone
    walks[start].cost = 0
    reached = waiting = bit(start)
    while waiting:
        zone = lowest(waiting)
        waiting = without_lowest(waiting)
        is_free = zone == start and survivor.may_run
        cost = walks[zone].cost + (0 if is_free else 1 + cost_to_leave(game, survivor, zone))
        steps = exits(game, zone) if cost <= budget else 0
        while steps:
            step = lowest(steps)
            steps = without_lowest(steps)
            if not has(reached, step) or cost < walks[step].cost:
                walks[step].cost = cost
                walks[step].came_from = zone
                reached |= bit(step)
                waiting |= bit(step)
    return reached


@slow_path
def choose_action(game: Game, survivor: Survivor) -> None:
    bot, here = game.bot, survivor.zone
    if bot.map_key != map_key_of(game) or bot.routes_as_of != game.board.changes:
        prepare_turn(game, survivor)
    if survivor_to_heal(game, survivor) != NOBODY:
        bot.heading = NOWHERE
        set_action(game.action, Verb.ENCHANT, here, Use.HEALING, survivor_to_heal(game, survivor))
    elif _is_out_of_actions(survivor, survivor.actions):
        set_action(game.action, Verb.PASS, here, 0, NOBODY)
    elif bot.heading != NOWHERE and not has_zone_actions(game, survivor, here):
        # With nothing to do here, a walk goes on without a new plan.
        _walk_on(game, survivor)
    else:
        _plan(game, survivor)


@rule
def _is_out_of_actions(survivor: Survivor, actions: int) -> bool:
    has_free = survivor.unused_skills & _FREE_ACTIONS != 0
    return actions == 0 and not (has_free or survivor.may_strike or survivor.may_run)


@rule
def _walk_on(game: Game, survivor: Survivor) -> None:
    bot, step = game.bot, game.bot.heading
    while bot.walks[step].came_from != survivor.zone:
        step = bot.walks[step].came_from
    set_action(game.action, Verb.MOVE, step, 0, NOBODY)
    if step == bot.heading:
        bot.heading = NOWHERE


@rule
def _plan(game: Game, survivor: Survivor) -> None:
    bot, here = game.bot, survivor.zone
    bot.trade.value = 0
    if survivor.actions and game.board.zones[here].survivors & ~bot.weighed[survivor.seat]:
        weigh_trades(game, survivor)
    bot.best.value = WORST_VALUE
    _plan_to_stay(game, survivor)
    _plan_walks(game, survivor)
    if has(survivor.skills, Skill.BLOODLUST):
        _plan_charges(game, survivor)
    if game.board.ballista == here and bot.policy.ballista:
        _plan_hauls(game, survivor)
    game.action = bot.best.action
    bot.heading = game.action.zone if game.action.verb == Verb.MOVE else NOWHERE
    if bot.heading != NOWHERE:
        _walk_on(game, survivor)
    bot.gift = game.action.means
    is_rearranging = game.action.verb == Verb.TRADE and game.action.target == NOBODY
    bot.readies_fire = is_rearranging and game.action.means == READY_FIRE


@rule
def _exposure_in(game: Game, survivor: Survivor, zone: int) -> int:
    """Also centres `bot.around` on the zone."""
    centre_on(game, zone)
    is_quiet = game.bot.around.within[HORIZON] & game.board.infested == 0
    return 0 if is_quiet else exposure(game, survivor, zone)


@rule
def _worth_here(game: Game, survivor: Survivor, actions: int, exposed: int) -> int:
    bot = game.bot
    value = weigh_zone_actions(game, survivor, survivor.zone, actions, exposed)
    if actions and bot.trade.value > bot.zone_action.value:
        value += bot.trade.value - (
            bot.zone_action.value if actions == 1 else bot.zone_action.value // 2
        )
        bot.zone_action = bot.trade
    return value


@rule
def _adopt_zone_action(game: Game, survivor: Survivor, value: int) -> None:
    bot = game.bot
    if value > bot.best.value:
        bot.best.value, bot.best.action = value, bot.zone_action.action
        if bot.zone_action.action.verb == Verb.PASS:
            set_action(bot.best.action, Verb.PASS, survivor.zone, 0, NOBODY)


@rule
def _plan_to_stay(game: Game, survivor: Survivor) -> None:
    exposed = _exposure_in(game, survivor, survivor.zone)
    value = _position_worth(game, survivor.zone) - danger(game, survivor, exposed)
    game.bot.worth_here = _worth_here(game, survivor, survivor.actions, exposed)
    _adopt_zone_action(game, survivor, value + game.bot.worth_here)


@rule
def _plan_walks(game: Game, survivor: Survivor) -> None:
    bot = game.bot
    budget = survivor.actions + int(has(survivor.unused_skills, Skill.FREE_MOVE))
    zones = _find_walks(game, survivor, budget) & ~bit(survivor.zone)
    for spare in range(survivor.actions + 1):
        bot.retreats[spare] = WORST_VALUE
    while zones:
        zone, walk = lowest(zones), bot.walks[lowest(zones)]
        zones = without_lowest(zones)
        spare = min(survivor.actions, budget - walk.cost)
        # A point for each action keeps it from wandering between equal zones.
        value = _position_worth(game, zone) - walk.cost - 1
        if _cannot_be_best(game, survivor, zone, spare, value):
            continue
        exposed = _exposure_in(game, survivor, zone)
        value -= danger(game, survivor, exposed)
        bot.retreats[spare] = max(bot.retreats[spare], value)
        value += weigh_zone_actions(game, survivor, zone, spare, exposed)
        consider(bot.best, value, Verb.MOVE, zone, 0, NOBODY)
    for spare in range(survivor.actions + 1):
        if bot.worth_here and bot.retreats[spare] + bot.worth_here >= bot.best.value:
            first = _worth_here(game, survivor, spare, 0)
            if first > 0:
                _adopt_zone_action(game, survivor, bot.retreats[spare] + first + 1)


@rule
def _cannot_be_best(game: Game, survivor: Survivor, zone: int, spare: int, value: int) -> bool:
    """Whether a walk loses to the best plan so far, whatever the danger at its end."""
    if _is_out_of_actions(survivor, spare):
        return value <= game.bot.best.value
    return value + game.bot.worth_here <= game.bot.best.value and not has_zone_actions(
        game, survivor, zone
    )


@slow_path
def _plan_charges(game: Game, survivor: Survivor) -> None:
    """The free attack makes up for the action that the charge costs."""
    actions = survivor.actions - cost_to_leave(game, survivor, survivor.zone)
    zones = two_step_reach(game, survivor.zone) & game.board.infested if actions > 0 else 0
    while zones:
        zone = lowest(zones)
        zones = without_lowest(zones)
        exposed = _exposure_in(game, survivor, zone)
        value = _position_worth(game, zone) - danger(game, survivor, exposed) - 1
        value += weigh_zone_actions(game, survivor, zone, actions, exposed)
        zone_action = game.bot.zone_action.action
        if (
            zone_action.verb == Verb.ATTACK
            and survivor.weapons[zone_action.means].style == Style.MELEE
        ):
            consider(game.bot.best, value, Verb.CHARGE, zone, 0, NOBODY)


@slow_path
def _plan_hauls(game: Game, survivor: Survivor) -> None:
    """Take the Ballista along the streets, or to where a teammate can shoot it."""
    bot, here, way = game.bot, survivor.zone, route(game, game.bot.goal)
    cost = game.tables.rules.ballista_move_cost + game.board.zones[here].crowd
    streets = ~game.tables.quest.rooms & ~game.tables.quest.vaults
    zones = exits(game, here) & streets if cost <= survivor.actions else 0
    while zones:
        zone = lowest(zones)
        zones = without_lowest(zones)
        exposed = _exposure_in(game, survivor, zone)
        value = _position_worth(game, zone) - danger(game, survivor, exposed) - cost
        value += bot.policy.haul * (way.steps[here] - way.steps[zone])
        value += (_best_shot(game, survivor, zone) - _best_shot(game, survivor, here)) // 2
        consider(bot.best, value, Verb.MOVE_BALLISTA, zone, 0, NOBODY)


@rule
def _best_shot(game: Game, survivor: Survivor, zone: int) -> int:
    best = 0
    if game.board.zones_of[Kind.DRAGON] | game.board.zones_of[Kind.ABOMINATION]:
        for line in range(game.tables.quest.places[zone].line_count):
            best = max(best, line_worth(game, survivor, zone, line, 0))
    return best
