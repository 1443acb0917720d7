import sqlite3
import threading
import time
from contextlib import closing
from functools import partial
from unittest import mock

import pytest

import balance
from balance.core.pool import Shared
from balance.core.record import BLOCK_GAMES
from balance.inputs.errors import InputError
from balance.runs.blocks import Player, Span, play_spans
from balance.runs.folder import claim
from balance.runs.pools.backend import Threads
from tests.coin_game import CoinGame, play_coins, replay


def play_cells(game, cells, save, *, games, seed, workers):
    spans = (
        Span(n, Shared(Player(partial(game.play, odds, seed)), None), 0, games)
        for n, odds in enumerate(cells)
    )
    play_spans(spans, save, Threads(workers))


@pytest.mark.parametrize("workers", [1, 3])
def test_every_game_is_played_once_and_saved_in_order(workers):
    saved = []

    def save(block, counts):
        assert counts["totals"]["games"] == block.count
        saved.extend((block.cell, block.first + game) for game in range(block.count))

    games = 7 * BLOCK_GAMES + 1
    play_cells(CoinGame(), [0.5, 0.9], save, games=games, seed=1, workers=workers)
    assert saved == [(cell, game) for cell in (0, 1) for game in range(games)]


def test_later_cells_of_a_large_sweep_are_played_in_larger_blocks_up_to_a_limit():
    saved = []
    spans = [Span(n, Shared(Player(lambda *_: {}), None), 0, 10_000) for n in range(80)]
    play_spans(spans, lambda block, _: saved.append(block), Threads(1))
    assert sum(block.count for block in saved) == 800_000
    assert all(block.count <= max(BLOCK_GAMES, 100 * block.cell) for block in saved)
    last = [(block.first, block.count) for block in saved if block.cell == 79]
    assert last == [(first, 2_500) for first in range(0, 10_000, 2_500)]


def test_only_a_cell_s_first_block_starts_with_a_short_slice():
    sizes = []

    def play(first, count):
        sizes.append(count)
        return {}

    span = Span(0, Shared(Player(play, slice_games=7), None), 0, 3 * BLOCK_GAMES)
    with mock.patch("balance.runs.blocks._SLICE_SECONDS", 1e9):
        play_spans([span], lambda *_: None, Threads(1))
    assert sizes == [7, BLOCK_GAMES - 7, BLOCK_GAMES, BLOCK_GAMES]


def test_cells_are_prepared_only_as_work_is_needed():
    cells = iter([0.5] * 1000)

    def stop(block, counts):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_cells(CoinGame(), cells, stop, games=1, seed=1, workers=2)
    assert len(list(cells)) > 980


def test_stopping_abandons_the_block_being_played():
    playing, played = threading.Event(), []

    class Slow(CoinGame):
        def play(self, prepared, seed, first, count):
            playing.set()
            time.sleep(0.02 * count)
            played.append(count)
            return {}

    def interrupted_cells():
        yield 0.5
        playing.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_cells(Slow(), interrupted_cells(), None, games=BLOCK_GAMES, seed=1, workers=1)
    assert 0 < sum(played) < BLOCK_GAMES


def test_the_store_adds_blocks_up_to_one_long_play(tmp_path):
    run = play_coins(tmp_path, games=1234, seed=5)
    assert run.record.counts == [CoinGame().play(0.5, 5, 0, 1234)]


class Interrupted(CoinGame):
    def play(self, prepared, seed, first, count):
        if prepared == 0.2 and first == BLOCK_GAMES:
            raise KeyboardInterrupt
        return super().play(prepared, seed, first, count)


def test_an_interrupted_run_keeps_its_blocks_and_reports_as_partial(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        play_coins(tmp_path, Interrupted(), odds=[50, 20, 10], games=600)
    run = balance.render(tmp_path, no_report=True)
    assert list(run.results["games"]) == [600, BLOCK_GAMES]
    assert f"partial: it holds {600 + BLOCK_GAMES:,} of 1,800" in run.warnings[0]
    with pytest.raises(InputError, match="stopped before cell 2"):
        replay(CoinGame(), tmp_path, 2, 0)


def test_bad_content_is_refused_before_the_engine_loads(tmp_path):
    game = CoinGame()
    with pytest.raises(InputError, match="nowhere"):
        play_coins(tmp_path / "run", game, place=["home", "nowhere"], odds=[10, 20])
    assert not game.loaded
    assert not (tmp_path / "run").exists()


def test_runs_never_share_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folders = {claim(None, "run.sqlite", "sweep") for _ in range(3)}
    assert len(folders) == 3
    with pytest.raises(InputError, match="already holds files"):
        claim(folders.pop(), "run.sqlite", "sweep")


def test_replay_tells_that_very_game_or_refuses(tmp_path):
    play_coins(tmp_path, odds=[90, 5], seed=8, games=20)
    assert replay(CoinGame(), tmp_path, 1, 17) == CoinGame().replay(0.05, 8, 17)
    for game, cell, number, message in [
        (CoinGame(digest="two"), 0, 0, "another version of the engine"),
        (CoinGame(coin="Dime"), 0, 0, "have changed"),
        (CoinGame(), 2, 0, "--cell: .* 0 to 1"),
        (CoinGame(), 0, 20, "--number: .* 0 to 19"),
    ]:
        with pytest.raises(InputError, match=message):
            replay(game, tmp_path, cell, number)
        assert not game.loaded


@pytest.mark.parametrize("version", [3, 99])
def test_another_format_and_a_damaged_store_are_refused(version, tmp_path):
    play_coins(tmp_path)
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as db, db:
        db.execute("UPDATE meta SET value = ? WHERE key = 'format_version'", (version,))
    with pytest.raises(InputError, match=f"format {version}"):
        balance.open_run(tmp_path)
    (tmp_path / "run.sqlite").write_text("no database " * 100)
    with pytest.raises(InputError, match="cannot be read as a run"):
        balance.open_run(tmp_path)
