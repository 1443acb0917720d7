"""The figures that tables and plots show, and how each is written."""

import math
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Figure:
    column: str
    heading: str
    title: str
    scale: int = 100
    decimals: int = 1

    @property
    def short(self) -> str:
        return self.heading.replace("\n", " ").removesuffix(" %")

    def number(self, value: float) -> str:
        return "" if math.isnan(value) else f"{value * self.scale:.{self.decimals}f}"

    def values(self, frame: pd.DataFrame) -> list[str]:
        return [self.number(value) for value in frame[self.column]]

    def margins(self, frame: pd.DataFrame) -> "pd.Series[float]":
        """The wider side of each interval."""
        value = frame[self.column]
        if f"{self.column}_low" not in frame:
            return value * math.nan
        sides = [value - frame[f"{self.column}_low"], frame[f"{self.column}_high"] - value]
        return pd.concat(sides, axis=1).max(axis=1)

    def margin(self, value: float) -> str:
        """Rounded up, so that an interval never looks tighter than it is."""
        steps = self.scale * 10**self.decimals
        return (
            "" if math.isnan(value) else f"±{self.number(math.ceil(value * steps - 1e-6) / steps)}"
        )

    def with_margins(self, frame: pd.DataFrame) -> list[str]:
        pairs = zip(self.values(frame), self.margins(frame), strict=True)
        return [f"{value} {self.margin(margin)}".strip() for value, margin in pairs]


WIN_RATE = Figure("win_rate", "win %", "Win rate")
OUTCOMES = (
    WIN_RATE,
    Figure("boss_fell_rate", "boss\nfell %", "Boss fell at all"),
    Figure("median_rounds", "median\nrounds", "Median rounds", scale=1),
    Figure("falls_per_player", "falls", "Falls per player", scale=1, decimals=2),
    Figure("eliminations_per_player", "out", "Eliminations per player", scale=1, decimals=2),
)
FAIR_SHARE = Figure("fair_share", "fair", "Fair share")
PLAYER_SHARE = Figure("player_1_share", "player 1", "Player 1's win share")


def seat_share(seat: int) -> Figure:
    return Figure(f"seat_{seat}_share", f"seat {seat}", f"Seat {seat}'s win share")
