"""Runs a batch of games on any of the kernels. Their jobs name these fields alike."""

from typing import Any, TypeVar

from balance.compiled.kernel import Kernel
from balance.compiled.records import copy_record

J = TypeVar("J")


def run_games(
    kernel: Kernel, blank: J, seed: int, first: int, count: int, logged: bool = False
) -> J:
    """On a copy of the job, so that many threads may share it."""
    job: Any = copy_record(blank)
    job.seed, job.first, job.count = seed, first, count
    job.game.log.on = logged
    kernel(job)
    if job.game.illegal:
        raise RuntimeError(f"a bot made an illegal choice in game {job.first - 1} of seed {seed}")
    played: J = job
    return played
