"""The `--ruling` switches as axes."""

from collections.abc import Mapping
from functools import cache
from typing import get_args

from balance.core.cells import NONE
from balance.games.resident_evil.content.setup import Rulings

_FIELDS = {name.replace("_", "-"): field for name, field in Rulings.model_fields.items()}

VALUES: dict[str, tuple[str, ...]] = {n: get_args(f.annotation) for n, f in _FIELDS.items()}
DEFAULTS: dict[str, str] = {name: field.default for name, field in _FIELDS.items()}
DESCRIPTIONS = {name: field.description or "" for name, field in _FIELDS.items()}


def rulings_at(axes: Mapping[str, str | int]) -> Rulings:
    """A ruling that does not apply to the mode keeps its default."""
    return _rulings(*((name, axes[name]) for name in VALUES if axes[name] != NONE))


# Many cells have the same rulings, and so share one copy.
@cache
def _rulings(*chosen: tuple[str, str | int]) -> Rulings:
    return Rulings.model_validate({name.replace("-", "_"): value for name, value in chosen})
