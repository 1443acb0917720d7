"""Whole games: their invariants, their counts and their narration."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from balance.compiled.records import copy_record
from balance.core.cells import add_counts
from balance.resident_evil.content.catalog import load_catalog, speed_cards
from balance.resident_evil.speed import simulate
from balance.resident_evil.speed.setup import BOTS
from balance.resident_evil.speed.simulate import Task, read_counts, run
from balance.resident_evil.speed.state import (
    LEAST_REACTION,
    MAX_MOVES,
    MOST_REACTION,
    Action,
    Ending,
)
from tests.resident_evil.speed.position import cards_in, dealt, perform, prepared

GAMES = 4000
# Four standard errors of a share.
NOISE = 4 * 0.5 / GAMES**0.5


def share(counts, table="player_share"):
    return counts[table]["1"] / 12 / counts["totals"]["games"]


def changed(kind, **fields):
    catalog = load_catalog()
    cards = {
        card.id: card.model_copy(update=fields) if card.kind == kind else card
        for card in catalog.cards.values()
    }
    return replace(catalog, cards=cards)


def assert_sound(game):
    infected = [pile for m in game.mansions for pile in (m.face_down, m.face_up)]
    infected += [player.defeated for player in game.players]
    assert sorted(card for pile in infected for card in cards_in(pile)) == list(range(20))
    for player in game.players:
        piles = player.hand, player.inventory, player.discard
        assert sorted(card for pile in piles for card in cards_in(pile)) == list(range(20))
        assert player.hand.count == min(5, player.hand.count + player.inventory.count)
    for mansion in game.mansions:
        assert mansion.face_up.count or not (game.started and mansion.face_down.count)
    assert not game.illegal


def test_the_bounds_checks_are_on():
    job = dealt(prepared())
    job.seat = 2
    with pytest.raises(IndexError):
        perform(job, Task.BEGIN)


@pytest.mark.parametrize("rival", BOTS)
def test_random_play_keeps_every_card_in_one_place_and_ends(rival):
    ready = prepared(("random", rival))
    for number in range(15):
        job = dealt(ready, number)
        for _ in range(MAX_MOVES):
            before = job.game.time
            perform(job, Task.STEP)
            assert_sound(job.game)
            assert job.game.time >= before
            if job.game.ending != Ending.NOT_YET:
                break
        assert job.game.ending != Ending.NOT_YET


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("reactions", [(LEAST_REACTION, MOST_REACTION), (MOST_REACTION,) * 2])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("weapon", {}),
        ("weapon", {"ammo": 9999}),
        ("weapon", {"ammo": 0, "damage": 0}),
        ("infected", {"health": 0}),
        ("infected", {"health": 9999}),
    ],
)
def test_extreme_set_ups_stay_legal_and_in_bounds(bot, reactions, kind, fields):
    job = copy_record(prepared((bot, "random"), reactions, catalog=changed(kind, **fields)).job)
    job.count, job.game.log.on = 100, True
    perform(job, Task.PLAY_GAMES)
    assert_sound(job.game)
    assert read_counts(job.tally)["totals"]["games"] == 100


@pytest.mark.parametrize("bot", BOTS)
def test_games_come_out_the_same_uncompiled(bot):
    ready = prepared((bot, "novice"))
    job = copy_record(ready.job)
    job.seed, job.count = 7, 1
    # The random streams wrap around on purpose.
    with np.errstate(over="ignore"):
        run(job)
    assert read_counts(job.tally) == ready.play(7, 0, 1)


def test_an_illegal_choice_stops_the_run(monkeypatch):
    def fire_nothing(game, seat):
        game.players[seat].move.action = Action.KILL

    monkeypatch.setattr(simulate, "choose", fire_nothing)
    monkeypatch.setattr(simulate, "kernel", lambda: run)
    with np.errstate(over="ignore"), pytest.raises(RuntimeError, match="game 3 of seed 7"):
        prepared().play(7, 3, 10)


def test_counts_depend_on_the_seed_but_not_on_batches_or_threads():
    ready, total = prepared(("expert", "random")), {}
    batches = [(200, 100), (0, 1), (1, 66), (67, 133)]
    with ThreadPoolExecutor(4) as pool:
        for counts in pool.map(lambda batch: ready.play(5, *batch), batches):
            add_counts(total, counts)
    assert total == ready.play(5, 0, 300) != ready.play(6, 0, 300)


@pytest.mark.parametrize("bot", BOTS)
def test_equal_players_share_the_wins_evenly(bot):
    # The least reaction time makes the most exact ties.
    counts = prepared((bot, bot), (LEAST_REACTION,) * 2, rotate_seats=False).play(1, 0, GAMES)
    assert share(counts, "seat_share") == pytest.approx(0.5, abs=NOISE)
    assert counts["seat_share"] == counts["player_share"]


@pytest.mark.parametrize("bot", BOTS)
def test_the_quicker_player_wins_more_from_either_seat(bot):
    counts = prepared((bot, bot), (800, 1200)).play(1, 0, GAMES)
    assert share(counts) > 0.5 + NOISE
    assert share(counts, "seat_share") == pytest.approx(0.5, abs=NOISE)


def test_the_bots_rank_as_named():
    assert share(prepared(("expert", "novice")).play(1, 0, GAMES)) > 0.65 + NOISE
    assert share(prepared(("novice", "random")).play(1, 0, GAMES)) > 0.5 + NOISE


def test_experts_finish_their_games():
    assert prepared(("expert", "expert")).play(1, 0, GAMES)["totals"]["capped"] < GAMES / 100


def test_capped_games_are_counted_and_won_by_nobody():
    # A shot takes over 330 Reload Counters, and each player gets about 200 moves.
    ready = prepared(("novice", "novice"), catalog=changed("weapon", ammo=9999))
    counts = ready.play(1, 0, 20)
    assert counts["ending"] == {"decided": 0, "unfinished": 20}
    assert counts["totals"]["capped"] == sum(counts["length/unfinished"].values()) == 20
    assert counts["player_share"] == counts["seat_share"] == {"1": 0, "2": 0}
    assert "cap of 400 moves" in ready.replay(1, 0)[-3]


def counts_from_story(lines, number):
    """Scores the game afresh, from the moves that the narration tells."""
    scores, unplayed, tally = Counter(), {"1": 20, "2": 20}, Counter()
    times = [float(time) for time in re.findall(r"^ *([\d.]+) s ", "\n".join(lines), re.M)]
    assert times == sorted(times)
    for seat, verb, rest in re.findall(r" s  P(\d) (takes a \w+|\w+)(.*)", "\n".join(lines)):
        tally[verb] += 1
        if verb == "plays":
            unplayed[seat] -= len(rest.split(", "))
        elif verb == "defeats":
            scores[seat] += int(rest.split()[-2]) // 10
        elif verb == "takes a Reload":
            scores[seat] -= 1
        elif verb == "takes a mulligan":
            unplayed[seat] = 20
    first, second = (scores[seat] - unplayed[seat] for seat in "12")
    won = 6 if first == second else 12 * (first > second)
    order = "21" if number % 2 else "12"
    kills, reloads, mulligans = tally["defeats"], tally["takes a Reload"], tally["takes a mulligan"]
    sums = {"rounds": int(times[-1]), "winning_score": max(first, second), "reloads": reloads}
    tables = {
        "seat_share": {"1": won, "2": 12 - won},
        "player_share": dict(zip(order, (won, 12 - won), strict=True)),
        "player_score": dict(zip(order, (first, second), strict=True)),
    }
    return {
        "totals": {
            **{"games": 1, "capped": 0, "kills": kills, "mulligans": mulligans},
            **{"turns": kills + reloads + mulligans, **sums},
            **{f"{name}_squared": value**2 for name, value in sums.items()},
        },
        "ending": {"decided": 1, "unfinished": 0},
        "length/decided": {str(sums["rounds"]): 1},
        "length/unfinished": {},
        "result/win": {str(sums["rounds"]): 1} if tables["player_share"]["1"] else {},
        "result/loss": {} if tables["player_share"]["1"] else {str(sums["rounds"]): 1},
        **tables,
        **{f"{name}_squared": {k: v**2 for k, v in t.items()} for name, t in tables.items()},
    }


def test_a_replay_tells_the_game_that_was_counted():
    ready = prepared(("expert", "random"), (900, 1100))
    for number in range(30):
        story = ready.replay(3, number)
        summary, lines = story[:3], story[4:]
        assert summary == lines[-3:]
        assert counts_from_story(lines, number) == ready.play(3, number, 1)
        assert lines[number % 2].endswith("is the expert bot, with a mean reaction time of 900 ms.")


def test_the_description_is_json_and_names_every_card():
    described = prepared(catalog=changed("infected", health=15)).content()
    assert json.loads(json.dumps(described)) == described
    assert list(described["names"]) == speed_cards()
    assert described["names"]["mercenaries/MA-087"] == "Venomous Snake"
    assert {card["health"] for card in described["cards"] if card["kind"] == "infected"} == {15}
