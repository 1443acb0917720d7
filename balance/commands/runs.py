"""Opens a stored run, and writes its findings and files: `balance report`."""

from collections.abc import Callable

from balance.commands.cards.findings import card_findings
from balance.commands.characters.findings import character_findings
from balance.commands.compare.findings import comparison_findings
from balance.commands.ladder.findings import ladder_findings
from balance.commands.price.findings import price_findings
from balance.commands.sweep.findings import sweep_findings
from balance.commands.tune.findings import tuning_findings
from balance.inputs.values import PathLike
from balance.report.files import open_page, write_files
from balance.report.findings import Findings
from balance.runs.run import Run, read_run
from balance.runs.store import run_folder

# By the command that made the run.
_FINDINGS: dict[str, Callable[[Run, bool], Findings]] = {
    "cards": card_findings,
    "characters": character_findings,
    "compare": comparison_findings,
    "ladder": ladder_findings,
    "price": price_findings,
    "sweep": sweep_findings,
    "tune": tuning_findings,
}


def findings_of(run: Run, with_titles: bool = False) -> Findings:
    """`with_titles` shows values by their titles, as the page does, and not as they are typed."""
    return _FINDINGS.get(run.record.header.name, sweep_findings)(run, with_titles)


def open_run(run_dir: PathLike) -> Run:
    """Read a run folder, changing nothing in it."""
    return read_run(run_folder(run_dir))


def render(run_dir: PathLike, *, no_report: bool = False, open: bool = False) -> Run:
    """Write a run's tables, plots and page from its run.sqlite, as `balance report` does.

    With `open`, it then shows the page in the browser.
    """
    run = open_run(run_dir)
    write_files(run, findings_of(run, with_titles=True), draw=not no_report)
    if open and not no_report:
        open_page(run)
    return run
