"""The numbers of a battle: what weapons need and deal, and what the Infected have."""

from balance.compiled.masks import mask_of
from balance.compiled.records import rule
from balance.games.resident_evil.engine.formulas import within_limits
from balance.games.resident_evil.engine.listeners import any_live, is_on, stat
from balance.games.resident_evil.engine.queries import (
    character_of,
    face_of,
    has_battle_numbers,
    is_held,
    is_in_use,
    kind_of,
    times_listed,
    weapon_kind,
    zone_of,
)
from balance.games.resident_evil.engine.state import Fighter, Game
from balance.games.resident_evil.engine.vocabulary import NO_CARD, Counter, Hook, Kind, Place
from balance.games.resident_evil.engine.zones import append, strike_off

# An X weapon cannot be used with X = 0.
LEAST_X = 1
# These may depend on which weapons are used together.
_RESTRICTING = mask_of(Hook.AMMO_NEEDED, Hook.FORBID_WEAPON)


@rule
def enlist(game: Game, card: int) -> Fighter:
    """Give a card fresh numbers for this battle."""
    face = face_of(game, card)
    fighter = game.fighters[card]
    fighter.battle = game.battle.number
    fighter.uses = 0
    fighter.x = 0
    # A weapon's bonus is for one use. Anything else lasts for the turn.
    if fighter.turn != game.turn.serial:
        fighter.turn = game.turn.serial
        fighter.bonus = fighter.toughness = 0
        fighter.disabled = False
    elif face.kind == Kind.WEAPON:
        fighter.bonus = 0
    fighter.ammo = face.ammo
    fighter.damage = face.damage
    fighter.health = face.health
    return fighter


@rule
def declare(game: Game, card: int) -> None:
    """Name a weapon for this battle. It leaves the hand when the ammo is paid."""
    if not is_in_use(game, card):
        enlist(game, card)
        append(zone_of(game, game.active, Place.WEAPONS), card)
        game.battle.in_hand += game.cards[card].place == Place.HAND
    game.fighters[card].uses += 1


@rule
def withdraw(game: Game, card: int) -> None:
    """Undo `declare`."""
    fighter = game.fighters[card]
    fighter.uses -= 1
    if fighter.uses == 0:
        fighter.battle = 0
        strike_off(zone_of(game, game.active, Place.WEAPONS), card)
        game.battle.in_hand -= game.cards[card].place == Place.HAND


@rule
def ammo_needed(game: Game, card: int) -> int:
    """For one use. An X weapon needs X, changed like any other requirement."""
    face = face_of(game, card)
    if face.kind != Kind.WEAPON:
        return 0
    printed = face.ammo
    if face.x_limit > 0:
        printed = max(LEAST_X, game.fighters[card].x if has_battle_numbers(game, card) else 0)
    return max(0, printed + stat(game, Hook.AMMO_NEEDED, game.active, card))


@rule
def total_ammo_needed(game: Game) -> int:
    weapons = zone_of(game, game.active, Place.WEAPONS)
    total = 0
    for index in range(weapons.count):
        card = weapons.cards[index]
        total += game.fighters[card].uses * ammo_needed(game, card)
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
    now = game.fighters[card].uses if is_in_use(game, card) else 0
    return 1 + stat(game, Hook.EXTRA_USES, seat, card) - earlier - now


@rule
def can_declare(game: Game, card: int) -> bool:
    """Whether the weapons named so far and this one can all be used together."""
    if not 0 < card < game.card_count or uses_left(game, card) <= 0:
        return False
    if not any_live(game, _RESTRICTING, game.active) and not is_in_use(game, card):
        return total_ammo_needed(game) + ammo_needed(game, card) <= game.turn.counters[Counter.AMMO]
    declare(game, card)
    affordable = total_ammo_needed(game) <= game.turn.counters[Counter.AMMO]
    allowed = affordable and not is_on(game, Hook.FORBID_WEAPON, game.active, card)
    withdraw(game, card)
    return allowed


@rule
def weapon_damage(game: Game, card: int) -> int:
    """What a declared weapon deals, over all its uses in this battle."""
    fighter = game.fighters[card]
    if fighter.disabled or is_on(game, Hook.HARMLESS_WEAPON, game.active, card):
        return 0
    each = (
        face_of(game, card).damage + fighter.x + stat(game, Hook.WEAPON_DAMAGE, game.active, card)
    )
    return max(0, within_limits(fighter.uses * each + fighter.bonus))


@rule
def own_damage(game: Game) -> int:
    """What the active character deals besides their weapons."""
    return game.turn.counters[Counter.DAMAGE] + base_damage(game, game.active)


@rule
def tally(game: Game) -> None:
    """Bring the battle's numbers up to date."""
    if game.battle.open and not game.battle.settled:
        _tally_foes(game)
        game.battle.damage = tally_weapons(game)


@rule
def tally_weapons(game: Game) -> int:
    weapons = zone_of(game, game.active, Place.WEAPONS)
    total = own_damage(game)
    for index in range(weapons.count):
        card = weapons.cards[index]
        game.fighters[card].damage = weapon_damage(game, card)
        total += game.fighters[card].damage
    if is_on(game, Hook.DOUBLE_DAMAGE, game.active, NO_CARD):
        total *= 2
    return max(0, within_limits(total))


@rule
def _tally_foes(game: Game) -> None:
    seat = game.active
    foes = zone_of(game, seat, Place.FOES)
    game.battle.foe_health = 0
    game.battle.foe_damage = 0
    for index in range(foes.count):
        card = foes.cards[index]
        face = face_of(game, card)
        foe = game.fighters[card]
        health = face.health + foe.toughness + stat(game, Hook.INFECTED_HEALTH, seat, card)
        foe.health = max(0, within_limits(health))
        damage = face.damage + foe.bonus + stat(game, Hook.INFECTED_DAMAGE, seat, card)
        harmless = foe.disabled or is_on(game, Hook.HARMLESS_INFECTED, seat, card)
        foe.damage = 0 if harmless else max(0, within_limits(damage))
        game.battle.foe_health += foe.health
        game.battle.foe_damage += foe.damage


@rule
def can_be_beaten(game: Game, card: int) -> bool:
    """Whether enough damage would defeat an Infected."""
    immune = is_on(game, Hook.IMMUNE_TO_DAMAGE, game.active, card)
    return not immune and not is_on(game, Hook.UNDEFEATABLE, game.active, card)


@rule
def base_damage(game: Game, seat: int) -> int:
    """What a character deals unarmed, whoever's turn it is."""
    printed = face_of(game, character_of(game, seat)).damage
    return printed + stat(game, Hook.DAMAGE, seat, NO_CARD)
