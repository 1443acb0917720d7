"""One function for each command. Each imports what it needs, which keeps start-up quick."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

if TYPE_CHECKING:
    import pandas as pd

    from balance.commands.cards.result import CardValues
    from balance.commands.characters.result import Characters
    from balance.commands.check import Summary
    from balance.commands.compare.result import Comparison
    from balance.commands.evolve.command import Evolved
    from balance.commands.ladder.result import Ladder
    from balance.commands.price.result import Pricing
    from balance.commands.tune.result import Tuned
    from balance.runs.plan import Plan
    from balance.runs.run import Run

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
      teams, skills, partner, character, bot, opponent, goal; reaction and rival_reaction, in
      milliseconds; and ruling, such as {"night": ["off", "on"]};
    - house rules, which are axes too: rules (files, or "printed"), add_pile, swap_pile, and set,
      such as {"Hunting Bow.cost": [60, 80]};
    - controls: roster, boxes, games, precision, rounds, budget, seed, workers, out, no_report,
      open, quiet;
    - seat, a list such as [{"bot": "expert"}, {"bot": "novice"}], and rotate_seats.

    With game="zombicide" the axes are quest, threats, survivors, bot and ruling.

    `backend` is "threads", "processes" or "dask", `scheduler` an existing Dask cluster's address,
    and `log_file` a file for the workers' logs. `resume` names a run's folder, to finish that run
    or with `games` to extend it.

    With `dry_run`, it plays nothing and returns the plan. Bad input raises InputError.
    """
    if (folder := options.pop("resume", None)) is not None:
        return _resume(_run_folder(folder), study, options | {"dry_run": dry_run or None})

    from balance.games import game_for
    from balance.runs.plan import make_plan

    path = None if study is None else _path(study)
    game = game_for(path, options)
    plan = make_plan(game, path, options)
    if dry_run:
        return plan

    from balance.runs.execution import execute

    return _render_for(plan, execute(game, plan))


