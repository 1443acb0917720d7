import tempfile
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from balance.inputs.errors import InputError
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.content.schema import Card, CardKind, Icons, Level, WeaponKind
from balance.resident_evil.house_rules.sheets.columns import COLUMNS
from balance.resident_evil.house_rules.sheets.reading import read_sheet
from balance.resident_evil.house_rules.sheets.writing import export, write_sheet

CATALOG = load_catalog()
both_formats = pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
quick = settings(max_examples=20, derandomize=True, deadline=None, database=None)

amounts = st.integers(0, 9999)
words = st.text("q7β=+-@'\",;|<&#", min_size=1, max_size=6)
effects = st.lists(words, max_size=3).map(lambda ws: "    ".join(f"{w}:\n" for w in ws))
FIELDS = {
    "name": words,
    "kind": st.sampled_from(get_args(CardKind)),
    "copies": st.integers(1, 99),
    "icons": st.builds(Icons, **dict.fromkeys(Icons.model_fields, amounts)),
    "weapon_type": st.none() | st.sampled_from(get_args(WeaponKind)),
    "x_limit": st.none() | st.integers(1, 9999),
    "levels": st.lists(st.builds(Level, decorations=amounts, effect=effects), max_size=2).map(
        tuple
    ),
    "effect": effects,
    "brings": st.lists(st.sampled_from(list(CATALOG.cards)), max_size=2).map(tuple),
    **dict.fromkeys(["cost", "health", "decorations", "xp"], amounts),
    **dict.fromkeys(["ammo", "damage"], amounts | st.just("X")),
    **dict.fromkeys(["trash_after_use", "boss", "plagas", "mansion_only"], st.booleans()),
}


def read_back(name, cards):
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(Path(folder, name), CATALOG, cards)
        return list(read_sheet(Path(folder, name), CATALOG).values())


def test_the_properties_cover_every_field():
    assert {"id", *FIELDS} == set(Card.model_fields)


@both_formats
def test_an_unedited_export_changes_nothing(tmp_path, name):
    assert read_sheet(export(tmp_path / name), CATALOG) == {}


@both_formats
@quick
@given(st.sampled_from(list(CATALOG.cards)), st.fixed_dictionaries({}, optional=FIELDS))
def test_an_edited_card_reads_back_as_its_differences(name, key, edits):
    printed = CATALOG.cards[key]
    edited = printed.model_copy(update=edits)
    entry = next(iter(read_back(name, [edited])), {})
    assert Card.model_validate(printed.model_dump() | entry) == edited
    assert entry.keys() - {"id"} == {f for f in edits if edits[f] != getattr(printed, f)}


@both_formats
@quick
@given(st.builds(Card, id=st.just("house/1"), **FIELDS))
def test_a_new_card_reads_back_whole(name, card):
    [entry] = read_back(name, [card])
    assert Card(id=card.id, **entry) == card


@both_formats
@pytest.mark.parametrize("text", ["=1+1", "'=1+1", "@a", "-1", "#REF!", "<script>", "none"])
def test_text_like_a_formula_reads_back_unchanged(name, text):
    [entry] = read_back(name, [Card(id="house/1", name=text, kind="item", copies=1)])
    assert entry["name"] == text


def test_text_like_a_formula_is_written_as_text(tmp_path):
    card = Card(id="house/1", name="=1+1", kind="item", copies=1)
    write_sheet(tmp_path / "a.csv", CATALOG, [card])
    write_sheet(tmp_path / "a.xlsx", CATALOG, [card])
    assert b"\r\n,'=1+1," in (tmp_path / "a.csv").read_bytes()
    assert load_workbook(tmp_path / "a.xlsx").active["B2"].data_type == "s"


def test_a_filtered_workbook_is_ready_to_edit(tmp_path):
    sheet = load_workbook(export(tmp_path / "a.xlsx", "Premiere,alliance", "Weapon")).active
    rows = list(sheet.iter_rows(min_row=2, values_only=True))
    assert {(row[0].split("/")[0], row[2]) for row in rows} == {
        ("premiere", "weapon"),
        ("alliance", "weapon"),
    }
    assert sheet.freeze_panes == "C2"
    assert sheet.cell(2, list(COLUMNS).index("effect") + 1).alignment.wrap_text


@both_formats
def test_no_file_is_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        export(tmp_path / name, kind="ammo")
    assert (tmp_path / name).read_text() == "mine"


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"End the name in \.xlsx or \.csv"):
        export(tmp_path / "cards.ods")
