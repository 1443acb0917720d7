"""What a pool of workers offers, and what a task may ask of its worker."""

import pickle
import threading
import uuid
import zlib
from collections import OrderedDict, deque
from collections.abc import Callable, Generator, Iterable
from functools import cached_property, partial
from typing import Any, Generic, Protocol, TypeVar

import cloudpickle

T = TypeVar("T")
J = TypeVar("J")

# It gives the same result whenever it is run, since a lost one is run again. To leave this process
# it must pickle: a module's function, or a `partial` of one.
Task = Callable[[], T]

# Enough queued work to keep the workers busy while the next is prepared.
_TASKS_PER_WORKER = 4
_MOST_KEPT = 16

_worker = threading.local()


class Pool(Protocol):
    @property
    def workers(self) -> int:
        """How many tasks it runs at once."""

    def results(self, tasks: Iterable[Task[T]]) -> Generator[T, None, None]:
        """In order. `tasks` is read only as work is needed, and closing abandons the rest."""


def in_order(
    pool: Pool, jobs: Iterable[J], pending: deque[J], result_of: Callable[[J], T]
) -> Generator[T, None, None]:
    """Reading `jobs` starts them. Those whose results are not yet out are in `pending`."""

    def oldest() -> T:
        result = result_of(pending[0])
        pending.popleft()
        return result

    for job in jobs:
        pending.append(job)
        while len(pending) >= _TASKS_PER_WORKER * pool.workers:
            yield oldest()
    while pending:
        yield oldest()


def stop_when(is_set: Callable[[], bool]) -> None:
    """For the tasks of this thread."""
    _worker.is_abandoned = is_set


def is_abandoned() -> bool:
    """Whether nobody wants the result any more. Long tasks ask now and then."""
    return hasattr(_worker, "is_abandoned") and _worker.is_abandoned()


class Shared(Generic[T]):
    """Something that many tasks need, and that is slow to build or too large to send.

    Its recipe travels in its place, and each other process builds it once.
    """

    def __init__(self, built: T, recipe: Callable[[], T]) -> None:
        self.built = built
        self._recipe = recipe
        self._key = uuid.uuid4().hex

    @cached_property
    def _packed(self) -> bytes:
        """Plain pickle cannot send a user's bot that is a lambda, or was written in a notebook."""
        return zlib.compress(cloudpickle.dumps(self._recipe), 1)

    def task(self, function: Callable[..., J], *arguments: Any) -> Task[J]:
        """It calls `function(built, *arguments)`."""
        return partial(_use, self, function, *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Received, (self._key, self._packed)


class _Received:
    _lock = threading.Lock()
    _kept: OrderedDict[str, Any] = OrderedDict()  # noqa: RUF012

    def __init__(self, key: str, packed: bytes) -> None:
        self._key, self._packed = key, packed

    @property
    def built(self) -> Any:
        with self._lock:
            if self._key not in self._kept:
                self._kept[self._key] = pickle.loads(zlib.decompress(self._packed))()
            self._kept.move_to_end(self._key)
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
            return self._kept[self._key]


def _use(shared: Shared[Any] | _Received, function: Callable[..., J], *arguments: Any) -> J:
    return function(shared.built, *arguments)
