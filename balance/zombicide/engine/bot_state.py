"""The team bot's weights and its working memory."""

from typing import Annotated

from balance.compiled.randomness import Stream
from balance.zombicide.engine.state import Action, Cards, Paths
from balance.zombicide.engine.vocabulary import (
    KINDS,
    MAX_ACTIONS,
    MAX_OBJECTIVES,
    MAX_SURVIVORS,
    MAX_ZONES,
)

# Fractions are in hundredths.
WHOLE = 100
WORST_VALUE = -1_000_000
# Zombies further off than this many steps are ignored.
HORIZON = 2
# The most destinations whose best order is worked out in full.
MAX_TOUR_STOPS = 8


class Policy:
    """One bot's weights. data/zombicide/bots.toml says what each one means."""

    at_random: bool
    plans_tour: bool
    trades: bool
    shares_hits_well: bool
    step: int
    impatience: int
    step_ahead: int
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
    danger_per_wound: int
    shared_danger: int
    teammate_help: int
    teammate_danger: int
    kill: int
    kill_tough: int
    kill_necromancer: int
    kill_abomination: int
    drive_off_dragon: int
    leader_xp: int
    leader_xp_cost: int
    follower_xp_cost: int
    split_steps: int
    chase: int
    claim_steps: int
    extra_activation: int
    likely_danger: int
    catch_up_xp: int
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
    kills_fatty: int
    kills_spectral: int
    variety: int
    opener: int
    armor: int
    torch: int


class ZombieValue:
    """What one zombie of a kind is worth dead, and costs alive at each distance."""

    kill_worth: int
    # Zombie cards that would activate the kind again.
    triggers: int
    at: Annotated[list[int], int, HORIZON + 2]
    # The part of that which backing away would avoid, and not merely put off.
    avoidable: Annotated[list[int], int, HORIZON + 2]


class Surroundings:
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
    """The shortest walk through a set of stops, for each stop that it may start at."""

    from_stop: Annotated[list[int], int, MAX_TOUR_STOPS]


class Bot:
    policy: Policy
    stream: Stream
    zombie_values: Annotated[list[ZombieValue], ZombieValue, KINDS]
    # Where the team is going.
    destinations: int
    destination: int
    next_destination: int
    goal: int
    feats_wanted: int
    # Stands for the tokens and rubble that `destinations` was worked out from.
    map_key: int
    last_progress: int  # the round in which `map_key` last changed
    # Caches, which hold while `Board.changes` is `routes_as_of`.
    routes: Paths
    routes_as_of: int
    surroundings_known: int
    surroundings: Annotated[list[Surroundings], Surroundings, MAX_ZONES]
    # Scratch space for finding the shortest tour.
    stops: Annotated[list[int], int, MAX_OBJECTIVES]
    tours: Annotated[list[Tour], Tour, 1 << MAX_TOUR_STOPS]
    # This turn: where the others are, by whether they have had their turn.
    near_done: Surroundings
    near_waiting: Surroundings
    waiting_survivors: int
    rearmost: int
    step_worth: int
    xp_worth: int
    lacks_fire: bool
    # This decision.
    around: Surroundings  # of the zone being weighed
    # Where a walk under way is to end, or NOWHERE.
    heading: int
    walks: Annotated[list[Walk], Walk, MAX_ZONES]
    # By the actions that are spare, the worth of the best zone to walk to.
    retreats: Annotated[list[int], int, MAX_ACTIONS + 2]
    best: Choice
    worth_here: int
    zone_action: Choice
    trade: Choice
    # Equipment.
    gear_worth: Annotated[list[int], int, MAX_SURVIVORS]
    # For each Survivor, the teammates with whom a trade has been weighed since cards last moved.
    weighed: Annotated[list[int], int, MAX_SURVIVORS]
    gift: int
    readies_fire: bool
    own_cards: Cards
    partner_cards: Cards
