"""The actions, characters and Mansion cards that raise, lower or watch Infection levels."""

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, STARTER, X10, X20, X30, armed, classic, dealt
from tests.resident_evil.cards.infection import (
    BILE,
    CLAW,
    DEVOUR,
    INFECTION,
    TYRANT,
    outbreak,
    sick,
    zombie,
)
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, Seat

VIRUS = "Power of the t-Virus"
ANY_MEANS = "By Any Means Necessary"
EXCELLA, JILL, REBECCA = "outbreak/CH-021", "outbreak/CH-025", "outbreak/CH-029"
NEMESIS = "Nemesis (2nd Form)"


def expert_turn(level, *hand, mansion=("Grave Zombie",) * 9, **seat):
    seat = sick(level, hand=hand, deck=STARTER, **seat)
    return outbreak(seat, dealt(), mansion=mansion).expert_plays_turn()


@card("outbreak/AC-023")
def test_the_t_virus_infects_at_the_end_of_a_turn_with_an_explore_trashed_or_not():
    for trashed in (True, False):
        game = outbreak(Seat(hand=[VIRUS])).play(VIRUS).answer(trashed).explore()
        assert game.p1.infection == 0
        assert game.end_turn().p1.infection == 1


@card("outbreak/AC-023")
def test_the_t_virus_counts_an_attack_and_adds_nothing_to_an_idle_turn():
    def played():
        return outbreak(Seat(hand=[VIRUS]), zombie()).play(VIRUS).answer(False)

    game = played().attack(P2).end_turn()
    assert (game.p2.health, game.p1.infection) == (120, 1)
    assert played().end_turn().p1.infection == 1


@expert_uses("outbreak/AC-023")
def test_the_expert_does_not_turn_itself_with_the_t_virus():
    assert not expert_turn(9, VIRUS, "Longbow").p1.turned


@card("outbreak/AC-026")
def test_injection_may_be_trashed_to_lose_a_level():
    for trashed, level, cards in [(True, 2, []), (False, 3, ["Injection"])]:
        game = outbreak(sick(3, hand=["Injection"])).play("Injection").answer(trashed)
        assert (game.p1.infection, len(game.p1.symptoms), game.p1.cards) == (level, level, cards)


@card("outbreak/AC-026")
def test_a_copied_injection_cannot_be_trashed_and_so_cures_nothing():
    game = outbreak(sick(3, hand=["Mind Control"]), Seat(hand=["Injection"])).play("Mind Control")
    assert game.answer(True, True).p1.infection == 3


@expert_uses("outbreak/AC-026")
def test_the_expert_trashes_injection_when_close_to_turning():
    game = expert_turn(9, "Injection", "Longbow")
    assert (game.p1.infection, "Injection" in game.p1.cards) == (8, False)


@card("outbreak/AC-027")
def test_by_any_means_lowers_the_level_by_n_and_raises_it_by_one_less():
    for dose, level, symptoms in [(0, 3, [CLAW] * 3), (1, 2, [CLAW] * 2), (3, 2, [BILE] * 2)]:
        game = outbreak(sick(3, hand=[ANY_MEANS]), infection_deck=[BILE] * 2).play(ANY_MEANS)
        game.answer(dose)
        assert (game.p1.infection, game.p1.symptoms, game.actions) == (level, symptoms, 2)


@card("outbreak/AC-027")
def test_by_any_means_asks_nothing_at_level_0():
    game = outbreak(Seat(hand=[ANY_MEANS])).play(ANY_MEANS)
    assert (game.asked, game.p1.infection) == (Ask.MOVE, 0)


@expert_uses("outbreak/AC-027")
def test_the_expert_loses_a_level_by_any_means():
    assert expert_turn(7, ANY_MEANS, "Longbow").p1.infection == 6


@card(EXCELLA)
def test_excella_may_take_a_level_for_20_gold_once_a_turn():
    assert outbreak(Seat(EXCELLA, decorations=1)).abilities == 0
    game = outbreak(Seat(EXCELLA, decorations=2)).activate()
    assert (game.p1.infection, game.gold, game.abilities) == (1, 20, 0)
    assert classic(Seat(EXCELLA, decorations=2)).abilities == 0


@card(EXCELLA)
def test_excella_can_turn_herself_which_ends_her_turn():
    game = outbreak(sick(9, character=EXCELLA, decorations=2)).activate()
    assert (game.p1.turned, game.active) == (True, P2)


@card(EXCELLA)
def test_excella_draws_3_from_infection_level_8():
    for level, decorations, drawn in [(8, 4, 3), (7, 4, 0), (8, 3, 0)]:
        game = outbreak(sick(level, character=EXCELLA, decorations=decorations, deck=[X10] * 5))
        assert len(game.p1.hand) == drawn


@expert_uses(EXCELLA)
def test_the_expert_sells_excellas_health_only_while_it_is_cheap():
    for level, after in [(0, 1), (8, 8), (9, 9)]:
        game = expert_turn(level, "Longbow", X20, X20, character=EXCELLA, decorations=2)
        assert game.p1.infection == after


@card(JILL)
def test_jill_loses_a_level_as_her_turn_starts():
    for level, decorations, after in [(2, 3, 1), (0, 3, 0), (2, 2, 2)]:
        assert outbreak(sick(level, character=JILL, decorations=decorations)).p1.infection == after


@card(JILL)
def test_jill_at_level_0_takes_the_damage_of_infections_but_not_their_effects():
    cards = INFECTION, BILE, BILE, DEVOUR
    for level, decorations, after, health in [(0, 6, 0, 65), (1, 6, 2, 55), (0, 5, 1, 55)]:
        jill = sick(level, character=JILL, decorations=decorations)
        game = outbreak(zombie(*cards, health=100), jill).attack(P2, *cards)
        assert (game.p2.infection, game.p2.health, game.p1.health) == (after, health, 120)


