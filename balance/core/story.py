"""The shape of a replay in any game: a summary, the turning points, and then every move."""

from collections.abc import Sequence
from typing import NamedTuple

_MOST_POINTS = 12


class TurningPoint(NamedTuple):
    round: int
    text: str
    weight: int = 1


def with_summary(
    summary: Sequence[str], points: Sequence[TurningPoint], moves: Sequence[str]
) -> list[str]:
    return [*summary, *turning_point_lines(points), "", *moves]


def turning_point_lines(points: Sequence[TurningPoint]) -> list[str]:
    """Of too many, the weightiest are kept, and of those the earliest."""
    kept = sorted(points, key=lambda point: (-point.weight, point.round))[:_MOST_POINTS]
    in_order = sorted((point for point in points if point in kept), key=lambda point: point.round)
    lines = [f"  Round {point.round}: {point.text.removesuffix('.')}." for point in in_order]
    if left_out := len(points) - len(lines):
        lines.append(f"  And {left_out} more.")
    return ["", "Turning points:", *lines] if lines else []
