"""The vector instructions, against the same functions in numpy."""

from typing import Annotated

import numpy as np
import pytest

from balance.compiled import vectors
from balance.compiled.kernel import CountingKernel
from balance.compiled.records import copy_record, new_record, rule
from balance.compiled.vectors import (
    add_outer,
    add_product,
    add_scaled,
    dot,
    multiply,
    rectify,
    set_scaled,
    zero_unless_positive,
)

Row = Annotated[list[float], np.float32, 16]


class Sums:
    inputs: Annotated[list[int], np.int16, 6]
    paired: Annotated[list[int], np.int16, 6 * 16]
    bias: Annotated[list[int], np.int16, 16]
    totals: Annotated[list[int], np.int32, 16]
    outputs: Annotated[list[int], np.int16, 16]
    whole: int
    factors: Annotated[list[float], np.float32, 3]
    matrix: Annotated[list[Row], Row, 3]
    row: Row
    result: Row
    fraction: float


@rule
def work(sums: Sums) -> None:
    multiply(sums.totals, sums.inputs, sums.paired)
    add_scaled(sums.totals, sums.bias, -3)
    rectify(sums.outputs, sums.totals)
    sums.whole = dot(sums.outputs, sums.bias)
    set_scaled(sums.result, sums.row, 0.5)
    add_product(sums.result, sums.factors, sums.matrix)
    zero_unless_positive(sums.result, sums.row)
    add_outer(sums.matrix, sums.factors, sums.result)
    sums.fraction = dot(sums.result, sums.row)


def test_compiled_sums_are_those_of_numpy():
    random, plain = np.random.default_rng(1), new_record(Sums)
    matrix = random.integers(-4_000, 4_000, (6, 16))
    plain.paired[:] = vectors.in_pairs(matrix)
    for name in ("inputs", "bias"):
        plain[name][:] = random.integers(-2_000, 2_000, plain[name].shape)
    for name in ("factors", "matrix", "row"):
        plain[name][:] = random.standard_normal(plain[name].shape)
    compiled = copy_record(plain)
    work(plain)
    CountingKernel(work)(compiled)
    assert (compiled.totals == plain.inputs @ matrix - 3 * plain.bias).all()
    assert (compiled.outputs.min(), compiled.outputs.max()) == (0, vectors.LARGEST)
    for name in ("outputs", "whole"):
        assert np.array_equal(compiled[name], plain[name])
    for name in ("result", "matrix", "fraction"):
        assert compiled[name] == pytest.approx(plain[name], abs=1e-4)
