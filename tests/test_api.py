"""One declaration gives each option to Python, the command line and study files alike."""

import inspect

import pytest
import typer

import balance
from balance.api import COMMANDS
from balance.cli.commands import app

FOR_EACH = pytest.mark.parametrize("options", COMMANDS, ids=lambda options: options.command)


def test_every_public_name_can_be_imported():
    assert all(getattr(balance, name).__name__ == name for name in balance.__all__)


@FOR_EACH
def test_each_flag_is_a_parameter_of_the_function(options):
    parameters = inspect.signature(getattr(balance, options.command)).parameters
    flags = typer.main.get_command(app).commands[options.command].params
    assert {flag.name for flag in flags} <= parameters.keys()
    assert {"study", "scenario", "seed"} <= {flag.name for flag in flags}
    assert ("games" in parameters) == (options.command != "play")
    assert not parameters.keys() & set(options.refuses.names)


@FOR_EACH
def test_a_fault_names_the_flag_or_the_key(options, tmp_path):
    function, study = getattr(balance, options.command), tmp_path / "study.toml"
    card = ["Hunting Bow"] if options.command == "price" else []
    study.write_text("rounds = 0")
    with pytest.raises(balance.InputError, match=r"study.toml, key rounds: 0 won't do"):
        function(*card, study)
    with pytest.raises(balance.InputError, match=r"^--rounds: 201 won't do"):
        function(*card, study=study, rounds=201)


def test_arguments_are_taken_by_place_or_by_name(tmp_path):
    study = tmp_path / "study.toml"
    study.write_text('costs = "10..20"')
    by_place = balance.price("Hunting Bow", study, dry_run=True)
    assert by_place.grid == balance.price(study=study, card="Hunting Bow", dry_run=True).grid
    assert by_place.options.command_line.startswith('balance price "Hunting Bow" ')
    with pytest.raises(balance.InputError, match="card"):
        balance.price(None)


@pytest.mark.parametrize("key", ["study", "resume", "log_file", "scheduler"])
def test_a_study_file_names_no_other_file_or_host(key, tmp_path):
    study = tmp_path / "study.toml"
    study.write_text(f'{key} = "elsewhere"')
    with pytest.raises(balance.InputError, match=f"study.toml.*key '?{key}"):
        balance.sweep(study, dry_run=True)


def test_a_ladder_pairs_even_sides_once_and_uneven_ones_both_ways():
    cells = balance.ladder(bot="novice,expert", players="all", dry_run=True).grid.cells
    pairs = [(cell.axes["players"], cell.axes["bot"]) for cell in cells]
    assert pairs == [(2, "expert"), (3, "novice"), (3, "expert"), (4, "novice"), (4, "expert")]
