"""Asks the people at the terminal for their moves, until the game ends or they leave."""

from collections.abc import Iterable
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.text import Text

from balance.commands.play import saved, screen
from balance.commands.play.game_in_play import GameInPlay
from balance.commands.play.review import review
from balance.core.story import turning_point_lines
from balance.inputs.errors import InputError, shown
from balance.inputs.names import fold, listed
from balance.inputs.shell import quoted
from balance.inputs.values import path_of
from balance.resident_evil.content.modes import MODES
from balance.resident_evil.simulator.narration import Narrator, seat_name
from balance.resident_evil.simulator.summary import summary_of, turning_points
from balance.resident_evil.stepping.live_game import Game
from balance.resident_evil.stepping.reasons import alternatives

_HELP = """\
Type a choice's number, or some of its words, such as "end" or "buy x20". Or:
  hint       what the expert would do, and why
  auto       let the expert play the rest of this turn
  undo       take back your last move
  look       the players, the Mansion and the market
  show CARD  a card's whole text
  market     the whole text of each card on sale
  mansion    the cards left in the Mansion
  deck       your deck, and everyone's cards
  log        all that has happened
  save FILE  keep a copy of the game as it stands
  quit       stop. The game is saved after every move"""
_WELCOME = (
    "Play your ammo before you explore or buy. Type a choice's number, hint for the expert's "
    "advice, or help."
)
_MOST_LINES_ON_RETURN = 25
_CLEAR_SCROLLBACK = "\x1b[3J"


