import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P3, IllegalMove, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
IBEX, SHOTGUN = "Ibex Standard", "Custom Pump-Action Shotgun"
BOW, SIDEARM, BLADE = "Hunting Bow", "Custom Standard Sidearm", "Reliable Blade"
SNAKE = "Venomous Snake"
EXTRA_EXPLORE = "Struggle for Survival"


@card("mercenaries/WE-043")
def test_ibex_standard_may_buy_10_damage_with_20_more_ammo():
    for pays, damage, ammo in [(True, 20, 0), (False, 10, 20)]:
        game = Position(Seat(hand=[IBEX, X30]), mansion=[SNAKE]).play(X30)
        game.explore(IBEX).answer(pays)
        assert (game.damage, game.ammo) == (damage, ammo)


@card("mercenaries/WE-043")
def test_ibex_standard_cannot_spend_ammo_that_another_weapon_needs():
    hand = [IBEX, "Custom Full-Bore Machine Gun", X30, X10, X10]
    game = Position(Seat(hand=hand), mansion=[SNAKE]).play(X30, X10, X10).explore(*hand[:2])
    assert (game.asked, game.damage, game.ammo) == (Ask.MOVE, 30, 10)


@card("mercenaries/WE-043")
def test_ibex_standard_boosts_once_however_much_ammo_is_left():
    game = Position(Seat(hand=[IBEX, X30, X30]), mansion=[SNAKE]).play(X30, X30)
    game.explore(IBEX).answer(True)
    assert (game.asked, game.damage, game.ammo) == (Ask.MOVE, 20, 30)


@card("mercenaries/WE-044")
def test_custom_shotgun_gives_away_a_card_for_each_kill():
    seat = Seat(hand=[EXTRA_EXPLORE, SHOTGUN, X30, X30, X10], discard=[BLADE])
    game = Position(seat, Seat(), Seat(), mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE, X30, X30)
    game.explore(SHOTGUN).answer(2, X10, P3, BLADE, P3)
    assert (game.p3.discard, game.p1.hand, game.p1.discard) == ([X10, BLADE], [], [])


@card("mercenaries/WE-044")
def test_custom_shotgun_also_counts_kills_in_a_later_battle_of_the_turn():
    seat = Seat(hand=[EXTRA_EXPLORE, SHOTGUN, BOW, X30, X30], discard=[X10])
    game = Position(seat, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE, X30, X30)
    game.explore(SHOTGUN).answer(1, None)
    assert game.p2.discard == []
    assert game.explore(BOW).answer(X10).p2.discard == [X10]


@card("mercenaries/WE-044")
def test_custom_shotgun_gives_nothing_without_a_kill_or_a_rival():
    seat = Seat(hand=[SHOTGUN, X30, X30], discard=[X10])
    for game in (Position(seat), Position(seat, solo=True, mansion=[SNAKE])):
        game.play(X30, X30).explore(SHOTGUN)
        assert (game.asked, game.p1.discard, game.explores) == (Ask.MOVE, [X10], 0)


@card("mercenaries/WE-045", "mercenaries/WE-046", "mercenaries/WE-047")
def test_weapons_that_read_xp_deal_their_printed_damage():
    for weapon, ammo, damage in [
        ("Custom Full-Bore Machine Gun", 30, 20),
        ("Custom Lightning Hawk", 40, 40),
        ("Custom Bolt-Action Rifle", 50, 40),
    ]:
        game = Position(Seat(hand=[weapon, X30, X30]), mansion=[SNAKE]).play(X30, X30)
        game.explore(weapon)
        assert (game.asked, game.ammo, game.damage) == (Ask.MOVE, 60 - ammo, damage)


@card("mercenaries/WE-048")
def test_hunting_bow_deals_10_more_unless_an_action_is_in_play():
    seat = Seat(hand=[BOW, "Coup de Grâce"])
    assert Position(seat, mansion=[SNAKE]).explore(BOW).damage == 30
    assert Position(seat, mansion=[SNAKE]).play("Coup de Grâce").explore(BOW).damage == 20


@card("mercenaries/WE-048")
def test_hunting_bow_in_play_forbids_actions_but_not_items_or_ammo():
    game = Position(Seat(hand=[BOW, "Melee", "First Aid Spray", X10]), mansion=[SNAKE])
    game.explore(BOW).play("First Aid Spray", X10)
    with pytest.raises(IllegalMove):
        game.play("Melee")


@card("mercenaries/WE-048")
def test_hunting_bow_forbids_nothing_next_turn():
    game = Position(Seat(hand=[BOW, "Melee"]), solo=True, mansion=[SNAKE])
    assert game.explore(BOW).end_turn().play("Melee").ammo == 20


@card("mercenaries/WE-049")
def test_sidearm_may_deal_10_more_and_is_then_trashed_at_turn_end():
    game = Position(Seat(hand=[SIDEARM, X10, X10]), mansion=[SNAKE]).play(X10, X10)
    game.explore(SIDEARM).answer(True)
    assert (game.damage, SIDEARM in game.p1.play) == (20, True)
    assert game.end_turn().p1.cards == [X10, X10]


@card("mercenaries/WE-049")
def test_only_the_sidearm_that_was_boosted_is_trashed():
    game = Position(Seat(hand=[SIDEARM, SIDEARM, X30, X10]), mansion=[SNAKE]).play(X30, X10)
    game.explore(SIDEARM, SIDEARM).answer(False, True)
    assert game.damage == 30
    assert game.end_turn().p1.cards == [X10, X30, SIDEARM]


@card("mercenaries/WE-050")
def test_reliable_blade_may_pay_10_gold_after_a_kill_and_is_then_trashed_at_turn_end():
    game = Position(Seat(hand=[BLADE]), mansion=["Chicken"]).explore(BLADE).answer(True)
    assert (game.gold, game.p1.play) == (10, [BLADE])
    assert game.end_turn().p1.cards == []


@card("mercenaries/WE-050")
def test_reliable_blade_is_kept_if_the_gold_is_declined_or_nothing_dies():
    declined = Position(Seat(hand=[BLADE]), mansion=["Chicken"]).explore(BLADE).answer(False)
    missed = Position(Seat(hand=[BLADE]), mansion=[SNAKE]).explore(BLADE)
    for game in (declined, missed):
        assert game.gold == 0
        assert game.end_turn().p1.cards == [BLADE]


@card("mercenaries/WE-050")
def test_each_reliable_blade_pays_once_however_many_die():
    seat = Seat(hand=[EXTRA_EXPLORE, BLADE, BLADE, BOW])
    game = Position(seat, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE)
    game.explore(BLADE, BLADE).answer(1, True, True).explore(BOW)
    assert (game.asked, game.gold) == (Ask.MOVE, 20)


@card("mercenaries/WE-050")
def test_reliable_blade_pays_for_a_kill_in_another_battle_of_the_turn():
    seat = Seat(hand=[EXTRA_EXPLORE, BLADE, BOW])
    for first, second in [(BLADE, BOW), (BOW, BLADE)]:
        game = Position(seat, mansion=[SNAKE, SNAKE]).play(EXTRA_EXPLORE)
        assert game.explore(first).answer(1).explore(second).answer(True).gold == 10
