"""Which combinations the rules allow, and what becomes of the others.

Every value that the user names is played in at least one cell, or the sweep is refused. Any other
combination that cannot be played is skipped.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from balance.core.cells import NONE
from balance.inputs.axes import Choice, keys_of, points
from balance.inputs.errors import InputError
from balance.inputs.names import listed
from balance.inputs.options import Options
from balance.resident_evil.content import rulings
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.lookup import CUSTOM, DEALT
from balance.resident_evil.content.modes import (
    FREE_FOR_ALL,
    MERCENARY,
    MODES,
    OFF,
    ON,
    PLAYERS_IN_TEAMS,
    Mode,
    modes_with,
)
from balance.resident_evil.grid.players import Lineup

# The axes that legality depends on.
RULE_AXES = ("mode", "players", "teams", "skills", "partner", "goal", "difficulty", "inventory")

# To name one of these asks for nothing, so it is no mistake in a mode that lacks the axis.
_NEUTRAL = {
    "teams": FREE_FOR_ALL, "skills": OFF, "partner": OFF, "character": DEALT, **rulings.DEFAULTS,
}  # fmt: skip
_NOUNS = {
    "mansion": "Mansion",
    "rounds": "clock",
    "skills": "Skills",
    "partner": "Partners",
    "reaction": "reaction time",
    "rival-reaction": "reaction time",
    **{name: f"{name} ruling" for name in rulings.VALUES},
}

Point = dict[str, str]
Axes = Mapping[str, Sequence[Choice]]


@dataclass(frozen=True)
class Conflict:
    # The option that the mode cannot be played with.
    option: str
    reason: str
    fix: str


@dataclass(frozen=True)
class Request:
    """A value that the user named outright, or else asked for by `all`."""

    axis: str
    value: str
    origin: str
    named: bool = True


class Combinations:
    """Judges every combination of the `RULE_AXES` in each mode."""

    def __init__(
        self, catalog: Catalog, options: Options, lineup: Lineup, by_mode: Mapping[str, Axes]
    ) -> None:
        self._catalog, self._options, self._lineup = catalog, options, lineup
        self._modes = [MODES[mode] for mode in by_mode]
        self._judged = [
            (point, list(self._conflicts(MODES[mode], point)))
            for mode, axes in by_mode.items()
            for point in points({axis: keys_of(axes[axis]) for axis in RULE_AXES})
        ]
        self.legal = [point for point, conflicts in self._judged if not conflicts]

    def check_requests(self, requests: Sequence[Request]) -> list[str]:
        """Refuse the sweep unless each named request is met. Returns notes on what is skipped."""
        for request in requests:
            if request.named:
                self._check(request)
        if not self.legal:
            raise self._refusal([conflicts for _, conflicts in self._judged])
        reasons = [self._lack(r.axis) for r in requests if not (r.named or self._reaches(r.axis))]
        played = {point["mode"] for point in self.legal}
        reasons += (
            self._most_relevant(conflicts).reason
            for point, conflicts in self._judged
            if conflicts
            and (point["mode"] not in played or not any(map(self._is_only_a_default, conflicts)))
        )
        return [f"skipped what cannot be played: {reason}." for reason in dict.fromkeys(reasons)]

    def _check(self, request: Request) -> None:
        axis, value = request.axis, request.value
        if not self._reaches(axis) and value != _NEUTRAL.get(axis):
            raise InputError(
                f"{request.origin}: {self._lack(axis)}. "
                f"Remove it, or add --mode {listed(modes_with(axis), 'or')}."
            )
        candidates = [
            conflicts
            for point, conflicts in self._judged
            if axis in MODES[point["mode"]].options and point.get(axis, value) == value
        ]
        if candidates and all(candidates):
            raise self._refusal(candidates)

    def _reaches(self, axis: str) -> bool:
        return any(axis in mode.options for mode in self._modes)

    def _lack(self, axis: str) -> str:
        modes = listed([mode.name for mode in self._modes], "and")
        return f"{modes} {'has' if len(self._modes) == 1 else 'have'} no {_NOUNS.get(axis, axis)}"

    def _refusal(self, candidates: Sequence[Sequence[Conflict]]) -> InputError:
        """Blames what stands in the way of the combination that comes nearest to being legal."""
        conflict = self._most_relevant(min(candidates, key=len))
        origin = self._options.origin(conflict.option)
        return InputError(f"{origin}: {conflict.reason}. {conflict.fix}.")

    def _is_only_a_default(self, conflict: Conflict) -> bool:
        """Whether it is only about a default that does not apply."""
        return conflict.option not in self._options

    def _most_relevant(self, conflicts: Sequence[Conflict]) -> Conflict:
        return min(conflicts, key=self._is_only_a_default)

    def _conflicts(self, mode: Mode, point: Point) -> Iterator[Conflict]:
        yield from self._of_players(mode, point)
        yield from self._of_partner(mode, point)
        if point["goal"] not in mode.goals:
            yield Conflict(
                "goal", f"{mode.name} has no boss to clear", "Add compete, or change --mode"
            )
        if point["difficulty"] != NONE:
            yield from self._of_difficulty(mode, point["difficulty"])
        if mode.slug == MERCENARY:
            yield from self._of_inventories(mode, point)

    def _of_players(self, mode: Mode, point: Point) -> Iterator[Conflict]:
        players = int(point["players"])
        if players not in mode.players:
            by_seats = "players" not in self._options
            yield Conflict(
                "seat" if by_seats else "players",
                f"{mode.name} needs {mode.player_counts} players",
                f"Change {'the seats' if by_seats else '--players'} or --mode",
            )
        if point["teams"] not in (NONE, FREE_FOR_ALL) and players != PLAYERS_IN_TEAMS:
            yield Conflict(
                "teams",
                f"2v2 and 1v3 need {PLAYERS_IN_TEAMS} players",
                f"Add {PLAYERS_IN_TEAMS} to --players, or play {FREE_FOR_ALL}",
            )
        if point["skills"] == ON and players == 1:
            yield Conflict(
                "skills", "Skills need 2 to 4 players", "Change --players, or turn Skills off"
            )

    def _of_partner(self, mode: Mode, point: Point) -> Iterator[Conflict]:
        if point["partner"] != ON:
            return
        players, characters = int(point["players"]), len(self._lineup.characters)
        if not mode.allows_partner:
            yield Conflict("partner", f"{mode.name} has no Partners", "Add off, or change --mode")
        elif characters < 2 * players:
            yield Conflict(
                "partner",
                f"Partners for {players} need a roster of {2 * players}, and it has {characters}",
                "Add characters or a box to --roster",
            )

    def _of_difficulty(self, mode: Mode, slug: str) -> Iterator[Conflict]:
        everything = self._catalog.difficulties.values()
        modes = self._catalog.difficulties[slug].modes
        if mode.slug in modes:
            return
        allowed = [entry.slug for entry in everything if mode.slug in entry.modes]
        if len(allowed) == 1:
            reason = f"{mode.name} has only the {allowed[0]} difficulty"
            yield Conflict("difficulty", reason, f"Add {allowed[0]}, or change --mode")
        else:
            alike = [entry.slug for entry in everything if entry.modes == modes]
            names = listed([MODES[other].name for other in modes], "and")
            reason = f"{listed(alike, 'and')} {'is' if len(alike) == 1 else 'are'} only for {names}"
            yield Conflict("difficulty", reason, f"Add --mode {modes[0]}, or choose another")

    def _of_inventories(self, mode: Mode, point: Point) -> Iterator[Conflict]:
        reason = f"{mode.name} always uses custom inventories"
        seats = self._lineup.seats
        seated = [seat["inventory"] for seat in seats if "inventory" in seat]
        if set(seated) - {CUSTOM}:
            yield Conflict("seat", reason, "Remove the seats' inventories, or change --mode")
        if len(seated) < int(point["players"]) and point["inventory"] != CUSTOM:
            yield Conflict("inventory", reason, "Add custom, or change --mode")
