"""Reads the options that say where to play, and opens that pool."""

import multiprocessing
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from loky import cpu_count

from balance.core.pool import Pool
from balance.inputs.axes import Names
from balance.inputs.errors import InputError
from balance.inputs.options import Options, flag, path_of, whole_number
from balance.runs.pools.logs import logging_to
from balance.runs.pools.threads import Threads

THREADS, PROCESSES, DASK = "threads", "processes", "dask"
OPTIONS = ("workers", "backend", "scheduler", "log_file")

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:.]+\]):\d{1,5}")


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
                from balance.runs.pools.processes import Processes

                yield running.enter_context(closing(Processes(self.workers)))
            elif self.name == DASK:
                from balance.runs.pools.cluster import connected

                yield running.enter_context(connected(self.scheduler, self.workers))
            else:
                yield Threads(self.workers)


def read_backend(options: Options) -> Backend:
    for name in ("scheduler", "log_file"):
        # A study file may be a stranger's, and must not choose what is connected to or written.
        if (origin := options.origin(name)) != flag(name):
            raise InputError(f"{origin}: remove it, and add {flag(name)} to the command.")
    scheduler = options.read("scheduler", _address, None)
    name = options.read("backend", _backend, DASK if scheduler else THREADS)
    if scheduler and name != DASK:
        raise InputError(f"--scheduler goes only with --backend {DASK}. Remove one of the two.")
    if name == DASK and not find_spec("distributed"):
        raise InputError(
            f"{options.origin('backend')}: Dask is not installed. In the folder of balance, run: "
            'pip install -e ".[dask]"'
        )
    # This count heeds a container's CPU quota, and the 61 processes that Windows can wait for.
    cores = cpu_count()
    # More workers than cores gain nothing, and would delay Ctrl-C.
    workers = min(options.read("workers", whole_number(1, 4096), cores), cores)
    return Backend(name, workers, scheduler, options.read("log_file", _log_file, None))


def _backend(value: Any) -> str:
    return Names.of("backend", (THREADS, PROCESSES, DASK)).find(str(value))


def _address(value: Any) -> str:
    if not _ADDRESS.fullmatch(text := str(value).strip()):
        raise InputError(f"{value!r} won't do. Give a host and a port, such as tcp://HOST:8786.")
    return text


def _log_file(value: Any) -> Path:
    path = path_of(value)
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise InputError(f"{path} won't do. Name a file, in a folder that exists.")
    return path
