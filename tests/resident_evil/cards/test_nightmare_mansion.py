from functools import partial

from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P2, P3, Position, Seat

position = partial(Position, scenario="nightmare")
AMMO, AMMO_30, KNIFE = "Ammo x10", "Ammo x30", "Combat Knife"
HORDE, BOSS, ROCKET = "Zombie Horde", "Red Executioner", "Rocket Launcher"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]
SADDLER, KRAUSER = "nightmare/MA-054", "nightmare/MA-057"
HUNTER, CERBERUS = "nightmare/MA-068", "nightmare/MA-069"


def fighting(found, *weapons, rivals=(), **seat):
    game = position(Seat(hand=weapons, **seat), *rivals, mansion=[found])
    return game.explore(*weapons)


@card(SADDLER)
def test_saddler_gives_an_ammo_x10_and_another_for_each_level_reached():
    for decorations, count in ((0, 1), (4, 2), (9, 3)):
        game = fighting(SADDLER, character="nightmare/CH-039", decorations=decorations)
        assert (game.p1.discard, game.p1.health) == ([AMMO] * count, 20)


@card(SADDLER)
def test_saddler_is_shuffled_back_if_he_survives_and_ends_the_game_if_not():
    games = [position(mansion=[SADDLER, *[HORDE] * 3], seed=seed).explore() for seed in range(8)]
    assert len({game.mansion.index("Osmund Saddler") for game in games}) > 1
    game = fighting(SADDLER, ROCKET)
    assert (game.ending, game.p1.discard) == ("win", [])


@card("nightmare/MA-055")
def test_defeating_mendez_gives_one_more_turn():
    game = fighting("Bitores Mendez", ROCKET, deck=DECK).end_turn()
    assert (game.active, game.explores, len(game.p1.hand)) == (P1, 1, 5)
    assert game.end_turn().active == P2
    assert fighting("Bitores Mendez").end_turn().active == P2


@card("nightmare/MA-056")
def test_regenerator_takes_10_from_each_weapon_down_to_0():
    assert fighting("Regenerator", "Longbow", "Longbow", KNIFE).damage == 15 + 15 + 0


@card("nightmare/MA-056")
def test_regenerator_spares_the_characters_own_damage_and_later_weapons():
    hand = ["Struggle for Survival", "Melee", "Longbow"]
    game = position(Seat(hand=hand), mansion=["Regenerator", HORDE]).play(*hand[:2])
    assert (game.explore().answer(1).damage, game.explore("Longbow").damage) == (10, 35)


@card(KRAUSER)
def test_defeating_krauser_offers_any_market_card_for_free():
    game = fighting(KRAUSER, ROCKET).answer("Lonewolf")
    assert (game.p1.discard, game.buys) == (["Lonewolf"], 1)
    assert fighting(KRAUSER, ROCKET).answer(None).p1.discard == []
    assert fighting(KRAUSER).asked == Ask.MOVE


@expert_uses(KRAUSER)
def test_expert_takes_a_strong_card_from_krauser():
    game = fighting(KRAUSER, "Longbow", "Longbow", deck=DECK).expert_answers()
    assert game.p1.discard in ([AMMO_30], ["Broken Butterfly"])


@card("nightmare/MA-061")
def test_rocket_militia_deals_50_less_10_for_each_card_in_the_deck():
    for count, health in ((0, 40), (4, 80), (5, 90), (7, 90)):
        game = fighting("Militia (Rocket Launcher)", ROCKET, health=90, deck=[AMMO] * count)
        assert (game.p1.health, game.p1.decorations) == (health, 2)


def novistador_after(actions, *mansion):
    game = position(Seat(hand=[*actions, ROCKET]), mansion=["Novistador", *mansion])
    return game.play(*actions).explore(ROCKET)


@card("nightmare/MA-062")
def test_novistador_is_immune_after_3_actions():
    assert novistador_after(["Partners"] * 2).p1.attached == ["Novistador"]
    game = novistador_after(["Partners"] * 3)
    assert (game.p1.attached, game.p1.health) == ([], 90)


@card("nightmare/MA-062")
def test_an_immune_novistador_does_not_shield_its_company():
    game = novistador_after(["Partners", "Partners", "Struggle for Survival"], HORDE).answer(2)
    assert (game.p1.attached, game.p1.health) == ([HORDE], 90)


def automatic_shotgun_against(infected):
    hand = [*["Partners"] * 4, "Automatic Shotgun"]
    game = position(Seat(hand=hand), mansion=[infected]).play(*hand[:4])
    return game.explore("Automatic Shotgun").answer(1)


@card("nightmare/MA-062", "nightmare/MA-065")
def test_an_outright_defeat_works_on_novistador_but_not_on_verdugo():
    assert automatic_shotgun_against("Novistador").p1.attached == ["Novistador"]
    assert automatic_shotgun_against("Verdugo").p1.attached == []


@card("nightmare/MA-063")
def test_defeating_the_security_guard_gives_20_gold_and_a_buy():
    for weapons, counters in ((["Longbow"], (20, 2)), ([], (0, 1))):
        game = fighting("Zombie Security Guard", *weapons)
        assert (game.gold, game.buys) == counters


