"""The compiled kernel is the Python source, and its cache knows all of that source."""

import ast
import gc
import importlib.util
import inspect
import json
import weakref
from pathlib import Path

import numpy as np
import pytest

from balance.compiled.branches import key_of
from balance.compiled.kernel import build_sources
from balance.compiled.records import RULES, copy_record
from balance.resident_evil.simulator.counts import read_counts
from balance.resident_evil.simulator.kernel import BRANCHES, kernel_sources, run
from balance.resident_evil.simulator.simulate import play
from tests.resident_evil.setups import CHARACTERS, make_setup, prepare

DIGESTED = {*kernel_sources(), *build_sources()}


def imported_files(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        names = [node.module] if isinstance(node, ast.ImportFrom) else []
        names += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in names:
            if name.partition(".")[0] == "balance":
                yield Path(importlib.util.find_spec(name).origin)


def test_the_digest_covers_every_module_that_defines_a_rule():
    ours = [rule for rule in RULES if rule.__module__.startswith("balance.")]
    # These have kernels of their own.
    others = {"speed", "zombicide", "learning"}
    ours = [rule for rule in ours if not others & set(rule.__module__.split("."))]
    assert run in ours
    assert {Path(inspect.getfile(rule)) for rule in ours} - DIGESTED == set()


def test_the_digest_covers_all_that_the_kernel_imports():
    # Records and constants are compiled in too, so an edit to one must not meet a stale cache.
    imported = {Path(inspect.getfile(run))}
    while more := {file for path in imported for file in imported_files(path)} - imported:
        imported |= more
    assert len(imported) > 1
    assert imported - DIGESTED == set()


def test_the_branch_odds_are_of_the_present_code():
    counted = json.loads(BRANCHES.read_text("utf-8")).keys()
    lapsed = counted - {key_of(rule) for rule in RULES}
    assert len(lapsed) < len(counted) / 10, "Many rules have changed. Run `make branches`."


@pytest.mark.parametrize(
    ("bots", "scenario", "mansion"),
    [
        (["random", "random"], "classic-horror", "premiere"),
        (["novice"], "first-timer", "nightmare"),
        (["expert", "expert"], "neophyte", "majini-rock"),
    ],
)
def test_whole_games_come_out_the_same_uncompiled(bots, scenario, mansion):
    # The hardest difficulty has the shortest games, and plain Python is slow.
    setup = make_setup(bots, mansion, scenario, "professional", "custom", CHARACTERS, "compete")
    assert_the_same_uncompiled(prepare(setup))


@pytest.mark.parametrize(("mode", "bot"), [("mercenary", "expert"), ("outbreak", "random")])
def test_a_game_with_partners_and_skills_comes_out_the_same_uncompiled(mode, bot):
    extras = {"mode": mode, "skills": True, "partner": True}
    setup = make_setup([bot, "random"], "outbreak", "neophyte", "face-up", "custom", **extras)
    assert_the_same_uncompiled(prepare(setup))


def assert_the_same_uncompiled(prepared):
    job = copy_record(prepared.job)
    job.seed, job.count = 7, 1
    # The random streams wrap around on purpose.
    with np.errstate(over="ignore"):
        run(job)
    assert read_counts(job, prepared.cards) == play(prepared, 7, 0, 1)


def test_a_prepared_cell_is_freed_without_the_collector():
    gc.disable()
    try:
        tables = weakref.ref(prepare(make_setup()).job.base)
        assert tables() is None
    finally:
        gc.enable()
