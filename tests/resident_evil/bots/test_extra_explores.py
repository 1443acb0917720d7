"""When the expert adds an Explore to a battle that it is winning."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.setups import CHARACTERS, make_setup, prepare

# With 10, 20 and 90 health.
SNAKE, MILITIA, BOSS = "Venomous Snake", "Militia (Bow)", "Red Executioner"
LONGBOW, LAUNCHER, MORE = "Longbow", "Rocket Launcher", "Struggle for Survival"


def adds(weapons, mansion, kept=()):
    """The first weapons are used, and the first card of the Mansion is revealed."""
    game = Position(Seat(hand=[MORE, *weapons, *kept]), mansion=mansion, explores_may_be_added=True)
    game.play(MORE).explore(*weapons)
    assert game.asked == Ask.ANOTHER_REVEAL
    return game.expert_answers().explores == 0


def test_it_adds_one_when_the_spare_damage_beats_nearly_all_that_can_come():
    assert adds([LONGBOW], [SNAKE] * 12)


def test_it_keeps_its_kill_when_the_spare_damage_beats_nothing():
    assert not adds([LONGBOW], [MILITIA] * 12)


def test_it_adds_none_to_a_battle_that_is_lost():
    assert not adds([], [SNAKE] * 12)


def test_it_adds_none_once_the_boss_is_beaten():
    assert not adds([LAUNCHER, LONGBOW], [BOSS, *[SNAKE] * 12])


@pytest.mark.parametrize("scenario", ["first-timer", "classic-horror"])
def test_it_wins_more_by_seeing_the_first_card_before_it_decides(scenario):
    roster, games = tuple(card for card in CHARACTERS if card.startswith("premiere/")), 2500

    def wins(ruling):
        setup = make_setup(
            mansion="premiere", scenario=scenario, roster=roster, extra_explores=ruling
        )
        return play(prepare(setup), 1, 0, games)["ending"]["win"]

    # Two standard errors of a difference between independent rates.
    assert wins("added") - wins("declared") > 2 * (games / 2) ** 0.5
