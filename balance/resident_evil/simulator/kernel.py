"""The one compiled entry point, for sweeps, replays and tests alike."""

from enum import IntEnum
from functools import cache
from pathlib import Path

from balance.compiled.jobs import BaseJob
from balance.compiled.kernel import CHECK_BOUNDS, Kernel, digest_of
from balance.compiled.masks import has
from balance.compiled.records import rule, slow_path
from balance.resident_evil.bots.decisions import decide, drop_plans, start_game
from balance.resident_evil.bots.learned import room_for_samples
from balance.resident_evil.bots.records import Bot
from balance.resident_evil.engine.advance import advance
from balance.resident_evil.engine.answers import Answers, list_answers
from balance.resident_evil.engine.deal import deal
from balance.resident_evil.engine.ending import team_size, win_share
from balance.resident_evil.engine.game import Game
from balance.resident_evil.engine.hidden import Positions, redeal
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.simulator.tally import Tally, lead_of, record_game


class Task(IntEnum):
    PLAY_GAMES = 0
    DEAL = 1
    ADVANCE = 2  # to the next question
    DECIDE = 3  # have the bot answer it
    LIST_ANSWERS = 4  # in `Job.answers`
    PRACTISE = 5  # play games, and record them in `Bot.practice` until that is nearly full
    PLAY_ON = 6  # to the next question for one of `Job.stops`, leaving its bot's answer in place
    OVERRULE = 7  # the bot's answer has been replaced
    REDEAL = 8  # what the player who is asked cannot see
    RECORD = 9  # add the finished game to the tally


class Job(BaseJob):
    stops: int  # a mask of seats
    tally: Tally
    answers: Answers
    hidden: Positions
    bot: Bot
    game: Game


@rule
def run(job: Job) -> None:
    game = job.game
    if job.task == Task.DEAL:
        deal(game, job.seed, job.first)
        start_game(job.bot, job.seed, job.first)
    elif job.task == Task.ADVANCE:
        advance(game)
    elif job.task == Task.DECIDE:
        decide(game, job.bot)
    elif job.task == Task.LIST_ANSWERS:
        list_answers(game, job.answers)
    elif job.task == Task.PLAY_ON:
        _play_on(job)
    elif job.task == Task.OVERRULE:
        drop_plans(game, job.bot)
    elif job.task == Task.REDEAL:
        _redeal(job)
    elif job.task == Task.RECORD:
        record_game(game, job.tally, job.bot.stalls, job.bot.ready_round)
    else:
        _play_games(job)


@slow_path
def _play_on(job: Job) -> None:
    """The bot answers every question, so it plays alike whether or not its advice is read."""
    game, thoughts = job.game, job.bot.thoughts
    while True:
        advance(game)
        if game.ending != Ending.NOT_YET:
            return
        thoughts.on = has(job.stops, game.question.seat)
        thoughts.count, thoughts.spares_boss, thoughts.will_explore = 0, False, False
        decide(game, job.bot)
        if thoughts.on:
            return


@slow_path
def _redeal(job: Job) -> None:
    game, bot = job.game, job.bot
    redeal(game, job.hidden, job.seed, job.first)
    start_game(bot, job.seed, job.first)
    if game.question.seat != game.active:
        # They were made for a hand that is no longer there.
        drop_plans(game, bot)
        bot.committed_to = 0


@rule
def _play_games(job: Job) -> None:
    game, bot, practising = job.game, job.bot, job.task == Task.PRACTISE
    while job.count > 0 and not game.illegal:
        if practising:
            _take_up_attempts(game, bot)
        _play(game, bot, job.seed, job.first)
        job.first += 1
        job.count -= 1
        if practising:
            _record_practice(game, bot)
            if room_for_samples(bot) < bot.practice.count:
                return
        else:
            record_game(game, job.tally, bot.stalls, bot.ready_round)


@slow_path
def _take_up_attempts(game: Game, bot: Bot) -> None:
    for entrant in range(game.tables.rules.players):
        if has(bot.practice.learners, entrant):
            policy = bot.policies[entrant]
            risks = bot.practice.games[bot.practice.game].attempts[entrant].risks
            policy.boss_worth, policy.kill_worth = risks.boss_worth, risks.kill_worth
            policy.decoration_worth, policy.horizon = risks.decoration_worth, risks.horizon
            policy.health_worth, policy.fall_cost = risks.health_worth, risks.fall_cost
            policy.infection_cost = risks.infection_cost


@slow_path
def _record_practice(game: Game, bot: Bot) -> None:
    played = bot.practice.games[bot.practice.game]
    bot.practice.game += 1
    played.ending, played.rounds = game.ending, game.round_number
    played.mansion_left = game.mansion.count
    for seat in range(game.tables.rules.players):
        player = game.players[seat]
        attempt = played.attempts[player.entrant]
        attempt.share = win_share(game, seat) * team_size(game, player.team)
        attempt.lead, attempt.falls = lead_of(game, seat), player.falls


@rule
def _play(game: Game, bot: Bot, seed: int, number: int) -> None:
    deal(game, seed, number)
    start_game(bot, seed, number)
    while True:
        advance(game)
        if game.ending != Ending.NOT_YET:
            return
        decide(game, bot)


_HERE = Path(__file__)
BRANCHES = _HERE.with_name("branches.json")


def _sources_in(*folders: str) -> list[Path]:
    return [path for name in folders for path in (_HERE.parents[1] / name).rglob("*.py")]


def kernel_sources() -> list[Path]:
    """All that is compiled. A test checks that the kernel imports nothing else."""
    return [_HERE, _HERE.with_name("tally.py"), *_sources_in("engine", "bots")]


@cache
def engine_digest() -> str:
    """Of all the code that games and their counts depend on, compiled or not."""
    return digest_of(_sources_in("engine", "bots", "content", "compiler", "simulator"))


@cache
def kernel(check_bounds: bool = CHECK_BOUNDS) -> Kernel:
    return Kernel(run, digest_of(kernel_sources()), check_bounds, BRANCHES)
