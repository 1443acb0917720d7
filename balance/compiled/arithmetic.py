"""Integer built-ins as a few instructions with no branch. numba's own are slower to compile too."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.types.misc import VarArg
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin


def _on_integers(build: Callable[..., Any]) -> Callable[..., Any]:
    """Lets rules call `build` with any integers, and has it write the code of the call."""

    def generic(self: Any, args: Any, kwargs: Any) -> Any:
        return signature(types.int64, *[types.int64] * len(args))

    template = type(build.__name__, (AbstractTemplate,), {"key": build, "generic": generic})
    infer_global(build, types.Function(template))
    lower_builtin(build, VarArg(types.int64))(
        lambda context, builder, call, args: build(builder, *args)
    )
    return build


def _min(builder: Any, *numbers: Any) -> Any:
    return reduce(lambda a, b: builder.select(builder.icmp_signed("<", a, b), a, b), numbers)


def _max(builder: Any, *numbers: Any) -> Any:
    return reduce(lambda a, b: builder.select(builder.icmp_signed(">", a, b), a, b), numbers)


def _lowest(builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, ir.IntType(1)(0))


# By the names that rules use.
BUILT_INS = {"min": _on_integers(_min), "max": _on_integers(_max), "lowest": _on_integers(_lowest)}


def with_quick_division(context: Any) -> Any:
    """A copy of a target context, so that the rest of the process divides as before."""

    class Quick(type(context)):  # type: ignore[misc]
        def get_function(self, function: Any, call: Any, *more: Any) -> Any:
            called = getattr(function, "typing_key", function)
            divides = called in (operator.floordiv, operator.ifloordiv)
            if divides and call.args == (types.int64, types.int64):
                return lambda builder, args: _floor_divide(builder, *args)
            return super().get_function(function, call, *more)

    copy = context.subtarget()
    copy.__class__ = Quick
    return copy


def _floor_divide(builder: Any, top: Any, bottom: Any) -> Any:
    """Rounds down as Python does, and gives 0 for a divisor of 0 as NumPy does."""
    zero, one = top.type(0), top.type(1)
    negative = builder.icmp_signed("<", bottom, zero)
    top = builder.select(negative, builder.neg(top), top)
    bottom = builder.select(negative, builder.neg(bottom), bottom)
    top = builder.select(builder.icmp_signed("==", bottom, zero), zero, top)
    sign = builder.ashr(top, top.type(63))
    quotient = builder.udiv(builder.xor(top, sign), _max(builder, bottom, one))
    return builder.xor(quotient, sign)
