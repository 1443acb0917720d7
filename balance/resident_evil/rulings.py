"""The `--ruling` switches as axes."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from balance.errors import InputError
from balance.names import fold
from balance.resident_evil.content.setup import Rulings
from balance.study.axes import Choice, Names, choose, texts
from balance.study.game import NONE
from balance.study.options import Options, blame

_FIELDS = {name.replace("_", "-"): field for name, field in Rulings.model_fields.items()}

VALUES: dict[str, tuple[str, ...]] = {n: get_args(f.annotation) for n, f in _FIELDS.items()}
DEFAULTS: dict[str, str] = {name: field.default for name, field in _FIELDS.items()}
DESCRIPTIONS = {name: field.description or "" for name, field in _FIELDS.items()}


def read_rulings(options: Options) -> dict[str, list[Choice]]:
    """Every ruling's values. A flag replaces only the study file's ruling of that name."""
    axes = {name: [Choice(default)] for name, default in DEFAULTS.items()}
    for given in options.layers("ruling"):
        asked: dict[str, list[Any]] = {}
        with blame(given.origin):
            for name, values in _assignments(given.value):
                asked.setdefault(Names.of("ruling", VALUES).find(name), []).append(values)
            for name, values in asked.items():
                axes[name] = choose(values, Names.of(f"{name} ruling", VALUES[name]))
    return axes


def rulings_at(axes: Mapping[str, str | int]) -> Rulings:
    """A ruling that does not apply to the mode keeps its default."""
    chosen = {name.replace("-", "_"): axes[name] for name in VALUES if axes[name] != NONE}
    return Rulings.model_validate(chosen)


def _assignments(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        yield from value.items()
        return
    for text in texts(value):
        if fold(text) == "all":
            yield from VALUES.items()
            continue
        # In "night=off,on,tie-break=all", a piece with no = belongs to the name before it.
        name = None
        for piece in text.split(","):
            if "=" in piece:
                name, _, piece = piece.partition("=")
            if name is None:
                raise InputError(
                    f"{text!r} won't do. Write NAME=VALUE, such as night=off,on. "
                    "balance list rulings shows them all."
                )
            yield name.strip(), piece
