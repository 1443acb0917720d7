"""Turns variants of a set-up, and the differences to measure between them, into a plan."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from balance.commands.shared.options import ExperimentOptions
from balance.core.cells import Cell
from balance.core.experiment import SEARCH, Contrast, Experiment, batch_size
from balance.core.scorecard import DEFAULT_MARGIN, Figure
from balance.inputs.axes import MAX_CELLS
from balance.inputs.errors import InputError
from balance.inputs.values import positive_number
from balance.runs.plan import Plan


def plan_experiment(
    plan: Plan,
    options: ExperimentOptions,
    variants: Sequence[Cell],
    contrasts: Sequence[Contrast],
    *,
    adapt: bool = False,
    details: Mapping[str, Any] | None = None,
) -> Plan:
    """`plan`, with these variants in place of its cells. All must have the same axes.

    With `adapt` the bots adapt to each variant, even without --adapt. `details` is whatever the
    command needs to read its run back, as JSON data.
    """
    figure = variants[contrasts[0].variant].scorecard.figure(contrasts[0].figure)
    margin = _margin(options, figure)
    variants, method = plan.learner.with_searches(variants, options.budget, options.adapt or adapt)
    searches = _searches(options, variants)
    cells = [cell for variant in variants for cell in _one_for_each_search(variant, searches)]
    games = math.ceil(plan.games / searches)
    if searches > 1:
        method += (
            f" The differences span {searches} searches, so they cover the variation between them."
        )
    experiment = Experiment(
        plan.options.command,
        list(contrasts),
        margin,
        searches,
        batch_size(games),
        method,
        dict(details or {}),
    )
    return replace(plan, grid=replace(plan.grid, cells=cells), games=games, experiment=experiment)


def _margin(options: ExperimentOptions, figure: Figure) -> float:
    if options.margin is None and not figure.percent:
        raise InputError(
            f"--margin: {figure.column} is no rate or share, so the default of 3 points does not "
            "fit. Give the least difference that matters to you, such as --margin 0.5."
        )
    return options.read("margin", positive_number(figure.percent), DEFAULT_MARGIN)


def _searches(options: ExperimentOptions, variants: Sequence[Cell]) -> int:
    if not any(cell.search_games for cell in variants):
        for name in ("searches", "budget"):
            if name in options:
                raise InputError(
                    f"{options.origin(name)}: the strategies are held fixed, so nothing is "
                    "searched for. Remove it, or add --adapt."
                )
        return 1
    if options.searches * len(variants) > MAX_CELLS:
        raise InputError(
            f"{len(variants):,} set-ups of {options.searches} searches each are over the limit of "
            f"{MAX_CELLS:,} cells. Give fewer of either."
        )
    return options.searches


def _one_for_each_search(variant: Cell, searches: int) -> Iterator[Cell]:
    """Searches play different games, so that their spread holds the luck of the shuffle too."""
    if searches == 1:
        yield variant
        return
    for number in range(1, searches + 1):
        stream = f"{variant.stream}/{SEARCH} {number}"
        yield replace(variant.labelled({SEARCH: number}), stream=stream)
