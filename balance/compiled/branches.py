"""How often each branch of each rule is taken, counted once and shipped with the code.

LLVM then inlines where it pays and lays the usual path out straight. The odds change no result,
and a rule whose code has changed since they were counted merely goes without.
"""

import ast
import hashlib
import inspect
import json
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from balance.compiled.records import Rule
from balance.whole_file import write_whole

_INDEX = ir.IntType(64)
_ALWAYS = 1_000
_UNSEEN = -1


def key_of(rule: Rule) -> str:
    """Its name and the shape of its code, so that moving it, rewording its comments or renaming
    what it uses keeps its odds."""
    function: Any = ast.parse(inspect.getsource(rule)).body[0]
    statements = function.body[1:] if ast.get_docstring(function) else function.body
    nodes = ast.walk(ast.Module(statements, []))
    shape = " ".join(type(node).__name__ for node in nodes)
    return f"{rule.__name__} {hashlib.sha256(shape.encode()).hexdigest()[:4]}"


def _branches_of(body: ir.Function) -> list[Any]:
    ends = (block.terminator for block in body.blocks)
    return [end for end in ends if isinstance(end, ir.ConditionalBranch)]


class Counters:
    """Makes rules count, in this process's memory, how often each branch is taken and passed."""

    def __init__(self) -> None:
        self._counts: dict[str, NDArray[np.int64]] = {}

    def mark(self, rule: Rule, body: ir.Function) -> None:
        branches = _branches_of(body)
        counts = self._counts[key_of(rule)] = np.zeros((len(branches), 2), np.int64)
        builder = ir.IRBuilder()
        for branch, pair in zip(branches, counts, strict=True):
            builder.position_before(branch)
            taken = _INDEX(pair.ctypes.data).inttoptr(_INDEX.as_pointer())
            counter = builder.gep(taken, [builder.select(branch.operands[0], _INDEX(0), _INDEX(1))])
            builder.store(builder.add(builder.load(counter), _INDEX(1)), counter)

    def write(self, path: Path) -> None:
        """For each rule that ran, the thousandths of times that each branch was taken."""
        rows = (
            f'"{name}": {[_odds(*pair) for pair in counts.tolist()]}'
            for name, counts in sorted(self._counts.items())
            if counts.any()
        )
        write_whole(path, ("{\n" + ",\n".join(rows) + "\n}\n").encode(), overwrite=True)


def _odds(taken: int, passed: int) -> int:
    return round(_ALWAYS * taken / (taken + passed)) if taken + passed else _UNSEEN


class Weights:
    """Tells LLVM what `Counters` wrote."""

    def __init__(self, path: Path) -> None:
        self._odds: dict[str, list[int]] = json.loads(path.read_text("utf-8"))

    def mark(self, rule: Rule, body: ir.Function) -> None:
        branches, odds = _branches_of(body), self._odds.get(key_of(rule), [])
        # Another numba may lower the same rule to other branches.
        if len(odds) != len(branches):
            return
        for branch, taken in zip(branches, odds, strict=True):
            if taken != _UNSEEN:
                branch.set_weights([2 * taken + 1, 2 * (_ALWAYS - taken) + 1])


Guide = Counters | Weights | None
