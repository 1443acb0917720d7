import csv
import io
import re
from pathlib import Path

import pytest

from balance.inputs.errors import InputError
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.house_rules.sheets.pages import MAX_BYTES, MAX_ROWS
from balance.resident_evil.house_rules.sheets.reading import read_sheet
from balance.resident_evil.house_rules.sheets.writing import export

CATALOG = load_catalog()
NAMED = {card.name: card for card in CATALOG.cards.values()}
BOW = NAMED["Hunting Bow"].id
EFFECT = "when played:\n    trash(discard, up_to=2)\n"
CLEAN = f'name,kind,cost,boss,effect\nHunting Bow,,80,,same\nHarpoon,item,70,yes,"{EFFECT}"\n'
CHANGES = [
    {"id": BOW, "cost": 80},
    {"name": "Harpoon", "kind": "item", "cost": 70, "boss": True, "effect": EFFECT},
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "cards.csv"
        path.write_bytes(text.encode(encoding, "replace"))
        return list(read_sheet(path, CATALOG).values())

    return read


def separated(text, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        separated(CLEAN, ";").replace("80", "80,0"),
        separated(CLEAN, "\t"),
        "sep=;\n" + separated(CLEAN, ";"),
        "Our cards; draft 2\n,,\n" + CLEAN + ",,,\n\n",
        CLEAN.replace("name,kind", " NAME , Kind").replace("Hunting Bow", "hunting\xa0BOW "),
        CLEAN.replace(',"', ', "').replace('"\n', '" \n'),
        CLEAN.replace("80", "80.0").replace("yes", "TRUE").replace("item", "Item"),
        CLEAN.replace("yes", "x"),
        CLEAN.replace("effect", "effect,,Notes").replace("same", "same,,too cheap"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them_read_like_the_clean_one(read, text, encoding):
    assert read(text, encoding) == CHANGES


def test_places_count_rows_as_a_spreadsheet_does(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text(f"Title\n\n{CLEAN}Net,item\n", "utf-8")
    assert list(read_sheet(path, CATALOG)) == ["row 4", "row 5", "row 6"]


def test_an_export_saved_as_windows_1252_changes_nothing(read, tmp_path):
    text = export(tmp_path / "all.csv").read_text("utf-8-sig")
    assert read(text, "cp1252") == []


@pytest.mark.parametrize("name", ["Licker ?", "Licker ß", "licker β"])
def test_a_damaged_name_is_not_taken_for_another_card(read, name):
    assert read(f"name,xp\n{name},7") == [{"id": NAMED["Licker β"].id, "xp": 7}]


@pytest.mark.parametrize("text", ["1200", "1 200", "1\u202f200", "1.2E+03", "\uff11200", "1200,00"])
def test_a_number_may_be_spelt_in_several_ways(read, text):
    assert read(f"name;cost\nHunting Bow;{text}") == [{"id": BOW, "cost": 1200}]


def test_an_accent_saved_apart_from_its_letter_does_not_rename(read):
    assert read("id,name\nmercenaries/AC-045,Coup de Gra\u0302ce") == []


def test_an_id_with_another_name_renames(read):
    assert read(f"id,name\n{BOW},Longbow") == [{"id": BOW, "name": "Longbow"}]


def test_columns_may_have_their_everyday_names(read):
    assert read("Name,Type,Qty,Price,Dmg\nNail Gun,weapon,4,40,20") == [
        {"name": "Nail Gun", "kind": "weapon", "copies": 4, "cost": 40, "damage": 20}
    ]


def test_none_takes_a_value_away(read):
    entries = read("name,cost,weapon type\nHunting Bow,-,none")
    assert entries == [{"id": BOW, "cost": 0, "weapon_type": None}]


def test_icons_and_levels_are_given_whole(read):
    chris = NAMED["Chris Redfield"]
    [ammo] = read("id,icon_ammo\nmercenaries/AM-005,0")
    [hero] = read(f"id,level1_decorations\n{chris.id},55")
    assert ammo["icons"] == {"gold": 10, "ammo": 0}
    assert hero["levels"] == [
        {"decorations": 55, "effect": chris.levels[0].effect},
        *(level.model_dump() for level in chris.levels[1:]),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row names the columns"),
        ("a\0b\0\0", "not a spreadsheet"),
        ("kind,cost\nitem,1", "row 1: no column says which card"),
        ("name,cots\nHunting Bow,1", "cell B1: unknown column 'cots'. Did you mean cost"),
        ("name,cost,Cost\n", "cell C1: 'Cost' is also column B"),
        ("name,cost\nHuntng Bow,1", "cell A2 .*Did you mean Hunting Bow.*give it a kind"),
        ("name,cost\nChris Redfield,1", f"ambiguous.*{NAMED['Chris Redfield'].id}"),
        ("id,cost\nhouse/1,1", "cell A2 .*leave id empty"),
        ("name,cost\n,1", "row 2: it names no card"),
        (f"id,name\n{BOW},\n,hunting bow", "row 3: 'Hunting Bow' is also in row 2"),
        ("name,kind\nNet,item\nNET,item", "row 3: 'NET' is also in row 2"),
        ("name,cost\nHunting Bow,", "cell B2 .*Write same to keep that, or none"),
        ("name,cost\nHunting Bow,1.000", "cell B2 .*thousands mark"),
        ("name,cost\nHunting Bow,80.5", "cell B2 .*whole number"),
        ("name,cost\nHunting Bow,80,0", "cell C2: '0' is in a column with no name"),
        ("name,boss\nHunting Bow,maybe", "cell B2 .*true or false"),
        ("name,kind\n\x1b[31mNet,item", "cell A2: .*control character"),
        ("name,type\nNet,Pistol", "cell B2 .*column named weapon_type"),
        ("name,kind\nNet,wepon", "cell B2 .*Did you mean weapon"),
        ("Hunting Bow,80\nname,cost", "row 1: this card is above the column names"),
        ('name,notes\nHunting Bow,"oh\nSix Shooter,', "row 2: a cell has a quote"),
        ("name,level1_effect\nHunting Bow,always:", "row 2: .*no level1_decorations"),
        ("name,level2_decorations\nHunting Bow,3", "row 2: .*no level 1"),
        pytest.param("name\n" + "a\n" * MAX_ROWS, "over 5,000 rows", id="rows"),
        pytest.param("name\n" + "a" * 140_000, "over 131,072 characters", id="cell"),
        pytest.param("a" * (MAX_BYTES + 1), "over 5 MB", id="bytes"),
    ],
)
def test_a_fault_is_named_with_its_place_and_fix(read, text, message):
    with pytest.raises(InputError, match=rf"cards\.csv: .*{message}"):
        read(text)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot read this spreadsheet"):
        read_sheet(tmp_path / "none.csv", CATALOG)


def test_the_example_in_the_manual_reads(read):
    manual = (Path(__file__).parents[4] / "docs/how-to/add-cards.md").read_text("utf-8")
    changed, added = read(re.search(r"```csv\n(.*?)```", manual, re.DOTALL)[1])
    assert changed == {"id": BOW, "cost": 80}
    assert added["name"] == "Harpoon"
