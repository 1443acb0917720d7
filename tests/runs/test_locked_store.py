"""A run.sqlite that a database viewer holds."""

import sqlite3
from contextlib import closing

import pytest

import balance
from balance.runs import store
from tests.coin_game import play_coins
from tests.runs.commands import resume_coins, tables_in

HOLDS = {
    "reading": "BEGIN; SELECT * FROM meta;",
    "with an unsaved edit": "BEGIN IMMEDIATE;",
    "all of it": "BEGIN EXCLUSIVE;",
}


@pytest.mark.parametrize("how", HOLDS)
def test_the_viewer_is_named_and_nothing_is_lost(tmp_path, monkeypatch, how):
    monkeypatch.setattr(store, "_SECONDS_TO_WAIT", 0)
    folder = play_coins(tmp_path / "run", games=500).folder
    with closing(sqlite3.connect(folder / store.FILENAME)) as viewer:
        viewer.executescript(HOLDS[how])
        with pytest.raises(balance.InputError, match="locked by another program") as error:
            resume_coins(folder, games=1_000)
    assert "space" not in str(error.value) and "Restore" not in str(error.value)
    resume_coins(folder, games=1_000)
    assert tables_in(folder) == tables_in(play_coins(tmp_path / "whole", games=1_000).folder)
