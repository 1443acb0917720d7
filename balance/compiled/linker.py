"""Compiles an entry rule, and every rule that it calls, as one module.

Left to itself numba optimises a callee again at each call level above it, which takes minutes for
a few hundred functions. Here each rule is lowered once and LLVM optimises once. That leans on
numba's internals, so `pyproject.toml` caps its version.
"""

import gc
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from enum import EnumType
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, get_type_hints

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import compiler, typed_passes, types, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

import balance.compiled.vector_code  # noqa: F401  (it registers itself with numba)
from balance.compiled.arithmetic import BUILT_INS, with_quick_division
from balance.compiled.branches import Counters, Rule, Weights
from balance.compiled.pointers import numba_type
from balance.compiled.records import RULES, SLOW_PATHS

# Four times the usual: rules are small, and a call often costs more than its body.
_INLINING_THRESHOLD = 1_000
# LLVM's switches, each set against its default. It ignores one that it lacks.
_SWITCHES = {
    # Lay blocks out for the instruction cache, by the counted branch odds.
    "enable-ext-tsp-block-placement": True,
    # Keep code without branches so: shuffled cards would mispredict them.
    "x86-cmov-converter": False,
}

_builds: list["_Build"] = []


def link(entry: Rule, check_bounds: bool, guide: Counters | Weights | None) -> tuple[Any, str]:
    """The optimised library, serialised, and the symbol of `entry` in it."""
    with global_compiler_lock:
        for function in RULES:
            _declare(function)
        cpu_target.typing_context.refresh()
        cpu_target.target_context.refresh()
        build = _Build(check_bounds, guide)
        _builds.append(build)
        # Collecting garbage among millions of live nodes is slow and frees little.
        gc.disable()
        try:
            symbol = build.lower(entry).mangled_name
        finally:
            _builds.pop()
            gc.enable()
        with _switched():
            return build.finish(symbol), symbol


@contextmanager
def _switched() -> Iterator[None]:
    """The switches hold for the whole process, so they are put back for numba's other users."""
    for name, on in _SWITCHES.items():
        llvm.set_option("balance", f"-{name}={on:d}")
    try:
        yield
    finally:
        for name, on in _SWITCHES.items():
            llvm.set_option("balance", f"-{name}={not on:d}")


class _ShortPipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Only the passes that plain integer code needs."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("rules")
        for needed in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            typed_passes.AnnotateTypes,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(needed)
        passes.finalize()
        return [passes]


class _Build:
    def __init__(self, check_bounds: bool, guide: Counters | Weights | None) -> None:
        self._guide = guide
        self._context = with_quick_division(cpu_target.target_context)
        self._under_way: list[Rule] = []
        self._library = cpu_target.target_context.codegen().create_library("kernel")
        self._library.enable_object_caching()
        self._library._optimize_functions = lambda module: None
        self._add_module, self._library.add_ir_module = self._library.add_ir_module, self._add
        self._library._optimize_final_module = self._optimise
        self._lowered: dict[Rule, Any] = {}
        self._flags = compiler.Flags()
        self._flags.no_compile = self._flags.no_rewrites = True
        self._flags.no_cpython_wrapper = self._flags.no_cfunc_wrapper = True
        self._flags.nrt = False
        self._flags.error_model = "numpy"
        self._flags.boundscheck = check_bounds

    def lower(self, function: Rule) -> Any:
        if function not in self._lowered:
            pinned = _signature(function)
            self._under_way.append(function)
            self._lowered[function] = compiler.compile_extra(
                cpu_target.typing_context,
                self._context,
                _with_plain_integers(function),
                pinned.args,
                pinned.return_type,
                self._flags.copy(),
                {},
                library=self._library,
                pipeline_class=_ShortPipeline,
            ).fndesc
            self._under_way.pop()
        return self._lowered[function]

    def _add(self, module: Any) -> None:
        """Takes a rule's code as numba finishes it. The rule is its module's first function."""
        if self._guide:
            self._guide.mark(self._under_way[-1], module.functions[0])
        self._add_module(module)

    def call(self, function: Rule, context: Any, builder: Any, args: Any) -> Any:
        """Only a bounds check can fail, so without those no caller looks at a status."""
        lowered = self.lower(function)
        if self._flags.boundscheck:
            return context.call_internal(builder, lowered, _signature(function), args)
        result = builder.call(_plain_version(function, lowered, context, builder.module), args)
        return context.get_dummy_value() if result.type == ir.VoidType() else result

    def _optimise(self) -> None:
        # A game's loops run over a hand of cards, too few to pay for vectors or unrolling.
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_unrolling = tuning.loop_interleaving = False
        tuning.loop_vectorization = tuning.slp_vectorization = False
        tuning.inlining_threshold = _INLINING_THRESHOLD
        builder = llvm.create_pass_builder(self._library.codegen._tm, tuning)
        builder.getModulePassManager().run(self._library._final_module, builder)

    def finish(self, entry_symbol: str) -> Any:
        # Private functions can be inlined and dropped, and need not report a status.
        for function in self._library._final_module.functions:
            if not function.is_declaration and function.name != entry_symbol:
                function.linkage = "internal"
        for rule, lowered in self._lowered.items():
            body = self._library.get_function(lowered.mangled_name)
            if self._flags.boundscheck and rule in SLOW_PATHS:
                body.add_function_attribute("noinline")
            elif not self._flags.boundscheck and lowered.mangled_name != entry_symbol:
                body.add_function_attribute("alwaysinline")
        self._library.finalize()
        return self._library.serialize_using_object_code()


def _plain_version(function: Rule, lowered: Any, context: Any, module: Any) -> Any:
    """A rule that returns its result in a register, where numba's own returns a status."""
    name = f"{lowered.mangled_name}.plain"
    if name in module.globals:
        return module.globals[name]
    pinned = _signature(function)
    is_void = pinned.return_type == types.none
    returned = ir.VoidType() if is_void else context.get_value_type(pinned.return_type)
    shape = ir.FunctionType(returned, [context.get_value_type(each) for each in pinned.args])
    plain = ir.Function(module, shape, name)
    plain.linkage = "linkonce_odr"
    if function in SLOW_PATHS:
        plain.attributes.add("noinline")
    builder = ir.IRBuilder(plain.append_basic_block())
    _, result = context.call_internal_no_propagate(builder, lowered, pinned, plain.args)
    if is_void:
        builder.ret_void()
    else:
        builder.ret(result)
    return plain


@cache
def _declare(function: Rule) -> None:
    """Teach numba to type a call from the annotations, and to lower the callee on demand."""
    pinned = _signature(function)

    def generic(self: Any, args: Any, kwargs: Any) -> Any:
        matches = len(args) == len(pinned.args) and not kwargs
        pairs = zip(args, pinned.args, strict=False)
        return pinned if matches and all(self.context.can_convert(*p) for p in pairs) else None

    def call(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _builds[-1].call(function, context, builder, args)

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
