"""Zombicide: games a second on one core, and the two bots on each quest."""

import time
from statistics import median

from scipy.stats import binomtest

from balance.zombicide.content.catalog import THREATS, make_setup, shipped_quests
from balance.zombicide.simulator.simulate import QuestSimulator
from benchmarks.figures import Figure

_GAMES_A_SECOND, _SHEPHERDS_WINS, _UNFINISHED = 3_000, 0.5, 0.01


def _games_a_second(simulator, games):
    started = time.process_time()
    simulator.play(1, 0, games)
    return games / (time.process_time() - started)


def speed(scale):
    for quest in shipped_quests():
        for threats in ((), THREATS):
            simulator = QuestSimulator(make_setup(quest, threats))
            simulator.play(1, 0, 1)
            rate = median(_games_a_second(simulator, scale(2000)) for _ in range(scale(5)))
            name = f"expert games a second, {quest}, {'+'.join(threats) or 'no threats'}"
            target = f"at least {_GAMES_A_SECOND:,}"
            yield Figure(name, f"{rate:,.0f}", target, rate >= _GAMES_A_SECOND)


def _wins(endings, games):
    span = binomtest(endings["win"], games).proportion_ci(method="wilson")
    return span, f"{endings['win'] / games:.1%} [{span.low:.1%}, {span.high:.1%}]"


def bots(scale):
    games = scale(10_000)
    for quest in shipped_quests():
        expert, novice = (
            QuestSimulator(make_setup(quest, bot=bot)).play(1, 0, games)["ending"]
            for bot in ("expert", "novice")
        )
        (ours, our_text), (theirs, their_text) = _wins(expert, games), _wins(novice, games)
        value, is_clear = f"{our_text} against {their_text}", bool(ours.low > theirs.high)
        yield Figure(f"expert against novice, {quest}", value, "intervals apart", is_clear)
        rate, target = expert["unfinished"] / games, f"under {_UNFINISHED:.0%}"
        yield Figure(f"expert unfinished, {quest}", f"{rate:.2%}", target, rate < _UNFINISHED)
        if quest == "the-shepherds":
            is_met = bool(ours.low >= _SHEPHERDS_WINS)
            yield Figure(
                f"expert wins, {quest}", our_text, f"at least {_SHEPHERDS_WINS:.0%}", is_met
            )
