"""What a Survivor's cards and skills add up to."""

from balance.compiled.masks import bit, has
from balance.compiled.records import rule, slow_path
from balance.games.zombicide.engine.figures import zone_of
from balance.games.zombicide.engine.pieces import Arm
from balance.games.zombicide.engine.state import Game, Survivor
from balance.games.zombicide.engine.tables import Card
from balance.games.zombicide.engine.vocabulary import (
    BODY,
    ENCHANTMENTS,
    HANDS,
    KINDS,
    NO_CARD,
    NOWHERE,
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
def take_stock(game: Game, survivor: Survivor) -> None:
    """After any change of cards or skills."""
    survivor.holds = survivor.carries = survivor.arm_count = survivor.reach = 0
    for slot in range(SLOTS):
        card = card_in(game, survivor, slot)
        survivor.carries |= bit(card.use)
        if is_held(game, survivor, slot):
            survivor.holds |= bit(card.use)
            for style in range(STYLES):
                if card.profiles[style].dice:
                    _list_arms(game, survivor, slot, style)


@rule
def is_dual(survivor: Survivor, card: Card, style: int) -> bool:
    return card.dual or (style == Style.MELEE and has(survivor.skills, Skill.SWORDMASTER))


@rule
def _list_arms(game: Game, survivor: Survivor, slot: int, style: int) -> None:
    """At most two cards work together: a dual pair, or a melee weapon and a Dagger."""
    card, twin, lent = card_in(game, survivor, slot), NO_CARD, 0
    for other in range(SLOTS):
        if other != slot and is_held(game, survivor, other):
            second = card_in(game, survivor, other)
            if other > slot and second.model == card.model and is_dual(survivor, card, style):
                twin = survivor.gear.slots[other]
            if style == Style.MELEE:
                lent = max(lent, second.lends_dice)
    _add_arm(game, survivor, slot, style, NO_CARD, lent)
    if twin != NO_CARD:
        _add_arm(game, survivor, slot, style, twin, card.lends_dice)


@rule
def _add_arm(game: Game, survivor: Survivor, slot: int, style: int, twin: int, lent: int) -> None:
    card, arm = card_in(game, survivor, slot), survivor.arms[survivor.arm_count]
    profile = card.profiles[style]
    survivor.arm_count += 1
    arm.card, arm.twin, arm.style = survivor.gear.slots[slot], twin, style
    arm.dice = (profile.dice + lent + bonus_dice(survivor, style)) * (1 if twin == NO_CARD else 2)
    arm.accuracy = accuracy_of(survivor, card, style)
    arm.damage = profile.damage
    arm.damage += int(style == Style.MELEE and has(survivor.skills, Skill.DAMAGE_MELEE))
    arm.nearest, arm.farthest = profile.nearest, profile.farthest
    survivor.reach = max(survivor.reach, arm.farthest)
    arm.kills = _prey(game, card, style, arm.damage)
    arm.rerolls = style == Style.RANGED and _has_plenty(game, survivor, card.ammo)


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
def _prey(game: Game, card: Card, style: int, damage: int) -> int:
    mundane = style != Style.MAGIC and card.pile != Pile.VAULT
    kinds = 0
    for kind in range(KINDS):
        breed = game.tables.breeds[kind]
        if kind == Kind.DRAGON:
            # Skills do not affect it, so only the printed Damage counts.
            strong = card.profiles[style].damage >= breed.min_damage
            kinds |= bit(kind) if strong and _hurts_dragon(game, style) else 0
        elif damage >= breed.min_damage and not (mundane and breed.ignores_mundane_weapons):
            kinds |= bit(kind)
    return kinds


@rule
def _hurts_dragon(game: Game, style: int) -> bool:
    rules = game.tables.rules
    matches = style == game.board.vulnerable_to or not rules.only_one_type_hurts
    return rules.weapons_hurt_dragon and matches


@rule
def _has_plenty(game: Game, survivor: Survivor, ammo: int) -> bool:
    for slot in range(SLOTS):
        card = card_in(game, survivor, slot)
        if card.use == Use.AMMO and card.ammo == ammo:
            return True
    return False


@rule
def is_loaded(game: Game, arm: Arm) -> bool:
    return arm.style != Style.RANGED or not (game.unloaded[arm.card] or game.unloaded[arm.twin])


@rule
def zones_in_range(game: Game, survivor: Survivor, arm: Arm, origin: int) -> int:
    zone = game.board.zones[origin]
    zones = zone.within[arm.farthest]
    if arm.nearest:
        zones &= ~zone.within[arm.nearest - 1]
    return zones | bit(origin) if has(survivor.skills, Skill.POINT_BLANK) else zones


@rule
def dragon_in_range(game: Game, arm: Arm, origin: int) -> int:
    """Its zone, as a set: nothing blocks the view of it."""
    zone = zone_of(game, Kind.DRAGON)
    if zone == NOWHERE or not has(arm.kills, Kind.DRAGON):
        return 0
    distance = game.tables.quest.places[origin].over_walls[zone]
    return bit(zone) if arm.nearest <= distance <= arm.farthest else 0


@rule
def places_hits_freely(survivor: Survivor, arm: Arm, origin: int, target: int) -> bool:
    """And so spares other Survivors too."""
    point_blank = target == origin and has(survivor.skills, Skill.POINT_BLANK)
    return arm.style == Style.MELEE or point_blank


@rule
def dice_against(game: Game, survivor: Survivor, arm: Arm, zone: int) -> int:
    barbarian = arm.style == Style.MELEE and has(survivor.skills, Skill.BARBARIAN)
    iron_rain = arm.style == Style.RANGED and has(survivor.skills, Skill.IRON_RAIN)
    if not (barbarian or iron_rain):
        return arm.dice
    printed = game.tables.cards[arm.card].profiles[arm.style].dice
    gained = max(0, game.board.zones[zone].crowd - printed)
    return arm.dice + gained * (1 if arm.twin == NO_CARD else 2)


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
