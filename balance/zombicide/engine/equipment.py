"""What a Survivor's cards and skills add up to, and what their weapons can hit."""

from balance.compiled.masks import bit, has, lowest, without_lowest
from balance.compiled.records import rule, slow_path
from balance.zombicide.engine.board import zone_of, zones_with
from balance.zombicide.engine.game import Game
from balance.zombicide.engine.state import Survivor, Weapon
from balance.zombicide.engine.tables import Card
from balance.zombicide.engine.vocabulary import (
    BODY,
    ENCHANTMENTS,
    HANDS,
    KINDS,
    NO_CARD,
    NOWHERE,
    ON_FOOT,
    SLOTS,
    STYLES,
    Kind,
    Pile,
    Skill,
    Style,
    Use,
)

# A natural 1 always fails.
_BEST_ROLL = 2


@rule
def card_in(game: Game, survivor: Survivor, slot: int) -> Card:
    return game.tables.cards[survivor.gear.slots[slot]]


@rule
def fits_body(survivor: Survivor, card: Card) -> bool:
    return card.use == Use.ARMOR or card.model == survivor.body_option


@rule
def is_held(game: Game, survivor: Survivor, slot: int) -> bool:
    card = card_in(game, survivor, slot)
    if slot < HANDS or (slot == BODY and card.model == survivor.body_option):
        return card.use != Use.NOTHING
    is_spell = has(ENCHANTMENTS, card.use) or card.profiles[Style.MAGIC].dice > 0
    return is_spell and has(survivor.skills, Skill.SPELLBOOK)


@rule
def held_slot(game: Game, survivor: Survivor, use: int) -> int:
    for slot in range(SLOTS):
        if card_in(game, survivor, slot).use == use and is_held(game, survivor, slot):
            return slot
    return NOWHERE


@slow_path
def update_equipment(game: Game, survivor: Survivor) -> None:
    """Works out `holds`, `carries` and `weapons` again, after any change of cards or skills."""
    survivor.holds = survivor.carries = survivor.weapon_count = survivor.reach = 0
    for slot in range(SLOTS):
        card = card_in(game, survivor, slot)
        survivor.carries |= bit(card.use)
        if is_held(game, survivor, slot):
            survivor.holds |= bit(card.use)
            for style in range(STYLES):
                if card.profiles[style].dice:
                    _list_weapons(game, survivor, slot, style)


@rule
def is_dual(survivor: Survivor, card: Card, style: int) -> bool:
    return card.dual or (style == Style.MELEE and has(survivor.skills, Skill.SWORDMASTER))


@rule
def _list_weapons(game: Game, survivor: Survivor, slot: int, style: int) -> None:
    """At most two cards work together: a dual pair, or a melee weapon and a Dagger."""
    card, twin, lent = card_in(game, survivor, slot), NO_CARD, 0
    for other in range(SLOTS):
        if other != slot and is_held(game, survivor, other):
            second = card_in(game, survivor, other)
            if other > slot and second.model == card.model and is_dual(survivor, card, style):
                twin = survivor.gear.slots[other]
            if style == Style.MELEE:
                lent = max(lent, second.lends_dice)
    _add_weapon(game, survivor, slot, style, NO_CARD, lent)
    if twin != NO_CARD:
        _add_weapon(game, survivor, slot, style, twin, card.lends_dice)


@rule
def _add_weapon(
    game: Game, survivor: Survivor, slot: int, style: int, twin: int, lent: int
) -> None:
    card, weapon = card_in(game, survivor, slot), survivor.weapons[survivor.weapon_count]
    profile = card.profiles[style]
    survivor.weapon_count += 1
    weapon.card, weapon.twin, weapon.style = survivor.gear.slots[slot], twin, style
    weapon.dice = (profile.dice + lent + bonus_dice(survivor, style)) * (
        1 if twin == NO_CARD else 2
    )
    weapon.accuracy = accuracy_of(survivor, card, style)
    weapon.damage = profile.damage
    weapon.damage += int(style == Style.MELEE and has(survivor.skills, Skill.DAMAGE_MELEE))
    weapon.nearest, weapon.farthest = profile.nearest, profile.farthest
    survivor.reach = max(survivor.reach, weapon.farthest)
    weapon.kills = _killable_kinds(game, card, style, weapon.damage)
    weapon.rerolls = style == Style.RANGED and _carries_ammo(game, survivor, card.ammo)


@rule
def bonus_dice(survivor: Survivor, style: int) -> int:
    skills = survivor.skills
    return int(has(skills, Skill.DIE_MELEE + style)) + int(has(skills, Skill.DIE_COMBAT))


@rule
def accuracy_of(survivor: Survivor, card: Card, style: int) -> int:
    skills = survivor.skills
    bonus = int(has(skills, Skill.ROLL_MELEE + style)) + int(has(skills, Skill.ROLL_COMBAT))
    return max(_BEST_ROLL, card.profiles[style].accuracy - bonus)


