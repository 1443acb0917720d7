"""Turns variants of a set-up, and the contrasts between them, into a plan."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from balance.core.experiment import SEARCH, Contrast, Experiment
from balance.core.game import Cell, Coach
from balance.core.scorecard import DEFAULT_MARGIN, Figure
from balance.inputs.axes import MAX_CELLS
from balance.inputs.errors import InputError
from balance.inputs.options import Options, positive_number, whole_number, yes_or_no
from balance.runs.blocks import batch_size
from balance.runs.plan import Plan, seconds_to_play

# What `plan_experiment` reads. Give them to `make_plan` as `own`.
OPTIONS = ("margin", "adapt", "searches", "budget")
LEAST_SEARCHES, MOST_SEARCHES = 5, 100


def plan_experiment(
    game: Coach,
    plan: Plan,
    variants: Sequence[Cell],
    contrasts: Sequence[Contrast],
    *,
    adapt: bool = False,
    details: Mapping[str, Any] | None = None,
) -> Plan:
    """`plan`, with these variants in place of its cells. All must have the same axes.

    With `adapt` the bots adapt to each variant, even where the game would hold their strategy.
    """
    options = plan.options
    figure = variants[contrasts[0].variant].scorecard.figure(contrasts[0].figure)
    margin = _margin(options, figure)
    adapt = options.read("adapt", yes_or_no, False) or adapt
    coached, method = game.coach(variants, options, adapt)
    searches = _searches(options, coached)
    cells = [cell for variant in coached for cell in _one_for_each_search(variant, searches)]
    games = math.ceil(plan.games / searches)
    if searches > 1:
        method += f" The differences span {searches} searches, so they cover search luck."
    experiment = Experiment(
        plan.name, list(contrasts), margin, searches, batch_size(games), method, dict(details or {})
    )
    return replace(
        plan,
        grid=replace(plan.grid, cells=cells),
        games=games,
        seconds=seconds_to_play(game, cells, games, plan.workers),
        experiment=experiment,
    )


def _margin(options: Options, figure: Figure) -> float:
    if "margin" not in options and not figure.percent:
        raise InputError(
            f"--margin: {figure.column} is no rate or share, so the default of 3 points does not "
            "fit. Give the least difference that matters to you, such as --margin 0.5."
        )
    return options.read("margin", positive_number(figure.percent), DEFAULT_MARGIN)


def _searches(options: Options, variants: Sequence[Cell]) -> int:
    if not any(cell.search_games for cell in variants):
        for name in ("searches", "budget"):
            if name in options:
                raise InputError(
                    f"{options.origin(name)}: the strategies are held fixed, so nothing is "
                    "searched for. Remove it, or add --adapt."
                )
        return 1
    searches = options.read("searches", whole_number(LEAST_SEARCHES, MOST_SEARCHES), LEAST_SEARCHES)
    if searches * len(variants) > MAX_CELLS:
        raise InputError(
            f"{len(variants):,} set-ups of {searches} searches each are over the limit of "
            f"{MAX_CELLS:,} cells. Give fewer of either."
        )
    return searches


def _one_for_each_search(variant: Cell, searches: int) -> Iterator[Cell]:
    """Searches play different games, so that their spread holds the luck of the shuffle too."""
    if searches == 1:
        yield variant
        return
    for number in range(1, searches + 1):
        stream = f"{variant.stream}/{SEARCH} {number}"
        yield replace(variant, axes=variant.axes | {SEARCH: number}, stream=stream)
