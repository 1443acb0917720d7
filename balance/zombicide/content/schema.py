"""What the components' files may hold. The limits are those of the engine's records."""

from enum import IntEnum
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from balance.inputs.names import unknown
from balance.zombicide.engine.vocabulary import (
    MAX_ACTIONS,
    MAX_RANGE,
    MAX_ROUNDS,
    Kind,
    Pile,
    Skill,
    Style,
    Use,
)


def word_for(member: IntEnum) -> str:
    return member.name.lower().replace("_", "-")


def number_of(enum: type[IntEnum], word: str) -> int:
    return int(enum[word.upper().replace("-", "_")])


def one_of(enum: type[IntEnum]) -> AfterValidator:
    words = [word_for(member) for member in enum]

    def check(word: str) -> str:
        if word not in words:
            raise unknown(enum.__name__.lower(), word, words)
        return word

    return AfterValidator(check)


Face = Annotated[int, Field(ge=2, le=6)]
Few = Annotated[int, Field(ge=0, le=20)]
Positive = Annotated[int, Field(ge=1, le=20)]
Range = Annotated[int, Field(ge=0, le=MAX_RANGE)]
KindName = Annotated[str, one_of(Kind)]
Skills = Annotated[tuple[Annotated[str, one_of(Skill)], ...], Field(min_length=1)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Rules(Model):
    actions: Annotated[int, Field(ge=1, le=MAX_ACTIONS)]
    wounds_to_die: Positive
    level_xp: tuple[int, int, int, int]
    tokens_to_lose: Positive
    iron_hide_armor: Face
    torch_cards: Positive
    throw_range: Range
    bile_tokens: Few
    round_cap: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    vulnerability_cards: Positive
    compass_stays_up_to: Literal[2]
    ballista_move_cost: Positive
    ballista_fire_cost: Positive
    ballista_dice: Positive
    ballista_accuracy: Face
    ballista_accuracy_if_seen: Face
    weapons_hurt_dragon: bool
    only_one_type_hurts: bool
    dragon_screens: bool
    reward_from_vaults: bool
    rubble_bars_zombies: bool
    stomp_removes_token: bool
    new_ratz_activate: bool
    ratz_shortage_activates: bool
    ratz_stop_short: bool


class Zombie(Model):
    priority: Positive
    actions: Annotated[int, Field(ge=1, le=3)] = 1
    zones_per_move: Literal[1, 2] = 1
    min_damage: Positive
    wounds: Positive
    xp: Few
    miniatures: Annotated[int, Field(ge=1, le=200)]
    ignores_armor: bool = False
    ignores_rubble: bool = False
    ignores_mundane_weapons: bool = False
    splits: bool = True


class Profile(Model):
    range: tuple[Range, Range] = (0, 0)
    dice: Positive
    accuracy: Face
    damage: Positive


class Equipment(Model):
    name: str
    use: Annotated[str, one_of(Use)]
    pile: Annotated[str, one_of(Pile)] = "search"
    count: Positive
    attacks: dict[Annotated[str, one_of(Style)], Profile] = {}
    dual: bool = False
    noisy: bool = False
    reloads: bool = False
    door_roll: Annotated[int, Field(ge=0, le=6)] = 0
    door_noisy: bool = False
    lends_dice: Few = 0
    armor: Literal[0] | Face = 0
    ammo: Literal["", "arrows", "bolts"] = ""
    xp: Few = 0

    @model_validator(mode="after")
    def _doors_need_melee(self) -> Self:
        if self.door_roll and "melee" not in self.attacks:
            raise ValueError("only a melee weapon opens doors. Remove door_roll.")
        return self


class Survivor(Model):
    name: str
    body_option: str
    # Blue, Yellow, Orange and Red.
    skills: tuple[Skills, Skills, Skills, Skills]


Line = tuple[()] | tuple[KindName, Positive]


class ZombieCard(Model):
    """Four lines, or the kind that gets an extra activation, or else a Double Spawn."""

    copies: Positive = 1
    lines: tuple[Line, Line, Line, Line] | None = None
    activates: KindName | None = None


class Components(Model):
    rules: Rules
    zombies: dict[KindName, Zombie]
    equipment: dict[str, Equipment]
    survivors: dict[str, Survivor]
    # deck -> the numbers printed on a card's copies -> the card
    decks: dict[str, dict[str, ZombieCard]]

    @model_validator(mode="after")
    def _single_figures(self) -> Self:
        if any(self.zombies[kind].miniatures != 1 for kind in ("dragon", "necromancer")):
            raise ValueError("the engine plays one Dragon and one Necromancer.")
        return self


class Ruling(Model):
    about: str
    # The threat or quest without which it changes nothing.
    bears_on: str = ""
    # Each value's changes to the data, by dotted key. The first is the default and has none.
    values: dict[str, dict[str, object]]

    @property
    def default(self) -> str:
        return next(iter(self.values))
