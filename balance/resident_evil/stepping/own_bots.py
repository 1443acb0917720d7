"""Plays and counts the games of a set-up in which some players are users' functions."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from balance.core.cells import OWN_ANSWERS, Counts
from balance.resident_evil.cell_setup import CellSetup
from balance.resident_evil.simulator.counts import read_counts
from balance.resident_evil.simulator.kernel import Task
from balance.resident_evil.stepping.cards import Cards
from balance.resident_evil.stepping.live_game import answering
from balance.resident_evil.stepping.stepper import Answerer, Stepper, repeating

# For the number of a game: who answers for each player that has a bot of a user's own.
Answerers = Callable[[int], Mapping[int, Answerer]]


def calling(setup: CellSetup) -> Answerers:
    """The functions themselves."""
    by_name = {name: answering(name, bot) for name, bot in setup.own_bots.items() if bot}
    return lambda number: {player: by_name[name] for player, name in setup.own_players.items()}


def from_stored(setup: CellSetup, stored: Mapping[str, int]) -> Answerers:
    """The answers that they gave in a run."""
    games = defaultdict[int, dict[int, int]](dict)
    for label, answer in stored.items():
        number, question = map(int, label.split("/"))
        games[number][question] = answer
    return lambda number: dict.fromkeys(setup.own_players, repeating(games.get(number, {})))


def by_seat(stepper: Stepper, answerers: Answerers) -> dict[int, Answerer]:
    return {stepper.seat_of(player): each for player, each in answerers(stepper.number).items()}


def finished_games(
    cards: Cards, answerers: Answerers, seed: int, first: int, count: int
) -> Iterator[Stepper]:
    """One stepper, at the end of each game in turn."""
    stepper = Stepper(cards)
    for number in range(first, first + count):
        stepper.deal(seed, number)
        stepper.seat((), by_seat(stepper, answerers))
        stepper.go_on()
        yield stepper


def play(cards: Cards, answerers: Answerers, seed: int, first: int, count: int) -> Counts:
    answers = {}
    for stepper in finished_games(cards, answerers, seed, first, count):
        stepper.run(Task.RECORD)
        for question, answer in stepper.own_answers.items():
            answers[f"{stepper.number}/{question}"] = answer
    return read_counts(stepper.job, cards.prepared.cards) | {OWN_ANSWERS: answers}
