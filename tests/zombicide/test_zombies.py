"""The base game: activation, spawning and Necromancers."""

import pytest

from balance.zombicide.engine.board import add_spawn_tokens, make_noise
from balance.zombicide.engine.spawning import spawn_step
from balance.zombicide.engine.vocabulary import Ending, Level, Verb
from tests.zombicide.position import (
    ABOMINATION,
    BLANK,
    DOUBLE,
    FATTY,
    NECROMANCER,
    NECROMANCER_CARD,
    ONE_FATTY,
    ONE_WALKER,
    RUNNER,
    SPECTRAL,
    WALKER,
    WALKERS_ACT,
    Position,
)


def test_zombies_that_attack_do_not_move_and_overkill_may_fall_on_one():
    p = Position()
    ann, bob = p.survivor("s10"), p.survivor("s10")
    p.put("s10", *[WALKER] * 5)
    p.put("s11", FATTY)
    p.answers(*[ann.seat] * 5)
    p.activate()
    assert (p.is_alive(ann), bob.wounds) == (False, 0)
    assert (p.census(WALKER), p.census(FATTY)) == ({"s10": 5}, {"s10": 1})


@pytest.mark.parametrize(("start", "wounds"), [("s10", 2), ("s11", 1), ("s12", 0)])
def test_runners_act_twice(start, wounds):
    p = Position()
    ann = p.survivor("s10")
    p.put(start, RUNNER)
    p.activate()
    assert (ann.wounds, p.census(RUNNER)) == (wounds, {"s10": 1})


def test_sight_beats_noise_and_the_loudest_in_sight_beats_the_nearest():
    p = Position()
    p.survivor("s11"), p.survivor("d"), p.survivor("d")
    for _ in range(5):
        make_noise(p.game, p.at("s20"))
    p.put("s12", WALKER)
    p.put("s22", FATTY)
    p.activate()
    assert (p.census(WALKER), p.census(FATTY)) == ({"s13": 1}, {"s12": 1})
    p = Position()
    p.survivor("f")
    make_noise(p.game, p.at("s20")), make_noise(p.game, p.at("s20"))
    p.put("s12", WALKER)
    p.activate()
    assert p.census(WALKER) == {"s11": 1}


def test_with_no_open_path_they_walk_up_to_the_door():
    p = Position()
    p.survivor("c")
    p.put("s11", RUNNER)
    p.activate()
    assert p.census(RUNNER) == {"s10": 1}


def test_zombies_use_an_open_vault_door():
    p = Position()
    ann = p.survivor("violet vault", "axe")
    p.do(ann, Verb.OPEN_DOOR, "d")
    p.put("d", WALKER)
    p.activate()
    assert p.census(WALKER) == {"violet vault": 1}


def test_groups_split_evenly_type_by_type_but_the_abomination_does_not():
    p = Position()
    p.survivor("s10"), p.survivor("d")
    p.put("s12", WALKER, WALKER, WALKER, FATTY, ABOMINATION)
    p.answers("s13")
    p.activate()
    assert (p.census(WALKER), p.census(FATTY)) == ({"s11": 2, "s13": 2}, {"s11": 1, "s13": 1})
    assert p.census(ABOMINATION) == {"s13": 1}


def test_tied_routes_split_too_and_a_lack_of_figures_activates_nobody():
    p = Position()
    p.survivor("s14")
    p.put("s03", WALKER, WALKER, WALKER)
    p.board.reserve[WALKER] = 0
    p.activate()
    assert sorted(p.census(WALKER).values()) == [1, 2] and set(p.census(WALKER)) == {"s04", "s13"}


@pytest.mark.parametrize(
    ("level", "kind", "count"), [(0, WALKER, 1), (1, FATTY, 1), (2, WALKER, 4), (3, WALKER, 5)]
)
def test_a_card_is_read_at_the_danger_level(level, kind, count):
    p = Position()
    p.survivor("f", level=level)
    p.stack(ONE_WALKER, ONE_WALKER, ONE_WALKER)
    spawn_step(p.game)
    assert p.census(kind) == dict.fromkeys(("s20", "s03", "s28"), count)


def test_double_spawns_pass_clockwise_stack_and_wrap():
    p = Position()
    p.survivor("f")
    p.stack(DOUBLE, DOUBLE, DOUBLE, *[ONE_WALKER] * 3, DOUBLE, ONE_FATTY, ONE_FATTY)
    spawn_step(p.game)
    assert (p.census(WALKER), p.census(FATTY)) == ({"s28": 3}, {"s20": 2}) and p.used_everything()


def test_an_empty_zombie_deck_is_reshuffled():
    p = Position()
    p.survivor("f")
    p.stack(ONE_WALKER)
    spawn_step(p.game)
    assert sum(p.census(WALKER).values()) == 3


