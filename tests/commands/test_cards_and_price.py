"""`cards` and `price`: what they refuse, what they plan, and one tiny run of each."""

from dataclasses import replace

import pytest

import balance
from balance.commands.runs import findings_of
from balance.inputs.errors import InputError
from balance.resident_evil.compiler.contents import starting_cards
from benchmarks.tables import table
from tests.resident_evil.setups import stored_cells

RIFLE, RIFLE_ID = "Custom Bolt-Action Rifle", "mercenaries/WE-047"
TINY = {"games": 20, "budget": 200, "workers": 1, "quiet": True}
STALL = '[[scenario]]\nslug = "stall"\nbasics = "mercenaries"\npiles = [["Tear Gas"]]\n'


@pytest.fixture
def stall(tmp_path):
    (tmp_path / "stall.toml").write_text(STALL)
    return TINY | {"rules": tmp_path / "stall.toml", "scenario": "stall", "out": tmp_path / "run"}


def buys(cell, strategy):
    """What a strategy buys at a table of its like."""
    return table(cell.setup.resolved(), [strategy] * 2, 30)["bought"].keys()


@pytest.mark.parametrize(
    ("card", "options", "words"),
    [
        (RIFLE, {"difficulty": "easy,hard"}, "--difficulty: .* one set-up"),
        (RIFLE, {"players": 1}, "--players"),
        (RIFLE, {"mode": "speed"}, "no market"),
        (RIFLE, {"mode": "mercenary", "teams": "2v2"}, "--teams"),
        (RIFLE, {"bot": "novice"}, "--bot: cards are measured by experts"),
        (RIFLE, {"searches": 4}, "--searches"),
        (RIFLE, {"costs": "60..20"}, "--costs"),
        (RIFLE, {"costs": "5..25"}, "--costs"),
        (RIFLE, {"costs": "0..9000"}, "--costs"),
        ("Huntin Bow", {}, "Did you mean Hunting Bow"),
        ("Red Executioner", {}, "of kind infected"),
        ("Gatling Gun", {}, "doesn't sell Gatling Gun.*--add-pile"),
    ],
)
def test_bad_input_is_refused_before_playing(card, options, words):
    with pytest.raises(InputError, match=words):
        balance.price(card, dry_run=True, **options)


def test_costs_may_have_a_step():
    contrasts = balance.price(RIFLE, costs="30..90:30", dry_run=True).experiment.contrasts
    assert [each.labels["cost"] for each in contrasts if each.baseline == 0] == ["30", "60", "90"]


def test_several_cards_are_each_measured_as_they_would_be_alone(stall):
    options = stall | {"costs": "30..70:40", "no_report": True}
    alone = balance.price("Tear Gas", dry_run=True, **options)
    planned = balance.price("Tear Gas,First Aid Spray", dry_run=True, **options)
    setups = [cell.setup.buy_limits for cell in planned.grid.cells]
    assert setups[: len(alone.grid.cells)] == [cell.setup.buy_limits for cell in alone.grid.cells]
    both = balance.price("Tear Gas,First Aid Spray", **options)
    assert list(both.results["name"]) == ["Tear Gas"] * 2 + ["First Aid Spray"] * 2
    assert list(both.cards["Tear Gas"].results["cost"]) == [30, 70]
    assert sum("now costs" in text for text in findings_of(both.run).conclusions) == 2
    with pytest.raises(InputError, match=r"\.cards\['Tear Gas'\]"):
        assert both.fair_range


def test_the_current_cost_enters_no_game_of_a_pricing():
    cheap, expensive = (
        balance.price(RIFLE, set=f"{RIFLE}.cost={cost}", dry_run=True) for cost in (20, 200)
    )
    assert cheap.grid.cells == expensive.grid.cells
    assert cheap.experiment.contrasts == expensive.experiment.contrasts


def test_only_player_1_gets_the_free_copy():
    cells = balance.cards(dry_run=True).grid.cells
    setup = next(cell for cell in cells if cell.axes["trial"] == f"free {RIFLE}").setup.resolved()
    ours, theirs = (starting_cards(setup, player, None) for player in setup.players)
    assert ours - theirs == {RIFLE_ID: 1}


def test_cards(stall):
    found = balance.cards(skills="on", **stall)
    cells = stored_cells(found.run)
    for cell in cells:
        ours, theirs = cell.setup.strategies
        assert cell.setup.buy_limits.barred not in buys(cell, ours)
        assert theirs == cells[cell.axes["search"] - 1].setup.strategies[1]
    assert len(found.results) == 7
    assert found.results["observed_mean_round_bought"].dropna().between(1, 200).all()
    assert found.killers["part_of_falls"].sum() == pytest.approx(1)
    assert len(found.skills) > 1 and found.skills["share"].is_monotonic_decreasing
    again = findings_of(balance.open_run(stall["out"]))
    assert again.csv_files["cards"].equals(found.results)
    assert "observed, not by experiment" in again.tables[-1].title
    assert (stall["out"] / "cards.png").exists()
    widths = found.run.differences.eval("difference_high - difference_low")
    warning = f"a difference's interval is up to {100 * widths.max():.0f} points wide"
    assert warning in " ".join(found.run.warnings)
    assert "With trial baseline" not in (stall["out"] / "report.html").read_text("utf-8")
    record = found.run.record
    baseline = [counts if cell < 5 else {} for cell, counts in enumerate(record.counts)]
    (summary,) = findings_of(
        replace(found.run, record=replace(record, counts=baseline))
    ).summaries()
    assert summary.statements == []


def test_price(stall):
    found = balance.price("Tear Gas", costs="0..10", **stall)
    card = found.results["card"][0]
    for cell in stored_cells(found.run):
        ours, theirs = cell.setup.strategies
        assert card not in buys(cell, theirs)
        assert (card in buys(cell, ours)) == bool(cell.setup.buy_limits.allowed)
    assert list(found.results["cost"]) == [0, 10] and found.peers.empty
    assert "now costs 70" in findings_of(balance.open_run(stall["out"])).conclusions[0]
    assert (stall["out"] / "prices.png").exists()
