"""A search crosses to a better plan that no small step leads to."""

import numpy as np
import pytest

from balance.resident_evil.bots.policy.book import Precedent, from_book, market_of
from balance.resident_evil.learning.search.arena import Ground, Problem
from balance.resident_evil.learning.search.evolution import evolve
from balance.resident_evil.learning.search.genome import Genome
from balance.resident_evil.learning.search.leaps import Races, after
from balance.resident_evil.simulator.simulate import prepare
from balance.runs.pools.backend import Threads
from benchmarks.tables import in_own_mode
from tests.resident_evil.setups import CATALOG

CLEAR = in_own_mode("neophyte", "clear")
START = Precedent(
    from_book(CLEAR).model_copy(update={"standard": 5}), market_of(CATALOG, CLEAR.scenario).keys()
)
GENOME = Genome.of(prepare(CLEAR), START.strategy, span=30)
LEADER = GENOME.encode(START)


def winners(generations, edges):
    races = Races(GENOME, generations, np.random.default_rng(1))
    leaps = [races.winner(edges(races.entries(LEADER, 96))) for _ in range(generations)]
    return [after(leap, LEADER) for leap in leaps if not np.isnan(leap).all()]


def test_a_race_finds_a_leap_whose_gain_one_trial_would_not_show():
    luck, gene = np.random.default_rng(2), GENOME.names.index("standard")

    def edges(rows):
        return 0.8 * np.isclose(rows[:, gene], np.log(16)) + luck.standard_normal(len(rows))

    (winner,) = winners(100, edges)
    assert GENOME.strategy(winner).standard == 16


def test_a_leader_that_every_leap_harms_stays_as_it_is():
    assert not winners(200, lambda rows: -1.0 * (rows != LEADER).any(axis=1))


def test_a_search_too_short_for_a_whole_race_tries_no_leap():
    assert (Races(GENOME, 79, np.random.default_rng(1)).entries(LEADER, 96) == LEADER).all()


def test_any_card_can_leap_to_the_head_of_the_list_and_onto_it_or_off_it():
    def bought(leap):
        genes = dict(zip(GENOME.names, LEADER, strict=True)) | leap
        return [wish.card for wish in GENOME.strategy(np.array(list(genes.values()))).buy]

    lists = [bought(leap) for leap in GENOME.buying_leaps(LEADER)]
    assert {cards[0] for cards in lists} == START.market
    assert {card for cards in lists for card in set(cards) ^ set(bought({}))} == START.market


@pytest.mark.parametrize(("budget", "crosses"), [(20_000, False), (30_000, True)])
def test_a_long_search_crosses_a_valley_within_its_budget(monkeypatch, budget, crosses):
    played = []

    def scores(_, trials, seed):
        played.extend(trial.games for trial in trials)
        standards = np.array([trial.style["standard"] for trial in trials])
        return np.where(standards >= 35, 1, -abs(standards - 5) / 30).tolist()

    monkeypatch.setattr(Ground, "scores", scores)
    found = evolve(Problem([CLEAR]), START, budget, 1, Threads(1))
    assert (found.standard >= 35) == crosses
    assert sum(played) <= budget
