"""Finds where people and the expert differed most, by playing both answers out many times."""

from collections.abc import Iterator
from dataclasses import dataclass

from balance.commands.play.game_in_play import GameInPlay
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.engine.vocabulary import Ending
from balance.resident_evil.simulator.narration import seat_name
from balance.resident_evil.simulator.outcome import share_of_win
from balance.resident_evil.stepping.choices import Answer
from balance.resident_evil.stepping.stepper import Stepper
from balance.runs.progress import counted
from balance.stats.intervals import Estimate, RatioSums, ratio

# For each pass: the games for each answer, and the decisions that it keeps. Each has fresh games,
# so the last is not flattered by the luck that picked its decisions.
_PASSES = ((40, 15), (200, 5), (1_000, 5))
_POINTS_A_ROUND = 1
_BOSS_FELL = (Ending.WIN, Ending.LATE)
_FEWEST_PAIRS = 10


@dataclass(frozen=True)
class Difference:
    """The person's answer minus the expert's."""

    where: str
    # In points of the chance to win.
    win: Estimate
    # Where the aim is to kill the boss: in the pairs of games in which it fell both ways.
    rounds: Estimate | None

    @property
    def size(self) -> float:
        """Rounds count too, since they tell choices apart even in a game that is surely won."""
        return abs(self.win.value) + _POINTS_A_ROUND * abs(self.rounds.value if self.rounds else 0)


def review(game: GameInPlay) -> Iterator[str]:
    differed = [answer != stepper.advice for stepper, answer in game.decisions()]
    wanted = {number for number, differs in enumerate(differed) if differs}
    if not wanted:
        yield "You never chose otherwise than the expert would have."
        return
    yield f"You and the expert differed in {counted(len(wanted), 'decision')}. Trying both ways..."
    for seed, (games, kept) in enumerate(_PASSES, start=1):
        found = {
            number: measure(stepper, answer, -seed, games)
            for number, (stepper, answer) in enumerate(game.decisions())
            if number in wanted
        }
        largest = sorted(found, key=lambda number: -found[number].size)[:kept]
        wanted = set(largest)
    yield (
        f"Here are the largest differences. The bots played on {games:,} times from each answer, "
        "with the cards that you could not see dealt anew. Brackets give the likely range."
    )
    for number in largest:
        yield from ("", f"  {found[number].where}", f"    {_verdict(found[number])}")


def measure(stepper: Stepper, answer: Answer, seed: int, games: int) -> Difference:
    seat, setup, trial = stepper.asked_seat, stepper.cards.prepared.setup, stepper.copy()

    def play_out(number: int, given: Answer) -> tuple[int, int]:
        stepper.copy(into=trial)
        trial.redeal(seed, number)
        trial.give(given)
        trial.play_out()
        share = share_of_win(trial.game, setup, seat)
        fell = setup.is_to_clear and trial.game.ending in _BOSS_FELL
        return round(share * WHOLE_WIN), int(trial.game.round_number) if fell else 0

    pairs = [(play_out(n, answer), play_out(n, stepper.advice)) for n in range(games)]
    wins = [own - other for (own, _), (other, _) in pairs]
    rounds = [own - other for (_, own), (_, other) in pairs if own and other]
    who = seat_name(seat) if len(stepper.seats) > 1 else "you"
    return Difference(
        f'Round {stepper.game.round_number}: {who} chose "{stepper.choices[answer]}", and the '
        f'expert "{stepper.choices[stepper.advice]}".',
        Estimate(*(100 * each / WHOLE_WIN for each in _mean(wins, WHOLE_WIN))),
        _mean(rounds, 1) if len(rounds) >= _FEWEST_PAIRS else None,
    )


def _mean(values: list[int], unit: int) -> Estimate:
    sums = RatioSums.per_game(sum(values), sum(value * value for value in values), len(values))
    return ratio(sums, unit, may_be_negative=True)


def _verdict(difference: Difference) -> str:
    win, rounds = difference.win, difference.rounds
    parts = [
        _change("That makes the chance to win", win, "points", "higher", "lower"),
        rounds and _change("If the boss falls, it falls", rounds, "rounds", "later", "sooner"),
    ]
    if clear := " ".join(filter(None, parts)):
        return clear
    lower, higher = abs(win.low), abs(win.high)
    return (
        f"Too close to call: the chance to win is between {lower:.1f} points lower and "
        f"{higher:.1f} higher."
    )


def _change(opening: str, change: Estimate, unit: str, up: str, down: str) -> str:
    """Empty if it may be luck."""
    if change.low <= 0 <= change.high:
        return ""
    low, high = sorted((abs(change.low), abs(change.high)))
    way = up if change.value > 0 else down
    return f"{opening} {abs(change.value):.1f} {unit} {way} ({low:.1f} to {high:.1f})."
