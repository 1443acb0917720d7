"""A game that people are playing: their moves so far, undoing them, and keeping them on disk."""

import secrets
from collections.abc import Iterator
from pathlib import Path

from balance.commands.play import saved
from balance.commands.play.options import PlayOptions
from balance.commands.play.seating import new_seating, taking_over
from balance.inputs.errors import InputError, blame
from balance.inputs.options import flag
from balance.resident_evil.game import DeckSimulator
from balance.resident_evil.stepping.choices import Answer
from balance.resident_evil.stepping.stepper import Stepper
from balance.runs.progress import announce_compile

_OF_A_REPLAY = ("replay", "cell", "ending", "pick", "round")
_ANY_TIME = ("save", "workers", "quiet")
_MOST_SEEDS = 1_000_000


class GameInPlay:
    """Questions with only one choice are answered for the players."""

    def __init__(self, game: saved.SavedGame, path: Path) -> None:
        self.saved, self.path = game, path
        self._simulator = DeckSimulator(game.seating.setup)
        self._simulator.load(announce_compile)
        self.stepper = self._replayed()

    def choose(self, choice: str) -> None:
        self.saved.moves.append([choice])
        _go_on(self.stepper, self.stepper.answer_for(choice))

    def leave_turn_to_expert(self) -> None:
        stepper, made = self.stepper, list[str]()
        self.saved.moves.append(made)
        asked = stepper.game.turn.number, stepper.asked_seat
        while not stepper.over and (stepper.game.turn.number, stepper.asked_seat) == asked:
            made.append(str(stepper.choices[stepper.advice]))
            _go_on(stepper, None)

    def undo(self) -> list[str]:
        if not self.saved.moves:
            raise InputError("there is no move of yours to undo.")
        undone = self.saved.moves.pop()
        self.stepper = self._replayed()
        return undone

    def decisions(self) -> Iterator[tuple[Stepper, Answer]]:
        """The game as it stood at each of the people's decisions, with what they answered."""
        return self._decisions(self._begun())

    def _begun(self) -> Stepper:
        stepper = self.saved.seating.begin(self._simulator)
        _skip_forced(stepper)
        return stepper

    def _replayed(self) -> Stepper:
        stepper = self._begun()
        for _ in self._decisions(stepper):
            pass
        return stepper

    def _decisions(self, stepper: Stepper) -> Iterator[tuple[Stepper, Answer]]:
        for choice in (choice for move in self.saved.moves for choice in move):
            answer = None if stepper.over else stepper.answer_for(choice)
            if answer is None:
                raise InputError(
                    f"{self.path}: the move {choice!r} is not legal where it stands. Restore the "
                    "file, or remove that move and those after it."
                )
            yield stepper, answer
            _go_on(stepper, answer)


def _go_on(stepper: Stepper, answer: Answer | None) -> None:
    stepper.give(answer)
    stepper.go_on()
    _skip_forced(stepper)


def _skip_forced(stepper: Stepper) -> None:
    while not stepper.over and len(set(stepper.choices.values())) == 1:
        stepper.go_on()


def open_game(options: PlayOptions) -> GameInPlay:
    """A new game, a saved one, or one of a run. Its file exists once this returns."""
    path = Path(options.save or options.resume or saved.new_path())
    is_new = not options.resume or path != Path(options.resume)
    if is_new and path.exists():
        raise InputError(f"--save: {path} already exists. Give another name, or --resume it.")
    if options.resume:
        _refuse_all_but(options, "resume")
        with blame("--resume"):
            game = saved.load(Path(options.resume))
    else:
        if options.replay:
            _refuse_all_but(options, *_OF_A_REPLAY, "number", "play_as")
            seating = taking_over(options.replay, options)
        elif name := next((name for name in _OF_A_REPLAY if name in options), None):
            clock = " The clock is --rounds." if name == "round" else ""
            raise InputError(f"{options.origin(name)} goes with --replay RUN_DIR. Add that.{clock}")
        else:
            if "seed" not in options:
                options = options.with_value("seed", secrets.randbelow(_MOST_SEEDS))
            seating = new_seating(options, everyone=False)
        game = saved.SavedGame([], saved.digest_of(seating), seating)
    in_play = GameInPlay(game, path)
    if is_new:
        with blame("--save"):
            saved.save(game, path, overwrite=False)
    return in_play


def _refuse_all_but(options: PlayOptions, *allowed: str) -> None:
    for name in options.names():
        if name not in (*allowed, *_ANY_TIME):
            extra = "the study file" if name == "study" else options.origin(name)
            raise InputError(
                f"{flag(allowed[0])} plays a game as it was set up, so remove {extra}."
            )
