"""However a run is stopped, resuming it gives what it would have given."""

import random
import signal
import sys
import time
from itertools import count

import psutil
import pytest

import balance
from balance.core.record import BLOCK_GAMES
from balance.inputs.errors import InputError
from balance.runs.blocks import Span, blocks
from balance.runs.execution import execute
from balance.runs.folder import locked
from tests.coin_game import CoinGame, plan_coin_comparison, play_coins
from tests.runs.commands import games_saved, resume_coins, start, tables_in, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
GRID = {"odds": [50, 20, 10], "games": 12_100}


class StopsAt(CoinGame):
    """As Ctrl-C would, at its nth block."""

    def __init__(self, block):
        super().__init__()
        self._block, self._blocks = block, count()

    def play(self, prepared, seed, first, count):
        if first % BLOCK_GAMES == 0 and next(self._blocks) == self._block:
            raise KeyboardInterrupt
        return super().play(prepared, seed, first, count)


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    return tables_in(play_coins(tmp_path_factory.mktemp("whole"), **GRID).folder)


@pytest.mark.parametrize("block", [0, 1, 25, 74])
def test_after_ctrl_c(tmp_path, uninterrupted, block, capsys):
    with pytest.raises(KeyboardInterrupt):
        play_coins(tmp_path, StopsAt(block), workers=1, **GRID)
    assert f"balance sweep --resume {tmp_path}" in capsys.readouterr().err
    assert not any("partial" in warning for warning in resume_coins(tmp_path).warnings)
    assert tables_in(tmp_path) == uninterrupted


@pytest.mark.parametrize("block", [2, 9, 13, 20])
def test_precision_stops_where_it_would_have(tmp_path, block):
    options = {"odds": [20, 90], "precision": 0.01, "games": None, "workers": 1}
    whole = play_coins(tmp_path / "whole", **options)
    with pytest.raises(KeyboardInterrupt):
        play_coins(tmp_path / "cut", StopsAt(block), **options)
    assert resume_coins(tmp_path / "cut").record.counts == whole.record.counts


def test_a_comparison_keeps_its_pairing(tmp_path):
    def compare(game, name):
        flags = {"odds": [20, 30], "games": 2_000, "quiet": True, "workers": 1, "adapt": True}
        return execute(plan_coin_comparison(game, flags | {"out": tmp_path / name}))

    whole = balance.render(compare(CoinGame(), "whole"), no_report=True)
    with pytest.raises(KeyboardInterrupt):
        compare(StopsAt(4), "cut")
    assert tables_in(resume_coins(tmp_path / "cut").folder) == tables_in(whole.folder)
    assert resume_coins(tmp_path / "cut", games=3_000).results["games"].sum() == 2 * 3_000


@posix_only
@pytest.mark.parametrize("backend", ["threads", "processes"])
def test_after_kills_at_random_moments(tmp_path, uninterrupted, backend):
    luck, options, orphans = random.Random(1), GRID, []
    for _ in range(4):
        before = games_saved(tmp_path)
        with start(tmp_path, backend=backend, **options) as process:
            wait_until(lambda saved=before: games_saved(tmp_path) > saved)
            time.sleep(luck.uniform(0, 0.1))
            orphans += psutil.Process(process.pid).children(recursive=True)
            process.send_signal(signal.SIGKILL)
        options = {"resume": True}
    assert any("partial" in warning for warning in balance.open_run(tmp_path).warnings)
    assert tables_in(resume_coins(tmp_path).folder) == uninterrupted
    wait_until(lambda: not any(map(_is_alive, orphans)))


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@posix_only
def test_after_a_failed_write(tmp_path, uninterrupted):
    play_coins(tmp_path, **GRID | {"games": 500})
    room = (tmp_path / "run.sqlite").stat().st_size + 8_192
    full_disk = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    with start(tmp_path, full_disk, resume=True, games=GRID["games"]) as process:
        errors = process.communicate()[1]
    assert errors.startswith("Error: cannot write")
    assert "--resume" in errors
    assert 3 * 500 < games_saved(tmp_path) < 3 * GRID["games"]
    assert tables_in(resume_coins(tmp_path).folder) == uninterrupted


def test_extending_gives_the_longer_run_and_its_command(tmp_path, uninterrupted):
    play_coins(tmp_path, **GRID | {"games": 730})
    run = resume_coins(tmp_path, games=GRID["games"])
    assert tables_in(tmp_path) == uninterrupted
    assert run.record.header.command.count("--games") == 1
    assert "--games 12100" in run.record.header.command


def test_blocks_cover_their_games_once_and_grow_with_the_run():
    found = list(blocks(Span(0, None, 730, 10**8 + 7)))
    assert [b.first + b.count for b in found] == [*(b.first for b in found[1:]), 10**8 + 7]
    assert found[0].first == 730
    assert all(b.first % BLOCK_GAMES == 0 for b in found[1:])
    assert all(b.count <= max(BLOCK_GAMES, b.first / 100) for b in found)
    assert len(found) < 2_000


def test_two_commands_at_one_folder(tmp_path, uninterrupted):
    racers = [start(tmp_path, **GRID) for _ in range(2)]
    errors = sorted(process.communicate()[1] for process in racers)
    assert errors[0] == ""
    assert "already holds files" in errors[1]
    with locked(tmp_path), pytest.raises(InputError, match="another command is playing"):
        resume_coins(tmp_path, games=20_000)
    assert tables_in(balance.render(tmp_path, no_report=True).folder) == uninterrupted


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        (CoinGame(digest="two"), {}, "another version of the engine"),
        (CoinGame(coin="Dime"), {}, "have changed"),
        (CoinGame(), {"games": 599}, "of 600, and can only grow"),
        (CoinGame(), {"seed": 2}, "remove --seed"),
        (CoinGame(), {"out": "elsewhere"}, "remove --out"),
    ],
)
def test_a_refusal_changes_nothing_and_the_run_still_reports(tmp_path, game, flags, message):
    play_coins(tmp_path)
    stored = (tmp_path / "run.sqlite").read_bytes()
    with pytest.raises(InputError, match=message):
        resume_coins(tmp_path, game, **{"games": 900} | flags)
    assert (tmp_path / "run.sqlite").read_bytes() == stored
    assert list(balance.render(tmp_path, no_report=True).results["games"]) == [600]


def test_what_is_no_run_is_refused_and_left_alone(tmp_path):
    with pytest.raises(InputError, match="not a run folder"):
        balance.sweep(resume=tmp_path / "typo")
    assert not any(tmp_path.iterdir())
    (tmp_path / "run.sqlite").touch()
    with pytest.raises(InputError, match="stopped before its run began"):
        balance.sweep(resume=tmp_path)


def test_the_real_game_extends_exactly(tmp_path):
    cell = {"scenario": "neophyte", "difficulty": "normal", "no_report": True, "quiet": True}
    whole = balance.sweep(**cell, games=640, out=tmp_path / "whole")
    balance.sweep(**cell, games=70, out=tmp_path / "short")
    extended = balance.sweep(resume=tmp_path / "short", games=640, no_report=True)
    assert tables_in(extended.folder) == tables_in(whole.folder)
