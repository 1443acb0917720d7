"""Which actions a Survivor may take, and what they cost."""

from balance.compiled.masks import bit, has
from balance.compiled.records import rule
from balance.zombicide.engine.board import distances, exits, two_step_reach, unlocked_doors
from balance.zombicide.engine.equipment import (
    card_in,
    dragon_in_range,
    is_held,
    is_loaded,
    zones_in_range,
)
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Action, Survivor
from balance.zombicide.engine.vocabulary import (
    ENCHANTMENTS,
    MAX_SURVIVORS,
    NO_CARD,
    NOBODY,
    ON_FOOT,
    SLOTS,
    USES,
    VERBS,
    Skill,
    Style,
    Use,
    Verb,
)


@rule
def cost_to_leave(game: Game, survivor: Survivor, zone: int) -> int:
    """The further actions that it costs to leave a zone."""
    return 0 if has(survivor.skills, Skill.SLIPPERY) else game.board.zones[zone].crowd


@rule
def free_attacks(survivor: Survivor, style: int) -> int:
    """The unused skills that could pay for an attack. The narrowest is the lowest."""
    skills = bit(Skill.FREE_MELEE + style) | bit(Skill.FREE_COMBAT)
    skills |= bit(Skill.SPELLCASTER) if style == Style.MAGIC else 0
    return survivor.unused_skills & skills


@rule
def is_granted(survivor: Survivor, action: Action) -> bool:
    """Whether the last action made this one wholly free."""
    if action.verb == Verb.ATTACK:
        return survivor.may_strike and survivor.weapons[action.means].style == Style.MELEE
    return action.verb == Verb.MOVE and survivor.may_run


@rule
def paying_skills(survivor: Survivor, action: Action) -> int:
    """The skills, any one of which can pay one action of the cost."""
    if action.verb == Verb.ATTACK:
        return free_attacks(survivor, survivor.weapons[action.means].style)
    if action.verb == Verb.MOVE:
        return survivor.unused_skills & bit(Skill.FREE_MOVE)
    return survivor.unused_skills & bit(Skill.SPELLCASTER) if action.verb == Verb.ENCHANT else 0


@rule
def cost_of(game: Game, survivor: Survivor, action: Action) -> int:
    """The ordinary actions that it uses up, after any skill has paid its part."""
    verb, rules = action.verb, game.tables.rules
    if verb == Verb.PASS or verb == Verb.DISCARD or is_granted(survivor, action):
        return 0
    if verb == Verb.FIRE_BALLISTA:
        return rules.ballista_fire_cost
    if verb == Verb.MOVE_BALLISTA:
        return rules.ballista_move_cost + game.board.zones[survivor.zone].crowd
    cost = 0 if paying_skills(survivor, action) else 1
    moves = verb == Verb.MOVE or verb == Verb.CHARGE
    return cost + cost_to_leave(game, survivor, survivor.zone) if moves else cost


@rule
def can_search(game: Game, survivor: Survivor, zone: int) -> bool:
    quiet_rooms = game.tables.quest.rooms & ~game.board.infested & ~game.board.rubble
    return has(quiet_rooms, zone) and not survivor.searched


@rule
def throwing_range(game: Game, zone: int) -> int:
    return game.board.zones[zone].within[game.tables.rules.throw_range]


@rule
def is_legal(game: Game, survivor: Survivor, action: Action) -> bool:
    if not (0 <= action.verb < VERBS and 0 <= action.zone < game.tables.quest.zone_count):
        return False
    if action.means < 0 or not _is_possible(game, survivor, action):
        return False
    return cost_of(game, survivor, action) <= survivor.actions


