"""How a report words and orders the axes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from balance.core.cells import NONE, Axis, Cell, Legend
from balance.resident_evil.bots.defaults import BOTS, EXPERT
from balance.resident_evil.cell_setup import deck_cells
from balance.resident_evil.content import lookup, rulings
from balance.resident_evil.content.card_names import card_labels
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.modes import FREE_FOR_ALL, OFF, ON, STORY
from balance.resident_evil.grid.players import REACTION_AXES, Lineup

USUAL_DIFFICULTIES = ("easy", "normal", "hard", "professional")
_CREDITS = (
    "An unofficial fan tool, not endorsed by Bandai or Capcom. The card facts are model-read from "
    "card images, and have not been checked against a physical copy. The images and the "
    "transcriptions used to cross-check them come from the fan projects "
    "instriker/WCResidentEvilDBG-Android, KonnorLetterBee/GameTest and EmmaVelez/REDBG."
)


def _axes_of(catalog: Catalog, cells: Sequence[Cell]) -> dict[str, Axis]:
    def played(axis: str) -> list[str]:
        return [
            v for v in dict.fromkeys(str(cell.axes.get(axis, NONE)) for cell in cells) if v != NONE
        ]

    mansions = {slug: lookup.build_mansion(catalog, slug).name for slug in played("mansion")}
    scenarios = {slug: catalog.scenarios[slug].name for slug in played("scenario")}
    inventories = (lookup.STANDARD, lookup.CUSTOM)
    return {
        "mansion": Axis("Mansion", "{}", titles=_distinct(mansions)),
        "scenario": Axis(phrase="{}", titles=_distinct(scenarios)),
        "difficulty": Axis(phrase="{} difficulty", steps=USUAL_DIFFICULTIES, usual="normal"),
        "inventory": Axis(phrase="{} inventories", steps=inventories, usual=lookup.STANDARD),
        "players": Axis("number of players", "{}", usual="2"),
        "rounds": Axis("clock", "a clock of {} rounds"),
        "skills": Axis("Skills setting", "Skills {}", (OFF, ON)),
        "partner": Axis("Partner setting", "Partners {}", (OFF, ON)),
        "character": Axis(phrase="{} as player 1"),
        "bot": Axis(phrase="the {} bot", steps=BOTS, usual=EXPERT),
        "opponent": Axis(phrase="{} opponents", steps=BOTS),
        "rules": Axis("set of rules", "the {} rules", titles=_by_file_name(played("rules"))),
        **{
            name: Axis(f"ruling {name}", f"{name}={{}}", values, rulings.DEFAULTS[name])
            for name, values in rulings.VALUES.items()
        },
    }


def _distinct(names: Mapping[str, str]) -> dict[str, str]:
    """One with no name goes by its slug, and those that share one by their slugs' words."""
    uses = Counter(names.values())
    return {
        slug: name if uses[name] == 1 else slug.replace("-", " ").title()
        for slug, name in names.items()
        if name
    }


def _by_file_name(paths: Sequence[str]) -> dict[str, str]:
    names = {path: PurePath(path).stem for path in paths}
    return names if len(set(names.values())) == len(names) else {}


def legend_of(catalog: Catalog, lineup: Lineup, cells: list[Cell]) -> Legend:
    values = {value: value.split(" vs ") for value in (str(c.axes["character"]) for c in cells)}
    fixed = [part for parts in values.values() for part in parts if part in catalog.cards]
    names = card_labels(catalog, fixed)
    roster = {"Roster": ", ".join(card_labels(catalog, lineup.roster).values())}
    return Legend(
        labels={
            value: " vs ".join(names.get(part, part) for part in parts)
            for value, parts in values.items()
        },
        unremarkable={
            "mode": STORY,
            "teams": FREE_FOR_ALL,
            "skills": OFF,
            "partner": OFF,
            "character": lookup.DEALT,
            "opponent": lookup.SAME,
            **rulings.DEFAULTS,
        },
        facts={
            **(roster if deck_cells(cells) else {}),
            "Seats": "rotated from game to game" if lineup.rotate_seats else "fixed",
        },
        units=dict.fromkeys(REACTION_AXES, "ms"),
        apart=["mode", "teams", "goal"],
        credits=_CREDITS,
        axes=_axes_of(catalog, cells),
        featured="scenario",
    )
