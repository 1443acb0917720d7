"""The axes of a Resident Evil sweep, their defaults, and the points that they make."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from balance.core.cells import NONE, Cell, Grid
from balance.inputs.axes import (
    Choice,
    Names,
    check_size,
    choose,
    keys_of,
    pieces_of,
    points,
    read_rulings,
    unnamed,
)
from balance.inputs.errors import blame
from balance.inputs.names import fold
from balance.inputs.options import Options
from balance.inputs.values import texts
from balance.resident_evil.bots.defaults import EXPERT
from balance.resident_evil.cell_setup import DeckCell, deck_cells, lay_over, map_deck_cells
from balance.resident_evil.content import lookup, rulings
from balance.resident_evil.content.boxes import OwnedBoxes, mode_cards, skill_cards
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.modes import (
    FREE_FOR_ALL,
    MERCENARY,
    MODES,
    OFF,
    ON,
    PLAYERS_IN_TEAMS,
    STORY,
    TEAMS,
    Mode,
    mode_names,
)
from balance.resident_evil.content.random_markets import expand_random_markets, markets_in
from balance.resident_evil.content.schema import BOXES, Inventory, Scenario
from balance.resident_evil.grid import house_rule_axes, scenarios
from balance.resident_evil.grid.legality import RULE_AXES, Combinations, Point, Request
from balance.resident_evil.grid.legend import USUAL_DIFFICULTIES, legend_of
from balance.resident_evil.grid.players import Lineup, read_lineup, read_reactions
from balance.resident_evil.grid.rules_axis import RULES, cells_of, combined_catalog, read_rule_sets
from balance.resident_evil.grid.settings import CLOCK, ROUNDS, with_setting
from balance.resident_evil.house_rules.overlay import with_entries
from balance.resident_evil.house_rules.typed_inventories import inventories_in
from balance.resident_evil.options import ResidentEvilOptions

# In the order of the results' columns, which the rulings follow.
_AXES = (
    "mansion", "scenario", "difficulty", "inventory", "players", "mode", "teams", "skills",
    "partner", "character", "bot", "opponent", "reaction", "rival-reaction", "goal",
)  # fmt: skip
GOALS = ("clear", "compete")

_DEALT_EVENLY = (
    "a character is changed, so characters are dealt evenly and each is played. To set this beside "
    "another run, give that one --ruling character-deal=even."
)
_SWITCH = {OFF: ("no", "false"), ON: ("yes", "true")}

Axes = dict[str, list[Choice]]


@dataclass(frozen=True)
class Defaults:
    """What a command plays where the user has not said."""

    # One scenario, difficulty and inventory, and not a spread of each.
    one_cell: bool = False
    # With `one_cell`, all the usual scenarios even so.
    every_scenario: bool = False
    # Else each mode's own.
    goal: str | None = None
    bots: tuple[str, ...] = (EXPERT,)
    # Whether players take the characters that are dealt, so that each is measured alike.
    even_deal: bool = False
    # Lets the command change the axes' values before they are combined.
    adjust: Callable[[Axes], Axes] = lambda axes: axes


def build_grid(options: ResidentEvilOptions, defaults: Defaults) -> Grid:
    grid = _lay_out(options, defaults)
    if defaults.even_deal or not any(map(changes_a_character, deck_cells(grid.cells))):
        return grid
    even = _lay_out(options, replace(defaults, even_deal=True))
    differs = any(a.axes != b.axes for a, b in zip(grid.cells, even.cells, strict=True))
    return replace(even, notes=[*even.notes, _DEALT_EVENLY]) if differs else grid


def changes_a_character(cell: DeckCell) -> bool:
    """Bots that choose would pass over a weak character, and so hide what the change does."""
    overlay, catalog = cell.setup.house_rules, cell.setup.catalog
    return any(
        catalog.cards[key].kind == "character" and fields.keys() - {"name"}
        for key, fields in overlay.get("card", {}).items()
    ) or any(catalog.inventories[slug].character for slug in overlay.get("inventory", {}))


def _lay_out(options: ResidentEvilOptions, defaults: Defaults) -> Grid:
    catalog = load_catalog()
    rule_sets, boxes = read_rule_sets(options, catalog), read_boxes(options)
    known = combined_catalog(catalog, rule_sets)
    markets: dict[str, Scenario] = options.read(
        "scenario", partial(markets_in, taken=known.scenarios, boxes=boxes), {}
    )
    options = options.changed("scenario", partial(expand_random_markets, taken=known.scenarios))
    inventories: dict[str, Inventory] = options.read(
        "inventory", partial(inventories_in, catalog=known), {}
    )
    rule_sets = [
        replace(each, catalog=_with_typed(each.catalog, markets, inventories)) for each in rule_sets
    ]
    catalog = _with_typed(known, markets, inventories)
    owned_boxes = OwnedBoxes(catalog, boxes)
    given = _read_rules(options, owned_boxes)
    modes = [MODES[slug] for slug in keys_of(given["mode"])]
    mansions = {
        mode.slug: scenarios.read_mansions(options, owned_boxes, mode.slug)
        for mode in modes
        if "mansion" in mode.options
    }
    rulebooks = {m: lookup.build_mansion(catalog, c[0].key).rulebook for m, c in mansions.items()}
    # The first Mansion picks the roster for all, so like is compared with like.
    home = next(iter(rulebooks.values()), None) or scenarios.rulebook_without_a_mansion(
        owned_boxes, keys_of(given["mode"])
    )
    usual = {"bot": list(defaults.bots)}
    if defaults.one_cell:
        # Or --boxes would drop characters for own inventories that are never played.
        usual["inventory"] = list(dict.fromkeys(map(_usual_inventory, modes)))
    lineup = read_lineup(options, owned_boxes, home, _default_players(given), usual)
    given |= lineup.axes | read_reactions(options, lineup.seats)
    given |= read_rulings(options, rulings.VALUES, _default_rulings(lineup, defaults))
    given = defaults.adjust(given)

    by_mode = {mode.slug: _axes_in(mode, given, options, lineup, defaults) for mode in modes}
    combinations = Combinations(catalog, options, lineup, by_mode)
    skipped = combinations.check_requests(list(_requests(options, given, lineup)))
    grids = []
    for mode, axes in by_mode.items():
        if legal := [point for point in combinations.legal if point["mode"] == mode]:
            axes["mansion"] = mansions.get(mode, [Choice(NONE)])
            axes["scenario"] = _scenarios(options, owned_boxes, legal, rulebooks.get(mode, home))
            if defaults.one_cell and not defaults.every_scenario and "scenario" not in options:
                del axes["scenario"][1:]
            grids.append(_ModeGrid(axes, legal))
    size = sum(grid.size for grid in grids) * len(rule_sets)
    check_size(size, _all_values(grids) | {RULES: [rule_set.label for rule_set in rule_sets]})

    played = (point for grid in grids for point in grid.points())
    cells, lacking = cells_of(rule_sets, list(played), lineup, options)
    cells = list(map_deck_cells(cells, partial(_storing_typed, markets, inventories)))
    grid = Grid(cells, legend_of(catalog, lineup, cells), skipped + lacking)
    grid = house_rule_axes.vary(grid, rule_sets, options, owned_boxes)
    cells = options.read(ROUNDS, partial(_with_clocks, grid.cells), grid.cells)
    cells = list(map_deck_cells(cells, lineup.bot_finder.with_files))
    notes = list(dict.fromkeys(owned_boxes.notes + grid.notes + lineup.bot_finder.notes))
    return Grid(cells, grid.legend, notes)


def read_boxes(options: Options) -> list[str]:
    return keys_of(_axis(options, "boxes", Names.of("box", BOXES), BOXES))


def _axis(options: Options, name: str, names: Names, default: Iterable[str]) -> list[Choice]:
    return options.read(name, partial(choose, names=names), unnamed(default))


def _read_rules(options: Options, owned_boxes: OwnedBoxes) -> Axes:
    """The axes that say which game is played."""
    catalog = owned_boxes.catalog
    teams = Names("teams", dict.fromkeys(TEAMS, ()) | {FREE_FOR_ALL: ("ffa",)})
    difficulties = lookup.difficulty_names(catalog)
    axes = {
        "mode": _axis(options, "mode", mode_names(), [STORY]),
        "teams": _axis(options, "teams", teams, [FREE_FOR_ALL]),
        "skills": _axis(options, "skills", Names("setting", _SWITCH), [OFF]),
        "partner": _axis(options, "partner", Names("setting", _SWITCH), [OFF]),
        "difficulty": _axis(options, "difficulty", difficulties, USUAL_DIFFICULTIES),
        "goal": _axis(options, "goal", Names.of("goal", GOALS), ()),
    }
    with blame(options.origin("mode")):
        axes["mode"] = owned_boxes.playable("mode", axes["mode"], partial(mode_cards, catalog))
    with blame(options.origin("skills")):
        axes["skills"] = owned_boxes.playable(
            "setting",
            axes["skills"],
            lambda setting: skill_cards(catalog) if setting == ON else [],
            {ON: "the Skill System"},
        )
    return axes


def _default_rulings(lineup: Lineup, defaults: Defaults) -> dict[str, str]:
    """A character that is named had no rival to be kept over, so it meets an even deal."""
    even = defaults.even_deal or lineup.names_a_character
    return rulings.DEFAULTS | ({"character-deal": "even"} if even else {})


def _with_typed(
    catalog: Catalog, markets: Mapping[str, Scenario], inventories: Mapping[str, Inventory]
) -> Catalog:
    """With the random markets, and those of the typed inventories whose cards it has."""
    held = {k: each for k, each in inventories.items() if each.cards.keys() <= catalog.cards.keys()}
    return with_entries(with_entries(catalog, "scenario", markets), "inventory", held)


def _storing_typed(
    markets: Mapping[str, Scenario], inventories: Mapping[str, Inventory], cell: DeckCell
) -> list[DeckCell]:
    """A random market or a typed inventory is stored with its cell, as a house rule would be."""
    if market := markets.get(cell.setup.scenario):
        fields = market.model_dump(mode="json", include={"name", "basics", "piles"})
        cell = lay_over(cell, {"scenario": {market.slug: fields}})
    for player in cell.setup.players:
        if inventory := inventories.get(player.inventory):
            cell = lay_over(cell, {"inventory": {inventory.slug: {"cards": inventory.cards}}})
    return [cell]


def _with_clocks(cells: list[Cell], typed: Any) -> list[Cell]:
    """One clock makes no axis, since the results have it as `round_limit`."""
    clocks = list(dict.fromkeys(map(CLOCK.read, pieces_of(typed) or [""])))
    if len(clocks) == 1:
        return list(map_deck_cells(cells, lambda cell: [CLOCK.changed(cell, clocks[0])]))
    house_rule_axes.check_size_with(cells, {ROUNDS: list(map(str, clocks))})
    return with_setting(cells, CLOCK, {clock: clock for clock in clocks})


def _default_players(given: Axes) -> int | None:
    """One number for the whole grid, so that teams are compared with as many lone players."""
    in_teams = MERCENARY in keys_of(given["mode"]) and keys_of(given["teams"]) != [FREE_FOR_ALL]
    return PLAYERS_IN_TEAMS if in_teams else None


def _usual_inventory(mode: Mode) -> str:
    return lookup.CUSTOM if mode.slug == MERCENARY else lookup.STANDARD


def _axes_in(mode: Mode, given: Axes, options: Options, lineup: Lineup, defaults: Defaults) -> Axes:
    axes = given | {
        "mode": [Choice(mode.slug)],
        "goal": given["goal"] or [Choice(defaults.goal or mode.goals[0])],
    }
    if defaults.one_cell:
        usual = {"difficulty": "normal", "inventory": _usual_inventory(mode)}
        axes |= {axis: [Choice(value)] for axis, value in usual.items() if axis not in options}
    if len(mode.players) == 1 and "players" not in options:
        axes["players"] = [Choice(str(max(len(lineup.seats), mode.players[0])))]
    return {axis: axes[axis] if axis in mode.options else [Choice(NONE)] for axis in axes}


def _requests(options: Options, given: Axes, lineup: Lineup) -> Iterator[Request]:
    for axis, choices in given.items():
        option = "ruling" if axis in rulings.VALUES else axis.replace("-", "_")
        for choice in choices:
            if choice.named or (option in options and len(choices) > 1):
                yield Request(axis, choice.key, options.origin(option), choice.named)
    for seat in lineup.seats:
        for key in seat:
            yield Request(key, "", options.origin("seat"))
    for option in ("mansion", "scenario", "roster", ROUNDS):
        if option in options:
            named = options.read(option, lambda value: fold("".join(texts(value))) != "all", True)
            yield Request(option, "", options.origin(option), named)


def _scenarios(
    options: Options, owned_boxes: OwnedBoxes, legal: list[Point], rulebook: str
) -> list[Choice]:
    """One list for all of a mode's cells, so that off and on are compared on the same markets."""
    mode = MODES[legal[0]["mode"]]
    if not mode.has_decks:
        return [Choice(NONE)]
    always_on = [name for name in ("skills", "partner") if all(p[name] == ON for p in legal)]
    return scenarios.read_scenarios(options, owned_boxes, mode.slug, rulebook, always_on)


class _ModeGrid:
    """One mode's part of the grid: its legal combinations, times all its other axes."""

    def __init__(self, axes: Mapping[str, list[Choice]], legal: list[Point]) -> None:
        self.axes = {axis: keys_of(axes[axis]) for axis in (*_AXES, *rulings.VALUES)}
        for axis in RULE_AXES:
            played = {point[axis] for point in legal}
            self.axes[axis] = [value for value in self.axes[axis] if value in played]
        self._legal = {tuple(point[axis] for axis in RULE_AXES) for point in legal}
        free = (len(values) for axis, values in self.axes.items() if axis not in RULE_AXES)
        self.size = len(legal) * math.prod(free)

    def points(self) -> Iterator[Point]:
        for point in points(self.axes):
            if tuple(point[axis] for axis in RULE_AXES) in self._legal:
                yield point


def _all_values(grids: list[_ModeGrid]) -> dict[str, list[str]]:
    return {
        axis: list({value for grid in grids for value in grid.axes[axis]} - {NONE})
        for axis in grids[0].axes
    }
