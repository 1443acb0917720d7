"""Every legal kind of game, played on the real engines and read as a user would."""

import pytest

import balance
from tests.report.test_outputs import in_terminal

ENDINGS = ["win", "late", "decided", "last_standing", "wipe", "unfinished"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return balance.sweep(
        **dict.fromkeys(("mode", "players", "teams", "skills", "partner"), "all"),
        mansion="outbreak",
        scenario="neophyte",
        difficulty="normal",
        inventory="custom",
        games=12,
        no_report=True,
        out=tmp_path_factory.mktemp("run"),
    )


def test_every_game_ends_in_one_way(run):
    rates = run.results[[f"{ending}_rate" for ending in ENDINGS]].sum(axis=1)
    assert rates.tolist() == pytest.approx([1] * 55)


def test_every_count_that_a_figure_needs_comes_from_an_engine(run):
    """A count that is missing reads as 0, so a misspelt name would go unnoticed."""
    counted = {
        name
        for counts in run.record.counts
        for table, labels in counts.items()
        for name in (table, f"{table}:*", *(f"{table}:{label}" for label in labels))
    }
    needed = {
        name
        for card in (cell.scorecard for cell in run.record.cells)
        for figure in (*card.figures, *(f for table in card.tables for f in table.figures))
        for name in (*figure.total, figure.over, figure.squares, figure.over_squares, figure.cross)
    }
    assert needed - counted == {""}


def test_seats_and_teams_share_the_same_wins(run):
    seats, teams = (run.tables[name].groupby("cell")["share"].sum() for name in ("seats", "teams"))
    assert teams.tolist() == pytest.approx(seats[teams.index].tolist())


def test_the_terminal_has_each_modes_figures(run):
    shown = in_terminal(run, width=200)
    for text in ("Team win shares", "combo", "turned %", "attacks", "lost %", "Skill", "a model"):
        assert text in shown


def test_each_mode_replays_a_game_of_its_own(run):
    cells = run.results.groupby("mode")["cell"].last()
    stories = {tuple(balance.replay(run.folder, cell=int(cell), number=3)) for cell in cells}
    assert len(stories) == 5
    assert all(len(story) > 10 for story in stories)
