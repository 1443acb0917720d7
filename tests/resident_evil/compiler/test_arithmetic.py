"""Formulas are folded, and skip terms and steps, and still mean what they would in Python."""

import random
from dataclasses import replace

import pytest

from balance.inputs.errors import InputError
from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.compiler.house_cards import card, check, clause, table_with
from tests.resident_evil.position import Seat
from tests.resident_evil.setups import CATALOG, make_setup, prepare

# What the formulas can read as the card is played.
_FACTS = {"gold": 0, "buys": 1, "health": 100, "kills": 0, "story_mode": True, "with_skills": False}
_LEAVES = [*_FACTS, "0", "1", "2", "3", "7", "-5", "9999", "100000"]
_COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
_ROOM = 500_000  # so that no amount is negative
_FORMULAS = 40


def formula(chance, depth, names=_LEAVES):
    if depth == 0:
        return chance.choice(names)
    a, b, c = (formula(chance, d, names) for d in (depth - 1, chance.randrange(depth), 0))
    a, b = chance.sample([a, b], 2)
    first, second = chance.choices(_COMPARISONS, k=2)
    return chance.choice(
        [
            *(f"({a} {operator} {b})" for operator in ("+", "-", "*", "*", "//", "//", first)),
            *(f"({a} {joint} {b})" for joint in ("and", "or")),
            *(f"({a} {joint} {c} {joint} {b})" for joint in ("and", "or")),
            f"({a} {first} {c} {second} {b})",
            f"{chance.choice(['min', 'max'])}({a}, {b}{chance.choice(['', f', {c}'])})",
            f"(not {a})",
            f"(-{a})",
        ]
    )


def in_python(text):
    """None if it divides by 0."""
    try:
        return int(eval(text, dict(_FACTS)))
    except ZeroDivisionError:
        return None


def accepted(made_up):
    try:
        check(made_up)
    except InputError as error:
        assert "divides by 0" in str(error)
        return False
    return True


@pytest.mark.parametrize("seed", range(8))
def test_a_formula_is_worth_what_python_says(seed):
    chance, expected = random.Random(seed), {}
    for number in range(_FORMULAS):
        text = formula(chance, chance.randint(1, 4))
        value = in_python(text)
        made_up = card(
            clause("when played", f"ammo({_ROOM} + {text} - {value or 0})"), name=f"{number}"
        )
        if accepted(made_up):
            expected[made_up] = value
    assert len(expected) > _FORMULAS // 2
    make = table_with(*expected, checked=False)
    for made_up, value in expected.items():
        game = make(Seat(hand=[made_up.id])).play(made_up.id)
        if value is None:
            assert game.ending == "unfinished", made_up.effect
        else:
            assert (game.ending, game.ammo) == (None, _ROOM), made_up.effect


def script(chance):
    later = [*_LEAVES, "first", "second"] * 2
    return [
        f"first = {formula(chance, 2)}",
        f"second = {formula(chance, 2)}",
        "if first:",
        "    ammo(1)",
        "if not first:",
        "    ammo(2)",
        f"if second and {formula(chance, 1, later)}:",
        "    ammo(4)",
        f"elif {formula(chance, 2, later)}:",
        "    if second:",
        "        ammo(8)",
        "else:",
        "    ammo(16)",
        f"ammo(32 * max(0, min(999, {formula(chance, 2, later)})))",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_branches_go_where_python_would(seed):
    chance, expected = random.Random(seed), {}
    for number in range(_FORMULAS):
        condition, lines, gains = formula(chance, 2), script(chance), []
        made_up = card(clause(f"when played if {condition}", *lines), name=f"{number}")
        try:
            exec(clause(f"if {condition}", *lines), {**_FACTS, "ammo": gains.append})
        except ZeroDivisionError:
            continue
        if accepted(made_up):
            expected[made_up] = sum(gains)
    assert sum(map(bool, expected.values())) > _FORMULAS // 5
    make = table_with(*expected, checked=False)
    for made_up, total in expected.items():
        assert make(Seat(hand=[made_up.id])).play(made_up.id).ammo == total, made_up.effect


def test_a_passive_is_worth_what_python_says():
    chance, expected = random.Random(0), {}
    for number in range(_FORMULAS):
        condition, amount = formula(chance, 2), f"max(0, min(999, {formula(chance, 2)}))"
        value = in_python(f"{amount} if {condition} else 0")
        text = clause(f"always if {condition}", f"ammo_yield({amount})")
        if value is not None and accepted(made_up := card(text, "ammo", f"{number}")):
            expected[made_up] = value
    assert any(expected.values())
    make = table_with(*expected, checked=False)
    for made_up, value in expected.items():
        # Its gold is counted first, and is 0.
        assert make(Seat(hand=[made_up.id])).play(made_up.id).ammo == value, made_up.effect


def played(*lines, **seat):
    make = table_with(card(clause("when played", *lines)))
    return make(Seat(**{"hand": ["Abacus"], **seat})).play("Abacus")


def test_nothing_is_cut_off_on_the_way():
    game = played(
        "gold(health * health * 2 // 1000)", "gold(0 or 20)", "gold = gold + 10", health=80
    )
    assert game.gold == 12 + 20 + 10
    assert played("gold(health * health * 2)", "gold(-15000)").gold == 5_000


def test_a_total_stops_at_its_limit():
    assert played("gold(health * health * health * health)").gold == 999_999


@pytest.mark.parametrize("amount", ["60 // count(hand)", " * ".join(["health"] * 10) + " // 7"])
def test_a_formula_with_no_answer_stops_the_game(amount):
    assert played(f"gold({amount})").raw.capped


@pytest.mark.parametrize(
    "line",
    [
        "gold(count(hand) and 60 // count(hand))",
        "if count(hand) == 0 or 60 // count(hand) > 1: draw(1)",
        "gold(60 // max(1, count(hand)))",
    ],
)
def test_a_guarded_division_is_safe(line):
    assert played(line).ending is None


def test_games_that_divided_by_zero_give_no_figures():
    hero = card("when turn_starts: gold(60 // count(discard))", "character")
    catalog = replace(CATALOG, cards={**CATALOG.cards, hero.id: hero})
    prepared = prepare(make_setup(["novice"], roster=(hero.id,), catalog=catalog))
    with pytest.raises(InputError, match=r"Abacus .* divided by 0.*max\(1, "):
        play(prepared, 1, 0, 3)


def test_a_bot_may_weigh_up_a_division_by_zero():
    """It holds no Tear Gas until it has drawn, which it cannot foresee."""
    make = table_with(card(clause("when played", "draw(1)", 'gold(60 // count(hand, "Tear Gas"))')))
    game = make(Seat(hand=["Abacus"], deck=["Tear Gas"])).expert_answers()
    assert (game.ending, game.gold) == (None, 60)


def test_operands_are_worked_out_from_left_to_right():
    game = played("gold(count(deck) + discard(deck, count=all))", deck=["Ammo x10"] * 3)
    assert game.gold == 3 + 3
