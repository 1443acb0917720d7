from functools import partial

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, P3, Position, Seat

position = partial(Position, scenario="nightmare")
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE, EXTRA_EXPLORE = "Combat Knife", "Zombie Horde", "Struggle for Survival"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]


def loaded(*hand, rivals=(), mansion=(HORDE,) * 4, **seat):
    """With 60 ammo played."""
    seat = Seat(hand=[*hand, AMMO_30, AMMO_30], **seat)
    return position(seat, *rivals, mansion=mansion).play_ammo()


def expert_turn(*hand, mansion, rivals=(), deck=DECK, **seat):
    seat = Seat(hand=hand, deck=deck, **seat)
    return position(seat, *rivals, mansion=mansion).expert_plays_turn()


@card("nightmare/WE-032")
def test_silver_ghost_draws_1_and_gives_an_action():
    game = loaded("Silver Ghost", deck=DECK).explore("Silver Ghost")
    assert (game.damage, game.p1.hand, game.actions) == (10, [AMMO], 2)


@card("nightmare/WE-033")
def test_punisher_draws_2_and_gives_an_action():
    game = loaded("Punisher", deck=DECK).explore("Punisher")
    assert (game.damage, game.p1.hand, game.actions) == (30, [AMMO] * 2, 2)


@expert_uses("nightmare/WE-032")
def test_expert_prefers_the_silver_ghost_to_a_handgun_and_spends_what_it_draws():
    deck = [AMMO_30] * 8
    game = expert_turn("Handgun", "Silver Ghost", AMMO_20, deck=deck, mansion=["Lurker"] * 16)
    assert (game.p1.attached, "of 50 gold" in game.story) == (["Lurker"], True)


@expert_uses("nightmare/WE-033")
def test_expert_buys_with_the_ammo_that_the_punisher_draws():
    game = expert_turn("Punisher", AMMO_30, deck=[AMMO_30] * 8, mansion=[HORDE] * 8)
    assert (game.p1.attached, "of 90 gold" in game.story) == ([HORDE], True)


@card("nightmare/WE-034")
def test_mine_thrower_deals_10_for_each_ammunition_card_in_play():
    hand = ["Mine Thrower", AMMO, AMMO_30, "Treasure", "Partners", AMMO_20]
    game = position(Seat(hand=hand), mansion=[HORDE]).play(*hand[1:5]).explore("Mine Thrower")
    assert (game.damage, game.ammo, "Mine Thrower" in game.p1.play) == (30, 60, True)
    assert position(Seat(hand=hand)).explore("Mine Thrower").damage == 0


@expert_uses("nightmare/WE-034")
def test_expert_lays_out_all_its_ammo_for_the_mine_thrower():
    game = expert_turn("Mine Thrower", *[AMMO] * 4, mansion=["Licker"] * 8)
    assert game.p1.attached == ["Licker"]


BUTTERFLY = "Broken Butterfly"


@card("nightmare/WE-035")
def test_broken_butterfly_deals_20_more_with_10_cards_in_the_deck():
    for count, damage in ((9, 45), (10, 65)):
        game = loaded(BUTTERFLY, KNIFE, deck=[AMMO] * count, discard=DECK)
        assert game.explore(BUTTERFLY, KNIFE).damage == damage


@expert_uses("nightmare/WE-035")
def test_expert_counts_its_deck_before_firing_the_broken_butterfly():
    hand, mansion = (BUTTERFLY, AMMO_20, AMMO_20), ["Nosferatu"] * 8
    assert expert_turn(*hand, mansion=mansion).p1.attached == ["Nosferatu"]
    assert expert_turn(*hand, deck=DECK[1:], mansion=mansion).p1.health == 100


SCOPE = "Single Shot Rifle w/ Scope"


@card("nightmare/WE-036")
def test_single_shot_rifle_makes_any_player_discard_a_card_of_their_choice():
    rivals = [Seat(hand=[KNIFE, AMMO])]
    game = loaded(SCOPE, rivals=rivals).explore(SCOPE).answer(P2)
    assert game.asked_of == P2
    assert (game.answer(KNIFE).p2.discard, game.damage) == ([KNIFE], 30)
    game = loaded(SCOPE, KNIFE, rivals=rivals).explore(SCOPE).answer(P1)
    assert (game.p1.discard, game.p2.discard) == ([KNIFE], [])


@expert_uses("nightmare/WE-036")
def test_expert_aims_the_single_shot_rifle_at_a_rival_who_drops_their_worst_card():
    rivals = [Seat(hand=[KNIFE, AMMO_30, "Six Shooter"], deck=DECK)]
    game = expert_turn(SCOPE, AMMO_20, AMMO_20, "PDA", rivals=rivals, mansion=[HORDE] * 8)
    assert (game.p1.attached, game.p2.discard) == ([HORDE], [KNIFE])


SPECIAL_OPS = "Special Ops Rifle"


