"""The page in a real browser."""

import csv
import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import balance
from tests.coin_game import CoinGame, play_coins

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
HOSTILE = ["<script>console.error(1)</script>", "=1+1", '$x$, "y"', "long" * 20]
STORY = {
    "scenario": "neophyte,control", "inventory": "standard", "bot": "novice", "games": 30,
    "quiet": True,
}  # fmt: skip
NAMES = {"neophyte": "Neophyte", "control": "Control", "giveaway": "Giveaway"}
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
    folder = tmp_path_factory.mktemp("story")
    return balance.sweep(**STORY, difficulty="easy,hard", out=folder).folder


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    options = STORY | {"scenario": "neophyte,control,giveaway", "inventory": "standard,custom"}
    folder = tmp_path_factory.mktemp("grid")
    return balance.sweep(**options | {"games": 200}, out=folder).folder


@pytest.fixture
def visit(browser):
    """Any console message, error or request for another file fails the test."""
    faults, contexts = [], []

    def open_page(folder, width=1000, height=800, unfold=True, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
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
    # The first column joins the labels, for phones.
    place = (
        table.locator("th").all_text_contents().index(heading, table.locator("th.joined").count())
    )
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
    table.get_by_role("checkbox", name="=1+1").check()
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
    label = visit(story, width=390).locator("#guides td.joined").first
    label.evaluate("cell => cell.textContent = 'Standard Play against Neophyte (professional)'")
    assert label.bounding_box()["width"] < 390 / 3


def test_it_reads_without_javascript(visit, story):
    page = visit(story, unfold=False, java_script_enabled=False)
    assert page.locator("button, input").count() == 0
    assert "Neophyte" in page.locator(".answer").inner_text()
    page.locator("summary", has_text="Outcomes, for every cell").click()
    assert numbers(page.locator(EVERY_CELL), "Cell") == [0, 1, 2, 3]
    page.get_by_role("link", name="Hunk").last.click()
    assert "health" in page.locator(".card:target").inner_text()


def chart(page):
    """Each row's name and number, from the top."""
    names, amounts = (page.locator(f".answer .{part} text") for part in ("names", "amounts"))
    numbers = [float(re.match(r"[\d.]+", text)[0]) for text in amounts.all_text_contents()]
    return list(zip(names.all_text_contents(), numbers, strict=True))


def ranked(rows, figure, scale=100, ascending=False):
    rows = rows.sort_values(figure, ascending=ascending, kind="stable")
    return [
        (NAMES[s], float(f"{scale * v:.1f}"))
        for s, v in zip(rows["scenario"], rows[figure], strict=True)
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("width", "height"), [(1366, 768), (390, 844)])
def test_the_first_screen_has_the_answer_in_readable_text(visit, grid, width, height, scheme):
    page = visit(grid, width, height, unfold=False, color_scheme=scheme)
    assert page.locator("h1").inner_text().startswith("On normal, ")
    boxes = [text.bounding_box() for text in page.locator(".answer svg text").all()]
    assert all(0 <= b["x"] < b["x"] + b["width"] <= width and b["y"] < height for b in boxes)
    assert min(box["height"] for box in boxes) >= 14
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (scheme == "light")


def test_the_menus_choose_what_is_ranked(visit, grid):
    page, saved = visit(grid), results(grid)
    controls = page.locator(".answer .controls")
    options = controls.get_by_label("Difficulty").locator("option").all_text_contents()
    assert options == ["easy", "normal", "hard", "professional"]
    controls.get_by_label("Difficulty").select_option("easy")
    controls.get_by_label("Inventory").select_option("custom")
    assert chart(page) == ranked(
        saved.query("difficulty == 'easy' & inventory == 'custom'"), "win_rate"
    )


def test_the_clock_gives_the_win_rates_of_a_run_with_that_clock(visit, grid):
    page = visit(grid)
    before = chart(page)
    page.get_by_label("Clock").fill("45")
    lengths = pd.read_csv(grid / "lengths.csv").query("ending in ('win', 'late') & rounds <= 45")
    rows = results(grid).query("difficulty == 'normal' & inventory == 'standard'")
    rows = rows.assign(won=rows["cell"].map(lengths.groupby("cell")["games"].sum()) / 200)
    assert dict(chart(page)) == dict(ranked(rows.fillna({"won": 0}), "won"))
    assert [rate for _, rate in chart(page)] == sorted(dict(chart(page)).values(), reverse=True)
    page.get_by_role("button", name="Reset").click()
    assert chart(page) == before


def test_two_picked_set_ups_differ_as_compare_says(visit, grid, tmp_path):
    options = STORY | {"difficulty": "easy", "games": 200, "no_report": True}
    (paired,) = balance.compare(**options, out=tmp_path).results.to_dict("records")
    picker = visit(grid).locator(".picker")
    for place, side in enumerate(("value", "baseline")):
        label = f"{NAMES[paired[side]]}, easy, standard"
        picker.locator("select").nth(place).select_option(label=label)
    text = picker.get_by_role("status").locator("p").first.inner_text().replace("\u2212", "-")
    value, low, high = map(float, re.search(r"so (\S+) points \((\S+) to (\S+)\)", text).groups())
    assert value == pytest.approx(100 * paired["difference"], abs=0.051)
    assert low <= 100 * paired["difference_low"] < 100 * paired["difference_high"] <= high
    assert paired["verdict"] == "different" and text.endswith("A clear difference.")
    picker.locator("select").nth(0).select_option(label=label)
    assert "the same set-up" in picker.inner_text()


def tick(table, *names):
    for name in names:
        table.get_by_role("checkbox", name=name, exact=True).check()


def test_each_column_is_filtered_by_itself_and_survives_back(visit, grid):
    page = visit(grid)
    table = page.locator(EVERY_CELL)
    tick(table, "normal", "standard", "Neophyte", "Giveaway")
    wanted = "difficulty == 'normal' & inventory == 'standard' & scenario != 'control'"
    assert numbers(table, "Cell") == list(results(grid).query(wanted)["cell"])
    page.goto("about:blank")
    page.go_back()
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    ticked = table.locator(":checked").count()
    assert (ticked, len(numbers(table, "Cell"))) in ((0, 24), (4, 2))


def test_difficulties_sort_by_how_hard_they_are(visit, grid):
    table = visit(grid).locator(EVERY_CELL)
    table.get_by_role("button", name="Difficulty").click()
    order = list(dict.fromkeys(column(table, "Difficulty")))
    assert order == ["easy", "normal", "hard", "professional"]


def test_print_has_the_folded_tables_and_says_what_is_filtered(visit, grid):
    page = visit(grid)
    table = page.locator(EVERY_CELL)
    tick(table, "hard")
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = false)")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert len(numbers(table, "Cell")) == 6
    assert table.get_by_text("Filtered to 6 of 24 rows. Difficulty: hard.").is_visible()
    assert not page.locator(".story").first.is_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("details[open]").count() == 0


