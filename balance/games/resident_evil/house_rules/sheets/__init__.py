"""Cards as spreadsheets: written as CSV or xlsx, and read back as house rules."""

from balance.games.resident_evil.house_rules.sheets.reading import Sheet, is_sheet, read_sheet
from balance.games.resident_evil.house_rules.sheets.writing import export, write_sheet

__all__ = ["Sheet", "export", "is_sheet", "read_sheet", "write_sheet"]