@card("nightmare/WE-037")
def test_special_ops_rifle_makes_every_other_player_discard():
    rivals = Seat(), Seat(hand=[KNIFE, AMMO]), Seat(hand=[AMMO])
    game = loaded(SPECIAL_OPS, KNIFE, rivals=rivals).explore(SPECIAL_OPS)
    assert game.asked_of == P3
    game.answer(KNIFE)
    assert (game.p1.discard, game.p3.discard, game.p4.discard) == ([], [KNIFE], [AMMO])


@expert_uses("nightmare/WE-037")
def test_expert_prefers_the_special_ops_rifle_to_an_equal_magnum():
    hand = "Six Shooter", SPECIAL_OPS, AMMO_30, AMMO_20
    game = expert_turn(*hand, rivals=[Seat(hand=[AMMO] * 5, deck=DECK)], mansion=["Garrador"] * 8)
    assert (game.p1.attached, game.p2.discard) == (["Garrador"], [AMMO])


STOCK, GANGSTER = "Machine Pistol w/ Stock", "Gangster's Machine Gun"


@card("nightmare/WE-038")
def test_machine_pistol_gives_20_gold_even_on_a_miss():
    game = loaded(STOCK).explore(STOCK)
    assert (game.damage, game.gold) == (20, 80)


@expert_uses("nightmare/WE-038")
def test_expert_fires_the_machine_pistol_before_buying():
    game = expert_turn(STOCK, AMMO_20, AMMO_20, mansion=["Zombie Technician"] * 8)
    assert (game.p1.attached, "of 60 gold" in game.story) == (["Zombie Technician"], True)


@card("nightmare/WE-039")
def test_gangsters_machine_gun_gains_10_for_each_discarded_machine_gun():
    for discard, damage in (([], 50), ([STOCK, "Russian Assault Rifle", "Handgun"], 70)):
        assert loaded(GANGSTER, STOCK, discard=discard).explore(GANGSTER).damage == damage


@expert_uses("nightmare/WE-039")
def test_expert_finishes_the_boss_with_three_machine_guns_discarded():
    assert expert_turn(GANGSTER, AMMO_30, AMMO_20, discard=[STOCK] * 3, mansion=[]).ending == "win"


@card("nightmare/WE-040")
def test_flashbang_gives_an_explore_and_is_trashed():
    game = loaded("Flashbang", mansion=["Lurker"]).explore("Flashbang").answer(1)
    assert (game.p1.attached, game.explores, "Flashbang" in game.p1.cards) == (["Lurker"], 1, False)


@card("nightmare/WE-040")
def test_flashbang_silences_infected_of_40_health_at_most():
    game = loaded("Flashbang", mansion=["Licker", "Garrador"]).explore("Flashbang").answer(2)
    assert game.p1.health == 60


@card("nightmare/WE-040")
def test_flashbang_protects_for_the_rest_of_the_turn_only():
    game = loaded("Flashbang").explore("Flashbang").answer(1).explore()
    assert game.p1.health == 100
    assert game.end_turn().explore().p2.health == 80


@card("nightmare/WE-040")
def test_flashbang_goes_by_an_infecteds_raised_health():
    game = loaded("Flashbang", rivals=[Seat(hand=["Uroboros Injection"])]).explore("Flashbang")
    assert game.answer(1, True).p1.health == 80


@expert_uses("nightmare/WE-040")
def test_expert_uses_the_flashbangs_explore_for_a_second_kill():
    game = expert_turn("Flashbang", "Longbow", mansion=["Militia (Flail)"] * 16)
    assert game.p1.attached == ["Militia (Flail)"] * 2


@card("nightmare/WE-041")
def test_he_grenade_is_trashed_only_when_used():
    game = loaded("HE Grenade", "HE Grenade").explore("HE Grenade")
    assert (game.asked, game.damage) == (Ask.MOVE, 20)
    assert game.end_turn().p1.cards.count("HE Grenade") == 1


@expert_uses("nightmare/WE-041")
def test_expert_throws_an_he_grenade_when_it_matters():
    assert expert_turn("HE Grenade", "Longbow", mansion=["Licker"] * 8).p1.attached == ["Licker"]


@expert_uses("nightmare/WE-041")
def test_expert_keeps_an_he_grenade_that_would_change_nothing():
    assert "HE Grenade" in expert_turn("HE Grenade", "Longbow", mansion=["Lurker"] * 8).p1.cards


INCENDIARY = "Incendiary Grenade"


@card("nightmare/WE-042")
def test_incendiary_grenade_gains_5_for_each_infected_and_is_trashed():
    for count, damage in ((1, 15), (2, 20)):
        game = loaded(INCENDIARY, EXTRA_EXPLORE).play(EXTRA_EXPLORE)
        game.explore(INCENDIARY).answer(count)
        assert (game.damage, INCENDIARY in game.p1.cards) == (damage, False)


@expert_uses("nightmare/WE-042")
def test_expert_counts_on_the_incendiary_grenades_bonus():
    assert expert_turn(INCENDIARY, "Longbow", mansion=["Licker"] * 8).p1.attached == ["Licker"]
