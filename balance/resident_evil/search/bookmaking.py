"""Rebuilds the expert's strategy book: `make strategies`.

Each scenario gets a search by the cross-entropy method. A strategy is a vector of genes; each
generation draws a population around the current mean, plays them all on the same fresh games, and
moves the mean toward the best. A short survey of every scenario comes first, and what it finds of
each card is pooled, to start the real searches from. The same seed gives the same book.
"""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balance.resident_evil.bots.strategies.strategy import (
    Risk,
    Strategy,
    Wish,
    load_strategy,
    write_style,
)
from balance.resident_evil.content.catalog import data_folder, load_catalog
from balance.resident_evil.content.schema import Card, Scenario
from balance.resident_evil.content.setup import PlayerSetup, Rulings, Setup, default_round_limit
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.kernel import kernel
from balance.resident_evil.lookup import is_plain_story
from balance.resident_evil.simulate import Prepared, prepare

Genes = NDArray[np.float64]

_SURVEY = 14
_GENERATIONS = 36
# The default sweep plays these, so they get a longer search.
_MAIN_JOB_GENERATIONS = 110
_POPULATION = 24
_ELITE = 8
_GAMES = 24
# Far from the seeds that users type, so that sweeps score the book on games it never saw.
_SEED = 2**62
_PLAYERS = 2
# Games are cut off this long after the clock, and scored as if they took this much longer again.
_OVERTIME = 20
_ROUNDS_PER_KILL = 0.4
_ROUNDS_PER_WIN = 6
# Each generation pulls the mean back a little, so that genes which change nothing don't drift.
_PULL = 0.03
_SETTINGS = ("standard", "horizon", "keep_gold", "keep_damage", "ammo_cover", "cards_per_action")
_RISKS = ("boss_worth", "kill_worth", "progress_worth", "health_worth", "fall_cost")
_SETTING_SPREAD = 0.35
_PRIORITY_SPREAD = 14.0
_COPIES_SPREAD = 1.3
_LAST_SPREAD = 0.6
_HEADER = (
    "# The expert's strategy for each scenario. Made by `make strategies`; see docs/bots.md.\n"
)


@dataclass(frozen=True)
class _Genome:
    """Each card has a priority and a number of copies; each setting, the log of a factor."""

    base: Strategy
    cards: list[Card]
    powers: list[int]

    @property
    def names(self) -> list[str]:
        genes = [f"{gene} {card.id}" for gene in ("priority", "copies") for card in self.cards]
        return [*genes, *_SETTINGS, *_RISKS]

    def start(self) -> tuple[Genes, Genes]:
        pairs = list(zip(self.cards, self.powers, strict=True))
        priorities = [min(power, 50) / 2 + card.cost / 2 for card, power in pairs]
        copies = [_first_guess_at_copies(card, power) for card, power in pairs]
        settings = len(_SETTINGS) + len(_RISKS)
        spreads = [_PRIORITY_SPREAD, _COPIES_SPREAD, _SETTING_SPREAD]
        sizes = [len(pairs), len(pairs), settings]
        return np.array([*priorities, *copies, *[0.0] * settings]), np.repeat(spreads, sizes)

    def strategy(self, genes: Genes) -> Strategy:
        priorities, copies, logs = np.split(genes, [len(self.cards), 2 * len(self.cards)])
        factors = dict(zip(_SETTINGS + _RISKS, np.exp(logs.clip(-2, 2)), strict=True))
        wishes = [
            Wish(card=self.cards[index].id, copies=round(copies[index]))
            for index in np.argsort(-priorities, kind="stable")
            if round(copies[index]) > 0
        ]

        def scaled(source: Strategy | Risk, names: Sequence[str]) -> dict[str, Any]:
            return {name: max(1, round(getattr(source, name) * factors[name])) for name in names}

        clear = self.base.clear.model_copy(update=scaled(self.base.clear, _RISKS))
        changes = {**scaled(self.base, _SETTINGS), "clear": clear, "buy": tuple(wishes)}
        return self.base.model_copy(update=changes)


def _first_guess_at_copies(card: Card, power: int) -> float:
    if card.kind == "ammo":
        return (power - 12) / 4
    return (power - 14) / 9 if card.kind == "weapon" else min(1.2, power / 25)


def _training_grounds(scenario: Scenario) -> list[Prepared]:
    """Its own rulebook's last Mansion every other generation, and the rest in turn."""
    catalog = load_catalog()
    roster = tuple(
        card.id
        for card in catalog.cards.values()
        if card.kind == "character" and card.box == scenario.rulebook
    )
    grounds = {}
    for mansion in {each.rulebook: each for each in catalog.mansions.values()}.values():
        clock = default_round_limit(mansion, _PLAYERS)
        normal, players = catalog.difficulties["normal"], (PlayerSetup(),) * _PLAYERS
        setup = Setup(
            catalog, mansion, scenario, normal, players, roster, "clear", clock, Rulings()
        )
        grounds[mansion.rulebook] = prepare(setup)
        grounds[mansion.rulebook].job.game.tables.rules.last_round = clock + _OVERTIME
    home = grounds.pop(scenario.rulebook)
    return [ground for away in grounds.values() for ground in (away, home)]


