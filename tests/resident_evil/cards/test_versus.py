"""The spoils of a Versus defeat, and the cards whose text concerns attacks."""

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, STARTER, X10, X30, armed, dealt
from tests.resident_evil.cards.infection import CLAW, outbreak, versus, zombie
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, P3, Seat

BACK = "Back to Back"
STRUGGLE = "Struggle for Survival"


def beat(**loser):
    return versus(armed(KNIFE), Seat(health=5, **loser)).attack(P2, KNIFE)


@card("rules/spoils")
def test_the_winner_picks_a_weapon_from_any_of_the_losers_cards():
    game = beat(hand=["Handgun", X30], deck=["Longbow"], discard=["Grenade"], play=["Submission"])
    assert (game.asked_of, game.options) == (P1, ["Grenade", "Handgun", "Longbow", "Submission"])
    game.answer("Longbow")
    assert (game.p1.discard, game.p2.cards) == (
        ["Longbow"],
        [X30, "Grenade", "Handgun", "Submission"],
    )


@card("rules/spoils")
def test_the_steal_is_mandatory_and_takes_only_a_weapon():
    assert beat(deck=[KNIFE, X30]).p1.discard == [KNIFE]
    assert beat(deck=[X30, "Reload"]).p1.discard == []


@expert_uses("rules/spoils")
def test_the_expert_steals_the_best_weapon():
    game = beat(hand=[KNIFE], deck=["Longbow", "Handgun"]).expert_answers()
    assert game.p1.discard == ["Longbow"]


def attack_with(*weapons, ammo=0, **target):
    game = versus(armed(*weapons, ammo=ammo), Seat(**target))
    return (game.play_ammo() if ammo else game).attack(P2, *weapons)


@card("premiere/AC-008")
def test_back_to_back_takes_20_off_a_weapon_of_the_defenders_choice():
    game = attack_with("Longbow", KNIFE, hand=[BACK])
    assert game.asked_of == P2
    game.answer(True, "Longbow")
    assert (game.p2.health, game.p2.discard) == (90, [BACK])
    assert attack_with("Longbow", KNIFE, hand=[BACK]).answer(True, KNIFE).p2.health == 75


@card("premiere/AC-008")
def test_back_to_back_may_be_kept_and_each_copy_may_be_used():
    game = attack_with("Longbow", hand=[BACK]).answer(False)
    assert (game.p2.health, game.p2.hand) == (75, [BACK])
    assert attack_with("Six Shooter", ammo=50, hand=[BACK] * 2).answer(True, True).p2.health == 90


@card("premiere/AC-008")
def test_back_to_back_answers_only_an_attack_on_its_holder():
    game = versus(armed("Longbow"), Seat(), Seat(hand=[BACK])).attack(P2, "Longbow")
    assert (game.asked, game.p2.health) == (Ask.MOVE, 75)


@card("premiere/AC-008")
def test_back_to_back_is_no_defence_against_infections():
    game = outbreak(zombie(CLAW), Seat(hand=[BACK])).attack(P2, CLAW)
    assert (game.asked, game.p2.health) == (Ask.MOVE, 90)


@expert_uses("premiere/AC-008")
def test_the_expert_blunts_the_big_weapon_with_back_to_back_to_stay_up():
    game = attack_with("Longbow", KNIFE, hand=[BACK], health=20).expert_answers().expert_answers()
    assert (game.p2.status, game.p2.health) == ("standing", 10)


@expert_uses("premiere/AC-008")
def test_the_expert_sees_what_an_x_weapon_deals():
    game = attack_with("Gatling Gun", ammo=30, hand=[BACK], health=20).answer(30)
    assert game.expert_answers().p2.health == 10


@expert_uses("premiere/AC-008")
def test_the_expert_keeps_back_to_back_when_it_would_fall_anyway():
    game = attack_with("Six Shooter", ammo=50, hand=[BACK], health=10).expert_answers()
    assert "discards" not in game.story


@card("premiere/AC-012")
def test_struggle_for_survival_stops_a_cheap_weapon_in_an_attack():
    game = attack_with("Handgun", "Longbow", ammo=20, hand=[STRUGGLE]).answer(True)
    assert (game.p2.health, game.p2.discard) == (75, [STRUGGLE])


