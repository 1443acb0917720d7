"""released/cards.csv is every card as the first release exported it. Never make it again."""

from pathlib import Path

from balance.resident_evil.house_rules.files import read_rules
from tests.resident_evil.setups import CATALOG

SHEET = Path(__file__).parent / "released" / "cards.csv"


def test_it_changes_nothing_though_some_cards_have_since_been_corrected():
    """When a card's effect is corrected, its old text goes into data/sheets/earlier-texts.toml."""
    assert read_rules(SHEET, CATALOG) == {}


def test_an_edit_to_an_earlier_text_is_a_change(tmp_path):
    edited = tmp_path / "cards.csv"
    edited.write_bytes(SHEET.read_bytes().replace(b"peek(mansion, 4)", b"peek(mansion, 5)"))
    assert list(read_rules(edited, CATALOG)["card"]) == ["outbreak/AC-025"]
