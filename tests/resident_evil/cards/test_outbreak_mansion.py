from tests.resident_evil.cards.classic import KNIFE, classic, come_round, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import Seat

MARK = "outbreak/CH-024"


@card("outbreak/MA-041")
def test_a_surviving_tyrant_strikes_and_is_shuffled_back_in():
    mansion = ["Tyrant T-002", *["Majini"] * 9]
    games = [fight(against=mansion, options={"seed": seed}) for seed in range(8)]
    assert {game.p1.health for game in games} == {30}
    assert len({game.mansion.index("Tyrant T-002") for game in games}) > 2


@card("outbreak/MA-041")
def test_defeating_the_tyrant_ends_the_game():
    assert fight("Rocket Launcher", against=["Tyrant T-002", "Majini"]).ending == "win"


@card("outbreak/MA-045")
def test_wasp_stings_the_explorer_for_20_whether_or_not_it_is_defeated():
    game = fight("Longbow", against=["Wasp"])
    assert (game.p1.health, game.p2.health, game.p1.attached) == (80, 100, ["Wasp"])
    assert fight(against=["Wasp"]).p1.health == 80


@card("outbreak/MA-047")
def test_each_reinforced_zombie_brings_level_2_one_decoration_closer():
    for zombies, total, level in [(1, 4, 1), (1, 5, 2), (2, 3, 1), (2, 4, 2)]:
        seat = Seat(MARK, decorations=total - zombies, attached=["Reinforced Zombie"] * zombies)
        assert classic(seat).p1.level == level


@card("outbreak/MA-047")
def test_reinforced_zombie_counts_as_soon_as_it_is_defeated_but_not_for_level_1():
    assert fight("Longbow", against=["Reinforced Zombie"], character=MARK).p1.level == 0
    game = fight("Longbow", against=["Reinforced Zombie"], character=MARK, decorations=4)
    assert game.p1.level == 2


@card("outbreak/MA-048")
def test_crimson_head_is_10_stronger_against_a_killer_of_zombies():
    for attached, health, damage in [
        (["Majini"], 40, 20),
        (["Zombie Cop"], 50, 30),
        (["Grave Zombie", "Zombie Cop"], 50, 30),
    ]:
        game = fight(against=["Crimson Head"], attached=attached)
        assert (game.foe_health, game.p1.health) == (health, 100 - damage)


@card("outbreak/MA-049")
def test_reinforced_licker_ignores_weapons_that_need_no_ammo():
    assert fight("Longbow", "Handgun", ammo=20, against=["Reinforced Licker"]).damage == 10


@card("outbreak/MA-049")
def test_reinforced_licker_blunts_them_for_the_whole_turn_and_no_longer():
    mansion = ["Reinforced Licker", "Majini", "Majini"]
    game = fight("Stun Rod", hand=["Longbow"], against=mansion)
    assert game.explore("Longbow").damage == 0
    assert come_round(game).explore("Longbow").damage == 25


@card("outbreak/MA-049")
def test_reinforced_licker_ignores_a_weapon_whose_need_was_lowered_to_0():
    leon = {"character": "premiere/CH-002", "decorations": 2}
    assert fight("Standard Sidearm", against=["Reinforced Licker"], **leon).damage == 0


@card("outbreak/MA-053")
def test_lisa_trevor_goes_under_the_mansion_when_defeated():
    game = fight("Six Shooter", ammo=50, against=["Lisa Trevor"])
    assert (game.p1.attached, game.p1.health, game.mansion[-1]) == ([], 100, "Lisa Trevor")


@card("outbreak/MA-054")
def test_kevlar_jacket_attaches_to_its_finder():
    assert fight(against=["Kevlar Jacket"]).p1.attached == ["Kevlar Jacket"]


@card("outbreak/MA-054")
def test_kevlar_jacket_is_given_up_to_stop_all_damage_for_one_turn():
    game = fight(against=["Nemesis T-Type", "Majini"], attached=["Kevlar Jacket"]).answer(True)
    assert (game.p1.health, game.p2.health, game.p1.attached) == (100, 80, [])
    assert game.mansion[-2:] == ["Kevlar Jacket", "Nemesis T-Type"]
    assert come_round(game).explore().p1.health == 90


@card("outbreak/MA-054")
def test_kevlar_jacket_may_be_kept_and_works_on_a_rivals_turn():
    game = fight(attached=["Kevlar Jacket"]).answer(False)
    assert (game.p1.health, game.p1.attached) == (90, ["Kevlar Jacket"])
    assert fight("Grenade", others=[Seat(attached=["Kevlar Jacket"])]).answer(True).p2.health == 100


@card("outbreak/MA-055")
def test_antivirus_leaves_the_game_or_goes_under_the_mansion():
    assert fight(against=["Antivirus"]).answer(True).outside == ["Antivirus"]
    assert fight(against=["Antivirus"]).answer(False).mansion[-1] == "Antivirus"


@card("outbreak/MA-056")
def test_laser_trap_deals_20_for_each_card_type_in_play_and_leaves_the_game():
    game = fight(KNIFE, ammo=20, against=["Laser Trap"], play=["Reload"], hand=["Green Herb"])
    assert (game.p1.health, game.outside) == (40, ["Laser Trap"])
    assert fight(against=["Laser Trap"]).p1.health == 100


@card("outbreak/MA-057")
def test_rock_trap_deals_10_for_each_action_in_play_and_leaves_the_game():
    game = fight(KNIFE, against=["Rock Trap"], play=["Reload"] * 2, hand=["Reload"])
    assert (game.p1.health, game.outside) == (80, ["Rock Trap"])


@card("outbreak/MA-056", "outbreak/MA-057")
def test_a_trap_that_fells_the_explorer_still_leaves_the_game():
    for trap in ("Laser Trap", "Rock Trap"):
        game = fight(against=[trap], play=["Reload"], health=10)
        assert (game.p1.status, game.outside) == ("fallen", [trap])
