"""The `rules` axis. Each value is the printed game, or a file of house rules laid over it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from balance.core.cells import NONE, Cell
from balance.inputs.errors import InputError
from balance.inputs.inline import with_labels
from balance.inputs.names import fold, listed
from balance.inputs.options import Options
from balance.inputs.values import path_of, printable, texts
from balance.resident_evil.cell_setup import PRINTED, with_setup
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import CUSTOM, STANDARD
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.grid.cells import make_cells
from balance.resident_evil.grid.legality import Point
from balance.resident_evil.grid.players import Lineup
from balance.resident_evil.house_rules.files import overlay_from, read_rules
from balance.resident_evil.house_rules.overlay import Overlay, applied, entries, with_entries

MAX_FILES = 100

RULES = "rules"


@dataclass(frozen=True)
class RuleSet:
    label: str
    overlay: Overlay
    catalog: Catalog


def read_rule_sets(options: Options, catalog: Catalog) -> list[RuleSet]:
    return options.read(RULES, partial(_rule_sets, catalog), [RuleSet(PRINTED, {}, catalog)])


def _rule_sets(catalog: Catalog, value: Any) -> list[RuleSet]:
    value, tables = with_labels(value, RULES)
    names = list(dict.fromkeys(name for text in texts(value) for name in _file_names(text)))
    if not 0 < len(names) <= MAX_FILES:
        raise InputError(f"give 1 to {MAX_FILES} files, or {PRINTED}, with commas between them.")
    given = {name: overlay_from(table, catalog) for name, table in tables.items()}
    given[PRINTED] = {}
    overlays = {n: given[n] if n in given else read_rules(path_of(n), catalog) for n in names}
    return [RuleSet(printable(n), over, applied(catalog, over)) for n, over in overlays.items()]


def _file_names(text: str) -> list[str]:
    """A file's name may hold commas."""
    pieces = [text] if os.path.isfile(os.path.expanduser(text)) else text.split(",")
    return [PRINTED if fold(p) == PRINTED else p.strip() for p in pieces if p.strip()]


def combined_catalog(catalog: Catalog, rule_sets: Sequence[RuleSet]) -> Catalog:
    """Every rule set's entries, so that the other axes can name any of them."""
    for rule_set in rule_sets:
        for part, changes in rule_set.overlay.items():
            own = {key: entries(rule_set.catalog, part)[key] for key in changes}
            catalog = with_entries(catalog, part, own)
    widened = {}
    for slug, difficulty in catalog.difficulties.items():
        versions = (each.catalog.difficulties.get(slug, difficulty) for each in rule_sets)
        modes = tuple(dict.fromkeys(mode for version in versions for mode in version.modes))
        widened[slug] = difficulty.model_copy(update={"modes": modes})
    return with_entries(catalog, "difficulty", widened)


def cells_of(
    rule_sets: Sequence[RuleSet], points: Sequence[Point], lineup: Lineup, options: Options
) -> tuple[list[Cell], list[str]]:
    """Each rule set's cells, and notes. The Speed Mini-Game is played once, as printed."""
    if RULES not in options:
        return make_cells(rule_sets[0].catalog, points, lineup), []
    cells, notes = [], []
    decked = [point for point in points if MODES[point["mode"]].has_decks]
    for rule_set in rule_sets:
        lacks = [list(_lacking(rule_set.catalog, point, lineup)) for point in decked]
        lacked = list(dict.fromkeys(thing for things in lacks for thing in things))
        playable = [point for point, things in zip(decked, lacks, strict=True) if not things]
        if lacked and not playable:
            raise InputError(
                f"{options.origin(RULES)}: {rule_set.label} has no {listed(lacked, 'or')}. "
                f"Remove {rule_set.label}, or also name something that it has."
            )
        if lacked:
            notes.append(f"skipped in {rule_set.label}, which has no {listed(lacked, 'or')}.")
        if not rule_set.overlay and rule_set.label != PRINTED:
            notes.append(f"{rule_set.label} changes nothing, so it plays the printed game.")
        own = replace(lineup, roster=_characters(rule_set.catalog, lineup.roster))
        made = make_cells(rule_set.catalog, playable, own)
        rules = {"house_rules": rule_set.overlay, "rules_file": rule_set.label}
        cells += [with_setup(cell, **rules).labelled({RULES: rule_set.label}) for cell in made]
    races = [point | {RULES: NONE} for point in points if not MODES[point["mode"]].has_decks]
    return cells + make_cells(rule_sets[0].catalog, races, lineup), notes


def _characters(catalog: Catalog, ids: Iterable[str]) -> list[str]:
    return [key for key in ids if key in catalog.cards and catalog.cards[key].kind == "character"]


def _lacking(catalog: Catalog, point: Point, lineup: Lineup) -> Iterator[str]:
    if point["scenario"] not in catalog.scenarios:
        yield f"scenario {point['scenario']}"
    for mansion in point["mansion"].split("+"):
        if mansion not in (NONE, *catalog.mansions):
            yield f"Mansion {mansion}"
    difficulty = catalog.difficulties.get(point["difficulty"])
    if difficulty is None or point["mode"] not in difficulty.modes:
        where = f" in {point['mode']} mode" if difficulty else ""
        yield f"difficulty {point['difficulty']}{where}"
    for player in lineup.players_at(point):
        if player.inventory not in (STANDARD, CUSTOM, *catalog.inventories):
            yield f"inventory {player.inventory}"
        if player.character and not _characters(catalog, [player.character]):
            yield f"character {player.character}"
