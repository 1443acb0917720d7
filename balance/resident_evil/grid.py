"""The axes of a Resident Evil sweep, their defaults, and the cells that they make."""

from collections.abc import Iterable
from functools import partial

from balance.resident_evil import lookup, rulings
from balance.resident_evil.boxes import Shelf, mansion_cards, scenario_cards
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import BOXES, Mansion
from balance.resident_evil.content.setup import default_round_limit
from balance.resident_evil.players import Lineup, read_lineup
from balance.study.axes import Choice, Names, choose, keys_of, product, unnamed
from balance.study.game import Cell, Grid, Legend
from balance.study.options import Options, blame, whole_number

OPTIONS = (
    "mansion", "scenario", "difficulty", "inventory", "players", "character", "bot", "goal",
    "ruling", "roster", "boxes", "rounds", "seat", "rotate_seats",
)  # fmt: skip
GOALS = ("clear", "compete")

_MAX_ROUNDS = 200
_DEFAULT_MANSION = "majini-rock"
_FALLBACK_RULEBOOK = "mercenaries"


def build_grid(catalog: Catalog, options: Options) -> Grid:
    shelf = Shelf(catalog, _simple_axis(options, "boxes", Names.of("box", BOXES), BOXES))
    mansions = {slug: lookup.build_mansion(catalog, slug) for slug in _mansions(options, shelf)}
    # The first Mansion picks the scenarios and the roster for all, so like is compared with like.
    rulebook = next(iter(mansions.values())).rulebook
    difficulties = Names.of("difficulty", catalog.difficulties)
    scenarios = _scenarios(options, shelf, rulebook)
    lineup = read_lineup(options, shelf, rulebook)
    axes = {
        "mansion": list(mansions),
        "scenario": scenarios,
        "difficulty": _simple_axis(options, "difficulty", difficulties, difficulties.keys),
        "inventory": lineup.axes["inventory"],
        "players": lineup.axes["players"],
        "mode": ["story"],
        "character": lineup.axes["character"],
        "bot": lineup.axes["bot"],
        "goal": _simple_axis(options, "goal", Names.of("goal", GOALS), ["clear"]),
        **rulings.read_rulings(options),
    }
    rounds = options.read("rounds", whole_number(1, _MAX_ROUNDS), None)
    cells = [_cell(point, mansions[point["mansion"]], lineup, rounds) for point in product(axes)]
    return Grid(cells, _legend(catalog, lineup, cells), list(dict.fromkeys(shelf.notes)))


def _simple_axis(options: Options, name: str, names: Names, default: Iterable[str]) -> list[str]:
    return keys_of(options.read(name, partial(choose, names=names), unnamed(default)))


def _mansions(options: Options, shelf: Shelf) -> list[str]:
    catalog = shelf.catalog
    find = partial(lookup.mansion_slug, catalog)
    parse = partial(choose, names=lookup.mansion_names(catalog), find=find)
    chosen = options.read("mansion", parse, None) or [_default_mansion(shelf)]
    with blame(options.origin("mansion")):
        return keys_of(shelf.playable("Mansion", chosen, partial(mansion_cards, catalog)))


def _default_mansion(shelf: Shelf) -> Choice:
    owned = [m.slug for m in shelf.catalog.mansions.values() if not shelf.lacks(m.cards)]
    if _DEFAULT_MANSION in owned or not owned:
        return Choice(_DEFAULT_MANSION)
    shelf.notes.append(f"{_DEFAULT_MANSION} is outside --boxes, so the Mansion is {owned[0]}.")
    return Choice(owned[0])


def _scenarios(options: Options, shelf: Shelf, rulebook: str) -> list[str]:
    parse = partial(choose, names=lookup.scenario_names(shelf.catalog))
    chosen = options.read("scenario", parse, None) or unnamed(_default_scenarios(shelf, rulebook))
    with blame(options.origin("scenario")):
        return keys_of(shelf.playable("scenario", chosen, partial(scenario_cards, shelf.catalog)))


def _default_scenarios(shelf: Shelf, rulebook: str) -> list[str]:
    """The rulebook's plain Story scenarios; failing that Mercenaries', then anyone's."""
    catalog = shelf.catalog
    plain = [s for s in catalog.scenarios.values() if lookup.is_plain_story(s)]
    for book in (rulebook, _FALLBACK_RULEBOOK):
        slugs = [scenario.slug for scenario in plain if scenario.rulebook == book]
        if any(not shelf.lacks(scenario_cards(catalog, slug)) for slug in slugs):
            return slugs
    return [scenario.slug for scenario in plain]


def _cell(point: dict[str, str], mansion: Mansion, lineup: Lineup, rounds: int | None) -> Cell:
    players = lineup.players_at(point)
    characters = [player.character or lookup.DEALT for player in players]
    others_fixed = any(player.character for player in players[1:])
    return Cell(
        axes={
            **point,
            "players": len(players),
            "inventory": _by_player([player.inventory for player in players]),
            "character": _by_player(characters) if others_fixed else characters[0],
            "bot": _by_player([player.bot for player in players]),
        },
        players=len(players),
        round_limit=rounds or min(default_round_limit(mansion, len(players)), _MAX_ROUNDS),
        players_differ=len(set(players)) > 1,
        setup={
            "players": [vars(player) for player in players],
            "roster": lineup.roster,
            "rotate_seats": lineup.rotate_seats,
        },
    )


def _by_player(values: list[str]) -> str:
    return values[0] if len(set(values)) == 1 else " vs ".join(values)


def _legend(catalog: Catalog, lineup: Lineup, cells: list[Cell]) -> Legend:
    values = {value: value.split(" vs ") for value in (str(c.axes["character"]) for c in cells)}
    fixed = [part for parts in values.values() for part in parts if part in catalog.cards]
    names = lookup.card_labels(catalog, fixed)
    return Legend(
        labels={
            value: " vs ".join(names.get(part, part) for part in parts)
            for value, parts in values.items()
        },
        unremarkable={"mode": "story", "character": lookup.DEALT, **rulings.DEFAULTS},
        facts={
            "Roster": ", ".join(lookup.card_labels(catalog, lineup.roster).values()),
            "Seats": "rotated from game to game" if lineup.rotate_seats else "fixed",
        },
    )
