"""A kernel's rules are lowered in several processes, and joined into one."""

import pytest

from balance.compiled import linker
from balance.compiled.kernel import Kernel
from balance.compiled.records import new_record, rule, slow_path


class Pair:
    given: int
    found: int


@slow_path
def _squared(number: int) -> int:
    return number * number


@rule
def _is_odd(number: int) -> bool:
    return number % 2 == 1


@rule
def square_if_odd(pair: Pair) -> None:
    pair.found = _squared(pair.given) if _is_odd(pair.given) else pair.given


@pytest.mark.parametrize("check_bounds", [False, True])
@pytest.mark.parametrize("others_fail", [False, True])
def test_rules_call_one_another_across_processes(tmp_path, monkeypatch, check_bounds, others_fail):
    lowered, elsewhere = [], linker._lowered_elsewhere

    def lower(part):
        lowered.append(None if others_fail else elsewhere(part))
        return lowered[-1]

    monkeypatch.setenv("BALANCE_CACHE", str(tmp_path))
    monkeypatch.setattr(linker, "_RULES_FOR_A_PROCESS", 1)
    monkeypatch.setattr(linker, "cpu_count", lambda: 2)
    monkeypatch.setattr(linker, "_lowered_elsewhere", lower)
    kernel, pair = Kernel(square_if_odd, "any", check_bounds), new_record(Pair)
    for pair.given, expected in [(7, 49), (6, 6)]:
        kernel(pair)
        assert pair.found == expected
    assert [bool(each) for each in lowered] == [not others_fail]
