"""The game's words as integers, and the limits of the records that hold them."""

from enum import IntEnum, auto

from balance.compiled.masks import mask_of

# A set of zones is the bits of one integer.
MAX_ZONES = 62
MAX_TILES = 9
MAX_LINES = 12
MAX_LINE_LENGTH = 14
MAX_RANGE = 4
MAX_SURVIVORS = 6
MAX_CARDS = 128
MAX_WEAPONS = 32
MAX_ACTIONS = 6
MAX_OBJECTIVES = 12
MAX_GOALS = 4
MAX_DRAWS = 256
MAX_ROUNDS = 200
MAX_EVENTS = 30_000
MAX_SCRIPT = 32

NOWHERE = NOBODY = -1
NO_CARD = 0
FAR = 250
DIE_FACES = 6

# The slots of a dashboard: two hands, the body, then the backpack.
HANDS, BODY, BACKPACK, SLOTS = 2, 2, 3, 8


class Kind(IntEnum):
    """After the Dragon, from the least dangerous to the most. The bot kills the later first."""

    DRAGON = 0
    RATZ = auto()
    WALKER = auto()
    SPECTRAL_WALKER = auto()
    FATTY = auto()
    ABOMINATION = auto()
    RUNNER = auto()
    NECROMANCER = auto()


KINDS = len(Kind)
EVERY_KIND = mask_of(*Kind)
ON_FOOT = EVERY_KIND & ~mask_of(Kind.DRAGON)


class Level(IntEnum):
    """In rising order."""

    BLUE = 0
    YELLOW = auto()
    ORANGE = auto()
    RED = auto()


class Direction(IntEnum):
    """In the order of the Compass's faces."""

    NORTH = 0
    EAST = auto()
    SOUTH = auto()
    WEST = auto()


class Style(IntEnum):
    MELEE = 0
    RANGED = auto()
    MAGIC = auto()


STYLES = len(Style)


class Use(IntEnum):
    """What an equipment card is for."""

    NOTHING = 0
    WEAPON = auto()
    ARMOR = auto()
    SHIELD = auto()
    HEALING = auto()
    INVISIBILITY = auto()
    REPULSE = auto()
    SPEED = auto()
    TORCH = auto()
    BILE = auto()
    AMMO = auto()
    FOOD = auto()
    AMBUSH = auto()


USES = len(Use)
ENCHANTMENTS = mask_of(Use.HEALING, Use.INVISIBILITY, Use.REPULSE, Use.SPEED)


class Pile(IntEnum):
    SEARCH = 0
    STARTING = auto()
    VAULT = auto()


class Skill(IntEnum):
    """Each group of three follows the order of `Style`, so FREE_MELEE + style is that style's.

    Of the skills that give a free attack, the narrower come first, and are used up first.
    """

    FREE_MELEE = 0
    FREE_RANGED = auto()
    FREE_MAGIC = auto()
    DIE_MELEE = auto()
    DIE_RANGED = auto()
    DIE_MAGIC = auto()
    ROLL_MELEE = auto()
    ROLL_RANGED = auto()
    ROLL_MAGIC = auto()
    SPELLCASTER = auto()
    FREE_COMBAT = auto()
    DIE_COMBAT = auto()
    ROLL_COMBAT = auto()
    FREE_MOVE = auto()
    EXTRA_ACTION = auto()
    DAMAGE_MELEE = auto()
    SIX_EARNS_A_DIE = auto()
    BARBARIAN = auto()
    IRON_RAIN = auto()
    BLOODLUST = auto()
    HIT_AND_RUN = auto()
    IRON_HIDE = auto()
    POINT_BLANK = auto()
    SLIPPERY = auto()
    SPELLBOOK = auto()
    SWORDMASTER = auto()


class Effect(IntEnum):
    """What a zombie card does."""

    SPAWN = 0
    EXTRA_ACTIVATION = auto()
    DOUBLE_SPAWN = auto()


class Secret(IntEnum):
    """The hidden face of an objective."""

    PLAIN = 0
    INFECTED = auto()
    LABORATORY = auto()
    BLUE_KEY = auto()
    GREEN_KEY = auto()


class Feat(IntEnum):
    """What a quest may ask for."""

    ALL_OBJECTIVES = 0
    BOOK = auto()
    ALL_ARTIFACTS = auto()
    RED_LEVEL = auto()
    KILL_ABOMINATION = auto()
    KILL_NECROMANCER = auto()


class Ending(IntEnum):
    NOT_YET = 0
    WIN = auto()
    WIPE = auto()
    OVERRUN = auto()  # by a Necromancer's escape
    BURIED = auto()  # what the quest needs is under rubble or behind it
    UNFINISHED = auto()


class Verb(IntEnum):
    PASS = 0
    MOVE = auto()
    CHARGE = auto()  # Bloodlust
    ATTACK = auto()
    RELOAD = auto()
    SEARCH = auto()
    OPEN_DOOR = auto()
    TRADE = auto()  # with nobody, it only rearranges
    DISCARD = auto()
    TAKE_OBJECTIVE = auto()
    TAKE_ARTIFACT = auto()
    MAKE_NOISE = auto()
    ENCHANT = auto()
    THROW_BILE = auto()
    THROW_TORCH = auto()
    MOVE_BALLISTA = auto()
    FIRE_BALLISTA = auto()


VERBS = len(Verb)


class Ask(IntEnum):
    """The questions that the rules ask. Each has a set of options, and the answer is one."""

    WHO_STARTS_WITH = 0  # Survivors; the subject is a card
    WHO_IS_HIT = auto()  # Survivors; the amount is the hits left to share out
    WHO_IS_SHOT = auto()  # Survivors; the amount is the Damage
    WHICH_ZOMBIE = auto()  # kinds
    WHICH_SKILL = auto()  # skills; the subject is a Survivor
    WHICH_WAY = auto()  # zones, for a figure that does not split; the subject is its kind
    WHICH_ROOM = auto()  # zones, next to get a card
    WHICH_TOKEN = auto()  # zones, to lose a spawn token
    WHERE_TO_SPEW = auto()  # zones
    REROLL = auto()  # no or yes; the subject is the successes, the amount 6 times their mean


NO, YES = 0, 1
NO_OR_YES = mask_of(NO, YES)


class Event(IntEnum):
    ROUND = 0
    ACTION = auto()
    ROLL = auto()
    KILL = auto()
    WOUND = auto()
    SAVE = auto()
    DEATH = auto()
    SKILL = auto()
    FIND = auto()
    HOLD = auto()
    DOOR_OPENS = auto()
    SECRET = auto()
    ZOMBIE_PHASE = auto()
    SPAWN = auto()
    DOUBLE_SPAWN = auto()
    EXTRA_ACTIVATION = auto()
    ZOMBIES_MOVE = auto()
    ESCAPE = auto()
    TOKEN_REMOVED = auto()
    STOMP = auto()
    PUSH = auto()
    RUBBLE = auto()
    BALLISTA_LOST = auto()
    SPEW = auto()
    DRIVEN_OFF = auto()
    VULNERABLE = auto()