@overload
def compare(
    study: PathLike | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> Comparison: ...
@overload
def compare(study: PathLike | None = None, *, dry_run: Literal[True], **options: Any) -> Plan: ...
def compare(
    study: PathLike | None = None, *, dry_run: bool = False, **options: Any
) -> Comparison | Plan:
    """Compare the values of whichever axes vary, on matched seeds, and write a run folder.

    It takes the options of `sweep`, and defaults to one cell. `figure` is the column of the results
    to compare, and `margin` the least difference that matters. With `adapt`, or where a change
    touches the market, each side's bots adapt to it in several `searches` of `budget` games.
    The printed game joins any house rules as their baseline.
    """
    from balance.commands.compare.command import plan_comparison
    from balance.games import game_for

    path = None if study is None else _path(study)
    game = game_for(path, options, comparing=True)
    plan = plan_comparison(game, path, options)
    if dry_run:
        return plan

    from balance.commands.compare.result import Comparison
    from balance.runs.execution import execute

    return Comparison(_render_for(plan, execute(game, plan)))


@overload
def cards(
    study: PathLike | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> CardValues: ...
@overload
def cards(study: PathLike | None = None, *, dry_run: Literal[True], **options: Any) -> Plan: ...
def cards(
    study: PathLike | None = None, *, dry_run: bool = False, **options: Any
) -> CardValues | Plan:
    """Measure what each card on sale is worth, by a bar and by a free copy, and write a run folder.

    It takes the options of `sweep` with one value each, less those for bots, goals and seats, and
    `margin`, `searches` and `budget` as in `compare`.
    """
    from balance.commands.cards.command import plan_cards
    from balance.commands.shared.market import MarketGame

    game = MarketGame()
    plan = plan_cards(game, None if study is None else _path(study), options)
    if dry_run:
        return plan

    from balance.commands.cards.result import CardValues
    from balance.runs.execution import execute

    return CardValues(_render_for(plan, execute(game, plan)))


@overload
def price(
    card: str, study: PathLike | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> Pricing: ...
@overload
def price(
    card: str, study: PathLike | None = None, *, dry_run: Literal[True], **options: Any
) -> Plan: ...
def price(
    card: str, study: PathLike | None = None, *, dry_run: bool = False, **options: Any
) -> Pricing | Plan:
    """Measure the edge that a card gives at each cost, find its fair price, and write a run folder.

    It takes the options of `cards`, and `costs`, such as "20..120".
    """
    from balance.commands.price.command import plan_price
    from balance.commands.shared.market import MarketGame

    game = MarketGame()
    plan = plan_price(game, card, None if study is None else _path(study), options)
    if dry_run:
        return plan

    from balance.commands.price.result import Pricing
    from balance.runs.execution import execute

    return Pricing(_render_for(plan, execute(game, plan)))


@overload
def characters(
    study: PathLike | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> Characters: ...
@overload
def characters(
    study: PathLike | None = None, *, dry_run: Literal[True], **options: Any
) -> Plan: ...
def characters(
    study: PathLike | None = None, *, dry_run: bool = False, **options: Any
) -> Characters | Plan:
    """Measure each character against the field, and what its ability, health and inventory add.

    It takes the options of `compare` with one value each, less figure, goal, opponent and seat.
    `character` names those to measure, and defaults to the whole roster.
    """
    from balance.commands.characters.command import CharacterGame, plan_characters

    game = CharacterGame()
    plan = plan_characters(game, None if study is None else _path(study), options)
    if dry_run:
        return plan

    from balance.commands.characters.result import Characters
    from balance.runs.execution import execute

    return Characters(_render_for(plan, execute(game, plan)))


@overload
def tune(
    study: PathLike | None = None, *, dry_run: Literal[False] = False, **options: Any
) -> Tuned: ...
@overload
def tune(study: PathLike | None = None, *, dry_run: Literal[True], **options: Any) -> Plan: ...
def tune(study: PathLike | None = None, *, dry_run: bool = False, **options: Any) -> Tuned | Plan:
    """Find the numbers that meet a target, confirm them on fresh seeds, and write house rules.

    It takes the options of `compare` with one value each, less figure. `set` gives the ranges, as
    in {"Red Executioner.health": "60..120"}, and `target` is such as "win_rate=0.6" or
    "share=fair". `save` names a new file for the house rules.
    """
    from balance.commands.tune.command import carry_out, read_request
    from balance.commands.tune.search import estimate

    request = read_request(None if study is None else _path(study), options)
    if dry_run:
        return estimate(request)

    from balance.commands.tune.result import Tuned

    return Tuned(_render_for(request.plan, carry_out(request)))


def evolve(study: PathLike | None = None, **options: Any) -> Evolved:
    """Search for the best strategy for one set-up, and write it to a file that `bot` can name.

    It takes the options of `sweep`, with one value each. `budget` is the games that the search
    plays, and `games` those that score it. `start` is "expert", "scratch" or a strategy's file, and
    `out` is the file to write.
    """
    from balance.commands.evolve.command import read_request

    request = read_request(None if study is None else _path(study), options)

    from balance.commands.evolve.command import run_request

    return run_request(request)


def ladder(study: PathLike | None = None, **options: Any) -> Ladder:
    """Play each of the bots in `bot` against each other, in every seat, and write a run folder.

    It takes the options of `sweep`, less opponent, goal and seat.
    """
    from balance.games.resident_evil.game import ResidentEvil
    from balance.games.resident_evil.grid.layout import LADDER
    from balance.runs.plan import make_plan

    game = ResidentEvil(LADDER)
    plan = make_plan(game, None if study is None else _path(study), options, name="ladder")

    from balance.commands.ladder.result import Ladder
    from balance.runs.execution import execute

    return Ladder(_render_for(plan, execute(game, plan)))


def check(rules: PathLike) -> Summary:
    """Validate a file of house rules, and say what it changes. Bad input raises InputError."""
    from balance.commands import check

    return check.check(_path(rules))


def export(
    path: PathLike, *, boxes: str | list[str] | None = None, kind: str | list[str] | None = None
) -> Path:
    """Write the cards to a new CSV or xlsx file, which `rules` reads back once edited."""
    from balance.games.resident_evil.house_rules import sheets

    return sheets.export(_path(path), boxes, kind)


def open_run(run_dir: PathLike) -> Run:
    """Read a run folder, changing nothing in it."""
    from balance.runs.run import read_run

    return read_run(_run_folder(run_dir))


def render(run_dir: PathLike, *, no_report: bool = False, open: bool = False) -> Run:
    """Write a run's tables, plots and page from its run.sqlite, as `balance report` does.

    With `open`, it then shows the page in the browser.
    """
    from balance.report.files import open_page, write_files

    run = open_run(run_dir)
    write_files(run, draw=not no_report)
    if open and not no_report:
        open_page(run)
    return run


def replay(run_dir: PathLike, *, cell: int | str = 0, number: int | str = 0) -> list[str]:
    """The story of one game of a run, as lines of text. Cells and games count from 0."""
    from balance.games import game_of
    from balance.runs import resuming

    folder = _run_folder(run_dir)
    return resuming.replay(game_of(folder), folder, cell, number)


def list_entries(kind: str, *, game: str = "resident-evil") -> pd.DataFrame:
    """The scenarios, Mansions, characters or other `kind` of thing that `balance list` prints."""
    from balance.games import rows_of

    rows = rows_of(game, kind)

    import pandas as pd

    return pd.DataFrame(rows)


def show(name: str) -> str:
    """A description of one card, mode, scenario, Mansion, inventory or difficulty."""
    from balance.games.resident_evil.content.catalog import load_catalog
    from balance.games.resident_evil.text import reference

    return reference.show(load_catalog(), name)


def _resume(folder: Path, study: PathLike | None, flags: dict[str, Any]) -> Run:
    from balance.games import game_of
    from balance.runs import resuming
    from balance.runs.plan import report_switches

    options = resuming.resume_options(study, flags)
    no_report, opens = report_switches(options)
    resuming.resume(game_of(folder), folder, options)
    return render(folder, no_report=no_report, open=opens)


def _render_for(plan: Plan, folder: Path) -> Run:
    return render(folder, no_report=plan.no_report, open=plan.open)


def _path(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))


def _run_folder(run_dir: PathLike) -> Path:
    """Tab completion often lands on a file in the folder, which is just as clear."""
    path = _path(run_dir)
    return path.parent if path.name in ("run.sqlite", "report.html", "results.csv") else path
