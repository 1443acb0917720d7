"""A rule means the same compiled as it does in plain Python."""

from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

from balance.compiled.kernel import Kernel, digest_of
from balance.compiled.masks import has, lowest, without_lowest
from balance.compiled.randomness import Stream, next_bits
from balance.compiled.records import new_record, rule


class Pair:
    flag: bool
    shorts: Annotated[list[int], np.int16, 3]


class Sample:
    left: int
    right: int
    short: np.int16
    byte: np.uint8
    source: Pair
    target: Pair
    pairs: Annotated[list[Pair], Pair, 2]
    stream: Stream
    # Results.
    quotient: int
    remainder: int
    halved: int
    least: int
    most: int
    short_read: int
    byte_read: int
    truths: int
    members: int
    bits: np.uint64


@rule
def exercise(sample: Sample) -> None:
    sample.quotient = sample.left // sample.right
    sample.remainder = sample.left % sample.right
    sample.halved = sample.left >> 1
    sample.least = min(sample.left, sample.right, sample.short)
    sample.most = max(sample.left, sample.right)
    sample.short_read = sample.short + sample.right
    sample.byte_read = sample.byte + sample.right
    sample.truths = sample.right + sample.source.flag + (sample.left < 0)
    sample.target = sample.source
    sample.pairs[1] = sample.source
    sample.source.shorts[2] = sample.left
    sample.members = _sum_of_members(abs(sample.left))
    sample.bits = next_bits(sample.stream)


@rule
def _sum_of_members(mask: int) -> int:
    total = 0
    while mask:
        total += lowest(mask) * has(mask, lowest(mask))
        mask = without_lowest(mask)
    return total


@cache
def compiled():
    return Kernel(exercise, digest_of([Path(__file__)]), check_bounds=False)


@pytest.fixture(params=["compiled", "plain"])
def run(request):
    def run(left=1, right=1, **fields):
        sample = new_record(Sample)
        sample.source.flag, sample.source.shorts = True, [-1, 2, 3]
        for name, value in {"left": left, "right": right, **fields}.items():
            sample[name] = value
        with np.errstate(over="ignore", divide="ignore"):
            (compiled() if request.param == "compiled" else exercise)(sample)
        return sample

    return run


@pytest.mark.parametrize(("left", "right"), [(7, 2), (-7, 2), (7, -2), (-7, -2), (-8, 2), (-1, 64)])
def test_division_rounds_down(run, left, right):
    sample = run(left, right)
    assert (sample.quotient, sample.remainder) == divmod(left, right)
    assert sample.halved == left // 2


@pytest.mark.parametrize("left", [7, 0, -7])
def test_division_by_zero_gives_zero(run, left):
    assert run(left, 0).quotient == 0


@pytest.mark.parametrize("numbers", list(permutations([-5, 0, 300])))
def test_least_and_most_mind_the_sign(run, numbers):
    left, right, short = numbers
    sample = run(left, right, short=short)
    assert (sample.least, sample.most) == (-5, max(left, right))


@pytest.mark.parametrize(("short", "right"), [(32767, 1), (-32768, -1), (-1, 1)])
def test_narrow_integers_widen_with_their_sign(run, short, right):
    sample = run(right=right, short=short, byte=255)
    assert (sample.short_read, sample.byte_read) == (short + right, 255 + right)


def test_truth_values_count_as_one(run):
    assert run(left=-1, right=10).truths == 12


def test_assigning_a_record_copies_it(run):
    sample = run(left=-300)
    assert sample.source.shorts.tolist() == [-1, 2, -300]
    assert sample.target.shorts.tolist() == sample.pairs[1].shorts.tolist() == [-1, 2, 3]
    assert (sample.target.flag, sample.pairs[0].flag, sample.pairs[1].flag) == (True, False, True)


def test_a_mask_yields_each_member(run):
    assert run(left=1 << 14 | 1 << 5 | 1 << 2).members == 21


def test_the_stream_is_splitmix64(run):
    # Its well-known first output from a state of zero.
    assert run().bits == 0xE220A8397B1DCDAF


def test_a_field_that_numpy_would_hide_is_refused():
    class Shadowed:
        size: int

    with pytest.raises(TypeError, match=r"Shadowed\.size"):
        new_record(Shadowed)


def test_a_misspelt_field_is_refused():
    sample = new_record(Sample)
    assert not hasattr(sample, "misspelt")
    with pytest.raises(ValueError, match="misspelt"):
        sample.misspelt = 1