@expert_uses("premiere/AC-012")
def test_the_expert_struggles_to_survive_an_attack():
    game = attack_with("Handgun", ammo=20, hand=[STRUGGLE], health=10).expert_answers()
    assert game.p2.health == 10


@card("premiere/WE-001")
def test_in_versus_a_grenade_splashes_the_targets_neighbours_the_thrower_included():
    for target, healths in [(P2, [95, 85, 95, 100]), (P3, [100, 95, 85, 95])]:
        game = versus(armed("Grenade"), Seat(), Seat(), Seat()).attack(target, "Grenade")
        assert [view.health for view in (game.p1, game.p2, game.p3, game.p4)] == healths
        assert game.p1.cards == []


@card("premiere/WE-001")
def test_in_outbreak_mode_a_grenade_splashes_the_throwers_neighbours():
    game = outbreak(armed("Grenade"), Seat(), zombie(), Seat()).attack(P3, "Grenade")
    assert [view.health for view in (game.p1, game.p2, game.p3, game.p4)] == [100, 95, 125, 95]


@card("premiere/CH-009")
def test_jill_adds_5_to_a_grenades_hit_and_to_each_splash():
    game = versus(armed("Grenade", character="premiere/CH-009", decorations=1), Seat(), Seat())
    game.attack(P2, "Grenade")
    assert (game.p1.health, game.p2.health, game.p3.health) == (70, 80, 90)


@expert_uses("premiere/WE-001")
def test_the_expert_throws_a_grenade_to_win():
    seats = armed("Grenade", decorations=2, deck=STARTER), dealt(health=15)
    assert versus(*seats).expert_plays_turn().shares == [1, 0]


@expert_uses("premiere/WE-001")
def test_the_expert_does_not_fall_to_its_own_splash():
    seats = armed("Grenade", health=5, deck=STARTER), dealt()
    assert versus(*seats).expert_plays_turn().p1.status == "standing"


@card("premiere/WE-003")
def test_in_versus_submission_has_no_bonus_and_the_target_discards_a_weapon():
    game = attack_with("Submission", hand=["Longbow", KNIFE, X10])
    assert (game.asked_of, game.options) == (P2, [KNIFE, "Longbow"])
    assert (game.answer(KNIFE).p2.discard, game.p2.health) == ([KNIFE], 95)
    assert attack_with("Submission", hand=[X10]).p2.hand == [X10]


@expert_uses("premiere/WE-003")
def test_the_expert_submits_its_worst_weapon():
    assert attack_with("Submission", hand=["Longbow", KNIFE]).expert_answers().p2.discard == [KNIFE]


@card("premiere/WE-010")
def test_the_burst_fire_handgun_has_its_bonus_in_an_attack():
    assert attack_with("Burst-Fire Handgun", KNIFE, ammo=30).p2.health == 55


@card("premiere/CH-001")
def test_wesker_gets_gold_for_an_attack_and_compels_nobody_in_versus():
    game = versus(Seat("premiere/CH-001", decorations=2)).attack(P2)
    assert game.gold == 20
    assert (game.end_turn().asked, game.active, game.explores) == (Ask.MOVE, P2, 1)


@card("premiere/CH-005")
def test_barry_adds_5_to_a_weapon_in_an_attack():
    game = versus(armed(KNIFE, character="premiere/CH-005", decorations=1)).attack(P2, KNIFE)
    assert game.answer(True).p2.health == 90


@card("alliance/CH-014")
def test_krausers_hand_counts_only_on_his_own_turn():
    game = attack_with(character="alliance/CH-014", decorations=2, hand=[X10] * 3)
    assert game.p1.health == 100
    assert game.end_turn().attack(P1).p1.health == 70


@card("promo/PR-009")
def test_rebeccas_bonus_for_full_hands_does_not_hit_back():
    game = attack_with(character="promo/PR-009", decorations=2, hand=[X10] * 6)
    assert game.p1.health == 100
    assert game.end_turn().answer(False).attack(P1).p1.health == 90
