"""The commands and their options. Values pass through as text: the API checks them."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from balance import api

app = typer.Typer(
    help="Measure the balance of the Resident Evil Deck Building Game by simulating it.",
    epilog="Start with: balance sweep --mansion majini-rock",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


Several = list[str] | None
One = str | None
RunDir = Annotated[str, typer.Argument(metavar="RUN_DIR", help="A folder that sweep made.")]
FormatOption = Annotated[Format, typer.Option(case_sensitive=False, help="What to print.")]


@app.command()
def sweep(
    context: typer.Context,
    study: Annotated[
        One, typer.Argument(metavar="STUDY.toml", help="Saved options, which flags override.")
    ] = None,
    mode: Annotated[
        Several, _option("NAMES", "story, mercenary, versus, outbreak, speed. Default: story.")
    ] = None,
    mansion: Annotated[
        Several,
        _option("NAMES", "Join with + to combine. Default: majini-rock; outbreak in that mode."),
    ] = None,
    scenario: Annotated[
        Several, _option("NAMES", "Default: the mode's, in the first Mansion's rulebook.")
    ] = None,
    difficulty: Annotated[
        Several,
        _option(
            "NAMES", "See: balance list difficulties. Default: easy, normal, hard, professional."
        ),
    ] = None,
    inventory: Annotated[
        Several, _option("NAMES", "standard, custom or a named one. Default: standard,custom.")
    ] = None,
    players: Annotated[Several, _option("COUNTS", "1 to 4. Default: 2, or 4 in teams.")] = None,
    teams: Annotated[
        Several, _option("NAMES", "Mercenary Mode: free-for-all, 2v2, 1v3. Default: free-for-all.")
    ] = None,
    skills: Annotated[Several, _option("off,on", "The Skill System. Default: off.")] = None,
    partner: Annotated[Several, _option("off,on", "A Partner each. Default: off.")] = None,
    character: Annotated[
        Several, _option("NAMES", "Player 1's character; seats rotate. Default: dealt.")
    ] = None,
    bot: Annotated[Several, _option("NAMES", "random, novice, expert. Default: expert.")] = None,
    reaction: Annotated[
        Several, _option("MS", "Speed game: player 1's mean time for a move, which is a model.")
    ] = None,
    rival_reaction: Annotated[Several, _option("MS", "Speed game: player 2's.")] = None,
    goal: Annotated[
        Several,
        _option(
            "NAMES", "clear (how hard?) or compete (how fair?). Default: clear if there is a boss."
        ),
    ] = None,
    ruling: Annotated[
        Several, _option("NAME=A,B", "A disputed rule. See: balance list rulings.")
    ] = None,
    roster: Annotated[
        Several, _option("NAMES", "Boxes or characters to deal. Default: the first Mansion's box.")
    ] = None,
    boxes: Annotated[Several, _option("NAMES", "The boxes that you own. Default: all.")] = None,
    games: Annotated[One, _option("N", "Games in each cell. Default: 10,000.")] = None,
    rounds: Annotated[
        One,
        _option(
            "N",
            "The clock, 1 to 200. Default: 15; with a boss, + the Mansion's cards per player.",
        ),
    ] = None,
    seed: Annotated[One, _option("N", "The same seed gives the same games. Default: 1.")] = None,
    workers: Annotated[One, _option("N", "The most cores to use. Default: all.")] = None,
    out: Annotated[
        One, _option("DIR", "A new or empty folder. Default: a new one under reports/.")
    ] = None,
    format: Annotated[One, _option("NAME", "Print table, csv or json. Default: table.")] = None,
    no_report: Annotated[
        bool | None, typer.Option("--no-report", help="Skip the plots and report.html.")
    ] = None,
    quiet: Annotated[bool | None, typer.Option("--quiet", help="Show no progress.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the cells, games and time, and play nothing.")
    ] = False,
) -> None:
    """Play many games of each set-up, and report how they end.

    The options from --mode to --ruling are axes. Each takes one value, a comma list, repeats or
    all, and every combination of their values that the rules allow is played.
    """
    from balance.cli import output

    given = {name: value for name, value in context.params.items() if value not in (None, (), [])}
    output.print_sweep(api.sweep(**given))


@app.command()
def report(run_dir: RunDir, format: FormatOption = Format.table) -> None:
    """Write a run's tables, plots and page again, playing nothing."""
    from balance.cli import output

    output.print_run(api.render(run_dir), format)


@app.command()
def replay(
    run_dir: RunDir,
    cell: Annotated[str, typer.Option(metavar="N", help="The cell, as in results.csv.")] = "0",
    number: Annotated[str, typer.Option(metavar="N", help="The game, counting from 0.")] = "0",
) -> None:
    """Tell one game of a run, turn by turn."""
    print("\n".join(api.replay(run_dir, cell=cell, number=number)))


@app.command("list")
def list_entries(
    kind: Annotated[str, typer.Argument(metavar="KIND")], format: FormatOption = Format.table
) -> None:
    """List the modes, scenarios, Mansions, cards and so on.

    KIND is modes, scenarios, mansions, characters, inventories, difficulties, rulings, bots, boxes,
    cards, weapons, actions, infected or skills.
    """
    from balance.cli import output

    output.print_frame(api.list_entries(kind), format)


@app.command()
def show(name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> None:
    """Describe a card, mode, scenario, Mansion, inventory or difficulty."""
    print(api.show(" ".join(name)))
