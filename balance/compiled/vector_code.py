"""The functions of `vectors.py` in LLVM's vectors, which it fits to the processor at hand."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.misc import VarArg
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin

from balance.compiled import vectors
from balance.compiled.pointers import Pointer, element_of, length_of

_WIDE = ir.IntType(32)
# Lets a product and a sum become one instruction.
_FUSED = ("contract",)


class _Array:
    def __init__(self, builder: Any, kind: Pointer, address: Any) -> None:
        self._builder, self._address, self.length = builder, address, length_of(kind)
        # A matrix is its rows, one after another.
        element: Any = element_of(kind)
        self._element: Any = element_of(element.type) or element
        self.is_float = self._element.dtype.kind == "f"
        self.type = self._element.stored_type

    def _part(self, length: int, index: Any) -> Any:
        start = self._builder.bitcast(self._address, self.type.as_pointer())
        start = self._builder.gep(start, [self._builder.mul(index, _WIDE(length))])
        return self._builder.bitcast(start, ir.VectorType(self.type, length).as_pointer())

    def load(self, length: int = 0, index: Any = None) -> Any:
        """All of it, or part number `index` of those that have this length."""
        part = self._part(length or self.length, index or _WIDE(0))
        loaded = self._builder.load(part, align=self._element.dtype.itemsize)
        return self._element.tagged(self._builder, loaded)

    def store(self, vector: Any, index: Any = None) -> None:
        part = self._part(vector.type.count, index or _WIDE(0))
        stored = self._builder.store(vector, part, self._element.dtype.itemsize)
        self._element.tagged(self._builder, stored)


def _compiles(function: Callable[..., Any], gives_a_number: bool = False) -> Callable[..., Any]:
    def generic(self: Any, args: Any, kwargs: Any) -> Any:
        first: Any = element_of(args[0])
        operands = (each if isinstance(each, Pointer) else first.type for each in args)
        return signature(first.type if gives_a_number else types.none, *operands)

    def register(build: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, call: Any, args: Any) -> Any:
            operands = (
                _Array(builder, kind, each) if isinstance(kind, Pointer) else each
                for kind, each in zip(call.args, args, strict=True)
            )
            return build(builder, *operands) or context.get_dummy_value()

        infer_global(function)(type(function.__name__, (AbstractTemplate,), {"generic": generic}))
        lower_builtin(function, VarArg(types.Any))(lower)

    return register


def _picked(builder: Any, vector: Any, lanes: Any) -> Any:
    order = ir.Constant(ir.VectorType(_WIDE, len(lanes)), list(lanes))
    return builder.shuffle_vector(vector, vector, order)


def _products(builder: Any, one: Any, other: Any) -> Any:
    if one.type.element == ir.FloatType():
        return builder.fmul(one, other, flags=_FUSED)
    wide = ir.VectorType(_WIDE, one.type.count)
    return builder.mul(builder.sext(one, wide), builder.sext(other, wide))


def _sums(builder: Any, one: Any, other: Any) -> Any:
    if one.type.element == _WIDE:
        return builder.add(one, other)
    return builder.fadd(one, other, flags=_FUSED)


def _neighbours_added(builder: Any, vector: Any) -> Any:
    """Of whole products, this is one instruction on most processors."""
    even, odd = (_picked(builder, vector, range(n, vector.type.count, 2)) for n in (0, 1))
    return builder.add(even, odd)


def _scaled(builder: Any, vector: _Array, factor: Any) -> Any:
    narrow = (builder.fptrunc if vector.is_float else builder.trunc)(factor, vector.type)
    single = builder.insert_element(ir.VectorType(vector.type, 1)(None), narrow, _WIDE(0))
    return _products(builder, vector.load(), _picked(builder, single, [0] * vector.length))


@_compiles(vectors.multiply)
def _multiply(builder: Any, totals: _Array, vector: _Array, paired: _Array) -> None:
    running = cgutils.alloca_once_value(builder, ir.VectorType(_WIDE, totals.length)(None))
    with cgutils.for_range(builder, _WIDE(vector.length // 2)) as loop:
        pair = _picked(builder, vector.load(2, loop.index), [0, 1] * totals.length)
        products = _products(builder, paired.load(2 * totals.length, loop.index), pair)
        more = _neighbours_added(builder, products)
        builder.store(builder.add(builder.load(running), more), running)
    totals.store(builder.load(running))


@_compiles(vectors.set_scaled)
def _set_scaled(builder: Any, totals: _Array, vector: _Array, factor: Any) -> None:
    totals.store(_scaled(builder, vector, factor))


@_compiles(vectors.add_scaled)
def _add_scaled(builder: Any, totals: _Array, vector: _Array, factor: Any) -> None:
    totals.store(_sums(builder, totals.load(), _scaled(builder, vector, factor)))


@_compiles(vectors.add_product)
def _add_product(builder: Any, totals: _Array, vector: _Array, matrix: _Array) -> None:
    running = cgutils.alloca_once_value(builder, totals.load())
    with cgutils.for_range(builder, _WIDE(vector.length)) as loop:
        factor = _picked(builder, vector.load(1, loop.index), [0] * totals.length)
        more = _products(builder, matrix.load(totals.length, loop.index), factor)
        builder.store(_sums(builder, builder.load(running), more), running)
    totals.store(builder.load(running))


@_compiles(vectors.add_outer)
def _add_outer(builder: Any, matrix: _Array, factors: _Array, vector: _Array) -> None:
    row = vector.load()
    with cgutils.for_range(builder, _WIDE(factors.length)) as loop:
        factor = _picked(builder, factors.load(1, loop.index), [0] * vector.length)
        more = _products(builder, row, factor)
        matrix.store(_sums(builder, matrix.load(vector.length, loop.index), more), loop.index)


@_compiles(vectors.rectify)
def _rectify(builder: Any, vector: _Array, totals: _Array) -> None:
    def filled(number: int) -> Any:
        return ir.VectorType(_WIDE, totals.length)([number] * totals.length)

    values = builder.ashr(totals.load(), filled(vectors.PLACES))
    for beyond, limit in (("<", filled(0)), (">", filled(vectors.LARGEST))):
        values = builder.select(builder.icmp_signed(beyond, values, limit), limit, values)
    vector.store(builder.trunc(values, ir.VectorType(vector.type, vector.length)))


@_compiles(vectors.zero_unless_positive)
def _zero_unless_positive(builder: Any, vector: _Array, signs: _Array) -> None:
    zeros = ir.VectorType(vector.type, vector.length)(None)
    positive = builder.fcmp_ordered(">", signs.load(), zeros)
    vector.store(builder.select(positive, vector.load(), zeros))


@_compiles(vectors.dot, gives_a_number=True)
def _dot(builder: Any, one: _Array, other: _Array) -> Any:
    """The length must be a power of 2."""
    parts = _products(builder, one.load(), other.load())
    parts = parts if one.is_float else _neighbours_added(builder, parts)
    while half := parts.type.count // 2:
        low, high = (_picked(builder, parts, range(n, n + half)) for n in (0, half))
        parts = _sums(builder, low, high)
    total = builder.extract_element(parts, _WIDE(0))
    if one.is_float:
        return builder.fpext(total, ir.DoubleType())
    return builder.sext(total, ir.IntType(64))
