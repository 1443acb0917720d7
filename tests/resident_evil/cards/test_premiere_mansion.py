import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, X10, X20, X30, classic, come_round, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, IllegalMove, Seat

HUNTER = "premiere/MA-008"


@card("premiere/IT-002")
def test_yellow_herb_attaches_for_10_more_maximum_health_and_heals_10():
    game = fight(against=["Yellow Herb"]).answer(True)
    assert (game.p1.attached, game.p1.max_health, game.p1.health) == (["Yellow Herb"], 110, 110)
    assert fight(against=["Yellow Herb"], health=50).answer(True).p1.health == 60


@card("premiere/IT-002")
def test_yellow_herb_refused_goes_under_the_mansion():
    game = fight(against=["Yellow Herb"]).answer(False)
    assert (game.mansion[-1], game.p1.max_health, game.explores) == ("Yellow Herb", 100, 0)


def reload_in_hand():
    return Seat(hand=["Reload", X10], deck=["Reload"] * 5)


@card("premiere/MA-003")
def test_female_zombie_bars_a_chosen_players_actions_for_one_turn():
    game = fight("Longbow", against=["Zombie (Female)"], others=[reload_in_hand()])
    with pytest.raises(IllegalMove):
        game.answer(P2).end_turn().play("Reload")
    game = fight("Longbow", against=["Zombie (Female)"], others=[reload_in_hand()])
    assert game.answer(P2).end_turn().play(X10).ammo == 10
    assert come_round(game).end_turn().play("Reload").ammo == 20


@card("premiere/MA-003")
def test_female_zombie_turned_on_her_killer_waits_for_the_next_turn():
    game = fight("Longbow", against=["Zombie (Female)"], hand=["Reload"], deck=["Reload"] * 5)
    come_round(game.answer(P1).play("Reload"))
    with pytest.raises(IllegalMove):
        game.play("Reload")


@card("premiere/MA-003", "premiere/MA-004")
def test_female_zombie_and_zombie_butcher_do_nothing_more_if_they_survive():
    for zombie in ("Zombie (Female)", "Zombie Butcher"):
        game = fight(KNIFE, against=[zombie])
        assert (game.asked, game.p1.health) == (Ask.MOVE, 90)


@card("premiere/MA-004")
def test_zombie_butcher_costs_a_chosen_player_one_turn():
    game = fight("Longbow", against=["Zombie Butcher"]).answer(P2)
    assert (game.end_turn().active, game.end_turn().active) == (P1, P2)


@card("premiere/MA-004")
def test_zombie_butcher_costs_a_solo_player_a_round():
    game = fight("Longbow", against=["Zombie Butcher"], options={"solo": True})
    assert game.end_turn().raw.round_number == 3


@card("premiere/MA-007")
def test_nemesis_deals_20_to_everyone_even_if_he_is_then_defeated():
    game = fight("Lightning Hawk", ammo=60, against=["Nemesis T-Type"], others=[Seat()] * 2)
    assert (game.p1.health, game.p2.health, game.p3.health) == (80, 80, 80)
    assert game.p1.attached == ["Nemesis T-Type"]


@card("premiere/MA-007")
def test_nemesis_can_fell_the_explorer_before_the_fight_and_still_hits_the_rest():
    game = fight("Lightning Hawk", ammo=60, against=["Nemesis T-Type"], health=20)
    assert (game.p1.status, game.p1.attached, game.p2.health) == ("fallen", [], 80)
    assert game.mansion[-1] == "Nemesis T-Type"


@card("premiere/MA-008")
def test_a_surviving_hunter_trashes_two_discards_at_random():
    piles = [X10, X20, X30]
    left = [fight(against=[HUNTER], discard=piles, options={"seed": n}).p1.cards for n in range(20)]
    assert {tuple(cards) for cards in left} == {(X10,), (X20,), (X30,)}


@card("premiere/MA-008")
def test_hunter_takes_only_from_the_discard_and_nothing_if_defeated():
    assert fight(against=[HUNTER], discard=[X10], deck=[X20]).p1.cards == [X20]
    assert fight("Six Shooter", ammo=50, against=[HUNTER], discard=[X20]).p1.discard == [X20]


@card("premiere/MA-010")
def test_a_surviving_uroboros_strikes_and_is_shuffled_back_in():
    mansion = ["Uroboros Aheri", *["Majini"] * 9]
    games = [fight(against=mansion, options={"seed": seed}) for seed in range(8)]
    assert {game.p1.health for game in games} == {30}
    assert len({game.mansion.index("Uroboros Aheri") for game in games}) > 2


@card("premiere/MA-010")
def test_defeating_uroboros_ends_the_game():
    game = fight("Rocket Launcher", against=["Uroboros Aheri", "Majini"])
    assert (game.ending, game.p1.decorations) == ("win", 8)


def open_case(weapon):
    return fight(against=[f"{weapon} Case"], options={"outside": [weapon]})


@card("premiere/MA-012", "premiere/MA-013")
def test_a_case_gives_its_weapon_and_leaves_the_game():
    for weapon in ("Rocket Launcher", "Gatling Gun"):
        game = open_case(weapon)
        assert (game.p1.discard, game.outside) == ([weapon], [f"{weapon} Case"])


@card("premiere/MA-012", "premiere/MA-013")
def test_a_case_cannot_be_refused():
    for weapon in ("Rocket Launcher", "Gatling Gun"):
        assert open_case(weapon).asked == Ask.MOVE


@card("premiere/MA-014")
def test_gatling_gun_majini_counts_points_of_ammo_and_not_cards():
    game = classic(Seat(hand=[X30, X30, X20]), mansion=["Gatling Gun Majini"])
    assert game.play(X30, X30).explore().p1.health == 100 - 25 - 30
    assert fight(against=["Gatling Gun Majini"]).p1.health == 75


@card("premiere/MA-014")
def test_gatling_gun_majini_counts_ammo_that_is_already_spent():
    assert fight("Handgun", ammo=20, against=["Gatling Gun Majini"]).p1.health == 65
