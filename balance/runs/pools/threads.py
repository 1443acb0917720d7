"""The default pool. The kernels release the GIL, so threads use every core."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event

from balance.core.pool import T, Task, in_order, stop_when


@dataclass(frozen=True)
class Threads:
    workers: int

    def results(self, tasks: Iterable[Task[T]]) -> Generator[T, None, None]:
        stop = Event()
        threads = ThreadPoolExecutor(self.workers, initializer=stop_when, initargs=(stop.is_set,))
        try:
            yield from in_order(self, map(threads.submit, tasks), deque(), Future.result)
        finally:
            stop.set()
            threads.shutdown(cancel_futures=True)
