"""Counted branches guide the compiler, and change no result."""

import json
import runpy
from typing import Annotated

import pytest

from balance.compiled.branches import key_of
from balance.compiled.kernel import CountingKernel, Kernel
from balance.compiled.records import new_record, rule


class Numbers:
    values: Annotated[list[int], int, 4]
    large: int


@rule
def count_large(numbers: Numbers) -> None:
    index = 0
    while index < 4:
        if numbers.values[index] > 9:
            numbers.large += 1
        index += 1


def large_among(kernel, values):
    numbers = new_record(Numbers)
    numbers.values = values
    kernel(numbers)
    return numbers.large


@pytest.fixture
def counted(tmp_path, monkeypatch):
    monkeypatch.setenv("BALANCE_CACHE", str(tmp_path / "cache"))
    counting = CountingKernel(count_large)
    assert large_among(counting, [1, 2, 30, 4]) == 1
    counting.counters.write(tmp_path / "branches.json")
    return tmp_path / "branches.json"


def test_one_large_number_in_four_is_250_thousandths(counted):
    (odds,) = json.loads(counted.read_text()).values()
    assert odds.count(250) == 1


@pytest.mark.parametrize(
    "edit",
    [lambda odds: odds, lambda odds: [0] * len(odds), lambda odds: [*odds, 500]],
    ids=["as counted", "wrong", "of other code"],
)
def test_odds_change_no_result(counted, edit):
    rules = json.loads(counted.read_text())
    counted.write_text(json.dumps({name: edit(odds) for name, odds in rules.items()}))
    assert large_among(Kernel(count_large, "any", False, counted), [10, 20, 3, 40]) == 3


def test_new_odds_are_compiled_in(counted):
    compiles = []
    for text in (counted.read_text(), counted.read_text(), "{}"):
        counted.write_text(text)
        Kernel(count_large, "any", False, counted).load(lambda text=text: compiles.append(text))
    assert len(compiles) == len(set(compiles)) == 2


def test_odds_outlive_a_move_a_comment_and_a_new_name_but_not_a_new_branch(tmp_path):
    def key(module, body):
        (tmp_path / module).write_text(f"def size(box):\n{body}\n")
        return key_of(runpy.run_path(str(tmp_path / module))["size"])

    first = key("a.py", "    return 1 if box.wide else 2")
    assert key("b.py", '    """Why."""\n    return 1 if box.broad else 2  # how') == first
    assert key("c.py", "    return 1 if box.wide and box.tall else 2") != first
