"""Arithmetic on whole arrays, for rules. `vector_code.py` compiles each to vector instructions.

Whole numbers have 16 bits as operands and 32 as totals, and floats have 32. Whole numbers come
out the same on every processor. Floats may differ in their last places.
"""

from typing import Any

import numpy as np

# Operands are fractions with this many binary places, so a product has twice as many.
PLACES = 8
ONE = 1 << PLACES
LARGEST = 2**15 - 1


def in_pairs(matrix: Any) -> Any:
    """A matrix as `multiply` wants it: each two rows interleaved, and all in one line."""
    return matrix.reshape(-1, 2, matrix.shape[1]).transpose(0, 2, 1).ravel()


def multiply(totals: Any, vector: Any, paired: Any) -> None:
    """Sets `totals` to the vector times a matrix, in whole numbers."""
    matrix = paired.reshape(-1, len(totals), 2).transpose(0, 2, 1).reshape(-1, len(totals))
    totals[:] = vector.astype(np.int32) @ matrix


def set_scaled(totals: Any, vector: Any, factor: float) -> None:
    totals[:] = vector.astype(totals.dtype) * vector.dtype.type(factor)


def add_scaled(totals: Any, vector: Any, factor: float) -> None:
    totals += vector.astype(totals.dtype) * vector.dtype.type(factor)


def add_product(totals: Any, vector: Any, matrix: Any) -> None:
    """Adds the vector times the matrix, in floats."""
    totals += vector @ matrix


def add_outer(matrix: Any, factors: Any, vector: Any) -> None:
    """Adds the vector to each row, times that row's factor, in floats."""
    matrix += np.outer(factors, vector)


def rectify(vector: Any, totals: Any) -> None:
    """Turns whole totals back into operands, with 0 for those that are negative."""
    vector[:] = (totals >> PLACES).clip(0, LARGEST)


def zero_unless_positive(vector: Any, signs: Any) -> None:
    """For floats."""
    vector[signs <= 0] = 0


def dot(one: Any, other: Any) -> Any:
    return (one.astype(np.float32 if one.dtype.kind == "f" else np.int32) @ other).item()
