"""Writes a run folder's derived files."""

import webbrowser

import pandas as pd

from balance.inputs.errors import InputError
from balance.inputs.shell import quoted
from balance.report.findings import Findings
from balance.runs.progress import say
from balance.runs.run import Run
from balance.whole_file import write_whole

PAGE = "report.html"
# Without it Excel takes UTF-8 for a local code page. pandas skips it.
BYTE_ORDER_MARK = "\ufeff"

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def as_csv(frame: pd.DataFrame) -> str:
    """A file's text. A spreadsheet would run what starts like a formula, so that gets a quote."""
    text = frame.select_dtypes(exclude="number")
    risky = {c: {v: f"'{v}" for v in text[c].unique() if _is_formula(v)} for c in text.columns}
    header = [f"'{name}" if _is_formula(name) else name for name in frame.columns]
    return BYTE_ORDER_MARK + frame.replace({c: v for c, v in risky.items() if v}).to_csv(
        index=False, header=header, lineterminator="\n"
    )


def _is_formula(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_FORMULA)


def write_files(run: Run, findings: Findings | None, *, draw: bool) -> None:
    """The tables come first, so that a failure while drawing loses no data."""
    try:
        _write(run, "results.csv", as_csv(run.results))
        for name, table in (run.tables | (findings.tables if findings else {})).items():
            _write(run, f"{name}.csv", as_csv(table))
        if draw:
            _draw(run, findings)
    except OSError as error:
        raise InputError(
            f"cannot write {error.filename or run.folder} ({error.strerror}). Make the folder "
            "writable and close any program that has the file open, then run: "
            f"balance report {quoted(run.folder)}"
        ) from None


def open_page(run: Run) -> None:
    page = (run.folder / PAGE).resolve()
    if not webbrowser.open(page.as_uri()):
        say(f"Note: found no browser to open. Open this file in one: {page}")


def _draw(run: Run, findings: Findings | None) -> None:
    # matplotlib takes a second to import, which --no-report should not pay.
    from balance.report.page import render_page
    from balance.report.plots import plots_of
    from balance.report.sections import sections_of

    drawn = [(section, list(plots_of(section))) for section in sections_of(run, titled=True)]
    leading = list(findings.plots()) if findings else []
    for plot in (*leading, *(plot for _, plots in drawn for plot in plots)):
        write_whole(run.folder / plot.filename, plot.png, overwrite=True)
    _write(run, PAGE, render_page(run, drawn, findings, leading))


def _write(run: Run, name: str, text: str) -> None:
    write_whole(run.folder / name, text.encode("utf-8", "replace"), overwrite=True)
