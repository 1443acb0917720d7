from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, IllegalMove, Position, Seat

position = partial(Position, scenario="initial-horror")
AMMO, HORDE, BOSS = "Ammo x10", "Zombie Horde", "Red Executioner"
DECK = [AMMO] * 7 + ["Combat Knife", "Combat Knife", "Handgun"]


def two_at_once(*mansion):
    game = position(Seat(max_health=200, hand=["Struggle for Survival"]), mansion=mansion)
    return game.play("Struggle for Survival").explore().answer(2)


@card("alliance/MA-023")
def test_infected_bat_has_20_more_health_in_company():
    bat = "Infected Bat"
    assert position(mansion=[bat]).explore().foe_health == 15
    assert two_at_once(bat, "Lurker").foe_health == two_at_once("Lurker", bat).foe_health == 45
    assert two_at_once(bat, bat).foe_health == 70
    assert two_at_once(bat, "Hidden Treasure").foe_health == 15


def duvalia_strikes(health, *decorations):
    victim = Seat(health=health, decorations=decorations[0])
    rivals = [Seat(decorations=count) for count in decorations[1:]]
    return position(victim, *rivals, mansion=["Duvalia (Las Plagas)"]).explore()


@card("alliance/MA-025")
def test_duvalia_gives_the_leader_5_ammo_only_when_it_kills():
    game = duvalia_strikes(40, 0, 3, 2)
    assert (game.p1.status, game.p2.discard, game.p3.discard) == ("fallen", [AMMO] * 5, [])
    assert duvalia_strikes(45, 0, 3).p2.discard == []


@card("alliance/MA-025")
def test_duvalia_gives_ammo_to_all_who_tie_for_the_lead_while_it_lasts():
    game = duvalia_strikes(40, 0, 3, 3)
    # Three starting decks leave 7 of the 28.
    assert (game.p2.discard, game.p3.discard) == ([AMMO] * 5, [AMMO] * 2)


@card("alliance/MA-025")
def test_duvalia_treats_its_face_down_victim_as_absent():
    game = duvalia_strikes(40, 9, 3, 2)
    assert (game.p1.cards, game.p2.discard, game.p3.discard) == ([], [AMMO] * 5, [])


WESKER = "alliance/MA-029"


@card(WESKER)
def test_wesker_strengthens_the_infected_revealed_before_him():
    game = two_at_once("Lurker", WESKER)
    assert (game.foe_health, game.p1.health) == (20 + 90, 200 - 20 - 70)


@card(WESKER)
def test_wesker_strengthens_neither_himself_nor_later_infected():
    game = two_at_once(WESKER, "Lurker")
    assert (game.foe_health, game.p1.health) == (10 + 90, 200 - 10 - 70)


CEPHALO = "Cephalo (Las Plagas)"


def cephalo_is_shot(*others):
    game = position(Seat(hand=["Longbow"], deck=DECK), *others, mansion=[CEPHALO, *[HORDE] * 4])
    return game.explore("Longbow")


@card("alliance/MA-030")
def test_cephalo_forces_the_chosen_player_to_explore_on_their_next_turn_only():
    with pytest.raises(IllegalMove):
        cephalo_is_shot().answer(P2).end_turn().end_turn()
    game = cephalo_is_shot().answer(P2).end_turn().explore().end_turn()
    assert game.end_turn().end_turn().active == P1


@card("alliance/MA-030")
def test_cephalo_can_bind_its_own_killer_and_spares_the_players_between():
    game = cephalo_is_shot().answer(P1).end_turn().end_turn()
    with pytest.raises(IllegalMove):
        game.end_turn()


@card("alliance/MA-030")
def test_cephalo_forces_nothing_if_it_survives():
    assert position(mansion=[CEPHALO]).explore().end_turn().end_turn().active == P1


@expert_uses("alliance/MA-030")
def test_expert_makes_an_unarmed_rival_explore():
    game = cephalo_is_shot(Seat(hand=[AMMO] * 5, deck=DECK)).expert_answers().end_turn()
    with pytest.raises(IllegalMove):
        game.end_turn()


@card("alliance/MA-031")
def test_proto_tyrant_hits_bystanders_with_50_health():
    seats = Seat(hand=["Rocket Launcher"]), Seat(health=50), Seat(health=45), Seat()
    game = position(*seats, mansion=["Proto Tyrant"]).explore("Rocket Launcher")
    assert [player.health for player in (game.p1, game.p2, game.p3, game.p4)] == [100, 10, 45, 60]


@card("alliance/MA-035")
def test_monk_grows_by_5_for_each_infected_card_that_the_explorer_has():
    for attached, bonus in (([], 0), (["Garrador", "Lurker", "Treasure Map"], 10)):
        seats = Seat(attached=attached), Seat(attached=[HORDE])
        game = position(*seats, mansion=["Los Illuminados Monk"]).explore()
        assert (game.foe_health, game.p1.health) == (15 + bonus, 80 - bonus)


@card("alliance/MA-035")
def test_monk_loses_its_bonus_after_the_battle():
    game = position(
        Seat(attached=[HORDE]),
        Seat(hand=["Telescopic Sight Rifle", "Ammo x30", "Ammo x20"]),
        mansion=["Los Illuminados Monk"],
    )
    assert game.explore().end_turn().play_ammo().explore("Telescopic Sight Rifle").foe_health == 15


