"""An overlay is plain data that says how a catalog differs from the printed one.

It is {"card": {id: {field: value}}, "scenario": {slug: {field: value}}, ...}. A field replaces the
one beneath it, except that `icons` are replaced one by one. Runs store this shape.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from balance.inputs.errors import InputError, advice_on, first_fault
from balance.resident_evil.content.catalog import Catalog, load_catalog
from balance.resident_evil.content.schema import (
    Basics,
    Card,
    Difficulty,
    Entry,
    Inventory,
    Mansion,
    Scenario,
)

Fields = dict[str, Any]
Overlay = dict[str, dict[str, Fields]]


class Part(NamedTuple):
    """One kind of entry, such as [[card]]."""

    # Where the catalog holds such entries.
    attribute: str
    schema: type[Entry]


# A part may refer to those before it.
PARTS = {
    "card": Part("cards", Card),
    "basics": Part("basics", Basics),
    "scenario": Part("scenarios", Scenario),
    "mansion": Part("mansions", Mansion),
    "inventory": Part("inventories", Inventory),
    "difficulty": Part("difficulties", Difficulty),
}


def entries(catalog: Catalog, part: str) -> dict[str, Any]:
    found: dict[str, Any] = getattr(catalog, PARTS[part].attribute)
    return found


def with_entries(catalog: Catalog, part: str, more: Mapping[str, Any]) -> Catalog:
    changes: dict[str, Any] = {PARTS[part].attribute: {**entries(catalog, part), **more}}
    return replace(catalog, **changes)


def _laid_over(under: Fields, over: Fields) -> Fields:
    icons = {"icons": under.get("icons", {}) | over["icons"]} if "icons" in over else {}
    return under | over | icons


def merged(under: Overlay, over: Overlay) -> Overlay:
    both = {part: dict(changes) for part, changes in under.items()}
    for part, changes in over.items():
        for key, fields in changes.items():
            both.setdefault(part, {})[key] = _laid_over(both.get(part, {}).get(key, {}), fields)
    return both


def changed_entry(catalog: Catalog, part: str, key: str, fields: Fields) -> Any:
    old = entries(catalog, part).get(key)
    under = old.model_dump() if old else {"id" if part == "card" else "slug": key}
    try:
        return PARTS[part].schema.model_validate(_laid_over(under, fields))
    except ValidationError as error:
        fault = first_fault(error)
        raise InputError(f"{key}, {'.'.join(map(str, fault['loc']))}: {advice_on(fault)}") from None


def applied(catalog: Catalog, overlay: Overlay) -> Catalog:
    for part, changes in overlay.items():
        more = {key: changed_entry(catalog, part, key, fields) for key, fields in changes.items()}
        catalog = with_entries(catalog, part, more)
    return catalog


def catalog_with(overlay: Overlay) -> Catalog:
    return _catalog_from(json.dumps(overlay)) if overlay else load_catalog()


@lru_cache(maxsize=512)
def _catalog_from(text: str) -> Catalog:
    return applied(load_catalog(), json.loads(text))
