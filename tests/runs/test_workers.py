"""How many workers play, on machines that the tests make up."""

import builtins
import io
import os
import sys

import pytest

from balance.runs.options import RunOptions
from balance.runs.pools.backend import read_backend

_LIMITS = "/sys/fs/cgroup/"


@pytest.fixture
def limits(monkeypatch):
    """The files that limit a machine of 128 cores. At first there are none."""
    files, exists, opened = {}, os.path.exists, open

    def is_there(path):
        return path.removeprefix(_LIMITS) in files if _is_limit(path) else exists(path)

    def open_file(path, *more, **named):
        if _is_limit(path):
            return io.StringIO(files[path.removeprefix(_LIMITS)])
        return opened(path, *more, **named)

    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(128)), raising=False)
    monkeypatch.setattr(os.path, "exists", is_there)
    monkeypatch.setattr(builtins, "open", open_file)
    monkeypatch.setattr(sys, "platform", "linux")
    return files


def _is_limit(path):
    return str(path).startswith(_LIMITS)


def _workers(**flags):
    return read_backend(RunOptions.parse(flags)).workers


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 128),
        ({"cpu.max": "max 100000\n"}, 128),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
    ],
)
def test_a_containers_quota_limits_the_workers(limits, files, cores):
    limits.update(files)
    assert (_workers(), _workers(workers=500), _workers(workers=1)) == (cores, cores, 1)


def test_windows_gets_no_more_processes_than_it_can_wait_for(limits, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert _workers(backend="processes") == _workers(backend="processes", workers=100) == 61
