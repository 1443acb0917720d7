from balance.commands.shared.options import ResidentEvilCommandOptions
from balance.inputs.options import Refusal, Values, several


class LadderOptions(ResidentEvilCommandOptions):
    """Play bots against each other in every seat, and say which is stronger."""

    command = "ladder"
    refuses = Refusal(
        ("opponent", "goal", "seat", "rotate_seats", "character", "reaction", "rival_reaction"),
        "in a ladder every bot competes with every other, on equal terms and in every seat",
    )

    bot: Values = several(
        "BOTS", "Two or more bots or strategy files. Default: random,novice,expert."
    )
