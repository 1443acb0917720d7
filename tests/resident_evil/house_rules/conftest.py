from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write():
    def write(text, name="mine.toml"):
        Path(name).write_text(text, "utf-8")
        return name

    return write
