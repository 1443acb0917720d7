"""When a kernel is compiled again, and when it is not."""

import os
import subprocess
import sys

import pytest

from balance.compiled import kernel
from balance.compiled.kernel import digest_of
from tests.compiled.toy import Toy
from tests.runs.commands import ROOT


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BALANCE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def toy(tmp_path, monkeypatch, cache):
    # Python's own cache would miss an edit of the same length within the same second.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return Toy(tmp_path / "toy")


def test_a_warm_cache_does_not_compile(toy):
    assert [toy.run().values[0], toy.run().values[0]] == [11, 11]
    assert toy.compiles == 1


@pytest.mark.parametrize(
    ("name", "old", "new", "result"),
    [("entry.py", "10 +", "20 +", 21), ("part.py", "return 1", "return 2", 12)],
)
def test_editing_any_source_recompiles(toy, name, old, new, result):
    toy.run()
    before = digest_of(toy.sources)
    toy.edit(name, old, new)
    assert digest_of(toy.sources) != before
    assert toy.run().values[0] == result
    assert toy.compiles == 2


def test_editing_the_compiler_changes_every_digest(toy, monkeypatch):
    monkeypatch.setattr(kernel, "__file__", str(toy.folder / "kernel.py"))
    before = digest_of([])
    toy.edit("part.py", "return 1", "return 2")
    assert digest_of([]) != before


def test_the_digest_ignores_line_endings_and_the_order_of_sources(toy):
    before = digest_of(toy.sources)
    for path in toy.sources:
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode())
    assert digest_of(reversed(toy.sources)) == before


def test_checked_and_unchecked_builds_are_cached_apart(toy):
    for _ in range(2):
        # One past the end is still inside the record, so the unchecked write does no harm.
        assert toy.run(slot=4).beyond == 11
        with pytest.raises(IndexError):
            toy.run(slot=4, check_bounds=True)
    assert toy.compiles == 2


def test_bounds_checks_allow_exactly_the_array(toy):
    assert toy.run(slot=0, check_bounds=True).values.tolist() == [11, 0, 0, 0]
    assert toy.run(slot=3, check_bounds=True).values.tolist() == [0, 0, 0, 11]
    for slot in (-1, 4, 2**40):
        with pytest.raises(IndexError):
            toy.run(slot, check_bounds=True)


DAMAGE = {
    "emptied": lambda saved: b"",
    "cut short": lambda saved: saved[: len(saved) // 2],
    "one bit flipped": lambda saved: saved[:-99] + bytes([saved[-99] ^ 1]) + saved[-98:],
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_cache_costs_one_compile(toy, cache, how):
    toy.run()
    [path] = cache.glob("*.kernel")
    path.write_bytes(DAMAGE[how](path.read_bytes()))
    assert [toy.run().values[0], toy.run().values[0]] == [11, 11]
    assert toy.compiles == 2


def test_an_unwritable_cache_costs_a_compile_each_run(toy, cache):
    # Permissions would not stop root; a file where the folder should be stops anyone.
    cache.write_text("in the way")
    assert [toy.run().values[0], toy.run().values[0]] == [11, 11]
    assert toy.compiles == 2


# Each run waits until all have found the cache empty, and prints its result and its builds.
_FIRST_RUN = """
import pathlib, sys
from balance.compiled import linker
from tests.compiled.toy import Toy
from tests.runs.commands import wait_until

toy, builds, link = Toy(pathlib.Path(sys.argv[1])), [], linker.link
linker.link = lambda *given: builds.append(1) or link(*given)

def meet():
    (toy.folder / "ready").touch()
    wait_until(lambda: len(list(toy.folder.parent.glob("*/ready"))) >= int(sys.argv[2]))

toy._count_compile = meet
print(toy.run().values[0], len(builds))
"""


def _start(folder, together=1, **settings):
    words = [sys.executable, "-c", _FIRST_RUN, folder, str(together)]
    environment = os.environ | settings
    return subprocess.Popen(words, stdout=subprocess.PIPE, cwd=ROOT, env=environment, text=True)


def test_three_first_runs_at_once_compile_once(tmp_path, cache):
    runs = [_start(tmp_path / name, together=3) for name in "abc"]
    assert sorted(run.communicate()[0].strip() for run in runs) == ["11 0", "11 0", "11 1"]


@pytest.mark.parametrize(
    ("setting", "value", "builds"),
    [("NUMBA_OPT", "0", 1), ("NUMBA_DEBUGINFO", "1", 1), ("NUMBA_NUM_THREADS", "7", 0)],
)
def test_a_setting_that_changes_the_machine_code_has_a_build_of_its_own(
    tmp_path, toy, setting, value, builds
):
    toy.run()
    assert _start(tmp_path / "set", **{setting: value}).communicate()[0].strip() == f"11 {builds}"
    assert (toy.run().values[0], toy.compiles) == (11, 1)
