from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, X10, X20, X30, classic, come_round, fight
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P1, P2, Seat


def test_actions_with_no_text_give_their_icons():
    hand = ["Escape from the Dead City", "Mansion Foyer", "The Merchant"]
    game = classic(Seat(hand=hand, deck=[X10] * 6)).play(*hand)
    assert (len(game.p1.hand), game.actions, game.buys, game.gold) == (4, 0, 2, 20)


def test_back_to_back_gives_its_icons_and_is_no_defence_against_a_grenade():
    game = fight("Grenade", hand=["Back to Back"], others=[Seat(hand=["Back to Back"])])
    game.play("Back to Back")
    assert (game.actions, game.gold, game.p2.health) == (1, 10, 95)


@card("premiere/AC-002")
def test_deadly_aim_adds_10_to_each_weapon():
    game = classic(Seat(hand=["Deadly Aim", "Handgun", KNIFE]), mansion=["Majini"])
    assert game.play("Deadly Aim").explore("Handgun", KNIFE).damage == 35


@card("premiere/AC-002")
def test_deadly_aim_adds_nothing_to_bare_hands_or_to_the_next_turn():
    game = classic(Seat(hand=["Deadly Aim"], deck=[KNIFE] * 5), mansion=["Majini"] * 2)
    assert game.play("Deadly Aim").explore().damage == 0
    assert come_round(game).explore(KNIFE).damage == 5


@card("premiere/AC-003")
def test_shattered_memories_trashes_two_discards_at_most_and_then_itself():
    game = classic(Seat(hand=["Shattered Memories", X30], discard=[X10, KNIFE, X20]))
    game.play("Shattered Memories").answer(X10, KNIFE)
    assert (game.asked, game.p1.cards) == (Ask.MOVE, [X20, X30])
    assert len(game.pile("Shattered Memories")) == 6


@card("premiere/AC-003")
def test_shattered_memories_trashes_itself_even_if_nothing_else():
    game = classic(Seat(hand=["Shattered Memories"] * 2, discard=[X10]))
    game.play("Shattered Memories").answer(None)
    assert (game.asked, game.p1.play, game.p1.discard) == (Ask.MOVE, [], [X10])
    assert classic(Seat(hand=["Shattered Memories"])).play("Shattered Memories").p1.cards == []


@card("premiere/AC-005")
def test_reload_must_take_one_weapon_from_the_discard():
    game = classic(Seat(hand=["Reload"], discard=[X10, KNIFE, "Handgun"])).play("Reload")
    assert game.options == [KNIFE, "Handgun"]
    game.answer("Handgun")
    assert (game.p1.hand, game.actions, game.ammo) == (["Handgun"], 2, 20)
    assert classic(Seat(hand=["Reload"], discard=[KNIFE])).play("Reload").p1.hand == [KNIFE]


@card("premiere/AC-005")
def test_reload_takes_nothing_from_a_discard_without_weapons():
    game = classic(Seat(hand=["Reload"], discard=[X10], deck=[KNIFE])).play("Reload")
    assert (game.asked, game.p1.hand) == (Ask.MOVE, [])


@card("premiere/AC-007")
def test_umbrella_corporation_draws_two_and_then_puts_one_back():
    game = classic(Seat(hand=["Umbrella Corporation", KNIFE], deck=[X30, X20, X10]))
    game.play("Umbrella Corporation").answer(X30)
    assert (game.p1.hand, game.p1.deck, game.actions) == ([X20, KNIFE], [X30, X10], 1)


@card("premiere/AC-009")
def test_item_management_trades_ammo_for_ammo_costing_up_to_30_more():
    game = classic(Seat(hand=["Item Management", X10, KNIFE])).play("Item Management")
    assert game.options == [X10, X20]
    assert (game.answer(X20).p1.discard, game.p1.hand, game.buys) == ([X20], [KNIFE], 1)
    game = classic(Seat(hand=["Item Management", X10, X20])).play("Item Management")
    assert (game.answer(X20, X30).p1.discard, game.p1.hand) == ([X30], [X10])


@card("premiere/AC-009")
def test_item_management_gains_nothing_without_ammo_in_hand():
    game = classic(Seat(hand=["Item Management", KNIFE], play=[X10])).play("Item Management")
    assert (game.asked, game.p1.cards) == (Ask.MOVE, [X10, KNIFE, "Item Management"])


