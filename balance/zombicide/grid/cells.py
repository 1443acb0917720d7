"""Turns a study's options into cells."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, ClassVar

from balance.core.cells import Axis, Cell, Grid, Legend
from balance.inputs.axes import Names, choose, keys_of, product, read_rulings, split
from balance.inputs.errors import InputError
from balance.inputs.names import fold
from balance.inputs.options import Options
from balance.inputs.values import path_of
from balance.zombicide.content.catalog import (
    BOT_SUMMARIES,
    THREAT_TITLES,
    THREATS,
    rulings,
    shipped_quests,
)
from balance.zombicide.content.quest import check_quest, read_quest_file
from balance.zombicide.engine.vocabulary import MAX_SURVIVORS
from balance.zombicide.grid.scorecard import scorecard
from balance.zombicide.options import ZombicideOptions

# Users type "none", but as an axis's value that means that the axis does not apply.
NO_THREATS = "no-threats"

_DEFAULT_QUEST = "the-shepherds"
_THREAT_SETS = [
    "+".join(some) or NO_THREATS
    for size in range(len(THREATS) + 1)
    for some in combinations(THREATS, size)
]
_USUAL_THREAT_SETS = [NO_THREATS, *THREATS, "+".join(THREATS)]
_THREAT_NAMES = Names(
    "threat",
    {
        "none": [NO_THREATS],
        "dragon": ["necromantic-dragon"],
        "spectral": ["spectral-walkers"],
        "ratz": [],
    },
)
_CREDITS = (
    "Zombicide belongs to CMON and Guillotine Games, who have not endorsed this fan project. Its "
    "cards and maps were model-read from fan transcriptions, and never checked against a physical "
    "copy. docs/reference/zombicide.md lists the sources and the doubts."
)


@dataclass(frozen=True)
class CellSetup:
    """What a cell plays, as a run stores it."""

    games_per_second: ClassVar[tuple[int, int]] = (2_000, 8_000)

    # A shipped quest's id, or all that a user's file holds.
    quest: str | dict[str, Any]
    threats: tuple[str, ...]
    survivors: int
    bot: str
    rulings: dict[str, str]


def build_grid(options: ZombicideOptions) -> Grid[CellSetup]:
    quests = options.read("quest", _read_quests, {_DEFAULT_QUEST: _DEFAULT_QUEST})
    sizes = Names.of("number of Survivors", map(str, range(1, MAX_SURVIVORS + 1)))
    values = {name: tuple(ruling.values) for name, ruling in rulings().items()}
    defaults = {name: ruling.default for name, ruling in rulings().items()}
    axes = {
        "quest": list(quests),
        "threats": options.read("threats", _read_threats, _USUAL_THREAT_SETS),
        "survivors": _read_names(options, "survivors", sizes, [str(MAX_SURVIVORS)]),
        "bot": _read_names(options, "bot", Names.of("bot", BOT_SUMMARIES), ["expert", "novice"]),
        **{
            name: keys_of(chosen)
            for name, chosen in read_rulings(options, values, defaults).items()
        },
    }
    cells = []
    for point in product(axes):
        setup = CellSetup(
            quests[point["quest"]],
            _threats_of(point["threats"]),
            int(point["survivors"]),
            point["bot"],
            {name: point[name] for name in values},
        )
        cells.append(Cell({**point, "survivors": setup.survivors}, scorecard(), setup))
    return Grid(cells, _legend(quests, defaults))


def _threats_of(value: str) -> tuple[str, ...]:
    return () if value == NO_THREATS else tuple(value.split("+"))


def _read_names(options: Options, name: str, names: Names, default: list[str]) -> list[str]:
    return options.read(name, lambda value: keys_of(choose(value, names)), default)


def _read_quests(value: Any) -> dict[str, Any]:
    """Each one's name on the axis, with its id or, for a file, all that the file holds."""
    names = Names("quest", {key: [table["name"]] for key, table in shipped_quests().items()})
    quests: dict[str, Any] = {}
    for text in split(value, names):
        if text.lower().endswith(".toml"):
            path = path_of(text)
            table = read_quest_file(path)
            check_quest(table, text)
            is_taken = quests.get(path.stem, table) != table or path.stem in (*names.keys, "none")
            quests[text if is_taken else path.stem] = table
        else:
            quests |= {key: key for key in keys_of(choose(text, names))}
    return quests


def _read_threats(value: Any) -> list[str]:
    found = []
    for text in split(value, _THREAT_NAMES):
        found += _THREAT_SETS if fold(text) == "all" else [_threat_set(text)]
    return list(dict.fromkeys(found))


def _threat_set(text: str) -> str:
    named = {_THREAT_NAMES.find(part) for part in text.split("+")}
    if "none" in named and len(named) > 1:
        raise InputError(f"{text!r} joins none to a threat. Put a comma between them.")
    return "+".join(threat for threat in THREATS if threat in named) or NO_THREATS


def _legend(quests: dict[str, Any], defaults: dict[str, str]) -> Legend:
    tables = {key: shipped_quests()[q] if isinstance(q, str) else q for key, q in quests.items()}
    threats = {
        value: " + ".join(THREAT_TITLES[threat] for threat in _threats_of(value)) or "no threats"
        for value in _THREAT_SETS
    }
    axes = {
        "quest": Axis(phrase="{}", titles={key: table["name"] for key, table in tables.items()}),
        "threats": Axis(
            "choice of threats",
            "{}",
            usual=NO_THREATS,
            titles=threats,
            baseline=NO_THREATS,
            within=("quest", "bot"),
        ),
        "survivors": Axis("number of Survivors", "{} Survivors", usual=str(MAX_SURVIVORS)),
        "bot": Axis(phrase="the {} bot", steps=tuple(BOT_SUMMARIES), usual="expert"),
    }
    for name, ruling in rulings().items():
        axes[name] = Axis(f"ruling {name}", f"{name}={{}}", tuple(ruling.values), ruling.default)
    return Legend(unremarkable=defaults, credits=_CREDITS, axes=axes, featured="quest")
