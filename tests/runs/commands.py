"""Runs of the coin game in processes of their own, which tests may stop or kill."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import balance
from balance.runs.resuming import resume
from tests.coin_game import CoinGame, CoinOptions, play_coins

ROOT = Path(__file__).parents[2]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}


class SlowCoins(CoinGame):
    """A block takes long enough for a test to step in."""

    def play(self, prepared, seed, first, count):
        time.sleep(count * 1e-4)
        return super().play(prepared, seed, first, count)


def resume_coins(folder, game=None, **flags):
    resume(game or CoinGame(), folder, CoinOptions.parse({"quiet": True} | flags))
    return balance.render(folder, no_report=True)


def start(folder, before="pass", **options):
    """It plays a new run, or resumes the one in the folder. `before` is a line of Python."""
    script = f"{before}; from tests.runs.commands import main; main()"
    command = [sys.executable, "-c", script, str(folder), json.dumps(options)]
    return subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True)


def main():
    folder, options = Path(sys.argv[1]), json.loads(sys.argv[2])
    try:
        if options.pop("resume", False):
            resume_coins(folder, SlowCoins(), **options)
        else:
            play_coins(folder, SlowCoins(), **options)
    except balance.InputError as error:
        sys.exit(f"Error: {error}")


def games_saved(folder):
    try:
        return sum(balance.open_run(folder).record.games_played)
    except balance.InputError:
        return 0


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found


def tables_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.csv")}
