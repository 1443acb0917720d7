"""All that the compiler knows about each step of the effect language: one row a step.

A new step needs a member of `Operation`, a row here, and a line in each of engine/operations.py,
bots/lookahead/steps.py and bots/policy/card_notes.py. A test names any that is missing.
"""

from dataclasses import dataclass
from enum import Enum, auto

from balance.resident_evil.engine.effect_words import Hook, Operation
from balance.resident_evil.engine.vocabulary import Counter, Destination, Place


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Kinds of card. An item that is found in the Mansion goes where events go.
MANSION_ITEM = "mansion_item"
PLAYABLE = words("action ammo item")
WEAPONS = words("weapon infection")
INFECTED = words("infected")
FOUND = words(f"event token bonus {MANSION_ITEM}")
IN_DECKS = PLAYABLE | WEAPONS
IN_MANSION = FOUND | INFECTED
MOVABLE = IN_DECKS | IN_MANSION

_ANYWHERE = frozenset(place.name.lower() for place in Place)
_NEAR_A_BATTLE = _ANYWHERE - words(
    "hand deck discard stored market piles mansion lurking seen outside combo symptoms"
)


class Form(Enum):
    """How a step is written."""

    BARE = auto()  # skip_turn()
    AMOUNT = auto()  # infect(1)
    ON_CHARACTER = auto()  # heal(10), which may mean a Partner
    MOVE = auto()  # trash(hand)
    ON_CARDS = auto()  # defeat(foes)
    AMOUNT_ON_CARDS = auto()  # boost(10, weapons), or boost(10) for this card
    OWN = auto()  # calls.py reads it by name


class Needs(Enum):
    """When a step can do anything. Text that uses it at another time is refused."""

    NOTHING = auto()
    YOUR_TURN = auto()
    A_BATTLE = auto()


@dataclass(frozen=True)
class Takes:
    """The cards that a step can act on. Text that names any others is refused with the advice."""

    kinds: frozenset[str]
    advice: str
    places: frozenset[str] = _ANYWHERE


@dataclass(frozen=True)
class Verb:
    form: Form
    operation: Operation | None
    needs: Needs = Needs.NOTHING
    takes: Takes | None = None
    destination: Destination | None = None
    # Whether it acts on "you", so that a skill may divert it from an Infected's text.
    affects_you: bool = False
    # Whether the card leaves its place, so that it cannot be chosen twice.
    moves_card: bool = False
    # Whether it does nothing but give an answer.
    only_yields: bool = False
    # This step counts an amount below 0 as 0. One that is never above 0 means the opposite step.
    opposite: str = ""
    # The triggers that it must stand under.
    under: tuple[Hook, ...] = ()
    # For a step of its own form.
    usage: str = ""


_FOR_DECKS = Takes(
    IN_DECKS, "only a card for a deck goes there; a Mansion card is kept with attach(...)"
)
_FOR_THE_MANSION = Takes(
    IN_MANSION, "only a Mansion card goes there; write to_deck_bottom(...) or trash(...)"
)
_ANY_MOVABLE = Takes(MOVABLE, "a character, a skill or a rule stays where it is; name another card")
_FIGHTING = Takes(
    WEAPONS | INFECTED,
    "it takes `weapons` or `foes`; for your own, write damage(10)",
    _NEAR_A_BATTLE,
)


def _move(destination: Destination, takes: Takes) -> Verb:
    return Verb(Form.MOVE, Operation.MOVE, takes=takes, destination=destination)


def _on_you(form: Form, operation: Operation, opposite: str = "") -> Verb:
    return Verb(form, operation, affects_you=True, opposite=opposite)


def _on_your_turn(form: Form, operation: Operation, opposite: str = "") -> Verb:
    return Verb(form, operation, Needs.YOUR_TURN, affects_you=True, opposite=opposite)


def _answer(operation: Operation, usage: str) -> Verb:
    return Verb(Form.OWN, operation, only_yields=True, usage=usage)


def _on_pending(name: str, *hooks: Hook) -> Verb:
    usage = f"write it like {name}(10), under `when {hooks[0].name.lower()}`"
    return Verb(Form.OWN, Operation.PREVENT, under=hooks, usage=usage)


