"""Reads `--ruling`, which makes an axis of each of a game's disputed rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from balance.errors import InputError
from balance.names import fold
from balance.study.axes import Choice, Names, choose, texts
from balance.study.options import Options, blame


def read_rulings(
    options: Options, values: Mapping[str, Sequence[str]], defaults: Mapping[str, str]
) -> dict[str, list[Choice]]:
    """Every ruling's values. A flag replaces only the study file's ruling of that name."""
    axes = {name: [Choice(default)] for name, default in defaults.items()}
    for given in options.layers("ruling"):
        asked: dict[str, list[Any]] = {}
        with blame(given.origin):
            for name, typed in _assignments(given.value, values):
                asked.setdefault(Names.of("ruling", values).find(name), []).append(typed)
            for name, typed in asked.items():
                axes[name] = choose(typed, Names.of(f"{name} ruling", values[name]))
    return axes


def _assignments(value: Any, values: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        yield from value.items()
        return
    for text in texts(value):
        if fold(text) == "all":
            yield from values.items()
            continue
        # In "night=off,on,tie-break=all", a piece with no = belongs to the name before it.
        name = None
        for piece in text.split(","):
            if "=" in piece:
                name, _, piece = piece.partition("=")
            if name is None:
                example = next(f"{key}={','.join(each)}" for key, each in values.items())
                raise InputError(
                    f"{text!r} won't do. Write NAME=VALUE, such as {example}. "
                    "balance list rulings shows them all."
                )
            yield name.strip(), piece