@card(JILL)
def test_jill_is_not_immune_to_the_mansion():
    assert outbreak(Seat(JILL, decorations=6), mansion=["Yawn"]).explore().p1.infection == 2


@card(REBECCA)
def test_rebecca_may_discard_cards_to_lose_as_many_levels():
    seat = sick(3, character=REBECCA, decorations=3, hand=[X10, X20, X30])
    game = outbreak(seat).answer(True, X10, X20, None)
    assert (game.p1.infection, game.p1.symptoms, game.p1.hand) == (1, [CLAW], [X30])
    assert outbreak(seat).answer(False).p1.infection == 3


@card(REBECCA)
def test_rebecca_draws_one_card_whenever_another_is_cured():
    for decorations, drawn in [(6, 1), (5, 0)]:
        rebecca = Seat(REBECCA, decorations=decorations, deck=[X10] * 5)
        game = outbreak(sick(6), rebecca, mansion=["Antivirus"]).explore().answer(True, True)
        assert (game.p1.infection, len(game.p2.hand)) == (3, drawn)


@card(REBECCA)
def test_rebecca_draws_nothing_for_her_own_cure_or_anothers_rise():
    rebecca = sick(6, character=REBECCA, decorations=6, deck=[X10] * 5)
    assert outbreak(rebecca, mansion=["Antivirus"]).explore().answer(True, True).p1.hand == []
    assert outbreak(Seat(), rebecca, mansion=["Yawn"]).explore().p2.hand == []


@expert_uses(REBECCA)
def test_the_expert_discards_with_rebecca_only_when_infected():
    hand = "Longbow", X10, X10, KNIFE
    assert expert_turn(9, *hand, character=REBECCA, decorations=3).p1.infection <= 7
    assert "discards" not in expert_turn(0, *hand, character=REBECCA, decorations=3).story


@card("outbreak/MA-041")
def test_an_undefeated_tyrant_infects_by_one_more_than_the_characters_level():
    for decorations, level in [(0, 1), (2, 2), (7, 3)]:
        game = outbreak(Seat("premiere/CH-005", decorations=decorations), mansion=[TYRANT])
        assert (game.explore().p1.infection, game.p1.health) == (level, 20)


@card("outbreak/MA-041")
def test_a_tyrant_that_turns_its_victim_goes_back_without_striking():
    game = outbreak(sick(9, health=10), mansion=[TYRANT]).explore()
    assert (game.p1.turned, game.p1.health, game.mansion) == (True, 140, [TYRANT])


@card("outbreak/MA-042")
def test_yawn_infects_by_2_up_to_level_5_and_then_by_1():
    for level, after in [(0, 2), (5, 7), (6, 7)]:
        game = outbreak(sick(level, hand=["Rocket Launcher"]), mansion=["Yawn"])
        assert game.explore("Rocket Launcher").p1.infection == after


@card("outbreak/MA-043")
def test_nemesis_infects_everyone_even_after_turning_the_explorer():
    for level in (0, 9):
        game = outbreak(sick(level), sick(4), Seat(), mansion=[NEMESIS]).explore()
        assert (game.p1.infection, game.p2.infection, game.p3.infection) == (level + 1, 5, 1)


@card("outbreak/MA-046")
def test_a_web_spinner_infects_unless_defeated():
    for weapons, level in [((), 1), (("Longbow", KNIFE), 0)]:
        game = outbreak(armed(*weapons), mansion=["Web Spinner"]).explore(*weapons)
        assert game.p1.infection == level


def defeat_lisa(*others, level=0):
    seat = sick(level, hand=["Longbow"] * 2)
    return outbreak(seat, *others, mansion=["Lisa Trevor"]).explore("Longbow", "Longbow")


@card("outbreak/MA-053")
def test_whoever_defeats_lisa_trevor_picks_anyone_to_infect():
    for victim, levels in [(P1, (1, 0)), (P2, (0, 1))]:
        game = defeat_lisa().answer(victim)
        assert (game.p1.infection, game.p2.infection) == levels
        assert (game.p1.attached, game.mansion) == ([], [TYRANT, "Lisa Trevor"])


@card("outbreak/MA-053")
def test_lisa_trevor_goes_under_the_mansion_even_if_she_turns_her_victor():
    game = defeat_lisa(level=9).answer(P1)
    assert (game.p1.turned, game.p1.attached, game.mansion[-1]) == (True, [], "Lisa Trevor")


@expert_uses("outbreak/MA-053")
def test_the_expert_gives_lisa_trevors_infection_to_the_sickest_rival():
    game = defeat_lisa(sick(2), sick(8)).expert_answers()
    assert (game.p1.infection, game.p2.infection, game.p3.infection) == (0, 2, 9)


@card("outbreak/MA-055")
def test_an_antivirus_may_cure_3_from_level_6():
    def found(level):
        return outbreak(sick(level), mansion=["Antivirus"]).explore()

    game = found(6).answer(True, False)
    assert (game.p1.infection, len(game.p1.symptoms), game.mansion[-1]) == (3, 3, "Antivirus")
    assert found(6).answer(False, False).p1.infection == 6
    game = found(5).answer(True)
    assert (game.asked, game.p1.infection, game.mansion) == (Ask.MOVE, 5, [TYRANT])


@expert_uses("outbreak/MA-055")
def test_the_expert_takes_the_antivirus():
    assert outbreak(sick(7), mansion=["Antivirus"]).explore().expert_answers().p1.infection == 4


def test_the_expert_explores_into_a_beating_rather_than_turn():
    game = expert_turn(9, X10, mansion=["Licker"] * 9)
    assert (game.p1.turned, game.p1.health) == (False, 70)
