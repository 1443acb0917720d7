"""An overlay is plain data that says how a catalog differs from the printed one.

It is {"card": {id: {field: value}}, "scenario": {slug: {field: value}}, ...}. A field replaces the
one beneath it, except that `icons` are replaced one by one. Runs store this shape.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from balance.games.resident_evil.content.catalog import Catalog, load_catalog
from balance.games.resident_evil.content.schema import (
    Basics,
    Card,
    Difficulty,
    Entry,
    Inventory,
    Mansion,
    Scenario,
)
from balance.inputs.errors import InputError

Fields = dict[str, Any]
Overlay = dict[str, dict[str, Fields]]

# Each part's attribute of the catalog, and its schema. A part may refer to those before it.
PARTS: dict[str, tuple[str, type[Entry]]] = {
    "card": ("cards", Card),
    "basics": ("basics", Basics),
    "scenario": ("scenarios", Scenario),
    "mansion": ("mansions", Mansion),
    "inventory": ("inventories", Inventory),
    "difficulty": ("difficulties", Difficulty),
}


def entries(catalog: Catalog, part: str) -> dict[str, Any]:
    found: dict[str, Any] = getattr(catalog, PARTS[part][0])
    return found


def with_entries(catalog: Catalog, part: str, more: Mapping[str, Any]) -> Catalog:
    changes: dict[str, Any] = {PARTS[part][0]: {**entries(catalog, part), **more}}
    return replace(catalog, **changes)


def _over(under: Fields, over: Fields) -> Fields:
    icons = {"icons": under.get("icons", {}) | over["icons"]} if "icons" in over else {}
    return under | over | icons


def merged(under: Overlay, over: Overlay) -> Overlay:
    both = {part: dict(changes) for part, changes in under.items()}
    for part, changes in over.items():
        for key, fields in changes.items():
            both.setdefault(part, {})[key] = _over(both.get(part, {}).get(key, {}), fields)
    return both


def changed_entry(catalog: Catalog, part: str, key: str, fields: Fields) -> Any:
    old = entries(catalog, part).get(key)
    under = old.model_dump() if old else {"id" if part == "card" else "slug": key}
    try:
        return PARTS[part][1].model_validate(_over(under, fields))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{key}, {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None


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
