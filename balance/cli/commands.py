"""The commands."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from balance import api
from balance.cli.options import (
    CARDS,
    CHARACTERS,
    COMPARE,
    EVOLVE,
    LADDER,
    PRICE,
    SWEEP,
    TUNE,
    given,
    taking,
)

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


RunDir = Annotated[str, typer.Argument(metavar="RUN_DIR", help="A folder that sweep made.")]
FormatOption = Annotated[Format, typer.Option(case_sensitive=False, help="What to print.")]
OpenOption = Annotated[bool, typer.Option("--open", help="Open report.html in the browser.")]


@app.command()
@taking(SWEEP)
def sweep(**options: Any) -> None:
    """Play many games of each set-up, and report how they end.

    The options from --mode to --swap-pile are axes. Each takes one value, a comma list, repeats or
    all, and every combination of their values that the rules allow is played.

    With --game zombicide the axes are --quest, --threats, --survivors, --bot (expert and novice,
    both by default) and --ruling.
    """
    from balance.cli import output

    output.print_sweep(api.sweep(**given(options)))


@app.command()
@taking(COMPARE)
def compare(**options: Any) -> None:
    """Play set-ups on the same seeds, and say which differ.

    Give any axis two or more values, such as --scenario neophyte,standard-play. With
    --rules, --set, --add-pile or --swap-pile, the printed game joins by itself.
    """
    from balance.cli import output

    output.print_comparison(api.compare(**given(options)))


@app.command()
@taking(CARDS)
def cards(**options: Any) -> None:
    """Measure what each card on sale is worth, and flag must-buys and dead cards."""
    from balance.cli import output

    output.print_comparison(api.cards(**given(options)))


@app.command()
@taking(PRICE)
def price(**options: Any) -> None:
    """Measure the edge that a card gives at each cost, and find its fair price."""
    from balance.cli import output

    output.print_comparison(api.price(**given(options)))


@app.command()
@taking(CHARACTERS)
def characters(**options: Any) -> None:
    """Rank the characters, and say what each one's ability, health and inventory add."""
    from balance.cli import output

    output.print_comparison(api.characters(**given(options)))


@app.command()
@taking(TUNE)
def tune(**options: Any) -> None:
    """Find the numbers that meet a target, and write them as house rules.

    For example: --set "Red Executioner.health=60..120" --target win_rate=0.6
    """
    from balance.cli import output

    output.print_comparison(api.tune(**given(options)))


@app.command()
@taking(EVOLVE)
def evolve(**options: Any) -> None:
    """Search for the best strategy for one set-up, and write it to a file.

    Play the file with: balance sweep --bot FILE.toml
    """
    from balance.cli import output

    output.print_evolved(api.evolve(**given(options)))


@app.command()
@taking(LADDER)
def ladder(**options: Any) -> None:
    """Play bots against each other in every seat, and say which is stronger."""
    from balance.cli import output

    output.print_sweep(api.ladder(**given(options)).run)


@app.command()
def check(rules: Annotated[str, typer.Argument(metavar="FILE", help="House rules.")]) -> None:
    """Validate a file of house rules, and say what it changes."""
    print(api.check(rules))


@app.command()
def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")],
    boxes: Annotated[list[str] | None, typer.Option(help="Only cards of these boxes.")] = None,
    kind: Annotated[list[str] | None, typer.Option(help="Only these kinds of card.")] = None,
) -> None:
    """Write the cards as a spreadsheet, to edit and give to --rules."""
    print(api.export(file, boxes=boxes or None, kind=kind or None))


@app.command()
def report(run_dir: RunDir, format: FormatOption = Format.table, open: OpenOption = False) -> None:
    """Write a run's tables, plots and page again, playing nothing."""
    from balance.cli import output

    output.print_run(api.render(run_dir, open=open), format)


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
    kind: Annotated[str, typer.Argument(metavar="KIND")],
    format: FormatOption = Format.table,
    game: Annotated[str, typer.Option(metavar="NAME", help="Or zombicide.")] = "resident-evil",
) -> None:
    """List the modes, scenarios, Mansions, cards and so on.

    KIND is modes, scenarios, mansions, characters, inventories, difficulties, rulings, bots, boxes,
    cards, weapons, actions, infected or skills. With --game zombicide it is quests, threats,
    survivors, equipment, zombies, rulings or bots.
    """
    from balance.cli import output

    output.print_frame(api.list_entries(kind, game=game), format)


@app.command()
def show(name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> None:
    """Describe a card, mode, scenario, Mansion, inventory or difficulty."""
    print(api.show(" ".join(name)))
