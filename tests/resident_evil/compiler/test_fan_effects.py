"""What fans write and no printed card has: table rules, decorations, cancelling and the rest."""

from pathlib import Path

import pytest

import balance
from balance.inputs.errors import InputError
from balance.resident_evil.bots.decorations import purchase_for_the_score
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.schema import Icons
from balance.resident_evil.engine.vocabulary import Ask
from balance.resident_evil.house_rules.files import overlay_from, read_rules
from balance.resident_evil.house_rules.overlay import catalog_with
from tests.resident_evil.compiler.house_cards import card, check, clause, table_with
from tests.resident_evil.position import P2, Seat

EXAMPLES = Path(__file__).parents[3] / "sims" / "house-rules"
AMMO = ["Ammo x10"] * 12
PURSE = card("when played: gold(10)", name="Purse", icons=Icons(ammo=20))


def shipped(name):
    overlay = read_rules(EXAMPLES / f"{name}.toml", load_catalog())
    return [catalog_with(overlay).cards[key] for key in overlay["card"]]


@pytest.fixture(scope="module")
def table():
    flare = card(clause("when played", "gold(10)", "trash(this)"), name="Flare")
    cards = [*shipped("trophies"), *shipped("last-stand"), *shipped("dirty-tricks")]
    return table_with(*cards, PURSE, flare)


def test_a_table_rule_puts_the_boss_last_for_all_to_see(table):
    game = table(mansion=["Red Executioner", "Chicken", "Adjule"], game_starts=True)
    assert game.mansion == ["Chicken", "Adjule", "Red Executioner"]
    assert game.raw.cards[game.raw.mansion.cards[0]].seen_by & 0b11 == 0b11


def test_a_table_rule_is_played_in_every_game(tmp_path):
    rule = {"name": "Head Start", "effect": "when game_starts: max_health(7)"}
    options = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
    run = balance.sweep(
        rules={"rule": [rule]}, bot="novice", games=2, out=tmp_path, no_report=True, **options
    )
    assert sum("+7 maximum health" in line for line in balance.replay(run.folder)) == 2


@pytest.mark.parametrize(
    ("entry", "words"), [({}, "key effect"), ({"kind": "action"}, r"write \[\[card\]\]")]
)
def test_a_rule_must_be_one(entry, words):
    with pytest.raises(InputError, match=words):
        overlay_from({"rule": [{"name": "Mine", **entry}]}, load_catalog())


@pytest.mark.parametrize("place", ["hand", "deck", "discard", "stored"])
def test_a_card_is_worth_its_decorations_wherever_its_owner_has_it(table, place):
    game = table(Seat(**{place: ["Service Medal"] * 2}), Seat(hand=["Service Medal"]))
    assert (game.p1.decorations, game.p2.decorations) == (4, 2)


def test_a_formula_follows_the_deck(table):
    game = table(Seat(hand=["Trophy Room"], deck=AMMO[:8]))
    assert game.p1.decorations == 0
    assert game.buy("Ammo x10").p1.decorations == 1


def test_decorations_go_with_the_card():
    medal = card("when played: trash(this)", "item", decorations=3)
    game = table_with(medal)(Seat(hand=["Abacus"], character="mercenaries/CH-045"))
    assert (game.p1.decorations, game.p1.level) == (3, 1)
    game.play("Abacus")
    assert (game.p1.decorations, game.p1.level) == (0, 0)


def test_a_fallen_player_keeps_them_and_can_win_by_them(table):
    game = table(
        Seat(health=5, deck=["Service Medal"] * 9),
        Seat(hand=["Ammo x30"] * 5 + ["Custom Lightning Hawk"] * 2),
        mansion=["Chainsaw Majini", "Red Executioner"],
    )
    game.explore()
    assert (game.p1.status, game.p1.decorations) == ("fallen", 18)
    game.play_ammo().explore("Custom Lightning Hawk", "Custom Lightning Hawk")
    assert (game.ending, game.shares) == ("win", [1, 0])


def test_they_win_versus_mode():
    versus = table_with(*shipped("trophies"), mode="versus")
    game = versus(Seat(deck=["Service Medal"] * 2), mode="versus")
    assert (game.ending, game.shares) == ("decided", [1, 0])


@pytest.mark.parametrize(
    ("goal", "left", "buys"), [("compete", 4, True), ("compete", 30, False), ("clear", 4, False)]
)
def test_a_rival_buys_decorations_near_the_end(goal, left, buys):
    medal = card("", "item", decorations=2)
    game = table_with(medal)(Seat(), mansion=["Chicken"] * left, outside=["Abacus"], goal=goal)
    game.put_on_sale("Abacus")
    assert bool(purchase_for_the_score(game.raw, game.bot)) == buys


