"""Writes the files of a run folder that are made from its run.sqlite."""

import webbrowser
from functools import partial

from balance.inputs.errors import InputError
from balance.inputs.shell import quoted
from balance.report.findings import Findings
from balance.report.sections import sections_of
from balance.report.tables import csv_bytes
from balance.runs.progress import say
from balance.runs.run import Run
from balance.whole_file import write_whole


def write_files(run: Run, findings: Findings, *, draw: bool) -> None:
    """The CSV files come first, so that a failure while drawing loses no data."""
    tables = {"results": run.results} | run.tables | findings.csv_files
    if run.record.header.experiment:
        tables["differences"] = run.differences
    try:
        for name, table in tables.items():
            write_whole(run.folder / f"{name}.csv", csv_bytes(table), overwrite=True)
        if draw:
            _write_plots_and_page(run, findings)
    except OSError as error:
        raise InputError(
            f"cannot write {error.filename or run.folder} ({error.strerror}). Make the folder "
            "writable and close any program that has the file open, then run: "
            f"balance report {quoted(run.folder)}"
        ) from None


def open_page(run: Run) -> None:
    page = run.page.resolve()
    if not webbrowser.open(page.as_uri()):
        say(f"Note: found no browser to open. Open this file in one: {page}")


def _write_plots_and_page(run: Run, findings: Findings) -> None:
    # These load matplotlib, which a run with no report can spare.
    from balance.report.charts import to_images
    from balance.report.page import render_page
    from balance.report.plots import plots_of

    sections = [(section, to_images(partial(plots_of, section))) for section in sections_of(run)]
    finding_images = to_images(findings.plots)
    for image in (*finding_images, *(image for _, images in sections for image in images)):
        write_whole(run.folder / image.filename, image.png, overwrite=True)
    page = render_page(run, findings, finding_images, sections)
    write_whole(run.page, page.encode("utf-8", "replace"), overwrite=True)
