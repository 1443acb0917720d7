"""Turns the points of a grid into cells, and says how their axes read."""

from collections.abc import Iterable
from functools import cache, partial
from typing import cast

from balance.core.cells import NONE, Cell
from balance.inputs.errors import InputError
from balance.resident_evil.bots.defaults import TUNED, TUNED_BUDGET
from balance.resident_evil.cell_setup import CellSetup, DeckCell, deck_cells
from balance.resident_evil.content import lookup, rulings
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.modes import FREE_FOR_ALL, MERCENARY, MODES, ON, OUTBREAK, SPEED
from balance.resident_evil.content.schema import Mansion, ModeName
from balance.resident_evil.content.setup import (
    MERCENARY_CLOCK,
    Goal,
    Teams,
    default_round_limit,
    mansion_deck,
)
from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.grid.legality import Point
from balance.resident_evil.grid.players import REACTION_AXES, Lineup
from balance.resident_evil.grid.scorecards import GameKind, scorecard_of
from balance.resident_evil.speed.setup import SpeedCellSetup


def make_cells(catalog: Catalog, points: Iterable[Point], lineup: Lineup) -> list[Cell]:
    mansion_of = cache(partial(lookup.build_mansion, catalog))
    cells = {}
    for point in points:
        if MODES[point["mode"]].has_decks:
            mansion = None if point["mansion"] == NONE else mansion_of(point["mansion"])
            cell: Cell = _deck_cell(point, mansion, lineup)
        else:
            cell = _speed_cell(point, lineup)
        # Where the seats fix something for all the players, the values of its axis coincide.
        cells[tuple(cell.axes.values())] = cell
    if lineup.budget and cells and not deck_cells(cells.values()):
        raise InputError("--budget: no bot searches in the Speed Mini-Game. Remove it.")
    return list(cells.values())


def _deck_cell(point: Point, mansion: Mansion | None, lineup: Lineup) -> DeckCell:
    players = lineup.players_at(point)
    characters = [player.character or lookup.DEALT for player in players]
    bots = [player.bot for player in players]
    others_fixed = any(player.character for player in players[1:])
    mode = point["mode"]
    kind = GameKind(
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
    clock = default_clock(mansion, mode, kind.partner, len(players)) if mansion else None
    setup = CellSetup(
        mode=cast(ModeName, mode),
        mansion=point["mansion"] if mansion else None,
        scenario=point["scenario"],
        difficulty=point["difficulty"],
        players=tuple(players),
        roster=tuple(lineup.roster),
        goal=cast(Goal, kind.goal),
        round_limit=clock or MAX_ROUNDS,
        rulings=rulings.rulings_at(point),
        rotate_seats=lineup.rotate_seats,
        teams=cast(Teams, kind.teams if kind.in_teams else FREE_FOR_ALL),
        skills=kind.skills,
        partner=kind.partner,
        budget=(lineup.budget or TUNED_BUDGET) if TUNED in bots else 0,
        expert_budget=0 if lineup.tunes else lineup.budget or 0,
    )
    return Cell(
        axes={
            **point,
            "players": len(players),
            "inventory": _by_player([player.inventory for player in players]),
            "character": _by_player(characters) if others_fixed else characters[0],
            **_bot_axes(point, lineup, bots),
        },
        scorecard=scorecard_of(kind),
        setup=setup,
        round_limit=clock,
    )


def default_clock(mansion: Mansion, mode: str, partner: bool, players: int) -> int:
    if mode == MERCENARY:
        return MERCENARY_CLOCK
    played = mansion.model_copy(update={"cards": mansion_deck(mansion, mode, partner)})
    return min(default_round_limit(played, players), MAX_ROUNDS)


def _speed_cell(point: Point, lineup: Lineup) -> Cell[SpeedCellSetup]:
    bots = [player.bot for player in lineup.players_at(point)]
    times = {axis: int(point[axis]) for axis in REACTION_AXES}
    return Cell(
        axes={**point, **times, "players": len(bots), **_bot_axes(point, lineup, bots)},
        scorecard=scorecard_of(GameKind(SPEED, point["goal"], len(bots), players_differ=True)),
        setup=SpeedCellSetup(tuple(bots), tuple(times.values()), lineup.rotate_seats),
    )


def _bot_axes(point: Point, lineup: Lineup, bots: list[str]) -> dict[str, str]:
    if any("bot" in seat for seat in lineup.seats):
        return {"bot": _by_player(bots)}
    return {"opponent": point["opponent"] if len(bots) > 1 else lookup.SAME}


def _by_player(values: list[str]) -> str:
    return values[0] if len(set(values)) == 1 else " vs ".join(values)
