"""What `balance show` prints: one card or set-up, as plain text."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from textwrap import indent

from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.names import unknown
from balance.resident_evil.content import lookup
from balance.resident_evil.content.boxes import boxes_needed, mode_cards, scenario_cards
from balance.resident_evil.content.card_names import card_spellings
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.modes import MODES, mode_names
from balance.resident_evil.content.random_markets import markets_in
from balance.resident_evil.content.schema import BOXES, Card, Mansion
from balance.resident_evil.content.setup import default_round_limit
from balance.resident_evil.house_rules.overlay import with_entries
from balance.resident_evil.text.effect_text import in_words
from balance.resident_evil.text.listing import other_rules

# The numbers that each kind prints even when they are 0.
_PRINTED = {
    "action": ("cost",),
    "ammo": ("cost",),
    "item": ("cost",),
    "weapon": ("cost", "ammo", "damage"),
    "infected": ("health", "damage", "decorations"),
    "skill": ("xp",),
}
_NUMBERS = ("cost", "ammo", "health", "damage", "x_limit", "decorations", "xp")
_TRAITS = {
    "boss": "boss",
    "plagas": "Las Plagas",
    "trash_after_use": "trashed after use",
    "mansion_only": "found only in the Mansion",
}


def show(catalog: Catalog, name: str) -> str:
    """A name shared across kinds, like the Mansion and scenario "outbreak", shows each."""
    drawn = markets_in(name, catalog.scenarios, BOXES)
    if drawn:
        catalog = with_entries(catalog, "scenario", drawn)
        return "\n\n".join("\n".join(_PAGES["scenario"](catalog, slug)) for slug in drawn)
    kinds = _names_by_kind(catalog)
    found = [(kind, key) for kind, names in kinds.items() for key in names.matches(name)]
    if not found and "+" in name:
        found = [("mansion", lookup.mansion_slug(catalog, name))]
    if not found:
        raise unknown("name", name, (s for names in kinds.values() for s in names.spellings()))
    # "Hunk (promo)" spells both a card and the slug of its inventory, which the card shows too.
    cards = [(kind, key) for kind, key in found if kind == "card" and catalog.own_inventory(key)]
    found = [(kind, key) for kind, key in found if key == name] or cards or found
    if len({kind for kind, _ in found}) < len(found):
        raise InputError(f"{name!r} is ambiguous. Give one of:\n{_options(catalog, found)}")
    return "\n\n".join("\n".join(_PAGES[kind](catalog, key)) for kind, key in found)


def _names_by_kind(catalog: Catalog) -> dict[str, Names]:
    return {
        "card": Names("card", card_spellings(catalog.cards.values())),
        "mode": mode_names(),
        "scenario": lookup.scenario_names(catalog),
        "mansion": lookup.mansion_names(catalog),
        "inventory": Names.of("inventory", [lookup.STANDARD, *catalog.inventories]),
        "difficulty": Names.of("difficulty", catalog.difficulties),
    }


def _options(catalog: Catalog, found: list[tuple[str, str]]) -> str:
    width = max(len(key) for _, key in found)
    return "\n".join(
        f"  {key:{width}}  {_summary(catalog.cards[key]) if kind == 'card' else kind}"
        for kind, key in found
    )


def _numbers(card: Card) -> list[str]:
    shown = [n for n in _NUMBERS if getattr(card, n) or n in _PRINTED.get(card.kind, ())]
    icons = [f"+{n} {icon.removesuffix('s') if n == 1 else icon}" for icon, n in card.icons if n]
    return [f"{number.replace('_', ' ')} {getattr(card, number)}" for number in shown] + icons


def _summary(card: Card) -> str:
    return ", ".join([card.kind.replace("_", " "), *_numbers(card)])


@lru_cache(maxsize=1024)
def card_text(card: Card, as_written: bool = False) -> str:
    """Its kind, numbers and effect in English. `as_written` adds it in the effect language."""

    def told(effect: str) -> list[str]:
        words = [indent(line, "  ") for line in in_words(effect)]
        return [*words, "Written as:", _program(effect)] if as_written and effect else words

    traits = [text for trait, text in _TRAITS.items() if getattr(card, trait)]
    kind = [card.kind.replace("_", " "), *filter(None, [card.weapon_type]), *traits]
    copies = f"{card.copies} {'copy' if card.copies == 1 else 'copies'}"
    lines = [", ".join([*kind, copies])]
    if numbers := _numbers(card):
        lines.append(", ".join(numbers))
    if card.effect:
        lines += ["", "Effect:", *told(card.effect)]
    for number, level in enumerate(card.levels, start=1):
        lines += ["", f"Level {number} (decorations {level.decorations}):", *told(level.effect)]
    return "\n".join(lines)


def _card(catalog: Catalog, key: str) -> list[str]:
    card = catalog.cards[key]
    lines = [f"{card.name} ({card.id})", card_text(card, as_written=True)]
    if card.brings:
        lines += ["", "Brings in:", *_card_list(catalog, dict.fromkeys(card.brings, 1))]
    if inventory := catalog.own_inventory(card.id):
        lines += ["", f"Own inventory ({inventory.slug}):", *_card_list(catalog, inventory.cards)]
    return lines


def _program(effect: str) -> str:
    return indent(effect.rstrip(), "  ")


def _card_list(catalog: Catalog, counts: Mapping[str, int]) -> list[str]:
    width = max(len(catalog.cards[key].name) for key in counts)
    return [
        f"  {count:2} {catalog.cards[key].name:{width}}  {_summary(catalog.cards[key])}"
        for key, count in counts.items()
    ]


def _boxes(catalog: Catalog, cards: Iterable[str]) -> str:
    return f"Boxes: {', '.join(boxes_needed(catalog, cards)) or 'any'}"


def _mode(catalog: Catalog, slug: str) -> list[str]:
    mode = MODES[slug]
    difficulties = [d.slug for d in catalog.difficulties.values() if slug in d.modes]
    return [
        f"{mode.title} (mode {slug})",
        mode.summary,
        f"Players: {mode.player_counts}",
        f"Goals: {', '.join(mode.goals)}",
        f"Difficulties: {', '.join(difficulties) or 'none'}",
        f"Options: {', '.join(f'--{option}' for option in mode.own_options)}",
        _boxes(catalog, mode_cards(catalog, slug)),
    ]


def _scenario(catalog: Catalog, slug: str) -> list[str]:
    scenario = catalog.scenarios[slug]
    made_for = f"{scenario.mode} mode"
    if scenario.designed_for:
        made_for += f" with {scenario.designed_for}"

    def piles(cards: Iterable[Iterable[str]]) -> list[str]:
        priced = [[catalog.cards[card] for card in pile] for pile in cards]
        return ["  " + " + ".join(f"{c.name} ({c.cost})" for c in pile) for pile in priced]

    return [
        f"{scenario.name} (scenario {slug})",
        f"From the {scenario.rulebook} rulebook, made for {made_for}"
        if scenario.rulebook
        else "From no rulebook",
        _boxes(catalog, scenario_cards(catalog, slug)),
        *("", "Piles, with costs:", *piles(scenario.piles)),
        *("", "Basics:", *piles(catalog.basics[scenario.basics].piles)),
    ]


def _mansion(catalog: Catalog, slug: str) -> list[str]:
    mansion = lookup.build_mansion(catalog, slug)
    bosses = " and ".join(catalog.cards[boss].name for boss in mansion.bosses)
    label = f", printed as {mansion.label}" if mansion.label else ""
    clocks = ", ".join(str(default_round_limit(mansion, players)) for players in range(1, 5))
    return [
        f"{mansion.name} (Mansion {slug}{label})",
        f"{sum(mansion.cards.values())} cards. Boss: {bosses}",
        _boxes(catalog, mansion.cards),
        f"Clock for 1 to 4 players: {clocks} rounds",
        "",
        *_card_list(catalog, mansion.cards),
        *_mansion_changes(catalog, mansion),
    ]


def _mansion_changes(catalog: Catalog, mansion: Mansion) -> list[str]:
    changes = {
        "Mercenary Mode removes:": mansion.mercenary_remove,
        "Mercenary Mode adds:": mansion.mercenary_add,
        "Story Mode with Partners adds:": mansion.partner_add,
    }
    lines = []
    for title, cards in changes.items():
        if cards:
            lines += ["", title, *_card_list(catalog, cards)]
    if mansion.infectious:
        lines += ["", "Mercenary Mode tracks Infection here."]
    return lines


def _inventory(catalog: Catalog, slug: str) -> list[str]:
    if slug == lookup.STANDARD:
        lines = ["The standard inventory follows the scenario's basics."]
        for basics in catalog.basics.values():
            lines += ["", f"With the {basics.slug} basics:", *_card_list(catalog, basics.inventory)]
        return lines
    inventory = catalog.inventories[slug]
    owner = catalog.cards.get(inventory.character or "")
    title = f"Inventory {slug}" + (f", of {owner.name} ({owner.id})" if owner else "")
    return [title, _boxes(catalog, inventory.cards), "", *_card_list(catalog, inventory.cards)]


def _difficulty(catalog: Catalog, slug: str) -> list[str]:
    difficulty = catalog.difficulties[slug]
    times = ("never", "once", "twice", "three times")[difficulty.effects]
    return [
        f"Difficulty {slug}",
        f"Every Infected: health {difficulty.health:+}, damage {difficulty.damage:+}",
        f"Their effects apply: {times}",
        f"Exploring: {'forced every turn' if difficulty.must_explore else 'optional'}",
        *(f"Also: {rule}" for rule in other_rules(difficulty)),
        f"Modes: {', '.join(difficulty.modes)}",
    ]


_PAGES: dict[str, Callable[[Catalog, str], list[str]]] = {
    "card": _card,
    "mode": _mode,
    "scenario": _scenario,
    "mansion": _mansion,
    "inventory": _inventory,
    "difficulty": _difficulty,
}
