"""Threads, processes and Dask give the same bytes, even when workers die."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import psutil
import pytest

import balance
from balance.inputs.errors import InputError
from balance.runs.pools.cluster import connected
from balance.runs.pools.processes import Processes
from tests.coin_game import play_coins
from tests.runs.commands import ENVIRONMENT, ROOT, games_saved, start, tables_in, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

REAL = {
    "scenario": "neophyte", "difficulty": "professional", "games": 3_000,
    "no_report": True, "quiet": True,
}  # fmt: skip
SEARCH = {"budget": 400, "games": 20, "quiet": True}
COINS = {"odds": [50, 20], "games": 10_000}
_PLAYED = re.compile(r"\S+ \S+ INFO process (\d+): played games (\d+) to \d+ of cell (\d) in \S+ s")


@pytest.fixture(scope="module")
def on_threads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    tables = tables_in(balance.sweep(**REAL, out=folder / "run").folder)
    return tables, balance.evolve(**SEARCH, out=folder / "found.toml").path.read_bytes()


class DaskCluster:
    """A real scheduler and its workers, on loopback."""

    def __init__(self, folder, running):
        self._folder, self._running = folder, running
        note = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port=0", f"--scheduler-file={note}")
        self.address = wait_until(lambda: _address_in(note))

    def add_worker(self, code=ROOT):
        return self._start("dask_worker", self.address, "--nthreads=1", "--no-nanny", code=code)

    def _start(self, program, *words, code=ROOT):
        loopback = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.{program}", *words, *loopback],
            env=ENVIRONMENT | {"PYTHONPATH": str(code)},
            cwd=self._folder,
            stderr=subprocess.DEVNULL,
        )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        return process

    def wait_for(self, workers):
        with connected(self.address, 1) as pool:
            pool._client.wait_for_workers(workers, timeout=120)


def _address_in(note):
    try:
        return json.loads(note.read_text())["address"]
    except (OSError, ValueError):
        return None


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as running:
        yield DaskCluster(tmp_path, running)


def _sweep_and(act, out, **options):
    """`act` is called once some of the games are in."""
    with ThreadPoolExecutor(1) as watcher:
        acted = watcher.submit(lambda: (wait_until(lambda: games_saved(out)), act()))
        run = balance.sweep(**REAL, out=out, **options)
    assert acted.result()[0] < run.results["games"].sum()
    return tables_in(run.folder)


def _blocks_logged(log):
    lines = [line for line in log.read_text("utf-8").splitlines() if "played games" in line]
    return [tuple(map(int, _PLAYED.fullmatch(line).groups())) for line in lines]


def test_dask_with_a_worker_killed_midway(tmp_path, cluster, on_threads):
    workers = [cluster.add_worker(), cluster.add_worker()]
    cluster.wait_for(2)
    found = balance.evolve(**SEARCH, out=tmp_path / "found.toml", scheduler=cluster.address)
    assert found.path.read_bytes() == on_threads[1]
    log = tmp_path / "log"
    tables = _sweep_and(workers[0].kill, tmp_path / "run", scheduler=cluster.address, log_file=log)
    assert tables == on_threads[0]
    assert len(_blocks_logged(log)) == 2 * 6
    assert {pid for pid, _, _ in _blocks_logged(log)} <= {worker.pid for worker in workers}


def test_a_worker_with_another_engine_is_refused_even_if_it_joins_late(tmp_path, cluster):
    for part in ("balance", "data"):
        shutil.copytree(ROOT / part, tmp_path / "other" / part)
    with (tmp_path / "other/balance/resident_evil/engine/health.py").open("a") as source:
        source.write("FALL_PENALTY = 10\n")
    honest = cluster.add_worker()
    with connected(cluster.address, 1) as pool:
        cluster.add_worker(tmp_path / "other")
        honest.kill()
        with pytest.raises(InputError, match="has engine digest"):
            wait_until(lambda: not list(pool.results([os.getpid])))
    with pytest.raises(InputError, match=r"the worker at tcp://127\S+ has engine digest"):
        play_coins(tmp_path / "run", scheduler=cluster.address)
    assert not (tmp_path / "run").exists()


def test_a_scheduler_lost_between_batches_gets_one_message(cluster, monkeypatch):
    monkeypatch.setattr("balance.runs.pools.cluster._SECONDS_TO_CONNECT", 3)
    monkeypatch.setattr("balance.runs.pools.cluster._SECONDS_BETWEEN_COUNTS", -1)
    worker, lost = cluster.add_worker(), f"lost the Dask scheduler at {cluster.address}"
    with connected(cluster.address, 1) as pool:
        assert list(pool.results([os.getpid])) == [worker.pid]
        with pytest.raises(ZeroDivisionError):
            list(pool.results([partial(divmod, 1, 0)]))
        cluster.scheduler.kill(), cluster.scheduler.wait()
        # While the client still tries to reach it, and after it has given up.
        for _ in range(2):
            with pytest.raises(InputError, match=lost):
                list(pool.results([os.getpid]))
            with pytest.raises(InputError, match=lost):
                _ = pool.workers
            wait_until(lambda: pool._client.status == "closed")


@pytest.mark.parametrize(
    ("backend", "chosen"), [("processes", None), ("processes", "spawn"), ("dask", None)]
)
def test_the_callers_start_method_is_left_as_it_was(backend, chosen):
    script = f"""
