import pytest

from balance.inputs.axes import MAX_CELLS, Choice, Names, choose, keys_of, pieces_of, product
from balance.inputs.errors import InputError

PETS = Names("pet", {"cat": ("Tom",), "dog": ("Rex, the Great",), "hen": ("Tom", "Dog")})


@pytest.mark.parametrize(
    ("value", "keys"),
    [
        ("cat", ["cat"]),
        (" DOG , cat,", ["dog", "cat"]),
        (["cat,dog", "cat", "hen"], ["cat", "dog", "hen"]),
        ("All", ["cat", "dog", "hen"]),
        ("hen,Rex, the Great,cat", ["hen", "dog", "cat"]),
        ({"hen", "cat"}, ["cat", "hen"]),
    ],
)
def test_an_axis_takes_lists_repeats_and_all(value, keys):
    assert keys_of(choose(value, PETS)) == keys


def test_a_value_beside_all_still_counts_as_named():
    assert choose("all,dog", PETS) == [Choice("cat"), Choice("dog", named=True), Choice("hen")]


def test_an_ambiguous_name_is_narrowed_or_lists_the_keys():
    assert PETS.find("tom", ["hen", "dog"]) == "hen"
    with pytest.raises(InputError, match="cat, hen"):
        PETS.find("tom", ["dog"])


@pytest.mark.parametrize("value", ["", " , ", [], {"a": 1}, "cow"])
def test_nothing_and_nonsense_are_refused(value):
    with pytest.raises(InputError):
        choose(value, PETS)


def test_two_names_are_not_joined_into_a_third():
    guns = Names.of("gun", ["harpoon", "gun", "harpoon-gun"])
    assert keys_of(choose("harpoon,gun", guns)) == ["harpoon", "gun"]


@pytest.mark.parametrize(
    "text", ["1,000", "1,500", "-2,500", "80,1,200", "10,000", "80,00", "500..1,500", "1,200..1300"]
)
def test_a_comma_that_may_mark_thousands_splits_no_list(text):
    with pytest.raises(InputError, match="may be one number or two"):
        pieces_of(text)
    with pytest.raises(InputError, match="may be one number or two"):
        choose(text, PETS)


@pytest.mark.parametrize("text", ["60,80,100", "0,100", "400,900", "5, 100", "5,1000", "80,0"])
def test_other_commas_do(text):
    assert list(map(int, pieces_of(text))) == list(map(int, text.split(",")))
    assert pieces_of([5, 100]) == ["5", "100"]


def test_a_space_neither_parts_two_numbers_nor_joins_one():
    with pytest.raises(InputError, match="Put commas between numbers"):
        pieces_of("5 100")


def test_the_last_axis_changes_fastest():
    points = product({"a": "12", "b": "xy"})
    assert ["".join(point.values()) for point in points] == ["1x", "1y", "2x", "2y"]


def test_too_large_a_grid_names_its_factors():
    with pytest.raises(InputError, match=f"{MAX_CELLS} a x 2 c"):
        product({"a": "x" * MAX_CELLS, "b": "x", "c": "xy"})
