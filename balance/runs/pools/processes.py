"""A pool of processes on this machine, which outlives the death of any of them."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from ctypes import c_bool
from dataclasses import dataclass
from functools import partial
from typing import Any

from balance.core.pool import T, Task, in_order, stop_when
from balance.inputs.errors import InputError
from balance.runs.pools.logs import LOG, log_and_unwrap, logs_across_forks, with_its_logs

# With no result in between. Then the task itself is likely to be the cause.
_MOST_DEATHS = 3


@dataclass
class _Job:
    task: Task[Any]
    future: Future[Any]


class Processes:
    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._forks = multiprocessing.get_start_method() == "fork"
        self._running = ExitStack()
        self._start()

    def _start(self) -> None:
        # A worker may die holding a lock, so a new set of workers shares nothing with the last.
        if self._forks:
            self._running.enter_context(logs_across_forks())
        stop = multiprocessing.RawValue(c_bool)
        self._executor = ProcessPoolExecutor(self.workers, initializer=_settle_in, initargs=(stop,))
        self._running.callback(self._executor.shutdown, cancel_futures=True)
        self._running.callback(setattr, stop, "value", True)
        # Fork now, before a progress bar starts its thread.
        self._executor.submit(os.getpid)

    def close(self) -> None:
        self._running.close()

    def results(self, tasks: Iterable[Task[T]]) -> Generator[T, None, None]:
        pending: deque[_Job] = deque()
        jobs = (_Job(task, self._submit(task)) for task in tasks)
        try:
            yield from in_order(self, jobs, pending, partial(self._result_of, pending))
        finally:
            for job in pending:
                job.future.cancel()

    def _submit(self, task: Task[Any]) -> Future[Any]:
        try:
            return self._executor.submit(task if self._forks else with_its_logs(task))
        except BrokenProcessPool as error:
            failed: Future[Any] = Future()
            failed.set_exception(error)
            return failed

    def _result_of(self, pending: deque[_Job], job: _Job) -> Any:
        for _ in range(_MOST_DEATHS):
            if not _is_lost(job):
                return job.future.result() if self._forks else log_and_unwrap(job.future.result())
            self.close()
            LOG.warning("a worker died; starting new ones")
            self._start()
            for lost in filter(_is_lost, pending):
                lost.future = self._submit(lost.task)
        raise InputError(
            f"--backend: workers died {_MOST_DEATHS} times in a row. If memory is short, give "
            "fewer --workers. Otherwise try --backend threads, which shows the cause."
        )


def _is_lost(job: _Job) -> bool:
    return job.future.cancelled() or isinstance(job.future.exception(), BrokenProcessPool)


def _settle_in(stop: c_bool) -> None:
    # Ctrl-C reaches every process of the terminal, and is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stop_when(lambda: stop.value)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