import multiprocessing, os
from balance.runs.pools.backend import Backend
multiprocessing.set_start_method({chosen!r}, force=True)
with Backend({backend!r}, 1).opened() as pool:
    assert list(pool.results([os.getpid])) != [os.getpid()]
print(multiprocessing.get_start_method(allow_none=True))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT, text=True)
    assert printed.strip() == str(chosen)


def test_a_local_cluster_listens_only_on_loopback_and_bounds_its_work():
    with connected(None, 1) as pool:
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [s for each in family for s in _sockets_of(each) if s.status == "LISTEN"]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
        tasks = (partial(abs, -number) for number in range(1_000))
        with closing(pool.results(tasks)) as results:
            assert [next(results), next(results)] == [0, 1]
        assert len(list(tasks)) > 990


def test_local_dask_workers_leave_ctrl_c_to_the_command():
    with connected(None, 1) as pool:
        assert list(pool.results([partial(signal.getsignal, signal.SIGINT)])) == [signal.SIG_IGN]


def _sockets_of(process):
    try:
        return process.net_connections()
    except psutil.Error:
        return []


def test_processes_with_a_worker_killed_midway(tmp_path, on_threads):
    log = tmp_path / "log"

    def kill_a_worker():
        os.kill(wait_until(lambda: _blocks_logged(log))[0][0], signal.SIGKILL)

    tables = _sweep_and(kill_a_worker, tmp_path / "run", backend="processes", log_file=log)
    assert tables == on_threads[0]
    assert "a worker died" in log.read_text("utf-8")
    found = balance.evolve(**SEARCH, out=tmp_path / "found.toml", backend="processes")
    assert found.path.read_bytes() == on_threads[1]


def test_a_task_that_kills_every_worker_ends_the_run():
    with closing(Processes(1)) as pool, pytest.raises(InputError, match="died 3 times"):
        list(pool.results([partial(os._exit, 1)]))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_every_block_is_logged_whole(tmp_path, method):
    log = tmp_path / "log"
    before = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    with start(tmp_path / "run", before, backend="processes", log_file=str(log), **COINS) as run:
        assert run.communicate()[1] == ""
    logged = _blocks_logged(log)
    assert sorted((cell, first) for _, first, cell in logged) == [
        (cell, first) for cell in (0, 1) for first in range(0, 10_000, 500)
    ]
    assert run.pid not in {pid for pid, _, _ in logged}
    assert tables_in(tmp_path / "run") == tables_in(play_coins(tmp_path / "two", **COINS).folder)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backend": "thread"}, "--backend: .*Did you mean threads"),
        ({"backend": "processes", "scheduler": "127.0.0.1:1"}, "only with --backend dask"),
        ({"scheduler": "no address"}, "--scheduler: .* a host and a port"),
        ({"log_file": "no/such/folder/log"}, "--log-file: .* a folder that exists"),
    ],
)
def test_bad_options(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        play_coins(tmp_path, **options)


@pytest.mark.parametrize("line", ['scheduler = "127.0.0.1:1"', 'log_file = "log"'])
def test_a_study_file_cannot_choose_what_is_connected_to_or_written(tmp_path, line):
    (tmp_path / "study.toml").write_text(line)
    with pytest.raises(InputError, match="remove it, and add --"):
        balance.sweep(tmp_path / "study.toml", dry_run=True)
