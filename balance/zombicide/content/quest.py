"""A quest's file, and one clear message for anything wrong in it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from balance.inputs import toml_file
from balance.inputs.errors import InputError, advice_on, first_fault
from balance.inputs.names import unknown
from balance.zombicide.content.layout import TILE, Layout, Passage, is_street
from balance.zombicide.content.schema import Few, Model, one_of
from balance.zombicide.engine.vocabulary import (
    MAX_GOALS,
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_OBJECTIVES,
    MAX_TILES,
    MAX_ZONES,
    Feat,
    Secret,
)

_FILE = toml_file.Kind(
    "quest file", "a name from: balance list quests --game zombicide", 'name = "My Quest"'
)
_MOST_SPAWN_ZONES = 12
PASSAGE_KEYS = ("openings", "open_doors", "doors", "blue_doors", "green_doors")
_ZONE_KEYS = ("spawn_zones", "blue_spawn_zones", "green_spawn_zones", "objectives")

Goal = Annotated[tuple[Annotated[str, one_of(Feat)], ...], Field(min_length=1)]
SpawnZones = Annotated[tuple[str, ...], Field(max_length=_MOST_SPAWN_ZONES)]


class Quest(Model):
    name: Annotated[str, Field(min_length=1, max_length=60)]
    rating: str = ""
    map: Annotated[tuple[str, ...], Field(min_length=1)]
    openings: tuple[Passage, ...] = ()
    open_doors: tuple[Passage, ...] = ()
    doors: tuple[Passage, ...] = ()
    blue_doors: tuple[Passage, ...] = ()
    green_doors: tuple[Passage, ...] = ()
    vaults: dict[str, tuple[str, ...]] = Field(default_factory=dict, max_length=2)
    start: str
    spawn_zones: Annotated[SpawnZones, Field(min_length=1)]
    blue_spawn_zones: SpawnZones = ()
    green_spawn_zones: SpawnZones = ()
    objectives: Annotated[tuple[str, ...], Field(max_length=MAX_OBJECTIVES)] = ()
    book: str = ""
    secrets: tuple[Annotated[str, one_of(Secret)], ...] = ()
    objective_xp: Few
    goals: Annotated[tuple[Goal, ...], Field(min_length=1, max_length=MAX_GOALS)]

    @property
    def book_zones(self) -> list[str]:
        return [self.book] if self.book else []

    def layout(self) -> Layout:
        passages = [passage for key in PASSAGE_KEYS for passage in getattr(self, key)]
        return Layout([row.split() for row in self.map], passages, list(self.vaults))


def read_quest_file(path: Path) -> dict[str, Any]:
    return toml_file.load(path, _FILE)


def check_quest(table: dict[str, Any], origin: str) -> Quest:
    try:
        quest = Quest.model_validate(table)
    except ValidationError as error:
        raise InputError(f"{origin}, {_first_complaint(error)}") from None
    # Each check relies on those before it, so only the first fault is looked for.
    for check in (_map_faults, _passage_faults, _token_faults, _goal_faults, _reach_faults):
        for key, fault in check(quest):
            raise InputError(f"{origin}, key {key}: {fault}")
    return quest


def _first_complaint(error: ValidationError) -> str:
    found = first_fault(error)
    key = str(found["loc"][0])
    if found["type"] == "extra_forbidden":
        fix = str(unknown("key", key, Quest.model_fields))
    elif key in PASSAGE_KEYS:
        fix = "give pairs of cells, each as [row, column], such as [[[0, 1], [0, 2]]]."
    elif found["type"] == "missing":
        fix = "it is missing. Add it, as docs/how-to/zombicide.md shows."
    else:
        fix = advice_on(found)
    return f"key {key}: {fix}"


Faults = Iterator[tuple[str, str]]


def _map_faults(quest: Quest) -> Faults:
    rows = [row.split() for row in quest.map]
    height, width = len(rows), len(rows[0])
    if any(len(row) != width for row in rows):
        yield "map", f"its rows differ in length. Give each {width} zone names, as the first has."
    if not width or height % TILE or width % TILE:
        yield "map", f"it is {height} by {width} cells. Use whole tiles, of {TILE} by {TILE}."
    if height * width > MAX_TILES * TILE**2 or max(height, width) > MAX_LINE_LENGTH:
        most = f"{MAX_TILES} tiles, and {MAX_LINE_LENGTH // TILE} along a side"
        yield "map", f"it is too large. Use at most {most}."
    layout = Layout(rows, [], list(quest.vaults))
    if len(layout.names) > MAX_ZONES:
        yield "map", f"it has {len(layout.names)} zones with the vaults. Use at most {MAX_ZONES}."
    for name, cells in layout.cells.items():
        if len(cells) > 1 and is_street(name):
            yield "map", f"the street {name} has several cells. Give each its own name."
        if not layout.is_in_one_piece(name):
            yield "map", f"the cells of {name} do not all touch. Give each room its own name."


def _passage_faults(quest: Quest) -> Faults:
    layout, joined = quest.layout(), set()
    for key in PASSAGE_KEYS:
        for one, other in getattr(quest, key):
            shown = str([list(one), list(other)])
            touch = abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
            if not (touch and one in layout.zone_at and other in layout.zone_at):
                yield key, f"{shown} won't do. Give two side-by-side cells, counting from 0."
            zones = frozenset((layout.zone_at[one], layout.zone_at[other]))
            if len(zones) == 1 or zones in joined or all(map(is_street, zones)):
                yield key, f"{shown} joins cells that are joined already. Remove it."
            joined.add(zones)
    for name in layout.cells:
        if len(layout.lines(name)) > MAX_LINES:
            yield "map", f"{name} has over {MAX_LINES} ways out. Make it two rooms."


def _token_faults(quest: Quest) -> Faults:
    zones = quest.layout().cells
    named = {key: getattr(quest, key) for key in _ZONE_KEYS}
    named |= {"start": [quest.start], "book": quest.book_zones}
    named |= {f"vaults.{color}": doors for color, doors in quest.vaults.items()}
    for key, names in named.items():
        for name in names:
            if name not in zones:
                yield key, str(unknown("zone", name, zones))
            if key != "spawn_zones" and names.count(name) > 1:
                yield key, f"{name} is there twice. Keep one."
    if quest.book in quest.objectives:
        yield "book", f"{quest.book} has an objective too. Move one of them."
    if len(quest.secrets) > len(quest.objectives):
        yield "secrets", "there are more than objectives to hide them. Remove some."
    for color in ("blue", "green"):
        is_used = getattr(quest, f"{color}_doors") or getattr(quest, f"{color}_spawn_zones")
        if is_used and f"{color}-key" not in quest.secrets:
            yield "secrets", f'the {color} doors or spawn zones need a key. Add "{color}-key".'


def _goal_faults(quest: Quest) -> Faults:
    needs = {"all-objectives": "objectives", "book": "book", "all-artifacts": "vaults"}
    for feat in (feat for goal in quest.goals for feat in goal):
        if feat in needs and not getattr(quest, needs[feat]):
            yield "goals", f"{feat} needs the key {needs[feat]}. Add it, or drop that feat."


def _reach_faults(quest: Quest) -> Faults:
    layout = quest.layout()
    links = [*layout.streets(), *map(layout.zones_of, layout.passages), *vault_doors(quest)]
    reached = layout.connected(quest.start, links)
    wanted = {"objectives": quest.objectives, "book": quest.book_zones}
    wanted["vaults"] = [name for name in layout.names if name not in layout.cells]
    for key, names in wanted.items():
        for name in set(names) - reached:
            yield key, f"no path leads from {quest.start} to {name}. Add a door or an opening."


def vault_doors(quest: Quest) -> list[tuple[str, str]]:
    return [(f"{color} vault", zone) for color, zones in quest.vaults.items() for zone in zones]
