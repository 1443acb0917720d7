"""What a file would hold, given in its place: as a dict from Python, or as JSON in a flag."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any

from balance.inputs.errors import InputError
from balance.inputs.values import texts

Tables = dict[str, dict[str, Any]]


def as_json(table: Mapping[str, Any]) -> str:
    """The readers of files also take numbers as text, which serves for those of numpy."""
    try:
        return json.dumps(table, ensure_ascii=False, default=_plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"this dict won't do ({error}). Write what the file would hold.") from None


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return next(texts(value)) if callable(value) else str(value)


def with_labels(value: Any, noun: str) -> tuple[Any, Tables]:
    """The option with a label in place of each table, and the tables by those labels.

    A label follows from the table alone, so it is the same in every run.
    """
    tables: Tables = {}

    def labelled(item: Any) -> Any:
        if isinstance(item, Mapping):
            item = as_json(item)
        if isinstance(item, str) and item.lstrip().startswith("{"):
            table = _from_json(item)
            label = f"{noun}-{hashlib.sha256(ascii(table).encode()).hexdigest()[:6]}"
            tables[label] = table
            return label
        is_list = isinstance(item, Iterable) and not isinstance(item, str | set | frozenset)
        return list(map(labelled, item)) if is_list else item

    return labelled(value), tables


def _from_json(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON ({error}). Correct it, or name a file.") from None
