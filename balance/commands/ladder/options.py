from balance.commands.shared.options import ResidentEvilCommandOptions
from balance.inputs.options import Bots, Refusal, several


class LadderOptions(ResidentEvilCommandOptions):
    """Play bots against each other in every seat, and say which is stronger."""

    command = "ladder"
    takes_own_bots = True
    refuses = Refusal(
        ("opponent", "goal", "seat", "rotate_seats", "character", "reaction", "rival_reaction"),
        "in a ladder every bot competes with every other, on equal terms and in every seat",
    )

    bot: Bots = several(
        "BOTS", "Two or more bots or strategy files. Default: random,novice,expert."
    )