def _rounds_taken(ground: Prepared, strategy: Strategy, first: int) -> float:
    """Lower is better. Kills give credit to games that the boss survives."""
    job: Any = ground.job
    for style in job.mind.styles[:_PLAYERS]:
        write_style(style, strategy, "clear", ground.cards)
    job.tally = np.zeros((), job.tally.dtype)
    job.seed, job.first, job.count = _SEED, first, _GAMES
    kernel()(job)
    games = job.tally.lengths["games"]
    beaten = games[Ending.WIN] + games[Ending.LATE]
    failed = _GAMES - beaten.sum()
    penalty = job.game.tables.rules.last_round + _OVERTIME
    credit = _ROUNDS_PER_KILL * job.tally.kills * failed / _GAMES
    credit += _ROUNDS_PER_WIN * games[Ending.WIN].sum()
    return float(beaten @ np.arange(len(beaten)) + failed * penalty - credit) / _GAMES


def search(
    scenario: Scenario, generations: int, known: Mapping[str, float]
) -> tuple[Strategy, dict[str, float]]:
    """Starts from the genes `known`, and returns the strategy and the genes that it ends on."""
    grounds = _training_grounds(scenario)
    faces = grounds[0].job.game.tables.faces
    on_sale = [(card, faces[n]) for n, card in enumerate(grounds[0].cards, 1) if faces[n].in_market]
    genome = _Genome(
        load_strategy("expert"), [card for card, _ in on_sale], [face.power for _, face in on_sale]
    )
    guess, first_spread = genome.start()
    start = np.array(
        [known.get(name, gene) for name, gene in zip(genome.names, guess, strict=True)]
    )
    mean = start
    chance = np.random.default_rng(_SEED)
    weights = np.log(_ELITE + 0.5) - np.log(np.arange(1, _ELITE + 1))
    means = []
    for generation in range(generations):
        spread = first_spread * _LAST_SPREAD ** (generation / generations)
        noise = chance.standard_normal((_POPULATION // 2, len(mean))) * spread
        population = mean + np.concatenate([noise, -noise])
        ground, first = grounds[generation % len(grounds)], generation * _GAMES
        rounds = [_rounds_taken(ground, genome.strategy(genes), first) for genes in population]
        elite = population[np.argsort(rounds, kind="stable")[:_ELITE]]
        mean = np.average(elite, axis=0, weights=weights) + _PULL * (start - mean)
        means.append(mean)
    # The last third, averaged, is steadier than the last generation.
    final = np.mean(means[-(generations // 3 + 1) :], axis=0)
    return genome.strategy(final), dict(zip(genome.names, final.tolist(), strict=True))


def _survey(scenario: Scenario) -> dict[str, float]:
    return search(scenario, _SURVEY, {})[1]


def _pooled(surveys: list[dict[str, float]]) -> list[dict[str, float]]:
    """Each gene halfway between its own scenario's and its mean over all that have it."""
    found = defaultdict(list)
    for survey in surveys:
        for name, gene in survey.items():
            found[name].append(gene)
    return [{name: (gene + fmean(found[name])) / 2 for name, gene in s.items()} for s in surveys]


def _entry(scenario: Scenario, known: Mapping[str, float]) -> str:
    main_job = is_plain_story(scenario) and scenario.rulebook == "mercenaries"
    strategy, _ = search(scenario, _MAIN_JOB_GENERATIONS if main_job else _GENERATIONS, known)
    cards = load_catalog().cards
    risks = ", ".join(f"{name} = {getattr(strategy.clear, name)}" for name in _RISKS)
    wishes = [
        f'  {{ card = "{wish.card}", copies = {wish.copies} }},  # {cards[wish.card].name}'
        for wish in strategy.buy
    ]
    settings = [f"{name} = {getattr(strategy, name)}" for name in _SETTINGS]
    print(scenario.slug, file=sys.stderr)
    return "\n".join(
        [f"[{scenario.slug}]", *settings, f"clear = {{ {risks} }}", "buy = [", *wishes, "]\n"]
    )


def main() -> None:
    kernel().load()
    with ProcessPoolExecutor() as pool:
        scenarios = list(load_catalog().scenarios.values())
        entries = list(pool.map(_entry, scenarios, _pooled(list(pool.map(_survey, scenarios)))))
    (data_folder() / "strategies" / "book.toml").write_text("\n".join([_HEADER, *entries]), "utf-8")


if __name__ == "__main__":
    main()
