"""Spreads a grid's cells over the axes of house rules, and checks that each change is played."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from balance.core.cells import NONE, Axis, Cell, Grid, one_for_each_value
from balance.inputs.axes import check_size
from balance.inputs.errors import InputError, blame
from balance.inputs.options import Options
from balance.inputs.values import texts
from balance.resident_evil.cell_setup import PRINTED, deck_cells
from balance.resident_evil.content.boxes import OwnedBoxes
from balance.resident_evil.content.card_names import card_labels
from balance.resident_evil.grid.in_play import Presence, note_on_absent, refuse_absent
from balance.resident_evil.grid.pile_axes import ADD, SWAP, Markets, read_piles, with_piles
from balance.resident_evil.grid.rules_axis import RULES, RuleSet
from balance.resident_evil.grid.scorecards import with_card_counts
from balance.resident_evil.grid.set_axes import SET, Settings, assignments, read_settings
from balance.resident_evil.grid.settings import Copies, Setting, with_setting
from balance.resident_evil.options import ResidentEvilOptions

OPTIONS = (RULES, SET, "add_pile", "swap_pile")

# Swaps come first, so that a pile that is added stays.
_PILE_OPTIONS = {SWAP: "swap_pile", ADD: "add_pile"}


def vary(
    grid: Grid, rule_sets: Sequence[RuleSet], options: Options, owned_boxes: OwnedBoxes
) -> Grid:
    if not any(name in options for name in OPTIONS):
        return grid
    markets = _read_markets(grid.cells, options, owned_boxes)
    check_size_with(grid.cells, {axis: list(labels) for axis, labels in markets.items()})
    cells, notes = grid.cells, list(grid.notes)
    for axis in markets:
        with blame(options.origin(_PILE_OPTIONS[axis])):
            cells, skipped = with_piles(cells, axis, markets[axis])
        notes += skipped
    in_play = {key for _, key in Presence().in_any(cells)}
    settings = read_settings(options, owned_boxes.catalog, in_play)
    check_size_with(cells, {s.axis: list(map(str, labels)) for s, labels in settings.items()})
    wording = {setting.axis: _wording(setting, asked, cells) for setting, asked in settings.items()}
    with blame(options.origin(SET)):
        for setting, asked in settings.items():
            cells = with_setting(cells, setting, asked)
    presence = Presence(setting.axis for setting in settings if isinstance(setting, Copies))
    notes += _unplayed_rules(rule_sets, cells, presence, options)
    with blame(options.origin(SET)):
        needs = [thing for setting in settings for thing in setting.needs]
        refuse_absent(needs, presence.in_any(cells), owned_boxes.catalog)
    changed = card_labels(owned_boxes.catalog, _changed_cards(rule_sets, markets, settings))
    usual = {RULES: PRINTED} if RULES in options else {}
    usual |= dict.fromkeys(markets, NONE) | {setting.axis: PRINTED for setting in settings}
    legend = replace(grid.legend, unremarkable=grid.legend.unremarkable | usual)
    legend = replace(legend, axes=legend.axes | wording)
    return Grid(_with_card_counts(cells, changed, presence), legend, notes)


def _wording(setting: Setting, asked: Collection[str | int], cells: list[Cell]) -> Axis:
    """`printed` is shown as its number, where that is the same in every cell."""
    some = deck_cells(cells[number] for number in one_for_each_value(cells))
    values = {setting.value_in(cell) for cell in some if setting.is_in(cell)}
    value = values.pop() if len(values) == 1 else None
    title = f"{value} ({PRINTED})" if value in asked else str(value)
    return Axis(setting.noun, titles={PRINTED: title} if type(value) is int else {})


def _read_markets(
    cells: list[Cell], options: Options, owned_boxes: OwnedBoxes
) -> dict[str, Markets]:
    given = {axis: name for axis, name in _PILE_OPTIONS.items() if name in options}
    sold = {card for cell in deck_cells(cells) for card in cell.setup.market} if given else set()
    return {
        axis: options.read(name, partial(read_piles, axis, owned_boxes=owned_boxes, sold=sold), {})
        for axis, name in given.items()
    }


def check_size_with(cells: list[Cell], axes: dict[str, list[str]]) -> None:
    size = len(cells) * math.prod(map(len, axes.values()))
    check_size(size, {"from the other axes": [""] * len(cells), **axes})


def _unplayed_rules(
    rule_sets: Sequence[RuleSet], cells: list[Cell], presence: Presence, options: Options
) -> Iterator[str]:
    """A file may hold more than one run plays, such as two Mansions. It must hold something."""
    for rule_set in rule_sets:
        present = presence.in_any(cell for cell in cells if cell.axes.get(RULES) == rule_set.label)
        changed = [(part, key) for part, keys in rule_set.overlay.items() for key in keys]
        if present.isdisjoint(changed):
            with blame(f"{options.origin(RULES)}: {rule_set.label}"):
                refuse_absent(changed, present, rule_set.catalog)
        elif absent := [thing for thing in changed if thing not in present]:
            yield f"{rule_set.label}: {note_on_absent(absent, rule_set.catalog)}"


def _changed_cards(
    rule_sets: Sequence[RuleSet], markets: dict[str, Markets], settings: Settings
) -> list[str]:
    return [
        *(setting.key for setting in settings if setting.part == "card"),
        *(pile.card for axis in markets.values() for piles in axis.values() for pile in piles),
        *(
            card
            for rule_set in rule_sets
            for card in rule_set.overlay.get("card", {})
            if rule_set.catalog.cards[card].kind != "rule"
        ),
    ]


def _with_card_counts(cells: list[Cell], names: dict[str, str], presence: Presence) -> list[Cell]:
    """The printed game's cells count the changed cards too, for comparison."""
    scorecards = {id(cell.scorecard): cell.scorecard for cell in cells}
    # Cells that count the same things share one scorecard, which a run stores once.
    extended = cache(lambda key, *cards: with_card_counts(scorecards[key], names, *cards))
    changed = []
    for cell in cells:
        present = presence.at(cell)
        cards = tuple(card for card in names if ("card", card) in present)
        sold = tuple(card for card in cards if card in cell.setup.market)
        changed.append(replace(cell, scorecard=extended(id(cell.scorecard), cards, sold)))
    return changed


Build = Callable[[ResidentEvilOptions], Grid]

_LEFT_OUT = "the printed game is not compared, as it lacks something that these options name."


def with_printed(build: Build, options: ResidentEvilOptions) -> Grid:
    """The printed value comes first on each axis, which makes it the baseline."""
    # Faults are met in the options as they were given, and so are worded as in a sweep.
    grid = build(options)
    notes = []
    if SET in options:
        options = options.changed(SET, lambda value: list(_printed_settings(value)))
        grid = build(options)
    if RULES in options:
        joined = options.changed(RULES, lambda value: [PRINTED, value])
        try:
            grid, options = build(joined), joined
        except InputError:
            notes.append(_LEFT_OUT)
    for axis, option in _PILE_OPTIONS.items():
        # The printed game keeps its market if it lacks the new card, and then is there already.
        if all(cell.axes.get(axis, NONE) != NONE for cell in grid.cells):
            options = options.changed(option, lambda value: [NONE, *texts(value)])
            grid = build(options)
    return replace(grid, notes=grid.notes + notes)


def _printed_settings(value: Any) -> Iterator[str]:
    for setting, typed in assignments(value):
        yield f"{setting}={','.join([PRINTED, *texts(typed)])}"
