"""What `balance list` prints: one row for each thing of a kind."""

from collections.abc import Callable
from functools import partial

from balance.inputs.names import look_up
from balance.resident_evil.bots.defaults import BOTS
from balance.resident_evil.content import lookup, rulings
from balance.resident_evil.content.boxes import boxes_needed, mode_cards, scenario_cards
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.modes import MODES, modes_with
from balance.resident_evil.content.schema import BOXES, Difficulty

Rows = list[dict[str, str | int]]


def _modes(catalog: Catalog) -> Rows:
    return [
        {
            "mode": mode.slug,
            "players": mode.player_counts,
            "goals": ", ".join(mode.goals),
            "own_options": ", ".join(mode.own_options),
            "boxes": ", ".join(boxes_needed(catalog, mode_cards(catalog, mode.slug))) or "any",
            "summary": mode.summary,
        }
        for mode in MODES.values()
    ]


def _scenarios(catalog: Catalog) -> Rows:
    return [
        {
            "scenario": s.slug,
            "rulebook": s.rulebook,
            "made_for": s.designed_for or s.mode,
            "boxes": ", ".join(boxes_needed(catalog, scenario_cards(catalog, s.slug))),
        }
        for s in catalog.scenarios.values()
    ]


def _mansions(catalog: Catalog) -> Rows:
    return [
        {
            "mansion": m.slug,
            "rulebook": m.rulebook,
            "printed_as": m.label,
            "cards": sum(m.cards.values()),
            "boss": ", ".join(catalog.cards[boss].name for boss in m.bosses),
        }
        for m in catalog.mansions.values()
    ]


def _characters(catalog: Catalog) -> Rows:
    return [{"id": c.id, "name": c.name, "health": c.health} for c in lookup.characters(catalog)]


def _inventories(catalog: Catalog) -> Rows:
    def contents(cards: dict[str, int]) -> str:
        return ", ".join(f"{count} {catalog.cards[card].name}" for card, count in cards.items())

    standard = {f"standard ({b.slug} basics)": b.inventory for b in catalog.basics.values()}
    named = {inventory.slug: inventory.cards for inventory in catalog.inventories.values()}
    return [{"inventory": slug, "cards": contents(c)} for slug, c in (standard | named).items()]


def _difficulties(catalog: Catalog) -> Rows:
    return [
        {
            "difficulty": d.slug,
            "infected_health": d.health,
            "infected_damage": d.damage,
            "times_effects_apply": d.effects,
            "must_explore": "yes" if d.must_explore else "no",
            "other_rules": "; ".join(other_rules(d)),
            "modes": ", ".join(d.modes),
        }
        for d in catalog.difficulties.values()
    ]


def other_rules(difficulty: Difficulty) -> list[str]:
    limit, usual = difficulty.infection_limit, Difficulty.model_fields["infection_limit"].default
    rules = {
        f"turn at Infection {limit}": limit != usual,
        "Infection every turn": difficulty.infection_every_turn,
        "undefeated Infected stay": difficulty.infected_stay,
        "a fall is final": difficulty.falls_are_final,
    }
    return [rule for rule, holds in rules.items() if holds]


def _cards(catalog: Catalog) -> Rows:
    return [
        {"id": c.id, "name": c.name, "kind": c.kind, "copies": c.copies}
        for c in catalog.cards.values()
    ]


def _cards_with(kind: str, numbers: tuple[str, ...], catalog: Catalog) -> Rows:
    return [
        {"id": c.id, "name": c.name} | {number: getattr(c, number) for number in numbers}
        for c in catalog.cards.values()
        if c.kind == kind
    ]


def _boxes(catalog: Catalog) -> Rows:
    return [
        {
            "box": box,
            "different_cards": sum(card.box == box for card in catalog.cards.values()),
            "characters": sum(card.box == box for card in lookup.characters(catalog)),
            "scenarios": sum(s.rulebook == box for s in catalog.scenarios.values()),
        }
        for box in BOXES
    ]


def _rulings(catalog: Catalog) -> Rows:
    return [
        {
            "ruling": name,
            "values": ", ".join(values),
            "default": rulings.DEFAULTS[name],
            "modes": ", ".join(modes_with(name)),
            "question": rulings.DESCRIPTIONS[name],
        }
        for name, values in rulings.VALUES.items()
    ]


def _bots(catalog: Catalog) -> Rows:
    return [{"bot": bot} for bot in BOTS]


_KINDS: dict[str, Callable[[Catalog], Rows]] = {
    "modes": _modes,
    "scenarios": _scenarios,
    "mansions": _mansions,
    "characters": _characters,
    "inventories": _inventories,
    "difficulties": _difficulties,
    "rulings": _rulings,
    "bots": _bots,
    "boxes": _boxes,
    "cards": _cards,
    "weapons": partial(_cards_with, "weapon", ("cost", "ammo", "damage")),
    "actions": partial(_cards_with, "action", ("cost",)),
    "infected": partial(_cards_with, "infected", ("health", "damage", "decorations")),
    "skills": partial(_cards_with, "skill", ("xp",)),
}
_IRREGULAR = {"inventories": "inventory", "difficulties": "difficulty", "boxes": "box"}


def rows_of(catalog: Catalog, kind: str) -> Rows:
    singular = {_IRREGULAR.get(name, name.removesuffix("s")): f for name, f in _KINDS.items()}
    return look_up("kind", kind, _KINDS | singular)(catalog)
