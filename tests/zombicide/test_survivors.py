"""The base game: the board, and all that Survivors do but fight."""

import pytest

from balance.zombicide.content.catalog import make_setup
from balance.zombicide.engine import actions, rounds
from balance.zombicide.engine.board import danger_level
from balance.zombicide.engine.ending import check_victory
from balance.zombicide.engine.state import push
from balance.zombicide.engine.survivors import equip, gain_xp, wound
from balance.zombicide.engine.vocabulary import BODY, Ending, Feat, Level, Secret, Skill, Use, Verb
from tests.zombicide.position import (
    BLANK,
    DOUBLE,
    FATTY,
    NECROMANCER,
    ONE_FATTY,
    ONE_WALKER,
    RUNNER,
    WALKER,
    Position,
    dealt,
)


def test_sight_runs_down_streets_and_one_room_into_a_building():
    p = Position()
    assert p.named(p.zone("s10").sight) == {"s10", "s11", "s12", "s13", "s14", "s15", "d", "s20"}
    assert p.named(p.zone("d").sight) == {"d", "e", "s15", "s14", "s13", "s12", "s11", "s10"}
    assert p.named(p.zone("f").sight) == {"f", "e"}
    assert p.named(p.zone("s10").within[2]) == {"s10", "s11", "s12", "s20"}


def test_moves_are_orthogonal_and_stop_at_walls_and_doors():
    p = Position()
    ann = p.survivor("s10")
    assert {zone for zone in p.names if p.can(ann, Verb.MOVE, zone)} == {"s11", "s20"}


@pytest.mark.parametrize(
    ("skills", "left"), [((), 0), ((Skill.SLIPPERY,), 2), ((Skill.FREE_MOVE,), 1)]
)
def test_leaving_costs_an_action_for_each_zombie(skills, left):
    p = Position()
    ann = p.survivor("s10", skills=skills)
    p.put("s10", WALKER, FATTY)
    p.do(ann, Verb.MOVE, "s11")
    assert ann.actions == left


def test_three_zombies_pin_a_survivor_and_the_engine_refuses_the_move():
    p = Position()
    ann = p.survivor("s10")
    p.put("s10", WALKER, WALKER, WALKER)
    assert not p.can(ann, Verb.MOVE, "s11")
    actions.perform(p.game, ann, p.game.action)
    assert p.game.illegal and p.where(ann) == "s10"


def test_an_answer_that_is_no_option_stops_the_game():
    p = Position()
    p.survivor("s10"), p.survivor("s10")
    p.put("s10", WALKER)
    p.answers(5)
    rounds.activation_step(p.game)
    assert p.game.illegal


@pytest.mark.parametrize(("offered", "slot"), [(False, 0), (True, BODY)])
def test_a_layout_cannot_conjure_a_card_or_wear_an_axe(offered, slot):
    p = Position()
    ann, axe = p.survivor("s10"), p.card("axe")
    if offered:
        push(p.game.offered, axe)
    p.game.own_layout.slots[:] = 0
    p.game.own_layout.slots[slot] = axe
    equip(p.game, ann, p.game.own_layout)
    assert p.game.illegal


def test_searching_is_once_a_turn_in_a_room_without_zombies():
    p = Position()
    p.put("f", WALKER)
    for zone in ("s10", "f", "violet vault"):
        assert not p.can(p.survivor(zone), Verb.SEARCH)
    ann = p.survivor("d")
    p.stack_equipment("axe", "sword")
    p.do(ann, Verb.SEARCH)
    assert p.cards_of(ann) == ["axe"] and not p.can(ann, Verb.SEARCH)


def test_a_torch_draws_two_unless_an_ambush_ends_the_search():
    p = Position()
    ann, bob = p.survivor("d", "torch"), p.survivor("e", "torch")
    p.stack_equipment("axe", "sword", "aaahh", "crossbow")
    p.do(ann, Verb.SEARCH)
    p.do(bob, Verb.SEARCH)
    assert (p.cards_of(ann), p.cards_of(bob)) == (["axe", "sword", "torch"], ["torch"])
    assert p.census(WALKER) == {"e": 1}


def test_the_deck_is_rebuilt_without_starting_or_vault_cards_and_food_gives_xp():
    p = Position()
    ann = p.survivor("d", "hammer", "inferno", "axe")
    p.stack_equipment()
    for slot in (0, 1, 3):
        p.do(ann, Verb.DISCARD, means=slot)
    p.do(ann, Verb.SEARCH)
    assert p.cards_of(ann) == ["axe"] and p.game.hidden.equipment.face_down.count == 0
    bob = p.survivor("d", "apples")
    p.do(bob, Verb.DISCARD, means=0)
    assert (bob.xp, bob.actions) == (1, 3)


