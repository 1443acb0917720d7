"""format_1/ is a run of the first format, with the tables that were written beside it."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import balance
from tests.report.stored import check_comes_again

STORED = Path(__file__).parent / "format_1"
PLOTS = ["boss-by-round", "by-players", "endings", "falls", "purchases", "win-rate"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    shutil.copy(STORED / "run.sqlite", folder)
    return balance.render(folder).folder


@pytest.mark.parametrize("name", sorted(path.name for path in STORED.glob("*.csv")))
def test_every_column_comes_again(folder, name):
    check_comes_again(STORED / name, folder / name)


def test_nothing_that_it_did_not_count_is_made_up(folder):
    added = set(pd.read_csv(folder / "results.csv")) - set(pd.read_csv(STORED / "results.csv"))
    assert added == {"decided_rate", "decided_rate_low", "decided_rate_high"}


def test_it_gets_all_its_plots_and_its_page(folder):
    expected = {f"clear-{name}" for name in PLOTS}
    expected |= {f"compete-{name}" for name in (*PLOTS, "characters", "player-1", "seats")}
    assert {path.stem for path in folder.glob("*.png")} == expected
    page = (folder / "report.html").read_text("utf-8")
    assert all(text in page for text in ("character Hunk", "how fair is it?", "model-read"))
