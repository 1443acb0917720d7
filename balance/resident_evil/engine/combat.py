"""The numbers of a battle: what weapons need and deal, and what the Infected have."""

from balance.compiled.masks import mask_of
from balance.compiled.records import rule
from balance.resident_evil.engine.effect_words import Hook
from balance.resident_evil.engine.formulas import within_limits
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.listeners import any_listened_for, has_passive, passive_total
from balance.resident_evil.engine.queries import (
    character_of,
    design_of,
    has_battle_numbers,
    is_held,
    is_in_use,
    kind_of,
    times_listed,
    weapon_kind,
    zone_of,
)
from balance.resident_evil.engine.state import BattleNumbers
from balance.resident_evil.engine.vocabulary import NO_CARD, Counter, Kind, Place
from balance.resident_evil.engine.zones import append, remove_card

# An X weapon cannot be used with X = 0.
LEAST_X = 1
# These may depend on which weapons are used together.
_RESTRICTING = mask_of(Hook.AMMO_NEEDED, Hook.FORBID_WEAPON)


@rule
def reset_battle_numbers(game: Game, card: int) -> BattleNumbers:
    """Give a card fresh numbers for this battle."""
    design = design_of(game, card)
    numbers = game.battle_numbers[card]
    numbers.battle = game.battle.number
    numbers.uses = 0
    numbers.x = 0
    # A weapon's bonus is for one use. Anything else lasts for the turn.
    if numbers.turn != game.turn.serial:
        numbers.turn = game.turn.serial
        numbers.bonus = numbers.toughness = 0
        numbers.disabled = False
    elif design.kind == Kind.WEAPON:
        numbers.bonus = 0
    numbers.ammo = design.ammo
    numbers.damage = design.damage
    numbers.health = design.health
    return numbers


@rule
def declare(game: Game, card: int) -> None:
    """Name a weapon for this battle. It leaves the hand when the ammo is paid."""
    if not is_in_use(game, card):
        game.scratch.before_declaring[card] = game.battle_numbers[card]
        reset_battle_numbers(game, card)
        append(zone_of(game, game.active, Place.WEAPONS), card)
        game.battle.in_hand += game.cards[card].place == Place.HAND
    game.battle_numbers[card].uses += 1


@rule
def withdraw(game: Game, card: int) -> None:
    """Undo a `declare` that was only a trial. It leaves no trace."""
    numbers = game.battle_numbers[card]
    numbers.uses -= 1
    if numbers.uses == 0:
        game.battle_numbers[card] = game.scratch.before_declaring[card]
        remove_card(zone_of(game, game.active, Place.WEAPONS), card)
        game.battle.in_hand -= game.cards[card].place == Place.HAND


@rule
def ammo_needed(game: Game, card: int) -> int:
    """For one use. An X weapon needs X, changed like any other requirement."""
    design = design_of(game, card)
    if design.kind != Kind.WEAPON:
        return 0
    printed = design.ammo
    if design.x_limit > 0:
        printed = max(LEAST_X, game.battle_numbers[card].x if has_battle_numbers(game, card) else 0)
    return max(0, printed + passive_total(game, Hook.AMMO_NEEDED, game.active, card))


@rule
def total_ammo_needed(game: Game) -> int:
    weapons = zone_of(game, game.active, Place.WEAPONS)
    total = 0
    for index in range(weapons.count):
        card = weapons.cards[index]
        total += game.battle_numbers[card].uses * ammo_needed(game, card)
    return total


@rule
def uses_left(game: Game, card: int) -> int:
    """A weapon works once a turn, unless an effect allows more."""
    seat = game.active
    in_play = is_held(game, card, seat, Place.PLAY)
    in_play = in_play or is_held(game, card, game.players[seat].partner, Place.ATTACHED)
    if kind_of(game, card) != weapon_kind(game, seat):
        return 0
    if not in_play and not is_held(game, card, seat, Place.HAND):
        return 0
    earlier = times_listed(zone_of(game, seat, Place.USED), card) if in_play else 0
    now = game.battle_numbers[card].uses if is_in_use(game, card) else 0
    return 1 + passive_total(game, Hook.EXTRA_USES, seat, card) - earlier - now


@rule
def can_declare(game: Game, card: int) -> bool:
    """Whether the weapons named so far and this one can all be used together."""
    if not 0 < card < game.card_count or uses_left(game, card) <= 0:
        return False
    if not any_listened_for(game, _RESTRICTING, game.active) and not is_in_use(game, card):
        return total_ammo_needed(game) + ammo_needed(game, card) <= game.turn.counters[Counter.AMMO]
    declare(game, card)
    affordable = total_ammo_needed(game) <= game.turn.counters[Counter.AMMO]
    allowed = affordable and not has_passive(game, Hook.FORBID_WEAPON, game.active, card)
    withdraw(game, card)
    return allowed


@rule
def weapon_damage(game: Game, card: int) -> int:
    """What a declared weapon deals, over all its uses in this battle."""
    numbers = game.battle_numbers[card]
    if numbers.disabled or has_passive(game, Hook.HARMLESS_WEAPON, game.active, card):
        return 0
    each = (
        design_of(game, card).damage
        + numbers.x
        + passive_total(game, Hook.WEAPON_DAMAGE, game.active, card)
    )
    return max(0, within_limits(numbers.uses * each + numbers.bonus))


@rule
def own_damage(game: Game) -> int:
    """What the active character deals besides their weapons."""
    return game.turn.counters[Counter.DAMAGE] + base_damage(game, game.active)


@rule
def update_battle(game: Game) -> None:
    """Bring the battle's numbers up to date."""
    if game.battle.open and not game.battle.settled:
        _update_foes(game)
        game.battle.damage = update_weapons(game)


@rule
def update_weapons(game: Game) -> int:
    weapons = zone_of(game, game.active, Place.WEAPONS)
    total = own_damage(game)
    for index in range(weapons.count):
        card = weapons.cards[index]
        game.battle_numbers[card].damage = weapon_damage(game, card)
        total += game.battle_numbers[card].damage
    if has_passive(game, Hook.DOUBLE_DAMAGE, game.active, NO_CARD):
        total *= 2
    return max(0, within_limits(total))


@rule
def _update_foes(game: Game) -> None:
    seat = game.active
    foes = zone_of(game, seat, Place.FOES)
    game.battle.foe_health = 0
    game.battle.foe_damage = 0
    for index in range(foes.count):
        card = foes.cards[index]
        design = design_of(game, card)
        foe = game.battle_numbers[card]
        health = (
            design.health + foe.toughness + passive_total(game, Hook.INFECTED_HEALTH, seat, card)
        )
        foe.health = max(0, within_limits(health))
        damage = design.damage + foe.bonus + passive_total(game, Hook.INFECTED_DAMAGE, seat, card)
        harmless = foe.disabled or has_passive(game, Hook.HARMLESS_INFECTED, seat, card)
        foe.damage = 0 if harmless else max(0, within_limits(damage))
        game.battle.foe_health += foe.health
        game.battle.foe_damage += foe.damage


@rule
def can_be_beaten(game: Game, card: int) -> bool:
    """Whether enough damage would defeat an Infected."""
    immune = has_passive(game, Hook.IMMUNE_TO_DAMAGE, game.active, card)
    return not immune and not has_passive(game, Hook.UNDEFEATABLE, game.active, card)


@rule
def base_damage(game: Game, seat: int) -> int:
    """What a character deals unarmed, whoever's turn it is."""
    printed = design_of(game, character_of(game, seat)).damage
    return printed + passive_total(game, Hook.DAMAGE, seat, NO_CARD)
