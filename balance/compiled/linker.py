"""Compiles an entry rule, and every rule that it calls, as one module."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from llvmlite import binding as llvm
from loky import cpu_count

from balance.compiled.branches import Counters, Guide
from balance.compiled.machine_code import ENTRY, target_machine
from balance.compiled.records import RULES, Rule, symbol_of

# Four times the usual: rules are small, and a call often costs more than its body.
_INLINING_THRESHOLD = 1_000
# Starting another process costs as much as lowering about a third of this many.
_RULES_FOR_A_PROCESS = 150


def link(entry: Rule, check_bounds: bool, guide: Guide) -> bytes:
    """The object code."""
    return optimised(joined(entry, check_bounds, guide))


def joined(entry: Rule, check_bounds: bool, guide: Guide) -> Any:
    rules = _called_by(entry)
    # Counters lie in this process's memory.
    most = 1 if isinstance(guide, Counters) else cpu_count()
    count = max(1, min(most, len(rules) // _RULES_FOR_A_PROCESS))
    own, *others = [(rules[first::count], check_bounds, guide) for first in range(count)]
    with ThreadPoolExecutor() as pool:
        elsewhere = pool.map(_lowered_elsewhere, others)
        module = llvm.parse_bitcode(_lowered_here(own))
        for part, bitcode in zip(others, elsewhere, strict=True):
            # If it failed there, then doing it here shows why.
            module.link_in(llvm.parse_bitcode(bitcode or _lowered_here(part)))
    module.get_function(symbol_of(entry)).name = ENTRY
    symbols = set(map(symbol_of, RULES))
    for function in module.functions:
        if function.is_declaration and function.name in symbols:
            raise NameError(f"a rule must call {function.name} by its bare name")
        # Private functions can be inlined and dropped.
        if not function.is_declaration and function.name != ENTRY:
            function.linkage = "internal"
    return module


def _called_by(entry: Rule) -> list[Rule]:
    """With itself."""
    found, known = [entry], {id(each) for each in RULES} - {id(entry)}
    for caller in found:
        for name in caller.__code__.co_names:
            callee: Any = caller.__globals__.get(name)
            if id(callee) in known:
                known.remove(id(callee))
                found.append(callee)
    return found


def _lowered_here(part: Any) -> bytes:
    from balance.compiled.lowering import lower

    return lower(*part)


def _lowered_elsewhere(part: Any) -> bytes | None:
    with suppress(OSError, subprocess.CalledProcessError), TemporaryDirectory() as folder:
        path = Path(folder) / "bitcode"
        subprocess.run(
            [sys.executable, "-P", "-m", "balance.compiled.lowering", path],
            input=pickle.dumps(part),
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            check=True,
        )
        return path.read_bytes()
    return None


def optimised(module: Any) -> bytes:
    # A game's loops run over a hand of cards, too few to pay for vectors or unrolling.
    tuning, machine = llvm.create_pipeline_tuning_options(speed_level=3), target_machine()
    tuning.loop_unrolling = tuning.loop_interleaving = False
    tuning.loop_vectorization = tuning.slp_vectorization = False
    tuning.inlining_threshold = _INLINING_THRESHOLD
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))
