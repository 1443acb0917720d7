from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import (
    GOOD_DECK,
    KNIFE,
    PLAIN,
    STARTER,
    X10,
    X20,
    X30,
    classic,
    crowd,
    expert_turn,
    fight,
)
from tests.resident_evil.cards.registry import expert_uses
from tests.resident_evil.position import Seat

_, KEVIN, DAVID, _, _, LEON, ADA, CHRIS, _, HUNK = (
    f"outbreak/CH-{number:03}" for number in range(21, 31)
)
NIGHT_SCOPE = "Night Scope Rocket Launcher"


@expert_uses("outbreak/AC-023")
def test_expert_fights_with_the_power_of_the_t_virus_and_keeps_it():
    game = expert_turn("Power of the t-Virus", "Longbow")
    assert (game.p1.attached, game.lost) == (["Licker"], [])


@expert_uses("outbreak/AC-024")
def test_expert_shows_its_expensive_weapon():
    game = classic(Seat(hand=['"I Have This..."', KNIFE, "Six Shooter"], deck=STARTER))
    assert len(game.expert_answers().expert_answers().p1.hand) == 4


@expert_uses("outbreak/AC-025")
def test_expert_draws_with_weskers_secret_and_stays_away_from_what_it_saw():
    mansion = ["Licker", *crowd(10)]
    game = expert_turn("Wesker's Secret", "Longbow", deck=[X30] * 9, mansion=mansion)
    assert (len(game.gained), game.p1.health) == (1, 100)


@expert_uses("outbreak/AC-025")
def test_expert_does_not_bury_an_easy_kill_for_an_antivirus():
    mansion = [PLAIN[25], "Antivirus", *crowd(40)]
    assert expert_turn("Wesker's Secret", "Longbow", mansion=mansion).p1.attached == ["Cerberus"]


@expert_uses("outbreak/AC-026")
def test_expert_injects_away_its_knives_for_ammo():
    game = expert_turn("Injection", KNIFE, KNIFE, "Six Shooter", deck=[X30] * 9)
    assert game.p1.attached == ["Licker"]


@expert_uses("outbreak/AC-028")
def test_expert_draws_with_higher_priorities():
    assert expert_turn("Higher Priorities", "Six Shooter", deck=[X20] * 9).p1.attached == ["Licker"]


@expert_uses("outbreak/AC-028")
def test_expert_takes_actions_from_higher_priorities_when_it_needs_them():
    seat = Seat(hand=["Higher Priorities", "Deadly Aim", "Deadly Aim", "Longbow"], deck=STARTER)
    game = classic(seat, mansion=crowd(40)).play("Higher Priorities")
    assert game.expert_answers().actions == 2


@expert_uses("outbreak/AC-029")
def test_expert_parts_with_a_handgun_for_something_better():
    game = expert_turn("Parting Ways", "Handgun", deck=GOOD_DECK)
    assert (game.lost, len(game.gained)) == (["Handgun"], 1)
    assert game.gained[0] not in (X10, KNIFE)


@expert_uses("outbreak/AC-029")
def test_expert_does_not_part_with_its_best_weapon():
    assert "Six Shooter" not in expert_turn("Parting Ways", "Six Shooter", X30, X20).lost


@expert_uses("outbreak/AC-030")
def test_expert_plays_returned_favor():
    assert expert_turn("Returned Favor", X10).p1.attached == ["Returned Favor"]


@expert_uses("outbreak/AC-031")
def test_expert_brings_the_darkness_on_a_rival_but_not_on_an_ally():
    rival = Seat(hand=[X30, X30, X20, X20, "Six Shooter"], deck=GOOD_DECK)
    for goal, tens in [("compete", 3), ("clear", 0)]:
        game = expert_turn("The Gathering Darkness", rival=rival, options={"goal": goal})
        assert game.p2.hand.count(X10) == tens


@expert_uses(KEVIN)
def test_expert_kevin_puts_the_samurai_edge_back_on_his_deck():
    kevin = {"character": KEVIN, "decorations": 8, "mansion": crowd(30)}
    game = expert_turn("Samurai Edge", X30, X30, **kevin)
    assert (game.p1.attached, "Samurai Edge" in game.p1.hand) == (["Mimicry Marcus"], True)


@expert_uses(DAVID)
def test_expert_david_borrows_a_text_that_wins_the_battle():
    david = {"character": DAVID, "decorations": 2, "deck": STARTER, "against": crowd(40)}
    game = fight("Longbow", KNIFE, hand=["Burst-Fire Handgun"], **david)
    while game.asked != Ask.MOVE:
        game.expert_answers()
    assert game.p1.attached == ["Licker"]


