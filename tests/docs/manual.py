"""Reads the manual's pages, and follows their instructions as a reader would."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from typer.testing import CliRunner

from balance.cli.commands import app

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
MAIN_JOB = re.search(r"^run:.*\n\t\$\(BIN\)/(.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1]


class Block(NamedTuple):
    """A fenced block, with the prose between it and the one before."""

    prose: str
    language: str
    text: str


def blocks(page):
    parts = FENCE.split(page.read_text("utf-8"))
    return [Block(*parts[start : start + 3]) for start in range(0, len(parts) - 1, 3)]


def commands(block):
    """The arguments of each command in a shell block, except those that need a cluster."""
    for line in block.text.replace("\\\n", "").replace("make run", MAIN_JOB).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program not in ("source", "dask") and "--scheduler" not in arguments:
            assert program == "balance", f"cannot run: {line}"
            yield arguments


def save(block):
    """Write the file that the prose before a block tells the reader to save."""
    name = re.search(r"[Ss]ave\s+this\s+as\s+`(.+?)`", block.prose)
    assert name, f'no "Save this as `NAME`" stands before:\n{block.text}'
    Path(name[1]).write_text(block.text, "utf-8")


def run(arguments):
    """What the command prints. It must succeed."""
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def excerpt(printed, block):
    """The printed lines that a text block shows: as many as it has, from its first three words."""
    shown, lines = block.text.splitlines(), printed.splitlines()
    opening = shown[0].split()[:3]
    for number, line in enumerate(lines):
        if line.split()[:3] == opening:
            return "".join(f"{line.rstrip()}\n" for line in lines[number : number + len(shown)])
    raise AssertionError(f"no line starts with {' '.join(opening)!r} in:\n{printed}")
