"""The names of the game's modes, cards, places, phases, questions and events.

No rule compares members by order. It asks whether one is in a set, such as PLAYER_PLACES.
"""

from enum import IntEnum, auto

from balance.compiled.masks import mask_of
from balance.resident_evil.engine.limits import MAX_PLAYERS

# Card 0, design 0, formula 0 and tag 0 are blanks, and seat NOBODY is always out of the game,
# so "none" is safe to look up. The seats above NOBODY hold the Partners.
NO_CARD = 0
NO_FORMULA = 0
ANY_CARD = 0
NOBODY = MAX_PLAYERS
EVERY_SEAT = (1 << NOBODY) - 1  # a mask
NO_PILE = -1
NOT_LASTING = -1


class FromZero(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


def section(first: int, last: int) -> int:
    """A mask of the members from one to another, which stand together under a heading."""
    return mask_of(*range(first, last + 1))


class Mode(FromZero):
    STORY = auto()
    MERCENARY = auto()
    VERSUS = auto()
    OUTBREAK = auto()


class Kind(FromZero):
    BLANK = auto()
    ACTION = auto()
    WEAPON = auto()
    AMMO = auto()
    ITEM = auto()
    INFECTED = auto()
    EVENT = auto()
    TOKEN = auto()
    BONUS = auto()
    CHARACTER = auto()
    INFECTED_CHARACTER = auto()
    INFECTION = auto()
    SKILL = auto()
    RULE = auto()  # a rule of a mode, written as an effect


# `choose_kind` offers these as a range of numbers.
DECK_KINDS = section(Kind.ACTION, Kind.ITEM)


class WeaponType(FromZero):
    UNTYPED = auto()
    BOW = auto()
    EXPLOSIVE = auto()
    KNIFE = auto()
    MACHINE_GUN = auto()
    MAGNUM = auto()
    MELEE = auto()
    MINIGUN = auto()
    PISTOL = auto()
    RIFLE = auto()
    SHOTGUN = auto()


class Place(FromZero):
    """Where cards are. Effects that trigger together run in the order of their places."""

    # Each player's.
    CHARACTER = auto()
    PLAY = auto()
    HAND = auto()
    WEAPONS = auto()  # a list: those in use, which lie in the play area
    FOES = auto()
    ATTACHED = auto()
    FOUND = auto()  # revealed from the Mansion, but not Infected
    DISCARD = auto()
    DECK = auto()
    STORED = auto()
    ASIDE = auto()
    # Each player's lists of cards that lie elsewhere, emptied each turn.
    SEEN = auto()
    USED = auto()
    PLAYED = auto()
    GAINED = auto()
    TRASHED = auto()
    # Each player's, in the other modes.
    RULES = auto()
    SYMPTOMS = auto()  # Infection cards, face up beside the character
    SKILLS = auto()
    COMBO = auto()  # kept by the first seat of a team
    # The table's.
    WIELDED = auto()  # a list, made when it is read: the weapons that one character uses
    MANSION = auto()
    LURKING = auto()  # undefeated Infected that stay face up
    INFECTION_DECK = auto()
    OUTSIDE = auto()
    PILES = auto()
    MARKET = auto()  # the top of each pile


PLAYER_PLACES = section(Place.CHARACTER, Place.COMBO)
# Where the cards of a player's own deck can be.
OWNED_PLACES = mask_of(
    Place.PLAY, Place.HAND, Place.ATTACHED, Place.DISCARD, Place.DECK, Place.STORED, Place.ASIDE
)
ZONES_PER_PLAYER = PLAYER_PLACES.bit_length()
TABLE_PLACES = section(Place.WIELDED, Place.MARKET)
MARKET_PLACES = mask_of(Place.PILES, Place.MARKET)


class Destination(FromZero):
    NOWHERE = auto()
    TRASH = auto()
    OUTSIDE = auto()
    DISCARD = auto()
    HAND = auto()
    DECK_TOP = auto()
    DECK_BOTTOM = auto()
    DECK_SHUFFLED = auto()
    ATTACHED = auto()
    STORED = auto()
    ASIDE = auto()
    COMBO = auto()
    MANSION_TOP = auto()
    MANSION_BOTTOM = auto()
    MANSION_SHUFFLED = auto()


OUT_OF_PLAY = mask_of(Destination.TRASH, Destination.OUTSIDE)
TO_DECK = mask_of(Destination.DECK_TOP, Destination.DECK_BOTTOM, Destination.DECK_SHUFFLED)
TO_MANSION = mask_of(
    Destination.MANSION_TOP, Destination.MANSION_BOTTOM, Destination.MANSION_SHUFFLED
)


class Group(FromZero):
    ONE = auto()
    EVERYONE = auto()
    OTHERS = auto()
    NEIGHBOURS = auto()
    CHARACTERS = auto()  # everyone, and their Partners


class Status(FromZero):
    OUT = auto()
    STANDING = auto()
    FALLEN = auto()


class Ending(FromZero):
    NOT_YET = auto()
    WIN = auto()
    LATE = auto()
    LAST_STANDING = auto()
    WIPE = auto()
    UNFINISHED = auto()
    DECIDED = auto()  # by the goal of a mode that has no boss


class StreamNumber(IntEnum):
    """The random streams. Keeping them apart makes game i a matched pair across set-ups."""

    MANSION = 0
    MARKET = 1
    DEAL = 2
    CHANCE = 3
    BOTS = 4
    FIRST_DECK = 5  # and one more for each further seat


class Counter(FromZero):
    """What the active player has for this turn."""

    GOLD = auto()
    AMMO = auto()
    ACTIONS = auto()
    BUYS = auto()
    EXPLORES = auto()
    DAMAGE = auto()
    NEXT_HAND = auto()


# These two change other numbers, so only they can go below 0.
SIGNED_COUNTERS = mask_of(Counter.DAMAGE, Counter.NEXT_HAND)


class Phase(FromZero):
    """What a frame on the stack will do next."""

    START_EFFECT = auto()
    RUN_EFFECT = auto()
    ANNOUNCE_REVEAL = auto()
    APPLY_DAMAGE = auto()
    FALL = auto()
    TRASH = auto()
    APPLY_HEAL = auto()
    RESOLVE_ACTION = auto()  # once the reactions to it are over
    REACH_INFECTION_LIMIT = auto()
    # Choices that the rules ask for, with no card behind them.
    RETURN_INFECTION_CARDS = auto()
    BURY_COMBO = auto()
    DRAFT = auto()
    # A turn.
    DRAW_FIRST_HANDS = auto()
    BEGIN_TURN = auto()
    MAIN = auto()
    CLEAN_UP = auto()
    PASS_TURN = auto()
    # A battle.
    CHOOSE_WEAPONS = auto()
    SET_X = auto()
    LEAD = auto()
    DECLARE = auto()
    REVEAL = auto()
    SETTLE = auto()
    HIT_CHARACTER = auto()
    COUNTERATTACK = auto()
    STRIKE = auto()
    AFTER_STRIKE = auto()
    CLEAR_FOES = auto()
    END_BATTLE = auto()


EFFECT_PHASES = mask_of(Phase.START_EFFECT, Phase.RUN_EFFECT)
TURN_PHASES = section(Phase.DRAW_FIRST_HANDS, Phase.PASS_TURN)
BATTLE_PHASES = section(Phase.CHOOSE_WEAPONS, Phase.END_BATTLE)


class Ask(FromZero):
    NOTHING = auto()
    MOVE = auto()  # a Move, with a subject
    WEAPON = auto()  # one more weapon, or NO_CARD
    X = auto()
    EXPLORES = auto()  # how many Explores to spend on this battle
    ANOTHER_REVEAL = auto()
    PARTNER_LEADS = auto()
    MAY = auto()
    CARD = auto()
    PLAYER = auto()
    NUMBER = auto()


class Move(FromZero):
    END_TURN = auto()
    PLAY = auto()
    PLAY_ALL_AMMO = auto()
    BUY = auto()
    EXPLORE = auto()
    ACTIVATE = auto()  # the subject is an index into the player's abilities
    ATTACK = auto()  # the subject is a character, or a face-up Infected
    TRAIN = auto()  # fill a skill with XP


class Event(FromZero):
    """What the log records."""

    DEALT = auto()
    TURN = auto()
    HOLDS = auto()
    ENDED_TURN = auto()
    SKIPPED = auto()
    RECOVERED = auto()
    DREW = auto()
    PLAYED = auto()
    BOUGHT = auto()
    EFFECT = auto()
    EFFECT_DONE = auto()
    MOVED = auto()
    ADDED = auto()
    PAID_AMMO = auto()
    PEEKED = auto()
    SHOWED = auto()
    TOSSED = auto()
    EXPLORED = auto()
    USED = auto()
    BOOSTED = auto()
    TOUGHENED = auto()
    DISABLED = auto()
    REVEALED = auto()
    FOUGHT = auto()
    DEFEATED = auto()
    PREVENTED = auto()
    HURT = auto()
    HEALED = auto()
    MAX_HEALTH = auto()
    LEVELLED = auto()
    FELL = auto()
    ELIMINATED = auto()
    LASTING_EFFECT = auto()
    WILL_SKIP = auto()
    EXTRA_TURN = auto()
    PARTNERED = auto()
    LED = auto()
    PARTNER_LOST = auto()
    ATTACKED = auto()
    HIT = auto()
    BEAT = auto()
    LEFT_FACE_UP = auto()
    COMBO_GREW = auto()
    COMBO_SCORED = auto()
    TIME_ADDED = auto()
    INFECTION = auto()
    TURNED = auto()
    KEPT_SKILL = auto()
    XP = auto()
    TRAINED = auto()
    DRAINED = auto()
    DIVERTED = auto()
    STRENGTHENED = auto()
    CANCELLED = auto()
    STAYS = auto()
    CARDS_SCORED = auto()
