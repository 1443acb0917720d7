"""The modes, and which options mean something in each."""

from dataclasses import dataclass

from balance.inputs.axes import Names

STORY, MERCENARY, VERSUS, OUTBREAK, SPEED = "story", "mercenary", "versus", "outbreak", "speed"
FREE_FOR_ALL = "free-for-all"
TEAMS = (FREE_FOR_ALL, "2v2", "1v3")
PLAYERS_IN_TEAMS = 4
OFF, ON = "off", "on"

_EVERYWHERE = frozenset({"mode", "players", "bot", "opponent", "goal"})
_WITH_DECKS = _EVERYWHERE | {
    "scenario", "difficulty", "inventory", "character", "roster", "skills", "partner", "night",
    "character-deal",
}  # fmt: skip
_WITH_A_MANSION = _WITH_DECKS | {
    "mansion", "rounds", "extra-explores", "empty-pile", "weskers-secret",
}  # fmt: skip


@dataclass(frozen=True)
class Mode:
    slug: str
    name: str
    summary: str
    players: range
    # The axes, rulings and controls that apply to it.
    options: frozenset[str]
    has_boss: bool = False
    allows_partner: bool = True
    # Every card of these kinds must be on the table.
    card_kinds: tuple[str, ...] = ()

    @property
    def has_decks(self) -> bool:
        """Whether players have characters, and build their decks from a market."""
        return "scenario" in self.options

    @property
    def title(self) -> str:
        return self.name[0].upper() + self.name[1:]

    @property
    def goals(self) -> list[str]:
        """The default comes first."""
        return ["clear", "compete"] if self.has_boss else ["compete"]

    @property
    def own_options(self) -> list[str]:
        """The options that some other mode lacks, and that change which game is played."""
        options: list[str] = [
            name for name in ("teams", "skills", "reaction") if name in self.options
        ]
        return [*options, "partner"] if self.allows_partner else options

    @property
    def player_counts(self) -> str:
        least, most = self.players[0], self.players[-1]
        return f"{least} to {most}" if least < most else str(most)


MODES = {
    mode.slug: mode
    for mode in (
        Mode(
            STORY,
            "Story Mode",
            "Most decorations when the boss falls",
            range(1, 5),
            _WITH_A_MANSION | {"last-survivor", "tie-break"},
            has_boss=True,
        ),
        Mode(
            MERCENARY,
            "Mercenary Mode",
            "Teams score combos until the clock runs out",
            range(2, 5),
            _WITH_A_MANSION | {"teams", "open-combo", "combo-bonus", "team-turns"},
            card_kinds=("bonus",),
        ),
        Mode(
            VERSUS,
            "Versus Mode",
            "Players attack each other; first to 3 decorations",
            range(2, 5),
            _WITH_DECKS | {"tie-break"},
            allows_partner=False,
        ),
        Mode(
            OUTBREAK,
            "Outbreak Mode",
            "Story Mode, but idle players turn into Infected",
            range(1, 5),
            _WITH_A_MANSION | {"tie-break"},
            has_boss=True,
            card_kinds=("infection", "infected_character"),
        ),
        Mode(
            SPEED,
            "the Speed Mini-Game",
            "A race in real time; reaction time is a model",
            range(2, 3),
            _EVERYWHERE | {"reaction", "rival-reaction"},
            allows_partner=False,
        ),
    )
}


def mode_names() -> Names:
    return Names("mode", {mode.slug: (mode.name,) for mode in MODES.values()})


def modes_with(option: str) -> list[str]:
    return [mode.slug for mode in MODES.values() if option in mode.options]
