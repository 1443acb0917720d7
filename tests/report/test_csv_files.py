"""A run's CSV files, as Excel and pandas read them."""

import codecs
import re
import subprocess
import sys
from base64 import b64decode

import pandas as pd
import pytest

from balance.report.tables import as_csv
from tests.coin_game import CoinGame, play_coins
from tests.runs.commands import ENVIRONMENT

NAME = "Licker β"


def test_every_file_and_the_pages_copy_tell_excel_that_they_are_utf_8(tmp_path):
    run = play_coins(tmp_path, CoinGame(coin=NAME), draw=True, games=50)
    for name, table in {"results": run.results, **run.tables}.items():
        path = tmp_path / f"{name}.csv"
        assert path.read_bytes().startswith(codecs.BOM_UTF8)
        assert list(pd.read_csv(path).columns) == list(table.columns)
    assert set(pd.read_csv(tmp_path / "purchases.csv")["name"]) == {NAME}
    page = (tmp_path / "report.html").read_text("utf-8")
    carried = re.search(r'download="results.csv" href="[^,]+,([^"]+)"', page)[1]
    assert b64decode(carried) == (tmp_path / "results.csv").read_bytes()


@pytest.mark.parametrize("dtype", [None, object, "string"])
def test_missing_text_is_an_empty_field_and_its_neighbours_are_still_no_formulas(dtype):
    frame = pd.DataFrame({"name": pd.Series(["=1+1", None, "a"], dtype=dtype), "n": [-1, 0, 1]})
    assert as_csv(frame) == "\ufeffname,n\n'=1+1,-1\n,0\na,1\n"


def test_printed_csv_loses_no_letter_to_a_code_page():
    words = [sys.executable, "-m", "balance", "list", "infected", "--format", "csv"]
    printed = subprocess.check_output(words, env=ENVIRONMENT | {"PYTHONIOENCODING": "cp1252"})
    assert NAME in printed.decode("utf-8") and not printed.startswith(codecs.BOM_UTF8)
