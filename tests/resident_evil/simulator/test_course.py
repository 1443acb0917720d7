"""The counts of a game's course, against its narration."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.setups import make_setup, prepare, replay

SEED, GAMES = 4, 25


@pytest.fixture(scope="module")
def games():
    prepared = prepare(replace(make_setup(bots=("novice", "novice")), rotate_seats=False))
    return [(play(prepared, SEED, n, 1), replay(prepared, SEED, n)) for n in range(GAMES)]


def events(story, pattern):
    """Each match, with its round and the player whose turn it was."""
    for line in story:
        if turn := re.match(r"Round (\d+)\W+P(\d)", line):
            number, player = map(int, turn.groups())
        if found := re.search(pattern, line):
            yield number, player, found


def by_round(story, pattern, closed):
    sums = Counter()
    for number, _, found in events(story, pattern):
        sums[str(number)] += int(found[1]) * (str(number) in closed)
    return +sums


def leaders(story, counts):
    """After each round, with None for a tie. The next round's headings give the scores."""
    starts = {(n, seat): int(found[1]) for n, seat, found in events(story, r"decorations (\d+)\)")}
    for number in range(2, counts["totals"]["rounds"] + 2):
        first, second = (
            starts.get((number, seat), counts["player_score"].get(str(seat), 0)) for seat in (1, 2)
        )
        yield None if first == second else 1 + (second > first)


def test_gold_and_damage_by_round(games):
    for counts, story in games:
        closed = counts["round_games"]
        assert len(closed) == min(40, counts["totals"]["rounds"] - 1)
        assert counts["round_damage"] == by_round(story, r"deals (\d+) damage against", closed)
        for number, gold in by_round(story, r"buys .* of (\d+) gold", closed).items():
            assert counts["round_gold"][number] >= gold
        # Two first hands of a standard inventory: all ten cards, which make 70 gold.
        assert counts["round_gold"]["1"] + counts["round_gold"]["2"] == 2 * 70


def test_lead_changes_and_the_halfway_leader(games):
    for counts, story in games:
        totals = counts["totals"]
        ahead = list(leaders(story, counts))
        assert totals["lead_changes"] == sum(a != b for a, b in pairwise(filter(None, ahead)))
        halfway = ahead[totals["rounds"] // 2 - 1]
        assert totals["halfway_share"] == counts["seat_share"].get(str(halfway), 0)
    assert any(counts["totals"]["lead_changes"] for counts, _ in games)


def test_the_margin_and_the_first_player_out(games):
    for counts, story in games:
        totals = counts["totals"]
        assert totals["margin"] == 2 * totals["winning_score"] - sum(
            counts["player_score"].values()
        )
        outs = [number for number, *_ in events(story, "is permanently defeated")]
        assert totals["first_out"] == min(outs, default=0)
    assert any(counts["totals"]["first_out"] for counts, _ in games)


def test_the_counts_of_cards_keep_each_games_square():
    prepared = prepare(make_setup(difficulty="hard"))
    games, together = [play(prepared, 3, n, 1) for n in range(12)], play(prepared, 3, 0, 12)
    for table in ("bought", "used", "felled_by"):
        assert together[table]
        assert together[f"{table}_squared"] == {
            card: sum(game[table].get(card, 0) ** 2 for game in games) for card in together[table]
        }
