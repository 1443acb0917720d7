"""Matchups, from made-up counts."""

import pytest

from balance.commands.characters.result import matchups
from balance.core.scorecard import Figure
from balance.stats.intervals import share

SHARE = Figure("share", "share", ("won:*",), "held:*", per=12, squares="squares:*")


def dealt(**rivals):
    """Each rival's wins, ties and losses."""
    return {
        "held": {card: sum(games) for card, games in rivals.items()},
        "won": {card: 12 * wins + 6 * ties for card, (wins, ties, _) in rivals.items()},
        "squares": {card: 144 * wins + 36 * ties for card, (wins, ties, _) in rivals.items()},
    }


SEATED = {"a": dealt(a=(50, 0, 50), b=(20, 10, 70), c=(5, 0, 5)), "b": dealt(a=(60, 20, 20))}


def test_two_players_pool_the_games_of_both():
    rows = matchups(SEATED, SHARE, players=2).set_index(["card", "rival_card"])
    assert list(rows.index) == [("a", "b"), ("a", "c"), ("b", "a")]
    expected = share(12 * 130 + 6 * 30, 144 * 130 + 36 * 30, 200, 12)
    assert list(rows.loc["a", "b"]) == pytest.approx([200, *expected], abs=1e-6)
    assert rows.loc[("b", "a"), "share"] == pytest.approx(1 - expected.value)


def test_more_players_count_only_the_one_who_was_dealt():
    rows = matchups(SEATED, SHARE, players=3).set_index(["card", "rival_card"])
    assert rows["share"].to_dict() == {("a", "b"): 0.7, ("b", "a"): 0.25, ("c", "a"): 0.5}
