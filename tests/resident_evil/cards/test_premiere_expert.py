import pytest

from tests.resident_evil.cards.classic import (
    GOOD_DECK,
    KNIFE,
    STARTER,
    X10,
    X20,
    X30,
    armed,
    classic,
    crowd,
    dealt,
    expert_turn,
    fight,
)
from tests.resident_evil.cards.registry import expert_uses
from tests.resident_evil.position import P1, P2, IllegalMove, Seat

WESKER, _, _, SHEVA, BARRY, ADA, KRAUSER, _, _, REBECCA = (
    f"premiere/CH-{number:03}" for number in range(1, 11)
)


@expert_uses("premiere/AC-002")
def test_expert_plays_deadly_aim_before_exploring():
    assert expert_turn("Deadly Aim", "Handgun", KNIFE, KNIFE, X10).p1.attached == ["Licker"]


@expert_uses("premiere/AC-003")
def test_expert_shatters_its_weakest_discards():
    discard = [X10, X30, KNIFE, "Six Shooter"]
    game = expert_turn("Shattered Memories", deck=GOOD_DECK, discard=discard)
    assert game.lost == [X10, KNIFE, "Shattered Memories"]


@expert_uses("premiere/AC-003")
def test_expert_shatters_nothing_of_value():
    assert X30 not in expert_turn("Shattered Memories", X10, X10, discard=[X30]).lost


@expert_uses("premiere/AC-005")
def test_expert_reloads_the_weapon_that_wins_the_battle():
    game = expert_turn("Reload", X20, X10, discard=[KNIFE, "Six Shooter", "Handgun"])
    assert game.p1.attached == ["Licker"]


@expert_uses("premiere/AC-005")
def test_expert_reloads_a_weapon_that_it_has_the_ammo_for():
    game = expert_turn("Reload", X10, discard=["Longbow", "Hand Cannon"], mansion=crowd(25))
    assert game.p1.attached == ["Cerberus"]


@expert_uses("premiere/AC-007")
def test_expert_puts_back_a_card_that_this_turn_does_not_need():
    game = classic(
        Seat(hand=["Umbrella Corporation", "Six Shooter", KNIFE], deck=[X30, X20, *STARTER]),
        mansion=crowd(40),
    )
    assert game.expert_plays_turn().p1.attached == ["Licker"]


@expert_uses("premiere/AC-009")
def test_expert_upgrades_its_ammo_with_item_management():
    game = expert_turn("Item Management", X10, KNIFE)
    assert (game.lost, game.gained) == ([X10], [X20])


@expert_uses("premiere/AC-010")
def test_expert_draws_with_ominous_battle_and_trashes_its_worst_card():
    game = expert_turn("Ominous Battle", KNIFE, "Six Shooter", deck=GOOD_DECK)
    assert (game.lost, game.p1.attached) == ([KNIFE], ["Licker"])


@expert_uses("premiere/AC-011")
def test_expert_unlocks_a_strong_weapon_but_leaves_a_knife():
    game = expert_turn("Master of Unlocking", rival=dealt(deck=["Six Shooter", *STARTER[:5]]))
    assert game.gained == ["Six Shooter"]
    game = expert_turn("Master of Unlocking", deck=GOOD_DECK, rival=dealt(deck=[KNIFE, X10]))
    assert (game.gained, game.p2.discard) == ([], [KNIFE])


@expert_uses("premiere/AC-012")
def test_expert_spoils_a_rivals_shot_but_not_an_allys():
    for goal, kills in [("compete", []), ("clear", ["Cerberus"])]:
        seats = armed("Pump-Action Shotgun", ammo=40), dealt(hand=["Struggle for Survival", X10])
        game = classic(*seats, mansion=crowd(25), goal=goal)
        game.play_ammo().explore("Pump-Action Shotgun").expert_answers().answer(1)
        assert game.p1.attached == kills


@expert_uses("premiere/AC-012")
def test_expert_does_not_spoil_its_own_shot():
    game = classic(Seat(hand=["Struggle for Survival", "Handgun", X20]), mansion=crowd(10))
    assert game.play_ammo().explore("Handgun").expert_answers().damage == 10


@expert_uses("premiere/IT-001")
def test_expert_combines_green_herbs_when_badly_hurt():
    game = expert_turn("Green Herb", "Green Herb", health=20)
    assert (game.p1.health, game.lost) == (80, ["Green Herb"] * 2)


