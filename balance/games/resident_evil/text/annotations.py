"""What a report says of a cell in words: its cards, its doubtful rules, its files and its brief."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

from balance.core.game import NONE, Annotations, Brief, Cell, Download
from balance.games.resident_evil.bots.policy.files import FORMAT, spellings_in, strategy_lines
from balance.games.resident_evil.bots.policy.strategy import Strategy
from balance.games.resident_evil.cell_setup import build_setup, catalog_of, on_sale, strategies_of
from balance.games.resident_evil.content import rulings
from balance.games.resident_evil.content.boxes import (
    boxes_needed,
    mode_cards,
    scenario_cards,
    skill_cards,
)
from balance.games.resident_evil.content.modes import FREE_FOR_ALL, SPEED
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.content.speed_lists import speed_cards
from balance.games.resident_evil.grid.editions import PRINTED, RULES
from balance.games.resident_evil.house_rules.overlay import overlay_of
from balance.games.resident_evil.house_rules.writing import as_toml
from balance.games.resident_evil.text.reference import card_text

if TYPE_CHECKING:
    from balance.games.resident_evil.simulator.simulate import Prepared

# ruling -> what a card in play must say for it to matter
_ONLY_WITH = {
    "extra-explores": r"explores\(",
    "empty-pile": r"piles_left",
    "night": r"\bnight\b",
    "weskers-secret": r"\bsecret_buries\b",
}


def annotate(cell: Cell, prepared: "Prepared") -> Annotations:
    if cell.axes["mode"] == SPEED:
        # Only the cards' numbers count in that game, and no report names them.
        return Annotations()
    return Annotations(
        texts={card.id: card_text(card) for card in prepared.cards},
        doubts=dict(_doubts(cell, prepared.cards)),
        downloads=[*_house_rules(cell), *_strategy_files(cell)],
    )


def _doubts(cell: Cell, cards: Sequence[Card]) -> Iterator[tuple[str, str]]:
    text = "\n".join(card.all_text + " explores(" * bool(card.icons.explores) for card in cards)
    moot = {name for name, needed in _ONLY_WITH.items() if not re.search(needed, text)}
    if cell.axes["players"] == 1:
        moot |= {"last-survivor", "tie-break"}
    if cell.axes["goal"] == "clear":
        moot.add("tie-break")
    if cell.axes["teams"] == FREE_FOR_ALL:
        moot.add("team-turns")
    if all(player["character"] for player in cell.setup["players"]):
        moot.add("character-deal")
    for name, meaning in rulings.DESCRIPTIONS.items():
        if cell.axes[name] != NONE and name not in moot:
            yield name, f"{meaning} Test it with --ruling {name}=all."


def _house_rules(cell: Cell) -> Iterator[Download]:
    if overlay := overlay_of(cell):
        source = str(cell.axes.get(RULES, PRINTED))
        name = "house-rules" if source == PRINTED else PurePath(source).stem
        yield Download("House rules, for --rules", f"{name}.toml", as_toml(overlay))


def _strategy_files(cell: Cell) -> Iterator[Download]:
    for bot, strategy in _by_bot(cell, strategies_of(cell)).items():
        names = {wish.card: wish.card for wish in strategy.buy}
        names |= spellings_in(on_sale(cell))
        text = "\n".join([f"format = {FORMAT}", *strategy_lines(strategy, names), ""])
        where = f"-{cell.axes['scenario']}" * bool(strategy.buy)
        name = re.sub(r"\W+", "-", PurePath(bot).name.replace(".toml", "")).strip("-")
        yield Download("Strategies, for --bot", f"{name}{where}.toml", text)


def _by_bot(cell: Cell, strategies: Sequence[Strategy]) -> dict[str, Strategy]:
    """A bot that plays two strategies at one table is named by its player too."""
    found: dict[str, Strategy] = {}
    for number, (player, strategy) in enumerate(
        zip(cell.setup["players"], strategies, strict=True)
    ):
        if found.setdefault(player["bot"], strategy) != strategy:
            found[f"{player['bot']} (player {number + 1})"] = strategy
    return found


def brief(cell: Cell, prepared: "Prepared") -> Brief:
    facts = {"Boxes": ", ".join(map(str.capitalize, _boxes(cell))) or "Any"}
    if cell.axes["mode"] == SPEED:
        return Brief(facts)
    # It imports the engine, which checking input must not wait for.
    from balance.games.resident_evil.text.strategy_text import summarise

    strategies = {
        bot: ["Play any legal move, at random."] if each.random else summarise(each, prepared)
        for bot, each in _by_bot(cell, prepared.strategies).items()
    }
    return Brief(facts, strategies)


def _boxes(cell: Cell) -> list[str]:
    catalog = catalog_of(cell)
    if cell.axes["mode"] == SPEED:
        return boxes_needed(catalog, speed_cards())
    setup = build_setup(cell)
    cards = [*scenario_cards(catalog, setup.scenario.slug), *setup.mansion_cards]
    cards += mode_cards(catalog, setup.mode) + skill_cards(catalog) * setup.skills
    return boxes_needed(catalog, cards)
