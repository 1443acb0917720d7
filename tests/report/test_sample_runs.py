"""format_4/ holds runs that every later version must open. Never make them again."""

import shutil
from pathlib import Path

import pytest

import balance
from tests.report.stored import check_comes_again

SAMPLES = sorted((Path(__file__).parent / "format_4").iterdir())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_sample_gives_its_tables_and_its_page(sample, tmp_path):
    shutil.copy(sample / "run.sqlite", tmp_path)
    balance.render(tmp_path)
    for table in sample.glob("*.csv"):
        check_comes_again(table, tmp_path / table.name)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(heading in page for heading in ("Findings", "At the table", "Method"))
