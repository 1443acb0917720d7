"""What a report says of a cell in words: its cards, its doubtful rules, its files and its brief."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from balance.core.record import Annotations, Brief, Download
from balance.resident_evil.bots.policy.files import spellings_in, strategy_file
from balance.resident_evil.bots.policy.strategy import LearnedStrategy, Strategy
from balance.resident_evil.cell_setup import PRINTED, CellSetup
from balance.resident_evil.content import rulings
from balance.resident_evil.content.boxes import (
    boxes_needed,
    mode_cards,
    scenario_cards,
    skill_cards,
)
from balance.resident_evil.content.modes import FREE_FOR_ALL, MODES
from balance.resident_evil.content.schema import Card
from balance.resident_evil.house_rules.files import as_toml
from balance.resident_evil.simulator.simulate import Prepared
from balance.resident_evil.text.reference import card_text
from balance.resident_evil.text.strategy_text import summarise

# ruling -> what a card in play must say for it to matter
_ONLY_WITH = {
    "extra-explores": r"explores\(",
    "empty-pile": r"piles_left",
    "night": r"\bnight\b",
    "weskers-secret": r"\bsecret_buries\b",
}
_AT_RANDOM = "Play any legal move, at random."
_OWN_BOT = "A Python function of your own. The expert answers whatever it leaves open."
_WITH_MISTAKES = (
    "Play as the expert does, but now and then buy a lesser card, miss a chance to trash, or "
    "misjudge an Explore."
)


def annotate(setup: CellSetup, prepared: Prepared) -> Annotations:
    strategies = _by_bot(setup, setup.strategies_in_play()).items()
    files = [
        _strategy_file(setup, bot, strategy)
        for bot, strategy in strategies
        if not isinstance(strategy, LearnedStrategy)
    ]
    return Annotations(
        texts={card.id: card_text(card) for card in prepared.cards},
        doubts=dict(_doubts(setup, prepared.cards)),
        downloads=[*_house_rules(setup), *files],
    )


def _doubts(setup: CellSetup, cards: Sequence[Card]) -> Iterator[tuple[str, str]]:
    """The disputed rules that can matter to this set-up."""
    text = "\n".join(card.all_text for card in cards)
    moot = {name for name, needed in _ONLY_WITH.items() if not re.search(needed, text)}
    if any(card.icons.explores for card in cards):
        moot.discard("extra-explores")
    if len(setup.players) == 1:
        moot |= {"last-survivor", "tie-break"}
    if setup.goal == "clear":
        moot.add("tie-break")
    if setup.teams == FREE_FOR_ALL:
        moot.add("team-turns")
    if all(player.character for player in setup.players):
        moot.add("character-deal")
    for name, meaning in rulings.DESCRIPTIONS.items():
        if name in MODES[setup.mode].options and name not in moot:
            yield name, f"The rules leave open {meaning[0].lower()}{meaning[1:]}"


def _house_rules(setup: CellSetup) -> Iterator[Download]:
    if setup.house_rules:
        name = "house-rules" if setup.rules_file == PRINTED else PurePath(setup.rules_file).stem
        yield Download("House rules, for --rules", f"{name}.toml", as_toml(setup.house_rules))


def _strategy_file(setup: CellSetup, bot: str, strategy: Strategy, comment: str = "") -> Download:
    names = {line.card: line.card for line in strategy.buy} | spellings_in(setup.market)
    name = re.sub(r"\W+", "-", PurePath(bot).name.replace(".toml", "")).strip("-")
    if strategy.buy:
        name += f"-{setup.scenario}"
    text = strategy_file(strategy, names, comment)
    return Download("Strategies, for --bot", f"{name}.toml", text)


def _by_bot(setup: CellSetup, strategies: Sequence[Strategy]) -> dict[str, Strategy]:
    """A bot that plays two strategies in one game is named by its player too."""
    found: dict[str, Strategy] = {}
    for number, (player, strategy) in enumerate(zip(setup.players, strategies, strict=True), 1):
        if found.setdefault(player.bot, strategy) != strategy:
            found[f"{player.bot} (player {number})"] = strategy
    return found


def brief(
    setup: CellSetup, prepared: Prepared, advice_from: Callable[[int], tuple[Strategy, str]]
) -> Brief:
    """`advice_from` gives a player's learned strategy as a buy list, and says what that loses."""
    catalog = setup.catalog
    cards = [
        *scenario_cards(catalog, setup.scenario),
        *prepared.setup.mansion_cards,
        *mode_cards(catalog, setup.mode),
        *(skill_cards(catalog) if setup.skills else ()),
    ]
    boxes = ", ".join(map(str.capitalize, boxes_needed(catalog, cards)))
    strategies, files = {}, []
    for bot, strategy in _by_bot(setup, prepared.strategies).items():
        if bot in setup.own_bots:
            strategies[bot] = [_OWN_BOT]
        elif not isinstance(strategy, LearnedStrategy):
            strategies[bot] = [_AT_RANDOM] if strategy.random else summarise(strategy, prepared)
        elif strategy.noise:
            strategies[bot] = [_WITH_MISTAKES]
        else:
            listed, loss = advice_from(prepared.strategies.index(strategy))
            strategies[bot] = [*summarise(listed, prepared), loss]
            files.append(_strategy_file(setup, bot, listed, loss))
    return Brief({"Boxes": boxes or "Any"}, strategies, files)