@card("nightmare/MA-065")
def test_verdugo_cannot_be_defeated_with_5_cards_in_the_deck():
    game = fighting("Verdugo", ROCKET, deck=[AMMO] * 5)
    assert (game.p1.attached, game.p1.health) == ([], 70)
    assert fighting("Verdugo", ROCKET, deck=[AMMO] * 6).p1.attached == ["Verdugo"]


@card("nightmare/MA-066")
def test_defeating_ivy_heals_20():
    assert fighting("Ivy", "Longbow", health=50).p1.health == 70
    assert fighting("Ivy", "Longbow", health=90).p1.health == 100
    assert fighting("Ivy", health=50).p1.health == 30


@card("nightmare/MA-067")
def test_neptune_hits_30_harder_against_30_damage():
    for weapons, health in ((["Longbow"], 100 - 20), (["Longbow", KNIFE], 100 - 50)):
        seat = Seat(hand=["Struggle for Survival", *weapons])
        game = position(seat, mansion=["Neptune", "Lurker"]).play("Struggle for Survival")
        assert game.explore(*weapons).answer(2).p1.health == health


@card(HUNTER)
def test_hunter_takes_20_maximum_health_from_the_leader_for_good():
    game = fighting(HUNTER, ROCKET, rivals=[Seat(decorations=3), Seat(decorations=2)])
    game.end_turn().end_turn()
    assert (game.p1.max_health, game.p2.max_health, game.p3.max_health) == (100, 80, 100)
    assert game.p2.health == 80


@card(HUNTER)
def test_hunter_hits_all_who_tie_for_the_lead():
    game = fighting(HUNTER, decorations=3, rivals=[Seat(decorations=3, health=50)])
    assert (game.p1.max_health, game.p1.health) == (80, 50)
    assert (game.p2.max_health, game.p2.health) == (80, 50)


@card(HUNTER)
def test_hunter_does_not_move_on_after_putting_the_leader_out():
    game = fighting(HUNTER, rivals=[Seat(decorations=3, max_health=20), Seat(decorations=2)])
    assert (game.p2.status, game.p3.max_health) == ("out", 100)


@card(CERBERUS)
def test_cerberus_has_20_less_health_against_two_weapons():
    assert fighting(CERBERUS, KNIFE, KNIFE).p1.attached == ["Cerberus"]
    assert fighting(CERBERUS, "Longbow").foe_health == 30


MAP = "Treasure Map"


@card("nightmare/MA-070")
def test_treasure_map_may_be_attached_or_left_under_the_mansion():
    assert fighting(MAP).answer(True).p1.attached == [MAP]
    game = fighting(MAP).answer(False)
    assert (game.p1.attached, game.mansion) == ([], [BOSS, MAP])


@card("nightmare/MA-070")
def test_treasure_map_leaves_the_game_for_3_cards_and_20_gold():
    game = position(Seat(attached=[MAP] * 2, deck=DECK)).activate()
    assert (game.p1.hand, game.gold, game.outside) == ([AMMO] * 3, 20, [MAP])
    assert (game.activate().gold, game.abilities) == (40, 0)


@expert_uses("nightmare/MA-070")
def test_expert_picks_up_the_treasure_map_and_cashes_it():
    assert fighting(MAP, deck=DECK).expert_answers().p1.attached == [MAP]
    seat = Seat(hand=["Six Shooter", AMMO_30], attached=[MAP], deck=DECK)
    assert position(seat, mansion=["Garrador"] * 8).expert_plays_turn().p1.attached == ["Garrador"]


@card("nightmare/MA-071")
def test_hidden_treasure_gives_30_gold_and_a_buy_and_leaves_the_game():
    game = fighting("Hidden Treasure")
    assert (game.gold, game.buys, game.outside) == (30, 2, ["Hidden Treasure"])


PRL = "P.R.L. 412"


def prl_above(found, *decorations):
    seats = [Seat(health=50, decorations=count, deck=DECK) for count in decorations]
    return position(*seats, mansion=[PRL, found, *[HORDE] * 4]).explore()


@card("nightmare/MA-072")
def test_prl_lets_the_last_player_defeat_the_next_infected_unrevealed():
    game = prl_above("Guardian of Insanity", 3, 1, 2)
    assert (game.p2.attached, game.p2.health, game.outside) == (["Guardian of Insanity"], 50, [PRL])


@card("nightmare/MA-072")
def test_prl_fires_defeat_effects():
    assert prl_above("Ivy", 0, 1).p1.health == 70


@card("nightmare/MA-072")
def test_prl_lets_the_explorer_break_a_tie():
    game = prl_above("Lurker", 3, 1, 1)
    assert game.asked_of == P1
    assert (game.answer(P3).p3.attached, game.p2.attached) == (["Lurker"], [])


@card("nightmare/MA-072")
def test_prl_is_shuffled_back_with_any_other_card():
    game = prl_above("Hidden Treasure", 0, 1)
    assert (game.outside, game.gold) == ([], 0)
    assert sorted(game.mansion) == ["Hidden Treasure", PRL, BOSS, *[HORDE] * 4]


@card("nightmare/MA-072")
def test_prl_can_end_the_game_for_another_player():
    game = prl_above(BOSS, 3, 1)
    assert (game.ending, game.shares) == ("win", [0, 1])


@expert_uses("nightmare/MA-072")
def test_expert_breaks_a_prl_tie_in_its_own_favour():
    assert prl_above("Lurker", 0, 0, 0).expert_answers().p1.attached == ["Lurker"]
