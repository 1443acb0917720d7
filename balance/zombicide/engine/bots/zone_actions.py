"""The best use of some spare actions in one zone."""

from balance.compiled.masks import bit, has, lowest, mask_of, size_of, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import danger_level, unlocked_doors
from balance.zombicide.engine.bot_state import WHOLE
from balance.zombicide.engine.bots.fighting import consider, line_worth, weigh_attacks, weigh_fire
from balance.zombicide.engine.bots.routes import DOOR_STEPS, route
from balance.zombicide.engine.ending import zones_needed
from balance.zombicide.engine.equipment import card_in
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.legality import can_search, opens_doors
from balance.zombicide.engine.state import Survivor
from balance.zombicide.engine.vocabulary import (
    BACKPACK,
    NOBODY,
    NOWHERE,
    Feat,
    Kind,
    Level,
    Skill,
    Style,
    Use,
    Verb,
)

_VICTORY = 100_000
_PICKUP_FEATS = mask_of(Feat.ALL_OBJECTIVES, Feat.BOOK, Feat.ALL_ARTIFACTS)


@rule
def weigh_zone_actions(
    game: Game, survivor: Survivor, zone: int, actions: int, exposed: int
) -> int:
    """Returns the worth of the best plan, and leaves its first action in `bot.zone_action`.

    A plan is to fight with every action, or to do one other thing and fight with the rest.
    """
    zone_action = game.bot.zone_action
    zone_action.value, zone_action.action.verb = 0, Verb.PASS
    if actions:
        _weigh_other_actions(game, survivor, zone)
    if _may_have_targets(game, survivor, zone):
        other = zone_action.value
        _weigh_fights(game, survivor, zone, actions, exposed)
        if other and actions > 1 and zone_action.value > other:
            return zone_action.value + other * (actions - 1) // (actions + 1)
    elif game.board.ballista == zone:
        _weigh_ballista(game, survivor, zone, actions, exposed)
    return zone_action.value


@rule
def has_zone_actions(game: Game, survivor: Survivor, zone: int) -> bool:
    board = game.board
    if has(board.stocked_vaults | board.objectives, zone) or board.ballista == zone:
        return True
    if can_search(game, survivor, zone):
        return True
    return _may_have_targets(game, survivor, zone) or board.zones[zone].doors_to != 0


@rule
def _may_have_targets(game: Game, survivor: Survivor, zone: int) -> bool:
    thrown = game.tables.rules.throw_range if has(survivor.carries, Use.TORCH) else 0
    if game.board.zones[zone].within[max(survivor.reach, thrown)] & game.board.infested:
        return True
    return game.board.zones_of[Kind.DRAGON] != 0 and game.tables.rules.weapons_hurt_dragon


@slow_path
def _weigh_fights(game: Game, survivor: Survivor, zone: int, actions: int, exposed: int) -> None:
    weigh_attacks(game, survivor, zone, actions, exposed)
    if has(survivor.carries, Use.TORCH) and game.bot.policy.dragon_fire:
        weigh_fire(game, survivor, zone, actions, exposed)
    if game.board.ballista == zone:
        _weigh_ballista(game, survivor, zone, actions, exposed)


@rule
def _weigh_ballista(game: Game, survivor: Survivor, zone: int, actions: int, exposed: int) -> None:
    if actions >= game.tables.rules.ballista_fire_cost and game.bot.policy.ballista:
        for line in range(game.tables.quest.places[zone].line_count):
            value = line_worth(game, survivor, zone, line, exposed)
            consider(game.bot.zone_action, value, Verb.FIRE_BALLISTA, zone, line, NOBODY)


@rule
def _weigh_other_actions(game: Game, survivor: Survivor, zone: int) -> None:
    board, bot = game.board, game.bot
    if can_search(game, survivor, zone):
        consider(bot.zone_action, _search_worth(game, survivor), Verb.SEARCH, zone, 0, NOBODY)
    if has(board.objectives & ~board.rubble, zone):
        worth = bot.policy.objective + bot.xp_worth
        consider(
            bot.zone_action, _pickup_worth(game, zone, worth), Verb.TAKE_OBJECTIVE, zone, 0, NOBODY
        )
    if has(board.stocked_vaults, zone):
        worth = _pickup_worth(game, zone, bot.policy.artifact)
        consider(bot.zone_action, worth, Verb.TAKE_ARTIFACT, zone, 0, NOBODY)
    if board.zones[zone].doors_to:
        _weigh_doors(game, survivor, zone)


