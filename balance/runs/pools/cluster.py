"""A pool of Dask workers. Dask itself runs a dead worker's tasks again."""

import logging
import signal
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, LocalCluster, WorkerPlugin, get_worker
from distributed.client import FutureCancelledError
from distributed.comm import CommClosedError

from balance.compiled.kernel import digest_of
from balance.core.pool import T, Task, in_order
from balance.inputs.errors import InputError
from balance.inputs.files import data_folder
from balance.runs.pools.logs import log_and_unwrap, with_its_logs

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_CONNECT, _SECONDS_FOR_A_WORKER = 10, 60
_SECONDS_BETWEEN_COUNTS = 5
_SAME_CODE = "Install the same version of balance there, or stop that worker."


@contextmanager
def connected(scheduler: str | None, workers: int) -> Iterator["Cluster"]:
    """Without a scheduler's address, it starts a cluster that only this machine can reach."""
    with ExitStack() as running:
        address = scheduler or running.enter_context(_local_cluster(workers)).scheduler_address
        yield Cluster(running.enter_context(_client(address)))


def _local_cluster(workers: int) -> Any:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_LOOPBACK,
        dashboard_address=f"{_LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
        plugins=(_DeafToCtrlC(),),
    )


class _DeafToCtrlC(WorkerPlugin):  # type: ignore[misc]
    """Ctrl-C reaches every process of the terminal, and is the parent's to deal with."""

    def setup(self, worker: Any) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _client(address: str) -> Any:
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"--scheduler: no Dask scheduler answers at {address}. Give the address that "
            "`dask scheduler` printed, or leave the option out for a local cluster."
        ) from None


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self._address = client, client.scheduler.address
        with self._watched():
            self._check_workers()
        self._count_workers()

    @property
    def workers(self) -> int:
        """Workers may come and go."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            self._count_workers()
        return self._threads

    def _count_workers(self) -> None:
        with self._watched():
            self._threads: int = max(1, sum(self._client.nthreads().values()))
        self._counted = time.monotonic()

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise InputError(
                f"--scheduler: it has no workers. Start one with: dask worker {self._address}"
            ) from None
        try:
            digests = self._client.run(installed_digest, on_error="return")
        except ImportError:
            raise InputError(f"--scheduler: a worker lacks balance. {_SAME_CODE}") from None
        for worker, digest in digests.items():
            if digest != installed_digest():
                raise _stranger(worker, digest)

    def results(self, tasks: Iterable[Task[T]]) -> Generator[T, None, None]:
        pending: deque[Any] = deque()
        try:
            yield from in_order(self, map(self._submit, tasks), pending, self._result_of)
        finally:
            # Dask drops a task once nothing refers to it.
            pending.clear()

    def _submit(self, task: Task[Any]) -> Any:
        logged = with_its_logs(task)
        with self._watched():
            return self._client.submit(_if_alike, installed_digest(), logged, pure=False)

    def _result_of(self, future: Any) -> Any:
        with self._watched():
            return log_and_unwrap(future.result())

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """What Dask raises for a lost scheduler depends on the call, and on how long ago it was."""
        try:
            yield
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CommClosedError):
                raise InputError(
                    f"--backend: lost the Dask scheduler at {self._address}. Start it again, or "
                    "play on this machine."
                ) from None
            if isinstance(error, KilledWorker | FutureCancelledError):
                raise InputError(
                    f"--backend: the cluster failed ({type(error).__name__}). See its logs."
                ) from None
            raise


@cache
def installed_digest() -> str:
    """Of all the code and data, since a worker builds its tables from its own."""
    code = Path(__file__).parents[2].rglob("*.py")
    return digest_of(code) + digest_of(data_folder().rglob("*.toml"))


def _if_alike(digest: str, task: Task[T]) -> T:
    """For a worker that joins later."""
    if digest != installed_digest():
        raise _stranger(get_worker().address, installed_digest())
    return task()


def _stranger(worker: str, digest: object) -> InputError:
    theirs = f"has engine digest {digest}" if isinstance(digest, str) else "cannot run balance"
    return InputError(
        f"--scheduler: the worker at {worker} {theirs}, and this command has "
        f"{installed_digest()}. {_SAME_CODE}"
    )
