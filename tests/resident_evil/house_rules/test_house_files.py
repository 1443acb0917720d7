import tomllib
from pathlib import Path

import pytest

from balance.commands.check import check
from balance.inputs.errors import InputError
from balance.inputs.names import fold
from balance.resident_evil.compiler.card_text import check_effects
from balance.resident_evil.engine.limits import MAX_AMOUNT
from balance.resident_evil.house_rules.files import overlay_from, read_rules
from balance.resident_evil.house_rules.overlay import applied
from tests.resident_evil.setups import CATALOG

BOW, BARRY = "mercenaries/WE-048", "mercenaries/CH-051"
THE_BOW = '[[card]]\nname = "Hunting Bow"\n'
NEW = '[[card]]\nname = "Net"\n'
MARKET = '[[scenario]]\nslug = "a"\nbasics = "classic"\n'
PIER = '[[mansion]]\nslug = "pier"\nboss = "Red Executioner"\n'


def overlay(text):
    return overlay_from(tomllib.loads(text), CATALOG)


@pytest.mark.parametrize(
    "text",
    [
        THE_BOW + "cost = 80",
        "format = 1\n" + THE_BOW + "cost = 80.0\ndamage = 20",
        '[[CARD]]\nNAME = " hunting-bow "\nCost = " 80.0"\nKind = "Weapon"',
        '[card]\nid = "we-048"\ncost = 80',
    ],
)
def test_spellings_give_one_overlay(text):
    assert overlay(text) == {"card": {BOW: {"cost": 80}}}


def test_the_printed_data_is_valid_and_changes_nothing():
    cards = [card.model_dump(mode="json", exclude_defaults=True) for card in CATALOG.cards.values()]
    parts = {"scenario": CATALOG.scenarios, "mansion": CATALOG.mansions, "basics": CATALOG.basics}
    parts |= {"inventory": CATALOG.inventories, "difficulty": CATALOG.difficulties}
    table = {
        part: [entry.model_dump(mode="json", exclude_defaults=True) for entry in known.values()]
        for part, known in parts.items()
    }
    names = {fold(card.name) for card in CATALOG.cards.values()}
    for card in CATALOG.cards.values():
        check_effects(card, names)
    assert overlay_from({"card": cards, **table}, CATALOG) == {}


def test_the_schema_allows_amounts_up_to_the_limit_of_the_engine():
    assert overlay(THE_BOW + f"cost = {MAX_AMOUNT}") == {"card": {BOW: {"cost": MAX_AMOUNT}}}
    with pytest.raises(InputError, match=f"0 to {MAX_AMOUNT}"):
        overlay(THE_BOW + f"cost = {MAX_AMOUNT + 1}")


