"""Chooses a Survivor's next action.

A plan is a zone in which to end the turn, with the spare actions spent either before the walk or
after it. The best plan's first action is taken, and then the bot plans again.
"""

from balance.compiled.masks import bit, has, lowest, mask_of, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.bots.chores import has_chores, patient, weigh_chores
from balance.games.zombicide.bots.danger import (
    centre_on,
    danger,
    exposure,
    fear_of_landing,
    price_necromancer,
    size_up_zombies,
    spread,
)
from balance.games.zombicide.bots.fighting import READY_FIRE, consider, line_worth
from balance.games.zombicide.bots.mind import HOPELESS, HORIZON
from balance.games.zombicide.bots.routes import agenda_of, route, set_goal
from balance.games.zombicide.bots.trading import weigh_trades
from balance.games.zombicide.engine.board import exits, two_step_reach, zones_with
from balance.games.zombicide.engine.figures import danger_level
from balance.games.zombicide.engine.legality import hindrance
from balance.games.zombicide.engine.pieces import write
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.vocabulary import (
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

# Rounds without progress that the team takes in its stride.
_PATIENCE = 3
_FREE_ACTIONS = mask_of(
    Skill.FREE_MELEE, Skill.FREE_RANGED, Skill.FREE_MAGIC, Skill.FREE_COMBAT, Skill.FREE_MOVE,
    Skill.SPELLCASTER,
)  # fmt: skip


@rule
def open_mind(game: Game) -> None:
    mind = game.mind
    mind.agenda = mind.routes_as_of = -1
    mind.readies_fire = False
    game.action.verb = Verb.PASS


@slow_path
def take_bearings(game: Game, survivor: Survivor) -> None:
    """What holds for a whole turn, unless the map or the errands change."""
    mind, others = game.mind, game.living & ~bit(survivor.seat)
    carried = top_xp = 0
    for seat in range(game.tables.team_size):
        carried |= game.survivors[seat].carries if has(game.living, seat) else 0
        top_xp = max(top_xp, game.survivors[seat].xp if has(others, seat) else 0)
    mind.lacks_fire = not (has(carried, Use.TORCH) and has(carried, Use.BILE))
    set_goal(game, survivor)
    mind.heading = NOWHERE
    if game.done == 0:
        size_up_zombies(game)
    price_necromancer(game)
    mind.waiting_survivors = others & ~game.done
    spread(game, mind.settled, zones_with(game, others & game.done))
    spread(game, mind.waiting, zones_with(game, mind.waiting_survivors))
    idle = max(0, game.board.round_number - mind.last_progress - _PATIENCE)
    mind.step_worth = mind.traits.step + mind.traits.impatience * idle
    mind.rearmost = _rearmost(game, others)
    mind.xp_worth = _xp_worth(game, survivor, top_xp)


@rule
def _xp_worth(game: Game, survivor: Survivor, others_most: int) -> int:
    """The leader's XP raises the danger level, and anyone else's only brings skills."""
    traits = game.mind.traits
    if has(game.mind.feats_wanted, Feat.RED_LEVEL):
        return traits.feed if survivor.xp >= others_most else -traits.deference
    if survivor.level < danger_level(game):
        return traits.ambition
    return -traits.modesty if survivor.xp > others_most else 0


@rule
def _rearmost(game: Game, others: int) -> int:
    """How far from the goal the last of the others is likely to end this round."""
    way, rearmost = route(game, game.mind.goal), 0
    while others:
        steps = way.steps[game.survivors[lowest(others)].zone]
        if steps < FAR:
            ahead = 0 if has(game.done, lowest(others)) else game.mind.traits.pace
            rearmost = max(rearmost, steps - ahead)
        others = without_lowest(others)
    return rearmost


@rule
def _standing(game: Game, zone: int) -> int:
    """The worth of ending the turn in a zone, zombies apart."""
    mind, traits = game.mind, game.mind.traits
    steps = route(game, mind.goal).steps[zone]
    value = -mind.step_worth * steps - traits.straggle * max(0, mind.rearmost - steps)
    value += traits.company * size_of(game.board.zones[zone].survivors & game.done)
    value -= traits.spawn_zone * game.board.zones[zone].spawn_tokens
    return value - fear_of_landing(game, zone)


@rule
def _find_walks(game: Game, survivor: Survivor, budget: int) -> int:
    """The zones that this many actions reach, with the way to each in `mind.walks`."""
    walks, start = game.mind.walks, survivor.zone
    walks[start].cost = 0
    reached = waiting = bit(start)
    while waiting:
        zone = lowest(waiting)
        waiting = without_lowest(waiting)
        is_free = zone == start and survivor.may_run
        cost = walks[zone].cost + (0 if is_free else 1 + hindrance(game, survivor, zone))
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
    mind, here = game.mind, survivor.zone
    if mind.agenda != agenda_of(game) or mind.routes_as_of != game.board.changes:
        take_bearings(game, survivor)
    if patient(game, survivor) != NOBODY:
        mind.heading = NOWHERE
        write(game.action, Verb.ENCHANT, here, Use.HEALING, patient(game, survivor))
    elif _is_spent(survivor, survivor.actions):
        write(game.action, Verb.PASS, here, 0, NOBODY)
    elif mind.heading != NOWHERE and _is_only_passing(game, survivor):
        _walk_on(game, survivor)
    else:
        _plan(game, survivor)


@rule
def _is_spent(survivor: Survivor, actions: int) -> bool:
    has_free = survivor.unused_skills & _FREE_ACTIONS != 0
    return actions == 0 and not (has_free or survivor.may_strike or survivor.may_run)


@rule
def _is_only_passing(game: Game, survivor: Survivor) -> bool:
    """A walk that has turned up nothing new needs no second thought."""
    return not has_chores(game, survivor, survivor.zone)


@rule
def _walk_on(game: Game, survivor: Survivor) -> None:
    mind, step = game.mind, game.mind.heading
    while mind.walks[step].came_from != survivor.zone:
        step = mind.walks[step].came_from
    write(game.action, Verb.MOVE, step, 0, NOBODY)
    if step == mind.heading:
        mind.heading = NOWHERE


@rule
def _plan(game: Game, survivor: Survivor) -> None:
    mind, here = game.mind, survivor.zone
    mind.swap.value = 0
    if survivor.actions and game.board.zones[here].survivors & ~mind.weighed[survivor.seat]:
        weigh_trades(game, survivor)
    mind.best.value = HOPELESS
    _plan_to_stay(game, survivor)
    _plan_walks(game, survivor)
    if has(survivor.skills, Skill.BLOODLUST):
        _plan_charges(game, survivor)
    if game.board.ballista == here and mind.traits.ballista:
        _plan_hauls(game, survivor)
    game.action = mind.best.action
    mind.heading = game.action.zone if game.action.verb == Verb.MOVE else NOWHERE
    if mind.heading != NOWHERE:
        _walk_on(game, survivor)
    mind.gift = game.action.means
    is_rearranging = game.action.verb == Verb.TRADE and game.action.target == NOBODY
    mind.readies_fire = is_rearranging and game.action.means == READY_FIRE


@rule
def _exposure_in(game: Game, survivor: Survivor, zone: int) -> int:
    """It centres `mind.around` on the zone."""
    centre_on(game, zone)
    is_quiet = game.mind.around.within[HORIZON] & game.board.infested == 0
    return 0 if is_quiet else exposure(game, survivor, zone)


@rule
def _chores_here(game: Game, survivor: Survivor, actions: int, exposed: int) -> int:
    mind = game.mind
    value = weigh_chores(game, survivor, survivor.zone, actions, exposed)
    if actions and mind.swap.value > mind.chore.value:
        value += mind.swap.value - (mind.chore.value if actions == 1 else mind.chore.value // 2)
        mind.chore = mind.swap
    return value


@rule
def _adopt_chore(game: Game, survivor: Survivor, value: int) -> None:
    mind = game.mind
    if value > mind.best.value:
        mind.best.value, mind.best.action = value, mind.chore.action
        if mind.chore.action.verb == Verb.PASS:
            write(mind.best.action, Verb.PASS, survivor.zone, 0, NOBODY)


@rule
def _plan_to_stay(game: Game, survivor: Survivor) -> None:
    exposed = _exposure_in(game, survivor, survivor.zone)
    value = _standing(game, survivor.zone) - danger(game, survivor, exposed)
    game.mind.chores_here = _chores_here(game, survivor, survivor.actions, exposed)
    _adopt_chore(game, survivor, value + game.mind.chores_here)


@rule
def _plan_walks(game: Game, survivor: Survivor) -> None:
    mind = game.mind
    budget = survivor.actions + int(has(survivor.unused_skills, Skill.FREE_MOVE))
    zones = _find_walks(game, survivor, budget) & ~bit(survivor.zone)
    for spare in range(survivor.actions + 1):
        mind.retreats[spare] = HOPELESS
    while zones:
        zone, walk = lowest(zones), mind.walks[lowest(zones)]
        zones = without_lowest(zones)
        spare = min(survivor.actions, budget - walk.cost)
        # A point for each action keeps it from wandering between equal zones.
        value = _standing(game, zone) - walk.cost - 1
        if _is_hopeless(game, survivor, zone, spare, value):
            continue
        exposed = _exposure_in(game, survivor, zone)
        value -= danger(game, survivor, exposed)
        mind.retreats[spare] = max(mind.retreats[spare], value)
        value += weigh_chores(game, survivor, zone, spare, exposed)
        consider(mind.best, value, Verb.MOVE, zone, 0, NOBODY)
    for spare in range(survivor.actions + 1):
        if mind.chores_here and mind.retreats[spare] + mind.chores_here >= mind.best.value:
            first = _chores_here(game, survivor, spare, 0)
            if first > 0:
                _adopt_chore(game, survivor, mind.retreats[spare] + first + 1)


@rule
def _is_hopeless(game: Game, survivor: Survivor, zone: int, spare: int, value: int) -> bool:
    """Whether a walk loses to the best plan so far, whatever the danger at its end."""
    if _is_spent(survivor, spare):
        return value <= game.mind.best.value
    return value + game.mind.chores_here <= game.mind.best.value and not has_chores(
        game, survivor, zone
    )


@slow_path
def _plan_charges(game: Game, survivor: Survivor) -> None:
    """The free attack makes up for the action that the charge costs."""
    actions = survivor.actions - hindrance(game, survivor, survivor.zone)
    zones = two_step_reach(game, survivor.zone) & game.board.infested if actions > 0 else 0
    while zones:
        zone = lowest(zones)
        zones = without_lowest(zones)
        exposed = _exposure_in(game, survivor, zone)
        value = _standing(game, zone) - danger(game, survivor, exposed) - 1
        value += weigh_chores(game, survivor, zone, actions, exposed)
        chore = game.mind.chore.action
        if chore.verb == Verb.ATTACK and survivor.arms[chore.means].style == Style.MELEE:
            consider(game.mind.best, value, Verb.CHARGE, zone, 0, NOBODY)


@slow_path
def _plan_hauls(game: Game, survivor: Survivor) -> None:
    """Take the Ballista along the streets, or to where a teammate can shoot it."""
    mind, here, way = game.mind, survivor.zone, route(game, game.mind.goal)
    cost = game.tables.rules.ballista_move_cost + game.board.zones[here].crowd
    streets = ~game.tables.quest.rooms & ~game.tables.quest.vaults
    zones = exits(game, here) & streets if cost <= survivor.actions else 0
    while zones:
        zone = lowest(zones)
        zones = without_lowest(zones)
        exposed = _exposure_in(game, survivor, zone)
        value = _standing(game, zone) - danger(game, survivor, exposed) - cost
        value += mind.traits.haul * (way.steps[here] - way.steps[zone])
        value += (_best_shot(game, survivor, zone) - _best_shot(game, survivor, here)) // 2
        consider(mind.best, value, Verb.MOVE_BALLISTA, zone, 0, NOBODY)


@rule
def _best_shot(game: Game, survivor: Survivor, zone: int) -> int:
    best = 0
    if game.board.zones_of[Kind.DRAGON] | game.board.zones_of[Kind.ABOMINATION]:
        for line in range(game.tables.quest.places[zone].line_count):
            best = max(best, line_worth(game, survivor, zone, line, 0))
    return best
