"""Strategies as vectors of numbers, which a search can nudge and average.

Each card on sale has a priority, a number of copies and a last round; each setting, a logarithm.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.resident_evil.bots.policy.book import Precedent
from balance.resident_evil.bots.policy.compile import compile_policy
from balance.resident_evil.bots.policy.strategy import ANY_NUMBER, BuyLine, Risk, Strategy
from balance.resident_evil.content.schema import Card
from balance.resident_evil.engine.limits import MAX_BUY_RULES, MAX_ROUNDS
from balance.resident_evil.simulator.simulate import Prepared

Genes = NDArray[np.float64]

CARD_GENES = ("priority", "copies", "until")
_SETTINGS = ("standard", "horizon", "keep_gold", "keep_damage", "ammo_cover", "cards_per_action")
_RISKS = (
    "boss_worth", "kill_worth", "decoration_worth", "progress_worth", "haste", "health_worth",
    "fall_cost", "infection_cost",
)  # fmt: skip
# A setting's gene is the logarithm of the setting plus its offset, so that it can reach 0.
_OFFSETS = {"progress_worth": 10, "haste": 30, "keep_gold": 20, "keep_damage": 20, "ammo_cover": 20}
_NUMBERS = _SETTINGS + _RISKS
_SETTING_OFFSETS = np.array([_OFFSETS.get(name, 0) for name in _NUMBERS])
_MOST = 9999
_LOWEST = np.array([0 if name in _OFFSETS else 1 for name in _NUMBERS])
_HIGHEST = np.array([99 if name == "cards_per_action" else _MOST for name in _NUMBERS])

# How far a gene usually has to move before it matters.
_PRIORITY_SPREAD = 12.0
_COPIES_SPREAD = 1.1
_UNTIL_SPREAD = 0.3
_SETTING_SPREAD = 0.35

# A card that is not bought stays near enough to be tried again.
_NO_COPIES = -0.3
_FEWEST_COPIES = -1.2
_MOST_COPIES = 9
_COPIES_ON_TRIAL = 2
# As parts of the clock. From `_ALWAYS` on, a card is bought until the game ends.
_SOONEST, _ALWAYS, _LATEST = 0.1, 0.8, 1.0
_PRIORITY_GAP = 6.0


class _Traits(NamedTuple):
    """A row for each strategy. Its cards are in the order of its list, and the unlisted last."""

    cards: NDArray[np.int_]
    copies: NDArray[np.int_]
    last_rounds: NDArray[np.int_]
    settings: NDArray[np.int_]


@dataclass(frozen=True)
class Genome:
    cards: Sequence[Card]
    powers: Sequence[int]
    # The rounds that a game is expected to take.
    span: int
    # It gives whatever no gene sets.
    base: Strategy
    # These keep their genes, so that searches with and without a bar try the same changes.
    barred: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls, prepared: Prepared, base: Strategy, span: int, barred: frozenset[str] = frozenset()
    ) -> "Genome":
        designs = prepared.job.game.tables.designs
        on_sale = [(c, designs[n]) for n, c in enumerate(prepared.cards, 1) if designs[n].in_market]
        cards, powers = [card for card, _ in on_sale], [int(design.power) for _, design in on_sale]
        return cls(cards, powers, span, base, barred)

    @property
    def names(self) -> list[str]:
        genes = [f"{gene} {card.id}" for gene in CARD_GENES for card in self.cards]
        return [*genes, *_NUMBERS]

    @cached_property
    def spread(self) -> Genes:
        return self._by_kind(_PRIORITY_SPREAD, _COPIES_SPREAD, _UNTIL_SPREAD, _SETTING_SPREAD)

    def _by_kind(self, priority: float, copies: float, until: float, setting: float) -> Genes:
        sizes = [len(self.cards)] * len(CARD_GENES) + [len(_NUMBERS)]
        return np.repeat([priority, copies, until, setting], sizes)

    def within_reach(self, genes: Genes) -> Genes:
        """Far outside these bounds, no nudge would change anything."""
        low = self._by_kind(-np.inf, _FEWEST_COPIES, _SOONEST, 0)
        high = self._by_kind(np.inf, _MOST_COPIES, _LATEST, math.log(_MOST))
        return genes.clip(low, high)

    def single_copies(self, genes: Genes) -> Genes:
        """1 at the copies of each card that is listed once, and 0 at every other gene."""
        return np.where(np.rint(genes) == 1, self._by_kind(0, 1, 0, 0), 0.0)

    def first_guess(self) -> Genes:
        """From the cards' costs and powers alone."""
        pairs = list(zip(self.cards, self.powers, strict=True))
        priorities = [min(power, 50) / 2 + card.cost / 2 for card, power in pairs]
        copies = [_guess_at_copies(card, power) for card, power in pairs]
        untils = [_ALWAYS + _UNTIL_SPREAD / 2] * len(pairs)
        return self.within_reach(np.array([*priorities, *copies, *untils, *_logs(self.base)]))

    def encode(self, precedent: Precedent) -> Genes:
        """Cards that the precedent never had the chance to buy start from the first guess."""
        guess = self.first_guess()
        priorities, copies, untils, logs = self._split(guess)
        position = {card.id: index for index, card in enumerate(self.cards)}
        wishes = _merged([wish for wish in precedent.strategy.buy if wish.card in position])
        # With no list, a strategy buys by power, as the guess does.
        passed_over = precedent.market if precedent.strategy.buy else ()
        copies[[card.id in passed_over for card in self.cards]] = _NO_COPIES
        listed = [position[wish.card] for wish in wishes]
        priorities[:] = _fitted_to_order(priorities, listed)
        for index, wish in zip(listed, wishes, strict=True):
            copies[index] = wish.copies
            if wish.until_round < _ALWAYS * self.span:
                untils[index] = wish.until_round / self.span
        logs[:] = _logs(precedent.strategy)
        return self.within_reach(guess)

    def buying_leaps(self, genes: Genes) -> Iterator[Mapping[str, float]]:
        """Each card moved to the head of the list; then dropped if listed, and listed if not."""
        priorities, copies, _, _ = self._split(genes)
        listed = np.rint(copies) > 0
        first = priorities.max(where=listed, initial=0) + _PRIORITY_GAP
        for card, is_listed in zip(self.cards, listed, strict=True):
            priority, number, until = (f"{gene} {card.id}" for gene in CARD_GENES)
            taken_up = {number: _COPIES_ON_TRIAL, until: _ALWAYS}
            yield {priority: first} | ({} if is_listed else taken_up)
            yield {number: _NO_COPIES} if is_listed else taken_up

    def strategy(self, genes: Genes) -> Strategy:
        traits = self._traits(genes[None])
        lines = zip(traits.cards[0], traits.copies[0], traits.last_rounds[0], strict=True)
        wishes = [
            BuyLine(card=self.cards[index].id, copies=int(copies), until_round=int(last_round))
            for index, copies, last_round in lines
            if copies > 0
        ]
        # An empty list would ask for one to be drawn up.
        wishes = wishes or [BuyLine(card=self.cards[0].id, copies=0)]
        values = dict(zip(_NUMBERS, traits.settings[0].tolist(), strict=True))
        risk = Risk(patience=self.base.risk.patience, **{n: values.pop(n) for n in _RISKS})
        return self.base.model_copy(update={**values, "risk": risk, "buy": tuple(wishes)})

    def policies(self, rows: Genes, designs: Mapping[str, int]) -> Any:
        """The `Style` of each row's strategy. One by one, they take as long as their trials."""
        traits = self._traits(rows)
        policies = np.repeat(
            compile_policy(self.base.model_copy(update={"buy": ()}), designs), len(rows)
        )
        for name, column in zip(_NUMBERS, traits.settings.T, strict=True):
            policies[name] = column
        listed = np.array([designs[card.id] for card in self.cards])[traits.cards]
        buys = policies["buys"][:, : listed.shape[1]]
        buys["design"], buys["copies"] = listed, traits.copies
        buys["from_round"], buys["until_round"] = 1, traits.last_rounds
        policies["buy_count"] = (traits.copies > 0).sum(axis=1)
        np.put_along_axis(policies["wanted"], listed, traits.copies, axis=1)
        return policies

    def _traits(self, rows: Genes) -> _Traits:
        priorities, copies, untils, logs = self._split(rows)
        allowed = [card.id not in self.barred for card in self.cards]
        counts = np.rint(copies).clip(0, ANY_NUMBER).astype(int) * allowed
        ranks = np.where(counts > 0, -priorities, np.inf)
        order = ranks.argsort(axis=1, kind="stable")[:, :MAX_BUY_RULES]
        rounds = np.where(untils >= _ALWAYS, MAX_ROUNDS, np.rint(untils * self.span).clip(1))
        settings = (np.rint(np.exp(logs)) - _SETTING_OFFSETS).clip(_LOWEST, _HIGHEST)
        return _Traits(
            order,
            np.take_along_axis(counts, order, axis=1),
            np.take_along_axis(rounds, order, axis=1).astype(int),
            settings.astype(int),
        )

    def _split(self, genes: Genes) -> list[Genes]:
        """Views of the genes, not copies."""
        return np.split(genes, len(self.cards) * np.arange(1, len(CARD_GENES) + 1), axis=-1)


