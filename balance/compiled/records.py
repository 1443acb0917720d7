"""One declaration gives a record its NumPy dtype, its numba type and its mypy type.

A record is a class of annotations. An array field is `Annotated[list[T], element, length]`. If only
its first so many elements count, a fourth item names the earlier field that says how many.
`Annotated[float, np.float32]` is a number that is stored narrow.
A record that inherits from another begins with that one's fields.
"""

import mmap
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

Rule = Callable[..., Any]

RULES: list[Rule] = []
SLOW_PATHS: set[Rule] = set()


def rule(function: F) -> F:
    """Make a function callable from a kernel, for exactly its annotated types.

    It stays plain Python, so the same source also runs uncompiled, with tracebacks.
    """
    RULES.append(function)
    return function


def slow_path(function: F) -> F:
    """A rule that is never inlined, so that the quick check which guards it can be."""
    SLOW_PATHS.add(function)
    return rule(function)


def symbol_of(function: Rule) -> str:
    """Its name in machine code, and in a profiler."""
    return f"{function.__module__}.{function.__name__}"


class _Record(np.void):  # type: ignore[misc]
    """Each layout adds its fields as properties. np.record is many times slower."""

    __slots__ = ()
    __setattr__ = np.void.__setitem__


@cache
def dtype_of(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        _, element, *size = get_args(hint)
        return np.dtype((dtype_of(element), (size[0],))) if size else dtype_of(element)
    if hint is int or hint is float:
        return np.dtype(np.int64 if hint is int else np.float64)
    if hint is bool or issubclass(hint, np.generic):
        scalar: np.dtype[Any] = np.dtype(hint)
        return scalar
    fields = get_type_hints(hint, include_extras=True)
    if hidden := [name for name in fields if hasattr(np.void, name)]:
        raise TypeError(f"NumPy would hide {hint.__name__}.{hidden[0]}; rename the field")
    plain = np.dtype([(name, dtype_of(field)) for name, field in fields.items()], align=True)
    properties = {name: property(itemgetter(name)) for name in fields}
    return np.dtype((type(hint.__name__, (_Record,), {"__slots__": (), **properties}), plain))


def new_record(layout: type[R]) -> R:
    """A zeroed record whose fields read and write as attributes.

    Only the pages that are written take memory, which NumPy's own zeros do not promise.
    """
    hint: Any = layout
    memory = mmap.mmap(-1, dtype_of(hint).itemsize, access=mmap.ACCESS_COPY)
    return cast(R, np.frombuffer(memory, dtype_of(hint))[0])


def copy_record(record: R) -> R:
    """Of a whole record, not one that is a field of another."""
    source: Any = record
    return cast(R, source.base.view(np.uint8).copy().view(source.dtype)[0])


class Snapshots(dict[int, R]):
    """An array of records, read as plain Python objects, which is many times quicker."""

    def __init__(self, records: list[R]) -> None:
        self._records = records

    def __missing__(self, index: int) -> R:
        record: Any = self._records[index]
        self[index] = _as_plain(record.dtype, record.item())
        return self[index]


def _as_plain(dtype: np.dtype[Any], value: Any) -> Any:
    if dtype.names is None:
        return value
    fields = zip(dtype.names, value, strict=True)
    return SimpleNamespace(**{name: _as_plain(dtype[name], field) for name, field in fields})
