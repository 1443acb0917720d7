"""The search finds what is there to find, and finds it again."""

from collections import Counter
from dataclasses import replace
from itertools import count, product

import numpy as np
import pytest

from balance.resident_evil.bots.policy.book import Precedent, from_book, market_of
from balance.resident_evil.bots.policy.compile import compile_policy
from balance.resident_evil.bots.policy.strategy import BuyLine, Risk, Strategy, load_strategy
from balance.resident_evil.learning.search.arena import Ground, Problem
from balance.resident_evil.learning.search.evolution import evolve
from balance.resident_evil.learning.search.genome import Genome
from balance.resident_evil.simulator.simulate import prepare
from balance.runs.pools.backend import Threads
from benchmarks.book import exploit, with_a_flaw
from benchmarks.tables import bot, duel, in_own_mode, table, win_rate
from tests.resident_evil.setups import CATALOG, make_setup

COMPETE, CLEAR = in_own_mode("neophyte"), in_own_mode("neophyte", "clear")
MARKET = market_of(CATALOG, COMPETE.scenario)
ID = {card.name: card.id for card in MARKET.values()}
GENOME = Genome.of(prepare(COMPETE), load_strategy("expert"), span=30)


def test_a_search_repeats_for_its_seed_on_any_number_of_workers():
    def found(seed, workers):
        return evolve(Problem([COMPETE]), None, 800, seed, Threads(workers))

    assert found(1, 1) == found(1, 2) != found(2, 2)


def test_a_search_finds_a_planted_flaw():
    flawed = with_a_flaw(bot("expert", COMPETE))
    assert exploit(COMPETE, flawed, budget=16_000, games=1000).low > 0.70


def test_a_search_for_the_table_beats_its_first_guess():
    guess = GENOME.strategy(GENOME.first_guess())
    found = evolve(Problem([CLEAR]), None, 8_000, 1, Threads(2))
    assert win_rate(CLEAR, found, 1000).low > win_rate(CLEAR, guess, 1000).high


def test_a_search_for_the_table_tries_a_delicate_setting_in_ever_smaller_changes(monkeypatch):
    start, tried = from_book(CLEAR), []

    def scores(_, trials, seed):
        logs = np.log([[t.style["boss_worth"], t.style["fall_cost"]] for t in trials])
        tried.append(logs.std(axis=0))
        return -((logs[:, 0] - np.log(start.risk.boss_worth)) ** 2)

    monkeypatch.setattr(Ground, "scores", scores)
    evolve(Problem([CLEAR]), Precedent(start, MARKET.keys()), 10_000, 1, Threads(1))
    delicate, idle = tried[-1] / tried[0]
    assert delicate < idle / 2


def test_a_search_for_the_table_seldom_tries_none_or_two_of_a_card_bought_once(monkeypatch):
    once, thrice = BuyLine(card=ID["Hunting Bow"], copies=1), BuyLine(card=ID["Ammo x30"], copies=3)
    start = from_book(CLEAR).model_copy(update={"buy": (once, thrice)})
    changed = Counter()

    def scores(ground, trials, seed):
        for trial, wish in product(trials, start.buy):
            changed[wish] += trial.style["wanted"][ground.designs[wish.card]] != wish.copies
        return [0.0] * len(trials)

    monkeypatch.setattr(Ground, "scores", scores)
    evolve(Problem([CLEAR]), Precedent(start, MARKET.keys()), 2_000, 1, Threads(1))
    assert 0 < changed[once] < changed[thrice] / 2


def test_a_start_that_is_unlucky_in_the_first_heat_can_still_win_the_playoff(monkeypatch):
    start = from_book(CLEAR).model_copy(update={"trained_on": ""})
    heats = count()

    def scores(ground, trials, seed):
        if not trials[0].strict:
            return [float(trial.style["boss_worth"]) for trial in trials]
        is_start = (
            np.array([trial.style["boss_worth"] for trial in trials]) == start.risk.boss_worth
        )
        return is_start * (1.0 if next(heats) else -0.1)

    monkeypatch.setattr(Ground, "scores", scores)
    assert evolve(Problem([CLEAR]), Precedent(start, MARKET.keys()), 30_000, 1, Threads(1)) == start


def test_a_search_never_plays_a_seed_that_a_user_can_give(monkeypatch):
    seeds = set()
    monkeypatch.setattr(
        Ground, "scores", lambda _, trials, seed: seeds.add(seed) or [0.0] * len(trials)
    )
    for seed in (0, 1, 2**63 - 1):
        evolve(Problem([COMPETE]), None, 200, seed, Threads(1))
    assert len(seeds) == 3
    assert all(-(2**63) <= seed < 0 for seed in seeds)


