"""The commands. Output is imported only when there is some, to keep `--help` quick."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

import balance
from balance.api import COMMANDS
from balance.inputs.options import flag
from balance.runs.options import RunOptions

app = typer.Typer(
    help="Measure the balance of the Resident Evil Deck Building Game, or of Zombicide, by "
    "simulating it.",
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


class DataFormat(StrEnum):
    """For what is too wide for a terminal."""

    csv = "csv"
    json = "json"


RunDir = Annotated[str, typer.Argument(metavar="RUN_DIR", help="A folder that sweep made.")]
_FORMAT = typer.Option(case_sensitive=False, help="What to print.")
FormatOption = Annotated[Format, _FORMAT]
OpenOption = Annotated[bool, typer.Option("--open", help="Open report.html in the browser.")]


def _add_command(options: type[RunOptions], function: Callable[..., Any]) -> None:
    """Values pass through as text, since the options check them."""

    def run(**flags: Any) -> None:
        result = function(
            **{name: value for name, value in flags.items() if value not in (None, (), [])}
        )

        from balance.cli.output import print_result

        if result is not None:
            print_result(result)

    parameters = [
        parameter.replace(annotation=_annotation(parameter, field))
        for parameter in options.parameters()
        if (field := options.model_fields[parameter.name]).description
    ]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(options.command, help=inspect.getdoc(options))(run)


def _annotation(parameter: inspect.Parameter, field: FieldInfo) -> Any:
    if not isinstance(extra := field.json_schema_extra, dict):
        return Annotated[bool | None, typer.Option(flag(parameter.name), help=field.description)]
    declare = typer.Option if parameter.kind is parameter.KEYWORD_ONLY else typer.Argument
    declared = declare(metavar=str(extra["metavar"]), help=field.description, show_default=False)
    return Annotated[list[str] | None if extra.get("several") else str | None, declared]


for _options, _function in COMMANDS.items():
    _add_command(_options, _function)


@app.command()
def check(rules: Annotated[str, typer.Argument(metavar="FILE", help="House rules.")]) -> None:
    """Validate a file of house rules, and say what it changes."""
    print(balance.check(rules))


@app.command()
def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")],
    boxes: Annotated[list[str] | None, typer.Option(help="Only cards of these boxes.")] = None,
    kind: Annotated[list[str] | None, typer.Option(help="Only these kinds of card.")] = None,
) -> None:
    """Write the cards as a spreadsheet, to edit and give to --rules."""
    print(balance.export(file, boxes=boxes or None, kind=kind or None))


@app.command()
def report(run_dir: RunDir, format: FormatOption = Format.table, open: OpenOption = False) -> None:
    """Write a run's tables, plots and page again, playing nothing."""
    from balance.cli import output

    output.print_run(balance.render(run_dir, open=open), format)


def _value(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=False)


CellOption = Annotated[str | None, _value("N", "The cell, as in results.csv.")]


@app.command()
def replay(
    run_dir: RunDir,
    cell: CellOption = None,
    number: Annotated[str | None, _value("N", "The game, counting from 0. Default: 0.")] = None,
    ending: Annotated[
        str | None, _value("NAME", "A game that ended so: win, loss, late, wipe and so on.")
    ] = None,
    pick: Annotated[
        str | None, _value("NAME", "Which such game: first, fastest, slowest or typical.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Give each decision's reason and alternatives.")
    ] = False,
    round: Annotated[str | None, _value("N", "Tell only this round.")] = None,
) -> None:
    """Tell one game of a run: how it ended, its turning points, and every move."""
    lines = balance.replay(
        run_dir, cell=cell, number=number, ending=ending, pick=pick, explain=explain, round=round
    )
    print("\n".join(lines))


@app.command()
def games(
    run_dir: RunDir,
    cell: CellOption = None,
    games: Annotated[str | None, _value("N", "Only the first so many of each cell.")] = None,
    format: Annotated[DataFormat, _FORMAT] = DataFormat.csv,
) -> None:
    """Print a row for each game of a run: its ending, characters, scores and final decks."""
    from balance.cli import output

    output.print_single_games(balance.single_games(run_dir, cell=cell, games=games), format)


@app.command("list")
def list_entries(
    kind: Annotated[str, typer.Argument(metavar="KIND")],
    format: FormatOption = Format.table,
    game: Annotated[str, typer.Option(metavar="NAME", help="Or zombicide.")] = "resident-evil",
) -> None:
    """List the modes, scenarios, Mansions, cards and so on.

    KIND is modes, scenarios, mansions, characters, inventories, difficulties, rulings, bots, boxes,
    cards, weapons, actions, infected or skills. With --game zombicide it is quests, threats,
    survivors, equipment, zombies, rulings or bots.
    """
    entries = balance.list_entries(kind, game=game)

    from balance.cli import output

    output.print_frame(entries, format)


@app.command()
def show(name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> None:
    """Describe a card, mode, scenario, Mansion, inventory or difficulty."""
    print(balance.show(" ".join(name)))
