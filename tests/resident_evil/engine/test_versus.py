"""Versus Mode: attacks, defeats, levels and the race to three decorations."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, STARTER, X10, armed, classic, dealt
from tests.resident_evil.cards.infection import versus
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Seat

SHOTGUN = "Pump-Action Shotgun"


def test_there_is_no_mansion_to_explore():
    with pytest.raises(IllegalMove):
        versus().explore()


def test_a_spent_rocket_launcher_makes_no_mansion():
    game = versus(armed("Rocket Launcher")).attack(P2, "Rocket Launcher")
    assert (game.p2.health, game.mansion) == (10, [])


@pytest.mark.parametrize("mode", ["story", "mercenary"])
def test_other_modes_allow_no_attack(mode):
    with pytest.raises(IllegalMove):
        classic(mode=mode).attack(P2)


def test_nobody_attacks_themselves():
    with pytest.raises(IllegalMove):
        versus().attack(P1)


def test_an_attack_spends_an_explore_and_ammo():
    game = versus(armed("Handgun", KNIFE, ammo=30)).play_ammo().attack(P2, "Handgun", KNIFE)
    assert (game.p2.health, game.p1.health, game.ammo, game.explores) == (85, 100, 10, 0)
    with pytest.raises(IllegalMove):
        game.attack(P2)


def test_a_weapon_needs_its_ammo():
    with pytest.raises(IllegalMove):
        versus(armed("Handgun")).attack(P2, "Handgun")


def test_damage_stays_from_turn_to_turn():
    game = versus(armed("Longbow")).attack(P2, "Longbow").end_turn().end_turn()
    assert game.attack(P2, "Longbow").p2.health == 50


def test_an_extra_explore_attacks_another_character_with_other_weapons():
    def after_the_shotgun():
        game = versus(armed(SHOTGUN, KNIFE, ammo=80), Seat(), Seat())
        return game.play_ammo().attack(P2, SHOTGUN)

    game = after_the_shotgun().attack(P3, KNIFE)
    assert (game.p2.health, game.p3.health) == (75, 95)
    with pytest.raises(IllegalMove):
        after_the_shotgun().attack(P3, SHOTGUN)


def with_base_damage(game, damage):
    """No character has any printed."""
    game.raw.tables.designs[game.p2.dealt].damage = damage
    return game


def test_a_target_that_stands_hits_back_with_base_damage_and_no_weapon():
    for health, left in [(10, 85), (5, 100)]:
        game = versus(armed(KNIFE), Seat("premiere/CH-002", health=health, hand=["Longbow"]))
        assert with_base_damage(game, 15).attack(P2, KNIFE).p1.health == left


def test_a_target_scores_by_hitting_back():
    game = versus(armed(KNIFE, health=15), Seat("premiere/CH-002"), Seat())
    with_base_damage(game, 15).attack(P2, KNIFE)
    assert (game.p1.status, game.p2.decorations, game.p2.discard) == ("fallen", 1, [KNIFE])


def test_a_defeat_earns_one_decoration_and_shuffles_the_losers_cards():
    loser = Seat(health=5, hand=[X10] * 2, deck=[X10], discard=[X10], decorations=1)
    game = versus(armed(KNIFE), loser).attack(P2, KNIFE)
    assert (game.p1.decorations, game.p2.decorations) == (1, 1)
    assert (game.p2.status, game.p2.deck) == ("fallen", [X10] * 4)


def test_a_face_down_character_cannot_be_attacked():
    game = versus(armed(KNIFE), Seat(), Seat(health=5)).attack(P3, KNIFE).end_turn()
    with pytest.raises(IllegalMove):
        game.attack(P3)


def test_the_loser_spends_a_turn_returning_at_full_health():
    game = versus(armed(KNIFE), Seat(health=5, deck=[X10] * 7)).attack(P2, KNIFE).end_turn()
    assert (game.active, game.p2.status, len(game.p2.hand)) == (P1, "standing", 5)
    assert (game.p2.health, game.p2.max_health) == (100, 100)


def test_the_third_decoration_wins_at_once():
    for decorations, ending in [(1, None), (2, "decided")]:
        seats = armed(KNIFE, decorations=decorations), Seat(health=5), Seat(decorations=2)
        game = versus(*seats).attack(P2, KNIFE)
        assert game.ending == ending
    assert game.shares == [1, 0, 0]


def test_splash_scores_for_the_attacker():
    game = versus(armed("Grenade"), Seat(), Seat(health=5)).attack(P2, "Grenade")
    assert (game.p3.status, game.p1.decorations, game.p2.decorations) == ("fallen", 1, 0)


def test_falling_to_ones_own_splash_scores_for_nobody_and_stops_the_attack():
    game = versus(armed("Grenade", health=5)).attack(P2, "Grenade")
    assert (game.p1.status, game.p1.decorations, game.p2.decorations) == ("fallen", 0, 0)
    assert (game.p2.health, game.p1.cards) == (100, [])


def test_a_self_inflicted_fall_scores_for_nobody():
    game = versus(Seat("outbreak/CH-030", health=10, decorations=1)).answer(True)
    assert (game.p1.status, game.p1.decorations, game.p2.decorations) == ("fallen", 1, 0)


@pytest.mark.parametrize("decorations", [0, 1, 2])
def test_each_decoration_is_a_level(decorations):
    assert versus(Seat("premiere/CH-005", decorations=decorations)).p1.level == decorations


def test_a_level_that_needs_no_decorations_holds_from_the_start():
    chris = Seat("premiere/CH-008", health=50, hand=["Green Herb"])
    game = versus(chris).play("Green Herb")
    assert (game.p1.level, game.p1.health) == (1, 50)


def test_text_about_the_mansion_does_nothing():
    game = versus(Seat(hand=["Wesker's Secret"], deck=[X10] * 2)).play("Wesker's Secret")
    assert (game.asked, game.p1.hand) == (Ask.MOVE, [X10] * 2)


def test_an_attack_earns_xp():
    game = versus(skills=True).attack(P2)
    assert (game.p1.xp, game.p2.xp) == (1, 0)


def test_the_expert_finishes_off_a_rival_that_it_can():
    seats = armed("Longbow", deck=STARTER), dealt(), dealt(health=25)
    game = versus(*seats).expert_plays_turn()
    assert (game.p1.decorations, game.p2.health, game.p3.status) == (1, 100, "fallen")


def test_the_expert_wears_down_a_rival_that_it_cannot_finish():
    assert versus(armed("Longbow", deck=STARTER), dealt()).expert_plays_turn().p2.health == 75


def test_the_story_tells_of_the_attack_the_spoils_and_the_win():
    seats = armed(KNIFE, decorations=2), Seat("premiere/CH-002", health=5, discard=["Longbow"])
    assert versus(*seats).attack(P2, KNIFE).story.split("\n")[3:] == [
        "  attacks Leon S. Kennedy",
        "  uses Combat Knife for 0 ammo",
        "  deals 5 damage to Leon S. Kennedy",
        "  P2 takes 5 damage from Combat Knife: now 0 health",
        "  beats Leon S. Kennedy",
        "  [Spoils] P1 gains Longbow from P2's discard",
        "  P2 falls",
        "",
        "The third decoration was won in round 1.",
        "P1 ends on 3 and wins.",
        "P2 ends on 0.",
    ]