@pytest.mark.parametrize(("level", "zone"), [(Level.BLUE, "s15"), (Level.YELLOW, "s12")])
def test_extra_activations_start_at_yellow(level, zone):
    p = Position()
    p.survivor("s10", level=level)
    p.put("s15", WALKER, FATTY, SPECTRAL)
    p.stack(WALKERS_ACT)
    spawn_step(p.game)
    assert (p.census(WALKER), p.census(FATTY), p.census(SPECTRAL)) == ({zone: 1}, *[{"s15": 1}] * 2)


def test_running_out_of_figures_places_the_rest_and_activates_them_once():
    p = Position()
    p.survivor("s10")
    p.board.reserve[WALKER] = 1
    p.stack("8", BLANK, BLANK)
    spawn_step(p.game)
    assert p.census(WALKER) == {"s10": 1}


def test_a_second_abomination_activates_the_first():
    p = Position()
    p.survivor("s10")
    p.put("s13", ABOMINATION)
    p.stack("13_25", BLANK, BLANK)
    spawn_step(p.game)
    assert p.census(ABOMINATION) == {"s12": 1}


def test_a_necromancer_brings_a_token_and_his_next_card_moves_him():
    p = Position()
    p.survivor("f")
    p.stack(NECROMANCER_CARD, ONE_WALKER, NECROMANCER_CARD, BLANK)
    spawn_step(p.game)
    assert (p.census(WALKER), p.census(NECROMANCER)) == ({"s20": 1}, {"s10": 1})
    assert p.tokens() == {"s20": 2, "s03": 1, "s28": 1} and p.used_everything()


def _fleeing(zone, tokens=4):
    p = Position()
    p.put(zone, NECROMANCER)
    p.board.necromancer_token = p.at("s20")
    add_spawn_tokens(p.game, p.at("s20"), tokens - 3)
    return p


@pytest.mark.parametrize(("zone", "wounds", "ends"), [("s10", 0, "s12"), ("s11", 1, "s11")])
def test_he_flees_unless_a_survivor_is_in_his_zone(zone, wounds, ends):
    p = _fleeing("s11")
    ann = p.survivor(zone)
    p.activate()
    assert (ann.wounds, p.census(NECROMANCER)) == (wounds, {ends: 1})


@pytest.mark.parametrize(("tokens", "ending"), [(5, Ending.NOT_YET), (6, Ending.OVERRUN)])
def test_he_escapes_past_a_survivor_and_with_six_tokens_that_loses(tokens, ending):
    p = _fleeing("s03", tokens)
    ann = p.survivor("s03")
    p.activate()
    assert (p.census(NECROMANCER), ann.wounds, p.board.ending) == ({}, 0, ending)
    assert sum(p.tokens().values()) == tokens


def test_he_leaves_at_once_if_every_token_is_in_his_zone():
    p = _fleeing("s20")
    p.survivor("f")
    add_spawn_tokens(p.game, p.at("s03"), -1), add_spawn_tokens(p.game, p.at("s28"), -1)
    p.activate()
    assert p.census(NECROMANCER) == {}


def test_killing_him_removes_any_one_token():
    p = _fleeing("s11")
    p.answers("s28")
    p.attack(p.survivor("s11", "axe"), "s11", 4)
    assert p.tokens() == {"s20": 2, "s03": 1}


def test_a_necromancer_in_a_new_building_leaves_his_token_in_the_room():
    p = Position()
    p.stack(NECROMANCER_CARD, ONE_WALKER)
    p.do(p.survivor("s20", "axe"), Verb.OPEN_DOOR, "g")
    assert p.census(NECROMANCER) == p.census(WALKER) == {"g": 1}
    assert p.tokens()["g"] == 1 and p.used_everything()


def test_an_open_path_beats_a_shorter_one_through_a_closed_door():
    p = Position(quest={"open_doors": [[[1, 5], [1, 6]], [[0, 2], [0, 3]]]})
    p.survivor("a")
    p.put("s11", WALKER)
    p.activate()
    assert p.census(WALKER) == {"s12": 1}


def test_a_runner_whose_victim_died_moves_on_with_its_second_action():
    p = Position()
    ann, _ = p.survivor("s10"), p.survivor("s13")
    ann.wounds = 2
    p.put("s10", RUNNER, WALKER)
    p.activate()
    assert (p.census(RUNNER), p.census(WALKER)) == ({"s11": 1}, {"s10": 1})


@pytest.mark.parametrize(("card", "fatty", "runner"), [("39", "s14", "s15"), ("40", "s15", "s13")])
def test_fatties_and_runners_have_extra_activations_of_their_own(card, fatty, runner):
    p = Position()
    p.survivor("s10", level=Level.YELLOW)
    p.put("s15", FATTY, RUNNER)
    p.stack(card, "37_38", "37_38")
    spawn_step(p.game)
    assert (p.census(FATTY), p.census(RUNNER)) == ({fatty: 1}, {runner: 1})
