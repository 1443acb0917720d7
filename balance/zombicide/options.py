"""The options that say which games of Zombicide to play. `grid` turns them into cells."""

from balance.inputs.options import Bots, Options, Values, several


class ZombicideOptions(Options):
    quest: Values = several("NAMES", "Zombicide: quests or their files. Default: the-shepherds.")
    threats: Values = several(
        "NAMES",
        "Zombicide: none, dragon, spectral, ratz; + combines. Default: each, and all three.",
    )
    survivors: Values = several("COUNTS", "Zombicide: 1 to 6. Default: 6.")
    bot: Bots = None
    ruling: Values = None