VERBS = {
    # Moving cards.
    "trash": _move(Destination.TRASH, _ANY_MOVABLE),
    "remove": _move(Destination.OUTSIDE, _ANY_MOVABLE),
    "attach": _move(Destination.ATTACHED, _ANY_MOVABLE),
    "equip": _move(Destination.ATTACHED, _ANY_MOVABLE),
    "store": _move(Destination.STORED, _ANY_MOVABLE),
    "set_aside": _move(Destination.ASIDE, _ANY_MOVABLE),
    "discard": _move(Destination.DISCARD, _FOR_DECKS),
    "give": _move(Destination.DISCARD, _FOR_DECKS),
    "to_hand": _move(Destination.HAND, _FOR_DECKS),
    "to_deck_top": _move(Destination.DECK_TOP, _FOR_DECKS),
    "to_deck_bottom": _move(Destination.DECK_BOTTOM, _FOR_DECKS),
    "shuffle_into_deck": _move(Destination.DECK_SHUFFLED, _FOR_DECKS),
    "to_combo": _move(Destination.COMBO, _FOR_THE_MANSION),
    "to_mansion_top": _move(Destination.MANSION_TOP, _FOR_THE_MANSION),
    "bury": _move(Destination.MANSION_BOTTOM, _FOR_THE_MANSION),
    "shuffle_into_mansion": _move(Destination.MANSION_SHUFFLED, _FOR_THE_MANSION),
    "gain": Verb(
        Form.MOVE,
        Operation.GAIN,
        takes=_FOR_DECKS,
        destination=Destination.DISCARD,
        affects_you=True,
    ),
    # The turn. Each counter has a step of its name, such as gold(10).
    **{each.name.lower(): _on_your_turn(Form.AMOUNT, Operation.ADD) for each in Counter},
    "pay_ammo": _on_your_turn(Form.AMOUNT, Operation.PAY_AMMO, opposite="ammo"),
    "extra_turn": _on_your_turn(Form.BARE, Operation.EXTRA_TURN),
    "end_turn": _on_your_turn(Form.BARE, Operation.END_TURN),
    "skip_turn": _on_you(Form.BARE, Operation.SKIP_TURN),
    "draw": _on_you(Form.AMOUNT, Operation.DRAW),
    # Health.
    "hurt": _on_you(Form.ON_CHARACTER, Operation.HURT, opposite="heal"),
    "heal": _on_you(Form.ON_CHARACTER, Operation.HEAL, opposite="hurt"),
    "set_health": _on_you(Form.ON_CHARACTER, Operation.SET_HEALTH),
    "max_health": _on_you(Form.ON_CHARACTER, Operation.MAX_HEALTH),
    "prevent": _on_pending("prevent", Hook.WOULD_TAKE_DAMAGE, Hook.WOULD_HEAL),
    "worsen": _on_pending("worsen", Hook.WOULD_TAKE_DAMAGE),
    "increase": _on_pending("increase", Hook.WOULD_HEAL, Hook.WOULD_TAKE_DAMAGE),
    # Battle.
    "boost": Verb(Form.AMOUNT_ON_CARDS, Operation.BOOST, Needs.A_BATTLE, _FIGHTING),
    "disable": Verb(Form.ON_CARDS, Operation.DISABLE, Needs.A_BATTLE, _FIGHTING),
    "toughen": Verb(
        Form.AMOUNT_ON_CARDS,
        Operation.TOUGHEN,
        Needs.A_BATTLE,
        Takes(
            INFECTED, "it takes an Infected in the battle, as in toughen(10, foes)", _NEAR_A_BATTLE
        ),
    ),
    "defeat": Verb(
        Form.ON_CARDS,
        Operation.DEFEAT,
        takes=Takes(
            INFECTED,
            "it takes an Infected from `foes`, `seen` or `mansion`",
            words("foes seen mansion"),
        ),
        moves_card=True,
    ),
    "reveal": Verb(
        Form.ON_CARDS,
        Operation.REVEAL,
        Needs.A_BATTLE,
        Takes(
            IN_MANSION,
            "it takes a card from `mansion`, `seen` or `aside`",
            words("mansion seen aside"),
        ),
        moves_card=True,
    ),
    "wield": Verb(
        Form.ON_CARDS,
        Operation.WIELD,
        Needs.A_BATTLE,
        Takes(
            words("weapon"),
            "it takes an unused weapon, as in wield(discard, knife)",
            _ANYWHERE - words("play weapons wielded"),
        ),
        moves_card=True,
    ),
    # Effects.
    "copy_effect": Verb(
        Form.ON_CARDS,
        Operation.COPY_EFFECT,
        takes=Takes(PLAYABLE | {MANSION_ITEM}, "it takes an action, an ammo card or an item"),
    ),
    "lend_effect": Verb(
        Form.AMOUNT_ON_CARDS,
        Operation.LEND_EFFECT,
        Needs.A_BATTLE,
        Takes(
            WEAPONS, "it lends to a weapon in use, as in lend_effect(card, weapons)", _NEAR_A_BATTLE
        ),
    ),
    "play_card": Verb(
        Form.ON_CARDS,
        Operation.PLAY_CARD,
        Needs.YOUR_TURN,
        Takes(
            PLAYABLE,
            "it takes an action, ammo or an item of yours, as in play_card(hand, action)",
            words("hand play played deck discard seen aside stored"),
        ),
    ),
    "stay": Verb(
        Form.ON_CARDS,
        Operation.STAY,
        Needs.YOUR_TURN,
        Takes(PLAYABLE, "it takes a card that was played, as in stay(this)", words("play played")),
    ),
    "cancel": Verb(
        Form.OWN, Operation.CANCEL, usage="write cancel() under `when anyone plays from hand`"
    ),
    # Choices.
    "choose": Verb(Form.ON_CARDS, None, only_yields=True),
    "may": _answer(Operation.MAY, "write `may:`, with its steps below"),
    "choose_player": _answer(Operation.CHOOSE_PLAYER, "write it like choose_player(others)"),
    "choose_number": _answer(Operation.CHOOSE_NUMBER, "write it like choose_number(0, 3)"),
    "choose_kind": _answer(Operation.CHOOSE_NUMBER, "write choose_kind()"),
    "choose_type": _answer(Operation.CHOOSE_NUMBER, "write choose_type()"),
    # Hidden things.
    "coin": _answer(Operation.COIN, "write coin()"),
    "top": _answer(Operation.TOP, "write top(deck) or top(mansion)"),
    "bottom": _answer(Operation.BOTTOM, "write bottom(deck) or bottom(mansion)"),
    "show": Verb(Form.OWN, Operation.SHOW, usage="write show(deck) or show(mansion)"),
    "peek": Verb(Form.OWN, Operation.PEEK, usage="write peek(deck) or peek(mansion)"),
    "dig": Verb(Form.OWN, Operation.DIG, usage="write it like dig(weapon)"),
    # The other modes.
    "infect": _on_you(Form.AMOUNT, Operation.INFECT, opposite="cure"),
    "cure": _on_you(Form.AMOUNT, Operation.CURE, opposite="infect"),
    "add_time": Verb(Form.AMOUNT, Operation.ADD_TIME),
    "xp": _on_you(Form.ON_CHARACTER, Operation.GAIN_XP),
    "drain": Verb(
        Form.AMOUNT_ON_CARDS,
        Operation.DRAIN,
        takes=Takes(words("skill"), "it takes a skill, as in drain(1, skills)"),
    ),
    "ignore": Verb(
        Form.OWN,
        Operation.DIVERT,
        usage="write ignore() under `when would_suffer`, or to stop an action, cancel()",
    ),
    "redirect": Verb(
        Form.OWN, Operation.DIVERT, usage="write it like redirect(left), under `when would_suffer`"
    ),
}
_NO_VERB = Verb(Form.OWN, None)


def verb_named(name: str) -> Verb:
    """A blank one for any other word, such as `count`."""
    return VERBS.get(name, _NO_VERB)
