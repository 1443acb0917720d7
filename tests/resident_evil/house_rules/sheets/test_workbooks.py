import datetime
import random
import zipfile

import pytest
from openpyxl import Workbook

from balance.inputs.errors import InputError
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.house_rules.sheets.reading import read_sheet
from balance.resident_evil.house_rules.sheets.xlsx_file import MAX_UNPACKED_BYTES

CATALOG = load_catalog()
BOW = next(card.id for card in CATALOG.cards.values() if card.name == "Hunting Bow")
BOOK, SHEET = "xl/workbook.xml", "xl/worksheets/sheet1.xml"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cards.xlsx"


def save(path, sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    # As a spreadsheet program saves it, with no wish for a recalculation.
    book.calculation.fullCalcOnLoad = None
    book.save(path)


def save_cost(path, cost):
    save(path, {"Cards": [["name", "cost"], ["Hunting Bow", cost]]})


def rewrite(path, pattern, replacement, part=SHEET):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[SHEET] = parts[SHEET].replace(b"<v></v>", b"<v />")
    assert pattern in parts[part]
    parts[part] = parts[part].replace(pattern, replacement)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def test_every_sheet_of_cards_is_read(path):
    save(
        path,
        {
            "Read me": [["Draft 2"]],
            "Bows": [["Title"], [], [None, "Name", "Cost"], [None, "Hunting Bow", 80.0]],
            "New": [["name", "kind", "boss", "notes"], ["Net", "item", True, "=1+1"]],
            "#Old": [["name", "cost"], ["Hunting Bow", 5]],
        },
    )
    sheet = read_sheet(path, CATALOG)
    assert list(sheet.values()) == [
        {"id": BOW, "cost": 80},
        {"name": "Net", "kind": "item", "boss": True},
    ]
    assert list(sheet) == ["sheet 'Bows', row 4", "sheet 'New', row 2"]


def test_a_card_on_two_sheets_is_refused(path):
    save(path, dict.fromkeys("AB", (["name"], ["Hunting Bow"])))
    with pytest.raises(InputError, match="also in sheet 'A', row 2"):
        read_sheet(path, CATALOG)


def test_a_formula_gives_its_saved_result(path):
    save_cost(path, "=0.1*3*100")
    rewrite(path, b"<v />", b"<v>30.000000000000004</v>")
    assert list(read_sheet(path, CATALOG).values()) == [{"id": BOW, "cost": 30}]


@pytest.mark.parametrize(
    "sign",
    [
        # XlsxWriter's, which pandas uses; then its manual mode; then an interrupted calculation.
        b'fullCalcOnLoad="1"',
        b'calcMode="manual" calcOnSave="0"',
        b'calcCompleted="false"',
    ],
)
def test_a_result_is_not_trusted_where_the_workbook_awaits_a_calculation(path, sign):
    save_cost(path, "=60+20")
    rewrite(path, b"<v />", b"<v>0</v>")
    rewrite(path, b"<calcPr ", b"<calcPr " + sign + b" ", BOOK)
    with pytest.raises(InputError, match=r"cell B2: .*recalculate"):
        read_sheet(path, CATALOG)


def test_a_result_is_not_trusted_where_its_sheet_awaits_a_calculation(path):
    save_cost(path, "=60+20")
    rewrite(path, b"<v />", b"<v>70</v>")
    rewrite(path, b"</sheetData>", b'</sheetData><sheetCalcPr fullCalcOnLoad="true"/>')
    with pytest.raises(InputError, match=r"cell B2: .*recalculate"):
        read_sheet(path, CATALOG)


def test_typed_values_are_read_though_a_note_awaits_a_calculation(path):
    save(path, {"Cards": [["name", "cost", "notes"], ["Hunting Bow", 80, "=B2/2"]]})
    rewrite(path, b"<calcPr ", b'<calcPr fullCalcOnLoad="1" ', BOOK)
    assert list(read_sheet(path, CATALOG).values()) == [{"id": BOW, "cost": 80}]


def test_a_formula_that_gives_empty_text_is_an_empty_cell(path):
    save(path, {"Cards": [["name", "xp"], ["Hunting Bow", '=""']]})
    rewrite(path, b'<c r="B2">', b'<c r="B2" t="str">')
    assert list(read_sheet(path, CATALOG).values()) == []


def test_a_wrongly_stated_size_loses_no_row(path):
    save_cost(path, 80)
    rewrite(path, b'ref="A1:B2"', b'ref="A1:A1"')
    assert list(read_sheet(path, CATALOG).values()) == [{"id": BOW, "cost": 80}]


@pytest.mark.parametrize(
    ("cost", "message"),
    [("=70+10", "without a result"), ("#REF!", "#REF!"), (datetime.date(2020, 1, 2), "a date")],
)
def test_a_cell_with_no_usable_value_is_refused(path, cost, message):
    save_cost(path, cost)
    with pytest.raises(InputError, match=f"cell B2: .*{message}"):
        read_sheet(path, CATALOG)


def test_a_file_that_unpacks_too_large_is_refused(path):
    save_cost(path, 80)
    rewrite(path, b"<sheetData>", b"<sheetData>" + b" " * MAX_UNPACKED_BYTES)
    with pytest.raises(InputError, match="unpacks to over 20 MB"):
        read_sheet(path, CATALOG)


def test_a_sheet_that_spans_too_much_is_refused(path):
    far = {"XFD": 1}
    save(path, {"Cards": [["name"], *[far] * 130]})
    with pytest.raises(InputError, match="spans over"):
        read_sheet(path, CATALOG)


def test_a_damaged_file_is_refused_or_read_rightly(path):
    save_cost(path, 80)
    whole, chance = path.read_bytes(), random.Random(1)
    for _ in range(40):
        at = chance.randrange(len(whole))
        path.write_bytes(whole[:at] + chance.randbytes(4) + whole[at + chance.choice([4, 999]) :])
        try:
            assert list(read_sheet(path, CATALOG).values()) == [{"id": BOW, "cost": 80}]
        except InputError as error:
            assert str(error).startswith(str(path))
