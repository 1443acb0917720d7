"""Counts the kernel's branches over every scenario of the book: `make branches`."""

from balance.compiled.kernel import CountingKernel
from balance.resident_evil.learning.search.grounds import home_of, training_setups
from balance.resident_evil.simulator.kernel import BRANCHES, run
from balance.resident_evil.simulator.simulate import prepare
from scripts.strategy_book import keys_to_write

_GAMES = 100


def main() -> None:
    counting = CountingKernel(run)
    for key in keys_to_write():
        for setup in training_setups(home_of(key), key):
            job = prepare(setup).job
            job.count = _GAMES
            counting(job)
    counting.counters.write(BRANCHES)


if __name__ == "__main__":
    main()
