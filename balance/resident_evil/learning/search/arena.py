"""Plays strategies in short trials, and scores how well they did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from balance.compiled.records import copy_record
from balance.core.pool import Pool, Shared
from balance.resident_evil.bots.policy.compile import compile_policy, design_numbers
from balance.resident_evil.bots.policy.strategy import Strategy, load_strategy
from balance.resident_evil.content.setup import Setup
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.engine.limits import MAX_ROUNDS
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.simulator.kernel import kernel
from balance.resident_evil.simulator.simulate import Prepared, check_formulas, prepare
from balance.resident_evil.simulator.tally import WHOLE_LEAD

# A bare win or loss says little about a game, so scores also count how near it was.
_LEAD_WEIGHT = 1.5
_KILL_CREDIT = 0.004
# How fast a boss's worth falls off around the clock. The gentle step guides a strategy that is
# always late. Its part is small, because it would trade wins for earlier ones and for near misses.
_SHARP, _GENTLE, _GENTLE_PART = 24, 8, 0.15
# Whole numbers add up alike on every CPU.
_WHOLE_WORTH = 2**20
# Games that run this many clocks are cut short, as lost by all.
_CLEAR_CLOCKS, _COMPETE_CLOCKS = 1.25, 4
_VERSUS_SPAN = 35


@dataclass(frozen=True)
class Problem:
    """What a strategy is sought for."""

    # They share a market, a mode and a goal, and are played in turn.
    setups: Sequence[Setup]
    # By player, from 0: those whose strategies are settled. The rest are free.
    fixed: Mapping[int, Strategy] = field(default_factory=dict)
    # The ids of the cards that the free players may not buy.
    barred: frozenset[str] = frozenset()


class Trial(NamedTuple):
    # Two `Style` records. The rival is for the free players who compete with the first.
    style: Any
    rival: Any
    first: int
    games: int
    # Under `clear`, no credit for a game that is well lost. Where wins are rare, it outweighs them.
    strict: bool = False


def span_of(setup: Setup) -> int:
    """About how many rounds a game takes."""
    return _VERSUS_SPAN if setup.mode == "versus" else setup.round_limit


def side_of(setup: Setup, player: int) -> list[int]:
    """Those who win or lose with a player."""
    players = range(len(setup.players))
    return [p for p in players if setup.is_to_clear or setup.team_of(p) == setup.team_of(player)]


def _step(clock: int, sharpness: int) -> NDArray[np.int_]:
    """What a boss's death is worth in each round: all at first, half at the clock, then nothing."""
    lateness = np.arange(MAX_ROUNDS + 1) / (clock + 0.5)
    worths: NDArray[np.int_] = np.rint(_WHOLE_WORTH / (1 + lateness**sharpness)).astype(int)
    return worths


class Ground:
    """One set-up of a problem."""

    def __init__(self, setup: Setup, fixed: Mapping[int, Strategy]) -> None:
        players = range(len(setup.players))
        self.prepared: Prepared = prepare(
            setup, [fixed.get(player, load_strategy("expert")) for player in players]
        )
        self.designs = design_numbers(self.prepared.cards)
        self.clears = setup.is_to_clear
        free = [player for player in players if player not in fixed]
        self._team = side_of(setup, free[0])
        self._ours = [player for player in free if player in self._team]
        self._rivals = [player for player in free if player not in self._team]
        clocks = _CLEAR_CLOCKS if self.clears else _COMPETE_CLOCKS
        last_round = min(MAX_ROUNDS, round(clocks * span_of(setup)))
        self.prepared.job.game.tables.rules.last_round = last_round
        self._sharp = _step(setup.round_limit, _SHARP)
        gentle = _step(setup.round_limit, _GENTLE)
        self._blended = self._sharp + np.rint(_GENTLE_PART * (gentle - self._sharp)).astype(int)

    @property
    def has_rivals(self) -> bool:
        return bool(self._rivals)

    def trial(self, strategy: Strategy, rival: Strategy, first: int, games: int) -> Trial:
        return Trial(
            compile_policy(strategy, self.designs),
            compile_policy(rival, self.designs),
            first,
            games,
        )

    def scores(self, trials: Sequence[Trial], seed: int) -> list[float]:
        """Higher is better. Safe to call from many threads."""
        job: Any = copy_record(self.prepared.job)
        # A trial may be one game, so the fields are looked up once. As bytes they copy quickest.
        game, tally, run = job.game, job.tally, kernel()
        counts = job.base["tally"].view(np.uint8)
        policies = job.bot.policies.view(f"V{job.bot.policies.itemsize}")
        lengths = tally.lengths["games"]
        job.seed, scores = seed, []
        for trial in trials:
            policies[self._ours] = trial.style.tobytes()
            if self._rivals:
                policies[self._rivals] = trial.rival.tobytes()
            counts.fill(0)
            job.first, job.count = trial.first, trial.games
            run(job)
            if game.illegal:
                raise RuntimeError(f"a bot made an illegal choice in a search of seed {seed}")
            total = self._cleared(tally, lengths, trial) if self.clears else self._competed(tally)
            scores.append(total / trial.games)
        check_formulas(game, self.prepared.cards)
        return scores

    def _cleared(self, tally: Any, lengths: Any, trial: Trial) -> float:
        beaten = lengths[Ending.WIN] + lengths[Ending.LATE]
        if trial.strict:
            return int(beaten @ self._sharp) / _WHOLE_WORTH
        in_time = int(beaten @ self._blended) / _WHOLE_WORTH
        # Late wins share the credit, or one could score less than a game that the boss survives.
        return in_time + _KILL_CREDIT * int(tally.kills) * (1 - in_time / trial.games)

    def _competed(self, tally: Any) -> float:
        share = int(tally["player_shares"]["total"][self._team].sum()) / WHOLE_WIN
        return share + _LEAD_WEIGHT * int(tally["player_leads"][self._team[0]]) / WHOLE_LEAD


class Arena:
    def __init__(self, problem: Problem, seed: int, pool: Pool) -> None:
        self.barred = problem.barred
        self.grounds = [Ground(setup, problem.fixed) for setup in problem.setups]
        # Users' seeds are never negative, so no sweep ever meets a game that a search saw.
        self._seed = -1 - seed
        self._pool = pool
        self._rigs = {
            ground: Shared(ground, partial(Ground, setup, problem.fixed))
            for ground, setup in zip(self.grounds, problem.setups, strict=True)
        }

    def scores(self, ground: Ground, trials: Sequence[Trial]) -> list[float]:
        size = -(-len(trials) // self._pool.workers)
        parts = [trials[start : start + size] for start in range(0, len(trials), size)]
        tasks = (self._rigs[ground].task(Ground.scores, part, self._seed) for part in parts)
        return [score for scores in self._pool.results(tasks) for score in scores]
