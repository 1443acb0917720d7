"""Finds a game of a cell by how it ended. The stored counts say which block to search."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from balance.core.cells import LENGTHS, LOST, WON, Counts
from balance.core.game import Simulator
from balance.runs.blocks import Block

ANY, WIN, LOSS = "any", "win", "loss"
FIRST, FASTEST, SLOWEST, TYPICAL = PICKS = ("first", "fastest", "slowest", "typical")


def lengths_by_ending(counts: Counts) -> dict[str, Counter[int]]:
    """Where players compete, a win and a loss are player 1's."""

    def lengths(*tables: str) -> Counter[int]:
        each = (Counter({int(n): games for n, games in counts[table].items()}) for table in tables)
        return sum(each, Counter[int]())

    tables = {name.removeprefix(LENGTHS): name for name in counts if name.startswith(LENGTHS)}
    found = {ending: lengths(table) for ending, table in tables.items()}
    if WON in counts:
        found |= {WIN: lengths(WON), LOSS: lengths(LOST)}
    elif WIN in tables:
        found[LOSS] = lengths(*(table for ending, table in tables.items() if ending != WIN))
    return found | {ANY: lengths(*tables.values())}


def wanted_lengths(lengths: Counter[int], pick: str) -> set[int]:
    ordered = sorted(lengths)
    if pick == TYPICAL:
        running = zip(ordered, accumulate(lengths[length] for length in ordered), strict=True)
        return {next(length for length, games in running if 2 * games >= lengths.total())}
    return set({FASTEST: ordered[:1], SLOWEST: ordered[-1:]}.get(pick, ordered))


def _has_one(counts: Counts, ending: str, lengths: set[int]) -> bool:
    return not lengths.isdisjoint(lengths_by_ending(counts).get(ending, ()))


def block_with(blocks: Iterable[tuple[Block, Counts]], ending: str, lengths: set[int]) -> range:
    """The games of the first that holds such a game. One must."""
    block = next(block for block, counts in blocks if _has_one(counts, ending, lengths))
    return range(block.first, block.first + block.count)


def first_game(
    simulator: Simulator, seed: int, games: range, ending: str, lengths: set[int]
) -> int:
    """One must be among `games`. Most come early, so the parts that it plays start small."""
    passed = 0
    while len(games) > 1:
        part = games[: min(1 + passed // 10, len(games) // 2)]
        if _has_one(simulator.play(seed, part.start, len(part)), ending, lengths):
            games, passed = part, 0
        else:
            games, passed = games[len(part) :], passed + len(part)
    return games.start
