"""The shape of the files in `data/`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

BOXES = ("premiere", "alliance", "outbreak", "nightmare", "mercenaries", "promo")
# The box of the cards that house rules add.
HOUSE = "house"

Amount = Annotated[int, Field(ge=0, le=9999)]
Change = Annotated[int, Field(ge=-9999, le=9999)]
Copies = Annotated[int, Field(ge=1, le=99)]
CardKind = Literal[
    "action", "weapon", "ammo", "item", "infected", "event", "token",
    "bonus", "character", "infected_character", "infection", "skill", "rule",
]  # fmt: skip
ModeName = Literal["story", "mercenary", "versus", "outbreak"]
WeaponKind = Literal[
    "bow", "explosive", "knife", "machine gun", "magnum",
    "melee", "minigun", "pistol", "rifle", "shotgun",
]  # fmt: skip


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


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
    effect: str = ""


class Card(Entry):
    id: str
    name: str
    kind: CardKind
    copies: Copies
    cost: Amount = 0
    icons: Icons = Icons()
    weapon_type: WeaponKind | None = None
    ammo: Amount | Literal["X"] = 0
    damage: Amount | Literal["X"] = 0
    x_limit: Amount | None = None
    trash_after_use: bool = False
    health: Amount = 0
    decorations: Amount = 0
    boss: bool = False
    plagas: bool = False
    mansion_only: bool = False
    xp: Amount = 0
    levels: Annotated[tuple[Level, ...], Field(max_length=2)] = ()
    effect: str = ""
    # Cards that the effect fetches from outside the game.
    brings: tuple[str, ...] = ()

    @property
    def all_text(self) -> str:
        return self.effect + "".join(level.effect for level in self.levels)

    @property
    def box(self) -> str:
        return self.id.partition("/")[0]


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
    mode: ModeName = "story"
    designed_for: Literal["partner", "skills"] | None = None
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
    infectious: bool = False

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
    effects: Annotated[int, Field(ge=0, le=3)] = 1
    must_explore: bool = False
    infection_limit: Annotated[int, Field(ge=1, le=99)] = 10
    infection_every_turn: bool = False
    # An undefeated Infected stays face up, and bars the Mansion until it is defeated.
    infected_stay: bool = False
    falls_are_final: bool = False
    modes: tuple[ModeName, ...] = ("story", "mercenary", "outbreak")


class DataFile(Entry):
    card: tuple[Card, ...] = ()
    rule: tuple[Card, ...] = ()
    basics: tuple[Basics, ...] = ()
    scenario: tuple[Scenario, ...] = ()
    mansion: tuple[Mansion, ...] = ()
    inventory: tuple[Inventory, ...] = ()
    difficulty: tuple[Difficulty, ...] = ()
