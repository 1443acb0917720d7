"""The geometry of a map: from a grid of cells to zones, straight lines and tiles."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product

from balance.zombicide.engine.vocabulary import Direction

TILE = 3

# Row and column.
Cell = tuple[int, int]
Passage = tuple[Cell, Cell]
Link = tuple[str, str]

_STEPS = {
    Direction.NORTH: (-1, 0),
    Direction.EAST: (0, 1),
    Direction.SOUTH: (1, 0),
    Direction.WEST: (0, -1),
}


def is_street(name: str) -> bool:
    return name.startswith("s")


class Layout:
    def __init__(
        self, rows: Sequence[Sequence[str]], passages: Sequence[Passage], vaults: Sequence[str]
    ) -> None:
        self.height, self.width = len(rows), len(rows[0])
        self.zone_at = {(r, c): name for r, row in enumerate(rows) for c, name in enumerate(row)}
        self.cells: dict[str, list[Cell]] = {}
        for cell, name in self.zone_at.items():
            self.cells.setdefault(name, []).append(cell)
        self.passages = passages
        self._gaps = {frozenset(passage) for passage in passages}
        # A zone's number is its place here.
        self.names = [*self.cells, *(f"{color} vault" for color in vaults)]

    def zones_of(self, passage: Passage) -> Link:
        return self.zone_at[passage[0]], self.zone_at[passage[1]]

    def streets(self) -> list[Link]:
        pairs = (self.zones_of((cell, to)) for cell in self.zone_at for to in self._beside(cell))
        return [pair for pair in pairs if all(map(is_street, pair))]

    def _beside(self, cell: Cell) -> list[Cell]:
        return [to for direction in Direction for to in self._onward(cell, direction)[:1]]

    def _onward(self, cell: Cell, direction: Direction) -> list[Cell]:
        (down, right), cells = _STEPS[direction], []
        while (cell := (cell[0] + down, cell[1] + right)) in self.zone_at:
            cells.append(cell)
        return cells

    def is_in_one_piece(self, name: str) -> bool:
        cells = self.cells[name]
        links = [(str(a), str(b)) for a in cells for b in self._beside(a) if b in cells]
        return len(self.connected(str(cells[0]), links)) == len(cells)

    @staticmethod
    def connected(start: str, links: Iterable[Link]) -> set[str]:
        reached, pairs = {start}, [set(link) for link in links]
        while more := {end for pair in pairs if pair & reached for end in pair} - reached:
            reached |= more
        return reached

    def _has_wall(self, one: Cell, other: Cell) -> bool:
        zones = self.zones_of((one, other))
        is_open = zones[0] == zones[1] or all(map(is_street, zones))
        return not is_open and frozenset((one, other)) not in self._gaps

    def _zones_along(self, cells: Iterable[Cell]) -> list[str]:
        return [name for name, _ in groupby(self.zone_at[cell] for cell in cells)]

    def _up_to_wall(self, cell: Cell, direction: Direction) -> Iterator[Cell]:
        for following in self._onward(cell, direction):
            if self._has_wall(cell, following):
                return
            yield (cell := following)

    def lines(self, name: str) -> list[tuple[Direction, tuple[str, ...]]]:
        """Each straight run of zones out of this one, through any door."""
        found = []
        for cell, direction in product(self.cells[name], Direction):
            if zones := self._zones_along([cell, *self._up_to_wall(cell, direction)])[1:]:
                found.append((direction, tuple(zones)))
        return list(dict.fromkeys(found))

    def ranges_over_walls(self, name: str) -> dict[str, int]:
        ranges: dict[str, int] = {}
        for cell, direction in product(self.cells[name], Direction):
            for steps, zone in enumerate(self._zones_along([cell, *self._onward(cell, direction)])):
                ranges[zone] = min(steps, ranges.get(zone, steps))
        return ranges

    def around(self, name: str) -> set[str]:
        shifts = list(product((-1, 0, 1), repeat=2))
        near = ((r + down, c + right) for r, c in self.cells[name] for down, right in shifts)
        return {self.zone_at[cell] for cell in near if cell in self.zone_at}

    def tiles(self) -> list[Cell]:
        return list(product(range(self.height // TILE), range(self.width // TILE)))

    def centre_of(self, tile: Cell) -> str:
        return self.zone_at[tile[0] * TILE + TILE // 2, tile[1] * TILE + TILE // 2]

    def tile_of(self, name: str) -> Cell:
        """A room on several tiles belongs to one whose centre it is, or else to its first."""
        row, column = self.cells[name][0]
        centred = [tile for tile in self.tiles() if self.centre_of(tile) == name]
        return centred[0] if centred else (row // TILE, column // TILE)

    def clockwise(self, first: str) -> list[str]:
        """Every zone, by its bearing from the middle of the map. Vaults come last."""

        def bearing(name: str) -> float:
            row, column = self.cells[name][0]
            return math.atan2(2 * column + 1 - self.width, self.height - 2 * row - 1)

        def turn(name: str) -> tuple[float, bool]:
            return round((bearing(name) - bearing(first)) % math.tau, 9), name != first

        return [*sorted(self.cells, key=turn), *self.names[len(self.cells) :]]
