"""Finds where people and the expert differed most, by playing both answers out many times."""

from collections.abc import Iterator
from dataclasses import dataclass

from balance.commands.play.game_in_play import GameInPlay
from balance.resident_evil.engine.ending import WHOLE_WIN
from balance.resident_evil.simulator.narration import seat_name
from balance.resident_evil.simulator.outcome import share_of_win
from balance.resident_evil.simulator.tally import rounds_to_clear
from balance.resident_evil.stepping.choices import Answer
from balance.resident_evil.stepping.stepper import Stepper
from balance.runs.progress import counted
from balance.stats.intervals import Estimate, RatioSums, ratio

# For each pass: the games for each answer, and the decisions that it keeps. Each has fresh games,
# so the last is not flattered by the luck that picked its decisions.
_PASSES = ((40, 15), (200, 5), (1_000, 5))


@dataclass(frozen=True)
class Difference:
    """The person's answer minus the expert's."""

    where: str
    # In points of the chance to win.
    win: Estimate
    # Until the boss falls, where that is the aim. It shows a difference even in a sure win.
    rounds: Estimate | None

    @property
    def size(self) -> float:
        return abs((self.rounds or self.win).value)


def review(game: GameInPlay) -> Iterator[str]:
    differed = [answer != stepper.advice for stepper, answer in game.decisions()]
    wanted = {number for number, differs in enumerate(differed) if differs}
    if not wanted:
        yield "You never chose otherwise than the expert would have."
        return
    yield (
        f"You and the expert differed in {len(wanted)} of {counted(len(differed), 'decision')}. "
        "Playing both ways out..."
    )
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
        "with the cards that you could not see dealt anew. The ranges are 95% intervals."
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
        return round(share * WHOLE_WIN), int(rounds_to_clear(trial.game))

    pairs = [(play_out(n, answer), play_out(n, stepper.advice)) for n in range(games)]
    wins, rounds = ([own[part] - other[part] for own, other in pairs] for part in (0, 1))
    who = seat_name(seat) if len(stepper.seats) > 1 else "you"
    return Difference(
        f'Round {stepper.game.round_number}: {who} chose "{stepper.choices[answer]}", and the '
        f'expert "{stepper.choices[stepper.advice]}".',
        Estimate(*(100 * each / WHOLE_WIN for each in _mean(wins, WHOLE_WIN))),
        _mean(rounds, 1) if setup.is_to_clear else None,
    )


def _mean(values: list[int], unit: int) -> Estimate:
    sums = RatioSums.per_game(sum(values), sum(value * value for value in values), len(values))
    return ratio(sums, unit, may_be_negative=True)


def _verdict(difference: Difference) -> str:
    parts = [_change("the chance to win is", difference.win, "points", "higher", "lower")]
    if difference.rounds:
        parts.append(_change("the boss falls", difference.rounds, "rounds", "later", "sooner"))
    if clear := " and ".join(filter(None, parts)):
        return f"With that choice {clear}."
    _, low, high = difference.rounds or difference.win
    unit = "rounds until the boss falls" if difference.rounds else "points of the chance to win"
    return f"Too close to call: {low:+.1f} to {high:+.1f} {unit}."


def _change(opening: str, change: Estimate, unit: str, up: str, down: str) -> str:
    """Empty if it may be luck."""
    if change.low <= 0 <= change.high:
        return ""
    low, high = sorted((abs(change.low), abs(change.high)))
    way = up if change.value > 0 else down
    return f"{opening} {abs(change.value):.1f} {unit} {way} ({low:.1f} to {high:.1f})"
