"""Records of what is printed: the rules' numbers, the cards and the map."""

from typing import Annotated

from balance.zombicide.engine.vocabulary import (
    MAX_GOALS,
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_OBJECTIVES,
    MAX_TILES,
    MAX_ZONES,
    STYLES,
    Level,
)


class Rules:
    actions: int
    wounds_to_die: int
    level_xp: Annotated[list[int], int, len(Level)]
    tokens_to_lose: int
    iron_hide_armor: int
    torch_cards: int
    throw_range: int
    bile_tokens: int
    round_cap: int
    vulnerability_cards: int
    compass_stays_up_to: int
    ballista_move_cost: int
    ballista_fire_cost: int
    ballista_dice: int
    ballista_accuracy: int
    ballista_accuracy_if_seen: int
    # Rulings.
    weapons_hurt_dragon: bool
    only_one_type_hurts: bool
    dragon_screens: bool
    reward_from_vaults: bool
    rubble_bars_zombies: bool
    stomp_removes_token: bool
    new_ratz_activate: bool
    ratz_shortage_activates: bool
    ratz_stop_short: bool


class ZombieType:
    """A kind of zombie."""

    # The kinds that ranged hits must remove first.
    screened_by: int
    actions: int
    zones_per_move: int
    min_damage: int
    wounds: int
    xp: int
    miniatures: int
    ignores_armor: bool
    ignores_rubble: bool
    ignores_mundane_weapons: bool
    splits: bool


class Profile:
    """A card's numbers in one style of combat. With no dice, it cannot be used in that style."""

    dice: int
    accuracy: int
    damage: int
    nearest: int
    farthest: int


class Card:
    """One physical equipment card. Copies share a `model`."""

    model: int
    use: int
    pile: int
    profiles: Annotated[list[Profile], Profile, STYLES]
    dual: bool
    noisy: bool
    reloads: bool
    door_roll: int  # 0 if it opens none
    door_noisy: bool
    lends_dice: int
    armor: int
    ammo: int  # that it shoots or supplies, or 0
    xp: int


class Spawn:
    kind: int
    count: int


class ZombieCard:
    effect: int
    # Whose card it is, even where a line is empty.
    kind: int
    lines: Annotated[list[Spawn], Spawn, len(Level)]


class Line:
    """The zones straight out from one, as far as the first wall."""

    direction: int
    length: int
    zones: Annotated[list[int], int, MAX_LINE_LENGTH]


class Place:
    """What never changes about a zone."""

    # Its building's rooms, or 0.
    building: int
    tile: int
    # The zones that touch it, diagonals and itself included.
    around: int
    line_count: int
    lines: Annotated[list[Line], Line, MAX_LINES]
    # The range to each zone of its rows and columns, through walls; else FAR.
    over_walls: Annotated[list[int], int, MAX_ZONES]
    # The zones behind its colored doors.
    blue_doors: int
    green_doors: int


class Tile:
    row: int
    column: int
    centre: int


class Quest:
    zone_count: int
    places: Annotated[list[Place], Place, MAX_ZONES]
    tile_count: int
    tiles: Annotated[list[Tile], Tile, MAX_TILES]
    rooms: int
    vaults: int
    centres: int
    start: int
    # Every zone, from the first spawn zone on.
    clockwise: Annotated[list[int], int, MAX_ZONES]
    # Spawn zones that wait for a key.
    blue_spawns: int
    green_spawns: int
    # The zone with the book, as a mask.
    book: int
    objective_xp: int
    secret_count: int
    secrets: Annotated[list[int], int, MAX_OBJECTIVES]
    # Any one of these sets of feats wins.
    goal_count: int
    goals: Annotated[list[int], int, MAX_GOALS]
