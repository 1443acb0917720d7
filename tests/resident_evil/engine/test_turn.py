"""The flow of a turn, the moves that it allows, and drawing."""

import pytest

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.position import P1, P2, P3, P4, IllegalMove, Position, Seat

X10, X20, X30 = "Ammo x10", "Ammo x20", "Ammo x30"
BLADE, LONGBOW, SNAKE = "Reliable Blade", "premiere/WE-002", "Venomous Snake"


def counters(game):
    return game.actions, game.buys, game.explores, game.gold, game.ammo


def test_a_turn_starts_with_one_action_one_buy_and_one_explore():
    assert counters(Position(Seat(hand=[X30]))) == (1, 1, 1, 0, 0)


def test_nothing_left_over_reaches_a_later_turn():
    hand = ["Coup de Grâce", "Struggle for Survival", "Resuscitate", X20]
    game = Position(Seat(hand=hand)).play(*hand)
    assert counters(game) == (1, 2, 2, 40, 20)
    assert counters(game.end_turn()) == counters(game.end_turn()) == (1, 1, 1, 0, 0)


def test_play_passes_to_the_left_and_comes_round():
    game = Position(*[Seat()] * 4)
    assert [game.end_turn().active for _ in range(5)] == [P2, P3, P4, P1, P2]


def test_ammo_and_items_cost_no_action():
    game = Position(Seat(hand=["Melee", X10, X20, "First Aid Spray"]))
    game.play("Melee", X10, X20, "First Aid Spray")
    assert (counters(game), game.p1.play) == ((0, 1, 1, 30, 50), [X10, X20, "Melee"])


def test_all_ammo_can_be_played_in_one_move():
    game = Position(Seat(hand=[X10, BLADE, X20, "Melee", X30])).play_ammo()
    assert (game.gold, game.ammo, game.p1.hand) == (60, 60, ["Melee", BLADE])


def test_moves_come_in_any_order():
    game = Position(Seat(hand=[X20, X10, "Melee"]), mansion=[SNAKE])
    game.play(X20).buy("Melee").explore().play("Melee", X10)
    assert counters(game) == (0, 0, 0, 10, 50)


def test_icons_come_before_the_text():
    game = Position(Seat(hand=["Boundless Battlefield"], deck=[X10, X20, X30]))
    assert game.play("Boundless Battlefield").options == [X10, X20, X30]


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param(lambda game: game.play("Melee", "Melee"), id="a second action"),
        pytest.param(lambda game: game.buy(X10).buy(X10), id="a second buy"),
        pytest.param(lambda game: game.explore().explore(), id="a second explore"),
        pytest.param(lambda game: game.play(BLADE), id="a weapon outside a battle"),
        pytest.param(lambda game: game.explore("Melee"), id="an action as a weapon"),
        pytest.param(lambda game: game.explore(BLADE, BLADE), id="one weapon twice"),
        pytest.param(lambda game: game.play_ammo(), id="ammo that is not there"),
    ],
)
def test_the_rules_refuse(moves):
    game = Position(Seat(hand=["Melee", "Melee", BLADE]), mansion=[SNAKE, SNAKE])
    with pytest.raises(IllegalMove, match="refused"):
        moves(game)


def test_exploring_is_optional():
    game = Position(Seat(hand=[LONGBOW]), mansion=[SNAKE]).end_turn()
    assert (game.active, game.p1.health, game.mansion[0]) == (P2, 100, SNAKE)


def test_the_turn_ends_by_discarding_everything_and_drawing_five():
    seat = Seat(hand=[X20, BLADE], deck=[*[X10] * 5, X30], attached=[SNAKE])
    player = Position(seat).play(X20).end_turn().p1
    assert (player.hand, player.deck, player.discard) == ([X10] * 5, [X30], [X20, BLADE])
    assert (player.play, player.attached) == ([], [SNAKE])


def test_an_emptied_deck_is_not_reshuffled_until_a_card_must_be_drawn():
    player = Position(Seat(hand=[BLADE], deck=[X10] * 5)).end_turn().p1
    assert (player.deck, player.discard) == ([], [BLADE])


def test_a_short_deck_is_drawn_before_the_discard_is_reshuffled():
    player = Position(Seat(hand=[X10] * 4, deck=[X30, X30], discard=[X10] * 4)).end_turn().p1
    assert (player.hand, player.deck, player.discard) == ([X10] * 3 + [X30] * 2, [X10] * 5, [])


def test_a_reshuffle_in_mid_turn_leaves_the_play_area_out():
    game = Position(Seat(hand=[X20, "Fight or Flight"], discard=[X10]))
    game.play(X20, "Fight or Flight")
    assert (game.p1.hand, game.p1.play) == ([X10], [X20, "Fight or Flight"])


def test_a_reshuffle_depends_on_the_seed_alone():
    def drawn(seed):
        game = Position(Seat(hand=["Melee"], discard=[X10, X20, X30]), seed=seed)
        return game.play("Melee").p1.hand[0]

    draws = [drawn(seed) for seed in range(30)]
    assert set(draws) == {X10, X20, X30}
    assert draws == [drawn(seed) for seed in range(30)]


def test_a_player_with_fewer_than_five_cards_draws_them_all():
    assert Position(Seat(hand=[X10], discard=[X20])).end_turn().p1.hand == [X10, X20]


def test_a_skipped_turn_is_skipped_once():
    game = Position(Seat(hand=[LONGBOW]), Seat(hand=[X10]), mansion=["Zombie Butcher"])
    assert game.explore(LONGBOW).answer(P2).end_turn().active == P1
    assert (game.end_turn().active, game.asked) == (P2, Ask.MOVE)
