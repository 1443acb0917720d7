from balance.commands.shared.options import ResidentEvilCommandOptions
from balance.inputs.options import Bots, PathOption, Refusal, Switch, Values, one, several
from balance.resident_evil.options import Budget
from balance.runs.options import Games


class EvolveOptions(ResidentEvilCommandOptions):
    """Learn to play one set-up, and write that as a buy list to a file.

    Play the file with: balance sweep --bot FILE.toml
    """

    command = "evolve"
    refuses = Refusal(
        ("reaction", "rival_reaction", "precision", "dry_run"), "evolve has no use for it"
    )

    opponent: Bots = several("BOT", "Search against this bot. Default: itself, as it learns.")
    goal: Values = several(
        "NAME", "compete (own win share) or clear (the team's win rate). Default: compete."
    )
    games: Games = one("N", "Fresh games that score the result. Default: 4,000.", 4_000)
    budget: Budget = one("N", "Games that the search plays. Default: 150,000.")
    out: PathOption = one("FILE.toml", "A new file. Default: a new one under reports/.")
    start: Values = one("FROM", "expert, scratch or a strategy file. Default: expert.")
    # These have no flag here, but a study file that is shared with a sweep may hold them.
    bot: Bots = None
    no_report: Switch = False
    open: Switch = False
