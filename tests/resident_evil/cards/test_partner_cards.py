"""Card text that needs the Partner Modification, and the rule for attaching cards."""

from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, IllegalMove, Position, Seat
from tests.resident_evil.setups import CATALOG

position = partial(Position, scenario="partners-in-escape", partner=True)
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, BIG_KNIFE, HANDGUN = "Combat Knife", "Survival Knife", "Handgun"
BURST, LAUNCHER, DUO = "Burst-Fire Handgun", "Grenade Launcher", "Star-Crossed Duo"
LURKER, HORDE, GARRADOR = "Lurker", "Zombie Horde", "Garrador"
JOSH, KRAUSER, HUNK = "alliance/CH-012", "alliance/CH-014", "alliance/CH-015"
JILL, CHRIS, WESKER = "alliance/CH-016", "alliance/CH-019", "nightmare/CH-041"
RULE = "rules/partner"
MAIN_LEADS, PARTNER_LEADS = False, True
DECK = [AMMO] * 10
MATE = Seat()
COSTS = {c.name: c.cost for c in CATALOG.cards.values() if c.box in ("premiere", "alliance")}


def holding(*cards):
    return Seat(attached=cards)


def healths(player):
    return player.health, player.partner.health


# Attaching.


@card(RULE)
def test_an_action_attaches_a_weapon_from_the_hand():
    game = position(Seat(hand=[HANDGUN, KNIFE, AMMO], partner=MATE)).activate()
    assert game.options == [KNIFE, HANDGUN]
    game.answer(HANDGUN)
    assert (game.p1.partner.attached, game.p1.hand) == ([HANDGUN], [AMMO, KNIFE])
    assert (game.actions, game.abilities) == (0, 0)


@card(RULE)
def test_each_spare_action_attaches_another_weapon():
    game = position(Seat(hand=[KNIFE, KNIFE], partner=holding("Partners"))).activate().activate()
    assert game.answer("Partners").p1.partner.attached == [KNIFE, KNIFE]
    assert game.actions == 0


@card(RULE)
def test_attaching_needs_a_partner_and_a_weapon():
    assert position(Seat(hand=[HANDGUN])).abilities == 0
    assert position(Seat(hand=[AMMO, "Archrival", "Green Herb"], partner=MATE)).abilities == 0


@card(RULE)
def test_a_third_card_replaces_an_older_one_which_is_discarded():
    game = position(Seat(hand=[BURST], partner=holding(HANDGUN, KNIFE))).activate()
    assert game.options == [KNIFE, HANDGUN]
    game.answer(KNIFE)
    assert (game.p1.partner.attached, game.p1.discard) == ([BURST, HANDGUN], [KNIFE])


@card(RULE)
def test_a_weapon_can_be_fired_in_the_turn_it_is_attached():
    game = position(Seat(hand=[BIG_KNIFE], partner=MATE), mansion=[LURKER]).activate()
    game.explore(BIG_KNIFE).answer(MAIN_LEADS)
    assert (game.p1.attached, game.p1.partner.attached) == ([LURKER], [BIG_KNIFE])


@card(RULE, "outbreak/WE-030")
def test_the_hand_cannon_cannot_be_attached():
    game = position(Seat(hand=["Hand Cannon"], partner=MATE)).activate()
    assert (game.p1.partner.attached, game.p1.hand) == ([], ["Hand Cannon"])


@expert_uses(RULE)
def test_expert_attaches_its_best_weapon():
    game = position(Seat(hand=[KNIFE, LAUNCHER], deck=DECK, partner=MATE))
    assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER]


@expert_uses(RULE)
def test_expert_replaces_the_weakest_weapon_and_only_with_a_better_one():
    game = position(Seat(hand=[LAUNCHER], deck=DECK, partner=holding(KNIFE, BIG_KNIFE)))
    assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER, BIG_KNIFE]
    game = position(Seat(hand=[KNIFE], deck=DECK, partner=holding(LAUNCHER, BIG_KNIFE)))
    assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER, BIG_KNIFE]


@expert_uses(RULE)
def test_expert_wastes_no_action_on_attaching_the_hand_cannon():
    game = position(Seat(hand=["Hand Cannon", BIG_KNIFE], deck=DECK, partner=MATE))
    assert game.expert_plays_turn().p1.partner.attached == [BIG_KNIFE]


# Actions and items.


