"""The command as users run it, in a process of its own."""

import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import balance

ONE_CELL = ["--scenario", "neophyte", "--difficulty", "professional", "--inventory", "standard"]


@pytest.fixture(autouse=True)
def this_checkout(monkeypatch):
    """The command runs in another folder, where it could find some other installed copy."""
    monkeypatch.setenv("PYTHONPATH", str(Path(balance.__file__).parents[1]), prepend=os.pathsep)


def command(*words, cwd, python=()):
    return subprocess.run(
        [sys.executable, *python, "-m", "balance", *words],
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
    )


def imports(*words, cwd):
    log = command(*words, cwd=cwd, python=["-X", "importtime"]).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_help_and_bad_input_load_no_heavy_library(tmp_path):
    heavy = {"numba", "pandas", "matplotlib", "scipy"}
    assert imports("--help", cwd=tmp_path) & {*heavy, "numpy", "typer"} == {"typer"}
    assert not imports("sweep", "--seed", "-1", cwd=tmp_path) & heavy
    assert not imports("sweep", "--mode", "speed", "--players", "3", cwd=tmp_path) & heavy


@pytest.mark.parametrize(
    "words", ["characters --players 1", "list zz", "show zz", "replay zz", "sweep --resume zz"]
)
def test_bad_input_is_refused_before_tables_and_plots_are_loaded(words, tmp_path):
    assert not imports(*words.split(), cwd=tmp_path) & {"pandas", "matplotlib"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sweep --mansion majini-rok", "--mansion: unknown Mansion 'majini-rok'. Did you mean maj"),
        ("sweep --mansion [red]x", "'[red]x'"),
        ("sweep --games 0", "--games: '0' won't do. Give a whole number from 1"),
        ("sweep --players 9", "--players: '9' won't do. Give a whole number from 1 to 4."),
        ("sweep broken.toml", "broken.toml: not valid TOML"),
        ("sweep missing.toml", "missing.toml: cannot read"),
        ("sweep --out broken.toml/run", "--out: broken.toml is a file"),
        ("sweep --scenario all --inventory all --players all", "69,120 cells"),
        ("sweep --mode versus --difficulty hard", "--difficulty: Versus Mode has only the normal"),
        ("report .", "not a run folder"),
        ("replay nowhere", "not a run folder"),
        ("list scenaros", "Did you mean scenarios"),
        ("show hunting bo", "Did you mean Hunting Bow"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(tmp_path, words, message):
    (tmp_path / "broken.toml").write_text("mansion = [")
    done = command(*words.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert message in done.stderr.replace(f"{tmp_path}/", "")
    assert [path.name for path in tmp_path.iterdir()] == ["broken.toml"]


def test_a_dry_run_counts_the_games_and_plays_none(tmp_path):
    done = command("sweep", "--players", "2", "--players", "3", "--dry-run", cwd=tmp_path)
    assert "160 cells x 10,000 games = 1,600,000 games" in done.stdout
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return balance.sweep(
        scenario="neophyte",
        difficulty="professional",
        games=600,
        workers=1,
        no_report=True,
        out=tmp_path_factory.mktemp("run"),
    )


def test_results_depend_on_the_seed_and_not_on_the_workers(run, tmp_path):
    words = ["sweep", *ONE_CELL[:4], "--games", "600", "--no-report", "--format", "csv"]
    same = command(*words, "--workers", "2", "--out", "same", cwd=tmp_path)
    other = command(*words, "--seed", "2", cwd=tmp_path)
    expected = (run.folder / "results.csv").read_bytes()
    assert (tmp_path / "same" / "results.csv").read_bytes() == expected
    assert same.stdout.encode("utf-8-sig") == expected
    assert other.returncode == 0
    assert other.stdout != same.stdout
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(same.stdout)), run.results)


def test_every_game_ends_in_one_of_the_five_ways(run):
    rates = ["win_rate", "late_rate", "last_standing_rate", "wipe_rate", "unfinished_rate"]
    assert run.results[rates].sum(axis=1).tolist() == pytest.approx([1, 1])
    assert run.tables["lengths"].groupby("cell")["games"].sum().tolist() == [600, 600]


def test_report_draws_a_run_again(run, tmp_path):
    done = command("report", str(run.folder), "--format", "json", cwd=tmp_path)
    assert [row["inventory"] for row in json.loads(done.stdout)] == ["standard", "custom"]
    assert "model-read" in (run.folder / "report.html").read_text("utf-8")


def test_replay_tells_the_game_asked_for(run, tmp_path):
    done = command("replay", str(run.folder), "--cell", "1", "--number", "17", cwd=tmp_path)
    assert (
        done.stdout.splitlines()
        == "\n".join(balance.replay(run.folder, cell=1, number=17)).splitlines()
    )
    assert balance.replay(run.folder, cell=1, number=18) != done.stdout.splitlines()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.usefixtures("run")
def test_ctrl_c_stops_quietly_and_keeps_the_games_played(tmp_path):
    words = ["sweep", *ONE_CELL, "--games", "1000000000", "--out", "run"]
    with subprocess.Popen(
        [sys.executable, "-m", "balance", *words],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs with SIGINT ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not games_saved(tmp_path / "run"):
                time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130
    assert errors.splitlines()[-1].endswith("balance report run")
    assert "balance sweep --resume run" in errors
    assert "Traceback" not in errors
    assert "partial" in balance.open_run(tmp_path / "run").warnings[0]


def games_saved(folder):
    try:
        return balance.open_run(folder).results["games"].sum()
    except balance.InputError:
        return 0
