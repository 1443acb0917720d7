"""The game that users step from Python, and that their own bots are handed."""

from collections.abc import Callable
from typing import Any

from balance.inputs.errors import BotError, InputError, shown
from balance.inputs.names import fold
from balance.inputs.values import whole_number
from balance.resident_evil.simulator.narration import Narrator
from balance.resident_evil.simulator.outcome import Outcome
from balance.resident_evil.stepping.choices import Answer, Choice, question_of
from balance.resident_evil.stepping.reasons import Opinion, opinion_of
from balance.resident_evil.stepping.stepper import Answerer, Stepper
from balance.resident_evil.stepping.view import View, view_of

_MOST_LISTED = 30
_read_seed = whole_number(0, 2**63 - 1)


class Game:
    """A game in progress. It shows only what the player to move may see."""

    def __init__(self, stepper: Stepper, *, lent: bool = False) -> None:
        """Use `balance.start`. A game that is `lent` to a bot cannot be moved on by it."""
        self._stepper, self._lent = stepper, lent
        self._seat = min(stepper.seats) if stepper.over else stepper.asked_seat
        self._view: View | None = None

    def __repr__(self) -> str:
        state = "over" if self.over else f"{self.view.me.seat} to move"
        return f"<Game in round {self.view.round}, {state}>"

    @property
    def over(self) -> bool:
        return self._stepper.over

    @property
    def view(self) -> View:
        """What the player to move may see. At the end, it is the last mover's."""
        if self._view is None:
            self._view = view_of(self._stepper.game, self._stepper.cards, self._seat)
        return self._view

    @property
    def question(self) -> str:
        return "" if self.over else question_of(self._stepper.game, self._stepper.cards)

    @property
    def choices(self) -> list[Choice]:
        """The legal answers. There are none once the game is over."""
        return list(dict.fromkeys(self._stepper.choices.values()))

    @property
    def log(self) -> list[str]:
        """What has happened so far, as the player to move saw it."""
        stepper, prepared = self._stepper, self._stepper.cards.prepared
        narrator = Narrator(stepper.game, prepared.cards, prepared.setup, self._seat, stepper.seats)
        return [line for _, line in narrator.tell()]

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._stepper.outcome if self.over else None

    def advice(self) -> Choice:
        """What the expert would choose."""
        self._check_is_open()
        return self._stepper.choices[self._stepper.advice]

    def opinion(self) -> Opinion:
        """The advice, with its reason and what the expert thought each choice worth."""
        self._check_is_open()
        return opinion_of(self._stepper)

    def choose(self, choice: str | None) -> None:
        """Play one of `choices`, or with None the expert's, and go on to the next question."""
        self._check_is_own()
        self._stepper.give(self._answer_for(choice))
        self._stepper.go_on()
        self._view = None
        if not self.over:
            self._seat = self._stepper.asked_seat

    def play_out(self) -> Outcome:
        """Let the built-in bots play to the end."""
        if not self.over:
            self._check_is_own()
            self._stepper.play_out()
            self._view = None
        return self._stepper.outcome

    def copy(self, seed: int | None = None) -> "Game":
        """The cards that the player to move cannot see are dealt anew, so a copy is no way to peek.

        Each copy is dealt differently, unless it is given the same `seed`.
        """
        self._check_is_open()
        stepper = self._stepper
        twin = stepper.redealt(None if seed is None else _read_seed(seed))
        if self._lent:
            own = stepper.answerers[self._seat]
            twin.seat([seat for seat, each in stepper.answerers.items() if each is own], {})
        return Game(twin)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: Any) -> "Game":
        return self.copy()

    def _answer_for(self, choice: object) -> Answer | None:
        if choice is None:
            return None
        text, legal = str(choice), self.choices
        typed = [text] if text in legal else [each for each in legal if fold(each) == fold(text)]
        if len(typed) == 1 and not isinstance(choice, list | tuple):
            return self._stepper.answer_for(typed[0])
        listed = ", ".join(map(repr, map(str, legal[:_MOST_LISTED])))
        raise InputError(
            f"{shown(choice)} is not a legal answer for {self.view.me.seat} in round "
            f'{self.view.round}, to "{self.question}" Give None or one of game.choices: '
            f"{listed}{', and so on' if len(legal) > _MOST_LISTED else ''}."
        )

    def _check_is_open(self) -> None:
        if self.over:
            raise InputError("the game is over. Check game.over first, and read game.outcome.")

    def _check_is_own(self) -> None:
        self._check_is_open()
        if self._lent:
            raise InputError(
                "a bot cannot move the real game on. Return the choice, or try it in game.copy()."
            )


def answering(name: str, bot: Callable[[Game], object]) -> Answerer:
    """A user's own bot, as the stepper calls it."""

    def answerer(stepper: Stepper) -> Answer | None:
        game = Game(stepper, lent=True)
        try:
            return game._answer_for(bot(game))
        except InputError as error:
            raise BotError(f"the bot {name}, in game {stepper.number}: {error}") from error
        except Exception as error:
            error.add_note(f"The bot {name} was playing game {stepper.number}.")
            raise

    return answerer
