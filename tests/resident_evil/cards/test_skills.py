"""The thirty skills."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask, WeaponType
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Position, Seat
from tests.resident_evil.setups import CATALOG

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BOW, LONGBOW, BLADE = "Hunting Bow", "Longbow", "Reliable Blade"
PISTOL, RIFLE, SIDEARM = "premiere/WE-009", "Custom Bolt-Action Rifle", "Custom Standard Sidearm"
SPRAY, EXTRA_EXPLORE = "First Aid Spray", "Struggle for Survival"
# Health and damage: 10 and 10, 20 and 20, 35 and 20, 40 and 20, 50 and 40.
SNAKE, GANADO, LICKER = "Venomous Snake", "Los Ganados", "Licker β"
BIG_MAN, JJ = "Big Man Majini", "J.J."
NEMESIS, SCYTHE = "Nemesis T-Type", "Los Illuminados (Scythe)"
PITCHFORK = "Los Ganados (Pitchfork)"


def levels(name):
    return [f"{name} Lv. {level}" for level in (1, 2, 3)]


EXTENSION1, EXTENSION2, EXTENSION3 = levels("Extension")
MEDIC1, MEDIC2, MEDIC3 = levels("Medic")
LUCK1, LUCK2, LUCK3 = levels("Luck")
TOUGH1, TOUGH2, TOUGH3 = levels("Toughness")
REVERSAL1, REVERSAL2, REVERSAL3 = levels("Reversal")
RELOAD1, RELOAD2, RELOAD3 = levels("Smart Reload")
MASTER1, MASTER2, MASTER3 = levels("Weapon Master")
GIANT1, GIANT2, GIANT3 = levels("Giant Killing")
MAXIMIZER1, MAXIMIZER2, MAXIMIZER3 = levels("Maximizer")
HANDGUN1, HANDGUN2, HANDGUN3 = levels("Handgun Technique")


def skilled(*skills, rivals=(), mansion=(SNAKE, SNAKE), mode="story", teams=None, **seat):
    first = Seat(skills=skills, **seat)
    return Position(first, *rivals, mansion=mansion, skills=True, mode=mode, teams=teams)


def test_each_skill_needs_its_printed_xp():
    printed = {
        "Extension": [1, 4, 5], "Medic": [1, 2, 5], "Luck": [1, 3, 5], "Toughness": [2, 3, 4],
        "Reversal": [2, 3, 4], "Smart Reload": [3, 4, 5], "Weapon Master": [3, 5, 6],
        "Giant Killing": [2, 4, 6], "Maximizer": [2, 3, 4], "Handgun Technique": [4, 5, 6],
    }  # fmt: skip
    needed = {skill.name: skill.xp for skill in CATALOG.cards.values() if skill.kind == "skill"}
    assert {name: [needed[skill] for skill in levels(name)] for name in printed} == printed
    assert len(needed) == 30


def around_the_threshold(skill, infected, decorations):
    """Positions on each side of both conditions, and whether the skill should work there."""
    for short in (0, 1):
        rival = Seat(attached=[SNAKE] * (infected - 2 - short))
        yield skilled(skill, attached=[SNAKE] * 2, health=50, rivals=[rival]), not short
        rich = Seat(decorations=99)
        yield skilled(skill, decorations=decorations - short, health=50, rivals=[rich]), not short


@card("mercenaries/SK-001")
def test_extension_1_gives_20_ammo_from_5_infected_on_the_table_or_10_decorations():
    for game, works in around_the_threshold(EXTENSION1, 5, 10):
        assert game.ammo == 20 * works


@card("mercenaries/SK-001")
def test_extension_counts_a_teams_decorations_but_not_its_combo():
    mate = Seat(skills=[EXTENSION1], combo=[SNAKE] * 5)
    seats = [Seat(hand=[BOW]), Seat(), mate, Seat()]
    options = {"mansion": [SNAKE], "skills": True, "mode": "mercenary", "teams": (0, 1, 0, 1)}
    game = Position(*seats, **options).explore(BOW).end_turn().end_turn()
    assert (game.active, game.ammo) == (P3, 0)
    for _ in range(8):
        game.end_turn()
    assert (game.active, game.p3.decorations, game.ammo) == (P3, 36, 20)


@card("mercenaries/SK-002")
def test_extension_2_gives_10_damage_and_heals_20_from_10_infected_or_20_decorations():
    for game, works in around_the_threshold(EXTENSION2, 10, 20):
        assert (game.p1.health, game.explore().damage) == (50 + 20 * works, 10 * works)


@card("mercenaries/SK-003")
def test_extension_3_gives_an_explore_from_15_infected_or_30_decorations():
    for game, works in around_the_threshold(EXTENSION3, 15, 30):
        assert game.explores == 1 + works


@card("mercenaries/SK-004")
def test_medic_1_may_add_10_to_one_heal_a_turn():
    game = skilled(MEDIC1, health=31, max_health=150, hand=[SPRAY] * 3)
    assert game.play(SPRAY).answer(False).p1.health == 61
    assert game.play(SPRAY).answer(True).p1.health == 101
    assert (game.play(SPRAY).asked, game.p1.health) == (Ask.MOVE, 131)
    assert "[Medic Lv. 1] P1 will heal 10 more" in game.story


@card("mercenaries/SK-004")
def test_medic_1_stops_at_maximum_health_and_is_no_help_to_others():
    assert skilled(MEDIC1, health=65, hand=[SPRAY]).play(SPRAY).answer(True).p1.health == 100
    game = skilled(MEDIC1, rivals=[Seat(health=40, hand=[SPRAY])]).end_turn().play(SPRAY)
    assert (game.asked, game.p2.health) == (Ask.MOVE, 70)


@card("mercenaries/SK-005")
def test_medic_2_may_trash_a_discard_after_one_heal_a_turn():
    game = skilled(MEDIC2, health=35, hand=[SPRAY, SPRAY], discard=[BLADE, X30])
    assert game.play(SPRAY).answer(True, BLADE).p1.discard == [X30]
    assert (game.play(SPRAY).asked, game.p1.discard) == (Ask.MOVE, [X30])


@card("mercenaries/SK-005")
def test_medic_2_needs_some_health_to_be_restored():
    assert skilled(MEDIC2, hand=[SPRAY], discard=[BLADE]).play(SPRAY).asked == Ask.MOVE


@card("mercenaries/SK-006")
def test_medic_3_heals_20_or_at_full_health_may_give_an_explore():
    for health, healed in [(50, 70), (90, 100)]:
        game = skilled(MEDIC3, health=health)
        assert (game.asked, game.p1.health, game.explores) == (Ask.MOVE, healed, 1)
    assert skilled(MEDIC3).answer(True).explores == 2
    assert skilled(MEDIC3).answer(False).explores == 1


@card("mercenaries/SK-004", "mercenaries/SK-005", "mercenaries/SK-006")
def test_the_three_medic_skills_work_together():
    game = skilled(MEDIC1, MEDIC2, MEDIC3, health=50, discard=[BLADE]).answer(True, True)
    assert (game.p1.health, game.p1.discard) == (80, [])


@card("mercenaries/SK-007")
def test_luck_1_turns_a_felling_blow_into_10_from_20_health_up():
    for health, left in [(41, 1), (40, 30), (20, 10), (19, 0)]:
        game = skilled(LUCK1, health=health, mansion=[JJ]).explore()
        assert (game.p1.health, game.p1.skills) == (left, {LUCK1: 1})


@card("mercenaries/SK-007")
def test_luck_1_works_more_than_once_a_turn():
    game = skilled(LUCK1, health=30, hand=[EXTRA_EXPLORE], mansion=[JJ, JJ]).play(EXTRA_EXPLORE)
    assert game.explore().answer(1).explore().p1.health == 10


@card("mercenaries/SK-008")
def test_luck_2_may_cancel_a_blow_for_all_its_xp():
    for cancels, health, xp in [(True, 100, 0), (False, 60, 3)]:
        game = skilled(LUCK2, mansion=[JJ]).explore().answer(cancels)
        assert (game.p1.health, game.p1.skills, game.p1.xp) == (health, {LUCK2: xp}, 1)


@card("mercenaries/SK-008")
def test_luck_2_works_on_another_players_turn():
    game = skilled(LUCK2, mansion=[NEMESIS]).end_turn().explore()
    assert (game.asked_of, game.answer(True).p1.health) == (P1, 100)


@card("mercenaries/SK-008")
def test_luck_2_works_once_a_turn_even_if_it_is_refilled():
    game = skilled(LUCK2, xp=3, hand=[EXTRA_EXPLORE]).play(EXTRA_EXPLORE)
    game.explore().answer(1, True).train(LUCK2).explore()
    assert (game.asked, game.p1.health) == (Ask.MOVE, 90)


@card("mercenaries/SK-009")
def test_luck_3_doubles_the_other_activated_skills():
    game = skilled(LUCK3, RELOAD2, TOUGH2, mansion=[JJ])
    assert (game.gold, game.ammo, game.explore().p1.health) == (20, 20, 80)
    assert game.end_turn().gold == 0


@card("mercenaries/SK-009")
def test_luck_3_needs_both_skills_to_be_activated():
    assert skilled(LUCK3, untrained=[RELOAD2]).gold == 0
    assert skilled(RELOAD2, untrained=[LUCK3]).gold == 10


@card("mercenaries/SK-009")
def test_luck_3_gives_a_second_use_of_a_skill_that_works_once_a_turn():
    game = skilled(LUCK3, REVERSAL2).activate().activate()
    assert (game.p1.health, game.abilities) == (60, 0)


@card("mercenaries/SK-009")
def test_the_copy_on_luck_3_pays_with_luck_3s_xp():
    game = skilled(LUCK2, LUCK3, mansion=[JJ]).explore().answer(False, True)
    assert (game.p1.health, game.p1.skills) == (100, {LUCK2: 3, LUCK3: 0})


@card("mercenaries/SK-009")
def test_in_mercenary_mode_luck_3_lends_skills_to_teammates_instead():
    for teams, gold in [
        ((0, 1, 2, 3), [10, 0, 0, 0]),
        ((0, 1, 0, 1), [10, 0, 10, 0]),
        ((1, 1, 1, 0), [10, 10, 10, 0]),
    ]:
        game = skilled(LUCK3, RELOAD2, rivals=[Seat()] * 3, mode="mercenary", teams=teams)
        assert [game.gold] + [game.end_turn().gold for _ in range(3)] == gold


@card("mercenaries/SK-009")
def test_a_lent_skill_pays_with_its_own_xp():
    game = skilled(LUCK3, LUCK2, rivals=[Seat()] * 3, mode="mercenary", teams=(0, 1, 0, 1))
    game.end_turn().end_turn().explore()
    assert (game.asked_of, game.answer(True).p3.health) == (P3, 100)
    assert game.p1.skills == {LUCK3: 5, LUCK2: 0}


@card("mercenaries/SK-009")
def test_a_lent_skill_acts_on_the_teammate_and_ends_with_its_owner():
    options = {"rivals": [Seat()] * 3, "mode": "mercenary", "teams": (0, 1, 0, 1)}
    game = skilled(LUCK3, REVERSAL2, **options).end_turn().end_turn().activate()
    assert (game.p1.health, game.p3.health) == (100, 80)
    game = skilled(LUCK3, RELOAD2, health=10, **options).explore().end_turn()
    assert (game.active, game.gold) == (P3, 0)


@card("mercenaries/SK-010")
def test_toughness_1_may_ignore_an_infecteds_effect_but_not_its_blow():
    for ignores, gained, xp in [(True, [], 0), (False, [X10, X10], 2)]:
        game = skilled(TOUGH1, mansion=[BIG_MAN]).explore().answer(ignores)
        assert (game.p1.discard, game.p1.skills, game.p1.health) == (gained, {TOUGH1: xp}, 80)
        assert ("ignores the effect of Big Man Majini" in game.story) == ignores


@card("mercenaries/SK-010")
def test_toughness_1_spares_only_its_owner():
    rivals = [Seat(skills=[TOUGH1]), Seat()]
    game = skilled(rivals=rivals, mansion=[NEMESIS]).explore()
    assert (game.asked_of, game.answer(True).p2.health, game.p3.health) == (P2, 100, 80)


@card("mercenaries/SK-010")
def test_toughness_1_is_not_offered_against_an_event_or_an_infected_that_only_grows():
    for found in ("Rock Trap", "Los Ganados (Female)", SNAKE):
        assert skilled(TOUGH1, attached=[SNAKE], mansion=[found]).explore().asked == Ask.MOVE


@card("mercenaries/SK-010")
def test_toughness_1_refuses_a_card_that_an_infected_hands_over():
    rival = Seat(skills=[TOUGH1])
    game = skilled(hand=[BOW], rivals=[rival], mansion=["Town Majini"]).explore(BOW).answer(True)
    assert game.p2.discard == []


@card("mercenaries/SK-010", "mercenaries/MA-086")
def test_a_player_who_ignores_the_scythe_neither_gives_nor_takes_a_card():
    rivals = [Seat(hand=[X20], skills=[TOUGH1]), Seat(hand=[X30])]
    game = skilled(hand=[X10], rivals=rivals, mansion=[SCYTHE]).explore().answer(True)
    assert (game.p1.hand, game.p2.hand, game.p3.hand) == ([X10, X30], [X20], [])


@card("mercenaries/SK-010", "mercenaries/SK-012")
def test_toughness_saves_a_discard_from_the_pitchfork():
    for skill in (TOUGH1, TOUGH3):
        rival = Seat(discard=[X30], skills=[skill])
        game = skilled(hand=[BOW], discard=[BLADE], rivals=[rival], mansion=[PITCHFORK])
        game.explore(BOW).answer(X30, True)
        assert (game.asked, game.p1.discard, game.p2.discard) == (Ask.MOVE, [BLADE], [X30])


@card("mercenaries/SK-011")
def test_toughness_2_takes_10_off_each_instance_of_damage():
    assert skilled(TOUGH2, mansion=["Chicken"], health=50).explore().p1.health == 50
    assert skilled(TOUGH2, REVERSAL2, mansion=[JJ]).activate().explore().p1.health == 60


@card("mercenaries/SK-011")
def test_toughness_2_counts_a_joint_battle_as_one_blow():
    game = skilled(TOUGH2, hand=[EXTRA_EXPLORE], mansion=[GANADO, GANADO]).play(EXTRA_EXPLORE)
    assert game.explore().answer(2).p1.health == 70


@card("mercenaries/SK-012")
def test_toughness_3_may_turn_an_effect_on_its_player_onto_another_player():
    game = skilled(TOUGH3, rivals=[Seat(), Seat()], mansion=[BIG_MAN]).explore().answer(True, P3)
    assert (game.p1.discard, game.p2.discard, game.p3.discard) == ([], [], [X10, X10])
    assert (game.p1.health, game.p1.skills) == (80, {TOUGH3: 0})
    assert "turns the effect of Big Man Majini on P3" in game.story


@card("mercenaries/SK-012")
def test_toughness_3_may_turn_an_effect_on_its_character_onto_another_character():
    rivals = [Seat(skills=[TOUGH3]), Seat()]
    game = skilled(rivals=rivals, mansion=[NEMESIS]).explore().answer(True, P3)
    assert (game.p2.health, game.p3.health, game.p2.skills) == (100, 60, {TOUGH3: 0})


@card("mercenaries/SK-012")
def test_toughness_3_may_be_kept_and_needs_someone_to_turn_to():
    game = skilled(TOUGH3, mansion=[BIG_MAN]).explore().answer(False)
    assert (game.p1.discard, game.p1.skills) == ([X10, X10], {TOUGH3: 4})
    game = Position(Seat(skills=[TOUGH3]), solo=True, mansion=[BIG_MAN], skills=True).explore()
    assert (game.asked, game.p1.discard) == (Ask.MOVE, [X10, X10])


@card("mercenaries/SK-013")
def test_reversal_1_trades_10_health_and_its_xp_for_3_cards_and_an_action():
    game = skilled(REVERSAL1, deck=[X10] * 4, xp=2).activate()
    assert (game.p1.health, game.p1.hand, game.actions) == (90, [X10] * 3, 2)
    assert game.p1.skills == {REVERSAL1: 0}
    assert game.train(REVERSAL1).abilities == 0


@card("mercenaries/SK-013")
def test_reversal_1_can_fell_its_own_character():
    game = skilled(REVERSAL1, health=10, deck=[X10] * 4).activate()
    assert (game.p1.status, game.p1.hand, game.active) == ("fallen", [], P2)


@card("mercenaries/SK-014")
def test_reversal_2_trades_20_health_for_trashing_up_to_2_discards():
    for picks, left in [([None], 3), ([BLADE, None], 2), ([BLADE, BLADE], 1)]:
        game = skilled(REVERSAL2, discard=[BLADE] * 3).activate().answer(*picks)
        assert (game.p1.health, game.p1.discard) == (80, [BLADE] * left)
        assert (game.asked, game.p1.skills, game.abilities) == (Ask.MOVE, {REVERSAL2: 3}, 0)


@card("mercenaries/SK-015")
def test_reversal_3_may_deal_the_damage_carried_for_all_its_xp():
    for uses, damage, xp in [(True, 35, 0), (False, 0, 4)]:
        game = skilled(REVERSAL3, health=45, max_health=80).explore().answer(uses)
        assert (game.damage, game.p1.skills) == (damage, {REVERSAL3: xp})


@card("mercenaries/SK-015")
def test_reversal_3s_damage_lasts_for_the_turn():
    game = skilled(REVERSAL3, health=60, hand=[EXTRA_EXPLORE]).play(EXTRA_EXPLORE)
    assert game.explore().answer(True, 1).explore().damage == 40


@card("mercenaries/SK-016")
def test_smart_reload_1_swaps_free_ammo_for_ammo_that_costs_up_to_30():
    game = skilled(RELOAD1, hand=[X10, X10, X20]).activate()
    assert game.options == [X10, X20]
    game.answer(X20)
    assert (game.p1.hand, game.p1.discard, game.abilities) == ([X10, X20], [X20], 0)


@card("mercenaries/SK-016")
def test_smart_reload_1_gains_nothing_without_free_ammo_in_hand():
    game = skilled(RELOAD1, hand=[X20, BLADE], discard=[X10])
    if game.abilities:
        game.activate()
    assert (game.asked, game.p1.cards) == (Ask.MOVE, [X10, X20, BLADE])


@card("mercenaries/SK-017")
def test_smart_reload_2_gives_10_ammo_and_10_gold_each_turn():
    game = skilled(RELOAD2)
    assert (game.ammo, game.gold) == (10, 10)
    assert (game.end_turn().ammo, game.end_turn().ammo) == (0, 10)


@card("mercenaries/SK-018")
def test_smart_reload_3_puts_one_played_weapon_on_the_deck():
    game = skilled(RELOAD3, hand=[BOW, LONGBOW, X10], deck=[X20]).play(X10)
    assert game.abilities == 0
    game.explore(BOW, LONGBOW).activate()
    assert game.options == [BOW, LONGBOW]
    assert (game.answer(BOW).p1.deck, game.abilities) == ([BOW, X20], 0)


@card("mercenaries/SK-019")
def test_weapon_master_1_takes_10_ammo_off_each_weapon_of_one_type():
    for named, left in [(WeaponType.PISTOL, 20), (WeaponType.RIFLE, 10), (WeaponType.BOW, 0)]:
        game = skilled(MASTER1, hand=[PISTOL, PISTOL, RIFLE, BOW, X30, X30, X30]).play_ammo()
        assert game.activate().answer(int(named)).abilities == 0
        assert game.explore(PISTOL, PISTOL, RIFLE, BOW).ammo == left


@card("mercenaries/SK-020")
def test_weapon_master_2_adds_5_to_each_weapon_in_use():
    game = skilled(MASTER2, hand=[LONGBOW, LONGBOW, BOW])
    assert game.explore(LONGBOW, LONGBOW).damage == 60
    assert skilled(MASTER2).explore().damage == 0


@card("mercenaries/SK-021")
def test_weapon_master_3_repeats_one_weapons_text_but_not_its_damage():
    for answers, damage in [([True, BOW], 65), ([True, LONGBOW], 55), ([False], 55)]:
        game = skilled(MASTER3, hand=[BOW, LONGBOW]).explore(BOW, LONGBOW).answer(*answers)
        assert game.damage == damage


@card("mercenaries/SK-021")
def test_weapon_master_3_asks_for_a_cost_in_the_text_again():
    game = skilled(MASTER3, hand=["Ibex Standard", X30, X20]).play_ammo()
    game.explore("Ibex Standard").answer(True, True, True)
    assert (game.damage, game.ammo) == (30, 0)


@card("mercenaries/SK-021")
def test_a_sidearm_boosted_twice_is_trashed_once():
    game = skilled(MASTER3, hand=[SIDEARM, X30]).play_ammo()
    on_sale = len(game.pile(SIDEARM))
    assert game.explore(SIDEARM).answer(True, True, True).damage == 30
    assert (game.end_turn().p1.cards, len(game.pile(SIDEARM))) == ([X30], on_sale + 1)


@card("mercenaries/SK-022")
def test_giant_killing_1_disarms_infected_of_40_health_or_more():
    assert skilled(GIANT1, mansion=[BIG_MAN]).explore().p1.health == 100
    assert skilled(GIANT1, mansion=[LICKER]).explore().p1.health == 80
    assert skilled(GIANT1, mansion=[BIG_MAN]).end_turn().explore().p2.health == 80


@card("mercenaries/SK-022")
def test_giant_killing_1_takes_each_infected_by_itself():
    game = skilled(GIANT1, hand=[EXTRA_EXPLORE] * 2, mansion=[JJ, LICKER, BIG_MAN])
    assert game.play(EXTRA_EXPLORE, EXTRA_EXPLORE).explore().answer(3).p1.health == 80


@card("mercenaries/SK-022")
def test_giant_killing_counts_health_that_an_infected_gains_as_it_is_revealed():
    game = skilled(GIANT1, attached=[SNAKE] * 6, mansion=["Los Ganados (Female)"]).explore()
    assert (game.foe_health, game.p1.health) == (40, 100)


@card("mercenaries/SK-023")
def test_giant_killing_2_may_add_20_damage_against_40_health_or_more():
    assert skilled(GIANT2, mansion=[BIG_MAN]).explore().answer(True).damage == 20
    assert skilled(GIANT2, mansion=[BIG_MAN]).explore().answer(False).damage == 0
    assert skilled(GIANT2, mansion=[LICKER]).explore().asked == Ask.MOVE


@card("mercenaries/SK-024")
def test_giant_killing_3_may_add_10_to_each_weapon_against_40_health_or_more():
    for foe, answers, damage in [(BIG_MAN, [True], 70), (BIG_MAN, [False], 50), (LICKER, [], 50)]:
        game = skilled(GIANT3, hand=[LONGBOW] * 2, mansion=[foe]).explore(LONGBOW, LONGBOW)
        assert (game.answer(*answers).asked, game.damage) == (Ask.MOVE, damage)


@card("mercenaries/SK-023", "mercenaries/SK-024")
def test_giant_killings_bonus_comes_once_a_turn():
    for skill, damage in [(GIANT2, 45), (GIANT3, 35)]:
        game = skilled(skill, hand=[EXTRA_EXPLORE, LONGBOW], mansion=[BIG_MAN, BIG_MAN])
        game.play(EXTRA_EXPLORE).explore(LONGBOW).answer(2, True)
        assert (game.asked, game.damage) == (Ask.MOVE, damage)


@card("mercenaries/SK-025")
def test_maximizer_1_earns_1_xp_for_each_kill_worth_2_or_more():
    for mode in ("story", "mercenary"):
        foes = ["Adjule", SNAKE, "Chicken"]
        hand = [EXTRA_EXPLORE, EXTRA_EXPLORE, LONGBOW, LONGBOW]
        game = skilled(MAXIMIZER1, hand=hand, mansion=foes, mode=mode).play(*hand[:2])
        assert game.explore(LONGBOW, LONGBOW).answer(3).p1.xp == 1 + 2


@card("mercenaries/SK-026")
def test_maximizer_2_spends_1_xp_to_trash_a_card_in_hand():
    game = skilled(MAXIMIZER2, xp=2, hand=[BLADE, X30]).activate().answer(BLADE)
    assert (game.p1.hand, game.p1.xp, game.abilities) == ([X30], 1, 0)
    assert game.p1.skills == {MAXIMIZER2: 3}
    assert skilled(MAXIMIZER2, hand=[BLADE]).abilities == 0


@card("mercenaries/SK-027")
def test_maximizer_3_may_spend_xp_for_10_damage_each_on_one_weapon():
    game = skilled(MAXIMIZER3, xp=3, hand=[LONGBOW, BOW]).explore(LONGBOW, BOW)
    assert (game.answer(True, 2, LONGBOW).damage, game.p1.xp) == (75, 3 - 2 + 1)


@card("mercenaries/SK-027")
def test_maximizer_3_needs_a_weapon_and_xp_from_before_the_explore():
    assert skilled(MAXIMIZER3, hand=[BOW]).explore(BOW).asked == Ask.MOVE
    assert skilled(MAXIMIZER3, xp=3).explore().asked == Ask.MOVE
    with pytest.raises(IllegalMove):
        skilled(MAXIMIZER3, xp=3, hand=[BOW]).explore(BOW).answer(True, 4)


@card("mercenaries/SK-028")
def test_handgun_technique_1_takes_10_ammo_off_each_pistol():
    game = skilled(HANDGUN1, hand=[PISTOL, PISTOL, RIFLE, X30, X30, X10]).play_ammo()
    assert (game.explore(PISTOL, PISTOL, RIFLE).ammo, game.damage) == (0, 60)
    assert skilled(HANDGUN1, hand=["Ibex Standard"]).explore("Ibex Standard").damage == 10


@card("mercenaries/SK-029")
def test_handgun_technique_2_may_show_two_pistols_for_an_explore():
    game = skilled(HANDGUN2, hand=[PISTOL, SIDEARM]).answer(True)
    assert (game.explores, len(game.p1.hand)) == (2, 2)
    game = skilled(HANDGUN2, hand=[PISTOL, RIFLE], discard=[PISTOL])
    assert (game.asked, game.explores) == (Ask.MOVE, 1)


@card("mercenaries/SK-030")
def test_handgun_technique_3_adds_10_to_each_pistol_in_use():
    game = skilled(HANDGUN3, hand=[PISTOL, PISTOL, LONGBOW, X20, X20]).play_ammo()
    assert game.explore(PISTOL, PISTOL, LONGBOW).damage == 65
