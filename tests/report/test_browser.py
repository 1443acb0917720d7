"""The page in a real browser."""

import csv
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import balance
from tests.coin_game import CoinGame, play_coins

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
HOSTILE = ["<script>console.error(1)</script>", "=1+1", '$x$, "y"', "long" * 20]
EVERY_CELL = '.table[data-title="Outcomes, for every cell"]'

pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="the browser tests need chromium on PATH (apt install chromium)"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="module")
def coins(tmp_path_factory):
    folder, game = tmp_path_factory.mktemp("coins"), CoinGame(coin=HOSTILE[0])
    return play_coins(folder, game, draw=True, place=HOSTILE, odds=[40, 2, 100], games=200).folder


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    options = {"scenario": "neophyte,control", "difficulty": "easy,hard", "inventory": "standard"}
    folder = tmp_path_factory.mktemp("story")
    return balance.sweep(**options, bot="novice", games=30, quiet=True, out=folder).folder


@pytest.fixture
def visit(browser):
    """Any console message, error or request for another file fails the test."""
    faults, contexts = [], []

    def open_page(folder, width=1000, unfold=True, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page, address = contexts[-1].new_page(), (folder / "report.html").as_uri()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        if unfold:
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def column(table, heading):
    place = table.locator("th").all_text_contents().index(heading)
    return table.locator(f"tbody tr:visible td:nth-child({place + 1})").all_text_contents()


def numbers(table, heading):
    return [float(text.split()[0]) for text in column(table, heading)]


def results(folder):
    return pd.read_csv(folder / "results.csv")


def test_figures_and_margins_equal_the_results(visit, story):
    table, saved = visit(story).locator(EVERY_CELL), results(story)
    assert numbers(table, "Boss fell at all (%)") == list((100 * saved["boss_fell_rate"]).round(1))
    assert numbers(table, "Median rounds") == list(saved["median_rounds"])
    rate = saved["win_rate"]
    wider = 100 * pd.concat([saved["win_rate_high"] - rate, rate - saved["win_rate_low"]], axis=1)
    shown = [float(text.split("±")[1]) for text in column(table, "Win rate (%)")]
    assert (shown - wider.max(axis=1)).between(-1e-6, 0.1).all()


def test_the_guide_gives_each_scenarios_own_cell(visit, story):
    table, saved = visit(story).locator("#guides .table"), results(story)
    assert column(table, "Scenario") == ["Neophyte", "Control"]
    assert column(table, "Boxes")[0] == "Mercenaries"
    assert numbers(table, "Long game (rounds)") == list(saved["long_rounds"][[0, 2]])


def test_a_heading_sorts_up_down_and_back(visit, coins):
    table = visit(coins).locator(EVERY_CELL)
    rates = list((100 * results(coins)["win_rate"]).round(1))
    for expected in (sorted(rates), sorted(rates, reverse=True), rates):
        table.get_by_role("button", name="Win rate").click()
        assert numbers(table, "Win rate (%)") == expected


def test_a_filtered_table_downloads_as_shown_with_no_formula(visit, coins):
    page, saved = visit(coins), results(coins).query('place == "\'=1+1"')
    table = page.locator(EVERY_CELL)
    table.get_by_role("searchbox").fill("=1+1")
    assert numbers(table, "Cell") == list(saved["cell"])
    with page.expect_download() as download:
        table.get_by_role("button", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["Place"] for row in rows] == ["'=1+1"] * 3
    assert [float(row["Win rate (%)"]) for row in rows] == list((100 * saved["win_rate"]).round(1))
    assert all(float(row["Win rate (%) ±"]) > 0 for row in rows)


def test_users_text_is_shown_as_typed_and_files_download(visit, coins):
    page = visit(coins)
    assert set(column(page.locator(EVERY_CELL), "Place")) == set(HOSTILE)
    for name, text in (("coin.txt", HOSTILE[0]), ("results.csv", None)):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert download.value.path().read_text("utf-8") == (text or (coins / name).read_text())


def test_a_cards_name_shows_its_numbers(visit, story):
    page = visit(story, width=390)
    page.locator(".strategy").get_by_role("link", name="Ammo x30").first.click()
    assert "cost 60, +30 gold, +30 ammo" in page.locator("#tip").inner_text()
    box = page.locator("#tip").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 390


@pytest.mark.parametrize("run", ["coins", "story"])
def test_a_phone_never_scrolls_sideways(visit, request, run):
    page = visit(request.getfixturevalue(run), width=390)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


def test_on_a_phone_a_long_label_wraps_to_leave_room_for_its_figures(visit, story):
    label = visit(story, width=390).locator("#guides td.w").first
    label.evaluate("cell => cell.textContent = 'Standard Play against Neophyte (professional)'")
    assert label.bounding_box()["width"] < 390 / 3


def test_it_reads_without_javascript(visit, story):
    page = visit(story, unfold=False, java_script_enabled=False)
    assert page.locator("button, input").count() == 0
    page.locator("summary", has_text="Outcomes, for every cell").click()
    assert numbers(page.locator(EVERY_CELL), "Cell") == [0, 1, 2, 3]
    page.get_by_role("link", name="Hunk").last.click()
    assert "health" in page.locator(".card:target").inner_text()
