"""Chooses the findings to show for a run, by the command that made it."""

from collections.abc import Callable

from balance.commands.cards.findings import card_findings
from balance.commands.characters.findings import character_findings
from balance.commands.compare.findings import comparison_findings
from balance.commands.ladder.findings import ladder_findings
from balance.commands.price.findings import price_findings
from balance.commands.shared.differences import difference_findings
from balance.commands.tune.findings import tuning_findings
from balance.report.findings import Findings
from balance.runs.run import Run

_BY_COMMAND: dict[str, Callable[[Run], Findings]] = {
    "cards": card_findings,
    "price": price_findings,
    "characters": character_findings,
    "tune": tuning_findings,
}


def findings_of(run: Run, titled: bool = False) -> Findings | None:
    """A command with no findings of its own shows its differences. A sweep has none.

    With `titled`, values go by their titles, and not as they are typed.
    """
    if run.record.header.name == "ladder":
        return ladder_findings(run)
    experiment = run.record.header.experiment
    if experiment and experiment.command == "compare":
        return comparison_findings(run, titled)
    return _BY_COMMAND.get(experiment.command, difference_findings)(run) if experiment else None
