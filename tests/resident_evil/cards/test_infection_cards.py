"""The Infected Characters, their Infection cards, and the spoils of Outbreak Mode."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, X10, X30, armed, come_round, dealt
from tests.resident_evil.cards.infection import (
    ARMOR,
    BILE,
    CLAW,
    DEVOUR,
    DRAG,
    FRENZY,
    INFECTION,
    ZOMBIE_A,
    ZOMBIE_B,
    ZOMBIE_C,
    outbreak,
    sick,
    zombie,
)
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, P3, IllegalMove, Seat

TROPHIES = ["Majini", "El Gigante", "Licker"]  # 1, 4 and 3 decorations


@card("rules/spoils")
def test_killing_an_infected_character_takes_its_best_trophy():
    game = outbreak(armed(KNIFE), zombie(health=5, attached=TROPHIES)).attack(P2, KNIFE)
    assert (game.p1.attached, game.p1.decorations, game.p2.decorations) == (["El Gigante"], 4, 4)
    assert "  [Spoils] P1 takes P2's El Gigante\n" in game.story


@card("rules/spoils")
def test_a_human_felled_by_the_infected_loses_a_random_trophy_from_the_game():
    lost = set()
    for seed in range(16):
        victim = Seat(health=10, attached=[*TROPHIES, "Returned Favor"])
        game = outbreak(zombie(CLAW), victim, seed=seed).attack(P2, CLAW)
        assert len(game.p2.attached) == 3
        [trophy] = set(victim.attached) - set(game.p2.attached)
        assert (trophy in game.outside, game.p1.decorations) == (True, 0)
        lost.add((trophy, game.p2.decorations))
    assert lost == {("Majini", 7), ("El Gigante", 4), ("Licker", 5)}


@card("rules/spoils")
def test_a_human_turned_by_the_infected_loses_a_trophy_too():
    game = outbreak(zombie(INFECTION), sick(9, attached=["El Gigante"]), Seat()).attack(
        P2, INFECTION
    )
    assert (game.p2.turned, game.p2.attached, game.p2.decorations) == (True, [], 0)


@card("rules/spoils")
def test_a_human_felled_by_hitting_an_infected_character_loses_a_trophy():
    game = outbreak(Seat(health=10, attached=["El Gigante"]), zombie(character=ZOMBIE_C)).attack(P2)
    assert (game.p1.status, game.p1.attached) == ("fallen", [])


@card("rules/spoils")
def test_a_human_felled_by_a_human_or_by_the_mansion_loses_nothing():
    victim = Seat(health=5, attached=["El Gigante"], hand=[KNIFE])
    game = outbreak(armed("Grenade"), victim).explore("Grenade")
    assert (game.p2.status, game.p2.attached, game.p2.cards) == ("fallen", ["El Gigante"], [KNIFE])
    assert outbreak(victim, zombie()).explore().p1.attached == ["El Gigante"]


@card(ZOMBIE_A)
def test_zombie_a_hurts_every_human_but_its_target():
    game = outbreak(zombie(), Seat(), Seat(), zombie(character=ZOMBIE_B)).attack(P2)
    assert [view.health for view in (game.p1, game.p2, game.p3, game.p4)] == [140, 100, 90, 140]


@card(ZOMBIE_A)
def test_zombie_a_hurts_partners_and_has_the_credit_for_bystanders():
    seats = zombie(), Seat(partner=Seat()), Seat(health=10, attached=["El Gigante"])
    game = outbreak(*seats, partner=True).attack(P2)
    assert (game.p2.partner.health, game.p3.status, game.p3.attached) == (90, "fallen", [])


@card(ZOMBIE_A)
def test_zombie_a_does_nothing_when_attacked():
    game = outbreak(Seat(), zombie(), Seat()).attack(P2)
    assert (game.p1.health, game.p3.health) == (100, 100)


def yawn_before_zombie_b(level, *hand, **seat):
    seats = sick(level, **seat), zombie(*hand, character=ZOMBIE_B), Seat()
    return outbreak(*seats, mansion=["Yawn"]).explore()


@card(ZOMBIE_B)
def test_zombie_b_may_trash_one_infection_to_add_a_level():
    game = yawn_before_zombie_b(0, DRAG, DRAG)
    assert game.asked_of == P2
    game.answer(True)
    assert (game.p1.infection, game.p2.hand, game.infection_deck[-1]) == (3, [DRAG], DRAG)
    assert game.asked == Ask.MOVE
    assert yawn_before_zombie_b(0, DRAG).answer(False).p1.infection == 2


@card(ZOMBIE_B)
def test_zombie_b_needs_an_infection_in_hand_and_a_rise_by_an_effect():
    assert yawn_before_zombie_b(0, X10).asked == Ask.MOVE
    watcher = zombie(DRAG, character=ZOMBIE_B)
    assert outbreak(Seat(), watcher).end_turn().asked == Ask.MOVE
    assert outbreak(sick(2, character="outbreak/CH-025", decorations=3), watcher).asked == Ask.MOVE


@card(ZOMBIE_B)
def test_zombie_b_has_the_credit_when_its_point_is_the_tenth_in_anothers_attack():
    attacker = zombie(INFECTION, character=ZOMBIE_A)
    seats = attacker, sick(8, attached=["El Gigante"]), zombie(DRAG, character=ZOMBIE_B), Seat()
    game = outbreak(*seats).attack(P2, INFECTION).answer(True)
    assert (game.p2.turned, game.p2.attached) == (True, [])
    assert "  P3 beats Nobody Special\n" in game.story
    assert game.story.count("beats") == 1


@card(ZOMBIE_B)
def test_zombie_b_has_the_credit_when_it_tops_up_the_mansions_infection():
    game = yawn_before_zombie_b(8, DRAG, attached=["El Gigante"]).answer(True)
    assert (game.p1.turned, game.p1.attached) == (True, [])


@expert_uses(ZOMBIE_B)
def test_the_expert_spends_an_infection_to_turn_a_rival():
    assert yawn_before_zombie_b(8, DRAG).expert_answers().p1.turned


@card(ZOMBIE_C)
def test_zombie_c_may_swap_an_infection_for_the_top_of_their_deck():
    def start(*hand):
        return outbreak(zombie(*hand, character=ZOMBIE_C), infection_deck=[CLAW, BILE])

    game = start(DRAG, X10).answer(True)
    assert (game.p1.hand, game.infection_deck) == ([X10, CLAW], [BILE, DRAG])
    assert start(DRAG).answer(False).p1.hand == [DRAG]
    assert start(X10).asked == Ask.MOVE


@expert_uses(ZOMBIE_C)
def test_the_expert_swaps_its_weakest_infection():
    game = outbreak(zombie(CLAW, DRAG, character=ZOMBIE_C), infection_deck=[BILE])
    assert game.expert_answers().expert_answers().p1.hand == [BILE, CLAW]


@card("outbreak/IN-001")
def test_claw_deals_10_and_allows_its_victim_one_action_next_turn():
    def clawed():
        victim = Seat(hand=["Reload"] * 2)
        return outbreak(zombie(CLAW), victim).attack(P2, CLAW).end_turn().play("Reload")

    game = clawed()
    assert (game.p2.health, game.actions) == (90, 2)
    with pytest.raises(IllegalMove):
        game.play("Reload")
    assert clawed().end_turn().end_turn().play("Reload", "Reload").actions == 3


@card("outbreak/IN-002")
def test_virulent_frenzy_trashes_all_but_the_infections_of_the_top_three():
    game = outbreak(zombie(FRENZY, deck=[CLAW, X30, DRAG, KNIFE])).attack(P2, FRENZY)
    assert game.options == [CLAW, DRAG]
    game.answer(CLAW)
    assert (game.p1.deck, game.p1.discard, game.p2.health) == ([DRAG, CLAW, KNIFE], [], 100)


@card("outbreak/IN-003")
def test_each_bile_vomit_deals_5_and_5_more_for_every_other():
    for copies, damage in [(1, 5), (2, 20), (3, 45)]:
        game = outbreak(zombie(*[BILE] * 3)).attack(P2, *[BILE] * copies)
        assert game.p2.health == 100 - damage


def shoot_at_armor(**target):
    return outbreak(armed("Longbow", KNIFE), zombie(ARMOR, **target)).attack(P2, "Longbow", KNIFE)


@card("outbreak/IN-004")
def test_slough_armor_may_be_discarded_to_take_20_off_a_weapon():
    game = shoot_at_armor().answer(True, "Longbow")
    assert (game.p2.health, game.p2.discard) == (130, [ARMOR])
    assert shoot_at_armor().answer(True, KNIFE).p2.health == 115
    assert shoot_at_armor().answer(False).p2.health == 110


@expert_uses("outbreak/IN-004")
def test_the_expert_sloughs_off_a_killing_blow():
    game = shoot_at_armor(health=30).expert_answers().expert_answers()
    assert (game.p2.status, game.p2.health) == ("standing", 20)


def dragged(*others):
    return outbreak(zombie(DRAG), Seat(), *others).attack(P2, DRAG).end_turn()


@card("outbreak/IN-005")
def test_drag_bars_its_victim_from_attacking_back_for_a_turn():
    with pytest.raises(IllegalMove):
        dragged(Seat()).attack(P1)
    assert dragged(Seat()).end_turn().attack(P1).explores == 0
    assert come_round(dragged(Seat())).end_turn().attack(P1).explores == 0


@card("outbreak/IN-005")
def test_drag_shields_no_other_infected_and_does_not_hold_the_last_human():
    assert dragged(zombie(character=ZOMBIE_B), Seat()).attack(P3).explores == 0
    assert dragged().attack(P1).explores == 0


@card("outbreak/IN-006")
def test_devour_deals_5_and_heals_20():
    for health, healed in [(100, 120), (130, 140)]:
        game = outbreak(zombie(DEVOUR, health=health)).attack(P2, DEVOUR)
        assert (game.p1.health, game.p2.health) == (healed, 95)


@card("outbreak/IN-007")
def test_infection_raises_the_targets_level():
    game = outbreak(zombie(INFECTION, INFECTION)).attack(P2, INFECTION, INFECTION)
    assert (game.p2.infection, len(game.p2.symptoms), game.p2.health) == (2, 2, 100)


def rampage(*hand, rivals=None, goal="compete", **seat):
    seats = zombie(*hand, **{"deck": [X10] * 8, **seat}), *(rivals or [dealt()])
    return outbreak(*seats, goal=goal).expert_plays_turn()


@expert_uses("outbreak/IN-001", "outbreak/IN-003", "outbreak/IN-006", "outbreak/IN-007")
def test_the_expert_attacks_with_all_its_infections():
    game = rampage(CLAW, BILE, BILE, DEVOUR, INFECTION, health=100)
    assert (game.p2.health, game.p2.infection, game.p1.health) == (65, 1, 120)


@expert_uses("outbreak/IN-002")
def test_the_expert_thins_its_deck_with_virulent_frenzy():
    assert rampage(FRENZY, CLAW).p1.cards.count(X10) == 5


@expert_uses("outbreak/IN-007")
def test_the_expert_attacks_with_infection_alone():
    assert rampage(INFECTION, rivals=[sick(9, decorations=5)]).p2.turned


@expert_uses("outbreak/IN-001")
def test_the_expert_goes_for_the_human_that_it_can_fell():
    game = rampage(CLAW, CLAW, rivals=[dealt(), dealt(health=20)])
    assert game.p3.status == "fallen"


def test_a_turned_expert_spares_those_who_are_out_to_clear_the_mansion():
    assert rampage(CLAW, CLAW, goal="clear").p2.health == 100


def test_the_expert_kills_an_infected_character_for_its_trophy():
    seats = armed("Longbow", deck=[X10] * 5), zombie(health=25, attached=["El Gigante"])
    assert outbreak(*seats).expert_plays_turn().p1.attached == ["El Gigante"]
