"""Turns what the user typed for an axis into values, and the axes into a grid."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from balance.inputs.errors import InputError, blame
from balance.inputs.names import fold, unknown
from balance.inputs.options import Options
from balance.inputs.values import refusal, texts

MAX_CELLS = 20_000
_MOST_SEPARATORS_IN_A_NAME = 3
# Such as 1,500 or 10,000. No number in a list is as large as 80,100, so that is read as two.
_ONE_NUMBER_OR_TWO = re.compile(r"(?<![^\s,.:+-])([1-9],\d{3}|\d+,0\d+)(?!\w)")


class Names:
    """The keys of one kind of thing, each with its other spellings."""

    def __init__(
        self, what: str, spellings: Mapping[str, Iterable[str]], own: Iterable[str] = ()
    ) -> None:
        """`own` are the keys that the user made, which a message lists first."""
        self.what, self._own = what, list(own)
        self.keys = list(spellings)
        self._others = [(other, key) for key in spellings for other in spellings[key] if other]

    @classmethod
    def of(cls, what: str, keys: Iterable[str]) -> "Names":
        return cls(what, dict.fromkeys(keys, ()))

    def spellings(self) -> list[str]:
        return self.keys + [other for other, _ in self._others]

    def matches(self, name: str) -> list[str]:
        """The keys that `name` spells. A key beats a name, so that each thing can be chosen."""
        wanted = fold(name)
        exact = [key for key in self.keys if fold(key) == wanted]
        return exact or list(dict.fromkeys(k for other, k in self._others if fold(other) == wanted))

    def split(self, text: str, separator: str) -> Iterator[str]:
        """The names between the separators. A name that holds a separator itself stays whole."""
        unsplittable = {fold(spelling) for spelling in self.spellings() if separator in spelling}
        pieces = text.split(separator)
        while pieces:
            lengths = range(min(len(pieces), _MOST_SEPARATORS_IN_A_NAME + 1), 1, -1)
            length = next(
                (n for n in lengths if fold(separator.join(pieces[:n])) in unsplittable), 1
            )
            yield separator.join(pieces[:length]).strip()
            del pieces[:length]

    def find(self, name: str, *within: Iterable[str]) -> str:
        """The key that `name` spells. If several do, each of `within` may narrow them down."""
        found = self.matches(name)
        if not found:
            raise unknown(self.what, name, [*self._own, *self.spellings()])
        for preferred in map(set, within):
            found = [key for key in found if key in preferred] or found
        if len(found) > 1:
            raise InputError(f"{name!r} is ambiguous. Give one of {', '.join(found)}.")
        return found[0]


@dataclass(frozen=True)
class Choice:
    key: str
    # Named outright, and so refused if it cannot be played; otherwise it is skipped.
    named: bool = False


def unnamed(keys: Iterable[str]) -> list[Choice]:
    return [Choice(key) for key in keys]


def keys_of(choices: Iterable[Choice]) -> list[str]:
    return [choice.key for choice in choices]


def distinct(choices: Sequence[Choice]) -> list[Choice]:
    """Each key once. It counts as named if any of its choices was."""
    named = {choice.key for choice in choices if choice.named}
    return [Choice(key, key in named) for key in dict.fromkeys(keys_of(choices))]


def choose(
    value: Any,
    names: Names,
    find: Callable[[str], str] | None = None,
    everything: Iterable[str] | None = None,
) -> list[Choice]:
    """The choices in one value, a comma list, a list of those, or `all`."""
    chosen: list[Choice] = []
    for name in split(value, names):
        if fold(name) == "all":
            chosen += unnamed(names.keys if everything is None else everything)
        else:
            chosen.append(Choice((find or names.find)(name), named=True))
    return distinct(chosen)


def split(value: Any, names: Names) -> list[str]:
    found = [name for text in _lists(value) for name in names.split(text, ",") if name]
    if not found:
        raise InputError("it is empty. Give a value, several with commas between them, or all.")
    return found


def pieces_of(value: Any) -> list[str]:
    """What lies between the commas of a list of numbers."""
    pieces = [piece.strip() for text in _lists(value) for piece in text.split(",") if piece.strip()]
    for piece in pieces:
        # A card's field would take the space in "5 100" for a thousands mark.
        if re.search(r"\d\s+\d", piece):
            raise refusal(piece, "Put commas between numbers, and no space within one")
    return pieces


def _lists(value: Any) -> Iterator[str]:
    for text in texts(value):
        if found := _ONE_NUMBER_OR_TWO.search(text):
            one, other = found[0].split(",")
            raise InputError(
                f"{found[0]} may be one number or two. Write {one}{other} for one, "
                f'or "{one}, {other.lstrip("0") or 0}" with a space for two.'
            )
        yield text


def product(axes: Mapping[str, Sequence[str]]) -> Iterator[dict[str, str]]:
    """Every point of a grid that is not too large."""
    check_size(math.prod(len(values) for values in axes.values()), axes)
    return points(axes)


def points(axes: Mapping[str, Sequence[str]]) -> Iterator[dict[str, str]]:
    """Every combination, the last axis changing fastest."""
    return (dict(zip(axes, point, strict=True)) for point in itertools.product(*axes.values()))


def check_size(size: int, axes: Mapping[str, Sequence[str]]) -> None:
    if size > MAX_CELLS:
        factors = " x ".join(f"{len(v)} {axis}" for axis, v in axes.items() if len(v) > 1)
        raise InputError(
            f"the grid has {size:,} cells ({factors}), and the limit is {MAX_CELLS:,}. "
            "Give fewer values for one of those options."
        )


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