@card("alliance/MA-036")
def test_reaper_costs_nothing_to_a_player_without_a_partner():
    seat = Seat(hand=["Longbow"] * 2, attached=["Lurker"])
    game = position(seat, mansion=["Reaper"]).explore("Longbow", "Longbow")
    assert game.p1.attached == ["Lurker", "Reaper"]


@card("alliance/MA-037")
def test_guardian_of_insanity_hits_everyone_for_10():
    seats = Seat(hand=["Rocket Launcher"]), Seat(), Seat(health=10)
    game = position(*seats, mansion=["Guardian of Insanity"]).explore("Rocket Launcher")
    assert (game.p1.health, game.p2.health, game.p3.status) == (90, 90, "fallen")


@card("alliance/MA-037")
def test_guardian_of_insanity_survives_if_its_reveal_fells_the_explorer():
    seat = Seat(health=10, hand=["Longbow"] * 2)
    game = position(seat, mansion=["Guardian of Insanity"]).explore("Longbow", "Longbow")
    assert (game.p1.attached, game.mansion[-1]) == ([], "Guardian of Insanity")
    assert (game.p2.health, game.active) == (90, P2)


BARREL = "Explosive Barrel"


def barrel_is_shot(*weapons):
    return position(Seat(hand=weapons), mansion=[BARREL, HORDE]).explore(*weapons)


@card("alliance/MA-038")
def test_explosive_barrel_hurts_an_explorer_who_deals_80():
    game = barrel_is_shot(*["Longbow"] * 3, "Combat Knife")
    assert (game.p1.health, game.p2.health, game.explores, game.outside) == (70, 100, 0, [BARREL])


@card("alliance/MA-038")
def test_explosive_barrel_gives_a_weaker_explorer_30_damage_and_an_explore():
    game = barrel_is_shot(*["Longbow"] * 3).answer(True)
    assert (game.damage, game.p1.health, game.outside) == (105, 100, [BARREL])
    game = barrel_is_shot("Longbow").answer(False).explore()
    assert (game.damage, game.p1.attached) == (30, [HORDE])


@expert_uses("alliance/MA-038")
def test_expert_spends_the_barrels_explore_while_its_weapons_still_count():
    game = position(Seat(hand=["Longbow"], deck=DECK), mansion=[BARREL] + ["Garrador"] * 8)
    assert game.explore("Longbow").expert_plays_turn().p1.attached == ["Garrador"]


TRAPS = "Collapsing Floor Traps"


@card("alliance/MA-039")
def test_floor_traps_bring_two_infected_into_the_battle():
    game = position(Seat(hand=["Longbow"]), mansion=[TRAPS, "Lurker", HORDE, "Chicken"])
    game.explore("Longbow")
    assert (game.foe_health, game.p1.health, game.outside) == (40, 70, [TRAPS])
    assert game.mansion[:2] == ["Chicken", BOSS]


@card("alliance/MA-039")
def test_floor_traps_shuffle_back_other_cards_unresolved():
    game = position(Seat(hand=["Longbow"]), mansion=[TRAPS, "Hidden Treasure", "Lurker"])
    game.explore("Longbow")
    assert (game.p1.attached, game.gold) == (["Lurker"], 0)
    assert sorted(game.mansion) == ["Hidden Treasure", BOSS]


@card("alliance/MA-039")
def test_floor_traps_fire_the_infecteds_reveal_effects():
    game = position(mansion=[TRAPS, "Guardian of Insanity", "Lurker"]).explore()
    assert game.p2.health == 90


@card("alliance/MA-039")
def test_floor_traps_lose_no_card_when_the_first_infected_fells_the_explorer():
    game = position(Seat(health=10), mansion=[TRAPS, *["Guardian of Insanity"] * 2]).explore()
    assert sorted(game.mansion) == ["Guardian of Insanity", "Guardian of Insanity", BOSS]


@card("alliance/MA-039")
def test_floor_traps_take_the_only_card_left():
    assert position(mansion=[TRAPS]).explore().foe_health == 80


LASER = "Laser Targeting Device"


@card("alliance/MA-040")
def test_laser_targeting_device_attaches_the_next_infected_without_its_effects():
    for infected, decorations in ((CEPHALO, 2), ("Proto Tyrant", 5)):
        game = position(mansion=[LASER, infected]).explore()
        assert (game.p1.attached, game.p1.decorations) == ([infected], decorations)
        assert (game.asked, game.p2.health, sorted(game.mansion)) == (Ask.MOVE, 100, [LASER, BOSS])


@card("alliance/MA-040")
def test_laser_targeting_device_leaves_other_cards_and_shuffles_the_mansion():
    mansion = [LASER, "Hidden Treasure", HORDE, BOSS]
    games = [position(mansion=mansion, seed=seed).explore() for seed in range(8)]
    assert all((sorted(game.mansion), game.gold) == (sorted(mansion), 0) for game in games)
    assert len({game.mansion[0] for game in games}) > 1


@card("alliance/MA-040")
def test_laser_targeting_device_ends_the_game_on_the_boss():
    game = position(mansion=[LASER]).explore()
    assert (game.ending, game.shares) == ("win", [1, 0])
