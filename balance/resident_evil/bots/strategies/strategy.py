"""A strategy: what to buy, what to trash and how much to risk. The tactics are shared."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import Field

from balance.resident_evil.bots.mind import Mind, Style
from balance.resident_evil.content.catalog import data_folder
from balance.resident_evil.content.schema import Amount, Card, Entry
from balance.resident_evil.engine.limits import MAX_BUY_RULES, MAX_ROUNDS
from balance.resident_evil.engine.tables import Tables

_ANY_NUMBER = 99
_WORTH_BUYING = 16


class Wish(Entry):
    """A line of a buy list. The first that can be met is taken."""

    card: str
    copies: Amount = _ANY_NUMBER
    until_round: Amount = MAX_ROUNDS


class Risk(Entry):
    """In points, each about one gold spent well."""

    kill_worth: Amount = 40
    decoration_worth: Amount = 10
    progress_worth: Amount = 5  # of any Explore, for bringing the boss nearer
    health_worth: Amount = 10  # of 10 health
    fall_cost: Amount = 150
    patience: Amount = 60  # the round after which it will end a game that it is losing


class Strategy(Entry):
    random: bool = False
    trashes: bool = True
    buys_actions: bool = True
    # Explore whenever the hand deals this much. At 0, weigh each Explore by its odds.
    explore_from: Amount = 0
    # Trashing never takes the whole deck below this much gold, or this much weapon damage.
    keep_gold: Amount = 70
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
        card.id: int(mind.notes[face].power)
        for face, card in enumerate(cards, start=1)
        if tables.faces[face].in_market and card.kind != "item"
        if strategy.buys_actions or card.kind != "action"
    }
    ranked = sorted((c for c in powers if powers[c] >= _WORTH_BUYING), key=lambda c: -powers[c])
    return strategy.model_copy(update={"buy": tuple(Wish(card=c) for c in ranked[:MAX_BUY_RULES])})


def write_style(style: Style, strategy: Strategy, goal: str, cards: Sequence[Card]) -> None:
    faces = {card.id: face for face, card in enumerate(cards, start=1)}
    settings = strategy.model_dump(exclude={"clear", "compete", "buy", "buys_actions"})
    for name, value in {**settings, **dict(getattr(strategy, goal))}.items():
        setattr(style, name, value)
    wishes = [wish for wish in strategy.buy if wish.card in faces]
    style.buy_count = len(wishes)
    for rule, wish in zip(style.buys, wishes, strict=False):
        rule.face, rule.copies, rule.until_round = faces[wish.card], wish.copies, wish.until_round
