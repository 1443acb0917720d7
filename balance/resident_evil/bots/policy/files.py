"""Strategy files, as users write them and as searches do."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError
from pydantic_core import ErrorDetails
from tomlkit.items import InlineTable

from balance.inputs import toml_file
from balance.inputs.axes import Names
from balance.inputs.errors import InputError, advice_on, blame, first_fault
from balance.inputs.names import listed, unknown
from balance.resident_evil.bots.policy.strategy import BuyLine, Risk, Strategy
from balance.resident_evil.content.card_names import card_spellings, printed_first_finder
from balance.resident_evil.content.catalog import Catalog
from balance.resident_evil.content.schema import Card, Entry

FORMAT = 1

_FILE = toml_file.Kind(
    "strategy file",
    instead="a name such as expert",
    example='buy = [{ card = "Ammo x30", copies = 4 }]',
)
_TABLES: dict[str, type[Entry]] = {"buy": BuyLine, "risk": Risk}


def is_file_name(bot: str) -> bool:
    return bot.lower().endswith(".toml") or "/" in bot or "\\" in bot


def read_strategy(path: Path, catalog: Catalog) -> Strategy:
    table = toml_file.load(path, _FILE)
    with blame(str(path)):
        return strategy_from(table, catalog)


def strategy_from(table: dict[str, Any], catalog: Catalog) -> Strategy:
    """Its cards keep the names that they were given; `for_market` settles which are meant."""
    _check_format(table.pop("format", FORMAT))
    strategy = _validated(table)
    for number, buy_line in enumerate(strategy.buy, start=1):
        with blame(f"buy line {number}"):
            _check_buy_line(buy_line, catalog)
    return strategy


def _check_format(version: Any) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"it is in strategy format {version}, and this balance reads up to {FORMAT}. "
            "Upgrade balance."
        )
    if version not in (FORMAT, str(FORMAT)):
        raise InputError(f"format {version!r} won't do. Write format = {FORMAT}.")


def _validated(table: dict[str, Any]) -> Strategy:
    if isinstance(lines := table.get("buy"), list):
        table["buy"] = [{"card": line} if isinstance(line, str) else line for line in lines]
    try:
        return Strategy.model_validate(table)
    except ValidationError as error:
        raise _explained(first_fault(error)) from None


def _explained(fault: ErrorDetails) -> InputError:
    *outer, key = fault["loc"]
    place = " ".join(f"line {p + 1}" if isinstance(p, int) else p for p in fault["loc"])
    if fault["type"] == "extra_forbidden":
        if key in Strategy.model_fields and outer:
            return InputError(f"key {place}: move it above the first line in [brackets].")
        if key in Risk.model_fields:
            return InputError(f"key {place}: move it under a line that says [risk].")
        known = (_TABLES[str(outer[0])] if outer else Strategy).model_fields
        return InputError(f"key {place}: {unknown('key', str(key), known)}")
    if fault["type"] == "missing":
        return InputError(f"key {place} is missing. Write it like {_FILE.example}.")
    if fault["type"] in ("tuple_type", "model_type"):
        shape = "[risk], with its keys below" if key == "risk" else _FILE.example
        return InputError(f"key {place}: write it like {shape}.")
    return InputError(f"key {place}: {advice_on(fault)}")


def _check_buy_line(buy_line: BuyLine, catalog: Catalog) -> None:
    names = Names("card", card_spellings(catalog.cards.values()))
    if not names.matches(buy_line.card):
        raise unknown("card", buy_line.card, (card.name for card in catalog.cards.values()))
    if buy_line.from_round > buy_line.until_round:
        raise InputError("from_round is after until_round, so it would never be bought. Swap them.")


def for_market(strategy: Strategy, market: Mapping[str, Card]) -> tuple[Strategy, list[str]]:
    """The strategy with ids for names, and the names of the cards that are not on sale."""
    meant = printed_first_finder(market.values())
    buy_lines = [
        line.model_copy(update={"card": card}) for line in strategy.buy for card in meant(line.card)
    ]
    absent = [buy_line.card for buy_line in strategy.buy if not meant(buy_line.card)]
    return strategy.model_copy(update={"buy": tuple(buy_lines)}), absent


def spellings_in(market: Mapping[str, Card]) -> dict[str, str]:
    """How a file names each card: by its id, where its name would not mean it alone."""
    meant = printed_first_finder(market.values())
    return {key: card.name if meant(card.name) == [key] else key for key, card in market.items()}


def unsold(scenario: str, absent: list[str], file: str) -> list[str]:
    """A note on the cards that `for_market` left out, if it left out any."""
    if not absent:
        return []
    return [f"{scenario} doesn't sell {listed(absent, 'or')}, which {file} wants."]


def strategy_file(strategy: Strategy, names: Mapping[str, str], comment: str = "") -> str:
    """The text of a file that `read_strategy` reads back."""
    heading = tomlkit.document()
    if comment:
        heading.add(tomlkit.comment(comment)).add(tomlkit.nl())
    heading["format"] = FORMAT
    return heading.as_string() + strategy_toml(strategy, names)


def strategy_toml(strategy: Strategy, names: Mapping[str, str]) -> str:
    """All that differs from the defaults. `names` gives each card id's spelling."""
    settings = strategy.model_dump(exclude={"buy", "risk"}, exclude_defaults=True)
    risk = _inline(strategy.risk.model_dump(exclude_defaults=True))
    buy = tomlkit.array().multiline(True)
    buy.extend(
        _inline(line.model_dump(exclude_defaults=True) | {"card": names[line.card]})
        for line in strategy.buy
    )
    document = tomlkit.document()
    document.update(settings, risk=risk, buy=buy)
    return document.as_string()


def _inline(values: Mapping[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update(values)
    return table
