"""Plans `balance tune`: the set-ups, the targets, and the cells that each candidate makes."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from balance.commands.shared.one_setup import check_has_rivals, one_setup, without_charts
from balance.commands.shared.options import LEAST_SEARCHES, ExperimentOptions
from balance.commands.tune import parameters, targets
from balance.commands.tune.barring import BarringLearner
from balance.commands.tune.details import TO_ORDER, Job, Parameter, Target, Values
from balance.commands.tune.options import TuneOptions
from balance.commands.tune.parameters import CURVE_RANGES, MOST_VALUES, Parameters
from balance.commands.tune.passes import MOST_LISTED
from balance.commands.tune.targets import CHARACTERS, DEAD, MUST_BUY, Request
from balance.core.cells import Cell, Grid
from balance.core.scorecard import Figure
from balance.inputs.axes import pieces_of
from balance.inputs.errors import InputError, blame
from balance.inputs.names import listed
from balance.inputs.options import flag
from balance.resident_evil.bots.defaults import EXPERT
from balance.resident_evil.cell_setup import DeckCell, lay_over
from balance.resident_evil.content.boxes import boxes_needed, scenario_cards
from balance.resident_evil.content.card_names import card_labels
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.lookup import STANDARD, is_plain_story
from balance.resident_evil.content.random_markets import Pile, printed_piles
from balance.resident_evil.game import GAME
from balance.resident_evil.grid.in_play import Presence, refuse_absent
from balance.resident_evil.grid.layout import Defaults, changes_a_character, read_boxes
from balance.resident_evil.grid.legend import USUAL_DIFFICULTIES
from balance.resident_evil.grid.scorecards import with_card_counts
from balance.resident_evil.grid.set_axes import SET
from balance.resident_evil.grid.settings import ROUNDS, with_setting
from balance.resident_evil.house_rules.overlay import Overlay, merged
from balance.runs.folder import check_new_file
from balance.runs.plan import Plan, make_plan

_EXAMPLE = '--set "Red Executioner.health=60..120" --target win_rate=0.6'
_MOST_AVERAGED = 40
# A patch may be for several of these at once.
_FREE_AXES = ("mansion", "scenario", "difficulty", "inventory", "players", "skills", "partner")


@dataclass(frozen=True)
class Tuning:
    """A search that is ready to play."""

    plan: Plan
    options: ExperimentOptions
    job: Job
    parameters: list[Parameter]
    # The targets of each answer.
    goals: list[list[Target]]
    # A candidate's cell in each set-up.
    cells_of: Callable[[Values], list[Cell]]
    # The house rules that play some answers, by their names.
    rules_of: Callable[[dict[str, Values]], Overlay]
    # --games is multiplied by this, where a game tells of only some of the targets.
    games_factor: float = 1
    # Those that confirm it, unless the user says.
    searches: int = LEAST_SEARCHES
    save: Path | None = None

    @property
    def start(self) -> Values:
        return tuple(parameter.start for parameter in self.parameters)


def plan_tuning(options: TuneOptions) -> Tuning:
    if "target" not in options:
        raise InputError(f"say what to reach. For example: --target characters=fair, or {_EXAMPLE}")
    request = options.read("target", targets.read_request, Request())
    defaults = Defaults(goal="compete" if request.is_about_rivals else None)
    if options.compose:
        tuning = _market(options, request, defaults)
    elif request.named or request.is_curve or SET in options or _tunes_the_clock(options):
        tuning = _numbers(options, request, defaults)
    else:
        tuning = _ranking(options, request, defaults)
    return replace(tuning, save=options.read("save", partial(_new_file, options.out_path), None))


def _tunes_the_clock(options: TuneOptions) -> bool:
    return not ",".join(options.read(ROUNDS, pieces_of, ["1"])).isdigit()


def _numbers(options: TuneOptions, request: Request, defaults: Defaults) -> Tuning:
    """A patch or a curve."""
    even = CHARACTERS in request.named
    free = [axis for axis in _FREE_AXES if _may_vary(axis, request)]
    grid = _setups(options.without(SET, ROUNDS), replace(defaults, even_deal=even), free)
    cells, ranges = _with_ranges(grid.cells, options, request)
    changed = (setting.changed(cells[0], p.values[0]) for setting, p in ranges.items())
    characters = (s.part == "card" and _is_character(cells[0], s.key) for s in ranges)
    if not even and (any(characters) or any(map(changes_a_character, changed))):
        grid = _setups(options.without(SET, ROUNDS), replace(defaults, even_deal=True), free)
        cells, ranges = _with_ranges(grid.cells, options, request)
    if len(cells) > _MOST_AVERAGED:
        raise InputError(
            f"that makes {len(cells)} set-ups, and the limit is {_MOST_AVERAGED}. Give fewer."
        )
    goals, cells = _goals(cells, options, request, _piles_on_sale(cells[0]))

    def cells_of(values: Values) -> list[Cell]:
        changed = cells
        for setting, value in zip(ranges, values, strict=True):
            changed = with_setting(changed, setting, {value: value})
        return changed

    def rules_of(answers: dict[str, Values]) -> Overlay:
        setups = {name: cells_of(values)[0].setup for name, values in answers.items()}
        if not request.is_curve:
            return dict(next(iter(setups.values())).house_rules)
        steps = {name: _fields(s.resolved().difficulty) for name, s in setups.items()}
        return merged(cells[0].setup.house_rules, {"difficulty": steps})

    found = list(ranges.values())
    if request.is_curve and (size := math.prod(len(each.values) for each in found)) > MOST_LISTED:
        raise InputError(
            f"{options.origin(SET)}: that makes {size:,} difficulties, and the limit is "
            f"{MOST_LISTED:,}. Give shorter ranges, or longer steps, such as 0..40:10."
        )
    with blame(options.origin(SET)):
        for values in _to_check(found):
            cells_of(values)
    # A caption need not name a number that stayed as it was.
    usual = grid.legend.unremarkable | {parameter.axis: str(parameter.start) for parameter in found}
    plan = _plan(options, request, replace(grid, legend=replace(grid.legend, unremarkable=usual)))
    job: Job = "curve" if request.is_curve else "patch"
    tuning = Tuning(plan, options, job, found, goals, cells_of, rules_of)
    if CHARACTERS not in request.named:
        return tuning
    setup = cells[0].setup
    # With five, the doubt about their spread would leave most verdicts inconclusive.
    searches = LEAST_SEARCHES if MUST_BUY in request.named else 2 * LEAST_SEARCHES
    return replace(tuning, games_factor=len(setup.roster) / len(setup.players), searches=searches)


def _is_character(cell: DeckCell, card: str) -> bool:
    return cell.setup.catalog.cards[card].kind == "character"


def _may_vary(axis: str, request: Request) -> bool:
    if axis == "scenario":
        return request.named.isdisjoint({DEAD, MUST_BUY})
    return not (axis == "difficulty" and request.is_curve)


def _fields(entry: Any) -> dict[str, Any]:
    fields: dict[str, Any] = entry.model_dump(mode="json", exclude={"slug"}, exclude_defaults=True)
    return fields


def _setups(options: TuneOptions, defaults: Defaults, free: Sequence[str]) -> Grid:
    grid, _ = one_setup(options.without("budget"), defaults, free)
    return replace(grid, cells=list(map(without_charts, grid.cells)))


def _with_ranges(
    cells: list[DeckCell], options: TuneOptions, request: Request
) -> tuple[list[Cell], Parameters]:
    """A number with one value is a house rule like any other."""
    present = Presence().in_any(cells)
    asked = parameters.read_ranges(options, cells[0], {key for _, key in present})
    ranges = {setting: each for setting, each in asked.items() if len(each.values) > 1}
    with blame(options.origin(SET)):
        needs = [thing for setting in asked for thing in setting.needs]
        refuse_absent(needs, present, cells[0].setup.catalog)
        names = card_labels(cells[0].setup.catalog, (s.key for s in asked if s.part == "card"))
        cells = [_with_card_counts(cell, names) for cell in cells]
        for setting in [setting for setting in asked if setting not in ranges]:
            cells = with_setting(cells, setting, {value: value for value in asked[setting].values})
        if request.is_curve and any(
            s.part != "difficulty" or s.field not in CURVE_RANGES for s in ranges
        ):
            slug = cells[0].setup.difficulty
            allowed = listed([f"{slug}.{field}" for field in CURVE_RANGES], "and")
            raise InputError(f"a curve is made of difficulties, so it can tune only {allowed}.")
        usual = ranges or _usual_ranges(cells[0], request)
        if not (ranges := {s: p for s, p in usual.items() if s in ranges or s not in asked}):
            raise InputError(f"give a number a range to search. For example: {_EXAMPLE}")
    return cells, ranges


def _with_card_counts(cell: DeckCell, names: dict[str, str]) -> DeckCell:
    """With how often the tuned cards were bought and used, unless house rules count some."""
    if any(table.name == "changes" for table in cell.scorecard.tables):
        return cell
    return replace(cell, scorecard=with_card_counts(cell.scorecard, names, tuple(names)))


def _usual_ranges(cell: DeckCell, request: Request) -> Parameters:
    if request.is_curve:
        return parameters.of_difficulty(cell)
    cards = list(cell.setup.roster) if CHARACTERS in request.named else []
    if request.named - {CHARACTERS}:
        cards += [card for pile in _piles_on_sale(cell) for card in pile]
    return parameters.of_cards(cell, card_labels(cell.setup.catalog, cards))


def _to_check(found: list[Parameter]) -> Iterator[Values]:
    """So that a value which a card cannot have is refused before any game."""
    if math.prod(len(parameter.values) for parameter in found) <= MOST_VALUES:
        yield from product(*(parameter.values for parameter in found))
    for end in (0, -1):
        yield tuple(parameter.values[end] for parameter in found)


def _piles_on_sale(cell: DeckCell) -> list[Pile]:
    """Not the basics, which every scenario shares, and which decks are built from."""
    return list(cell.setup.catalog.scenarios[cell.setup.scenario].piles)


def _pile_names(cell: DeckCell, piles: list[Pile]) -> dict[Pile, str]:
    names = card_labels(cell.setup.catalog, [card for pile in piles for card in pile])
    return {pile: " / ".join(names[card] for card in pile) for pile in piles}


def _goals(
    cells: list[DeckCell], options: TuneOptions, request: Request, piles: list[Pile]
) -> tuple[list[list[Target]], list[Cell]]:
    """And the cells, with any figures that only those targets need."""
    if request.named - {DEAD}:
        for cell in cells:
            check_has_rivals(cell, options)
    with blame(options.origin("target")):
        # Each set-up must have the figure.
        for cell in cells:
            asked = request.numbers.items()
            numbers = [targets.number_targets(cell, *each, options.margin) for each in asked]
    if request.is_curve:
        steps = sorted(numbers[0], key=lambda target: target.value or 0, reverse=True)
        harder_is_lower = steps[0].column in ("win_rate", "boss_fell_rate")
        return [[step] for step in (steps if harder_is_lower else numbers[0])], list(cells)
    with blame(options.origin("margin")):
        named = [list(_named_targets(cell, request, piles, options.margin)) for cell in cells]
    goal = [target for (target,) in numbers] + [target for target, _ in named[0]]
    return [goal], [_with_figures(*pair) for pair in zip(cells, named, strict=True)]


def _named_targets(
    cell: DeckCell, request: Request, piles: list[Pile], margin: Any
) -> Iterator[tuple[Target, Figure | None]]:
    catalog, players = cell.setup.catalog, len(cell.setup.players)
    if CHARACTERS in request.named:
        for card, name in card_labels(catalog, cell.setup.roster).items():
            yield targets.fair_character(card, name, margin)
    if DEAD in request.named:
        for pile, name in _pile_names(cell, piles).items():
            yield targets.not_dead(pile, name, players)
    if MUST_BUY in request.named:
        for card, name in card_labels(catalog, [card for pile in piles for card in pile]).items():
            yield targets.no_must_buy(card, name, margin), None


def _with_figures(cell: Cell, named: list[tuple[Target, Figure | None]]) -> Cell:
    figures = (*cell.scorecard.figures, *(figure for _, figure in named if figure))
    return replace(cell, scorecard=replace(cell.scorecard, figures=figures))


def _plan(options: TuneOptions, request: Request, grid: Grid) -> Plan:
    plan = make_plan(GAME, options, grid)
    if MUST_BUY not in request.named:
        return plan
    if any(cell.setup.bots != {EXPERT} for cell in grid.cells):
        raise InputError("--bot: must-buys are measured between experts. Remove it.")
    return replace(plan, learner=BarringLearner())


def _ranking(options: TuneOptions, request: Request, defaults: Defaults) -> Tuning:
    usual: dict[str, Any] = {"difficulty": USUAL_DIFFICULTIES, "inventory": STANDARD}
    if "boxes" in options and "mode" not in options:
        usual |= _owned(read_boxes(options))
    wide = options
    for name, value in usual.items():
        wide = wide if name in options else wide.with_value(name, value)
    grid = _setups(wide, replace(defaults, every_scenario=True), _FREE_AXES)
    if not 1 < len(grid.cells) <= MOST_LISTED:
        raise InputError(
            f"that makes {len(grid.cells):,} set-ups to rank, and it takes 2 to {MOST_LISTED:,}. "
            f"Change {listed([flag(name) for name in _FREE_AXES[:3]], 'or')}, or give a number to "
            f"tune, as in {_EXAMPLE}"
        )
    goals, cells = _goals(grid.cells, options, request, [])
    choice = Parameter("set-up", 0, list(range(len(cells))), 1, "set-up")
    return Tuning(
        make_plan(GAME, options, replace(grid, cells=cells)), options, "ranking", [choice], goals,
        lambda values: [cells[values[0]]],
        lambda answers: cells[next(iter(answers.values()))[0]].setup.house_rules,
    )  # fmt: skip


def _owned(boxes: list[str]) -> dict[str, list[str]]:
    """Every Mansion and Story scenario that the boxes can make."""
    catalog = load_catalog()
    story = [slug for slug, scenario in catalog.scenarios.items() if is_plain_story(scenario)]
    cards = {
        "mansion": {slug: list(mansion.cards) for slug, mansion in catalog.mansions.items()},
        "scenario": {slug: scenario_cards(catalog, slug) for slug in story},
    }
    owned = {
        axis: [slug for slug, needs in entries.items() if not boxes_needed(catalog, needs, boxes)]
        for axis, entries in cards.items()
    }
    return {axis: slugs for axis, slugs in owned.items() if slugs}


def _market(options: TuneOptions, request: Request, defaults: Defaults) -> Tuning:
    if SET in options or _tunes_the_clock(options) or request.is_curve or request.named - {DEAD}:
        raise InputError(
            "--compose: it changes only piles, to meet targets such as win_rate=60%. Compose "
            "first, and then tune the result with --rules."
        )
    request = replace(request, named=frozenset({DEAD}))
    grid = _setups(options, defaults, [axis for axis in _FREE_AXES if axis != "scenario"])
    first, boxes = grid.cells[0], read_boxes(options)
    catalog, slug, sold = first.setup.catalog, first.setup.scenario, _piles_on_sale(first)
    spare = [
        pile
        for pile in printed_piles()
        if first.setup.market.keys().isdisjoint(pile) and not boxes_needed(catalog, pile, boxes)
    ]
    if not spare or not sold:
        raise InputError("--compose: there is no pile to swap. Add a box to --boxes.")
    # The search says which piles are not bought, and may take them out.
    cells = [replace(c, scorecard=replace(c.scorecard, if_absent={})) for c in grid.cells]
    goals, cells = _goals(cells, options, request, sold + spare)
    piles = _pile_names(first, sold + spare)
    found = [Parameter(n, int(p in sold), [0, 1], 1, "pile", n) for p, n in piles.items()]

    def market(values: Values) -> dict[str, Any]:
        return {"piles": [list(pile) for pile, on in zip(piles, values, strict=True) if on]}

    def cells_of(values: Values) -> list[Cell]:
        return [lay_over(cell, {"scenario": {slug: market(values)}}) for cell in cells]

    def rules_of(answers: dict[str, Values]) -> Overlay:
        scenario = catalog.scenarios[slug]
        fields = {"name": "To Order", "basics": scenario.basics, "mode": scenario.mode}
        (values,) = answers.values()
        return merged(first.setup.house_rules, {"scenario": {TO_ORDER: fields | market(values)}})

    return Tuning(
        _plan(options, request, grid), options, "market", found, goals, cells_of, rules_of
    )


def _new_file(out: Path | None, path: Path) -> Path:
    if path.suffix.lower() != ".toml" or path == out:
        raise InputError(f"{str(path)!r} won't do. Name a new file that ends in .toml.")
    check_new_file(path)
    return path
