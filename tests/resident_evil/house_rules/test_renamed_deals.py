"""A new name changes nothing that is dealt."""

import pytest

import balance
from balance.resident_evil.compiler.contents import starting_cards

ONE_CELL = {"scenario": "neophyte", "difficulty": "normal", "dry_run": True}


def test_a_character_from_another_box_starts_with_the_renamed_ammo(write):
    rules = write('[[card]]\nid = "mercenaries/AM-005"\nname = "Shells"')
    options = {"rules": f"printed,{rules}", "character": "premiere/CH-001", "inventory": "custom"}
    setups = (cell.setup.resolved() for cell in balance.sweep(**ONE_CELL | options).grid.cells)
    printed, renamed = (starting_cards(s, s.players[0], "premiere/CH-001") for s in setups)
    assert printed["mercenaries/AM-005"] and printed == renamed


def test_a_new_characters_name_does_not_pick_its_shuffles(write):
    def streams(name):
        rules = write(f'[[card]]\nname = "{name}"\nkind = "character"\nhealth = 90')
        options = {"rules": rules, "roster": "mercenaries,house", "character": name}
        plan = balance.characters(**ONE_CELL | options)
        return [cell.stream for cell in plan.grid.cells]

    assert streams("Ahab") == streams("Ishmael")


def test_a_new_card_that_takes_a_renamed_cards_name_is_the_one_meant(tmp_path):
    rules, bot = tmp_path / "rules.toml", tmp_path / "bot.toml"
    rules.write_text(
        '[[card]]\nid = "mercenaries/WE-048"\nname = "Old Bow"\n'
        '[[card]]\nid = "house/bow"\nname = "Hunting Bow"\nkind = "weapon"\ndamage = 15\n'
    )
    bot.write_text('format = 1\nbuy = [{ card = "Hunting Bow", copies = 3 }, "Ammo x30"]\n')
    run = balance.sweep(
        scenario="neophyte", difficulty="normal", inventory="standard", games=20, quiet=True,
        rules=rules, add_pile="Hunting Bow", bot=str(bot), no_report=True, out=tmp_path / "run",
    )  # fmt: skip
    bought = set(run.tables["purchases"]["card"])
    assert "house/bow" in bought
    assert "mercenaries/WE-048" not in bought


@pytest.mark.parametrize("name", ["Hunting Bow'", "-Hunting Bow", "Hunting Bow_"])
def test_a_mark_at_the_end_of_a_new_name_overwrites_no_card(name, tmp_path):
    (tmp_path / "rules.toml").write_text(f'[[card]]\nname = "{name}"\nkind = "weapon"\ncost = 5\n')
    with pytest.raises(balance.InputError, match="too like"):
        balance.check(tmp_path / "rules.toml")