@card("alliance/AC-013")
def test_partners_attaches_and_then_gives_an_action_each_turn_but_no_icons():
    game = position(Seat(hand=["Partners"], partner=MATE)).play("Partners")
    assert (game.ammo, game.actions, game.p1.partner.attached) == (20, 2, ["Partners"])
    assert game.end_turn().actions == 1
    assert (game.end_turn().actions, game.ammo) == (2, 0)


@card("alliance/AC-013", "alliance/AC-014", "alliance/AC-020")
def test_an_action_that_attaches_stays_in_play_once_the_partner_is_dead():
    for action in ("Partners", DUO, "Cornered"):
        assert position(Seat(hand=[action])).play(action).p1.play == [action]


@card("alliance/AC-013")
def test_partners_must_attach_even_if_a_weapon_has_to_make_room():
    game = position(Seat(hand=["Partners"], partner=holding(BURST, HANDGUN)))
    game.play("Partners").answer(HANDGUN)
    assert (game.p1.partner.attached, game.p1.discard) == ([BURST, "Partners"], [HANDGUN])


@expert_uses("alliance/AC-013")
def test_expert_plays_partners_and_spends_an_action_from_it_on_a_weapon():
    game = position(Seat(hand=["Partners", LAUNCHER], deck=DECK, partner=MATE))
    assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER, "Partners"]


@expert_uses("alliance/AC-013", "alliance/AC-020")
def test_expert_does_not_push_a_good_weapon_off_its_partner_with_an_action():
    for action in ("Partners", "Cornered"):
        game = position(Seat(hand=[action], deck=DECK, partner=holding(LAUNCHER, LAUNCHER)))
        assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER] * 2


@card("alliance/AC-014")
def test_star_crossed_duo_attaches_and_adds_10_to_a_leading_partners_weapon():
    for leader, damage in [(PARTNER_LEADS, 35), (MAIN_LEADS, 25)]:
        game = position(Seat(hand=[DUO, KNIFE], deck=DECK, partner=holding(LAUNCHER))).play(DUO)
        assert (game.p1.partner.attached, len(game.p1.hand)) == ([LAUNCHER, DUO], 3)
        assert game.explore(KNIFE, LAUNCHER).answer(leader).damage == damage


@card("alliance/AC-014")
def test_star_crossed_duo_does_nothing_for_the_main_characters_weapons():
    game = position(Seat(hand=[KNIFE], partner=holding(DUO)))
    assert game.explore(KNIFE).answer(PARTNER_LEADS).damage == 5


@expert_uses("alliance/AC-014")
def test_expert_plays_star_crossed_duo_and_lets_its_partner_lead():
    seat = Seat(hand=[DUO], deck=[AMMO] * 10, partner=holding(LAUNCHER))
    game = position(seat, mansion=[HORDE] * 4 + [LURKER] * 4).expert_plays_turn()
    assert (game.p1.partner.attached, game.p1.attached) == ([LAUNCHER, DUO], [HORDE])


@expert_uses("alliance/AC-014")
def test_expert_counts_on_star_crossed_duo_when_it_decides_to_explore():
    game = position(Seat(deck=DECK, partner=holding(LAUNCHER, DUO)), mansion=[HORDE] * 8)
    assert game.expert_plays_turn().p1.attached == [HORDE]


@card("alliance/AC-015")
def test_great_ambition_draws_only_for_a_player_without_a_partner():
    for mate, drawn in [(MATE, 0), (None, 2)]:
        game = position(Seat(hand=["Great Ambition"], deck=DECK, partner=mate), Seat(partner=MATE))
        assert (len(game.play("Great Ambition").p1.hand), game.gold) == (drawn, 10)


@card("alliance/AC-016")
def test_archrival_leaves_every_partner_one_card_of_its_players_choice():
    game = position(
        Seat(hand=["Archrival"], deck=DECK, partner=holding(HANDGUN, KNIFE)),
        Seat(JOSH, decorations=4, partner=holding(HANDGUN, HANDGUN, BURST)),
        Seat(partner=holding(KNIFE)),
    )
    assert game.play("Archrival").answer(HANDGUN).asked_of == P2
    game.answer(HANDGUN)
    players = game.p1, game.p2, game.p3
    assert [player.partner.attached for player in players] == [[HANDGUN], [HANDGUN], [KNIFE]]
    assert [player.discard for player in players] == [[KNIFE], [BURST, HANDGUN], []]


@expert_uses("alliance/AC-016")
def test_expert_plays_archrival_and_as_its_victim_keeps_the_better_weapon():
    for attached in [(KNIFE, LAUNCHER), (LAUNCHER, KNIFE)]:
        rival = Seat(partner=holding(*attached))
        game = position(Seat(hand=["Archrival"], deck=DECK, partner=MATE), rival)
        assert game.expert_plays_turn().p2.partner.attached == [LAUNCHER]


