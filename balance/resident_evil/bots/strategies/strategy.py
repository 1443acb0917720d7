"""A strategy: what to buy, what to trash and how much to risk. The tactics are shared."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import Field

from balance.resident_evil.bots.mind import Mind, Style
from balance.resident_evil.content.catalog import data_folder
from balance.resident_evil.content.schema import Amount, Card, Entry
from balance.resident_evil.engine.limits import MAX_BUY_RULES, MAX_ROUNDS
from balance.resident_evil.engine.tables import Tables

_ANY_NUMBER = 99
_OF_AN_ACTION = 1
_WORTH_BUYING = 16


class Wish(Entry):
    """A line of a buy list. The first that can be met is taken."""

    card: str
    copies: Amount = _ANY_NUMBER
    from_round: Amount = 1
    until_round: Amount = MAX_ROUNDS


class Risk(Entry):
    """In points, each about one gold spent well."""

    boss_worth: Amount = 1000
    kill_worth: Amount = 80
    decoration_worth: Amount = 10
    progress_worth: Amount = 5  # of any Explore, for bringing the boss nearer
    haste: Amount = 0  # what that grows by as the clock runs out
    health_worth: Amount = 16  # of 16 health
    fall_cost: Amount = 150
    infection_cost: Amount = 1500  # of reaching the limit; each level costs a part
    patience: Amount = 60  # the round after which it will end a game that it is losing


class Strategy(Entry):
    random: bool = False
    trashes: bool = True
    buys_actions: bool = True
    # Explore whenever the hand deals this much. At 0, weigh each Explore by its odds.
    explore_from: Amount = 0
    # Whether the book's strategy for the scenario, where there is one, replaces these settings.
    from_book: bool = False
    # A card is junk if its power is below this, or below the deck's own mean.
    standard: Amount = 12
    # What a point of power in the deck is worth: about twice the times that a card is yet drawn.
    horizon: Amount = 4
    # Trashing never takes the whole deck below this much gold, or this much weapon damage.
    keep_gold: Amount = 60
    keep_damage: Amount = 20
    # Buy a weapon only if the deck's ammo would still be this percentage of all that it needs.
    ammo_cover: Amount = 80
    # Buy one action that gives no action back for this many cards owned.
    cards_per_action: Annotated[int, Field(ge=1, le=99)] = 7
    clear: Risk = Risk()
    compete: Risk = Risk()
    # Left empty, the list is drawn up from the market's cards.
    buy: Annotated[tuple[Wish, ...], Field(max_length=MAX_BUY_RULES)] = ()


@cache
def load_strategy(name: str) -> Strategy:
    path = data_folder() / "strategies" / f"{name}.toml"
    return Strategy.model_validate(tomllib.loads(path.read_text("utf-8")))


def with_buy_list(
    strategy: Strategy, cards: Sequence[Card], tables: Tables, mind: Mind
) -> Strategy:
    """The market's strong cards, strongest first."""
    if strategy.buy or strategy.random:
        return strategy
    powers = {
        card.id: int(tables.faces[face].power)
        for face, card in enumerate(cards, start=1)
        if tables.faces[face].in_market and card.kind != "item"
        if strategy.buys_actions or card.kind != "action"
    }
    ranked = sorted((c for c in powers if powers[c] >= _WORTH_BUYING), key=lambda c: -powers[c])
    actions = {card.id for card in cards if card.kind == "action"}
    wishes = [Wish(card=c, copies=_OF_AN_ACTION if c in actions else _ANY_NUMBER) for c in ranked]
    return strategy.model_copy(update={"buy": tuple(wishes[:MAX_BUY_RULES])})


def write_style(style: Style, strategy: Strategy, goal: str, cards: Sequence[Card]) -> None:
    faces = {card.id: face for face, card in enumerate(cards, start=1)}
    settings = strategy.model_dump(exclude={"clear", "compete", "buy", "buys_actions", "from_book"})
    for name, value in {**settings, **dict(getattr(strategy, goal))}.items():
        setattr(style, name, value)
    wishes = [wish for wish in strategy.buy if wish.card in faces]
    style.buy_count = len(wishes)
    rules: Any = style.buys
    rules[: len(wishes)] = [(faces[w.card], w.copies, w.from_round, w.until_round) for w in wishes]
    wanted = [0] * len(style.wanted)
    for wish in wishes:
        wanted[faces[wish.card]] = max(wanted[faces[wish.card]], wish.copies)
    style.wanted = wanted


@cache
def _book() -> dict[str, dict[str, Any]]:
    path = data_folder() / "strategies" / "book.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def strategy_for(bot: str, scenario: str) -> Strategy:
    strategy = load_strategy(bot)
    if not strategy.from_book or scenario not in _book():
        return strategy
    return Strategy.model_validate({**strategy.model_dump(), **_book()[scenario]})
