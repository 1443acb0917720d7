"""Compiles a strategy to the `Policy` record that the bots read."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from balance.compiled.records import dtype_of
from balance.resident_evil.bots.policy.strategy import (
    ANY_NUMBER,
    BuyLine,
    LearnedStrategy,
    Strategy,
    unpack_weights,
)
from balance.resident_evil.bots.records import Policy
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.limits import MAX_BUY_RULES
from balance.resident_evil.engine.tables import Tables

_COPIES_OF_AN_ACTION = 1
_LEAST_POWER_TO_BUY = 16
_POLICY = dtype_of(Policy)


def with_buy_list(strategy: Strategy, cards: Sequence[Card], tables: Tables) -> Strategy:
    """For a strategy that has none: the market's strong cards, strongest first."""
    if strategy.buy or strategy.random or isinstance(strategy, LearnedStrategy):
        return strategy
    powers = {
        card.id: int(tables.designs[design].power)
        for design, card in enumerate(cards, start=1)
        if tables.designs[design].in_market and card.kind != "item"
        if strategy.buys_actions or card.kind != "action"
    }
    ranked = sorted(
        (c for c in powers if powers[c] >= _LEAST_POWER_TO_BUY), key=lambda c: -powers[c]
    )
    actions = {card.id for card in cards if card.kind == "action"}
    buy_lines = [
        BuyLine(card=c, copies=_COPIES_OF_AN_ACTION if c in actions else ANY_NUMBER) for c in ranked
    ]
    return strategy.model_copy(update={"buy": tuple(buy_lines[:MAX_BUY_RULES])})


def design_numbers(cards: Sequence[Card]) -> dict[str, int]:
    return {card.id: design for design, card in enumerate(cards, start=1)}


def set_network(bot: Any, number: int, weights: Any) -> None:
    bot.networks[number : number + 1].view(np.int16)[: len(weights)] = weights


def set_policies(bot: Any, strategies: Sequence[Strategy], designs: Mapping[str, int]) -> None:
    networks = [each.weights for each in strategies if isinstance(each, LearnedStrategy)]
    for player, strategy in enumerate(strategies):
        bot.policies[player] = compile_policy(strategy, designs)
        if isinstance(strategy, LearnedStrategy):
            policy = bot.policies[player]
            policy.learned, policy.network = True, networks.index(strategy.weights)
            set_network(bot, policy.network, unpack_weights(strategy.weights))


def compile_policy(strategy: Strategy, designs: Mapping[str, int]) -> Any:
    """A `Policy`. Lines of the buy list whose card is not in this game are left out."""
    policy: Any = np.zeros((), _POLICY)
    for name, value in (vars(strategy) | vars(strategy.risk)).items():
        if name in _POLICY.names:  # type: ignore[operator]
            policy[name] = value
    rules = [
        (designs[buy_line.card], buy_line.copies, buy_line.from_round, buy_line.until_round)
        for buy_line in strategy.buy
        if buy_line.card in designs
    ]
    policy["buy_count"] = len(rules)
    policy["buys"][: len(rules)] = rules
    wanted = policy["wanted"]
    for design, copies, _, _ in rules:
        wanted[design] = max(wanted[design], copies)
    return policy
