"""Printed commands, pasted into each shell that this machine has."""

import json
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import balance
from balance.inputs.shell import command_of, requoted, words_of
from tests.coin_game import play_coins
from tests.runs.commands import resume_coins

FOR_ALL = [
    "--set", "Red Executioner.health=60..120", "a,b", "1,000", "007", "1kb", "-0.5", "-a.b",
    "Wesker's Secret", "Licker β", "R&D (new) <1> | ^2; #3", "@home", "~", "*.toml", "{a,b}",
    "60%", "Aaahh!", "dragon+ratz", r"C:\My runs\new", r"reports\run",
]  # fmt: skip
NETWORK_PATH = r"\\host\c$\run"
NOT_FOR_CMD = ["$5 bill", "$(ls)", "`ls`", "a!b", "\u201cIt\u201d"]
ONLY_FOR_SH = ['"I Have This..."', "it's $5", "a\\\\b", "end\\", ""]
SHELLS = {
    "sh": (["-c"], FOR_ALL + NOT_FOR_CMD + ONLY_FOR_SH),
    "pwsh": (["-NoProfile", "-Command"], [*FOR_ALL, *NOT_FOR_CMD, NETWORK_PATH]),
}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_hands_on_the_same_words(tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    flags, words = SHELLS[shell]
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = "& " * (shell == "pwsh") + command_of([sys.executable, "echo.py", *words])
    assert json.loads(subprocess.check_output([shell, *flags, line], cwd=tmp_path)) == words


@pytest.mark.parametrize("word", [*FOR_ALL, NETWORK_PATH])
def test_cmd_gets_double_quotes_around_all_that_it_would_act_on(word):
    is_plain = not set(word) & set(" &|<>^()")
    assert command_of([word]) in ([f'"{word}"', word] if is_plain else [f'"{word}"'])


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.text("ab β-,'\"\\$!`\n", max_size=6), max_size=4))
def test_commands_are_read_back_whichever_way_they_were_stored(words):
    assert words_of(command_of(words)) == words_of(shlex.join(words)) == words
    assert requoted(shlex.join(words)) == requoted(command_of(words)) == command_of(words)


def test_a_stored_command_in_single_quotes_is_shown_and_extended_in_double_ones(tmp_path):
    run = play_coins(tmp_path, place="Wesker's lab", games=500)
    assert '--place "Wesker\'s lab"' in run.record.header.command
    old = shlex.join(
        ["balance", "sweep", r"sims\a.toml", "--games", "500", "--place", "Wesker's lab"]
    )
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as db, db:
        db.execute("UPDATE meta SET value = ? WHERE key = 'command'", (json.dumps(old),))
    new = 'balance sweep "sims\\a.toml" --games {} --place "Wesker\'s lab"'
    assert balance.open_run(tmp_path).record.header.command == new.format(500)
    assert resume_coins(tmp_path, games=600).record.header.command == new.format(600)
