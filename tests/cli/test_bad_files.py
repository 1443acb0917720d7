"""Files that cannot be read or written, through every command that takes one."""

import errno
import os
from pathlib import Path

import pytest

import balance
from balance.inputs.errors import InputError

READERS = {
    "study": lambda path: balance.sweep(path, dry_run=True),
    "strategy": lambda path: balance.sweep(bot=path, dry_run=True),
    "house rules": balance.check,
    "quest": lambda path: balance.sweep(game="zombicide", quest=path, dry_run=True),
}
TUNE = {"set": "Hunting Bow.cost=60..80", "target": "win_rate=0.5"}
WRITERS = {
    "sweep": lambda name: balance.sweep(out=name),
    "compare": lambda name: balance.compare(out=name, difficulty="easy,hard"),
    "ladder": lambda name: balance.ladder(out=name),
    "cards": lambda name: balance.cards(out=name),
    "price": lambda name: balance.price("Hunting Bow", out=name),
    "characters": lambda name: balance.characters(out=name),
    "tune": lambda name: balance.tune(out=name, **TUNE),
    "tune --save": lambda name: balance.tune(save=f"{name}.toml", **TUNE),
    "evolve": lambda name: balance.evolve(out=f"{name}.toml"),
    "export": lambda name: balance.export(f"{name}.csv"),
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = " + "[" * 600 + "]" * 600, "nest over 20 deep"),
        ("a = " + "[" * 21 + "]" * 21, "nest over 20 deep"),
        ("a = " + "{ a = " * 600 + "1" + " }" * 600, "nest over 20 deep"),
        ("set" + ".a" * 2000 + " = 1", "nest over 20 deep"),
        ("games = " + "9" * 5000, "over 30 digits"),
        ("games = 0x" + "f" * 5000, "over 30 digits"),
        ("games = 10.000", "Write 10 or 10000"),
        ('risk.fall_cost = "1.000"', "Write 1 or 1000"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda text: text[:12],
)
def test_a_file_past_a_limit_is_told_the_limit(reader, text, message):
    Path("mine.toml").write_text(text)
    with pytest.raises(InputError, match=rf"mine\.toml: .*{message}"):
        READERS[reader]("mine.toml")


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("name", ["n" * 300, "new/" + "n" * 300], ids=["here", "in a new folder"])
def test_too_long_a_name_is_refused_before_anything_is_made(writer, name):
    with pytest.raises(InputError, match="Give a shorter name"):
        WRITERS[writer](name)
    assert not os.listdir()


def test_too_long_a_path_for_a_run_is_refused():
    with pytest.raises(InputError, match="over 480 bytes"):
        balance.sweep(out="/".join(["n" * 200] * 3))


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("cards.csv", balance.export),
        ("cards.xlsx", balance.export),
        ("mine.toml", lambda out: balance.evolve(out=out, budget=1000, games=10, workers=1)),
    ],
)
def test_a_failed_write_leaves_nothing_and_can_be_tried_again(monkeypatch, name, write):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="Make room"):
        patch.setattr(os, "fsync", full_disk)
        write(name)
    assert not os.listdir()
    write(name)
    assert os.listdir() == [name]
