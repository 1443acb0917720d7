import re
import subprocess
import sys

import pandas as pd
import pytest
from rich.console import Console

import balance
from balance.report.formatting import column_plus_minus
from balance.report.sections import sections_of
from balance.report.terminal import section_view
from tests.coin_game import WIN_RATE, CoinGame, play_coins
from tests.runs.commands import ENVIRONMENT

ODD_TEXT = "=<b>[red]$a^{$"


def in_terminal(run, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        for section in sections_of(run):
            console.print(*section_view(section), sep="\n")
    return capture.get()


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    return play_coins(
        tmp_path_factory.mktemp("run"),
        CoinGame(coin=ODD_TEXT),
        draw=True,
        place=["home", ODD_TEXT],
        odds=[20, 50],
        goal="compete",
    )


def test_users_text_stays_text(drawn):
    page = (drawn.folder / "report.html").read_text("utf-8")
    assert "=&lt;b&gt;[red]" in page
    assert "<b>" not in page
    assert ODD_TEXT in in_terminal(drawn)
    assert set(pd.read_csv(drawn.folder / "purchases.csv")["name"]) == {f"'{ODD_TEXT}"}


def test_the_page_holds_every_plot_and_needs_no_other_file(drawn):
    page = (drawn.folder / "report.html").read_text("utf-8")
    links = re.findall(r'(?:src|href)="([^"]{1,14})', page)
    assert all(link.startswith(("data:", "#")) for link in links)
    assert links.count("data:image/png") == len(list(drawn.folder.glob("*.png"))) > 0
    assert all(f">{100 * rate:.1f} <" in page for rate in drawn.results["win_rate"])


def test_every_file_comes_again_from_the_store_alone(drawn):
    before = {path: path.read_bytes() for path in drawn.folder.iterdir()}
    for path in before:
        if path.name not in ("run.sqlite", ".lock"):
            path.unlink()
    balance.render(drawn.folder)
    assert {path: path.read_bytes() for path in drawn.folder.iterdir()} == before


def test_tables_are_saved_before_anything_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr("balance.report.plots.plots_of", lambda section: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_coins(tmp_path, draw=True)
    saved = pd.read_csv(tmp_path / "results.csv")
    assert saved["win_rate"].tolist() == balance.open_run(tmp_path).results["win_rate"].tolist()


def test_competing_leads_with_shares(drawn):
    text = in_terminal(drawn)
    assert text.index("seat 1") < text.index("win %")
    assert "Bot flipper; goal compete; 600 games a cell; clock 3 rounds; 95% intervals." in text


def test_a_large_grid_is_pivoted_with_each_cell_in_its_place(tmp_path):
    places = [f"a-rather-long-place-{letter}" for letter in "abcdefghi"]
    text = in_terminal(play_coins(tmp_path, place=places, odds=[100, 0, 50], games=100))
    assert re.search(r"place +100 +0 +50", text)
    assert len(re.findall(r"long-place-\w +100\.0 ±3\.7 +0\.0 ±3\.7 ", text)) == len(places)
    assert "…" not in text


def test_a_margin_is_the_wider_side_rounded_up():
    frame = pd.DataFrame({"win_rate": [0.9], "win_rate_low": [0.8799], "win_rate_high": [0.91]})
    assert column_plus_minus(WIN_RATE, frame) == ["90.0 ±2.1"]


def test_a_sweep_with_no_report_loads_no_plotting_library(tmp_path):
    options = "scenario='neophyte', bot='novice', games=5, no_report=True, out=sys.argv[1]"
    script = f"import sys, balance; balance.sweep({options}); sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, tmp_path / "run"], env=ENVIRONMENT, check=True)
