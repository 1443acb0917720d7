"""The shipped data, and one set-up made from it."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from balance.inputs.files import data_folder, read_data
from balance.zombicide.content.quest import Quest, check_quest
from balance.zombicide.content.schema import Components, Ruling
from balance.zombicide.engine.bot_state import Policy

THREATS = ("dragon", "spectral", "ratz")
THREAT_TITLES = {"dragon": "the Dragon", "spectral": "Spectral Walkers", "ratz": "Ratz"}
# How each bot that users can choose plays, weakest first.
BOT_SUMMARIES = {
    "novice": (
        "Head for the nearest objective, and wait for nobody.",
        "Search until you are armed, and hit whatever is in reach.",
        "Never trade, or use Dragon Fire or the Ballista.",
    ),
    "expert": (
        "Take the objectives in the shortest order, in a loose group; one Survivor fetches each.",
        "Search while poorly armed, fetch artifacts on the way, and pass spare cards on.",
        "Kill first what would bite a teammate, and share out hits by health and armor.",
        "Chase a Necromancer who is close, or whose escape would lose the quest.",
        "Give one Survivor both Torch and Dragon Bile, for the Abomination or a horde.",
        "Haul the Ballista along the streets, and fire it down any crowded line.",
    ),
}
_COMPONENT_FILES = ("rules", "zombies", "equipment", "survivors", "decks")


@dataclass(frozen=True)
class Setup:
    components: Components
    quest: Quest
    threats: tuple[str, ...]
    survivors: int
    bot: str
    # Each ruling that can change this set-up's games, with the question that it settles.
    doubts: dict[str, str]


@cache
def _read(name: str) -> dict[str, Any]:
    return read_data(f"zombicide/{name}.toml")


@cache
def shipped_quests() -> dict[str, dict[str, Any]]:
    paths = sorted((data_folder() / "zombicide" / "quests").glob("*.toml"))
    return {path.stem: _read(f"quests/{path.stem}") for path in paths}


@cache
def rulings() -> dict[str, Ruling]:
    return {name: Ruling.model_validate(table) for name, table in _read("rulings").items()}


@cache
def policies() -> dict[str, dict[str, int]]:
    """Each bot's weights. A weight that a bot leaves out is 0."""
    fields: dict[str, Any] = {name: (hint, hint()) for name, hint in get_type_hints(Policy).items()}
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
    in_play = ("", quest, *threats)
    doubts = {name: each.about for name, each in rulings().items() if each.bears_on in in_play}
    return Setup(Components.model_validate(data), checked, threats, survivors, bot, doubts)


def _replace(table: dict[str, Any], path: list[str], value: object) -> None:
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
