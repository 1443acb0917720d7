"""Opens a stored run, and writes its findings and files: `balance report`."""

from importlib import import_module

from balance.inputs.values import PathLike
from balance.report.files import open_page, write_files
from balance.report.findings import Findings
from balance.runs.run import Run, read_run
from balance.runs.store import run_folder

# The function in each command's findings.py. Most load matplotlib, which a plain sweep can spare.
_FINDINGS = {
    "cards": "card_findings",
    "characters": "character_findings",
    "compare": "comparison_findings",
    "ladder": "ladder_findings",
    "price": "price_findings",
    "sweep": "sweep_findings",
    "tune": "tuning_findings",
}


def findings_of(run: Run) -> Findings:
    command = run.record.header.name if run.record.header.name in _FINDINGS else "sweep"
    module = import_module(f"balance.commands.{command}.findings")
    findings: Findings = getattr(module, _FINDINGS[command])(run)
    return findings


def open_run(run_dir: PathLike) -> Run:
    """Read a run folder, changing nothing in it."""
    return read_run(run_folder(run_dir))


def render(run_dir: PathLike, *, no_report: bool = False, open: bool = False) -> Run:
    """Write a run's tables, plots and page from its run.sqlite, as `balance report` does.

    With `open`, it then shows the page in the browser.
    """
    run = open_run(run_dir)
    write_files(run, findings_of(run), draw=not no_report)
    if open and not no_report:
        open_page(run)
    return run
