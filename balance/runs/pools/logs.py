"""`--log-file`, and the ways by which other processes' lines reach it whole."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from multiprocessing_logging import MultiProcessingHandler

from balance.core.pool import T, Task
from balance.inputs.errors import InputError

LOG = logging.getLogger("balance")
LOG.addHandler(logging.NullHandler())

_FORMAT = "%(asctime)s %(levelname)s process %(process)d: %(message)s"

Logged = tuple[T, list[dict[str, Any]]]


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    try:
        handler = logging.FileHandler(path, encoding="utf-8")
    except OSError as error:
        raise InputError(
            f"--log-file: cannot write {path} ({error.strerror}). Name a file that you can write."
        ) from None
    handler.setFormatter(logging.Formatter(_FORMAT))
    level = LOG.level
    LOG.setLevel(logging.INFO)
    LOG.addHandler(handler)
    try:
        yield
    finally:
        LOG.removeHandler(handler)
        LOG.setLevel(level)
        handler.close()


@contextmanager
def logs_across_forks() -> Iterator[None]:
    """Processes that are forked meanwhile send their lines to this one, which writes them."""
    files = [handler for handler in LOG.handlers if isinstance(handler, logging.FileHandler)]
    relays = {file: MultiProcessingHandler("log relay", _Relayed(file)) for file in files}
    for file, relay in relays.items():
        LOG.removeHandler(file)
        LOG.addHandler(relay)
    try:
        yield
    finally:
        for file, relay in relays.items():
            LOG.removeHandler(relay)
            relay.close()
            LOG.addHandler(file)


class _Relayed(logging.Handler):
    """A relay closes its handler, and the file must outlive it."""

    def __init__(self, file: logging.Handler) -> None:
        super().__init__()
        self._file = file

    def emit(self, record: logging.LogRecord) -> None:
        self._file.handle(record)


def with_its_logs(task: Task[T]) -> Task[Logged[T]]:
    """For workers that were not forked: a task's lines come back with its result."""
    return partial(_collecting, task)


def log_and_unwrap(logged: Logged[T]) -> T:
    result, records = logged
    for record in map(logging.makeLogRecord, records):
        if LOG.isEnabledFor(record.levelno):
            LOG.handle(record)
    return result


class _Collector(logging.Handler):
    """A worker may run other tasks on other threads."""

    def __init__(self) -> None:
        super().__init__()
        self.records: list[dict[str, Any]] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.records.append(vars(record) | {"msg": record.getMessage(), "args": None})


def _collecting(task: Task[T]) -> Logged[T]:
    collector = _Collector()
    LOG.setLevel(logging.INFO)
    LOG.propagate = False
    LOG.addHandler(collector)
    try:
        return task(), collector.records
    finally:
        LOG.removeHandler(collector)