@expert_uses("premiere/IT-001")
def test_expert_uses_a_lone_green_herb_on_itself_and_only_when_hurt():
    game = expert_turn("Green Herb", health=40, rival=dealt(health=20))
    assert (game.p1.health, game.p2.health) == (60, 20)
    assert expert_turn("Green Herb", rival=dealt(health=20)).lost == []


@expert_uses("premiere/IT-003")
def test_expert_saves_first_aid_spray_for_a_deep_wound():
    assert expert_turn("premiere/IT-003", health=20).p1.health == 100
    assert expert_turn("premiere/IT-003", health=95).lost == []


@expert_uses("premiere/IT-003")
def test_expert_sprays_a_wounded_ally():
    game = expert_turn("premiere/IT-003", rival=dealt(health=10), options={"goal": "clear"})
    assert game.p2.health == 100


@expert_uses("premiere/IT-002")
def test_expert_takes_the_yellow_herb():
    assert fight(against=["Yellow Herb"], deck=STARTER).expert_answers().p1.max_health == 110


@expert_uses("premiere/MA-003")
def test_expert_turns_the_female_zombie_on_a_rival():
    game = fight("Longbow", against=["Zombie (Female)"], others=[dealt(hand=["Reload"])])
    game.expert_answers().end_turn()
    with pytest.raises(IllegalMove):
        game.play("Reload")


@expert_uses("premiere/MA-004")
def test_expert_makes_a_rival_lose_a_turn_to_the_zombie_butcher():
    game = fight("Longbow", against=["Zombie Butcher"], deck=STARTER, others=[dealt()])
    assert game.expert_answers().end_turn().active == P1


@expert_uses("premiere/WE-001")
def test_expert_throws_a_grenade_when_it_makes_the_difference():
    assert expert_turn("Grenade", "Longbow").p1.attached == ["Licker"]


@expert_uses("premiere/WE-001")
def test_expert_keeps_a_grenade_that_it_does_not_need_and_that_would_hurt_an_ally():
    game = expert_turn("Grenade", "Longbow", mansion=crowd(20), options={"goal": "clear"})
    assert (game.p1.attached, game.lost) == (["Dr. Salvador"], [])


@expert_uses("premiere/WE-003")
def test_expert_counts_on_submissions_bonus_only_while_healthy():
    assert expert_turn("Submission", KNIFE, mansion=crowd(15)).p1.attached == ["Majini"]
    assert expert_turn("Submission", KNIFE, mansion=crowd(15), health=70).p1.health == 70


@expert_uses("premiere/WE-005")
def test_expert_counts_the_knives_beside_its_survival_knife():
    game = expert_turn("Survival Knife", KNIFE, KNIFE, mansion=crowd(30))
    assert game.p1.attached == ["Mimicry Marcus"]


@expert_uses("premiere/WE-007")
def test_expert_pours_its_ammo_into_the_gatling_gun():
    game = expert_turn("Gatling Gun", "Handgun", X20, X10, X10)
    assert game.p1.attached == ["Licker"]


@expert_uses("premiere/WE-008")
def test_expert_fires_the_rocket_launcher_at_the_boss():
    assert expert_turn("Rocket Launcher", mansion=["Uroboros Aheri"]).ending == "win"


@expert_uses("premiere/WE-008")
def test_expert_does_not_waste_the_rocket_launcher_on_small_fry():
    mansion = ["Majini"] * 30 + ["Uroboros Aheri"]
    game = expert_turn("Rocket Launcher", "Longbow", mansion=mansion)
    assert (game.p1.attached, game.lost) == (["Majini"], [])


@expert_uses("premiere/WE-010")
def test_expert_pairs_the_burst_fire_handgun_with_a_knife():
    assert expert_turn("Burst-Fire Handgun", KNIFE, X30).p1.attached == ["Licker"]


@expert_uses("premiere/WE-012")
def test_expert_plays_all_its_ammo_for_the_full_bore_machine_gun():
    mansion = ["Nemesis (2nd Form)"] * 9
    game = expert_turn("Full-Bore Machine Gun", X30, X30, X30, X20, mansion=mansion)
    assert game.p1.attached == ["Nemesis (2nd Form)"]