class Dialogue:
    def __init__(self, game: GameInPlay) -> None:
        self._in_play, self._console = game, Console(highlight=False)
        # By seat: how many of the log's events it has been told.
        self._told: dict[int, int] = {}
        self._seat, self._turn_drawn = -1, -1

    def run(self) -> None:
        self._welcome()
        try:
            while not self._in_play.stepper.over:
                self._present()
                self._read_until_a_move()
                self._save()
        except (EOFError, KeyboardInterrupt) as stop:
            self._say("", f"To go on: balance play --resume {quoted(self._in_play.path)}")
            if isinstance(stop, KeyboardInterrupt):
                raise
        else:
            self._close()

    def _say(self, *lines: str) -> None:
        self._show(map(Text, lines))

    def _show(self, parts: Iterable[RenderableType]) -> None:
        for part in parts:
            self._console.print(part, soft_wrap=True if _is_a_command(part) else None)

    def _save(self) -> None:
        try:
            saved.save(self._in_play.saved, self._in_play.path, overwrite=True)
        except InputError as error:
            self._say(f"Not saved: {error} Type: save FILE")

    def _welcome(self) -> None:
        seating, setup = self._in_play.saved.seating, self._in_play.stepper.cards.prepared.setup
        seats = [seat_name(seat) for seat in sorted(self._in_play.stepper.seats)]
        mode = MODES[setup.mode]
        aim = f"Kill the boss together by round {setup.round_limit}." if setup.is_to_clear else ""
        number = f", game {seating.number}" if seating.number else ""
        self._say(
            f"{mode.title}, {setup.scenario.name}, seed {seating.seed}{number}.",
            f"You play {listed(seats, 'and')}. {aim or mode.summary}",
            _WELCOME,
            "",
        )

    def _present(self) -> None:
        stepper, game = self._in_play.stepper, Game(self._in_play.stepper)
        if len(stepper.seats) > 1 and stepper.asked_seat != self._seat:
            if self._seat >= 0:
                self._tell(self._seat)
                input(f"{seat_name(stepper.asked_seat)} is next. To hide your cards, press Enter. ")
                self._clear()
            input(f"Pass to {seat_name(stepper.asked_seat)}, and press Enter. ")
            self._turn_drawn = -1
        self._seat = stepper.asked_seat
        self._tell(self._seat)
        if self._turn_drawn != stepper.game.turn.number:
            self._turn_drawn = int(stepper.game.turn.number)
            self._show(screen.board(game.view))
        self._ask(game)

    def _clear(self) -> None:
        self._console.clear()
        if self._console.is_terminal and not self._console.legacy_windows:
            print(_CLEAR_SCROLLBACK, end="", flush=True)

    def _ask(self, game: Game) -> None:
        self._show([*screen.own_cards(game.view), *screen.choices(game.question, game.choices)])

    def _tell(self, seat: int) -> None:
        """What has happened since that seat was last told."""
        stepper, prepared = self._in_play.stepper, self._in_play.stepper.cards.prepared
        since = self._told.get(seat, 0)
        narrator = Narrator(stepper.game, prepared.cards, prepared.setup, seat, stepper.seats)
        lines = [line for position, line in narrator.tell([since]) if position >= since]
        if seat not in self._told and len(lines) > _MOST_LINES_ON_RETURN:
            lines = ["(Type log for what came before.)", *lines[-_MOST_LINES_ON_RETURN:]]
        self._show(Text(line, style="cyan") for line in [*lines, ""])
        self._told[seat] = int(stepper.game.log.count)

    def _read_until_a_move(self) -> None:
        while True:
            try:
                if self._obey(input("> ").strip(), Game(self._in_play.stepper)):
                    return
            except InputError as error:
                self._say(f"{str(error)[0].upper()}{str(error)[1:]}")

    def _obey(self, typed: str, game: Game) -> bool:
        """Returns whether the game has moved."""
        word, _, rest = typed.partition(" ")
        match word.lower(), rest.strip():
            case "", _:
                self._ask(game)
            case "help" | "?", _:
                self._say(_HELP)
            case "hint" | "h", "":
                opinion = game.opinion()
                self._say(f"The expert would choose: {opinion.choice}. {opinion.reason}")
                self._say(*alternatives(opinion, [])[:1])
            case "market", "":
                self._show([screen.market(game.view, in_full=True)])
            case "look", "":
                self._show(screen.board(game.view))
                self._ask(game)
            case "mansion", "":
                self._show([screen.mansion(game.view)])
            case "deck", "":
                self._show(screen.decks(game.view))
            case "log", "":
                self._say(*game.log)
            case "show", name if name:
                cards = {card.name: card for card in self._in_play.stepper.cards.by_design.values()}
                card = cards[_match(name, list(cards), "card of this game")]
                self._say(card.name, card.text)
            case "save", name:
                path = path_of(name.strip("\"'")) if name else self._in_play.path
                saved.save(self._in_play.saved, path, overwrite=path == self._in_play.path)
                self._say(f"Saved. To go on from here: balance play --resume {quoted(path)}")
            case "quit" | "q" | "exit", "":
                raise EOFError
            case "auto", "":
                self._in_play.leave_turn_to_expert()
                return True
            case "undo" | "u", "":
                self._undo()
                return True
            case _:
                self._in_play.choose(_choice(typed, game))
                return True
        return False

    def _undo(self) -> None:
        self._say(f"Undone: {', '.join(self._in_play.undo())}.")
        events = int(self._in_play.stepper.game.log.count)
        self._told = {seat: min(told, events) for seat, told in self._told.items()}

    def _close(self) -> None:
        stepper, prepared = self._in_play.stepper, self._in_play.stepper.cards.prepared
        self._tell(self._seat if self._seat >= 0 else min(stepper.seats))
        self._show([Rule("The end")])
        self._say(*summary_of(stepper.game, prepared.cards, prepared.setup, stepper.seats))
        self._say(*turning_point_lines(turning_points(stepper.job, prepared.cards, prepared.setup)))
        self._say("")
        for line in review(self._in_play):
            self._say(line)


def _is_a_command(part: RenderableType) -> bool:
    """It must stay on one line, to be copied."""
    return isinstance(part, Text) and "balance play --resume" in part.plain


def _choice(typed: str, game: Game) -> str:
    choices = game.choices
    if screen.are_numbers(choices):
        if typed not in choices:
            raise InputError(f"type a number from {choices[0]} to {choices[-1]}, or help.")
        return typed
    with suppress(ValueError):
        if 1 <= int(typed) <= len(choices):
            return str(choices[int(typed) - 1])
    if typed.isdigit():
        raise InputError(f"type a number from 1 to {len(choices)}, or help.")
    return _match(typed, list(map(str, choices)), "choice now")


def _match(typed: str, names: list[str], what: str) -> str:
    """The name that is typed in full, or the only one with a word that starts as each typed."""
    words = [word for word in map(fold, typed.split()) if word]
    found = [name for name in names if fold(name) == fold(typed)] or [
        name
        for name in names
        if words and all(any(fold(w).startswith(word) for w in name.split()) for word in words)
    ]
    if len(found) > 1:
        raise InputError(f"that may be {listed(found, 'or')}. Type more of it.")
    if not found:
        raise InputError(f"{shown(typed)} is no {what}. Press Enter for the choices, or type help.")
    return found[0]
