"""How a report words and orders the axes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from balance.core.game import NONE, Axis, Cell
from balance.games.resident_evil.bots import BOTS
from balance.games.resident_evil.content import lookup, rulings
from balance.games.resident_evil.content.catalog import Catalog
from balance.games.resident_evil.content.modes import OFF, ON

_STEPS_OF_DIFFICULTY = ("easy", "normal", "hard", "professional")


def axes_of(catalog: Catalog, cells: Sequence[Cell]) -> dict[str, Axis]:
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
        "difficulty": Axis(phrase="{} difficulty", steps=_STEPS_OF_DIFFICULTY, usual="normal"),
        "inventory": Axis(phrase="{} inventories", steps=inventories, usual=lookup.STANDARD),
        "players": Axis("table size", "{}", usual="2"),
        "skills": Axis("Skills setting", "Skills {}", (OFF, ON)),
        "partner": Axis("Partner setting", "Partners {}", (OFF, ON)),
        "character": Axis(phrase="{} as player 1"),
        "bot": Axis(phrase="the {} bot", steps=BOTS),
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
