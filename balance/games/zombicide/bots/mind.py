"""What a team bot cares about, and what it remembers."""

from typing import Annotated

from balance.compiled.randomness import Stream
from balance.games.zombicide.engine.pieces import Action, Cards, Paths
from balance.games.zombicide.engine.vocabulary import (
    KINDS,
    MAX_ACTIONS,
    MAX_OBJECTIVES,
    MAX_SURVIVORS,
    MAX_ZONES,
)

# Fractions are in hundredths.
WHOLE = 100
HOPELESS = -1_000_000
# Zombies further off than this many steps are no menace yet.
HORIZON = 2
# The most errands whose best order is worked out in full.
MOST_IN_A_TOUR = 8


class Traits:
    """A table of data/zombicide/bots.toml, which says what each one means."""

    at_random: bool
    plans_tour: bool
    trades: bool
    shares_hits_well: bool
    step: int
    impatience: int
    straggle: int
    pace: int
    company: int
    objective: int
    artifact: int
    door: int
    door_late: int
    door_crowded: int
    hunt_range: int
    bite: int
    adjacent: int
    runner_coming: int
    ratz_coming: int
    abomination_adjacent: int
    abomination_coming: int
    stomp: int
    frailty: int
    shared_danger: int
    trust: int
    cover: int
    kill: int
    kill_tough: int
    kill_necromancer: int
    kill_abomination: int
    drive_off_dragon: int
    feed: int
    modesty: int
    deference: int
    stray: int
    chase: int
    claim: int
    foresight: int
    caution: int
    ambition: int
    early_door: int
    spawn_zone: int
    friendly_fire: int
    spacing: int
    dragon_fire: int
    fire_reserve: int
    ballista: int
    haul: int
    heal: int
    search: int
    search_need: int
    well_armed: int
    search_for_fire: int
    upgrade: int
    ranged: int
    heavy: int
    ghostly: int
    variety: int
    opener: int
    armor: int
    torch: int


class Menace:
    """What one zombie of a kind is worth dead, and costs alive at each distance."""

    bounty: int
    # Zombie cards that would activate the kind again.
    triggers: int
    at: Annotated[list[int], int, HORIZON + 2]
    # The part of that which backing away would avoid, and not merely put off.
    feared: Annotated[list[int], int, HORIZON + 2]


class Ripples:
    """The zones within each number of steps of something."""

    within: Annotated[list[int], int, HORIZON + 1]


class Choice:
    value: int
    action: Action


class Walk:
    """The cheapest way to a zone in this turn."""

    cost: int
    came_from: int


class Tour:
    """The shortest walk through a set of errands that starts at each one."""

    from_errand: Annotated[list[int], int, MOST_IN_A_TOUR]


class Mind:
    traits: Traits
    whims: Stream
    menaces: Annotated[list[Menace], Menace, KINDS]
    # The team's business.
    errands: int
    errand: int
    next_errand: int
    goal: int
    feats_wanted: int
    # What the errands were chosen from, and the round in which that last changed.
    agenda: int
    last_progress: int
    routes: Paths
    routes_as_of: int
    ripples_known: int
    ripples: Annotated[list[Ripples], Ripples, MAX_ZONES]
    stops: Annotated[list[int], int, MAX_OBJECTIVES]
    tours: Annotated[list[Tour], Tour, 1 << MOST_IN_A_TOUR]
    # This turn: where the others are, by whether they have had their turn.
    settled: Ripples
    waiting: Ripples
    waiting_survivors: int
    rearmost: int
    step_worth: int
    xp_worth: int
    lacks_fire: bool
    # This decision.
    around: Ripples
    # Where a walk under way is to end, or NOWHERE.
    heading: int
    walks: Annotated[list[Walk], Walk, MAX_ZONES]
    # By the actions that are spare, the worth of the best zone to walk to.
    retreats: Annotated[list[int], int, MAX_ACTIONS + 2]
    best: Choice
    chores_here: int
    chore: Choice
    swap: Choice
    # Equipment.
    gear_worth: Annotated[list[int], int, MAX_SURVIVORS]
    # For each Survivor, the teammates with whom a trade has been weighed since cards last moved.
    weighed: Annotated[list[int], int, MAX_SURVIVORS]
    gift: int
    readies_fire: bool
    own_cards: Cards
    partner_cards: Cards