def test_a_trade_needs_the_same_zone_and_costs_one_action():
    p = Position()
    ann, bob, far = p.survivor("d", "axe", "sword"), p.survivor("d"), p.survivor("e")
    assert not p.can(ann, Verb.TRADE, target=far.seat)
    p.game.bot.gift = ann.gear.slots[0]
    p.do(ann, Verb.TRADE, target=bob.seat)
    assert (p.cards_of(ann), p.cards_of(bob), ann.actions) == (["sword"], ["axe"], 2)


def test_a_door_needs_its_roll_and_each_try_is_noisy():
    p = Position()
    ann = p.survivor("s10", "short-sword", "short-bow")
    assert not p.can(ann, Verb.OPEN_DOOR, "a", 1)
    p.stack(ONE_WALKER, BLANK, ONE_FATTY)
    p.dice(3, 4)
    p.do(ann, Verb.OPEN_DOOR, "a")
    assert not p.can(ann, Verb.MOVE, "a")
    p.do(ann, Verb.OPEN_DOOR, "a")
    assert p.can(ann, Verb.MOVE, "a") and "a" in p.named(p.zone("s20").sight)
    assert (p.census(WALKER), p.census(FATTY), p.zone("s10").noise) == ({"a": 1}, {"c": 1}, 2)


def test_a_one_room_building_draws_its_own_double_spawn():
    p = Position()
    p.stack(DOUBLE, ONE_WALKER, ONE_WALKER)
    p.do(p.survivor("s20", "axe"), Verb.OPEN_DOOR, "g")
    assert p.census(WALKER) == {"g": 2}


def test_vaults_hide_their_inside_and_a_building_is_populated_once():
    p = Position()
    ann = p.survivor("d", "axe", skills=[Skill.EXTRA_ACTION])
    p.stack(ONE_WALKER, ONE_FATTY)
    p.do(ann, Verb.OPEN_DOOR, "violet vault")
    assert p.board.infested == 0 and "violet vault" not in p.named(p.zone("d").sight)
    p.do(ann, Verb.MOVE, "violet vault")
    p.do(ann, Verb.OPEN_DOOR, "g")
    p.do(p.survivor("s20", "axe"), Verb.OPEN_DOOR, "g")
    assert (p.census(WALKER), p.census(FATTY)) == ({"g": 1}, {})
    p.do(ann, Verb.TAKE_ARTIFACT)
    assert ann.actions == 0 and {"inferno", "orcish-crossbow"} & set(p.cards_of(ann))


def test_a_key_unlocks_its_doors_and_wakes_its_spawn_zone():
    p = Position()
    ann, bob = p.survivor("s05", "axe"), p.survivor("f")
    p.game.hidden.secrets[p.at("f")] = Secret.GREEN_KEY
    assert not p.can(ann, Verb.OPEN_DOOR, "x") and "s05" not in p.tokens()
    p.do(bob, Verb.TAKE_OBJECTIVE)
    assert p.can(ann, Verb.OPEN_DOOR, "x") and p.tokens()["s05"] == 1 and bob.xp == 5


def test_an_infected_objective_gives_its_xp_before_its_card_is_read():
    p = Position()
    ann = p.survivor("f")
    ann.xp, p.game.hidden.secrets[p.at("f")] = 2, Secret.INFECTED
    p.stack(BLANK)
    p.do(ann, Verb.TAKE_OBJECTIVE)
    assert p.census(RUNNER) == {"f": 2}


def test_the_laboratory_brings_the_necromancer():
    p = Position()
    p.game.hidden.secrets[p.at("f")] = Secret.LABORATORY
    p.stack(ONE_WALKER)
    p.do(p.survivor("f"), Verb.TAKE_OBJECTIVE)
    assert p.census(NECROMANCER) == p.census(WALKER) == {"f": 1} and p.tokens()["f"] == 1


def test_the_last_objective_wins_at_once():
    p = Position()
    p.do(p.survivor("c"), Verb.TAKE_OBJECTIVE)
    assert p.board.ending == Ending.NOT_YET
    p.do(p.survivor("f"), Verb.TAKE_OBJECTIVE)
    assert p.board.ending == Ending.WIN


@pytest.mark.parametrize(("goal", "ending"), [("either", Ending.WIN), ("both", Ending.NOT_YET)])
def test_big_game_hunting_by_its_two_kills(goal, ending):
    game = dealt(make_setup("big-game-hunting", chosen_rulings={"big-game-goal": goal})).game
    game.board.feats = 1 << Feat.KILL_ABOMINATION | 1 << Feat.KILL_NECROMANCER
    check_victory(game)
    assert game.board.ending == ending


