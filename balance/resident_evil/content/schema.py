"""The shape of the files in `data/`, which house rules and card sheets share.

Each field is declared here alone: its type, how a typed value is read, and for a card, the kinds
that have it. House rules, `--set` and the columns of a sheet all follow from that.
"""

import textwrap
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from balance.inputs import values
from balance.inputs.errors import InputError

BOXES = ("premiere", "alliance", "outbreak", "nightmare", "mercenaries", "promo")
# The box of the cards that house rules add.
HOUSE = "house"

# The engine has the same limit. The Speed Mini-Game reads cards without importing the engine.
_MAX_AMOUNT = 9999
MAX_COPIES = 99
MAX_LEVELS = 2
_MAX_EFFECT_LENGTH = 4_000

CardKind = Literal[
    "action", "weapon", "ammo", "item", "infected", "event", "token",
    "bonus", "character", "infected_character", "infection", "skill", "rule",
]  # fmt: skip
DECK_KINDS = ("action", "weapon", "ammo", "item")
MANSION_KINDS = ("infected", "event", "token", "bonus", "item")
ModeName = Literal["story", "mercenary", "versus", "outbreak"]
Modification = Literal["partner", "skills"]
WeaponKind = Literal[
    "bow", "explosive", "knife", "machine gun", "magnum",
    "melee", "minigun", "pistol", "rifle", "shotgun",
]  # fmt: skip


def number_reader(low: int, high: int) -> values.Reader:
    """A spreadsheet may write 80 as 80,0."""
    return values.whole_number(low, high, decimal_comma=True)