@expert_uses("alliance/AC-016")
def test_expert_holds_archrival_when_only_its_own_partner_would_suffer():
    game = position(Seat(hand=["Archrival"], deck=DECK, partner=holding(LAUNCHER, LAUNCHER)))
    assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER] * 2


@card("alliance/AC-020")
def test_one_cornered_attaches_and_waits():
    game = position(Seat(hand=["Cornered"], partner=MATE)).play("Cornered").end_turn().end_turn()
    assert (game.asked, game.p1.partner.attached) == (Ask.MOVE, ["Cornered"])


@card("alliance/AC-020")
def test_two_cornered_are_trashed_for_three_cards_worth_100_on_top_of_the_deck():
    game = position(Seat(deck=[KNIFE], partner=holding("Cornered", "Cornered")))
    assert "Flamethrower" in game.options
    game.answer(AMMO_30)
    assert DUO in game.options
    assert "Great Ambition" not in game.options
    game.answer("Green Herb")
    assert "Red Herb" in game.options
    assert AMMO_20 not in game.options
    game.answer(AMMO)
    assert (game.asked, game.p1.deck) == (Ask.MOVE, [AMMO, "Green Herb", AMMO_30, KNIFE])
    assert (game.p1.partner.attached, game.p1.discard) == ([], [])


@expert_uses("alliance/AC-020")
def test_expert_completes_a_pair_of_cornered():
    game = position(Seat(hand=["Cornered"], deck=DECK, partner=holding("Cornered")))
    assert game.expert_plays_turn().p1.partner.attached == ["Cornered"] * 2


@expert_uses("alliance/AC-020")
def test_expert_spends_the_100_from_cornered_on_useful_cards():
    game = position(Seat(discard=DECK, partner=holding("Cornered", "Cornered")))
    while game.asked != Ask.MOVE:
        game.expert_answers()
    assert len(game.p1.deck) == 3
    assert sum(COSTS[name] for name in game.p1.deck) >= 80


@card("alliance/IT-004")
def test_red_herb_heals_both_of_one_players_characters():
    hurt = {"health": 10, "partner": Seat(health=20, max_health=70)}
    game = position(Seat(hand=["Red Herb", "Green Herb"], **hurt), Seat(**hurt))
    game.play("Red Herb").answer(True, P2)
    assert (healths(game.p1), healths(game.p2)) == ((10, 20), (100, 70))


@expert_uses("alliance/IT-004")
def test_expert_mixes_herbs_for_a_dying_partner():
    game = position(Seat(hand=["Red Herb", "Green Herb"], deck=DECK, partner=Seat(health=10)))
    assert game.expert_plays_turn().p1.partner.health == 100


# Characters.


@card(JOSH)
def test_joshs_partner_may_use_the_weapons_that_he_cannot():
    game = position(Seat(JOSH, partner=holding(BIG_KNIFE)))
    assert game.explore(BIG_KNIFE).answer(MAIN_LEADS).damage == 10
    with pytest.raises(IllegalMove):
        position(Seat(JOSH, hand=[BIG_KNIFE], partner=MATE)).explore(BIG_KNIFE)


@card(JOSH)
def test_josh_as_a_partner_restricts_only_his_own_weapons():
    game = position(Seat(hand=[BIG_KNIFE], partner=Seat(JOSH)))
    assert game.explore(BIG_KNIFE).answer(MAIN_LEADS).damage == 10
    with pytest.raises(IllegalMove):
        position(Seat(partner=Seat(JOSH, attached=[BIG_KNIFE]))).explore(BIG_KNIFE)


@card(JOSH)
def test_at_level_2_joshs_partner_holds_four_cards():
    for decorations, held, kept in [(3, 2, 2), (4, 3, 4), (4, 4, 4)]:
        seat = Seat(JOSH, decorations=decorations, hand=[HANDGUN], partner=holding(*[KNIFE] * held))
        assert len(position(seat).activate().p1.partner.attached) == kept


@card(JOSH)
def test_josh_as_a_partner_holds_two_cards():
    seat = Seat(decorations=4, hand=[HANDGUN], partner=Seat(JOSH, attached=[KNIFE] * 2))
    assert position(seat).activate().p1.partner.attached == [KNIFE, HANDGUN]