@pytest.mark.parametrize("lacking", ["objectives", "stocked_vaults", "feats", None])
def test_the_black_book_needs_the_book_both_artifacts_and_red(lacking):
    game = dealt(make_setup("the-black-book")).game
    done = {"objectives": game.board.objectives & ~game.tables.quest.book, "stocked_vaults": 0}
    for field, value in (done | {"feats": 1 << Feat.RED_LEVEL}).items():
        if field != lacking:
            game.board[field] = value
    check_victory(game)
    assert (game.board.ending == Ending.WIN) == (lacking is None)


def test_levels_come_at_7_19_and_43_and_the_danger_follows_the_living():
    p = Position()
    ann, _ = p.survivor("s10"), p.survivor("s10")
    levels = []
    for xp in (6, 1, 11, 1, 23, 1):
        gain_xp(p.game, ann, xp)
        levels.append(danger_level(p.game))
    assert levels == [0, 1, 1, 2, 2, 3]
    assert ann.actions == 4 and int(ann.skills).bit_count() == 3
    wound(p.game, ann, 3)
    assert danger_level(p.game) == Level.BLUE


def test_the_third_wound_kills_and_the_last_death_loses():
    p = Position()
    ann = p.survivor("s10", "axe")
    wound(p.game, ann, 2)
    assert p.is_alive(ann) and p.cards_of(ann) == ["axe"]
    wound(p.game, ann, 1)
    assert p.board.ending == Ending.WIPE and p.game.hidden.equipment.discards.count == 1


def test_the_round_ends_by_clearing_noise_and_passing_the_first_player():
    p = Position()
    rounds.begin_round(p.game)
    p.do(p.survivor("s10"), Verb.MAKE_NOISE)
    assert p.zone("s10").noise == 1
    rounds.end_phase(p.game)
    rounds.begin_round(p.game)
    assert p.zone("s10").noise == 0
    assert [rounds.seat_to_play(p.game, place) for place in range(6)] == [1, 2, 3, 4, 5, 0]


def test_healing_needs_sight_and_works_once_a_turn_free_for_a_spellcaster():
    p = Position()
    ann = p.survivor("s10", "healing", skills=[Skill.SPELLCASTER])
    seen, hidden = p.survivor("s15"), p.survivor("e")
    seen.wounds = hidden.wounds = 2
    assert not p.can(ann, Verb.ENCHANT, means=Use.HEALING, target=hidden.seat)
    p.do(ann, Verb.ENCHANT, means=Use.HEALING, target=seen.seat)
    assert (seen.wounds, ann.actions) == (1, 3)
    assert not p.can(ann, Verb.ENCHANT, means=Use.HEALING, target=seen.seat)


@pytest.mark.parametrize(("then", "wounds"), [(Verb.PASS, 0), (Verb.MAKE_NOISE, 1)])
def test_zombies_overlook_the_invisible(then, wounds):
    p = Position()
    ann = p.survivor("s10", "invisibility")
    p.put("s10", WALKER)
    p.do(ann, Verb.ENCHANT, means=Use.INVISIBILITY, target=ann.seat)
    p.do(ann, then)
    p.activate()
    assert ann.wounds == wounds


def test_speed_moves_two_zones_and_repulse_pushes_away():
    p = Position()
    ann, bob = p.survivor("s10", "speed", "repulse"), p.survivor("s10")
    p.put("s12", WALKER, FATTY)
    assert not p.can(ann, Verb.ENCHANT, "s13", Use.SPEED, bob.seat)
    assert not p.can(ann, Verb.ENCHANT, "s12", Use.REPULSE, p.at("s11"))
    p.do(ann, Verb.ENCHANT, "s12", Use.REPULSE, p.at("s13"))
    p.do(ann, Verb.ENCHANT, "s12", Use.SPEED, bob.seat)
    assert (p.where(bob), p.census(FATTY)) == ("s12", {"s13": 1})


def test_a_bloodlust_charge_cannot_pass_through_zombies():
    p = Position()
    ann = p.survivor("s10", "axe", skills=[Skill.BLOODLUST])
    p.put("s11", WALKER)
    p.put("s12", WALKER)
    assert p.can(ann, Verb.CHARGE, "s11") and not p.can(ann, Verb.CHARGE, "s12")


def test_a_building_that_starts_open_gets_no_cards_from_another_door():
    p = Position(quest={"doors": [[[1, 0], [0, 0]], [[2, 0], [2, 1]], [[1, 8], [2, 8]]]})
    p.stack(ONE_WALKER)
    p.do(p.survivor("s28", "axe"), Verb.OPEN_DOOR, "f")
    assert p.board.infested == 0


def test_a_noisy_pair_leaves_one_token_where_it_was_cast():
    p = Position()
    ann = p.survivor("s10", "fireball", "fireball")
    p.attack(ann, "s11", *[1] * 6, weapon=1)
    p.do(ann, Verb.MOVE, "s20")
    assert (p.named(p.board.noisy), p.zone("s10").noise) == ({"s10"}, 1)
