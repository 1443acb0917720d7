"""The engine's words. The effect language spells most of them in lower case."""

from enum import IntEnum, auto

from balance.games.resident_evil.engine.limits import MAX_PLAYERS

# Card 0, face 0, formula 0 and tag 0 are blanks, and seat NOBODY is always out of the game,
# so "none" is safe to look up. The seats above NOBODY hold the Partners.
NO_CARD = 0
NO_FORMULA = 0
ANY_CARD = 0
NOBODY = MAX_PLAYERS
NO_PILE = -1
NOT_LASTING = -1


class _FromZero(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Mode(_FromZero):
    STORY = auto()
    MERCENARY = auto()
    VERSUS = auto()
    OUTBREAK = auto()


class Kind(_FromZero):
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


class WeaponType(_FromZero):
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


class Place(_FromZero):
    """Where cards are. Those most often searched for listeners come first."""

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
    # Lists of cards that lie elsewhere, emptied each turn.
    SEEN = auto()
    USED = auto()
    PLAYED = auto()
    GAINED = auto()
    TRASHED = auto()
    # For the other modes.
    RULES = auto()
    SYMPTOMS = auto()  # Infection cards, face up beside the character
    SKILLS = auto()
    COMBO = auto()  # kept by the first seat of a team
    WIELDED = auto()  # a list, drawn up when it is read: the weapons that one character uses
    # The table's.
    MANSION = auto()
    LURKING = auto()  # undefeated Infected that stay face up
    INFECTION_DECK = auto()
    OUTSIDE = auto()
    PILES = auto()
    MARKET = auto()  # the top of each pile


PLAYER_PLACES = int(Place.MANSION)


class Destination(_FromZero):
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


class Group(_FromZero):
    ONE = auto()
    EVERYONE = auto()
    OTHERS = auto()
    NEIGHBOURS = auto()
    CHARACTERS = auto()  # everyone, and their Partners


class Status(_FromZero):
    OUT = auto()
    STANDING = auto()
    FALLEN = auto()


class Ending(_FromZero):
    NOT_YET = auto()
    WIN = auto()
    LATE = auto()
    LAST_STANDING = auto()
    WIPE = auto()
    UNFINISHED = auto()
    DECIDED = auto()  # by the goal of a mode that has no boss


class Luck(_FromZero):
    """The random streams. Keeping them apart makes game i a matched pair across set-ups."""

    MANSION = auto()
    MARKET = auto()
    DEAL = auto()
    CHANCE = auto()
    BOTS = auto()
    FIRST_DECK = auto()


class Counter(_FromZero):
    """What the active player has for this turn."""

    GOLD = auto()
    AMMO = auto()
    ACTIONS = auto()
    BUYS = auto()
    EXPLORES = auto()
    DAMAGE = auto()
    NEXT_HAND = auto()


class Hook(_FromZero):
    """When an effect runs, or which number a passive changes. At most 63, to fit a mask."""

    # Things that happen to the card itself.
    PLAYED = auto()
    USED = auto()
    TRASHED = auto()
    REVEALED = auto()
    DEFEATED = auto()
    SURVIVES = auto()
    KILLS = auto()
    # Things that a player does or suffers.
    GAME_STARTS = auto()
    TURN_STARTS = auto()
    NEXT_TURN = auto()
    ACTIVATED = auto()
    TURN_ENDS = auto()
    ANNOUNCES = auto()
    EXPLORES = auto()
    FIGHTS = auto()
    BATTLE_ENDS = auto()
    WOULD_HEAL = auto()
    HEALS = auto()
    WOULD_FALL = auto()
    ATTACKED = auto()
    BEATS = auto()
    INFECTION_CHANGES = auto()
    PLAYS = auto()
    USES = auto()
    BUYS = auto()
    GAINS = auto()
    WOULD_TRASH = auto()
    TRASHES = auto()
    REVEALS = auto()
    DEFEATS = auto()
    WOULD_TAKE_DAMAGE = auto()
    TAKES_DAMAGE = auto()
    EQUIPS = auto()
    WOULD_SUFFER = auto()
    # Passive amounts.
    DAMAGE = auto()
    WEAPON_DAMAGE = auto()
    AMMO_NEEDED = auto()
    EXTRA_USES = auto()
    AMMO_YIELD = auto()
    GOLD_YIELD = auto()
    PRICE = auto()
    INFECTED_HEALTH = auto()
    INFECTED_DAMAGE = auto()
    LEVEL_TWO_SOONER = auto()
    PARTNER_LIMIT = auto()
    COMBO_WORTH = auto()
    # Passive switches.
    DOUBLE_DAMAGE = auto()
    HARMLESS_WEAPON = auto()
    HARMLESS_INFECTED = auto()
    IMMUNE_TO_DAMAGE = auto()
    UNDEFEATABLE = auto()
    FORBID_WEAPON = auto()
    FORBID_ACTIONS = auto()
    FORBID_HEALING = auto()
    FORBID_ATTACHING = auto()
    FREE_ACTIONS = auto()
    MUST_EXPLORE = auto()
    EXPLORE_FROM_BOTTOM = auto()
    GAIN_INTO_HAND = auto()
    FORBID_ATTACK = auto()
    IMMUNE_TO_INFECTIONS = auto()
    COPY_SKILLS = auto()


class Limit(_FromZero):
    NONE = auto()
    PER_PLAYER = auto()  # once a turn across all of a player's copies
    PER_CARD = auto()


class Variable(_FromZero):
    """The slots of a scope. An effect's own variables follow."""

    UNUSED = auto()
    YOU = auto()
    SELF = auto()  # the character meant: yours, or the Partner whose text it is
    THIS = auto()
    PLAYER = auto()  # the event's
    CARD = auto()  # the event's
    DETAIL = auto()  # the event's: a pending frame, a batch, or "from hand"
    IT = auto()  # the candidate that a filter is looking at
    FLIPPED = auto()
    FIRST_FREE = auto()


class Operation(_FromZero):
    """One step of an effect."""

    STOP = auto()
    SET = auto()
    ACT_AS = auto()
    NEXT_PLAYER = auto()
    # Choices.
    MAY = auto()
    CHOOSE_CARD = auto()
    CHOOSE_PLAYER = auto()
    CHOOSE_NUMBER = auto()
    # Hidden things.
    COIN = auto()
    TOP = auto()
    BOTTOM = auto()
    PEEK = auto()
    SHOW = auto()
    DIG = auto()
    # Cards.
    MOVE = auto()
    GAIN = auto()
    NEW_BATCH = auto()
    DRAW = auto()
    # The turn.
    ADD = auto()
    PAY_AMMO = auto()
    SKIP_TURN = auto()
    EXTRA_TURN = auto()
    END_TURN = auto()
    # Health.
    HURT = auto()
    HEAL = auto()
    SET_HEALTH = auto()
    MAX_HEALTH = auto()
    PREVENT = auto()
    # Battle.
    BOOST = auto()
    TOUGHEN = auto()
    DISABLE = auto()
    DEFEAT = auto()
    REVEAL = auto()
    WIELD = auto()
    # Effects.
    SPEND = auto()
    LINGER = auto()
    COPY_EFFECT = auto()
    LEND_EFFECT = auto()
    # The other modes.
    INFECT = auto()
    CURE = auto()
    GAIN_XP = auto()
    DRAIN = auto()
    ADD_TIME = auto()
    # Whom an Infected's effect reaches, once skills have had their say.
    EXPOSE = auto()
    FATE = auto()
    DIVERT = auto()


class Pick(_FromZero):
    """How CHOOSE_CARD settles on a card."""

    ASK = auto()
    RANDOM = auto()
    NEXT = auto()  # each in turn, for "all of them"


class Symbol(_FromZero):
    """One term of a formula, in postfix order."""

    NUMBER = auto()
    VARIABLE = auto()
    GAME_FACT = auto()
    COUNTER = auto()
    # These take one operand.
    NOT = auto()
    IS = auto()
    CARD_FACT = auto()
    PRINTED = auto()  # a card's health, damage or ammo before any effect changes it
    PLAYER_FACT = auto()
    COUNT = auto()
    KINDS = auto()
    TYPES = auto()
    # These take two.
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MIN = auto()
    MAX = auto()
    EQUAL = auto()
    LESS = auto()
    AND = auto()
    OR = auto()


class CardFact(_FromZero):
    KIND = auto()
    TYPE = auto()
    COST = auto()
    DECORATIONS = auto()
    GIVES_AMMO = auto()
    IN_PLAY = auto()
    IN_BATTLE = auto()
    XP = auto()
    HOLDER = auto()
    USER = auto()
    # These are as modified while the card is in a battle.
    HEALTH = auto()
    DAMAGE = auto()
    AMMO = auto()


class PlayerFact(_FromZero):
    HEALTH = auto()
    MAX_HEALTH = auto()
    DECORATIONS = auto()
    LEVEL = auto()
    STANDING = auto()
    YOUR_TURN = auto()
    EXPLORING = auto()
    LEFT = auto()
    PARTNER = auto()
    XP = auto()
    INFECTION = auto()
    TURNED = auto()
    LEADING = auto()
    PARTNER_ROOM = auto()
    TEAM = auto()


class GameFact(_FromZero):
    TOTAL_AMMO = auto()
    TOTAL_DAMAGE = auto()
    EXPLORED = auto()
    ATTACKS = auto()
    KILLS = auto()
    REVEALED_HEALTH = auto()
    PILES_LEFT = auto()
    MOST_DECORATIONS = auto()
    FEWEST_DECORATIONS = auto()
    NIGHT = auto()
    TARGET = auto()
    HUMANS = auto()
    SETTLED = auto()
    FOE_HEALTH = auto()
    AMOUNT = auto()  # of the damage or the heal that is pending


class Phase(_FromZero):
    """What a frame on the stack will do next."""

    START_EFFECT = auto()
    RUN_EFFECT = auto()
    ANNOUNCE_REVEAL = auto()
    APPLY_DAMAGE = auto()
    FALL = auto()
    TRASH = auto()
    APPLY_HEAL = auto()
    SUCCUMB = auto()
    # Choices that the rules ask for, with no card behind them.
    SHED = auto()
    BURY_COMBO = auto()
    DRAFT = auto()
    # A turn.
    DRAW_FIRST_HANDS = auto()
    BEGIN_TURN = auto()
    MAIN = auto()
    CLEAN_UP = auto()
    PASS_TURN = auto()
    # A battle.
    ARM = auto()
    SET_X = auto()
    LEAD = auto()
    DECLARE = auto()
    REVEAL = auto()
    SETTLE = auto()
    CLASH = auto()
    RIPOSTE = auto()
    STRIKE = auto()
    AFTER_STRIKE = auto()
    RETREAT = auto()
    END_BATTLE = auto()


class Ask(_FromZero):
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


class Move(_FromZero):
    END_TURN = auto()
    PLAY = auto()
    PLAY_ALL_AMMO = auto()
    BUY = auto()
    EXPLORE = auto()
    ACTIVATE = auto()  # the subject is an index into the player's abilities
    ATTACK = auto()  # the subject is a character, or a face-up Infected
    TRAIN = auto()  # fill a skill with XP


class Happening(_FromZero):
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
    LINGERED = auto()
    WILL_SKIP = auto()
    EXTRA_TURN = auto()
    PARTNERED = auto()
    LED = auto()
    PARTNER_LOST = auto()
    ATTACKED = auto()
    CLASHED = auto()
    BEAT = auto()
    LURKS = auto()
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
