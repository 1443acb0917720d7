"""Keeping one of two characters, and choosing the Main Character."""

from collections import Counter
from dataclasses import replace
from math import comb

import pandas as pd
import pytest

import balance
from balance.compiled.records import copy_record
from balance.resident_evil.content.setup import PlayerSetup
from balance.resident_evil.engine.queries import partner_seat
from balance.resident_evil.simulator.kernel import Task, kernel
from tests.resident_evil.setups import MERCENARIES, make_setup, prepare

LATER_IS_BETTER = {card: (rank, 0) for rank, card in enumerate(MERCENARIES)}
QUICK = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
QUICK |= {"quiet": True, "no_report": True, "workers": 1}


def deals(setup, games, ratings=LATER_IS_BETTER):
    """For each game and seat, the places in the roster of the Main Character and the Partner."""
    prepared = prepare(replace(setup, ratings=(ratings,) * len(setup.players), rotate_seats=False))
    job = copy_record(prepared.job)
    job.task = Task.DEAL

    def rank(seat):
        return MERCENARIES.index(prepared.cards[job.game.players[seat].dealt - 1].id)

    for job.first in range(games):
        kernel()(job)
        seats = range(len(setup.players))
        yield [(rank(seat), rank(partner_seat(seat)) if setup.partner else None) for seat in seats]


def test_the_better_of_two_is_kept_as_often_as_it_is_the_better_of_a_pair():
    games = 4000
    for seat in (0, 1):
        kept = Counter(deal[seat][0] for deal in deals(make_setup(), games))
        for rank in range(8):
            assert kept[rank] / games == pytest.approx(rank / comb(8, 2), abs=0.025)
        assert kept[0] == 0


def test_the_character_that_is_not_kept_leaves_the_game():
    """Four players see all eight, so the kept ones each beat a different one of the rest."""
    for deal in deals(make_setup(("expert",) * 4), 200):
        kept = sorted(main for main, _ in deal)
        dropped = sorted(set(range(8)) - set(kept))
        assert len(dropped) == 4
        assert all(winner > loser for winner, loser in zip(kept, dropped, strict=True))


def test_a_roster_too_small_for_two_each_deals_one_each():
    kept = Counter(deal[0][0] for deal in deals(make_setup(roster=MERCENARIES[:3]), 1500))
    assert [kept[rank] / 1500 for rank in range(3)] == pytest.approx([1 / 3] * 3, abs=0.04)


def test_each_takes_the_part_that_suits_the_pair_best():
    setup = make_setup(("expert",) * 4, partner=True)
    assert all(main > partner for deal in deals(setup, 50) for main, partner in deal)
    better_as_partners = {card: (rank, 2 * rank) for rank, card in enumerate(MERCENARIES)}
    dealt = deals(setup, 50, better_as_partners)
    assert all(main < partner for deal in dealt for main, partner in deal)


def test_a_named_character_stays_the_main_character():
    players = (PlayerSetup(character=MERCENARIES[0]), PlayerSetup())
    setup = replace(make_setup(partner=True), players=players)
    assert {deal[0][0] for deal in deals(setup, 50)} == {0}


def games_by_character(run):
    return run.tables["characters"].set_index("name")["games"]


def test_players_who_choose_never_keep_the_weakest_character(tmp_path):
    changes = "Hunk.health=10"
    options = QUICK | {"set": changes, "difficulty": "hard", "goal": "compete", "games": 400}
    choice = balance.sweep(**options, ruling="character-deal=choice", out=tmp_path / "choice")
    games = games_by_character(choice)
    assert "Hunk" not in games
    assert games.sum() == 800
    even = balance.sweep(**options, out=tmp_path / "even")
    assert games_by_character(even).tolist() == pytest.approx([100] * 8, abs=35)


def test_the_choice_wins_more_games_than_an_even_deal(tmp_path):
    options = QUICK | {"difficulty": "professional", "partner": "on", "games": 1500}
    results = balance.sweep(**options, ruling="character-deal=all", out=tmp_path).results
    choice, even = results.set_index("character-deal").loc[["choice", "even"]].to_dict("records")
    assert choice["win_rate_low"] > even["win_rate_high"]


def test_a_change_to_the_market_changes_nobodys_choice(tmp_path):
    run = balance.sweep(
        **QUICK, bot="novice", set="Hunting Bow.cost=10,110", games=200, out=tmp_path
    )
    cheap, dear = (rows for _, rows in run.tables["characters"].groupby("cell"))
    pd.testing.assert_series_equal(
        *(rows.set_index("name")["games"].sort_index() for rows in (cheap, dear))
    )


@pytest.mark.parametrize(
    ("options", "deal"),
    [
        ({}, "choice"),
        ({"character": "Hunk"}, "even"),
        ({"set": "Hunk.health=printed,10"}, "even"),
        ({"set": "Hunting Bow.cost=10"}, "choice"),
        ({"seat": [{"bot": "expert"}, {"character": "Hunk"}]}, "even"),
        ({"character": "Hunk", "ruling": "character-deal=choice"}, "choice"),
    ],
)
def test_a_character_that_is_named_or_changed_is_measured_in_an_even_deal(options, deal):
    plan = balance.sweep(**QUICK, **options, dry_run=True)
    assert {cell.axes["character-deal"] for cell in plan.grid.cells} == {deal}


def test_tune_sees_what_a_weak_character_costs_the_table(tmp_path):
    found = balance.tune(
        **QUICK, set="Hunk.health=10..90:80", target="win_rate=0.6", games=200, out=tmp_path
    )
    assert set(found.run.results["character-deal"]) == {"even"}


RENAMED = """
[[card]]
id = "mercenaries/WE-043"
name = "Peacemaker"
"""
SHERIFF = """
[[card]]
name = "Sheriff"
kind = "character"
health = 40
levels = [{ decorations = 0, effect = 'always: weapon_damage(5, "Peacemaker")' }]
"""


@pytest.mark.parametrize("deal", [None, "character-deal=choice"])
def test_a_new_character_may_name_a_renamed_card_and_by_default_is_played(deal, tmp_path):
    (tmp_path / "rules.toml").write_text(RENAMED + SHERIFF)
    options = {"rules": tmp_path / "rules.toml", "roster": "mercenaries,house", "ruling": deal}
    games = games_by_character(balance.sweep(**QUICK, **options, games=100, out=tmp_path / "run"))
    assert games.sum() == 200
    assert deal or "Sheriff" in games


@pytest.mark.parametrize(("deal", "judged"), [("choice", False), ("even", True)])
def test_a_page_calls_characters_fair_or_unfair_only_after_an_even_deal(deal, judged, tmp_path):
    options = QUICK | {"goal": "compete", "bot": "novice", "games": 100, "no_report": False}
    balance.sweep(**options, ruling=f"character-deal={deal}", out=tmp_path)
    assert ("Character (observed)" in (tmp_path / "report.html").read_text("utf-8")) == judged