@rule
def _pickup_worth(game: Game, zone: int, worth: int) -> int:
    feats = game.bot.feats_wanted
    if feats & ~_PICKUP_FEATS == 0 and zones_needed(game, feats) == bit(zone):
        return _VICTORY
    return worth + game.bot.step_worth if has(game.bot.destinations, zone) else worth


@rule
def _search_worth(game: Game, survivor: Survivor) -> int:
    bot, policy = game.bot, game.bot.policy
    need = max(0, policy.well_armed - bot.gear_worth[survivor.seat]) * policy.search_need // WHOLE
    wants_fire = game.board.zones_of[Kind.ABOMINATION] != 0
    wants_fire |= has(bot.feats_wanted, Feat.KILL_ABOMINATION)
    return policy.search + need + (policy.search_for_fire if wants_fire and bot.lacks_fire else 0)


@rule
def _best_opener(game: Game, survivor: Survivor) -> int:
    best, least = NOWHERE, 0
    for slot in range(BACKPACK):
        if opens_doors(game, survivor, slot):
            card = card_in(game, survivor, slot)
            trouble = (card.door_roll - 1) * WHOLE // card.profiles[Style.MELEE].dice
            if best == NOWHERE or trouble < least:
                best, least = slot, trouble
    return best


@slow_path
def _weigh_doors(game: Game, survivor: Survivor, zone: int) -> None:
    """Doors on the route or to a stocked vault. Buildings are best opened early in a round."""
    bot, policy, way = game.bot, game.bot.policy, route(game, game.bot.goal)
    doors = unlocked_doors(game, zone) & ~game.board.rubble
    while doors:
        beyond = lowest(doors)
        doors = without_lowest(doors)
        worth = policy.artifact // 2 if has(game.board.stocked_vaults, beyond) else 0
        if way.steps[beyond] + DOOR_STEPS == way.steps[zone]:
            worth = max(worth, policy.door + bot.step_worth)
        if has(game.board.unopened, beyond):
            worth = max(worth, _early_worth(game, beyond))
            worth -= policy.door_late * size_of(game.done & game.living)
            worth -= policy.door_crowded * _zombies_near(game, zone)
        if worth > bot.zone_action.value and _best_opener(game, survivor) != NOWHERE:
            consider(
                bot.zone_action, worth, Verb.OPEN_DOOR, beyond, _best_opener(game, survivor), NOBODY
            )


@rule
def _early_worth(game: Game, room: int) -> int:
    """A building that must be opened some day holds fewer zombies at a low danger level."""
    building = game.tables.quest.places[room].building
    if building & game.bot.destinations == 0:
        return 0
    return game.bot.policy.early_door * size_of(building) * (Level.ORANGE - danger_level(game))


@rule
def _zombies_near(game: Game, zone: int) -> int:
    count, zones = 0, (game.board.zones[zone].open_to | bit(zone)) & game.board.infested
    while zones:
        count += game.board.zones[lowest(zones)].crowd
        zones = without_lowest(zones)
    return count


@rule
def survivor_to_heal(game: Game, survivor: Survivor) -> int:
    """The most wounded Survivor in sight, if Healing can be cast now; else NOBODY."""
    can_pay = survivor.actions > 0 or has(survivor.unused_skills, Skill.SPELLCASTER)
    if not (can_pay and has(survivor.holds & ~survivor.enchantments_cast, Use.HEALING)):
        return NOBODY
    found, most = NOBODY, 0
    for seat in range(game.tables.team_size):
        other = game.survivors[seat]
        in_sight = has(game.living, seat) and has(game.board.zones[survivor.zone].sight, other.zone)
        if in_sight and other.wounds > most:
            found, most = seat, other.wounds
    return found
