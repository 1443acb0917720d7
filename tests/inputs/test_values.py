import os

import pytest

from balance.inputs.errors import InputError
from balance.inputs.values import path_of, whole_number


@pytest.mark.parametrize(("low", "text"), [(0, "100,200"), (0, "1,234"), (1, "100,200,500")])
def test_what_may_be_a_list_is_not_one_number(low, text):
    with pytest.raises(InputError, match=f"Write {text.replace(',', '')}, or"):
        whole_number(low, 10**12)(text)


@pytest.mark.parametrize("text", ["2,500", "12,500", "250,000", "1,500,000"])
def test_an_amount_may_have_thousands_marks(text):
    assert whole_number(1, 10**12)(text) == int(text.replace(",", ""))


@pytest.mark.parametrize("value", [10_000, "10000", "10,000", "10_000", 1e4])
def test_whole_numbers_as_people_write_them(value):
    assert whole_number(1, 10**6)(value) == 10_000


@pytest.mark.parametrize("value", [0, "-1", "10,20", "10.000", 1.5, True, "", [5], 10**7])
def test_anything_else_is_no_whole_number_in_range(value):
    with pytest.raises(InputError, match="from 1 to 1,000,000"):
        whole_number(1, 10**6)(value)


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize("value", [1200, 1200.0, " 1200 ", "+1200", "1200.00", "1.2E+03"])
def test_flags_and_files_share_the_spellings_that_have_no_comma(value, decimal_comma):
    assert whole_number(0, 9999, decimal_comma)(value) == 1200


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize(
    "value", ["1.200", "10²", "1e999", float("nan"), float("inf"), 10**5000], ids=type
)
def test_flags_and_files_refuse_the_same_oddities(value, decimal_comma):
    with pytest.raises(InputError, match=r"Give a whole number from 0 to 9,?999"):
        whole_number(0, 9999, decimal_comma)(value)


def test_a_comma_means_thousands_in_a_flag_and_may_be_a_decimal_mark_in_a_file():
    in_a_flag, in_a_file = whole_number(1, 9999), whole_number(1, 9999, decimal_comma=True)
    assert (in_a_flag("1,000"), in_a_file("80,0")) == (1000, 80)
    with pytest.raises(InputError, match="won't do"):
        in_a_flag("80,0")
    with pytest.raises(InputError, match="decimal mark or a thousands mark"):
        in_a_file("1,000")


@pytest.mark.skipif(os.name == "nt", reason="Windows can encode any path")
def test_a_path_that_the_system_cannot_encode_is_refused():
    with pytest.raises(InputError, match="cannot put all of those letters"):
        path_of("caf\ud800")