@rule
def _is_possible(game: Game, survivor: Survivor, action: Action) -> bool:
    verb, here, board = action.verb, survivor.zone, game.board
    if verb == Verb.MOVE:
        return has(exits(game, here), action.zone)
    if verb == Verb.ATTACK:
        return action.means < survivor.weapon_count and _can_attack(game, survivor, action)
    if verb == Verb.CHARGE:
        reach = two_step_reach(game, here) & board.infested
        return has(survivor.skills, Skill.BLOODLUST) and has(reach, action.zone)
    if verb == Verb.RELOAD:
        return action.means < survivor.weapon_count and not is_loaded(
            game, survivor.weapons[action.means]
        )
    if verb == Verb.SEARCH:
        return can_search(game, survivor, here)
    if verb == Verb.OPEN_DOOR:
        has_tool = action.means < SLOTS and opens_doors(game, survivor, action.means)
        return has_tool and has(unlocked_doors(game, here), action.zone)
    if verb == Verb.TRADE:
        others = board.zones[here].survivors & ~bit(survivor.seat)
        return action.target == NOBODY or _is_among(others, action.target)
    if verb == Verb.DISCARD:
        return action.means < SLOTS and survivor.gear.slots[action.means] != NO_CARD
    if verb == Verb.TAKE_OBJECTIVE:
        return has(board.objectives & ~board.rubble, here)
    if verb == Verb.TAKE_ARTIFACT:
        return has(board.stocked_vaults, here)
    if verb == Verb.ENCHANT:
        return _can_enchant(game, survivor, action)
    if verb == Verb.THROW_BILE:
        in_range = has(throwing_range(game, here), action.zone)
        return has(survivor.holds, Use.BILE) and in_range and board.bile_tokens > 0
    if verb == Verb.THROW_TORCH:
        pools = throwing_range(game, here) & board.bile_zones
        return has(survivor.holds, Use.TORCH) and has(pools, action.zone)
    if verb == Verb.MOVE_BALLISTA:
        return board.ballista == here and has(exits(game, here), action.zone)
    if verb == Verb.FIRE_BALLISTA:
        return board.ballista == here and action.means < game.tables.quest.places[here].line_count
    return True


@rule
def opens_doors(game: Game, survivor: Survivor, slot: int) -> bool:
    return card_in(game, survivor, slot).door_roll > 0 and is_held(game, survivor, slot)


@rule
def _is_among(survivors: int, seat: int) -> bool:
    return 0 <= seat < MAX_SURVIVORS and has(survivors, seat)


@rule
def _can_attack(game: Game, survivor: Survivor, action: Action) -> bool:
    weapon = survivor.weapons[action.means]
    zones = zones_in_range(game, survivor, weapon, survivor.zone)
    zones |= dragon_in_range(game, weapon, survivor.zone)
    return is_loaded(game, weapon) and has(zones, action.zone)


@rule
def _can_enchant(game: Game, survivor: Survivor, action: Action) -> bool:
    ready = ENCHANTMENTS & survivor.holds & ~survivor.enchantments_cast
    if action.means >= USES or not has(ready, action.means):
        return False
    if action.means == Use.REPULSE:
        return _can_repulse(game, survivor.zone, action.zone, action.target)
    if not _is_among(game.living, action.target):
        return False
    target = game.survivors[action.target]
    if not has(game.board.zones[survivor.zone].sight, target.zone):
        return False
    if action.means == Use.SPEED:
        is_clear = not has(game.board.infested, target.zone)
        return is_clear and has(two_step_reach(game, target.zone), action.zone)
    return action.means == Use.INVISIBILITY or target.wounds > 0


@rule
def _can_repulse(game: Game, caster: int, zone: int, into: int) -> bool:
    over_rubble = not game.tables.rules.rubble_bars_zombies
    ways = game.board.zones[zone].open_to if over_rubble else exits(game, zone)
    if not (0 <= into < game.tables.quest.zone_count and has(ways, into)):
        return False
    way = distances(game, caster, False, over_rubble)
    in_sight = has(game.board.zones[caster].sight, zone)
    has_zombies = game.board.zones[zone].kinds & ON_FOOT != 0
    return in_sight and has_zombies and way.steps[into] > way.steps[zone]
