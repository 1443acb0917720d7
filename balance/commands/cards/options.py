from balance.commands.shared.options import MarketOptions


class CardsOptions(MarketOptions):
    """Measure what each card on sale is worth, and flag must-buys and dead cards."""

    command = "cards"
