"""The buy list that sums up a learned strategy."""

import pytest

import balance
from balance.resident_evil.bots.policy.strategy import BuyLine, Strategy
from balance.resident_evil.learning.adapting import unadapted
from balance.resident_evil.learning.advice import loss_in_words
from balance.resident_evil.learning.buy_list import imitation, polished
from balance.resident_evil.learning.practice import Batch, Practice, Problem
from balance.stats.intervals import rate
from benchmarks.tables import table, win_rate
from tests.resident_evil.setups import make_setup

SETUP = make_setup()
PRACTICE, LEARNED = Practice(Problem(SETUP)), unadapted(SETUP)


def test_the_list_is_short_and_has_what_the_bot_buys_most():
    listed = {line.card for line in imitation(PRACTICE, LEARNED, 1).buy}
    bought = table(SETUP, [LEARNED] * 2, 200)["bought"]
    assert len(listed) <= 10
    assert set(sorted(bought, key=bought.get)[-3:]) <= listed <= set(bought)


def test_polishing_mends_a_list_that_is_too_eager_to_explore():
    sound = imitation(PRACTICE, LEARNED, 1)
    risk = sound.risk.model_copy(update={"progress_worth": 400, "health_worth": 16})
    rash = sound.model_copy(update={"risk": risk})
    mended = polished(PRACTICE, [rash], LEARNED, Batch(1, 0, 6_000))
    assert win_rate(SETUP, mended, 1_000).low > win_rate(SETUP, rash, 1_000).high


def test_polishing_takes_the_better_start():
    poor = Strategy(buy=(BuyLine(card="mercenaries/WE-047", copies=0),))
    sound = imitation(PRACTICE, LEARNED, 1)
    assert polished(PRACTICE, [poor, sound], LEARNED, Batch(1, 0, 200)) == sound


@pytest.mark.parametrize(("wins", "words"), [(300, "about 25 points"), (440, "little, if")])
def test_a_loss_is_named_only_if_it_is_clear(wins, words):
    assert words in loss_in_words(rate(wins, 600), rate(450, 600), 600, True)


def test_a_report_gives_the_list_as_a_file_that_plays(tmp_path):
    cell = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
    cell |= {"games": 20, "no_report": True, "quiet": True}
    (guide,) = balance.sweep(out=tmp_path / "one", **cell).record.guides
    assert "Following it loses" in guide.brief.strategies["expert"][-1]
    (file,) = guide.brief.downloads
    (tmp_path / file.filename).write_text(file.text, "utf-8")
    run = balance.sweep(bot=str(tmp_path / file.filename), out=tmp_path / "two", **cell)
    assert all(name in file.text for name in run.tables["purchases"]["name"])


def test_the_list_follows_a_house_card_to_its_new_name(tmp_path):
    for name in ("Harpoon", "Spear"):
        rules = tmp_path / f"{name}.toml"
        rules.write_text(
            f'[[card]]\nname = "{name}"\nkind = "weapon"\ncost = 40\nammo = 10\ndamage = 60'
        )
        cell = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
        options = {"games": 20, "no_report": True, "quiet": True, "out": tmp_path / name}
        (guide,) = balance.sweep(rules=rules, add_pile=name, **cell, **options).record.guides
        assert name in " ".join(guide.brief.strategies["expert"])