def test_icons_levels_and_counts_are_laid_over_one_by_one():
    catalog = applied(
        CATALOG,
        overlay(f"""
        card = [
          {{ id = "mercenaries/AM-005", icons.gold = 20 }},
          {{ id = "{BARRY}", levels = [{{ decorations = 0 }}] }},
        ]
        mansion = [{{ slug = "Premiere", cards = {{ Licker = 0, Crocodile = 2 }} }}]
        """),
    )
    icons = catalog.cards["mercenaries/AM-005"].icons
    assert (icons.gold, icons.ammo) == (20, 10)
    first, *rest = CATALOG.cards[BARRY].levels
    assert catalog.cards[BARRY].levels == (first.model_copy(update={"decorations": 0}), *rest)
    cards = dict(CATALOG.mansions["premiere"].cards, **{"mercenaries/MA-091": 2})
    del cards["premiere/MA-006"]
    assert catalog.mansions["premiere"].cards == cards


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (THE_BOW + "cots = 8", r"\[\[card\]\] 1 \(Hunting Bow\): unknown key 'cots'.*cost"),
        (THE_BOW + "cost = 8\nCOST = 9", "key cost is there twice"),
        (THE_BOW + "cost = 80.5", "key cost: 80.5 won't do.*0 to 9999"),
        (THE_BOW + "cost = true", "key cost: True won't do"),
        (THE_BOW + "cost = 10000", "0 to 9999"),
        (THE_BOW + "cost = 1.000", "thousands mark. Write 1 or 1000"),
        (THE_BOW + "cost = 1,000", "Write a number with no commas"),
        (THE_BOW + "copies = 100", "1 to 99"),
        (THE_BOW + "health = 5", "does nothing on a card of kind weapon"),
        (THE_BOW + 'kind = "action"', "is printed, with kind weapon"),
        (THE_BOW + THE_BOW, r"\[\[card\]\] 2 .*Merge them"),
        (THE_BOW + f'effect = "{"x" * 4001}"', "Shorten it to 4,000"),
        (THE_BOW + 'effect = "when played:\\n draw(1)"', "never happens.*when used"),
        (THE_BOW + 'effect = "when used if versus_mode:\\n drew(1)"', "line 2: `drew"),
        ('[[card]]\nname = "Huntng Bow"\ncost = 8', "Did you mean Hunting Bow"),
        ('[[card]]\nname = "Chris Redfield"\nhealth = 8', "ambiguous.*mercenaries/CH-047"),
        (NEW + 'kind = "character"', "key health"),
        (NEW + 'kind = "character"\nhealth = 9\neffect = "x"', "belongs to a level"),
        (NEW + 'kind = "character"\nlevels = ["none"]', "only level 2 can be none"),
        ('[[cards]]\nname = "Net"', "unknown key 'cards'. Did you mean card"),
        ("format = 2\nlater = 1", "Upgrade balance"),
        ('[[scenario]]\nslug = "neophite"\npiles = []', "Did you mean neophyte.*add basics"),
        (MARKET + 'piles = [["Crocodile"]]', "key piles: 'Crocodile' is of kind infected"),
        (MARKET + 'piles = ["Tear Gas", "Tear Gas"]', "sells 'Tear Gas' twice"),
        (PIER + "cards = { Crocodile = 1 }", "key boss.*not among its cards"),
        (PIER + "cards = { Crocodile = 99, Licker = 99, Yawn = 9 }", "at most 200"),
        ('[[inventory]]\nslug = "a"\ncards = { "Ammo x10" = 41 }', "at most 40"),
        ('[[difficulty]]\nslug = "all"', "meaning of its own"),
        ("[[card]]\n" * 1001, "at most 1,000"),
        ("#" * 1_000_001, "over 1 MB, the limit for a house-rule file"),
        ("card = " + "[" * 5000, "nest over 20 deep"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_names_the_file_the_place_and_the_fix(write, text, message):
    with pytest.raises(InputError, match=rf"^mine\.toml: .*({message})"):
        check(Path(write(text)))


def test_check_says_what_changes(write):
    summary = str(check(Path(write(THE_BOW + "cost = 80\n" + NEW + 'kind = "action"'))))
    assert "cost 100 -> 80" in summary and "New: Net (house/net)" in summary


def test_check_tries_a_market_against_the_limit_on_cards(write):
    names = [f"N{n}" for n in range(9)]
    cards = "".join(f'[[card]]\nname = "{n}"\nkind = "action"\ncopies = 99\n' for n in names)
    with pytest.raises(InputError, match=r"scenario a: .* use at most 767"):
        check(Path(write(f"{cards}{MARKET}piles = {names}")))


def test_a_sheet_names_its_row(write):
    with pytest.raises(InputError, match=r"a\.csv: row 2.*does nothing"):
        read_rules(Path(write("name,health\nHunting Bow,5\n", "a.csv")), CATALOG)


@pytest.mark.parametrize("number", ["10000", "12345678901", "1E+20"])
def test_a_number_past_the_limit_in_a_sheet_names_the_limit(write, number):
    with pytest.raises(InputError, match=r"cell B2 \(cost\): .*from 0 to 9999"):
        read_rules(Path(write(f"name,cost\nHunting Bow,{number}", "a.csv")), CATALOG)


def test_a_sheet_can_take_a_level_and_an_icon_away(write):
    sheet = "id,level2_decorations,level2_effect,icon_gold\n"
    sheet += "premiere/CH-001,none,none,\npremiere/AM-001,,,none\n"
    cards = applied(CATALOG, read_rules(Path(write(sheet, "a.csv")), CATALOG)).cards
    assert cards["premiere/CH-001"].levels == CATALOG.cards["premiere/CH-001"].levels[:1]
    assert (cards["premiere/AM-001"].icons.gold, cards["premiere/AM-001"].icons.ammo) == (0, 10)