@expert_uses(DAVID)
def test_expert_david_counts_on_the_knives_in_his_discard():
    david = {"character": DAVID, "decorations": 6, "discard": [KNIFE] * 2}
    assert expert_turn(KNIFE, KNIFE, mansion=crowd(20), **david).p1.attached == ["Dr. Salvador"]


@expert_uses(LEON)
def test_expert_leon_saves_a_weapon_that_he_cannot_feed_for_next_turn():
    game = expert_turn("Six Shooter", X10, X10, character=LEON, decorations=1)
    assert "Six Shooter" in game.p1.hand


@expert_uses(LEON)
def test_expert_leon_trades_a_spare_card_for_an_action():
    leon = {"character": LEON, "decorations": 7, "discard": ["Deadly Aim"]}
    assert expert_turn("Longbow", KNIFE, "Handgun", X10, **leon).p1.attached == ["Licker"]


@expert_uses(ADA)
def test_expert_ada_shows_every_action():
    game = classic(Seat(ADA, decorations=7, hand=["Reload"] * 2, deck=STARTER))
    assert len(game.expert_answers().expert_answers().p1.hand) == 4


@expert_uses(CHRIS)
def test_expert_chris_discards_two_knives_to_feed_a_magnum():
    game = expert_turn("Six Shooter", KNIFE, KNIFE, X10, character=CHRIS, decorations=2)
    assert game.p1.attached == ["Licker"]


@expert_uses(CHRIS)
def test_expert_chris_keeps_his_gold_when_he_needs_no_ammo():
    assert expert_turn(X10, X10, X10, character=CHRIS, decorations=2).gained != []


@expert_uses(HUNK)
def test_expert_hunk_bleeds_for_an_explore_only_if_he_can_use_it():
    hunk = {"character": HUNK, "decorations": 3, "mansion": crowd(25)}
    assert expert_turn("Longbow", "Longbow", **hunk).p1.attached == ["Cerberus"] * 2
    assert expert_turn(X10, X10, **hunk).p1.health == 90
    assert expert_turn("Longbow", "Longbow", health=10, **hunk).p1.health == 10


@expert_uses("outbreak/MA-054")
def test_expert_spends_the_kevlar_jacket_on_a_lethal_blow_but_not_on_a_scratch():
    wearer = {"attached": ["Kevlar Jacket"], "deck": STARTER}
    assert fight(against=["Licker"], health=30, **wearer).expert_answers().p1.health == 30
    assert fight(against=["Majini"], **wearer).expert_answers().p1.attached == ["Kevlar Jacket"]


@expert_uses("outbreak/MA-055")
def test_expert_removes_the_antivirus_to_get_through_the_mansion_sooner():
    game = fight(against=["Antivirus"], deck=STARTER, options={"goal": "clear"})
    assert game.expert_answers().outside == ["Antivirus"]


@expert_uses("outbreak/WE-026")
def test_expert_buys_before_firing_the_standard_sidearm():
    assert expert_turn("Standard Sidearm", X30, X30, mansion=crowd(15)).p1.attached == ["Majini"]


@expert_uses("outbreak/WE-027")
def test_expert_buys_before_firing_the_samurai_edge():
    assert expert_turn("Samurai Edge", X30, X30).p1.attached == ["Licker"]


@expert_uses("outbreak/WE-028")
def test_expert_explores_twice_with_the_stun_rod():
    assert expert_turn("Stun Rod", "Longbow", mansion=crowd(10)).p1.attached == ["Bui Kichwa"] * 2


@expert_uses("outbreak/WE-028")
def test_expert_stuns_the_infected_that_it_cannot_defeat():
    game = classic(Seat(hand=["Stun Rod"], deck=STARTER), mansion=["Eliminator", "Grave Zombie"])
    assert game.explore("Stun Rod").answer(2).expert_answers().p1.attached == ["Grave Zombie"]


@expert_uses("outbreak/WE-030")
def test_expert_feeds_the_hand_cannon_its_cheapest_ammo():
    game = expert_turn("Hand Cannon", X30, X30, X10, X10)
    assert (game.p1.attached, game.lost) == (["Licker"], [X10])


@expert_uses("outbreak/WE-031")
def test_expert_counts_on_the_night_scope_only_at_night():
    for night, ending in [(True, "win"), (False, None)]:
        hand = [NIGHT_SCOPE, KNIFE, KNIFE]
        game = expert_turn(*hand, mansion=["Tyrant T-002"], options={"night": night})
        assert (game.ending, game.p1.health) == (ending, 100)
