from collections.abc import Iterable

from pydantic import Field, SkipValidation

from balance.commands.shared.options import MarketOptions
from balance.inputs.options import Options, Values, one
from balance.runs.options import Games


class _Card(Options):
    """As the last base, it comes before the study file."""

    card: SkipValidation[str | Iterable[str]] = Field(
        kw_only=False,
        description="A card on sale, or several with commas between them.",
        json_schema_extra={"metavar": "CARD"},
    )


class PriceOptions(MarketOptions, _Card):
    """Measure the edge that a card gives at each cost, and find its fair price."""

    command = "price"

    # Fewer than usual, as neighbouring costs steady one another in the fit.
    games: Games = one("N", "Games at each cost. Default: 5,000.", 5_000)
    costs: Values = one(
        "LOW..HIGH",
        "Add :N to step by N. Default: 0 to just past the most expensive printed card of its kind.",
    )