@expert_uses("premiere/WE-013")
def test_expert_takes_two_kills_with_a_pump_action_shotgun():
    game = expert_turn("Pump-Action Shotgun", "Longbow", X20, X20, mansion=crowd(25))
    assert game.p1.attached == ["Cerberus"] * 2


@expert_uses("premiere/WE-013")
def test_expert_leaves_the_shotguns_second_explore_if_it_would_fail():
    game = expert_turn("Pump-Action Shotgun", X20, X20, mansion=crowd(25))
    assert (game.p1.attached, game.p1.health) == (["Cerberus"], 100)


@expert_uses("premiere/WE-014")
def test_expert_counts_on_the_automatic_shotguns_free_kill():
    assert expert_turn("Automatic Shotgun", X30, X30, X20).p1.attached == ["Licker"] * 2


@expert_uses("premiere/WE-015")
def test_expert_trusts_the_bolt_action_rifle_only_over_an_expensive_deck():
    game = expert_turn("Bolt-Action Rifle", X30, X20, deck=[X30] * 7 + ["Six Shooter"] * 2)
    assert game.p1.attached == ["Licker"]
    assert expert_turn("Bolt-Action Rifle", X30, X20).p1.health == 100


@expert_uses("premiere/WE-016")
def test_expert_plays_an_action_to_feed_the_semi_automatic_rifle():
    game = expert_turn("Semi-Automatic Rifle", "Back to Back", X30, X20, X20)
    assert game.p1.attached == ["Licker"]


@expert_uses(WESKER)
def test_expert_wesker_forces_a_dying_rival_into_the_mansion():
    game = expert_turn(X10, character=WESKER, decorations=9, rival=dealt(health=10))
    assert (game.active, game.explores) == (P2, 2)


@expert_uses(WESKER)
def test_expert_wesker_does_not_force_himself_into_the_mansion_when_dying():
    game = expert_turn(X10, character=WESKER, decorations=9, health=10)
    assert (game.active, game.explores) == (P2, 2)


@expert_uses(SHEVA)
def test_expert_sheva_swaps_a_useless_weapon_for_ammo():
    game = expert_turn(KNIFE, "Six Shooter", X30, character=SHEVA, decorations=2, deck=[X30] * 8)
    assert game.p1.attached == ["Licker"]


@expert_uses(BARRY)
def test_expert_barry_counts_on_his_5_damage():
    game = expert_turn("Longbow", character=BARRY, decorations=2, mansion=crowd(30))
    assert game.p1.attached == ["Mimicry Marcus"]


@expert_uses(ADA)
def test_expert_ada_buries_only_what_she_cannot_defeat():
    for top, kill in [("Licker", "Majini"), ("Dr. Salvador", "Dr. Salvador")]:
        mansion = [top, *crowd(15)]
        game = expert_turn("Longbow", character=ADA, decorations=4, mansion=mansion)
        assert game.p1.attached == [kill]


@expert_uses(ADA)
def test_expert_ada_trades_her_buy_only_when_she_has_actions_and_no_gold():
    for hand, actions in [(["Deadly Aim", "Deadly Aim", KNIFE, KNIFE], 2), ([X30, X30, X10], 1)]:
        game = classic(Seat(ADA, decorations=8, hand=hand, deck=STARTER), mansion=crowd(40))
        assert game.expert_answers().actions == actions


@expert_uses(KRAUSER)
def test_expert_krauser_takes_the_survival_knife_but_does_not_clog_a_good_deck():
    def krauser_is_offered(knife, deck):
        seat = Seat(KRAUSER, decorations=1, deck=deck)
        games = (classic(seat, seed=seed) for seed in range(200))
        return next(game for game in games if game.pile(KNIFE)[0] == knife).expert_answers()

    assert krauser_is_offered("Survival Knife", STARTER).p1.discard == ["Survival Knife"]
    assert krauser_is_offered(KNIFE, GOOD_DECK).p1.discard == []


@expert_uses(REBECCA)
def test_expert_rebecca_passes_her_junk_to_a_rival_but_not_to_an_ally():
    rebecca = {"character": REBECCA, "decorations": 4, "deck": GOOD_DECK, "discard": [KNIFE, X30]}
    for goal, given in [("compete", [KNIFE]), ("clear", [])]:
        game = expert_turn(options={"goal": goal}, **rebecca)
        assert (game.lost, game.p2.discard) == ([KNIFE], given)