def test_on_a_phone_a_rows_name_stays_beside_its_figures(visit, grid):
    table = visit(grid, width=390).locator(EVERY_CELL)
    row = table.locator("tbody tr").first
    rate = row.locator("td:not(.w, .joined)").first.bounding_box()
    assert rate["x"] + rate["width"] < 390
    table.locator(".scroll").evaluate("frame => frame.scrollLeft = 999")
    assert row.locator(".joined").bounding_box()["x"] > 0 and "Neophyte" in row.inner_text()


def test_a_game_takes_one_stop_of_the_tab_key(visit, story):
    game = visit(story).locator(".story").first
    assert game.locator("a").count() > 100 and game.locator("a:not([tabindex='-1'])").count() == 0


def test_a_comparison_says_its_change_and_exports_its_interval_as_numbers(visit, tmp_path):
    bot = {"buy": [{"card": "Hunting Bow", "copies": 4}, "Ammo x20"]}
    options = {"set": "Hunting Bow.cost=30", "bot": bot, "games": 300, "quiet": True}
    (row,) = balance.compare(**options, out=tmp_path).results.to_dict("records")
    page = visit(tmp_path)
    assert "Changing the cost of Hunting Bow from 100 to 30" in page.locator("h1").inner_text()
    assert "Hunting Bow bought per game goes from" in page.locator(".conclusions").inner_text()
    assert page.locator(".tiles").count() == 0
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").first.click()
    (saved,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    for end in ("low", "high"):
        assert float(saved[f"95% interval {end}"]) == round(100 * row[f"difference_{end}"], 1)
    page.locator(".conclusions").get_by_role("link", name="Hunting Bow").first.hover()
    tip = page.locator("#tip").inner_text()
    assert "With cost of Hunting Bow 100" in tip and "With cost of Hunting Bow 30" in tip
    assert "When this is used" in tip and "when used" not in tip
