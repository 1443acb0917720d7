"""What a game gives to the commands that play it. ARCHITECTURE.md says how to add one."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from balance.compiled.kernel import digest_of
from balance.core.cells import LENGTHS, Cell, Counts, Grid, Setup
from balance.core.pool import Pool
from balance.core.record import Annotations, Brief
from balance.inputs.errors import InputError

S = TypeVar("S", bound=Setup)


class Simulator(ABC):
    """One set-up, ready to play. Making one may raise InputError, and compiles nothing."""

    @abstractmethod
    def load(self, on_compile: Callable[[], None]) -> None:
        """Load the engine. If it must be compiled first, call `on_compile`."""

    @abstractmethod
    def play(self, seed: int, first: int, count: int) -> Counts:
        """Play games `first` to `first + count - 1`. Many threads call this at once."""

    @abstractmethod
    def replay(self, seed: int, number: int) -> list[str]:
        """The story of one game."""

    def explain(self, seed: int, number: int) -> list[str]:
        """The story, with what the bots thought of each decision."""
        raise InputError("--explain: only the bots that build decks can explain. Remove it.")

    def single_games(self, seed: int, first: int, count: int) -> list[dict[str, Any]]:
        """A row for each game. By default it has what the counts of that game alone say."""
        return [_row_of(self.play(seed, number, 1)) for number in range(first, first + count)]

    def following(self, own_answers: Mapping[str, int]) -> "Simulator":
        """With users' own bots giving the answers that a run stored, and not being called."""
        return self

    @abstractmethod
    def content(self) -> dict[str, Any]:
        """The cards and strategies in play, as JSON data. "names" maps card ids to names."""

    def annotations(self) -> Annotations:
        return Annotations()

    def weaker(self) -> dict[str, "Simulator"]:
        """The same set-up with weaker bots, by their names, to test whether a ranking holds."""
        return {}

    def brief(self) -> Brief:
        return Brief()


def _row_of(counts: Counts) -> dict[str, Any]:
    endings = (name for name in counts if name.startswith(LENGTHS) and any(counts[name].values()))
    totals = {name: n for name, n in counts["totals"].items() if not name.endswith("_squared")}
    del totals["games"]
    scores = {f"score_{player}": n for player, n in counts.get("player_score", {}).items()}
    return {"ending": next(endings, "").removeprefix(LENGTHS), **totals, **scores}


class Learner(Generic[S]):
    """Gives a grid's bots their strategies. This one is for bots that have nothing to learn.

    The run stores what was learned, so a replay or a resumed run never learns again.
    """

    def with_searches(
        self, cells: Sequence[Cell[S]], budget: int | None, adapt: bool
    ) -> tuple[list[Cell[S]], str]:
        """For a comparison: the cells, with `search_games` on those whose bots should adapt.

        The sentence tells the reader how the strategies were settled.
        """
        if adapt:
            raise InputError("--adapt: this game's bots search for no strategy. Remove it.")
        return list(cells), "Each bot plays by the same preferences in every set-up."

    def games_needed(self, cells: Sequence[Cell[S]]) -> int:
        """Those of its searches, for estimates of time."""
        return 0

    def learn(self, grid: Grid[S], seed: int, pool: Pool, quiet: bool) -> Grid[S]:
        return grid


class Game(ABC, Generic[S]):
    """It must pickle, since workers in other processes play its cells."""

    name: str
    # S, which pydantic stores with each cell and reads back.
    setup_type: Any
    # Options that would give `compare` something to compare, for a message.
    example_comparison: str
    learner: Learner[S] = Learner()

    @abstractmethod
    def grid(self, options: Any, comparing: bool = False) -> Grid[S]:
        """The cells that the game's options ask for. A comparison may have its own defaults."""

    @abstractmethod
    def simulator(self, setup: S) -> Simulator: ...

    def engine_digest(self) -> str:
        """Of all the code in the game's package. Replays and resumed runs must match it."""
        return _digest_of_folder(Path(inspect.getfile(type(self))).parent)

    def entries(self, kind: str) -> Sequence[Mapping[str, Any]]:
        """The rows of `balance list`."""
        raise InputError(f"{self.name} has no lists.")


@cache
def _digest_of_folder(folder: Path) -> str:
    return digest_of(folder.rglob("*.py"))
