"""Compiles a strategy to the record that the bots read."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from balance.compiled.records import dtype_of
from balance.games.resident_evil.bots.mind import Style
from balance.games.resident_evil.bots.policy.strategy import ANY_NUMBER, Strategy, Wish
from balance.games.resident_evil.content.schema import Card
from balance.games.resident_evil.engine.limits import MAX_BUY_RULES
from balance.games.resident_evil.engine.tables import Tables

_OF_AN_ACTION = 1
_WORTH_BUYING = 16
_STYLE = dtype_of(Style)


def with_buy_list(strategy: Strategy, cards: Sequence[Card], tables: Tables) -> Strategy:
    """For a strategy that has none: the market's strong cards, strongest first."""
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
    wishes = [Wish(card=c, copies=_OF_AN_ACTION if c in actions else ANY_NUMBER) for c in ranked]
    return strategy.model_copy(update={"buy": tuple(wishes[:MAX_BUY_RULES])})


def face_numbers(cards: Sequence[Card]) -> dict[str, int]:
    return {card.id: face for face, card in enumerate(cards, start=1)}


def style_from(strategy: Strategy, faces: Mapping[str, int]) -> Any:
    """A `Style`. Lines of the buy list whose card is not in this game are left out."""
    style: Any = np.zeros((), _STYLE)
    for name, value in (vars(strategy) | vars(strategy.risk)).items():
        if name in _STYLE.names:  # type: ignore[operator]
            style[name] = value
    rules = [
        (faces[wish.card], wish.copies, wish.from_round, wish.until_round)
        for wish in strategy.buy
        if wish.card in faces
    ]
    style["buy_count"] = len(rules)
    style["buys"][: len(rules)] = rules
    wanted = style["wanted"]
    for face, copies, _, _ in rules:
        wanted[face] = max(wanted[face], copies)
    return style
