"""Positions in which a keen player would wince at the wrong move."""

import pytest

from balance.resident_evil.bots.policy.strategy import BuyLine, Strategy
from benchmarks.tables import bot, in_own_mode, table
from tests.resident_evil.cards.infection import ZOMBIE_A, outbreak, sick
from tests.resident_evil.position import Position, Seat
from tests.resident_evil.setups import prepare, replay

AMMO_10, AMMO_20, AMMO_30 = "premiere/AM-001", "premiere/AM-002", "premiere/AM-003"
CONTROL_AMMO_20 = "mercenaries/AM-006"
RETURNING_AMMO = "mercenaries/AM-007"
KNIFE, HANDGUN = "premiere/WE-004", "premiere/WE-009"
SIX_SHOOTER, ROCKET = "premiere/WE-006", "premiere/WE-008"
HERB, ANTICIPATION = "premiere/IT-001", "mercenaries/AC-047"
ADA = "premiere/CH-006"
A_DECK = [AMMO_20] * 10


def turn_of(*seats, **setting):
    return Position(*seats, **setting).expert_plays_turn()


def test_ammo_goes_to_the_weapon_that_makes_the_most_of_it():
    seat = Seat(hand=[HANDGUN, SIX_SHOOTER, AMMO_30, AMMO_20], deck=A_DECK)
    game = turn_of(seat, mansion=["Licker"] * 5)
    assert game.damage == 50


def test_a_one_use_weapon_is_not_spent_where_another_will_do():
    seat = Seat(hand=[ROCKET, SIX_SHOOTER, AMMO_30, AMMO_20], deck=A_DECK)
    game = turn_of(seat, lurking=["Licker"], difficulty="face-up")
    assert game.p1.attached == ["Licker"]
    assert "Rocket Launcher" in game.p1.cards


def test_a_one_use_weapon_is_not_hoarded():
    seat = Seat(hand=[ROCKET], deck=A_DECK)
    game = turn_of(seat, mansion=["Licker"] * 20, goal="clear")
    assert game.p1.attached == ["Licker"]


@pytest.mark.parametrize("goal", ["clear", "compete"])
def test_there_is_no_hopeless_explore(goal):
    game = turn_of(Seat(hand=[KNIFE], deck=A_DECK), mansion=["Licker"] * 5, goal=goal)
    assert "explores" not in game.story


@pytest.mark.parametrize(("health", "kept"), [(100, True), (50, False)])
def test_a_herb_is_kept_at_full_health(health, kept):
    game = turn_of(Seat(health=health, hand=[HERB], deck=A_DECK))
    assert ("Green Herb" in game.p1.cards) == kept


@pytest.mark.parametrize(("others", "kept"), [([], True), ([SIX_SHOOTER], False)])
def test_the_last_weapon_is_not_trashed(others, kept):
    seat = Seat(hand=["premiere/AC-003"], discard=[HANDGUN], deck=A_DECK + others)
    assert ("Handgun" in turn_of(seat).p1.cards) == kept


@pytest.mark.parametrize(
    ("goal", "rivals_score", "ending"),
    [("compete", 20, None), ("compete", 2, "win"), ("clear", 20, "win")],
)
def test_a_lost_game_is_not_ended(goal, rivals_score, ending):
    seat = Seat(hand=[SIX_SHOOTER] * 2 + [AMMO_30] * 4, deck=A_DECK)
    assert turn_of(seat, Seat(decorations=rivals_score), goal=goal).ending == ending


@pytest.mark.parametrize(("goal", "buried"), [("clear", False), ("compete", True)])
def test_a_table_after_the_boss_does_not_bury_it(goal, buried):
    seat = Seat(ADA, max_health=100, decorations=4, hand=[SIX_SHOOTER, AMMO_30, AMMO_20])
    game = turn_of(seat, mansion=["Red Executioner"] + ["Licker"] * 20, goal=goal)
    assert "peeks at Red Executioner" in game.story
    assert ("reveals Red Executioner" not in game.story) == buried


def test_an_action_that_is_given_back_is_played_before_the_partner_is_armed():
    seat = Seat(hand=["Great Ambition", SIX_SHOOTER], deck=A_DECK, partner=Seat())
    game = turn_of(seat, partner=True)
    assert "plays Great Ambition" in game.story
    assert game.p1.partner.attached == ["Six Shooter"]


def test_ammo_does_not_fill_every_hand_by_coming_back():
    game = turn_of(Seat(hand=[RETURNING_AMMO] * 3, deck=[AMMO_10] * 10))
    assert game.p1.hand.count("Ammo x30") == 1


def test_cards_are_drawn_though_some_must_then_be_given_up():
    hand = ["Boundless Battlefield", SIX_SHOOTER, AMMO_30, AMMO_20]
    game = turn_of(Seat(hand=hand, deck=A_DECK), mansion=["Licker"] * 5)
    assert game.story.index("plays Boundless Battlefield") < game.story.index("explores")


def test_a_purchase_comes_first_when_the_weapon_counts_the_discard():
    seat = Seat(hand=["alliance/WE-024", AMMO_30], discard=[AMMO_10] * 7, deck=A_DECK)
    assert turn_of(seat, mansion=["Licker"] * 5).damage == 40


@pytest.mark.parametrize(("health", "wounded"), [(90, True), (40, False)])
def test_a_versus_kill_is_not_set_up_for_a_third_player(health, wounded):
    seat = Seat(hand=[HANDGUN, AMMO_20], deck=A_DECK)
    game = turn_of(seat, Seat(health=health), Seat(health=health), mode="versus")
    assert (min(game.p2.health, game.p3.health) < health) == wounded


