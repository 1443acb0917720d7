"""A new name changes nothing that is dealt."""

import balance
from balance.resident_evil.content.contents import starting_cards
from balance.resident_evil.setups import build_setup

ONE_CELL = {"scenario": "neophyte", "difficulty": "normal", "dry_run": True}


def test_a_character_from_another_box_starts_with_the_renamed_ammo(write):
    rules = write('[[card]]\nid = "mercenaries/AM-005"\nname = "Shells"')
    options = {"rules": f"printed,{rules}", "character": "premiere/CH-001", "inventory": "custom"}
    setups = map(build_setup, balance.sweep(**ONE_CELL | options).grid.cells)
    printed, renamed = (starting_cards(s, s.players[0], "premiere/CH-001") for s in setups)
    assert printed["mercenaries/AM-005"] and printed == renamed


def test_a_new_characters_name_does_not_pick_its_shuffles(write):
    def streams(name):
        rules = write(f'[[card]]\nname = "{name}"\nkind = "character"\nhealth = 90')
        options = {"rules": rules, "roster": "mercenaries,house", "character": name}
        plan = balance.characters(**ONE_CELL | options)
        return [cell.stream for cell in plan.grid.cells]

    assert streams("Ahab") == streams("Ishmael")
