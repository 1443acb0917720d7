"""What the jobs of all the kernels share, and how a batch of games is run on one."""

from typing import Any, TypeVar

from balance.compiled.kernel import Kernel
from balance.compiled.records import copy_record


class BaseJob:
    """Each kernel's job adds its `tally` and its `game`."""

    task: int  # 0 plays games; the others let a test go one step at a time
    seed: int
    first: int  # the number of the next game
    count: int  # of the games still to play


J = TypeVar("J", bound=BaseJob)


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
