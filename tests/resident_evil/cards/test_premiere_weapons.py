import pytest

from tests.resident_evil.cards.classic import KNIFE, X10, X20, X30, armed, classic, crowd, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import IllegalMove, Seat


@card("premiere/WE-001")
def test_grenade_deals_5_to_both_neighbours_and_is_trashed():
    game = fight("Grenade", others=[Seat()] * 3)
    healths = [player.health for player in (game.p1, game.p2, game.p3, game.p4)]
    assert (game.damage, healths, game.p1.cards) == (15, [100, 95, 100, 95], [])


@card("premiere/WE-001")
def test_grenade_hits_a_sole_rival_once_and_a_solo_player_never():
    assert fight("Grenade").p2.health == 95
    assert fight("Grenade", options={"solo": True}).p1.health == 100


@card("premiere/WE-003")
def test_submission_deals_5_more_from_80_health():
    assert fight("Submission", KNIFE, health=80).damage == 15
    assert fight("Submission", KNIFE, health=75).damage == 10


@card("premiere/WE-005")
def test_survival_knife_deals_5_more_for_each_other_knife_used():
    assert fight("Survival Knife", hand=[KNIFE]).damage == 10
    assert fight("Survival Knife", KNIFE, KNIFE, "Longbow").damage == 20 + 10 + 25


@card("premiere/WE-005")
def test_survival_knife_counts_knives_from_an_earlier_battle():
    game = fight(KNIFE, "Stun Rod", hand=["Survival Knife"], against=["Majini"] * 2)
    assert game.explore("Survival Knife").damage == 15


@card("premiere/WE-007")
def test_gatling_gun_deals_as_much_as_the_ammo_spent_on_it():
    game = fight("Gatling Gun", ammo=150).answer(140)
    assert (game.damage, game.ammo) == (140, 10)


@card("premiere/WE-007")
def test_gatling_gun_needs_some_ammo_and_cannot_take_another_weapons():
    with pytest.raises(IllegalMove):
        fight("Gatling Gun")
    with pytest.raises(IllegalMove):
        fight("Gatling Gun", "Handgun", ammo=50).answer(40)


@card("premiere/WE-008")
def test_rocket_launcher_is_trashed_after_use_and_its_case_returns():
    game = fight("Rocket Launcher", options={"outside": ["Rocket Launcher Case"]})
    assert (game.damage, game.p1.cards, game.outside) == (90, [], ["Rocket Launcher"])
    assert "Rocket Launcher Case" in game.mansion


@card("premiere/WE-008")
def test_rocket_launcher_trashed_any_other_way_has_its_case_shuffled_in():
    depths = set()
    for seed in range(8):
        seat = Seat(hand=["Ominous Battle", "Rocket Launcher"])
        game = classic(seat, mansion=crowd(10), outside=["Rocket Launcher Case"], seed=seed)
        assert "Rocket Launcher Case" in game.play("Ominous Battle").mansion
        depths.add(game.mansion.index("Rocket Launcher Case"))
    assert len(depths) > 2


@card("premiere/WE-010")
def test_burst_fire_handgun_deals_a_flat_20_more_beside_other_weapons():
    assert fight("Burst-Fire Handgun", ammo=30).damage == 20
    assert fight("Burst-Fire Handgun", KNIFE, ammo=30).damage == 45
    assert fight("Burst-Fire Handgun", KNIFE, KNIFE, ammo=30).damage == 50


@card("premiere/WE-012")
def test_full_bore_machine_gun_deals_30_more_above_100_ammo():
    assert fight("Full-Bore Machine Gun", ammo=100).damage == 40
    assert fight("Full-Bore Machine Gun", ammo=110).damage == 70


@card("premiere/WE-013")
def test_pump_action_shotgun_gives_an_explore_for_this_battle_or_a_later_one():
    game = fight("Pump-Action Shotgun", ammo=40)
    assert (game.damage, game.explores) == (25, 1)
    game = classic(armed("Pump-Action Shotgun", ammo=40), mansion=["Majini", "Bui Kichwa"])
    game.play_ammo().explore("Pump-Action Shotgun").answer(2)
    assert (game.p1.attached, game.explores) == (["Bui Kichwa", "Majini"], 0)


def automatic_shotgun(*mansion):
    game = classic(armed("Automatic Shotgun", ammo=80), mansion=mansion)
    return game.play_ammo().explore("Automatic Shotgun")


@card("premiere/WE-014")
def test_automatic_shotgun_defeats_a_first_infected_of_40_health_for_free():
    game = automatic_shotgun("Licker", "El Gigante").answer(2)
    assert game.p1.attached == ["El Gigante", "Licker"]


@card("premiere/WE-014")
def test_automatic_shotgun_defeats_only_the_first_for_free():
    game = automatic_shotgun("Licker", "Majini").answer(1).explore()
    assert (game.p1.attached, game.p1.health) == (["Licker"], 90)


@card("premiere/WE-014")
def test_automatic_shotguns_free_kill_is_wasted_on_a_stronger_infected():
    game = automatic_shotgun("Nemesis (2nd Form)", "Majini").answer(2)
    assert (game.p1.attached, game.p1.health) == ([], 50)


@card("premiere/WE-014")
def test_automatic_shotguns_free_kill_waits_for_an_infected():
    assert automatic_shotgun("Rock Trap", "Licker").answer(1).explore().p1.attached == ["Licker"]


@card("premiere/WE-015")
def test_bolt_action_rifle_deals_30_more_if_the_top_card_costs_40():
    game = fight("Bolt-Action Rifle", ammo=50, deck=["Grenade", X10])
    assert (game.damage, game.p1.deck) == (50, ["Grenade", X10])
    assert fight("Bolt-Action Rifle", ammo=50, deck=[X20, X30]).damage == 20


@card("premiere/WE-015")
def test_bolt_action_rifle_finds_nothing_on_an_empty_deck():
    assert fight("Bolt-Action Rifle", ammo=50, discard=[X30]).damage == 20


@card("premiere/WE-016")
def test_semi_automatic_rifle_deals_10_more_for_each_action_played_even_if_trashed():
    assert fight("Semi-Automatic Rifle", ammo=70, hand=["Reload"]).damage == 30
    actions = ["Back to Back", "Shattered Memories"]
    game = classic(armed("Semi-Automatic Rifle", ammo=70, hand=actions), mansion=["Majini"])
    assert game.play(*actions).play_ammo().explore("Semi-Automatic Rifle").damage == 50
