"""What the page says of how a run was made, and the files that it carries."""

from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePath

from balance.core.cells import NONE
from balance.core.record import Download
from balance.report.files import as_csv
from balance.report.sections import readable, span
from balance.report.sentences import capital, some_of
from balance.runs.run import Run

_MOST_OF_A_KIND = 60
_LARGEST_RESULTS = 300_000


@dataclass(frozen=True)
class Link:
    filename: str
    uri: str


def settings(run: Run) -> dict[str, str]:
    """Every axis's values, and the other things that the figures depend on."""
    header, results = run.record.header, run.results
    values = {
        axis: [readable(header.legend, axis, v) for v in results[axis].unique() if v != NONE]
        for axis in run.axes
    }
    clocks = [cell.round_limit for cell in run.record.cells if cell.round_limit]
    return {
        "seed": str(header.seed),
        "games a cell": span(results["games"], "game"),
        **({"clock": span(clocks, "round")} if clocks else {}),
        **{axis: some_of(texts) for axis, texts in values.items() if texts},
    }


def downloads(run: Run) -> dict[str, list[Link]]:
    """By heading."""
    kinds: dict[str, dict[Download, int]] = {}
    for cell, part in run.record.annotations:
        for file in part.downloads:
            kinds.setdefault(file.kind, {}).setdefault(file, cell)
    found = {_heading(kind, len(files)): _links(files) for kind, files in kinds.items()}
    if len(results := as_csv(run.results)) <= _LARGEST_RESULTS:
        found["Every figure of every cell"] = [_link("results.csv", results)]
    return found


def _heading(kind: str, count: int) -> str:
    return capital(kind) + f" (the first {_MOST_OF_A_KIND} of {count:,})" * (
        count > _MOST_OF_A_KIND
    )


def _links(first_cells: dict[Download, int]) -> list[Link]:
    """Files of one name are told apart by the first cell that played each."""
    uses = Counter(file.filename for file in first_cells)
    links = []
    for file, cell in list(first_cells.items())[:_MOST_OF_A_KIND]:
        path = PurePath(file.filename)
        name = f"{path.stem}-cell-{cell}{path.suffix}" if uses[file.filename] > 1 else file.filename
        links.append(_link(name, file.text))
    return links


def _link(filename: str, text: str) -> Link:
    data = b64encode(text.encode("utf-8", "replace")).decode()
    return Link(filename, f"data:application/octet-stream;base64,{data}")
