import pytest

from balance.resident_evil.engine.vocabulary import Ask, WeaponType
from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import P1, P3, IllegalMove, Position, Seat
from tests.resident_evil.setups import CATALOG

MIND_CONTROL = "nightmare/AC-038"
AMMO, AMMO_20, AMMO_30 = "Ammo x10", "Ammo x20", "Ammo x30"
KNIFE, HORDE = "Combat Knife", "Zombie Horde"
DECK = [AMMO] * 7 + [KNIFE, KNIFE, "Handgun"]


def facing(*theirs, hand=(), deck=DECK, mansion=(HORDE,) * 8, **seat):
    seats = Seat(hand=[MIND_CONTROL, *hand], deck=deck, **seat), Seat(hand=theirs, deck=DECK)
    return Position(*seats, mansion=mansion, scenario="nightmare")


def controlling(*theirs, **seat):
    return facing(*theirs, **seat).play(MIND_CONTROL)


@card(MIND_CONTROL)
def test_mind_control_discards_a_rivals_action_and_takes_its_icons_twice():
    game = controlling("The Merchant", AMMO)
    assert (game.gold, game.buys, game.actions, game.p1.hand) == (40, 3, 0, [AMMO] * 2)
    assert (game.p2.hand, game.p2.discard) == ([AMMO], ["The Merchant"])


@card(MIND_CONTROL)
def test_mind_control_picks_among_actions_that_cost_70_at_most():
    game = controlling("Toe to Toe", "PDA", "Lonewolf", MIND_CONTROL, KNIFE)
    assert (game.asked_of, game.options) == (P1, ["PDA", "Toe to Toe"])


@card(MIND_CONTROL)
def test_mind_control_does_nothing_without_an_action_to_take():
    game = controlling("Fierce Battle", AMMO)
    assert (game.asked, game.p1.hand, game.p2.discard) == (Ask.MOVE, [], [])
    game = Position(Seat(hand=[MIND_CONTROL, "Partners"]), solo=True).play(MIND_CONTROL)
    assert (game.asked, game.p1.hand) == (Ask.MOVE, ["Partners"])


@card(MIND_CONTROL)
def test_mind_control_targets_one_other_player():
    seats = Seat(hand=[MIND_CONTROL]), Seat(hand=["Partners"]), Seat(hand=["Partners"])
    game = Position(*seats).play(MIND_CONTROL).answer(P3)
    assert (game.ammo, game.p2.hand, game.p3.hand) == (40, ["Partners"], [])
    with pytest.raises(IllegalMove):
        Position(*seats).play(MIND_CONTROL).answer(P1)


@card(MIND_CONTROL)
def test_the_first_copy_finishes_before_the_second_starts():
    assert len(controlling("Toe to Toe").p1.hand) == 2 + 1
    game = controlling("Umbrella Corporation", deck=[AMMO_30, KNIFE, AMMO]).answer(AMMO_30)
    assert game.options == [AMMO, AMMO_30, KNIFE]


@card(MIND_CONTROL)
def test_copied_lasting_effects_stack():
    assert controlling("Deadly Aim", hand=[KNIFE]).explore(KNIFE).damage == 25


@card(MIND_CONTROL)
def test_each_copy_of_desperate_escape_names_its_own_type():
    game = controlling("Desperate Escape", hand=[KNIFE, KNIFE, "Handgun"])
    game.answer(WeaponType.KNIFE, WeaponType.PISTOL).explore(KNIFE, KNIFE, "Handgun")
    assert game.damage == 15 + 15 + 20


@card(MIND_CONTROL)
def test_a_copied_action_does_not_attach_itself():
    for action in ("Symbol of Evil", "Returned Favor"):
        game = controlling(action)
        assert (game.p1.attached, game.p2.attached) == ([], [])
        assert (game.p1.play, game.p2.discard) == (["Mind Control"], [action])


@card(MIND_CONTROL)
def test_a_copied_action_does_not_trash_itself():
    game = controlling("Shattered Memories", discard=[AMMO] * 5).answer(*[AMMO] * 4)
    assert (game.p1.discard, game.p1.play) == ([AMMO], ["Mind Control"])
    assert game.p2.discard == ["Shattered Memories"]


@card(MIND_CONTROL)
def test_a_copy_earns_nothing_for_trashing_itself():
    game = controlling("Power of the t-Virus")
    while game.asked == Ask.MAY:
        game.answer(True)
    assert (game.gold, game.explore().damage) == (0, 40)


@card(MIND_CONTROL)
def test_a_copied_action_treats_its_owner_as_the_other_player():
    game = controlling("The Mercenaries", "Longbow", "Longbow")
    assert (game.p2.hand, game.explore().damage) == ([], 50)


@card(MIND_CONTROL, "nightmare/AC-040")
def test_copied_vengeful_intention_hurts_twice_now_and_twice_for_each_action():
    game = controlling("Vengeful Intention", hand=["Cornered"])
    assert (game.p1.health, game.p2.health, len(game.p1.hand)) == (80, 100, 5)
    assert game.play("Cornered").p1.health == 60


@card(MIND_CONTROL)
def test_a_fall_to_the_first_copy_cancels_the_second():
    game = controlling("Vengeful Intention", health=10)
    assert (game.p1.status, game.p1.hand, len(game.p1.deck)) == ("fallen", [], 11)


@card(MIND_CONTROL, "nightmare/AC-040")
def test_copies_are_not_actions_played():
    game = facing("Partners", hand=["Vengeful Intention"]).play("Vengeful Intention", MIND_CONTROL)
    assert game.p1.health == 80


ACTIONS = [
    action
    for action in CATALOG.cards.values()
    if action.kind == "action" and (action.cost or 0) <= 70
]


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.id)
def test_a_turn_that_copies_any_action_ends_by_itself(action):
    game = controlling(action.id, KNIFE, AMMO_20, hand=[KNIFE, AMMO, AMMO_30], discard=DECK)
    game.expert_plays_turn()
    assert (game.ending, action.name in game.p2.cards) == (None, True)
    assert "Mind Control" in game.p1.cards


@expert_uses(MIND_CONTROL)
def test_expert_plays_mind_control_against_a_rival_who_owns_a_good_action():
    game = facing("Deadly Aim", AMMO, hand=["Longbow", "Longbow"], mansion=[])
    assert game.expert_plays_turn().ending == "win"


@expert_uses(MIND_CONTROL)
def test_expert_copies_the_action_that_wins():
    game = controlling("Deadly Aim", "Mansion Foyer", hand=["Longbow", "Longbow"], mansion=[])
    assert game.expert_plays_turn().ending == "win"


@expert_uses(MIND_CONTROL)
def test_expert_does_not_copy_an_action_that_would_fell_it():
    game = controlling("Vengeful Intention", "Back to Back", health=20)
    assert game.expert_answers().p1.status == "standing"
