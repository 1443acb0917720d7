"""Tells the user how a run is going, on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

_SECONDS_BETWEEN_LOG_LINES = 15


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def announce_compile() -> None:
    say("Compiling the engine. This happens on the first run only, and can take half a minute.")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")


@contextmanager
def progress(total: int, quiet: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number of games done so far."""
    console = Console(stderr=True)
    if quiet:
        yield lambda done: None
    elif console.is_terminal or console.is_jupyter:
        columns = (
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.completed:,} games,"),
            TimeRemainingColumn(compact=True),
            TextColumn("left"),
        )
        with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
            task = bar.add_task("", total=total)
            yield lambda done: bar.update(task, completed=done)
    else:
        yield _log_lines(total)


def _log_lines(total: int) -> Callable[[int], None]:
    started = last = time.monotonic()

    def log(done: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            left = duration((last - started) * (total - done) / max(1, done))
            say(f"{done / total:4.0%}  {done:,} of {total:,} games, about {left} left")

    return log
