"""Cards that feed one another run dry by themselves, and never into the engine's caps."""

from functools import partial

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import P2, IllegalMove, Position, Seat

position = partial(Position, scenario="competitive", mansion=["Zombie Horde"] * 8)
LEON, ADA = "nightmare/CH-042", "nightmare/CH-043"
AMMO, KNIFE = "Ammo x10", "Combat Knife"
FORCES, VENGEFUL, FOYER = "Gathering Forces", "Vengeful Intention", "Mansion Foyer"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]


def test_leons_draws_are_not_gains():
    game = position(Seat(LEON, decorations=6, deck=DECK)).buy(AMMO)
    assert (game.ending, game.asked, game.p1.hand) == (None, Ask.MOVE, [AMMO])


def test_leon_with_no_other_card_draws_the_one_he_gained_and_stops():
    game = position(Seat(LEON, decorations=6)).buy(AMMO)
    assert (game.ending, game.asked, game.p1.hand) == (None, Ask.MOVE, [AMMO])


def test_leon_takes_free_cards_into_his_hand_only_while_he_has_buys():
    game = position(Seat(LEON, decorations=6, hand=[FORCES], deck=[FORCES] * 4))
    for _ in range(5):
        game.play(FORCES).buy(AMMO)
    game.buy(AMMO)
    assert (game.ending, game.buys, game.p1.hand) == (None, 0, [AMMO] * 6)
    with pytest.raises(IllegalMove):
        game.buy(AMMO)


def test_leon_trading_cards_for_parting_ways_stops_when_the_pile_is_empty():
    ways = "Parting Ways"
    game = position(Seat(LEON, decorations=6, hand=[FORCES, ways], deck=["Handgun"] * 9))
    game.play(FORCES).buy(AMMO)
    while game.pile(ways):
        game.play(ways).answer("Handgun", ways)
    assert (game.ending, game.p1.play.count(ways)) == (None, 5)


def test_vengeful_intention_stops_when_its_player_falls():
    game = position(Seat(health=30, hand=[VENGEFUL], deck=[FOYER] * 9))
    game.play(VENGEFUL, FOYER, FOYER)
    assert (game.ending, game.p1.status, game.active) == (None, "fallen", P2)
    assert len(game.p1.deck) == 10


def test_ada_survives_any_number_of_vengeful_actions_until_they_run_out():
    game = position(Seat(ADA, decorations=10, hand=[VENGEFUL], deck=[VENGEFUL] * 4 + [FOYER] * 10))
    game.play(VENGEFUL).answer(True).play(*[VENGEFUL] * 4, *[FOYER] * 10)
    assert (game.ending, game.asked, game.p1.health, game.p1.hand) == (None, Ask.MOVE, 10, [])


ENGINES = {
    "free cards": [FORCES] * 5 + ["The Merchant"] * 3 + DECK,
    "trades": [FORCES, VENGEFUL, *["Parting Ways", "Item Management", "Injection"] * 4, *DECK],
    "self-trashing": [FORCES, VENGEFUL, *["Shattered Memories", "Parting Ways"] * 4, *DECK],
    "draws": [VENGEFUL] * 5 + [FOYER] * 10 + ["Long Awaited Dawn", "Reload"] * 3 + DECK,
    "copies": [VENGEFUL, *["Mind Control"] * 5, FORCES, *DECK],
}


@pytest.mark.parametrize("character", [LEON, ADA])
@pytest.mark.parametrize("scenario", ["competitive", "buying-spree"])
@pytest.mark.parametrize("engine", ENGINES)
def test_the_experts_turns_end_by_themselves(character, scenario, engine):
    cards = ENGINES[engine]
    seat = Seat(character, decorations=10, hand=cards[:5], deck=cards[5:])
    game = position(seat, Seat(hand=[VENGEFUL] * 5, deck=DECK), scenario=scenario)
    for _ in range(8):
        game.expert_plays_turn()
    assert game.ending != "unfinished"
