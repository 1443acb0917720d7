import csv
import json
import shlex
from pathlib import Path

import pytest

import balance
from balance.cli.output import print_run
from balance.inputs.errors import InputError
from balance.resident_evil.cell_setup import lay_over
from balance.resident_evil.house_rules.sheets.writing import export

ROOT = Path(__file__).parents[3]
EXAMPLES = sorted((ROOT / "sims/house-rules").glob("*.toml"))
HARPOON, DOCKS = (str(ROOT / f"sims/house-rules/{name}.toml") for name in ("harpoon", "docks"))
BOW = "mercenaries/WE-048"
ONE_CELL = {"scenario": "neophyte", "difficulty": "normal", "inventory": "standard"}
QUICK = {"bot": "novice", "games": 50, "quiet": True, "no_report": True, "workers": 1}


def grid(study=None, **options):
    return balance.sweep(study, dry_run=True, **ONE_CELL | options).grid


def sweep(**options):
    return balance.sweep(**ONE_CELL | QUICK | options)


def market(cell):
    setup = cell.setup.resolved()
    return [setup.catalog.cards[c].name for p in setup.catalog.piles(setup.scenario) for c in p]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_each_example_runs_by_its_own_command(example):
    (line,) = (line for line in example.read_text().splitlines() if line.startswith("# balance"))
    words = shlex.split(line.replace("sims/", f"{shlex.quote(str(ROOT))}/sims/"))[3:]
    run = balance.sweep(**QUICK | dict(zip(words[::2], words[1::2], strict=True)))
    # A card that is only worth decorations is bought, and never used.
    counted = "bought" if example.stem == "trophies" else "used"
    assert len(run.results) > 1 and run.tables["changes"][counted].sum() > 0


def test_each_target_is_an_axis():
    targets = ["hunting bow.COST=60,80.0", "hard.health=-5,printed", "Ammo x10.gold=20"]
    cells = grid(set=[*targets, "Hunk.level1=0"], difficulty="hard").cells
    assert [(c.axes["Hunting Bow.cost"], c.axes["hard.health"]) for c in cells] == [
        (60, -5), (60, "printed"), (80, -5), (80, "printed"),
    ]  # fmt: skip
    assert [cell.setup.resolved().difficulty.health for cell in cells] == [-5, 10, -5, 10]
    cards = cells[0].setup.catalog.cards
    assert (cards[BOW].cost, cards["mercenaries/AM-005"].icons.gold) == (60, 20)
    assert cards["mercenaries/CH-045"].levels[0].decorations == 0


def test_a_flag_replaces_only_its_own_target_in_a_study(write):
    study = write('[set]\n"Hunting Bow.cost" = [1, 2]\nnormal.damage = [3, 4]', "study.toml")
    cells = grid(study, set={"Hunting Bow.cost": 9}).cells
    assert [(c.axes["Hunting Bow.cost"], c.axes["normal.damage"]) for c in cells] == [
        (9, 3),
        (9, 4),
    ]


def test_piles_are_added_and_swapped_and_the_printed_game_keeps_its_market():
    (printed,) = grid().cells
    first, second = grid(rules=["printed", HARPOON], add_pile="harpoon+Six Shooter").cells
    assert market(first) == market(printed) and first.axes["add-pile"] == "none"
    assert market(second) == [*market(printed), "Harpoon", "Six Shooter"]
    for old in ("Hunting Bow", "Reliable Blade"):
        (swapped,) = grid(swap_pile=f"{old}=Six Shooter").cells
        assert market(swapped) == ["Six Shooter" if n == old else n for n in market(printed)]


def test_a_strategy_file_may_buy_an_added_card(write):
    (cell,) = grid(rules=HARPOON, add_pile="Harpoon", bot=write('buy = ["Harpoon"]')).cells
    assert cell.setup.strategy_files["mine.toml"].buy[0].card == "house/harpoon"


def test_an_edition_is_skipped_where_it_lacks_a_name(write):
    rules = write('[[difficulty]]\nslug = "Very Hard"\nhealth = 30')
    made = grid(rules=["printed", rules], difficulty="normal,very hard")
    assert len(made.cells) == 3 and "no difficulty very-hard" in made.notes[0]


def test_a_new_character_is_dealt_only_where_it_exists(write):
    rules = write('[[card]]\nname = "Ahab"\nkind = "character"\nhealth = 50')
    printed, house = grid(rules=["printed", rules], roster="mercenaries,house").cells
    assert house.setup.roster == (*printed.setup.roster, "house/ahab")


