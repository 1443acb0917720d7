from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import KNIFE, X10, X20, X30, classic
from tests.resident_evil.cards.registry import card
from tests.resident_evil.position import P3, Seat

VIRUS = "Power of the t-Virus"
I_HAVE_THIS = '"I Have This..."'
DARKNESS = "The Gathering Darkness"


@card("outbreak/AC-023")
def test_power_of_the_t_virus_deals_20_and_may_be_trashed_for_20_gold():
    for trashed, gold, cards in [(True, 20, []), (False, 0, [VIRUS])]:
        game = classic(Seat(hand=[VIRUS]), mansion=["Majini"]).play(VIRUS).answer(trashed)
        assert (game.explore().damage, game.gold, game.p1.cards) == (20, gold, cards)


@card("outbreak/AC-024")
def test_i_have_this_draws_again_for_showing_a_weapon_costing_50():
    seat = Seat(hand=[I_HAVE_THIS, "Grenade", X30], deck=["Survival Knife", X10, X20])
    game = classic(seat).play(I_HAVE_THIS)
    assert (game.options, game.actions) == (["Grenade", "Survival Knife"], 1)
    assert game.answer("Survival Knife").p1.hand == [X10, X30, "Grenade", "Survival Knife"]
    for shown in ("Grenade", None):
        assert classic(seat).play(I_HAVE_THIS).answer(shown).p1.deck == [X10, X20]


def secret(*mansion, **options):
    seat = Seat(hand=["Wesker's Secret"], deck=[X10] * 3)
    return classic(seat, mansion=[*mansion, "Tyrant T-002"], **options).play("Wesker's Secret")


@card("outbreak/AC-025")
def test_weskers_secret_leaves_an_antivirus_on_top_and_buries_the_other_three_at_random():
    orders = set()
    for seed in range(8):
        game = secret("Yawn", "Wasp", "Licker", "Antivirus", seed=seed).answer("Antivirus")
        assert (game.mansion[:2], game.p1.hand) == (["Antivirus", "Tyrant T-002"], [X10] * 2)
        orders.add(tuple(game.mansion[2:]))
    assert len(orders) > 1


@card("outbreak/AC-025")
def test_weskers_secret_moves_nothing_unless_an_antivirus_is_shown():
    four = ["Yawn", "Wasp", "Licker", "Majini"]
    game = secret(*four, "Antivirus")
    assert (game.asked, game.mansion[:4]) == (Ask.MOVE, four)
    assert secret("Yawn", "Antivirus").answer(None).mansion[:2] == ["Yawn", "Antivirus"]


@card("outbreak/AC-025")
def test_by_the_other_ruling_weskers_secret_buries_all_that_is_not_shown():
    four = ["Yawn", "Wasp", "Licker", "Majini"]
    game = secret(*four, "Antivirus", weskers_secret="buried")
    assert (game.mansion[:2], sorted(game.mansion[2:])) == (
        ["Antivirus", "Tyrant T-002"],
        sorted(four),
    )
    game = secret(*four[:3], "Antivirus", weskers_secret="buried").answer("Antivirus")
    assert game.mansion[:2] == ["Antivirus", "Tyrant T-002"]


@card("outbreak/AC-026")
def test_injection_replaces_any_number_of_cards_and_may_be_trashed():
    seat = Seat(hand=["Injection", X10, KNIFE, X20], deck=[X30] * 3)
    game = classic(seat).play("Injection").answer(X10, KNIFE, None, False)
    assert (game.p1.hand, game.p1.discard) == ([X20, X30, X30], [X10, KNIFE])
    assert (game.p1.play, game.actions) == (["Injection"], 1)
    game = classic(seat).play("Injection").answer(None, True)
    assert (game.p1.hand, game.p1.play) == ([X10, X20, KNIFE], [])


def test_by_any_means_necessary_only_gives_two_actions():
    game = classic(Seat(hand=["By Any Means Necessary"])).play("By Any Means Necessary")
    assert (game.asked, game.actions) == (Ask.MOVE, 2)


@card("outbreak/AC-028")
def test_higher_priorities_gives_three_cards_or_two_actions():
    for draws, cards, actions in [(True, 3, 0), (False, 0, 2)]:
        game = classic(Seat(hand=["Higher Priorities"], deck=[X10] * 5))
        game.play("Higher Priorities").answer(draws)
        assert (len(game.p1.hand), game.actions) == (cards, actions)


@card("outbreak/AC-029")
def test_parting_ways_trades_a_card_for_one_costing_up_to_20_more():
    game = classic(Seat(hand=["Parting Ways", X20])).play("Parting Ways").answer(X20)
    assert {"Reload", X10} <= set(game.options)
    assert X30 not in game.options
    game.answer("Reload")
    assert (game.p1.hand, game.p1.discard, game.actions, game.buys) == ([], ["Reload"], 1, 1)


@card("outbreak/AC-029")
def test_parting_ways_gains_nothing_if_nothing_is_trashed():
    game = classic(Seat(hand=["Parting Ways", X20])).play("Parting Ways").answer(None)
    assert (game.asked, game.p1.cards) == (Ask.MOVE, [X20, "Parting Ways"])


@card("outbreak/AC-030")
def test_returned_favor_stays_attached_to_draw_a_card_next_turn():
    game = classic(Seat(hand=["Returned Favor"], deck=[X10] * 15)).play("Returned Favor")
    assert len(game.p1.hand) == 2
    game.end_turn()
    assert (game.p1.attached, len(game.p1.hand)) == (["Returned Favor"], 5)
    game.end_turn()
    assert (game.p1.attached, len(game.p1.hand)) == ([], 6)
    assert game.p1.discard == [X10, X10, "Returned Favor"]


@card("outbreak/AC-030")
def test_returned_favor_is_not_shuffled_into_its_own_draw():
    game = classic(Seat(attached=["Returned Favor"]))
    assert (game.p1.hand, game.p1.discard) == ([], ["Returned Favor"])


@card("outbreak/AC-031")
def test_the_gathering_darkness_breaks_a_rivals_best_ammo_into_tens():
    game = classic(Seat(hand=[DARKNESS]), Seat(), Seat(hand=[X20, X30, "Six Shooter"]))
    game.play(DARKNESS).answer(P3)
    assert (game.p1.cards, game.p3.hand) == ([], [X10] * 3 + [X20, "Six Shooter"])


@card("outbreak/AC-031")
def test_the_gathering_darkness_does_nothing_to_a_hand_without_ammo():
    game = classic(Seat(hand=[DARKNESS]), Seat(hand=[KNIFE], discard=[X30])).play(DARKNESS)
    assert (game.p1.cards, game.p2.cards) == ([], [X30, KNIFE])


@card("outbreak/AC-031")
def test_the_gathering_darkness_gives_only_the_tens_that_are_left():
    game = classic(Seat(hand=[DARKNESS]), Seat(hand=[X30])).empty_pile(X10, leave=1)
    assert game.play(DARKNESS).p2.hand == [X10]
