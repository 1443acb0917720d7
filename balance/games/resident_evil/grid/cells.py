"""Turns the points of a grid into cells, and says how their axes read."""

from collections.abc import Iterable
from functools import cache, partial

from balance.core.game import NONE, Cell, Legend
from balance.games.resident_evil.bots import DEFAULT_BUDGETS, TUNED
from balance.games.resident_evil.content import lookup, rulings
from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.modes import (
    FREE_FOR_ALL,
    MERCENARY,
    OFF,
    ON,
    OUTBREAK,
    SPEED,
    STORY,
)
from balance.games.resident_evil.content.schema import Mansion
from balance.games.resident_evil.content.setup import (
    MERCENARY_CLOCK,
    aim_of,
    default_round_limit,
    mansion_deck,
)
from balance.games.resident_evil.engine.limits import MAX_ROUNDS
from balance.games.resident_evil.grid import reactions
from balance.games.resident_evil.grid.legality import Point
from balance.games.resident_evil.grid.legend import axes_of
from balance.games.resident_evil.grid.players import Lineup
from balance.games.resident_evil.grid.scorecards import Variant, scorecard_of

APART = ["mode", "teams", "goal"]
CREDITS = (
    "An unofficial fan tool, not endorsed by Bandai or Capcom. The card facts are model-read from "
    "card images, and have not been checked against a physical copy. The images and the "
    "transcriptions used to cross-check them come from the fan projects "
    "instriker/WCResidentEvilDBG-Android, KonnorLetterBee/GameTest and EmmaVelez/REDBG."
)


def make_cells(
    catalog: Catalog, points: Iterable[Point], lineup: Lineup, rounds: int | None
) -> list[Cell]:
    mansion_of = cache(partial(lookup.build_mansion, catalog))
    cells = {}
    for point in points:
        if point["mode"] == SPEED:
            cell = _speed_cell(point, lineup)
        else:
            mansion = None if point["mansion"] == NONE else mansion_of(point["mansion"])
            cell = _cell(point, mansion, lineup, rounds)
        # Where the seats fix something for all the players, the values of its axis coincide.
        cells[tuple(cell.axes.values())] = cell
    return list(cells.values())


def _cell(point: Point, mansion: Mansion | None, lineup: Lineup, rounds: int | None) -> Cell:
    players = lineup.players_at(point)
    characters = [player.character or lookup.DEALT for player in players]
    bots = [player.bot for player in players]
    others_fixed = any(player.character for player in players[1:])
    mode = point["mode"]
    variant = Variant(
        mode=mode,
        goal=point["goal"],
        players=len(players),
        players_differ=len(set(players)) > 1 or (len(players) > 1 and TUNED in bots),
        teams=point["teams"],
        team_turns=point["team-turns"],
        characters_are_chosen=point["character-deal"] == "choice",
        skills=point["skills"] == ON,
        partner=point["partner"] == ON,
        infection=mode == OUTBREAK or (mode == MERCENARY and bool(mansion and mansion.infectious)),
    )
    usual_budget = DEFAULT_BUDGETS[aim_of(mode, variant.goal, len(players))]
    return Cell(
        axes={
            **point,
            "players": len(players),
            "inventory": _by_player([player.inventory for player in players]),
            "character": _by_player(characters) if others_fixed else characters[0],
            **_bot_axes(point, lineup, bots),
        },
        scorecard=scorecard_of(variant),
        round_limit=(rounds or _default_clock(mansion, variant)) if mansion else None,
        setup={
            "players": [vars(player) for player in players],
            "roster": lineup.roster,
            "rotate_seats": lineup.rotate_seats,
            "files": {},
            "budget": (lineup.budget or usual_budget) * (TUNED in bots),
        },
    )


def _default_clock(mansion: Mansion, variant: Variant) -> int:
    if variant.mode == MERCENARY:
        return MERCENARY_CLOCK
    played = mansion.model_copy(
        update={"cards": mansion_deck(mansion, variant.mode, variant.partner)}
    )
    return min(default_round_limit(played, variant.players), MAX_ROUNDS)


def _speed_cell(point: Point, lineup: Lineup) -> Cell:
    bots = [player.bot for player in lineup.players_at(point)]
    times = {axis: int(point[axis]) for axis in reactions.AXES}
    return Cell(
        axes={**point, **times, "players": len(bots), **_bot_axes(point, lineup, bots)},
        scorecard=scorecard_of(Variant(SPEED, point["goal"], len(bots), players_differ=True)),
        setup={"bots": bots, "rotate_seats": lineup.rotate_seats},
    )


def _bot_axes(point: Point, lineup: Lineup, bots: list[str]) -> dict[str, str]:
    if any("bot" in seat for seat in lineup.seats):
        return {"bot": _by_player(bots)}
    return {"opponent": point["opponent"] if len(bots) > 1 else lookup.SAME}


def _by_player(values: list[str]) -> str:
    return values[0] if len(set(values)) == 1 else " vs ".join(values)


def legend_of(catalog: Catalog, lineup: Lineup, cells: list[Cell]) -> Legend:
    values = {value: value.split(" vs ") for value in (str(c.axes["character"]) for c in cells)}
    fixed = [part for parts in values.values() for part in parts if part in catalog.cards]
    names = lookup.card_labels(catalog, fixed)
    roster = {"Roster": ", ".join(lookup.card_labels(catalog, lineup.roster).values())}
    return Legend(
        labels={
            value: " vs ".join(names.get(part, part) for part in parts)
            for value, parts in values.items()
        },
        unremarkable={
            "mode": STORY,
            "teams": FREE_FOR_ALL,
            "skills": OFF,
            "partner": OFF,
            "character": lookup.DEALT,
            "opponent": lookup.SAME,
            **rulings.DEFAULTS,
        },
        facts={
            **(roster if any("roster" in cell.setup for cell in cells) else {}),
            "Seats": "rotated from game to game" if lineup.rotate_seats else "fixed",
        },
        units=dict.fromkeys(reactions.AXES, reactions.UNIT),
        apart=APART,
        credits=CREDITS,
        axes=axes_of(catalog, cells),
        featured="scenario",
    )
