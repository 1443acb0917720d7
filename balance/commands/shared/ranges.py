"""Reads lists of numbers that may hold ranges, such as 60..120 and 30..90:30."""

import re
from collections.abc import Callable
from typing import Any

from balance.inputs import values
from balance.inputs.axes import pieces_of
from balance.inputs.errors import InputError
from balance.resident_evil.engine.limits import MAX_AMOUNT

_RANGE = re.compile(r"([^:]+?)\.\.([^:]+)(?::(.+))?")


def read_numbers(typed: Any, read: Callable[[str], int], start: int, step: int) -> list[int]:
    """Without a step of its own, a range keeps in step with `start`, so that it can hold it."""
    found = set()
    for piece in pieces_of(typed):
        if not (parts := _RANGE.fullmatch(piece)):
            found.add(read(piece))
            continue
        low, high = read(parts[1].strip()), read(parts[2].strip())
        if low > high:
            raise values.refusal(piece, "Give the lower number first, such as 60..120")
        if parts[3]:
            between = range(low, high, values.whole_number(1, MAX_AMOUNT)(parts[3]))
        else:
            between = range(low + (start - low) % step, high, step)
        found |= {low, *between, high}
    if not found:
        raise InputError("give a range, such as 60..120.")
    return sorted(found)
