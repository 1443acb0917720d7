"""Records and their arrays as plain pointers in compiled code.

numba's own records build a whole array descriptor at each access, wrap negative indices, and let
any store alias any load. These do none of that, which halves compile time and speeds up play.
"""

import operator
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models, register_default
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)

from balance.compiled.records import dtype_of


class Pointer(types.Type):
    """To a record, or to an array field. `label` tells LLVM which loads and stores can alias."""

    def __init__(self, hint: Any, label: str) -> None:
        self.hint = hint
        super().__init__(label)


register_default(Pointer)(models.OpaqueModel)


@cache
def numba_type(hint: Any, label: str = "") -> Any:
    """Narrow numbers widen to 64 bits as they are read."""
    if hint is type(None):
        return types.none
    if dtype_of(hint).shape:
        return Pointer(hint, label)
    if dtype_of(hint).fields is not None:
        return Pointer(hint, f"{hint.__module__}.{hint.__name__}")
    if dtype_of(hint).kind == "f":
        return types.float64
    return {bool: types.boolean, np.uint64: types.uint64}.get(hint, types.int64)


class _Slot:
    """A field of a record, or an element of an array."""

    def __init__(self, hint: Any, label: str) -> None:
        self.dtype = dtype_of(hint)
        self.type = numba_type(hint, label)
        self._label = label

    def load(self, context: Any, builder: Any, address: Any) -> Any:
        if isinstance(self.type, Pointer):
            return address
        stored = self.tagged(builder, builder.load(self._typed(builder, address)))
        if self.type == types.float64:
            return builder.fpext(stored, ir.DoubleType())
        if self.type == types.boolean:
            return builder.trunc(stored, ir.IntType(1))
        return (builder.sext if self.dtype.kind == "i" else builder.zext)(stored, ir.IntType(64))

    def store(self, context: Any, builder: Any, address: Any, value: Any) -> None:
        if isinstance(self.type, Pointer):
            size = context.get_constant(types.intp, self.dtype.itemsize)
            cgutils.raw_memmove(builder, address, value, size, 1)
            return
        target = self._typed(builder, address)
        resize = builder.zext if self.type == types.boolean else builder.trunc
        resize = builder.fptrunc if self.type == types.float64 else resize
        self.tagged(builder, builder.store(resize(value, self.stored_type), target))

    @property
    def stored_type(self) -> Any:
        if self.dtype.kind == "f":
            return ir.FloatType() if self.dtype.itemsize == 4 else ir.DoubleType()
        return ir.IntType(8 * self.dtype.itemsize)

    def _typed(self, builder: Any, address: Any) -> Any:
        return builder.bitcast(address, self.stored_type.as_pointer())

    def tagged(self, builder: Any, instruction: Any) -> Any:
        add, zero = builder.module.add_metadata, ir.IntType(64)(0)
        sort = add([self._label, add(["records"]), zero])
        instruction.set_metadata("tbaa", add([sort, sort, zero]))
        return instruction


@cache
def _fields(record: Pointer) -> dict[str, _Slot]:
    if get_origin(record.hint) is Annotated:
        return {}
    hints = get_type_hints(record.hint, include_extras=True)
    return {name: _Slot(hint, f"{record.name}.{name}") for name, hint in hints.items()}


@cache
def element_of(array: Any) -> _Slot | None:
    if isinstance(array, Pointer) and get_origin(array.hint) is Annotated:
        return _Slot(get_args(array.hint)[1], f"{array.name}[]")
    return None


def length_of(array: Pointer) -> int:
    return int(get_args(array.hint)[2])


def _field_address(builder: Any, record: Pointer, base: Any, name: str) -> Any:
    fields: Any = dtype_of(record.hint).fields
    return builder.gep(base, [ir.IntType(64)(fields[name][1])], inbounds=True)


def _element_address(context: Any, builder: Any, array: Pointer, base: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        # Compared unsigned, so that a negative index fails too.
        outside = builder.icmp_unsigned(">=", index, index.type(length_of(array)))
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_exc(builder)
    stride = index.type(dtype_of(get_args(array.hint)[1]).itemsize)
    return builder.gep(base, [builder.mul(index, stride, flags=["nsw"])], inbounds=True)


@infer_getattr
class _FieldTyping(AttributeTemplate):  # type: ignore[misc]
    key = Pointer

    def generic_resolve(self, record: Pointer, name: str) -> Any:
        return _fields(record)[name].type if name in _fields(record) else None


@infer_global(operator.getitem)
class _ReadTyping(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, kwargs: Any) -> Any:
        element = element_of(args[0])
        return element and signature(element.type, args[0], types.int64)


@infer_global(operator.setitem)
class _WriteTyping(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, kwargs: Any) -> Any:
        element = element_of(args[0])
        return element and signature(types.none, args[0], types.int64, element.type)


@infer_global(len)
class _LengthTyping(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, kwargs: Any) -> Any:
        return element_of(args[0]) and signature(types.int64, args[0])


def _read_field(context: Any, builder: Any, record: Pointer, base: Any, name: str) -> Any:
    return _fields(record)[name].load(context, builder, _field_address(builder, record, base, name))


def _write_field(context: Any, builder: Any, call: Any, args: Any, name: str) -> None:
    record, given = call.args
    field = _fields(record)[name]
    value = context.cast(builder, args[1], given, field.type)
    field.store(context, builder, _field_address(builder, record, args[0], name), value)


def _read_element(context: Any, builder: Any, call: Any, args: Any) -> Any:
    element: Any = element_of(call.args[0])
    return element.load(context, builder, _element_address(context, builder, call.args[0], *args))


def _write_element(context: Any, builder: Any, call: Any, args: Any) -> Any:
    element: Any = element_of(call.args[0])
    address = _element_address(context, builder, call.args[0], *args[:2])
    element.store(context, builder, address, args[2])
    return context.get_dummy_value()


def _read_length(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return ir.IntType(64)(length_of(call.args[0]))


lower_getattr_generic(Pointer)(_read_field)
lower_setattr_generic(Pointer)(_write_field)
lower_builtin(operator.getitem, Pointer, types.int64)(_read_element)
lower_builtin(operator.setitem, Pointer, types.int64, types.Any)(_write_element)
lower_builtin(len, Pointer)(_read_length)
