"""Buying, gaining and trashing."""

import pytest

from balance.resident_evil.engine.vocabulary import Move
from tests.resident_evil.position import IllegalMove, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, HAWK = "Reliable Blade", "Custom Lightning Hawk"
PUMP, AUTOMATIC = "Pump-Action Shotgun", "Automatic Shotgun"


def rich_in_a_mixed_market(seed):
    seat = Seat(hand=["The Merchant", *[X30] * 4])
    return Position(seat, scenario="first-timer", seed=seed).play("The Merchant").play_ammo()


def test_a_purchase_costs_gold_and_a_buy_and_goes_to_the_discard():
    game = Position(Seat(hand=[X30] * 3)).play_ammo().buy(HAWK)
    assert (game.gold, game.ammo, game.buys) == (10, 90, 0)
    assert (game.p1.discard, len(game.pile(HAWK))) == ([HAWK], 4)


def test_firing_a_weapon_spends_no_gold():
    game = Position(Seat(hand=[HAWK, X30, X30]), mansion=["Chicken"]).play_ammo().explore(HAWK)
    assert (game.gold, game.ammo) == (60, 20)


def test_gold_must_cover_the_cost_and_ammo_in_hand_gives_none():
    seat = Seat(hand=[X10, X20])
    assert Position(seat).play_ammo().buy(X20).gold == 0
    with pytest.raises(IllegalMove):
        Position(seat).play(X20).buy(X20)


def test_several_buys_share_the_gold():
    seat = Seat(hand=["Resuscitate", X30])
    assert Position(seat).play("Resuscitate", X30).buy(X20).buy("Melee").gold == 0
    with pytest.raises(IllegalMove):
        Position(seat).play("Resuscitate", X30).buy(X20).buy(X20)


@pytest.mark.parametrize(("players", "ammo", "blades"), [(1, 21, 8), (2, 14, 6), (4, 0, 2)])
def test_starting_cards_come_out_of_the_piles(players, ammo, blades):
    game = Position(*[Seat()] * players, solo=players == 1)
    assert (len(game.pile(X10)), len(game.pile(BLADE))) == (ammo, blades)


def test_a_pile_runs_out():
    game = Position().empty_pile(BLADE, leave=1).buy(BLADE).end_turn()
    assert game.pile(BLADE) == []
    with pytest.raises(IllegalMove):
        game.buy(BLADE)


def test_nothing_is_gained_from_an_empty_pile():
    assert Position(mansion=["Big Man Majini"]).empty_pile(X10).explore().p1.cards == []


def test_a_mixed_pile_is_shuffled():
    places = {rich_in_a_mixed_market(seed).pile(PUMP).index(AUTOMATIC) for seed in range(40)}
    assert places == set(range(5))


@pytest.mark.parametrize("seed", range(5))
def test_a_mixed_pile_sells_from_the_top_and_a_second_buy_takes_the_next(seed):
    game = rich_in_a_mixed_market(seed)
    first, second, *rest = game.pile(PUMP)
    game.buy(first).buy(second)
    assert (game.p1.discard, game.pile(PUMP)) == (sorted([first, second]), rest)


def test_a_card_under_the_top_of_its_pile_is_not_for_sale():
    game = Position()
    pile = next(pile for pile in game.raw.piles if game.names(pile.cards[:1]) == [BLADE])
    with pytest.raises(IllegalMove):
        game._move(Move.BUY, pile.cards[0])


@pytest.mark.parametrize("seed", range(3))
def test_a_trashed_card_goes_under_its_pile(seed):
    game = Position(Seat(hand=["Anticipation", AUTOMATIC]), scenario="first-timer", seed=seed)
    before = game.pile(PUMP)
    assert game.play("Anticipation").pile(PUMP) == [*before, AUTOMATIC]


def test_a_trashed_card_reopens_an_empty_pile():
    game = Position(Seat(hand=["Anticipation", BLADE])).empty_pile(BLADE)
    assert game.play("Anticipation").buy(BLADE).p1.discard == [BLADE]


def test_a_trashed_card_with_no_pile_leaves_the_game():
    game = Position(Seat(hand=["Anticipation", "Six Shooter"])).play("Anticipation")
    assert (game.outside, game.p1.cards) == (["Six Shooter"], ["Anticipation"])


@pytest.mark.parametrize(("counted", "max_health"), [(False, 80), (True, 100)])
def test_the_empty_pile_ruling_decides_whether_four_players_start_a_pile_short(counted, max_health):
    game = Position(*[Seat()] * 4, mansion=["Giant Majini"], empty_piles_count=counted)
    assert game.explore().p4.max_health == max_health
