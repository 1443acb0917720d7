"""Prints results to stdout, and all else to stderr."""

import io
import sys
from typing import TYPE_CHECKING, Any

import pandas as pd
from rich.console import Console
from rich.text import Text

from balance.core.cells import NONE, caveats_of
from balance.report.findings import Findings
from balance.report.sections import sections_of
from balance.report.tables import BYTE_ORDER_MARK, as_csv
from balance.report.terminal import findings_view, plain_table, section_view
from balance.runs.plan import Plan
from balance.runs.progress import counted, duration, say
from balance.runs.run import Run

if TYPE_CHECKING:
    from balance.commands.evolve.result import Evolved

_WIDTH_OF_A_PIPE = 100


def _console() -> Console:
    console = Console(highlight=False)
    return console if console.is_terminal else Console(highlight=False, width=_WIDTH_OF_A_PIPE)


def print_result(result: Any) -> None:
    """The result of any command that plays games. Most hold their run as `run`."""
    if isinstance(result, Plan):
        _print_plan(result)
    elif isinstance(run := getattr(result, "run", result), Run):
        print_run(run, run.record.header.format)
    else:
        _print_evolved(result)


def print_run(run: Run, format: str) -> None:
    # The findings load matplotlib, which `list` and --dry-run should not wait for.
    from balance.commands.runs import findings_of

    findings = findings_of(run)
    name, main_table = next(iter(findings.csv_files.items()))
    if format == "table":
        _print_tables(run, findings)
    else:
        print_frame(main_table, format)
        for note in filter(
            None, (findings.headline, *findings.conclusions, findings.method, *run.caveats)
        ):
            say(f"Note: {note}")
    for warning in run.warnings:
        say(f"Warning: {warning}")
    say(f"Results: {run.folder / f'{name}.csv'}")
    if run.page.exists():
        say(f"Report:  {run.page}")


def _print_tables(run: Run, findings: Findings) -> None:
    console = _console()
    if findings.prints_cells:
        for section in sections_of(run):
            console.print(Text(), *section_view(section), sep="\n")
        console.print()
    console.print(*findings_view(findings), Text(), sep="\n")


def _print_evolved(evolved: "Evolved") -> None:
    if evolved.format == "table":
        print(evolved.summary)
    else:
        print_frame(evolved.results, evolved.format)
    say(f"Strategy: {evolved.path}")


def print_frame(frame: pd.DataFrame, format: str) -> None:
    if format == "csv":
        # It is data for other programs, and a Windows code page would lose letters of it.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        print(as_csv(frame).removeprefix(BYTE_ORDER_MARK), end="")
    elif format == "json":
        print(frame.to_json(orient="records", indent=2, double_precision=15))
    else:
        headings = [column.replace("_", " ") for column in frame.columns]
        rows = frame.astype(object).fillna("").astype(str).to_numpy().tolist()
        table = plain_table(headings, rows, label_columns=len(headings))
        # The first column holds the names that users copy.
        table.columns[0].no_wrap = True
        _console().print(table)


def print_single_games(games: pd.DataFrame, format: str) -> None:
    """In CSV a deck is written as --inventory takes it."""
    for column in games.filter(regex=r"^deck_\d$") if format == "csv" else ():
        games[column] = games[column].map(_as_inventory, na_action="ignore")
    print_frame(games, format)


def _as_inventory(deck: Any) -> str:
    return " + ".join(f"{copies} {name}" for name, copies in deck.items())


def _print_plan(plan: Plan) -> None:
    cells = pd.DataFrame(
        {"cell": number, **cell.axes, "games": plan.games, "round_limit": cell.round_limit}
        for number, cell in enumerate(plan.grid.cells)
    ).astype({"round_limit": "Int64"})
    for note in (*plan.grid.notes, *caveats_of(plan.grid.cells)):
        say(f"Note: {note}")
    fast, slow = map(duration, plan.seconds)
    adapting = f", after {plan.search_games:,} in which the bots adapt" * bool(plan.search_games)
    summary = (
        f"{counted(len(cells), 'cell')} x {counted(plan.games, 'game')} = {plan.total_games:,} "
        f"games{adapting}: roughly {fast if fast == slow else f'{fast} to {slow}'} "
        f"on {counted(plan.backend.workers, 'worker')}."
    )
    if plan.options.precision:
        summary = f"At most {summary} --precision stops sooner where it can."
    if plan.options.format == "table":
        labels = plan.grid.legend.labels
        axes = {
            axis: ", ".join(labels.get(value, value) for value in values)
            for axis in cells.columns.drop(["cell", "games"])
            if (values := [str(v) for v in cells[axis].dropna().unique() if v != NONE])
        }
        rows = [*axes.items(), *((k.lower(), v) for k, v in plan.grid.legend.facts.items())]
        print_frame(pd.DataFrame(rows, columns=["option", "values"]), plan.options.format)
        print(f"\n{summary}")
    else:
        print_frame(cells, plan.options.format)
        say(summary)
