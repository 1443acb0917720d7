"""Games to step through, without the search that `balance.start` would add."""

from balance.resident_evil.stepping.cards import Cards
from balance.resident_evil.stepping.live_game import Game
from balance.resident_evil.stepping.stepper import Stepper
from tests.resident_evil.setups import prepare


def started(setup, seed=1, number=0):
    """The caller answers for every seat."""
    stepper = Stepper(Cards(prepare(setup)))
    stepper.deal(seed, number)
    stepper.seat(range(len(setup.players)), {})
    stepper.go_on()
    return stepper, Game(stepper)


def at(position):
    """The open question of a `Position`, with the bot's answer to it."""
    stepper = Stepper(Cards(position._prepared), position._job)
    stepper.seat(range(position.raw.tables.rules.players), {})
    stepper.go_on()
    return Game(stepper)
