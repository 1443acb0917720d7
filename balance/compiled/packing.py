"""A record as few bytes, without the unused ends of its arrays."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np

from balance.compiled.records import dtype_of


class _Array(NamedTuple):
    """One that is only partly in use. All are in bytes from the start of the record."""

    count_at: int
    start: int
    element_size: int
    end: int


def pack(record: Any, layout: type) -> bytes:
    """The fields of `layout`, which is the record's class or one that it inherits from."""
    memory = _memory_of(record)
    return b"".join([memory[start:end] for start, end in _used_spans(memory, layout)])


def unpack(packed: bytes, record: Any, layout: type) -> None:
    """Each count is written before the span that depends on it is worked out."""
    memory, done = _memory_of(record), 0
    for start, end in _used_spans(memory, layout):
        memory[start:end] = packed[done : done + end - start]
        done += end - start


def _memory_of(record: Any) -> memoryview:
    return np.asarray(record).reshape(1).view(np.uint8).data


def _used_spans(memory: memoryview, layout: type) -> Iterator[tuple[int, int]]:
    position, numbers = 0, memory.cast("q")
    for count_at, start, element_size, end in _arrays_of(layout):
        yield position, start
        yield start, start + element_size * numbers[count_at // numbers.itemsize]
        position = end
    yield position, dtype_of(layout).itemsize


@cache
def _arrays_of(layout: Any, offset: int = 0) -> list[_Array]:
    fields: Any = dtype_of(layout).fields
    if fields is None:
        return []
    arrays = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        start = offset + fields[name][1]
        if get_origin(hint) is not Annotated:
            arrays += _arrays_of(hint, start)
            continue
        _, element, length, *counter = get_args(hint)
        size = dtype_of(element).itemsize
        if counter:
            arrays.append(
                _Array(offset + fields[counter[0]][1], start, size, start + size * length)
            )
        elif dtype_of(element).fields:
            for index in range(length):
                arrays += _arrays_of(element, start + index * size)
    return arrays
