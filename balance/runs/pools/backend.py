"""Opens the pool of workers that the options ask for."""

import multiprocessing
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from threading import Event

from loky import cpu_count

from balance.core.pool import Pool, T, Task, in_order, stop_when
from balance.inputs.errors import InputError
from balance.runs.options import DASK, PROCESSES, THREADS, RunOptions
from balance.runs.pools.logs import logging_to
from balance.runs.pools.processes import Processes


@dataclass(frozen=True)
class Threads:
    """The default pool. The kernels release the GIL, so threads use every core."""

    workers: int

    def results(self, tasks: Iterable[Task[T]]) -> Generator[T, None, None]:
        stop = Event()
        threads = ThreadPoolExecutor(self.workers, initializer=stop_when, initargs=(stop.is_set,))
        try:
            yield from in_order(self, map(threads.submit, tasks), deque(), Future.result)
        finally:
            stop.set()
            threads.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Backend:
    name: str
    # On this machine. An existing cluster has as many as it has.
    workers: int
    scheduler: str | None = None
    log_file: Path | None = None

    @contextmanager
    def opened(self) -> Iterator[Pool]:
        """Load the engine first, so that workers inherit it or find it in the cache."""
        with ExitStack() as running:
            if self.log_file:
                running.enter_context(logging_to(self.log_file))
            if self.name != THREADS:
                # Starting a process settles how all later ones start, which is the caller's choice.
                chosen = multiprocessing.get_start_method(allow_none=True)
                running.callback(multiprocessing.set_start_method, chosen, force=True)
            if self.name == PROCESSES:
                yield running.enter_context(closing(Processes(self.workers)))
            elif self.name == DASK:
                # Dask is an optional extra.
                from balance.runs.pools.cluster import connected

                yield running.enter_context(connected(self.scheduler, self.workers))
            else:
                yield Threads(self.workers)


def read_backend(options: RunOptions) -> Backend:
    name = options.backend or (DASK if options.scheduler else THREADS)
    if options.scheduler and name != DASK:
        raise InputError(f"--scheduler goes only with --backend {DASK}. Remove one of the two.")
    if name == DASK and not find_spec("distributed"):
        raise InputError(
            f"{options.origin('backend')}: Dask is not installed. In the folder of balance, run: "
            'pip install -e ".[dask]"'
        )
    # This count heeds a container's CPU quota, and the 61 processes that Windows can wait for.
    cores = cpu_count()
    # More workers than cores gain nothing, and would delay Ctrl-C.
    workers = min(options.workers or cores, cores)
    if name == THREADS and options.own_bots:
        # Python runs one thread at a time, and a bot with a memory must see one game at a time.
        workers = 1
    log_file = Path(options.log_file) if options.log_file else None
    return Backend(name, workers, options.scheduler, log_file)