@expert_uses(JOSH)
def test_expert_gives_a_dear_weapon_to_joshs_partner_but_not_to_josh():
    game = position(Seat(JOSH, hand=[LAUNCHER], deck=DECK, partner=MATE))
    assert game.expert_plays_turn().p1.partner.attached == [LAUNCHER]
    game = position(Seat(hand=[LAUNCHER], deck=DECK, partner=Seat(JOSH)))
    assert game.expert_plays_turn().p1.partner.attached == []


@card(KRAUSER)
def test_krausers_one_weapon_leaves_out_his_partners():
    seat = Seat(KRAUSER, hand=[KNIFE, KNIFE], partner=holding(LAUNCHER, LAUNCHER))
    assert position(seat).explore(LAUNCHER, KNIFE, LAUNCHER).answer(MAIN_LEADS).damage == 45
    with pytest.raises(IllegalMove):
        position(seat).explore(KNIFE, KNIFE)


@card(CHRIS)
def test_chris_saves_ammo_on_his_only_weapon_and_not_on_his_partners():
    seat = Seat(CHRIS, decorations=3, hand=[AMMO_30, HANDGUN], partner=holding(BURST))
    game = position(seat).play_ammo().explore(HANDGUN, BURST).answer(MAIN_LEADS)
    assert game.ammo == 0


@card(HUNK)
def test_hunk_may_pass_all_of_a_blow_to_his_partner():
    for passes, left in [(True, (70, 60)), (False, (30, 100))]:
        game = position(Seat(HUNK, decorations=3, partner=MATE), mansion=[GARRADOR])
        assert healths(game.explore().answer(MAIN_LEADS, passes).p1) == left


@card(HUNK)
def test_hunk_passes_on_damage_in_another_players_turn():
    game = position(Seat(), Seat(HUNK, decorations=3, partner=MATE), mansion=["Proto Tyrant"])
    game.explore().answer(True)
    assert healths(game.p2) == (70, 20)


@card(HUNK)
def test_hunk_has_no_choice_below_level_1_or_alone_or_as_a_partner():
    game = position(Seat(HUNK, decorations=2, partner=MATE), mansion=[GARRADOR])
    assert healths(game.explore().answer(MAIN_LEADS).p1) == (30, 100)
    assert position(Seat(HUNK, decorations=3), mansion=[GARRADOR]).explore().p1.health == 30
    game = position(Seat(decorations=3, partner=Seat(HUNK)), mansion=[GARRADOR])
    assert healths(game.explore().answer(PARTNER_LEADS).p1) == (100, 30)


@card(HUNK)
def test_at_level_2_hunk_draws_2_only_without_a_partner():
    for mate, drawn in [(MATE, 0), (None, 2)]:
        assert len(position(Seat(HUNK, decorations=6, deck=DECK, partner=mate)).p1.hand) == drawn


@expert_uses(HUNK)
def test_expert_hunk_lets_whoever_would_survive_take_the_blow():
    for own, mates, left in [(30, 100, (30, 60)), (70, 30, (30, 30))]:
        seat = Seat(HUNK, own, decorations=3, partner=Seat(health=mates))
        game = position(seat, mansion=[GARRADOR]).explore().answer(MAIN_LEADS)
        assert healths(game.expert_answers().p1) == left


@card(JILL)
def test_jill_adds_10_to_a_weapon_while_her_partner_holds_at_most_one_card():
    for mate, damage in [(MATE, 15), (holding(HANDGUN), 15), (holding(DUO, DUO), 5)]:
        game = position(Seat(JILL, decorations=3, hand=[KNIFE], partner=mate))
        assert game.explore(KNIFE).answer(MAIN_LEADS).damage == damage


@card(JILL)
def test_jills_bonus_needs_a_partner_and_a_weapon_of_her_own():
    assert position(Seat(JILL, decorations=3, hand=[KNIFE])).explore(KNIFE).damage == 5
    game = position(Seat(JILL, decorations=3, partner=holding(KNIFE)))
    assert game.explore(KNIFE).answer(MAIN_LEADS).damage == 5


@card(JILL)
def test_jill_as_a_partner_has_no_partner_of_her_own():
    game = position(Seat(decorations=3, partner=Seat(JILL, attached=[KNIFE])))
    assert game.explore(KNIFE).answer(PARTNER_LEADS).damage == 5


@card(WESKER)
def test_wesker_draws_for_a_rivals_wounded_partner_but_not_for_his_own():
    wesker = Seat(WESKER, decorations=1, deck=DECK, partner=Seat(health=30))
    assert position(wesker, Seat(partner=Seat(health=30))).answer(True).p1.hand == [AMMO]
    for rival in (Seat(partner=Seat(health=35)), Seat()):
        assert position(wesker, rival).asked == Ask.MOVE


