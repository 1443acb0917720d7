"""Passives and triggers hold for as long, and for as many players, as their text says."""

from dataclasses import replace

import pytest

from balance.core.cells import add_counts
from balance.resident_evil.content.schema import Level
from balance.resident_evil.content.setup import PlayerSetup
from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.compiler.house_cards import card, clause, table_with
from tests.resident_evil.position import P2, IllegalMove, Seat
from tests.resident_evil.setups import CATALOG, make_setup, prepare

RAT = card("", "infected", "Rat", health=500)


def driven(condition, explores=1):
    text = clause("when turn_starts", f"explores({explores})")
    text += clause(f"always{condition}", "must_explore()")
    return lambda: table_with(card(text, "character"), RAT)(Seat("Abacus"), mansion=["Rat"] * 9)


@pytest.mark.parametrize(
    ("condition", "owed"), [(" if explored == attacks", 1), (" if explored < 2", 2), ("", 3)]
)
def test_explores_are_owed_while_the_passive_holds(condition, owed):
    def after(explores):
        game = driven(condition, explores=2)()
        for spare in range(2, 2 - explores, -1):
            game.explore()
            if spare:
                game.answer(1)
        return game

    with pytest.raises(IllegalMove):
        after(owed - 1).end_turn()
    assert after(owed).end_turn().active == P2


def test_the_expert_uses_the_explores_that_it_owes():
    assert driven(" if explored < 2")().expert_plays_turn().story.count("reveals Rat") == 2


def test_the_expert_explores_when_a_purchase_makes_it_owe_one():
    make = table_with(card(clause("always if buys == 0", "must_explore()"), "character"), RAT)
    game = make(Seat("Abacus", hand=["Ammo x30"]), mansion=["Rat"] * 9).wishing_for("Ammo x20")
    assert "reveals Rat" in game.expert_plays_turn().story


def test_a_level_comes_sooner_only_while_the_card_is_in_play():
    levels = (Level(decorations=0), Level(decorations=5))
    hero = card("", "character", "Hero").model_copy(update={"levels": levels})
    make = table_with(card(clause("always", "level_two_sooner(2)")), hero)
    game = make(Seat("Hero", decorations=3, hand=["Abacus"], deck=["Ammo x10"] * 5))
    assert [game.p1.level, game.play("Abacus").p1.level, game.end_turn().p1.level] == [1, 2, 1]


def test_a_card_in_a_combo_works_for_the_whole_team():
    medal = card(clause("when turn_starts from combo", "gold(10)"), "bonus", "Medal")
    make = table_with(medal, RAT, mode="mercenary")
    seats = Seat(), Seat(), Seat(combo=["Medal", "Rat"]), Seat()
    game = make(*seats, mode="mercenary", teams=(0, 1, 0, 1))
    assert [game.gold, game.end_turn().gold, game.end_turn().gold] == [10, 0, 10]


def test_no_game_starts_with_what_the_last_one_left():
    hero = card(clause("when game_starts", "hurt(total_ammo + 10 * kills)"), "character")
    setup = make_setup(catalog=replace(CATALOG, cards=CATALOG.cards | {hero.id: hero}))
    prepared = prepare(replace(setup, players=(PlayerSetup(character=hero.id),)))
    singly = {}
    for number in range(30):
        add_counts(singly, play(prepared, 1, number, 1))
    assert play(prepared, 1, 0, 30) == singly


def test_a_variable_may_share_the_name_of_a_fact():
    make = table_with(card(clause("when played", "attacks = 3", "gold(attacks)")))
    assert make(Seat(hand=["Abacus"])).play("Abacus").gold == 3