@card("premiere/AC-010")
def test_ominous_battle_draws_three_and_then_trashes_one():
    game = classic(Seat(hand=["Ominous Battle"], deck=[X10, X20, X30, KNIFE]))
    game.play("Ominous Battle").answer(X10)
    assert (game.p1.hand, game.p1.discard, game.gold) == ([X20, X30], [], 10)


def unlock(*decks):
    seats = [Seat(deck=deck) for deck in decks]
    game = classic(Seat(hand=["Master of Unlocking"], deck=["Longbow"]), *seats)
    return game.play("Master of Unlocking")


@card("premiere/AC-011")
def test_master_of_unlocking_takes_one_shown_weapon_and_the_rest_are_discarded():
    game = unlock(["Six Shooter", X10], ["Handgun"], [X30])
    assert game.options == ["Handgun", "Six Shooter"]
    game.answer("Six Shooter")
    assert (game.p1.discard, game.p1.deck, game.p2.cards) == (["Six Shooter"], ["Longbow"], [X10])
    assert (game.p3.discard, game.p4.discard, game.actions) == (["Handgun"], [X30], 1)


@card("premiere/AC-011")
def test_master_of_unlocking_may_take_nothing():
    game = unlock([KNIFE], []).answer(None)
    assert (game.p1.discard, game.p2.discard) == ([], [KNIFE])


def struggle(*weapons, **seat):
    return fight(*weapons, others=[Seat(hand=["Struggle for Survival"])], **seat)


@card("premiere/AC-012")
def test_struggle_for_survival_is_discarded_to_silence_a_weapon_costing_40():
    game = struggle("Grenade", "Longbow")
    assert (game.asked, game.asked_of) == (Ask.MAY, P2)
    game.answer(True)
    assert (game.damage, game.p2.discard) == (25, ["Struggle for Survival"])


@card("premiere/AC-012")
def test_struggle_for_survival_cannot_touch_a_weapon_costing_50():
    game = struggle("Survival Knife")
    assert (game.asked, game.damage) == (Ask.MOVE, 10)


@card("premiere/AC-012")
def test_struggle_for_survival_may_pass_over_one_weapon_or_all():
    assert struggle(KNIFE, "Handgun", ammo=20).answer(False, True).damage == 5
    game = struggle(KNIFE).answer(False)
    assert (game.damage, game.p2.hand) == (5, ["Struggle for Survival"])


@card("premiere/AC-012")
def test_a_weapon_silenced_by_struggle_for_survival_ignores_bonuses():
    seats = Seat(hand=["Deadly Aim", KNIFE]), Seat(hand=["Struggle for Survival"])
    game = classic(*seats, mansion=["Majini"]).play("Deadly Aim")
    assert game.explore(KNIFE).answer(True).damage == 0


@card("premiere/AC-012")
def test_struggle_for_survival_played_gives_an_action_and_an_explore():
    game = classic(Seat(hand=["Struggle for Survival"])).play("Struggle for Survival")
    assert (game.actions, game.explores) == (1, 2)


@card("premiere/IT-001")
def test_green_herb_heals_anyone_20_and_is_trashed():
    game = classic(Seat(hand=["Green Herb"], health=50), Seat(health=50))
    game.play("Green Herb").answer(P2)
    assert (game.p1.health, game.p2.health, game.p1.cards, game.actions) == (50, 70, [], 1)


@card("premiere/IT-001")
def test_two_green_herbs_together_heal_their_owner_60():
    game = classic(Seat(hand=["Green Herb"] * 2, health=30)).play("Green Herb").answer(True)
    assert (game.p1.health, game.p1.cards) == (90, [])


@card("premiere/IT-001")
def test_a_second_green_herb_may_be_kept_and_healing_stops_at_the_maximum():
    game = classic(Seat(hand=["Green Herb"] * 2, health=90)).play("Green Herb").answer(False, P1)
    assert (game.p1.health, game.p1.cards) == (100, ["Green Herb"])


@card("premiere/IT-003")
def test_first_aid_spray_heals_anyone_fully_and_is_trashed():
    game = classic(Seat(hand=["premiere/IT-003"], max_health=60), Seat(health=5))
    game.play("premiere/IT-003").answer(P2)
    assert (game.p2.health, game.p1.cards) == (100, [])
