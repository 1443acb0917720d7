from balance.resident_evil.engine.vocabulary import Ask
from tests.resident_evil.cards.classic import (
    GOOD_DECK,
    KNIFE,
    STARTER,
    X10,
    X20,
    X30,
    classic,
    crowd,
    dealt,
    expert_turn,
    fight,
)
from tests.resident_evil.cards.registry import expert_uses
from tests.resident_evil.position import P1, P2, Seat

_, JILL, GEORGE, JIM, WESKER, YOKO, ALYSSA, _, REBECCA, HUNK = (
    f"promo/PR-{number:03}" for number in range(1, 11)
)


@expert_uses(JILL)
def test_expert_jill_gives_up_a_useless_hand_but_plays_a_good_one():
    for hand, active in [
        ([KNIFE, KNIFE, "Handgun", X10], P2),
        (["Six Shooter", X30, X30, X30], P1),
    ]:
        game = classic(Seat(JILL, decorations=8, hand=hand, deck=GOOD_DECK), mansion=crowd(40))
        assert game.expert_answers().active == active


@expert_uses(GEORGE)
def test_expert_george_trashes_a_red_herb_for_a_second_kill():
    hand = ["Red Herb", "Longbow", "Longbow"]
    game = expert_turn(*hand, character=GEORGE, decorations=2, mansion=crowd(25))
    assert (game.p1.attached, game.lost) == (["Cerberus"] * 2, ["Red Herb"])


@expert_uses(GEORGE)
def test_expert_george_shows_every_herb():
    game = classic(Seat(GEORGE, decorations=6, hand=["Green Herb"] * 2, deck=STARTER))
    assert len(game.expert_answers().expert_answers().p1.hand) == 4


@expert_uses(JIM)
def test_expert_jim_tosses_only_when_doubling_could_matter():
    for health, tosses in [(40, True), (20, False)]:
        game = fight("Longbow", character=JIM, decorations=3, deck=STARTER, against=crowd(health))
        game.expert_answers()
        assert (game.damage == 50 or game.p1.health == 30) == tosses


@expert_uses(JIM)
def test_expert_jim_runs_from_a_lethal_battle_but_not_from_a_won_one():
    for health, kills in [(40, []), (25, ["Cerberus"])]:
        jim = {"character": JIM, "decorations": 7, "health": 30, "deck": STARTER}
        game = fight("Longbow", against=crowd(health), **jim).answer(False).expert_answers()
        assert (game.p1.health, game.p1.attached) == (30, kills)


@expert_uses(WESKER)
def test_expert_wesker_takes_his_card_and_his_explore():
    wesker = {"character": WESKER, "decorations": 6, "max_health": 60, "deck": [X30] * 8}
    game = expert_turn("Six Shooter", "Longbow", X20, mansion=crowd(25), **wesker)
    assert game.p1.attached == ["Cerberus"] * 2


@expert_uses(YOKO)
def test_expert_yoko_swaps_a_knife_for_the_weapon_that_she_stored():
    game = expert_turn(KNIFE, X30, X20, character=YOKO, decorations=3, stored=["Six Shooter"])
    assert (game.p1.stored, game.p1.attached) == ([KNIFE], ["Licker"])


@expert_uses(YOKO)
def test_expert_yoko_does_not_store_the_weapon_that_she_needs():
    game = expert_turn("Six Shooter", X30, X20, character=YOKO, decorations=3)
    assert game.p1.attached == ["Licker"]


@expert_uses(YOKO)
def test_expert_yoko_avoids_a_fall():
    game = fight(against=["Licker"], character=YOKO, decorations=4, health=30, deck=STARTER)
    assert game.expert_answers().p1.health == 50


@expert_uses(ALYSSA)
def test_expert_alyssa_pays_for_the_10_damage_that_she_needs():
    game = fight("Handgun", ammo=40, character=ALYSSA, decorations=2, against=crowd(20))
    assert game.expert_answers().p1.attached == ["Dr. Salvador"]


@expert_uses(ALYSSA)
def test_expert_alyssa_plans_on_her_10_damage():
    game = expert_turn("Longbow", X20, character=ALYSSA, decorations=2, mansion=crowd(30))
    assert game.p1.attached == ["Mimicry Marcus"]


@expert_uses(ALYSSA)
def test_expert_alyssa_names_the_commonest_type_in_her_deck():
    game = classic(Seat(ALYSSA, decorations=5, deck=STARTER)).expert_answers().expert_answers()
    assert (game.p1.hand, game.explores) == ([X10], 2)


@expert_uses(REBECCA)
def test_expert_rebecca_shares_cards_with_an_ally():
    game = classic(dealt(character=REBECCA, decorations=1), dealt(), goal="clear")
    while game.asked != Ask.MOVE:
        game.expert_answers()
    assert len(game.p1.hand) + len(game.p2.hand) == 12


@expert_uses(REBECCA)
def test_expert_rebecca_keeps_the_second_card_from_a_rival():
    game = classic(dealt(character=REBECCA, decorations=1), dealt()).answer(True, True)
    assert len(game.expert_answers().expert_answers().p1.hand) == 6


@expert_uses(REBECCA)
def test_expert_rebecca_explores_before_emptying_a_hand_of_six():
    rebecca = {"character": REBECCA, "decorations": 4}
    game = expert_turn(*[X10] * 6, rival=dealt(hand=[X10] * 6), mansion=crowd(20), **rebecca)
    assert game.p1.attached == ["Dr. Salvador"]


@expert_uses(HUNK)
def test_expert_hunk_shows_his_hand():
    game = expert_turn("Longbow", X10, character=HUNK, decorations=2, mansion=crowd(30))
    assert game.p1.attached == ["Mimicry Marcus"]