def between(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(number_reader(low, high))


def _optional(read: values.Reader) -> BeforeValidator:
    return BeforeValidator(values.optional(read))


read_amount = number_reader(0, _MAX_AMOUNT)
_read_mode = values.one_of("mode", get_args(ModeName))


def _read_amount_or_x(value: Any) -> Any:
    return "X" if isinstance(value, str) and value.strip() in ("x", "X") else read_amount(value)


def read_effect(value: Any) -> str:
    """Without a margin or trailing spaces, and ending in one line break."""
    if not isinstance(value, str):
        raise values.refusal(value, "Write the effect between ''' and '''")
    text = textwrap.dedent("\n".join(line.rstrip() for line in value.splitlines())).strip("\n")
    if len(text) > _MAX_EFFECT_LENGTH:
        raise InputError(f"it has {len(text):,} characters. Shorten it to {_MAX_EFFECT_LENGTH:,}.")
    return f"{text}\n" if text else ""


def _read_modes(value: Any) -> list[str]:
    if not (modes := values.list_of(_read_mode)(value)):
        raise InputError('it is empty. Name a mode, such as ["story"].')
    return modes


Amount = Annotated[int, BeforeValidator(read_amount)]
AmountOrX = Annotated[int | Literal["X"], BeforeValidator(_read_amount_or_x)]
Change = Annotated[int, between(-_MAX_AMOUNT, _MAX_AMOUNT)]
Copies = Annotated[int, between(1, MAX_COPIES)]
Effect = Annotated[str, BeforeValidator(read_effect)]
Flag = Annotated[bool, BeforeValidator(values.yes_or_no)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def readers(cls) -> dict[str, values.Reader]:
        """To read fields one at a time. A field with no validator is read as a name."""
        readers: dict[str, Any] = dict.fromkeys(cls.model_fields, values.name)
        for key, field in cls.model_fields.items():
            for note in field.metadata:
                if isinstance(note, BeforeValidator):
                    readers[key] = note.func
        return readers


class Icons(Entry):
    """What a card gives when played, before its effect."""

    gold: Amount = 0
    ammo: Amount = 0
    cards: Amount = 0
    actions: Amount = 0
    buys: Amount = 0
    explores: Amount = 0


class Level(Entry):
    decorations: Amount
    effect: Effect = ""


class OnlyOn:
    """Marks a field that the engine reads only on cards of these kinds."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds


class Card(Entry):
    """The fields are in the order of a sheet's columns."""

    id: str
    name: str
    kind: Annotated[CardKind, BeforeValidator(values.one_of("kind", get_args(CardKind)))]
    copies: Annotated[Copies, OnlyOn(*DECK_KINDS, "infected_character", "infection", "skill")]
    cost: Annotated[Amount, OnlyOn(*DECK_KINDS)] = 0
    weapon_type: Annotated[
        WeaponKind | None,
        _optional(values.one_of("weapon type", get_args(WeaponKind))),
        OnlyOn("weapon"),
    ] = None
    ammo: Annotated[AmountOrX, OnlyOn("weapon")] = 0
    damage: Annotated[
        AmountOrX, OnlyOn("weapon", "infected", "infected_character", "infection")
    ] = 0
    health: Annotated[Amount, OnlyOn("infected", "character", "infected_character")] = 0
    decorations: Annotated[Amount, OnlyOn("infected", *DECK_KINDS)] = 0
    effect: Effect = ""
    icons: Annotated[Icons, OnlyOn("action", "ammo", "item")] = Icons()
    x_limit: Annotated[int | None, _optional(number_reader(1, _MAX_AMOUNT)), OnlyOn("weapon")] = (
        None
    )
    trash_after_use: Annotated[Flag, OnlyOn("weapon")] = False
    boss: Annotated[Flag, OnlyOn("infected")] = False
    plagas: Annotated[Flag, OnlyOn("infected")] = False
    mansion_only: Annotated[Flag, OnlyOn("item")] = False
    xp: Annotated[Amount, OnlyOn("skill")] = 0
    levels: Annotated[tuple[Level, ...], Field(max_length=MAX_LEVELS), OnlyOn("character")] = ()
    # Cards that the effect fetches from outside the game.
    brings: tuple[str, ...] = ()

    @property
    def all_text(self) -> str:
        return self.effect + "".join(level.effect for level in self.levels)

    @property
    def box(self) -> str:
        return self.id.partition("/")[0]


# For each field that only some cards have, the kinds that do.
KINDS_WITH = {
    key: note.kinds
    for key, field in Card.model_fields.items()
    for note in field.metadata
    if isinstance(note, OnlyOn)
}


def fields_of(kind: str) -> list[str]:
    """Those that a card of this kind has, besides what every card has."""
    return [key for key, kinds in KINDS_WITH.items() if kind in kinds]


class Basics(Entry):
    """The six piles that join every scenario of a rulebook, and its standard inventory."""

    slug: str
    piles: tuple[tuple[str, ...], ...]
    inventory: dict[str, Copies]


class Scenario(Entry):
    slug: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    rulebook: str = ""
    mode: Annotated[ModeName, BeforeValidator(_read_mode)] = "story"
    designed_for: Annotated[
        Modification | None, _optional(values.one_of("modification", get_args(Modification)))
    ] = None
    basics: str
    piles: tuple[tuple[str, ...], ...]


class Mansion(Entry):
    slug: str
    name: str = ""
    label: str = ""
    rulebook: str = ""
    # Several bosses make a combined Mansion, which ends when all are dead.
    boss: str | tuple[str, ...]
    cards: dict[str, Copies]
    mercenary_remove: dict[str, Copies] = {}
    mercenary_add: dict[str, Copies] = {}
    partner_add: dict[str, Copies] = {}
    # Whether Infection is tracked in Mercenary Mode too.
    infectious: Flag = False

    @property
    def bosses(self) -> tuple[str, ...]:
        return (self.boss,) if isinstance(self.boss, str) else self.boss


class Inventory(Entry):
    slug: str
    character: str | None = None
    cards: dict[str, Copies]


class Difficulty(Entry):
    slug: str
    health: Change = 0
    damage: Change = 0
    effects: Annotated[int, between(0, 3)] = 1
    must_explore: Flag = False
    infection_limit: Annotated[int, between(1, 99)] = 10
    infection_every_turn: Flag = False
    # An undefeated Infected stays face up, and bars the Mansion until it is defeated.
    infected_stay: Flag = False
    falls_are_final: Flag = False
    modes: Annotated[tuple[ModeName, ...], BeforeValidator(_read_modes)] = (
        "story",
        "mercenary",
        "outbreak",
    )


class DataFile(Entry):
    card: tuple[Card, ...] = ()
    rule: tuple[Card, ...] = ()
    basics: tuple[Basics, ...] = ()
    scenario: tuple[Scenario, ...] = ()
    mansion: tuple[Mansion, ...] = ()
    inventory: tuple[Inventory, ...] = ()
    difficulty: tuple[Difficulty, ...] = ()
