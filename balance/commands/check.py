"""Validates a file of house rules without playing it, and says what it changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from balance.compiled.records import new_record
from balance.inputs.errors import blame
from balance.inputs.values import PathLike, path_of, printable
from balance.resident_evil.compiler.tables import compile_setup
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import Card, Icons
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.tables import Tables
from balance.resident_evil.grid.in_play import called, way_in
from balance.resident_evil.house_rules.files import read_rules
from balance.resident_evil.house_rules.overlay import Fields, Overlay, applied, entries
from balance.resident_evil.learning.home import home_setup
from balance.runs.progress import counted

_USUAL_SCENARIO = "neophyte"


@dataclass(frozen=True)
class Change:
    # Such as "Hunting Bow (mercenaries/WE-048)" or "scenario docks".
    subject: str
    is_new: bool
    # Such as "cost 100 -> 80".
    details: list[str]
    # The options that put it into a sweep. A table rule needs none.
    way_in: str


@dataclass(frozen=True)
class Summary:
    path: Path
    changes: list[Change]

    def __str__(self) -> str:
        made = counted(len(self.changes), "change") if self.changes else "no change"
        lines = [f"{printable(str(self.path))} is valid, and makes {made}."]
        for change in self.changes:
            lines.append(f"\n{'New' if change.is_new else 'Changed'}: {change.subject}")
            lines += [f"  {detail}" for detail in change.details]
            lines += [f"  If a sweep lacks it, {change.way_in}."] if change.way_in else []
        return "\n".join(lines)


def check(rules: PathLike) -> Summary:
    """Validate a file of house rules, and say what it changes. Bad input raises InputError."""
    path = path_of(rules)
    printed = load_catalog()
    overlay = read_rules(path, printed)
    catalog = applied(printed, overlay)
    for subject, setup in _setups_to_compile(overlay, catalog):
        with blame(f"{printable(str(path))}: {subject}"):
            compile_setup(setup, new_record(Tables))
    changes = [
        Change(
            called((part, key), catalog),
            key not in entries(printed, part),
            list(_details(entries(printed, part).get(key), fields, catalog.cards)),
            way_in((part, key), catalog),
        )
        for part, changed in overlay.items()
        for key, fields in changed.items()
    ]
    return Summary(path, changes)


def _setups_to_compile(overlay: Overlay, catalog: Catalog) -> Iterator[tuple[str, Setup]]:
    """Some limits count all the cards in a game, so each market and Mansion is put into one."""
    usual = home_setup(catalog, catalog.scenarios[_USUAL_SCENARIO], "story", "clear")
    for slug in dict.fromkeys([*overlay.get("scenario", {}), _USUAL_SCENARIO]):
        yield f"scenario {slug}", replace(usual, scenario=catalog.scenarios[slug])
    for slug in overlay.get("mansion", {}):
        yield f"mansion {slug}", replace(usual, mansion=catalog.mansions[slug])


def _details(before: Any, fields: Fields, cards: dict[str, Card]) -> Iterator[str]:
    old = before.model_dump(mode="json") if before else {}
    for key, value in fields.items():
        if key == "effect":
            yield from _effect("effect", value)
        elif key == "levels":
            if not value:
                yield "no levels"
            for number, level in enumerate(value, start=1):
                yield from _effect(f"level {number}, at {level['decorations']}", level["effect"])
        elif isinstance(value, dict):
            was = old.get(key, Icons().model_dump() if key == "icons" else {})
            yield f"{key}: {', '.join(_counts(was, value, bool(old), cards))}"
        else:
            shown = [old[key], value] if old else [value]
            yield f"{key} {' -> '.join(_in_words(item, cards) for item in shown)}"


def _effect(title: str, text: str) -> list[str]:
    if not text:
        return [f"{title}: none"]
    return [f"{title}:", *(f"  {printable(line)}" for line in text.splitlines())]


def _counts(old: Fields, new: Fields, with_old: bool, cards: dict[str, Card]) -> Iterator[str]:
    for key in old | new:
        if (was := old.get(key, 0)) != (now := new.get(key, 0)):
            name = _in_words(key, cards)
            yield f"{name} {was} -> {now}" if with_old else f"{name} {now}"


def _in_words(value: Any, cards: dict[str, Card]) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_in_words(item, cards) for item in value)}]"
    if isinstance(value, str):
        return cards[value].name if value in cards else value
    return str(value).lower()