def test_a_long_shot_is_not_taken_where_the_infected_stay():
    seat = Seat(hand=[HANDGUN, KNIFE, KNIFE, AMMO_20], deck=A_DECK)
    game = turn_of(seat, mansion=["Bui Kichwa", "Licker"] * 10, difficulty="face-up")
    assert "explores" not in game.story


def test_a_likely_fall_is_preferred_to_a_certain_end_by_infection():
    seat = Seat(health=10, infection=9, hand=[KNIFE], deck=A_DECK)
    game = turn_of(seat, mansion=["Chicken"] + ["Licker"] * 5, mode="mercenary", infectious=True)
    assert game.p1.combo == ["Chicken"]


@pytest.mark.parametrize(("round_number", "kept"), [(1, True), (15, False)])
def test_nothing_is_saved_for_after_the_last_round(round_number, kept):
    seat = Seat(hand=[ROCKET, SIX_SHOOTER, AMMO_30, AMMO_20], deck=A_DECK)
    game = Position(seat, mansion=["Licker"] * 20, mode="mercenary")
    game.raw.round_number = round_number
    assert ("Rocket Launcher" in game.expert_plays_turn().p1.cards) == kept


def test_a_lean_deck_is_not_drawn_into_a_trash():
    game = turn_of(Seat(hand=["premiere/AC-010"], deck=[SIX_SHOOTER, AMMO_30] * 2))
    assert "trashes" not in game.story


@pytest.mark.parametrize("trashers", [0, 2])
def test_a_deck_too_poor_for_its_only_weapon_buys_ammo_at_last(trashers):
    """A starting deck holds 70 gold in all, the list allows 20 more, and the weapon costs 90."""
    setup = in_own_mode("control", "clear")
    ammo = BuyLine(card=CONTROL_AMMO_20, copies=1)
    buy = BuyLine(card=SIX_SHOOTER), ammo, BuyLine(card=ANTICIPATION, copies=trashers)
    poor = Strategy(buy=buy, keep_gold=0, standard=25, ammo_cover=0)
    counts = table(setup, [poor] * 2, 20)
    assert counts["bought"][SIX_SHOOTER] >= 20


@pytest.mark.parametrize(("round_number", "kept"), [(60, False), (61, True)])
def test_a_deck_too_poor_for_its_only_weapon_keeps_its_gold_at_last(round_number, kept):
    seat = Seat(hand=["premiere/AC-003"], discard=[AMMO_10], deck=[KNIFE] * 8)
    game = Position(seat, goal="clear").wishing_for(SIX_SHOOTER)
    game.raw.round_number = round_number
    game.policy.keep_gold, game.policy.standard = 0, 25
    assert ("Ammo x10" in game.expert_plays_turn().p1.cards) == kept


@pytest.mark.parametrize(("decorations", "ending"), [(9, "wipe"), (0, None)])
def test_the_last_human_turns_only_to_end_a_game_that_they_lead(decorations, ending):
    human = sick(9, decorations=decorations, hand=[HANDGUN, AMMO_20], deck=A_DECK)
    infected = Seat(ZOMBIE_A, infection=10, decorations=5)
    game = outbreak(human, infected, mansion=["Nemesis (2nd Form)"] * 4).expert_plays_turn()
    assert game.ending == ending
    assert ending is None or game.shares == [1, 0]


@pytest.mark.parametrize(("rivals_score", "explores"), [(0, False), (41, True)])
def test_in_the_last_round_only_a_team_that_is_behind_risks_its_life(rivals_score, explores):
    seat = Seat(health=10, decorations=40, hand=[HANDGUN, AMMO_20], deck=A_DECK)
    mansion = ["Chicken"] * 60 + ["Licker"]
    game = Position(seat, Seat(decorations=rivals_score), mode="mercenary", mansion=mansion)
    game.raw.clock, game.policy.decoration_worth = game.round_number, 50
    assert bool(game.expert_plays_turn().raw.history.explores) == explores


def test_a_bot_with_a_threshold_is_not_tempted_below_it_by_a_weapons_text():
    def explores(threshold):
        game = Position(Seat(hand=["Silver Ghost", AMMO_10], deck=A_DECK), mansion=["Licker"])
        game.policy.explore_from = threshold
        return game.expert_plays_turn().raw.history.explores

    assert explores(10) == 1
    assert explores(15) == 0


@pytest.mark.parametrize(("deck", "played"), [([], False), ([AMMO_10, HANDGUN], True)])
def test_tear_gas_waits_for_a_deck_to_dig_through(deck, played):
    seat = Seat(hand=["mercenaries/AC-051"], deck=deck, discard=A_DECK)
    assert ("plays Tear Gas" in turn_of(seat).story) == played


@pytest.mark.parametrize("scenario", ["neophyte", "easy-actions", "first-timer"])
def test_the_expert_plays_its_actions_before_it_buys(scenario):
    prepared = prepare(in_own_mode(scenario, "clear"))
    actions = [f"plays {card.name}" for card in prepared.cards if card.kind == "action"]
    played = late = 0
    for number in range(20):
        bought = False
        for line in replay(prepared, 1, number):
            bought = line.startswith("  ") and (bought or " buys " in f" {line}")
            is_action = any(words in line for words in actions)
            played, late = played + is_action, late + (is_action and bought)
    assert late < played / 100


def test_the_expert_heals_where_that_pays():
    setup = in_own_mode("quick-and-easy")
    assert table(setup, [bot("expert", setup)] * 2, 100)["bought"][HERB] > 100