def test_the_speed_game_is_played_once_as_printed():
    cells = grid(mode="speed,story", rules=["printed", HARPOON], add_pile="Harpoon").cells
    assert [cell.axes["rules"] for cell in cells] == ["printed", HARPOON, "none"]
    assert len({tuple(cell.axes) for cell in cells}) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": HARPOON}, "Harpoon .* occurs in no cell.*--add-pile Harpoon"),
        ({"rules": DOCKS}, "(?s)--scenario docks.*--mansion pier.*--character Ishmael"),
        ({"rules": ["printed", DOCKS], "scenario": "docks"}, "printed has no scenario docks"),
        ({"rules": "absent.toml"}, "--rules: absent.toml: cannot read"),
        ({"set": "Licker.health=5"}, "--set: Licker .* no cell.*--mansion premiere"),
        ({"set": "hard.health=5"}, "--difficulty hard"),
        ({"set": "Hunting Bow.cots=5"}, "Did you mean cost"),
        ({"set": "Hunting Bow=5"}, "Write CARD.FIELD=A,B"),
        ({"set": "Hunting Bow.cost"}, "Write CARD.FIELD=A,B"),
        ({"set": "Hunting Bow.cost=-1"}, "0 to 9999"),
        ({"set": "Hunk.health=0"}, "at least 1"),
        ({"set": {"Hunk.health": range(1, 201), "Melee.cost": range(200)}}, "limit is 20,000"),
        ({"add_pile": "Hunting Bow"}, "neophyte already sells Hunting Bow"),
        ({"add_pile": "Six Shooter", "boxes": "mercenaries"}, "needs cards from premiere"),
        ({"swap_pile": "Six Shooter=Lightning Hawk"}, "neophyte doesn't sell Six Shooter"),
        ({"swap_pile": "Six Shooter"}, "Write OLD=NEW"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        grid(**options)


def test_code_can_lay_overlays_over_a_cell():
    (cell,) = grid(set="Hunting Bow.cost=60").cells
    variant = lay_over(cell, {"card": {BOW: {"damage": 1}}}).labelled({"damage": 1})
    bow = variant.setup.catalog.cards[BOW]
    assert (bow.cost, bow.damage, cell.setup.catalog.cards[BOW].damage) == (60, 1, 20)
    assert variant.setup.catalog is variant.setup.catalog and variant.axes["damage"] == 1


def test_the_output_counts_changed_cards(capsys):
    run = sweep(set=["Custom Bolt-Action Rifle.cost=20,9999", "Hunk.health=90"], character="Hunk")
    rows = run.tables["changes"].set_index(["cell", "name"])
    cheap, dear = (rows.loc[cell, "Custom Bolt-Action Rifle"] for cell in (0, 1))
    assert cheap["used"] > cheap["bought"] > 0 == dear["bought"] == dear["used"]
    assert rows.loc[0, "Hunk"]["used"] > rows.loc[0, "Hunk"]["bought"] == 0
    print_run(run, "table")
    assert "Custom Bolt-Action Rifle, per game" in capsys.readouterr().out


def test_a_large_grid_averages_the_counts(capsys):
    print_run(sweep(set={"Melee.cost": range(5), "Hunk.health": range(5, 10)}, games=2), "table")
    assert "Melee, per game (observed), averaged" in capsys.readouterr().out


def test_a_replay_needs_no_file(write):
    run = sweep(rules=write(Path(HARPOON).read_text()), add_pile="Harpoon", set="Harpoon.cost=0")
    Path("mine.toml").unlink()
    assert any("Harpoon" in line for line in balance.replay(run.folder))


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_an_unedited_export_changes_no_result(name):
    export(Path(name))
    run = sweep(rules=["printed", name])
    assert run.record.counts[0] == run.record.counts[1]
    assert any(f"{name} changes nothing" in note for note in run.record.header.notes)


def test_names_stay_text(write, capsys):
    names = ["=1+1", "<script>", "[bold]b[/i]", r"$\x$", "\x1b[2Jbell\a"]
    card = '[[card]]\nname = {}\nkind = "weapon"\ndamage = 50\n'
    rules = write("".join(card.format(json.dumps(name)) for name in names))
    rules += "," + write('[[card]]\nname = "Melee"\ncost = 1', "=[red]$^$.toml")
    piles = ["=1+1", "+".join(names[1:])]
    run = sweep(rules=rules, add_pile=piles, set="=1+1.cost=0,10", no_report=False)
    print_run(run, "table")
    shown, page = capsys.readouterr().out, (run.folder / "report.html").read_text("utf-8")
    assert all(f"{name}, per game" in shown for name in [*names[:4], r"\x1b[2Jbell\x07"])
    assert "&lt;script&gt;, per game" in page and "<script>, per" not in page
    tables = [path.read_text("utf-8") for path in run.folder.glob("*.csv")]
    fields = {field for text in tables for row in csv.reader(text.splitlines()) for field in row}
    assert {"'=1+1", "'=1+1.cost"} <= fields and not any(f.startswith("=") for f in fields)
    assert not {"\x1b", "\a"} & set("".join([shown, page, *tables]))
