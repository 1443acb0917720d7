"""The search alone, on made-up responses whose best answer is known."""

import numpy as np
import pytest
from scipy.special import expit

from balance.commands.tune.details import Parameter, Reading, Target, Trial
from balance.commands.tune.passes import Passes, is_on_sale
from balance.stats.intervals import rate

HEALTH = Parameter("health", 80, list(range(60, 125, 5)), 5)
GAMES = 40_000


def searched(parameters, truth, goals, seed=0):
    """`truth` gives a candidate's rate for each target."""
    passes = Passes(parameters, goals, {"rate"}, seed=seed)

    def measure(candidates, number):
        luck = np.random.default_rng([seed, number]).random(GAMES * len(goals) // len(candidates))

        def reading(values, target, level):
            found = rate(int((luck < level).sum()), len(luck))
            return Reading(*found, target.value) if is_on_sale(target, parameters, values) else None

        return [
            Trial(
                v,
                len(luck),
                [reading(v, *pair) for pair in zip(goals[0], levels, strict=True)],
                number,
            )
            for v in candidates
            for levels in [np.atleast_1d(truth(*v))]
        ]

    passes.run(measure)
    return passes


def chosen(parameters, truth, target, seed=0):
    return list(searched(parameters, truth, [[Target("rate", target, 0.03)]], seed).best()[0])


def stairs(health):
    return 1 - 0.05 * -(-health // 10)


@pytest.mark.parametrize(("known", "nearest"), [(65, 70), (80, 80), (100, 95), (120, 115)])
def test_it_takes_the_end_of_the_right_stair_that_is_nearest_the_start(known, nearest):
    answers = [chosen([HEALTH], stairs, stairs(known), seed) for seed in range(50)]
    assert answers == [[nearest]] * 50


def test_it_assumes_no_slope():
    assert chosen([HEALTH], lambda health: 0.7 if health == 110 else 0.4, 0.7) == [110]


def test_a_number_that_does_nothing_is_left_alone():
    idle = Parameter("idle", 30, list(range(0, 130, 10)), 10)
    assert chosen([HEALTH], lambda health: 0.4, 0.9) == [80]
    answers = [chosen([HEALTH, idle], lambda h, _: stairs(h), 0.5, seed) for seed in range(20)]
    assert answers == [[95, 30]] * 20


def test_a_game_within_the_margin_is_left_alone_though_another_is_nearer():
    assert chosen([HEALTH], lambda health: 0.52 - (health - 80) / 250, 0.5) == [80]


def rivals(flaws):
    """Eight characters, each with a health and a level. 10 health is worth 2.5 points."""
    names = "ABCDEFGH"
    parameters = [
        parameter
        for name in names
        for parameter in (
            Parameter(
                f"{name}.health", 100, list(range(40, 170, 10)), 10, subject=name, strengthens=1
            ),
            Parameter(f"{name}.level", 4, list(range(20)), 1, subject=name, strengthens=-1),
        )
    ]

    def shares(*values):
        strength = np.add(flaws, np.reshape(values, (8, 2)) @ [0.01, -0.01])
        return (expit(np.subtract.outer(strength, strength)).sum(1) - 0.5) / 7

    return parameters, shares, [[Target("rate", 0.5, 0.03, subject=name) for name in names]]


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_flaw_is_found_and_undone(seed):
    parameters, shares, goals = rivals([0, 0, 0.4, 0, 0, 0, 0, 0])
    (best,) = searched(parameters, shares, goals, seed).best()
    changed = {p.axis: value for p, value in zip(parameters, best, strict=True) if value != p.start}
    assert changed in ({"C.health": 60}, {"C.health": 70})


def test_a_fair_game_is_not_changed():
    parameters, shares, goals = rivals([0.05, -0.05] * 4)
    assert searched(parameters, shares, goals).best() == [tuple(p.start for p in parameters)]


@pytest.mark.parametrize("seed", range(3))
def test_many_flaws_are_all_brought_within_the_margin(seed):
    parameters, shares, goals = rivals([0.5, 0.1, 0.1, 0, -0.1, -0.2, -0.2, -0.4])
    (best,) = searched(parameters, shares, goals, seed).best()
    assert abs(shares(*best) - 0.5).max() < 0.03


@pytest.mark.parametrize("seed", range(3))
def test_a_curve_meets_each_step_and_never_eases_a_number(seed):
    parameters = [
        Parameter("health", 0, list(range(-20, 45, 5)), 5),
        Parameter("damage", 0, list(range(-10, 50, 10)), 10),
        Parameter("effects", 1, [0, 1, 2], 1),
    ]

    def wins(health, damage, effects):
        return expit(4 - health / 8 - damage / 23 - effects / 5 - health * damage / 2000)

    wanted = [0.9, 0.7, 0.5, 0.25]
    steps = searched(parameters, wins, [[Target("rate", v, 0.03)] for v in wanted], seed).best()
    assert [wins(*step) for step in steps] == pytest.approx(wanted, abs=0.03)
    assert (np.diff(steps, axis=0) >= 0).all()


def test_piles_that_nobody_buys_are_swapped_for_some_that_they_do():
    names = [f"pile {n}" for n in range(20)]
    parameters = [Parameter(n, int(k < 12), [0, 1], 1, "pile", n) for k, n in enumerate(names)]
    dead = {1, 5, 12, 13, 14, 17}
    goal = [Target("rate", 0.5, 0.1, subject=name, leeway=0) for name in names]
    bought = [0.05 if n in dead else 0.8 for n in range(20)]
    (best,) = searched(parameters, lambda *_: bought, [goal]).best()
    assert sum(best) == 12 and not any(best[n] for n in dead) and sum(best[:12]) == 10


def test_a_dead_card_is_made_cheaper_even_if_a_higher_cost_would_get_it_bought():
    costs = [Parameter(n, 50, list(range(0, 160, 10)), 10, "number", n, -1) for n in "AB"]
    goal = [Target("rate", 0.5, 0.1, subject=name, leeway=0) for name in "AB"]

    def bought(a, b):
        return [0.9 if a > 50 or a <= 20 else 0.1, 0.8]

    assert searched(costs, bought, [goal]).best() == [(20, 50)]


def test_set_ups_are_ranked_by_nearness():
    rates = np.random.default_rng(0).permutation(np.linspace(0, 1, 21))
    choice = Parameter("set-up", 0, list(range(21)), 1, "set-up")
    ranked = searched([choice], lambda n: rates[n], [[Target("rate", 0.61, 0.03)]]).ranked()
    assert [rates[n] for (n,) in ranked[:2]] == pytest.approx([0.6, 0.65])