@pytest.mark.parametrize(("cancel", "gold", "ammo"), [(True, 0, 0), (False, 10, 20)])
def test_a_cancelled_action_is_spent_and_does_nothing(table, cancel, gold, ammo):
    game = table(Seat(hand=["Purse"]), Seat(hand=["Jammed Radio"])).play("Purse")
    assert (game.asked, game.asked_of, game.ammo) == (Ask.MAY, P2, 0)
    game.answer(cancel)
    assert (game.gold, game.ammo, game.actions, game.p1.play) == (gold, ammo, 0, ["Purse"])
    assert game.asked == Ask.MOVE


def test_only_an_action_can_be_cancelled_and_only_once(table):
    game = table(Seat(hand=["Ammo x10", "Purse"]), Seat(hand=["Jammed Radio"] * 2, deck=AMMO))
    assert game.play("Ammo x10").asked == Ask.MOVE
    assert game.play("Purse").answer(True).asked == Ask.MOVE
    assert game.p2.hand == ["Ammo x10", "Jammed Radio"]


@pytest.mark.parametrize(("goal", "ammo"), [("compete", 0), ("clear", 20)])
def test_a_bot_cancels_a_rival_and_never_a_friend(goal, ammo):
    veto = card("when anyone plays from hand if player != you:\n    may: cancel()")
    game = table_with(veto, PURSE)(Seat(hand=["Purse"]), Seat(hand=["Abacus"]), goal=goal)
    assert game.play("Purse").expert_answers().ammo == ammo


def test_a_card_stays_in_play_through_its_owners_next_turn(table):
    game = table(Seat(hand=["Sandbags"], deck=AMMO), mansion=["J.J."])
    game.play("Sandbags").end_turn()
    assert (game.p1.play, len(game.p1.hand)) == (["Sandbags"], 5)
    game.end_turn()
    assert len(game.p1.hand) == 6
    unprotected = table(mansion=["J.J."]).explore().p1.health
    assert game.explore().p1.health == unprotected + 10
    game.end_turn()
    assert game.p1.play == [] and "Sandbags" in game.p1.cards


def test_a_card_is_played_twice_for_one_action(table):
    game = table(Seat(hand=["Drill", "Purse"])).play("Drill")
    assert (game.gold, game.ammo, game.actions) == (20, 40, 0)
    assert game.p1.play == ["Drill", "Purse"]


def test_a_card_that_trashed_itself_still_acts_again(table):
    game = table(Seat(hand=["Drill", "Flare"])).play("Drill")
    assert (game.gold, game.p1.cards, game.outside) == (20, ["Drill"], ["Flare"])


def test_a_card_cannot_play_itself_again():
    encore = card("when played: play_card(played, action)", icons=Icons(gold=10, actions=1))
    game = table_with(encore)(Seat(hand=["Abacus"])).play("Abacus")
    assert (game.gold, game.ending) == (10, None)
    assert table_with(encore)(Seat(hand=["Abacus"] * 3)).expert_plays_turn().ending is None


def test_the_top_of_the_deck_can_be_played():
    herald = card(clause("when played", "first = top(deck)", "play_card(first)"))
    game = table_with(herald, PURSE)(Seat(hand=["Abacus"], deck=["Purse"])).play("Abacus")
    assert (game.gold, game.p1.play, game.p1.deck) == (10, ["Abacus", "Purse"], [])


def test_each_of_two_plays_can_be_cancelled(table):
    game = table(Seat(hand=["Drill", "Purse"]), Seat(hand=["Jammed Radio"])).play("Drill")
    assert game.answer(False, False, True).gold == 10


def test_a_bot_doubles_its_best_action():
    penny = card("", name="Penny", icons=Icons(gold=5))
    table = table_with(*shipped("dirty-tricks"), PURSE, penny)
    game = table(Seat(hand=["Penny", "Purse", "Drill"], deck=AMMO))
    assert game.expert_answers().expert_answers().p1.play == ["Drill", "Purse"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("when played: cancel()", "under `when anyone plays"),
        ("when anyone plays from hand: ignore()", r"cancel\(\)"),
        ("always: decorations(decorations // 2)", "cannot read it"),
        ("when played:\n    always: decorations(1)", "outermost"),
        ("when played: stay(hand)", "could never act"),
        ("when played: play_card(market)", "could never act"),
        ("when turn_starts: draw(1)", "never in `play`"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        check(card(text))
