"""The shipped data, and one set-up made from it."""

import copy
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from balance.games.zombicide.bots.mind import Traits
from balance.games.zombicide.content.quest import Quest, check_quest
from balance.games.zombicide.content.schema import Components, Ruling
from balance.inputs.data_files import data_folder

THREATS = ("dragon", "spectral", "ratz")
_COMPONENT_FILES = ("rules", "zombies", "equipment", "survivors", "decks")


@dataclass(frozen=True)
class Setup:
    components: Components
    quest: Quest
    threats: tuple[str, ...]
    survivors: int
    traits: dict[str, int]


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((data_folder() / "zombicide" / f"{name}.toml").read_text("utf-8"))


@cache
def shipped_quests() -> dict[str, dict[str, Any]]:
    paths = sorted((data_folder() / "zombicide" / "quests").glob("*.toml"))
    return {path.stem: _read(f"quests/{path.stem}") for path in paths}


@cache
def rulings() -> dict[str, Ruling]:
    return {name: Ruling.model_validate(table) for name, table in _read("rulings").items()}


@cache
def bots() -> dict[str, dict[str, int]]:
    """A trait that a bot leaves out is 0."""
    fields: dict[str, Any] = {name: (hint, hint()) for name, hint in get_type_hints(Traits).items()}
    model: type[BaseModel] = create_model("Bot", __config__=ConfigDict(extra="forbid"), **fields)
    return {name: model.model_validate(table).model_dump() for name, table in _read("bots").items()}


def make_setup(
    quest: str | Mapping[str, Any],
    threats: tuple[str, ...] = (),
    survivors: int = 6,
    bot: str = "expert",
    chosen_rulings: Mapping[str, str] | None = None,
) -> Setup:
    """`quest` is a shipped one's id, or the table of a user's file."""
    data = copy.deepcopy({name: _read(name) for name in _COMPONENT_FILES})
    quests = copy.deepcopy(shipped_quests())
    for name, value in (chosen_rulings or {}).items():
        for key, replacement in rulings()[name].values[value].items():
            _replace({**data, "quests": quests}, key.split("."), replacement)
    table = quests[quest] if isinstance(quest, str) else dict(quest)
    checked = check_quest(table, str(table.get("name")))
    return Setup(Components.model_validate(data), checked, threats, survivors, bots()[bot])


def _replace(table: dict[str, Any], path: list[str], value: object) -> None:
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
