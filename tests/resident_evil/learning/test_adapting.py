"""The shipped model, and the searches that adapt it."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import balance
from balance.resident_evil.house_rules.overlay import applied
from balance.resident_evil.learning import model, plans, training
from balance.resident_evil.learning.adapting import Search, needs_no_adapting, unadapted
from balance.resident_evil.learning.home import main_setups
from balance.resident_evil.learning.plans import Races
from balance.resident_evil.learning.practice import Batch, Practice, Problem
from benchmarks.tables import table, win_rate
from scripts.train_model import train
from tests.resident_evil.setups import CATALOG, make_setup

pytestmark = pytest.mark.usefixtures("own_strategy_cache")

NEOPHYTE = make_setup()
RIFLE = "mercenaries/WE-047"
UNTIL_NEXT_TURN = "\n    store(this)\n    when next_turn:\n        draw(2)\n        discard(this)"


def changed(card, **fields):
    return make_setup(catalog=applied(CATALOG, {"card": {card: fields}}))


def search(setup=NEOPHYTE, budget=256, seed=1, workers=1, on_games=lambda _: None, **options):
    (found,) = Search([Problem(setup)], budget, seed, **options).run(workers, on_games)
    return found


def emptied(folder):
    for path in folder.iterdir():
        path.unlink()


def test_the_main_job_is_what_the_model_was_adapted_to():
    plan = balance.sweep(dry_run=True)
    assert [cell.setup.resolved() for cell in plan.grid.cells] == main_setups(CATALOG)
    assert plan.search_games == 0


def test_a_new_name_needs_no_adapting_and_any_other_change_does():
    assert needs_no_adapting(changed(RIFLE, name="Long Gun"))
    assert not needs_no_adapting(changed(RIFLE, cost=10))
    assert not needs_no_adapting(replace(NEOPHYTE, round_limit=29))
    assert not needs_no_adapting(make_setup(goal="compete"))


def test_a_search_from_nothing_learns_to_win():
    setup = replace(make_setup(difficulty="easy"), round_limit=26)
    before, after = (search(setup, budget, from_scratch=True) for budget in (64, 5_000))
    assert win_rate(setup, before, 500).high < 0.3 < 0.6 < win_rate(setup, after, 500).low


def test_a_search_depends_on_its_seed_and_not_on_the_workers(own_strategy_cache):
    found = []
    for seed, workers in [(1, 1), (1, 2), (2, 2)]:
        found.append(search(budget=1_500, seed=seed, workers=workers, from_scratch=True))
        emptied(own_strategy_cache)
    assert found[0] == found[1] != found[2]


def test_a_stopped_search_goes_on_to_the_same_end(own_strategy_cache, monkeypatch):
    monkeypatch.setattr(training, "_SECONDS_BETWEEN_SAVES", -1)
    options, told = {"budget": 1_280, "from_scratch": True}, []
    whole = search(**options)
    emptied(own_strategy_cache)

    def stop(games):
        if games > 640:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(on_games=stop, **options)
    assert search(on_games=told.append, **options) == whole
    assert told[0] > 640
    assert [path.suffix for path in own_strategy_cache.iterdir()] == [".strategies"]


def test_a_search_is_cached_by_content(own_strategy_cache):
    def plays(setup):
        told = []
        search(setup, on_games=told.append)
        return bool(told)

    setups = NEOPHYTE, changed(RIFLE, name="Long Gun"), changed(RIFLE, cost=10)
    assert list(map(plays, setups)) == [True, False, True]
    for path in own_strategy_cache.iterdir():
        path.write_bytes(b"damaged")
    assert plays(NEOPHYTE)


def test_a_search_that_makes_things_worse_is_not_kept(monkeypatch):
    monkeypatch.setattr(training, "_RATE", -0.03)
    found = search(budget=1_500)
    assert found.weights == unadapted(NEOPHYTE).weights
    assert found.trained_on.endswith("did not improve")


@pytest.mark.parametrize("count", [1, 7, 96, 100, 500])
def test_the_cells_of_a_grid_get_equal_effort(count):
    grid = Search([Problem(NEOPHYTE)] * count, 10_000, 1)
    batches = Counter(map(grid._order(grid.games), range(training.batch_count(grid.games))))
    assert len(batches) == count
    assert max(batches.values()) <= 1.02 * min(batches.values())


def test_a_bargain_is_taken_up_unless_it_is_barred():
    setup = changed(RIFLE, cost=20, ammo=0)
    problems = [Problem(setup), Problem(setup, barred=frozenset({RIFLE}))]
    free, barred = Search(problems, 500, 1).run(1, lambda _: None)
    assert table(setup, [free] * 2, 100)["bought"][RIFLE] > 200
    assert RIFLE not in table(setup, [barred] * 2, 100)["bought"]


def with_a_card(**fields):
    """In every starting deck, and on sale."""
    card = "mercenaries/AC-043"
    blank = dict.fromkeys(CATALOG.cards[card].icons.model_dump(), 0)
    fields["icons"] = blank | fields.get("icons", {})
    catalog = applied(CATALOG, {"card": {card: {"cost": 30, "effect": ""} | fields}})
    setup = make_setup(catalog=catalog)
    assert card in catalog.market(setup.scenario)
    return replace(setup, players=tuple(replace(each, gift=card) for each in setup.players))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            {"icons": {"cards": 2, "actions": 1, "gold": 10}},
            {"effect": "when played:\n    draw(2)\n    actions(1)\n    gold(10)"},
        ),
        (
            {"effect": "when played:\n    gold(20)\n    ammo(20)"},
            {"effect": "when played:\n    ammo(10)\n    gold(20)\n    ammo(10)"},
        ),
        (
            {"icons": {"cards": 1, "actions": 1}, "effect": f"when played:{UNTIL_NEXT_TURN}"},
            {"effect": f"when played:\n    draw(1)\n    actions(1){UNTIL_NEXT_TURN}"},
        ),
    ],
)
def test_two_cards_that_do_the_same_get_the_same_result(one, other):
    setups = with_a_card(**one), with_a_card(**other)
    assert Practice(Problem(setups[0])).traits == Practice(Problem(setups[1])).traits
    first, second = (table(setup, [unadapted(setup)] * 2, 1_000) for setup in setups)
    assert first["ending"]["win"] == pytest.approx(second["ending"]["win"], abs=30)
    assert first["totals"]["turns"] == pytest.approx(second["totals"]["turns"], rel=0.03)


@pytest.mark.parametrize("verb", ["store", "set_aside"])
def test_a_card_that_puts_itself_by_is_not_taken_for_lost(verb):
    effect = "when played:" + UNTIL_NEXT_TURN.replace("store", verb)
    helped = replace(with_a_card(icons={"cards": 1, "actions": 1}, effect=effect), round_limit=21)
    plain = replace(NEOPHYTE, round_limit=21)
    with_it, without = (win_rate(setup, unadapted(setup), 500) for setup in (helped, plain))
    assert with_it.low > without.high


def test_the_model_is_made_the_same_each_time(tmp_path):
    for workers in (1, 2):
        train(tmp_path / f"{workers}.npz", seed=3, games=128, workers=workers, surveyed=2)
    one, other = (dict(np.load(tmp_path / f"{workers}.npz")) for workers in (1, 2))
    assert all((one[name] == other[name]).all() for name in one)


def test_a_long_mercenary_game_is_practised_to_its_end():
    setup = replace(make_setup(mode="mercenary", inventory="custom"), round_limit=90)
    expert = unadapted(setup)
    assert Practice(Problem(setup)).rewards(expert, expert, Batch(1, 0, 40)).max() > 0.9


def raced(setups, weights, games):
    practices = [Practice(Problem(setup)) for setup in setups]
    with training.threads(1) as pool:
        races = Races(practices, weights, Batch(1, 0, games), pool, lambda _: None, 0)
        plan = races.best_plan()
    return [practice.with_plan(plan).strategy(weights) for practice in practices], races.played


def test_a_race_drops_a_useless_card_wherever_it_is_sold(monkeypatch):
    """The model is made to crave a weapon that deals nothing, which can only clog a deck."""
    setup = changed(RIFLE, cost=30, ammo=0, damage=0, effect="")
    setups = [replace(setup, round_limit=clock) for clock in (24, 26)]
    forward = model.forward

    def craving(weights, given, network):
        at = forward(weights, given, network)
        network.buying[slot].bias, network.buying[slot].per_copy = 9, 0
        network.buying[slot].hidden = network.buying[slot].if_owned = 0
        return at

    slot = [card.id for card in Practice(Problem(setup)).cards].index(RIFLE)
    monkeypatch.setattr(model, "forward", craving)
    assert table(setup, [unadapted(setup)] * 2, 50)["bought"][RIFLE] > 100
    strategies, played = raced(setups, model.shipped_model().weights, 16_000)
    for each, strategy in zip(setups, strategies, strict=True):
        assert RIFLE not in table(each, [strategy] * 2, 50)["bought"]
    assert played <= 16_000 / 2


def test_too_few_games_start_no_race():
    strategies, played = raced([NEOPHYTE], model.shipped_model().weights, 2_000)
    assert (strategies[0].weights, played) == (unadapted(NEOPHYTE).weights, 0)


def test_a_search_stopped_in_its_races_goes_on_to_the_same_end(own_strategy_cache, monkeypatch):
    monkeypatch.setattr(plans, "_LEAST_GAMES", 1)
    problems = [Problem(NEOPHYTE), Problem(make_setup(scenario="control"))]
    whole, told = Search(problems, 1_000, 1).run(1, lambda _: None), []
    emptied(own_strategy_cache)

    def stop(games):
        if own_strategy_cache.exists() and any(own_strategy_cache.iterdir()):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Search(problems, 1_000, 1).run(1, stop)
    assert Search(problems, 1_000, 1).run(2, told.append) == whole
    assert 30 < told[0] <= told[-1] == 2_000
    assert told == sorted(told)
