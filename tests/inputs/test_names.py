import pytest

from balance.inputs.errors import InputError
from balance.inputs.names import check_is_meant, fold, slug_of

ALIKE = [
    ("Hunting Bow", " hunting_BOW"),
    ("Coup de Grâce", "coup-de-grace"),
    ("Gangster's Machine Gun", "Gangster\u2019s machinegun"),
    ("Gangster's Machine Gun", "Gangster`s Machine Gun"),
    ('"I Have This..."', "i have this"),
    ("P.R.L. 412", "prl412"),
    ("Time Bonus +1", "time-bonus-1"),
    ("Hunting Bow+", "hunting bow +"),
    ("Tiếng", "tieng"),
    ("Όπλο", "ΟΠΛΟ"),
    ("ガン", "カ\u3099ン"),
    ("ガン", "ｶﾞﾝ"),
]
APART = [
    ("Hunting Bow", "Hunting Bow+"),
    ("Hunting Bow+", "Hunting Bow++"),
    ("Hunting Bow", "Hunting Bow-"),
    ("Hunting Bow", "Hunting Bow ★"),
    ("Time Bonus +1", "Time Bonus -1"),
    ("ガン", "カン"),
    ("バン", "パン"),
    ("Бой", "Бои"),
    ("कम", "काम"),
    ("ปืน", "ปีน"),
    ("A ≠ B", "A = B"),
]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_case_spaces_accents_and_punctuation_are_ignored(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), APART)
def test_signs_symbols_and_the_marks_of_other_scripts_tell_names_apart(one, other):
    assert fold(one) != fold(other)


def test_a_slug_finds_what_its_name_finds():
    for name in (name for pair in ALIKE + APART for name in pair):
        assert fold(slug_of(name)) == fold(name)
    assert slug_of("Hunting Bow+") == "hunting-bow-plus"
    assert slug_of("Wesker's Cat & Mouse") == "weskers-cat-mouse"


def test_punctuation_may_be_left_out_of_a_name_but_not_added():
    for name in ("gangsters-machine_gun", "GANGSTER\u2019S MACHINE GUN"):
        check_is_meant(name, ["Gangster's Machine Gun"])
    for name in ("Gangster's Machine Gun!", "Gangster's Machine Gun*", "Gängster's Machine Gun"):
        with pytest.raises(InputError, match="too like"):
            check_is_meant(name, ["Gangster's Machine Gun"])
