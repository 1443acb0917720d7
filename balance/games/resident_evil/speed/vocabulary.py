"""The game's constants, its limits and its enums."""

from enum import IntEnum

PLAYERS = 2
MANSIONS = 2
HAND_SIZE = 5
RELOAD_AMMO = 30
HEALTH_PER_DECORATION = 10
# Shares are counted in twelfths, as in the other modes.
WHOLE_WIN = 12

# A player's mean time for one move, in milliseconds.
DEFAULT_REACTION = 5_000
LEAST_REACTION = 100
MOST_REACTION = 20_000
MILLISECONDS = 1000

# Of one list. Every pile can hold them all, and a set of them fits the bits of an integer.
MAX_CARDS = 60
# Passes included. Capping moves, and not time, treats slow and quick players alike.
MAX_MOVES = 400
# No move takes more than one and a half times the mean.
MAX_SECONDS = MAX_MOVES * (MOST_REACTION + MOST_REACTION // 2) // MILLISECONDS
# A kill logs the most: a hand played, a hand drawn, and under a hand's worth of other events.
MAX_EVENTS = (MAX_MOVES + 1) * 3 * HAND_SIZE


class Bot(IntEnum):
    RANDOM = 0
    NOVICE = 1
    EXPERT = 2


class Action(IntEnum):
    PASS = 0
    KILL = 1
    RELOAD = 2
    MULLIGAN = 3


class Stance(IntEnum):
    CHOOSING = 0
    MOVING = 1  # has chosen a move, which has yet to land
    PASSED = 2


class Ending(IntEnum):
    NOT_YET = 0
    PLAYED_OUT = 1  # a player has no card left to play
    CLEARED = 2  # no Infected is left
    STANDSTILL = 3  # both players have passed on every Infected left
    UNFINISHED = 4


class Luck(IntEnum):
    """Numbers the random streams. Each seat has its own of the last three."""

    MANSIONS = 0
    TIES = 1
    SHUFFLES = 2
    DELAYS = 3
    WHIMS = 4


class Happening(IntEnum):
    DREW = 0
    PLAYED = 1
    DEFEATED = 2
    RELOADED = 3
    MULLIGANED = 4
    PASSED = 5
    BEATEN = 6
    TURNED_UP = 7
    REBUILT = 8
