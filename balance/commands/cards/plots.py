"""The charts of `balance cards` and `balance price`."""

import pandas as pd
from matplotlib.axes import Axes

from balance.commands.cards.result import GAIN, LOSS, TESTS
from balance.report import charts

_UNIT = "points of win share"


def card_values(cards: pd.DataFrame) -> Axes:
    labels = [
        f"{row['name']} ({row['cost']})" + f": {row['flag']}" * bool(row["flag"])
        for row in cards.to_dict("records")
    ]
    shares = [f"{test}{end}" for test in TESTS for end in ("", "_low", "_high")]
    series = {LOSS: "loss if barred", GAIN: "gain from a free copy"}
    axes = charts.dots((100 * cards[shares]).assign(label=labels), series, unit=_UNIT)
    axes.axvline(0, color=charts.GREY, lw=1)
    return axes
