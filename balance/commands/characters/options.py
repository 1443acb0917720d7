from balance.commands.shared.options import ExperimentOptions, ResidentEvilCommandOptions, Searches
from balance.inputs.options import Refusal, Values, one, several
from balance.runs.options import Games


class CharactersOptions(ExperimentOptions, ResidentEvilCommandOptions):
    """Rank the characters, and say what each one's ability, health and inventory add."""

    command = "characters"
    refuses = Refusal(
        ("opponent", "goal", "seat", "rotate_seats", "reaction", "rival_reaction"),
        "characters compete on equal terms and in every seat",
    )

    character: Values = several("NAMES", "Those to measure. Default: the whole roster.")
    games: Games = one("N", "Games for each variant of each character. Default: 10,000.", 10_000)
    # With five, the doubt about their spread would leave even a clear edge inconclusive.
    searches: Searches = one("N", "Searches in which the bots adapt, 5 to 100. Default: 10.", 10)
