"""The difficulty in which an undefeated Infected stays face up and a fall is final."""

import pytest

from tests.resident_evil.cards.classic import KNIFE, STARTER, armed, classic, dealt
from tests.resident_evil.cards.infection import TYRANT, outbreak, zombie
from tests.resident_evil.position import P2, IllegalMove, Seat

BOSS = "Uroboros Aheri"
SHOTGUN = "Pump-Action Shotgun"


def face_up(*seats, mansion=("Licker", BOSS), **options):
    return classic(*seats, mansion=mansion, difficulty="face-up", **options)


def test_the_infected_are_as_on_hard():
    game = face_up(mansion=["Wasp", BOSS]).explore()
    assert (game.foe_health, game.p1.health) == (25, 100 - 2 * 20 - 10)


def test_an_undefeated_infected_stays_face_up():
    game = face_up().explore()
    assert (game.lurking, game.mansion, game.p1.health) == (["Licker"], [BOSS], 60)
    assert game.end_turn().lurking == ["Licker"]


def test_all_survivors_of_a_joint_battle_stay_and_are_then_attacked_singly():
    seats = armed(SHOTGUN, ammo=40), armed("Longbow")
    game = face_up(*seats, mansion=["Licker", "Majini", BOSS]).play_ammo()
    assert game.explore(SHOTGUN).answer(2).lurking == ["Licker", "Majini"]
    game.end_turn().attack("Majini", "Longbow")
    assert (game.lurking, game.p2.attached, game.p2.health) == (["Licker"], ["Majini"], 100)


def test_nothing_is_compelled_while_none_is_face_up():
    assert face_up().end_turn().active == P2


@pytest.mark.parametrize("move", ["explore", "end_turn"])
def test_a_face_up_infected_closes_the_mansion_and_must_be_attacked(move):
    with pytest.raises(IllegalMove):
        getattr(face_up(lurking=["Majini"]), move)()


def test_an_attack_spends_an_explore_and_a_failed_one_is_answered():
    game = face_up(armed(KNIFE), lurking=["Majini"]).attack("Majini", KNIFE)
    assert (game.explores, game.p1.health, game.lurking) == (0, 80, ["Majini"])
    with pytest.raises(IllegalMove):
        game.attack("Majini")


def test_one_attack_a_turn_is_enough():
    game = face_up(armed(SHOTGUN, ammo=40), lurking=["Licker"]).play_ammo()
    assert game.attack("Licker", SHOTGUN).explores == 1
    assert game.end_turn().active == P2


def test_damage_to_a_face_up_infected_does_not_stay():
    game = face_up(armed("Longbow"), armed("Longbow"), lurking=["Licker"])
    game.attack("Licker", "Longbow").end_turn().attack("Licker", "Longbow")
    assert (game.foe_health, game.lurking) == (50, ["Licker"])


def test_the_mansion_opens_once_the_last_is_defeated():
    game = face_up(armed(SHOTGUN, ammo=40), lurking=["Majini"]).play_ammo()
    assert game.attack("Majini", SHOTGUN).p1.decorations == 1
    assert game.explore().lurking == ["Licker"]


def test_it_is_not_revealed_again_but_survives_again():
    assert face_up(lurking=["Wasp"]).attack("Wasp").p1.health == 90
    game = outbreak(difficulty="face-up", lurking=["Web Spinner"]).attack("Web Spinner")
    assert game.p1.infection == 2


def test_only_the_infected_stay():
    game = face_up(mansion=["Antivirus", BOSS]).explore().answer(False)
    assert (game.lurking, game.mansion) == ([], [BOSS, "Antivirus"])


def test_a_boss_that_shuffles_itself_back_does_not_stay():
    game = face_up(mansion=[BOSS, "Licker"]).explore()
    assert (game.lurking, sorted(game.mansion)) == ([], ["Licker", BOSS])


def test_a_fall_is_final_and_its_cause_stays_for_the_next_player():
    game = face_up(Seat(health=40), Seat(), Seat()).explore()
    assert (game.p1.status, game.active, game.lurking) == ("out", P2, ["Licker"])


def test_in_outbreak_mode_the_attack_wards_off_the_idle_point():
    game = outbreak(difficulty="face-up", lurking=["Majini"]).attack("Majini").end_turn()
    assert game.p1.infection == 0


def test_the_only_explore_cannot_go_to_an_infected_character_instead():
    with pytest.raises(IllegalMove):
        outbreak(Seat(), zombie(), difficulty="face-up", lurking=["Majini"]).attack(P2)


def test_an_infected_player_neither_must_nor_may_attack_it():
    game = outbreak(zombie(), mansion=[TYRANT], difficulty="face-up", lurking=["Majini"])
    assert game.end_turn().active == P2
    with pytest.raises(IllegalMove):
        outbreak(zombie(), difficulty="face-up", lurking=["Majini"]).attack("Majini")


def test_in_mercenary_mode_it_joins_the_combo():
    game = face_up(armed("Longbow"), mode="mercenary", lurking=["Majini"])
    assert game.attack("Majini", "Longbow").p1.combo == ["Majini"]


def test_the_expert_attacks_the_one_that_it_can_defeat():
    game = face_up(
        armed("Longbow", deck=STARTER), dealt(), lurking=["Licker", "Majini", "El Gigante"]
    )
    assert (game.expert_plays_turn().p1.attached, game.p1.health) == (["Majini"], 100)


def test_the_expert_takes_the_softest_blow_when_it_can_defeat_none():
    game = face_up(Seat(deck=STARTER), dealt(), lurking=["Licker", "Majini", "El Gigante"])
    assert game.expert_plays_turn().p1.health == 80


def test_the_story_tells_of_it():
    story = face_up().explore().end_turn().attack("Licker").story
    assert "  leaves Licker face up\n" in story
    assert "  attacks Licker\n  deals 0 damage against 50 health\n" in story
