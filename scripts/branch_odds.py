"""Counts the kernel's branches over the main job and many other set-ups: `make branches`."""

from balance.compiled.kernel import CountingKernel
from balance.compiled.vectors import ONE
from balance.resident_evil.bots.policy.strategy import Strategy
from balance.resident_evil.content.catalog import load_catalog
from balance.resident_evil.learning.adapting import unadapted
from balance.resident_evil.learning.home import main_setups
from balance.resident_evil.simulator.kernel import BRANCHES, Task, run
from balance.resident_evil.simulator.simulate import prepare
from scripts.training_setups import training_setup

_OTHER_SETUPS = 160
_GAMES, _PRACTICE_GAMES, _GAMES_BY_A_LIST = 100, 10, 10


def main() -> None:
    counting = CountingKernel(run)
    others = (training_setup(0, number) for number in range(_OTHER_SETUPS))
    for setup in (*main_setups(load_catalog()), *others):
        learned = unadapted(setup)
        for strategy, task, games in [
            (learned, Task.PLAY_GAMES, _GAMES),
            (learned.model_copy(update={"noise": ONE}), Task.PRACTISE, _PRACTICE_GAMES),
            (Strategy(), Task.PLAY_GAMES, _GAMES_BY_A_LIST),
        ]:
            job = prepare(setup, [strategy] * len(setup.players)).job
            job.task, job.count = task, games
            counting(job)
    counting.counters.write(BRANCHES)


if __name__ == "__main__":
    main()