def _guess_at_copies(card: Card, power: int) -> float:
    if card.kind == "ammo":
        return (power - 12) / 4
    return (power - 14) / 9 if card.kind == "weapon" else min(1.2, power / 25)


def _logs(strategy: Strategy) -> list[float]:
    values: Mapping[str, int] = vars(strategy) | vars(strategy.risk)
    return [gene_for(name, values[name]) for name in _NUMBERS]


def gene_for(setting: str, value: int) -> float:
    return math.log(max(1, value + _OFFSETS.get(setting, 0)))


def _merged(wishes: list[BuyLine]) -> list[BuyLine]:
    """A genome has one line for each card: its first, with the most copies of any."""
    lines: dict[str, BuyLine] = {}
    for wish in wishes:
        first = lines.setdefault(wish.card, wish)
        lines[wish.card] = first.model_copy(update={"copies": max(first.copies, wish.copies)})
    return list(lines.values())


def _fitted_to_order(guesses: Genes, order: list[int]) -> Genes:
    """Evenly spaced priorities for the cards in `order`; the rest keep their rank by guess."""
    if not order:
        return guesses
    spaced = _PRIORITY_GAP * np.arange(len(order), dtype=float)
    fitted = np.interp(guesses, np.sort(guesses[order]), spaced)
    fitted[order] = spaced[::-1]
    return fitted
