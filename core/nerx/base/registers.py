"""Teaches Numba the vectors of `lanes`. LLVM maps them to the registers of any processor."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from nerx.base import lanes
from nerx.base.lanes import LANES

_LANE = ir.IntType(32)
_FUSED = ("contract",)  # a product and a sum may become one instruction


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        number = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(number, LANES))


def _defines(function: Any, kinds: Any, result: Any) -> Any:
    """Registers the code for `function` on arguments of `kinds`. `result` gives its type."""
    type_callable(function)(lambda _: result)
    return lower_builtin(function, *kinds)


def _shuffle(builder: Any, vector: Any, order: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_LANE, LANES)(order))


def _convert(context: Any, builder: Any, value: Any, kind: Any, wanted: Any) -> Any:
    """A number or a vector, as a vector of the type wanted."""
    register = context.get_value_type(wanted)
    if not isinstance(kind, Vector):
        number = context.cast(builder, value, kind, wanted.dtype)
        return _shuffle(builder, builder.insert_element(register(None), number, _LANE(0)), None)
    resize = builder.fpext if kind.dtype < wanted.dtype else builder.fptrunc
    return value if kind == wanted else resize(value, register)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, index = signature.args[:2]
    if kind.layout != "C":
        raise TypeError("a vector's numbers must lie side by side, as in a C array")
    array = context.make_array(kind)(context, builder, arguments[0])
    numbers = zip(cgutils.unpack_tuple(builder, arguments[1]), index, strict=True)
    indices = [context.cast(builder, *number, types.intp) for number in numbers]
    first = cgutils.get_item_pointer(context, builder, kind, array, indices)
    return builder.bitcast(first, context.get_value_type(Vector(kind.dtype)).as_pointer())


@_defines(lanes.load, (types.Array, types.BaseTuple), lambda array, index: Vector(array.dtype))
def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(context, builder, signature, arguments), align=1)


@_defines(lanes.store, (types.Array, types.BaseTuple, Vector), lambda array, at, new: types.none)
def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, _, kind = signature.args
    vector = _convert(context, builder, arguments[2], kind, Vector(array.dtype))
    builder.store(vector, _address(context, builder, signature, arguments), align=1)
    return context.get_dummy_value()


@_defines(lanes.prefetch, (types.Array, types.BaseTuple), lambda array, index: types.none)
def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [address.type, _LANE, _LANE, _LANE])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _LANE(0), _LANE(3), _LANE(1)])  # to read, keep near, data
    return context.get_dummy_value()


@_defines(lanes.filled, (types.Float,), lambda number: Vector(number))
def _filled(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _convert(context, builder, arguments[0], signature.args[0], signature.return_type)


def _add(builder: Any, one: Any, other: Any) -> Any:
    return builder.fadd(one, other, flags=_FUSED)


def _multiply(builder: Any, one: Any, other: Any) -> Any:
    return builder.fmul(one, other, flags=_FUSED)


def _larger(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


def _define_by_lane(function: Any, instruction: Any) -> None:
    def result(one: Any, other: Any) -> Any:
        if not isinstance(one, Vector):
            return None
        return Vector(max(one.dtype, other.dtype)) if isinstance(other, Vector) else one

    @_defines(function, (Vector, types.Any), result)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        vectors = (_convert(context, builder, *pair, signature.return_type) for pair in pairs)
        return instruction(builder, *vectors)


def _define_across_lanes(function: Any, instruction: Any) -> None:
    @_defines(function, (Vector,), lambda vector: vector.dtype)
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, distance = arguments[0], LANES
        while distance := distance // 2:
            swapped = _shuffle(builder, vector, [lane ^ distance for lane in range(LANES)])
            vector = instruction(builder, vector, swapped)
        return builder.extract_element(vector, _LANE(0))


_define_by_lane(operator.add, _add)
_define_by_lane(operator.mul, _multiply)
_define_by_lane(lanes.larger, _larger)
_define_across_lanes(lanes.total, _add)
_define_across_lanes(lanes.largest, _larger)
