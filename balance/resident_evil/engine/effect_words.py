"""The words that effects are compiled to. The effect language spells most in lower case."""

from enum import auto

from balance.compiled.masks import mask_of
from balance.resident_evil.engine.vocabulary import FromZero, section


class Hook(FromZero):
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
    # The same, with a card that the effect may call `card`.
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
    DECORATIONS = auto()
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


OWN_TRIGGERS = section(Hook.PLAYED, Hook.KILLS)
PLAYER_TRIGGERS = section(Hook.GAME_STARTS, Hook.INFECTION_CHANGES)
CARD_TRIGGERS = section(Hook.PLAYS, Hook.WOULD_SUFFER)
PASSIVE_AMOUNTS = section(Hook.DAMAGE, Hook.COMBO_WORTH)
PASSIVE_SWITCHES = section(Hook.DOUBLE_DAMAGE, Hook.COPY_SKILLS)
PASSIVES = PASSIVE_AMOUNTS | PASSIVE_SWITCHES


class Limit(FromZero):
    NONE = auto()
    PER_PLAYER = auto()  # once a turn across all of a player's copies
    PER_CARD = auto()


class Variable(FromZero):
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


class Operation(FromZero):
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
    ADD_LASTING = auto()
    COPY_EFFECT = auto()
    LEND_EFFECT = auto()
    PLAY_CARD = auto()
    STAY = auto()
    CANCEL = auto()
    # The other modes.
    INFECT = auto()
    CURE = auto()
    GAIN_XP = auto()
    DRAIN = auto()
    ADD_TIME = auto()
    # Whom an Infected's effect reaches, once skills have had their say.
    EXPOSE = auto()
    DIVERTED_TO = auto()
    DIVERT = auto()


CONTROL_STEPS = mask_of(Operation.SET, Operation.ACT_AS, Operation.NEXT_PLAYER)
CHOICES = section(Operation.MAY, Operation.CHOOSE_NUMBER)


class Pick(FromZero):
    """How CHOOSE_CARD settles on a card."""

    ASK = auto()
    RANDOM = auto()
    NEXT = auto()  # each in turn, for "all of them"


class Symbol(FromZero):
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


WITH_NO_OPERAND = section(Symbol.NUMBER, Symbol.COUNTER)
WITH_ONE_OPERAND = section(Symbol.NOT, Symbol.TYPES)
WITH_TWO_OPERANDS = section(Symbol.ADD, Symbol.OR)


class CardFact(FromZero):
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


BATTLE_CARD_FACTS = mask_of(CardFact.HEALTH, CardFact.DAMAGE, CardFact.AMMO)


class PlayerFact(FromZero):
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


class GameFact(FromZero):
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
