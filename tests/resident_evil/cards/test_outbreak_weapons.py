from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import (
    PLAIN,
    X10,
    X20,
    X30,
    armed,
    classic,
    come_round,
    fight,
)
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import Seat

NIGHT_SCOPE = "Night Scope Rocket Launcher"


def damage_after_buying(weapon, *purchases):
    game = classic(armed(weapon, ammo=60, hand=["The Merchant"]), mansion=["Majini"])
    game.play("The Merchant").play_ammo()
    for purchase in purchases:
        game.buy(purchase)
    return game.explore(weapon).damage


@card("outbreak/WE-026")
def test_standard_sidearm_deals_5_more_for_each_card_gained_but_items():
    assert damage_after_buying("Standard Sidearm") == 10
    assert damage_after_buying("Standard Sidearm", X10, "Reload") == 20
    assert damage_after_buying("Standard Sidearm", X10, "Green Herb") == 15


@card("outbreak/WE-027")
def test_samurai_edge_deals_20_more_for_each_card_gained():
    assert damage_after_buying("Samurai Edge") == 30
    assert damage_after_buying("Samurai Edge", X10, "Green Herb") == 70


@card("outbreak/WE-027")
def test_samurai_edge_forgets_last_turns_gains():
    game = classic(Seat(deck=["Samurai Edge", *[X30] * 4]), mansion=["Majini"]).buy(X10)
    assert come_round(game).play_ammo().explore("Samurai Edge").damage == 30


def stun_two(*mansion):
    return classic(Seat(hand=["Stun Rod"]), mansion=mansion).explore("Stun Rod").answer(2)


@card("outbreak/WE-028")
def test_stun_rod_gives_an_explore_and_cannot_send_back_a_lone_infected():
    game = fight("Stun Rod", against=["Majini"])
    assert (game.asked, game.damage, game.explores, game.p1.health) == (Ask.MOVE, 10, 1, 90)


@card("outbreak/WE-028")
def test_stun_rod_may_put_one_of_two_infected_back_on_top():
    game = stun_two("Eliminator", "Grave Zombie").answer("Eliminator")
    assert (game.p1.attached, game.mansion[0]) == (["Grave Zombie"], "Eliminator")
    assert stun_two("Eliminator", "Grave Zombie").answer(None).p1.health == 70


@card("outbreak/WE-028")
def test_stun_rod_cannot_put_back_an_infected_above_20_health():
    assert stun_two(PLAIN[25], "Eliminator").options == ["Eliminator"]


@card("outbreak/WE-030")
def test_hand_cannon_trashes_an_ammo_card_in_play_whose_gold_remains():
    game = classic(Seat(hand=["Hand Cannon", X30, X30, X20, X10]), mansion=["Majini"])
    game.play(X30, X30, X20).explore("Hand Cannon").answer(X20)
    assert (game.damage, game.gold, game.p1.cards) == (80, 80, [X10, X30, X30, "Hand Cannon"])


@card("outbreak/WE-030")
def test_hand_cannon_fed_by_actions_trashes_nothing():
    game = classic(Seat(hand=["Hand Cannon", X10, *["Reload"] * 4]), mansion=["Majini"])
    game.play(*["Reload"] * 4).explore("Hand Cannon")
    assert (game.damage, len(game.p1.cards)) == (80, 6)


@card("outbreak/WE-030")
def test_hand_cannon_cannot_be_attached_to_yoko():
    game = classic(Seat("promo/PR-006", decorations=3, hand=["Hand Cannon"], stored=[X30]))
    if game.abilities:
        game.activate()
    assert (game.p1.hand, game.p1.stored) == (["Hand Cannon"], [X30])


@card("outbreak/WE-031")
def test_night_scope_rocket_launcher_deals_20_more_at_night_and_is_trashed():
    for night, damage in [(False, 60), (True, 80)]:
        game = fight(NIGHT_SCOPE, options={"night": night})
        assert (game.damage, game.p1.cards) == (damage, [])
