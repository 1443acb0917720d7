"""One function for each command. Each imports what it needs, which keeps start-up quick."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

if TYPE_CHECKING:
    import pandas as pd

    from balance.analysis.run import Run
    from balance.study.game import Game
    from balance.study.plan import Plan

PathLike = str | os.PathLike[str]


@overload
def sweep(
    study: PathLike | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> Run: ...
@overload
def sweep(study: PathLike | None = None, *, dry_run: Literal[True], **options: Any) -> Plan: ...
def sweep(study: PathLike | None = None, *, dry_run: bool = False, **options: Any) -> Run | Plan:
    """Play every cell of a grid, write a run folder, and return the run.

    Options override those of the `study` file, and are named as on the command line:

    - axes, each a value, a list or "all": mode, mansion, scenario, difficulty, inventory, players,
      teams, skills, partner, character, bot, goal; reaction and rival_reaction, in milliseconds;
      and ruling, such as {"night": ["off", "on"]};
    - controls: roster, boxes, games, rounds, seed, workers, out, no_report, quiet;
    - seat, a list such as [{"bot": "expert"}, {"bot": "novice"}], and rotate_seats.

    With `dry_run`, it plays nothing and returns the plan. Bad input raises InputError.
    """
    from balance.study.plan import make_plan

    game = _game()
    plan = make_plan(game, None if study is None else _path(study), options)
    if dry_run:
        return plan

    from balance.study.execute import execute

    return render(execute(game, plan), no_report=plan.no_report)


def open_run(run_dir: PathLike) -> Run:
    """Read a run folder, changing nothing in it."""
    from balance.analysis.run import read_run
    from balance.resident_evil.old_runs import upgrade

    return read_run(_run_folder(run_dir), upgrade)


def render(run_dir: PathLike, *, no_report: bool = False) -> Run:
    """Write a run's tables, plots and page from its run.sqlite, as `balance report` does."""
    from balance.report.files import write_files

    run = open_run(run_dir)
    write_files(run, draw=not no_report)
    return run


def replay(run_dir: PathLike, *, cell: int | str = 0, number: int | str = 0) -> list[str]:
    """The story of one game of a run, as lines of text. Cells and games count from 0."""
    from balance.study import execute

    return execute.replay(_game(), _run_folder(run_dir), cell, number)


def list_entries(kind: str) -> pd.DataFrame:
    """The scenarios, Mansions, characters or other `kind` of thing that `balance list` prints."""
    from balance.resident_evil.content.catalog import load_catalog
    from balance.resident_evil.listing import rows_of

    rows = rows_of(load_catalog(), kind)

    import pandas as pd

    return pd.DataFrame(rows)


def show(name: str) -> str:
    """A description of one card, mode, scenario, Mansion, inventory or difficulty."""
    from balance.resident_evil import reference
    from balance.resident_evil.content.catalog import load_catalog

    return reference.show(load_catalog(), name)


def _game() -> Game:
    from balance.resident_evil.adapter import ResidentEvil

    return ResidentEvil()


def _path(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))


def _run_folder(run_dir: PathLike) -> Path:
    """Tab completion often lands on a file in the folder, which is just as clear."""
    path = _path(run_dir)
    return path.parent if path.name in ("run.sqlite", "report.html", "results.csv") else path