@card(WESKER)
def test_wesker_makes_the_player_of_a_wounded_partner_discard():
    rivals = Seat(hand=[AMMO], partner=Seat(health=30)), Seat(hand=[AMMO], partner=MATE)
    game = position(Seat(WESKER, decorations=6), *rivals).answer(False).activate()
    assert (game.asked_of, game.p2.discard, game.p3.discard) == (P1, [AMMO], [])


# The Mansion.


@card("alliance/MA-031")
def test_proto_tyrant_hits_healthy_partners_that_are_not_exploring():
    seats = (
        Seat(partner=MATE),
        Seat(health=45, partner=Seat(health=50)),
        Seat(partner=Seat(health=45)),
    )
    game = position(*seats, mansion=["Proto Tyrant"]).explore().answer(MAIN_LEADS)
    assert [healths(p) for p in (game.p1, game.p2, game.p3)] == [(60, 100), (45, 10), (60, 45)]


@card("alliance/MA-035")
def test_the_monk_counts_the_main_characters_infected_whoever_leads():
    seat = Seat(attached=[LURKER, HORDE], partner=holding(KNIFE))
    game = position(seat, mansion=["alliance/MA-035"]).explore().answer(PARTNER_LEADS)
    assert (game.foe_health, healths(game.p1)) == (25, (100, 70))


@card("alliance/MA-036")
def test_the_reaper_takes_the_partners_dearest_card_unless_beaten_exactly():
    for rest, left in [([LAUNCHER], [HANDGUN]), ([KNIFE] * 3, [BURST, HANDGUN])]:
        seat = Seat(hand=[LAUNCHER, *rest], partner=holding(HANDGUN, BURST))
        game = position(seat, mansion=["Reaper"]).explore(LAUNCHER, *rest)
        game.answer(MAIN_LEADS)
        assert (game.p1.attached, game.p1.partner.attached) == (["Reaper"], left)
        assert BURST not in game.p1.cards


@card("alliance/MA-036")
def test_the_reapers_victim_breaks_a_tie_and_an_undefeated_reaper_takes_nothing():
    seat = Seat(hand=[LAUNCHER] * 2, partner=holding("Partners", "Cornered"))
    game = position(seat, mansion=["Reaper"]).explore(LAUNCHER, LAUNCHER)
    assert game.answer(MAIN_LEADS, "Cornered").p1.partner.attached == ["Partners"]
    game = position(seat, mansion=["Reaper"]).explore().answer(MAIN_LEADS)
    assert len(game.p1.partner.attached) == 2


@card("alliance/MA-037")
def test_the_guardian_hits_every_partner_too():
    game = position(Seat(partner=MATE), Seat(partner=MATE), mansion=["Guardian of Insanity"])
    game.explore().answer(MAIN_LEADS)
    assert (healths(game.p1), healths(game.p2)) == ((70, 90), (90, 90))


@card("alliance/MA-037")
def test_a_partner_is_not_spared_the_guardians_hit_by_its_main_characters_fall():
    game = position(Seat(), Seat(health=10, partner=MATE), mansion=["Guardian of Insanity"])
    assert healths(game.explore().p2) == (0, 90)


@card("alliance/MA-037")
def test_the_main_character_takes_the_blow_for_a_leader_that_dies_at_the_reveal():
    game = position(Seat(partner=Seat(health=10)), mansion=["Guardian of Insanity"])
    game.explore().answer(PARTNER_LEADS)
    assert (game.p1.health, game.p1.partner) == (70, None)


@card("alliance/MA-038")
def test_the_barrel_hits_both_explorers_when_together_they_deal_80():
    for health, left in [(100, (70, 70)), (30, (0, 70))]:
        seat = Seat(health=health, hand=[LAUNCHER] * 2, partner=holding(LAUNCHER, LAUNCHER))
        game = position(seat, Seat(partner=MATE), mansion=["Explosive Barrel"])
        game.explore(*[LAUNCHER] * 4).answer(MAIN_LEADS)
        assert (healths(game.p1), healths(game.p2)) == (left, (100, 100))


@card("alliance/MA-038")
def test_below_80_the_barrel_adds_30_once_for_the_pair():
    game = position(Seat(partner=MATE), mansion=["Explosive Barrel", GARRADOR])
    assert game.explore().answer(MAIN_LEADS, True).damage == 30