def test_a_search_keeps_to_its_budget(monkeypatch):
    played = []
    monkeypatch.setattr(
        Ground, "scores", lambda _, trials, seed: [played.append(t.games) or 0.0 for t in trials]
    )
    evolve(Problem([COMPETE]), None, 5_000, 1, Threads(1))
    assert 4_800 <= sum(played) <= 5_000


@pytest.mark.parametrize(
    "setup",
    [COMPETE, make_setup(("expert",) * 4, mode="mercenary", teams="2v2", inventory="custom")],
    ids=["alone", "in teams"],
)
def test_the_stronger_side_scores_higher(setup):
    strong, weak = bot("expert", setup), bot("random", setup)
    ground = Ground(setup, {})
    trials = [ground.trial(strong, weak, 0, 40), ground.trial(weak, strong, 0, 40)]
    won, lost = ground.scores(trials, 1)
    assert won > 0.9 > 0.1 > lost


def test_a_settled_player_ignores_the_trials_rival():
    expert, other = bot("expert", COMPETE), bot("random", COMPETE)
    ground = Ground(COMPETE, {1: expert})
    trials = [ground.trial(expert, expert, 0, 20), ground.trial(expert, other, 0, 20)]
    assert len(set(ground.scores(trials, 1))) == 1


@pytest.mark.parametrize("setup", [COMPETE, CLEAR], ids=["compete", "clear"])
def test_a_strategy_survives_being_turned_into_genes(setup):
    strategy = from_book(setup).model_copy(update={"trained_on": ""})
    assert GENOME.strategy(GENOME.encode(Precedent(strategy, MARKET.keys()))) == strategy


def test_a_card_that_the_precedent_never_saw_is_given_a_chance():
    ammo_only = load_strategy("expert").model_copy(update={"buy": (BuyLine(card=ID["Ammo x30"]),)})

    def bought(market):
        return {w.card for w in GENOME.strategy(GENOME.encode(Precedent(ammo_only, market))).buy}

    assert bought(MARKET.keys()) == {ID["Ammo x30"]}
    assert bought(MARKET.keys() - {ID["Hunting Bow"]}) == {ID["Ammo x30"], ID["Hunting Bow"]}


def test_any_genes_make_a_valid_strategy():
    chance = np.random.default_rng(1)
    for _ in range(200):
        genes = GENOME.first_guess() + 8 * GENOME.spread * chance.standard_normal(len(GENOME.names))
        strategy = GENOME.strategy(genes)
        assert type(strategy).model_validate(strategy.model_dump()) == strategy


def test_a_search_tries_the_very_strategies_that_its_genes_stand_for():
    genome, ground = replace(GENOME, barred=frozenset({ID["Ammo x20"]})), Ground(CLEAR, {})
    noise = np.random.default_rng(1).standard_normal((30, len(genome.names)))
    rows = genome.first_guess() + 2 * genome.spread * noise
    for genes, style in zip(rows, genome.policies(rows, ground.designs), strict=True):
        expected = compile_policy(genome.strategy(genes), ground.designs)
        style["buys"][style["buy_count"] :] = 0
        assert style == expected


@pytest.mark.parametrize(("first", "last", "bought"), [(1, 200, True), (150, 200, False)])
def test_a_line_of_a_buy_list_holds_only_in_its_rounds(first, last, bought):
    expert = bot("expert", CLEAR)
    line = BuyLine(card=ID["First Aid Spray"], copies=1, from_round=first, until_round=last)
    rest = [wish for wish in expert.buy if wish.card != line.card]
    counts = table(CLEAR, [expert.model_copy(update={"buy": (line, *rest)})] * 2, 20)
    assert (line.card in counts["bought"]) == bought


def test_haste_makes_a_bot_explore_more_as_the_clock_runs_down():
    def explores_a_turn(haste, clock):
        expert = bot("expert", CLEAR)
        risk = expert.risk.model_copy(update={"haste": haste})
        seated = [expert.model_copy(update={"risk": risk})] * 2
        totals = table(replace(CLEAR, round_limit=clock), seated, 100)["totals"]
        return totals["explores"] / totals["turns"]

    assert explores_a_turn(0, 5) == explores_a_turn(0, 100)
    assert explores_a_turn(100, 5) > explores_a_turn(100, 100)


def test_equal_strategies_split_the_wins():
    even = duel(COMPETE, bot("expert", COMPETE), bot("expert", COMPETE), 2000)
    assert abs(even.value - 0.5) < 3 * (0.25 / 2000) ** 0.5


def test_a_search_keeps_the_settings_of_its_start_that_have_no_gene():
    start = Strategy(explore_from=25, trashes=False, stalls=False, risk=Risk(patience=7))
    found = evolve(Problem([COMPETE]), Precedent(start, MARKET.keys()), 200, 1, Threads(1))
    assert (found.explore_from, found.trashes, found.stalls) == (25, False, False)
    assert found.risk.patience == 7
    assert ID["Ammo x30"] in {wish.card for wish in found.buy}, "no list means buying by power"