@rule
def _killable_kinds(game: Game, card: Card, style: int, damage: int) -> int:
    mundane = style != Style.MAGIC and card.pile != Pile.VAULT
    kinds = 0
    for kind in range(KINDS):
        zombie_type = game.tables.zombie_types[kind]
        if kind == Kind.DRAGON:
            # Skills do not affect it, so only the printed Damage counts.
            strong = card.profiles[style].damage >= zombie_type.min_damage
            kinds |= bit(kind) if strong and _hurts_dragon(game, style) else 0
        elif damage >= zombie_type.min_damage and not (
            mundane and zombie_type.ignores_mundane_weapons
        ):
            kinds |= bit(kind)
    return kinds


@rule
def _hurts_dragon(game: Game, style: int) -> bool:
    rules = game.tables.rules
    matches = style == game.board.vulnerable_to or not rules.only_one_type_hurts
    return rules.weapons_hurt_dragon and matches


@rule
def _carries_ammo(game: Game, survivor: Survivor, ammo: int) -> bool:
    for slot in range(SLOTS):
        card = card_in(game, survivor, slot)
        if card.use == Use.AMMO and card.ammo == ammo:
            return True
    return False


@rule
def is_loaded(game: Game, weapon: Weapon) -> bool:
    return weapon.style != Style.RANGED or not (
        game.unloaded[weapon.card] or game.unloaded[weapon.twin]
    )


@rule
def zones_in_range(game: Game, survivor: Survivor, weapon: Weapon, origin: int) -> int:
    zone = game.board.zones[origin]
    zones = zone.within[weapon.farthest]
    if weapon.nearest:
        zones &= ~zone.within[weapon.nearest - 1]
    return zones | bit(origin) if has(survivor.skills, Skill.POINT_BLANK) else zones


@rule
def dragon_in_range(game: Game, weapon: Weapon, origin: int) -> int:
    """The Dragon's zone as a mask, if this weapon can hurt it there. Walls do not hide it."""
    zone = zone_of(game, Kind.DRAGON)
    if zone == NOWHERE or not has(weapon.kills, Kind.DRAGON):
        return 0
    distance = game.tables.quest.places[origin].over_walls[zone]
    return bit(zone) if weapon.nearest <= distance <= weapon.farthest else 0


@rule
def places_hits_freely(survivor: Survivor, weapon: Weapon, origin: int, target: int) -> bool:
    """Whether the attack ignores the priority order, and its misses spare other Survivors."""
    point_blank = target == origin and has(survivor.skills, Skill.POINT_BLANK)
    return weapon.style == Style.MELEE or point_blank


@rule
def dice_against(game: Game, survivor: Survivor, weapon: Weapon, zone: int) -> int:
    barbarian = weapon.style == Style.MELEE and has(survivor.skills, Skill.BARBARIAN)
    iron_rain = weapon.style == Style.RANGED and has(survivor.skills, Skill.IRON_RAIN)
    if not (barbarian or iron_rain):
        return weapon.dice
    printed = game.tables.cards[weapon.card].profiles[weapon.style].dice
    gained = max(0, game.board.zones[zone].crowd - printed)
    return weapon.dice + gained * (1 if weapon.twin == NO_CARD else 2)


@rule
def armor_roll(game: Game, survivor: Survivor) -> int:
    """What a die must show to cancel a hit, or 0 without armor."""
    worn = card_in(game, survivor, BODY)
    needed = worn.armor if worn.use == Use.ARMOR else 0
    if needed == 0 and has(survivor.holds, Use.SHIELD):
        needed = card_in(game, survivor, held_slot(game, survivor, Use.SHIELD)).armor
    if not has(survivor.skills, Skill.IRON_HIDE):
        return needed
    return max(_BEST_ROLL, needed - 1) if needed else game.tables.rules.iron_hide_armor


@rule
def exposed_kinds(game: Game, present: int, kills: int) -> int:
    """The kinds that a shot can kill and that no earlier rank of the priority order screens."""
    exposed, options = 0, present & kills
    if not has(kills, Kind.DRAGON) and not game.tables.rules.dragon_screens:
        present &= ON_FOOT
    while options:
        kind = lowest(options)
        options = without_lowest(options)
        if game.tables.zombie_types[kind].screened_by & present == 0:
            exposed |= bit(kind)
    return exposed


@rule
def ballista_accuracy(game: Game, zone: int) -> int:
    """Better where any Survivor sees the zone, and the Dragon is always seen."""
    rules = game.tables.rules
    watchers = game.board.zones[zone].sight & zones_with(game, game.living)
    seen = watchers != 0 or has(game.board.zones_of[Kind.DRAGON], zone)
    return rules.ballista_accuracy_if_seen if seen else rules.ballista_accuracy
