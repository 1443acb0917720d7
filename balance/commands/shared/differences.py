"""What the findings of several experiments share."""

from collections.abc import Mapping
from typing import Any

from balance.core.scorecard import Figure
from balance.runs.run import Run
from balance.stats.verdicts import looks_allowed

Row = Mapping[Any, Any]

# A player who is barred from a must-buy loses at least this much win share.
MUST_BUY_LOSS = 0.10
# Copies that a player buys in a game. Such a card is worth its cost, even if another would do.
OFTEN_BOUGHT = 0.5


def compared_figure(run: Run) -> Figure:
    contrast = run.experiment.contrasts[0]
    cell = run.record.cells[run.experiment.cells_of(contrast.variant)[0]]
    return cell.scorecard.figure(contrast.figure)


def verdict_key(margin: str, searches: int, different: str, zero: str) -> str:
    """What the verdicts mean. `different` is the table's word for that, and `zero` what 0 is."""
    more = "--games and --searches" if searches > 1 else "--games"
    return (
        f"equivalent: the whole interval is within {margin} of {zero}. "
        f"{different}: not equivalent, and so large that luck alone would give it under 5% of the "
        f"time, counting every difference and up to {looks_allowed(searches)} tries. "
        f"inconclusive: too close to call; try again with twice the {more}."
    )
