"""Has numba turn rules into LLVM's code, each by itself and unoptimised.

Left to itself numba optimises a callee again at each call level above it, which takes minutes for
a few hundred functions. Here a call only names its callee, and `linker.py` joins them up. That
leans on numba's internals, so `pyproject.toml` caps its version.

As a program, it reads the arguments of `lower` and writes the result to the file that it is given.
"""

import gc
import inspect
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import EnumType
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, get_type_hints
from unittest.mock import patch

from llvmlite import ir
from numba.core import cgutils, compiler, typed_passes, types, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

import balance.compiled.vector_code  # noqa: F401  (it registers itself with numba)
from balance.compiled.arithmetic import BUILT_INS, with_quick_division
from balance.compiled.branches import Guide
from balance.compiled.pointers import numba_type
from balance.compiled.records import RULES, SLOW_PATHS, Rule, symbol_of


def lower(rules: Sequence[Rule], check_bounds: bool, guide: Guide) -> bytes:
    """The bitcode of one module."""
    with global_compiler_lock, _quickened():
        for function in RULES:
            _declare(function)
        cpu_target.typing_context.refresh()
        cpu_target.target_context.refresh()
        lowering = _Lowering(check_bounds, guide)
        for function in rules:
            lowering.add(function)
        return lowering.bitcode()


@contextmanager
def _quickened() -> Iterator[None]:
    """numba would work out afresh what `int + int` gives each time, and its garbage is small."""
    typing, known = cpu_target.typing_context, dict[Any, Any]()
    resolve = typing.resolve_function_type

    def remembering(function: Any, args: Any, kwargs: Any) -> Any:
        key = function, tuple(args), tuple(dict(kwargs).items())
        return known.get(key) or known.setdefault(key, resolve(function, args, kwargs))

    gc.disable()
    try:
        with patch.object(typing, "resolve_function_type", remembering):
            yield
    finally:
        gc.enable()


class _ShortPipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Only the passes that plain integer code needs."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("rules")
        for needed in (
            untyped_passes.TranslateByteCode,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.NativeLowering,
        ):
            passes.add_pass(needed)
        passes.finalize()
        return [passes]


class _Lowering:
    def __init__(self, check_bounds: bool, guide: Guide) -> None:
        self._guide = guide
        self._context = with_quick_division(cpu_target.target_context)
        self._library = self._context.codegen().create_library("rules")
        self._library._optimize_functions = lambda module: None
        self._add_module, self._library.add_ir_module = self._library.add_ir_module, self._finish
        self._flags = compiler.Flags()
        self._flags.no_compile = self._flags.no_rewrites = True
        self._flags.no_cpython_wrapper = self._flags.no_cfunc_wrapper = True
        self._flags.nrt = False
        self._flags.error_model = "numpy"
        self._flags.boundscheck = check_bounds

    def add(self, function: Rule) -> None:
        self._rule, pinned = function, _signature(function)
        compiler.compile_extra(
            cpu_target.typing_context,
            self._context,
            _with_plain_integers(function),
            pinned.args,
            pinned.return_type,
            self._flags.copy(),
            {},
            library=self._library,
            pipeline_class=_ShortPipeline,
        )

    def _finish(self, module: Any) -> None:
        """Takes a rule's code as numba ends it, and wraps that in a function that others call."""
        body, wrapper = (
            module.functions[0],
            _declared(self._rule, self._context, module, self._flags.boundscheck),
        )
        if self._guide:
            self._guide.mark(self._rule, body)
        body.linkage = "internal"
        body.attributes.add("alwaysinline")
        if self._rule in SLOW_PATHS:
            wrapper.attributes.add("noinline")
        builder = ir.IRBuilder(wrapper.append_basic_block())
        if self._flags.boundscheck:
            builder.ret(builder.call(body, wrapper.args))
        else:
            pinned = _signature(self._rule)
            _, result = self._context.call_conv.call_function(
                builder, body, pinned.return_type, pinned.args, wrapper.args
            )
            builder.ret_void() if pinned.return_type == types.none else builder.ret(result)
        self._add_module(module)

    def bitcode(self) -> bytes:
        module = self._library._final_module
        # Those of numba's own functions that the rules use.
        for library in dict.fromkeys(self._library._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        return bytes(module.as_bitcode())


def _declared(function: Rule, context: Any, module: Any, check_bounds: bool) -> Any:
    """Only a bounds check can fail. Without those, a rule returns its result and not a status."""
    pinned = _signature(function)
    if check_bounds:
        shape = context.call_conv.get_function_type(pinned.return_type, pinned.args)
    else:
        is_void = pinned.return_type == types.none
        returned = ir.VoidType() if is_void else context.get_value_type(pinned.return_type)
        shape = ir.FunctionType(returned, [context.get_value_type(each) for each in pinned.args])
    return cgutils.get_or_insert_function(module, shape, symbol_of(function))


@cache
def _declare(function: Rule) -> None:
    """Teach numba to type a call from the annotations, and to lower it."""
    pinned = _signature(function)

    def generic(self: Any, args: Any, kwargs: Any) -> Any:
        matches = len(args) == len(pinned.args) and not kwargs
        pairs = zip(args, pinned.args, strict=False)
        return pinned if matches and all(self.context.can_convert(*p) for p in pairs) else None

    def call(context: Any, builder: Any, _: Any, args: Any) -> Any:
        callee = _declared(function, context, builder.module, context.enable_boundscheck)
        if not context.enable_boundscheck:
            result = builder.call(callee, args)
            return context.get_dummy_value() if result.type == ir.VoidType() else result
        calls = context.call_conv
        status, result = calls.call_function(builder, callee, pinned.return_type, pinned.args, args)
        with cgutils.if_unlikely(builder, status.is_error):
            calls.return_exc(builder)
        return result

    infer_global(function)(type(function.__name__, (AbstractTemplate,), {"generic": generic}))
    lower_builtin(function, *pinned.args)(call)


@cache
def _signature(function: Rule) -> Any:
    hints = get_type_hints(function)
    names = ["return", *inspect.signature(function).parameters]
    return signature(*(numba_type(hints[name]) for name in names))


def _with_plain_integers(function: Rule) -> Rule:
    """A copy that sees enum members as integers, which numba can index and mix freely."""
    names = {
        name: _as_module(value) if isinstance(value, EnumType) else value
        for name, value in function.__globals__.items()
    }
    return FunctionType(function.__code__, names | BUILT_INS)


@cache
def _as_module(enum: Any) -> ModuleType:
    module = ModuleType(enum.__name__)
    vars(module).update({name: int(member) for name, member in enum.__members__.items()})
    return module


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(lower(*pickle.load(sys.stdin.buffer)))
