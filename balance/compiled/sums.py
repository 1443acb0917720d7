"""What a kernel keeps of a number that each game gives."""

from balance.compiled.records import rule


class Sums:
    """Enough for a mean and its interval."""

    count: int
    total: int
    squares: int


@rule
def add(sums: Sums, value: int) -> None:
    sums.count += 1
    sums.total += value
    sums.squares += value * value


def totals_of(name: str, sums: Sums) -> dict[str, int]:
    """Under the labels that scorecards use."""
    return {name: int(sums.total), f"{name}_squared": int(sums.squares)}
