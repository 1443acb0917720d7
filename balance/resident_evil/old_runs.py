"""Runs of the first format hold only Story Mode, and do not say which figures they have."""

from dataclasses import replace

from balance.resident_evil.cells import CREDITS
from balance.resident_evil.modes import STORY
from balance.resident_evil.scorecards import Variant, scorecard_of
from balance.study.game import Cell
from balance.study.store import Record


def upgrade(record: Record) -> Record:
    legend = replace(record.header.legend, apart=["goal"], credits=CREDITS)
    cells = [_with_scorecard(cell) for cell in record.cells]
    return replace(record, header=replace(record.header, legend=legend), cells=cells)


def _with_scorecard(cell: Cell) -> Cell:
    players = cell.setup["players"]
    differ = any(player != players[0] for player in players)
    variant = Variant(STORY, str(cell.axes["goal"]), len(players), differ, scores=False)
    return replace(cell, scorecard=scorecard_of(variant))
