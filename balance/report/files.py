"""Writes a run folder's derived files."""

import uuid
import webbrowser
from pathlib import Path

import pandas as pd

from balance.analysis.run import Run
from balance.errors import InputError
from balance.report.experiments import findings_of
from balance.report.findings import Findings
from balance.study.progress import say

PAGE = "report.html"

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def as_csv(frame: pd.DataFrame) -> str:
    """A spreadsheet would run text that starts like a formula, so that gets a leading quote."""
    text = [column for column in frame.columns if pd.api.types.is_string_dtype(frame[column])]
    risky = {c: {v: f"'{v}" for v in frame[c].unique() if v.startswith(_FORMULA)} for c in text}
    header = [f"'{name}" if name.startswith(_FORMULA) else name for name in frame.columns]
    return frame.replace({c: v for c, v in risky.items() if v}).to_csv(
        index=False, header=header, lineterminator="\n"
    )


def write_files(run: Run, *, draw: bool) -> None:
    """The tables come first, so that a failure while drawing loses no data."""
    try:
        _write(run, "results.csv", as_csv(run.results))
        findings = findings_of(run, titled=True)
        for name, table in (run.tables | (findings.tables if findings else {})).items():
            _write(run, f"{name}.csv", as_csv(table))
        if draw:
            _draw(run, findings)
    except OSError as error:
        raise InputError(
            f"cannot write {error.filename or run.folder} ({error.strerror}). Make the folder "
            "writable and close any program that has the file open, then run: "
            f"balance report {run.folder}"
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
        _replace(run.folder / plot.filename, plot.png)
    _write(run, PAGE, render_page(run, drawn, findings, leading))


def _write(run: Run, name: str, text: str) -> None:
    _replace(run.folder / name, text.encode("utf-8", "replace"))


def _replace(path: Path, data: bytes) -> None:
    """A file is whole or as it was, even if the disk fills or another command writes it too."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
