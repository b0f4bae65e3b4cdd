"""Sixteen floats that a kernel treats as one number, so that it is sure of vector instructions.

LLVM splits them among whatever registers the processor has. An array of lanes is an array of
32-bit floats whose last axis is `LANES` long. No index is checked.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from cardtable.support.kernels.arrays import Places, Singles

LANES = 16

_LINE = 64  # Bytes in a line of the cache.
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ORDER = ir.VectorType(ir.IntType(32), LANES)


class Lanes(Protocol):
    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...
    def __truediv__(self, other: "Lanes") -> "Lanes": ...


def zero_lanes(*shape: int) -> Singles:
    """An array of lanes that starts on a line of the cache, so that no load straddles two."""
    size = math.prod(shape) * LANES
    room = np.zeros(size + _LINE // 4, np.float32)
    start = -room.ctypes.data % _LINE // 4
    return room[start : start + size].reshape(*shape, LANES)


def blocks_for(count: Any) -> Any:
    """How many sets of lanes hold so many numbers."""
    return -(-count // LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: list[Any]) -> Any:
    """Of the lanes at an index, or of the first number of a plain array's."""
    made = context.make_array(kind)(context, builder, array)
    place = index[0]
    for size, more in zip(cgutils.unpack_tuple(builder, made.shape)[1:], index[1:], strict=False):
        place = builder.add(builder.mul(place, size), more)
    if kind.ndim == 1:
        return builder.gep(made.data, [place])
    first = builder.gep(made.data, [builder.mul(place, place.type(LANES))])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _index_type(array: Any) -> Any:
    assert array.layout == "C"
    return types.intp if array.ndim == 2 else types.UniTuple(types.intp, array.ndim - 1)


def _lanes_at(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    index = [values[1]] if kind.ndim == 2 else cgutils.unpack_tuple(builder, values[1])
    return _address(context, builder, kind, values[0], index)


def _load(context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_lanes_at(context, builder, signature, values), align=4)

    return _LANES(array, _index_type(array)), generate


def _store(context: Any, array: Any, index: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _lanes_at(context, builder, signature, values), align=4)

    return types.void(array, _index_type(array), _LANES), generate


def _fetch_ahead(context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(_lanes_at(context, builder, signature, values), cgutils.voidptr_t)
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(prefetch, [address, number(0), number(2), number(1)])

    return types.void(array, _index_type(array)), generate


def _in_every_lane(context: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        one = builder.insert_element(_VECTOR(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(one, one, _ORDER(None))

    return _LANES(types.float32), generate


def _pairwise(emit: Callable[[Any, Any, Any], Any]) -> Any:
    def of_two(context: Any, one: Any, other: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda _, builder, __, values: emit(builder, *values)

    return intrinsic(of_two)


def _define(sign: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    compute = _pairwise(emit)

    def apply(one: Any, other: Any) -> Any:
        return compute(one, other)

    def choose(one: Any, other: Any) -> Any:
        return apply if one == other == _LANES else None

    overload(sign, jit_options={"forceinline": True})(choose)


def _transpose(
    context: Any, source: Any, rows: Any, block: Any, target: Any, places: Any, chunk: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def addresses(first: int, run: Any, column: Any) -> list[Any]:
            """The arguments from `first` on are an array of lanes and a list of its rows."""
            (kind, list_kind), (array, listing) = signature.args[first:][:2], values[first:][:2]
            skipped = builder.mul(run, run.type(LANES))
            start = _address(context, builder, list_kind, listing, [skipped])
            numbers = [builder.load(builder.gep(start, [run.type(n)])) for n in range(LANES)]
            rows = [builder.sext(number, run.type) for number in numbers]
            return [_address(context, builder, kind, array, [row, column]) for row in rows]

        block, chunk, half = values[2], values[5], LANES // 2
        square = [builder.load(address, align=4) for address in addresses(0, block, chunk)]
        # Dealing the two halves together, like a perfect riffle, transposes in log2(LANES) rounds.
        riffles = [
            _ORDER([start + lane // 2 + lane % 2 * LANES for lane in range(LANES)])
            for start in (0, half)
        ]
        for _ in range(LANES.bit_length() - 1):
            pairs = zip(square[:half], square[half:], strict=True)
            square = [builder.shuffle_vector(*pair, order) for pair in pairs for order in riffles]
        for lanes, address in zip(square, addresses(3, chunk, block), strict=True):
            builder.store(lanes, address, align=4)

    return types.void(source, rows, types.intp, target, places, types.intp), generate


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)

Index = int | tuple[int, ...]

load: Callable[[Singles, Index], Lanes] = intrinsic(_load)
store: Callable[[Singles, Index, Lanes], None] = intrinsic(_store)
# Asks for lanes to be brought into the cache. An index past the end does no harm.
fetch_ahead: Callable[[Singles, Index], None] = intrinsic(_fetch_ahead)
in_every_lane: Callable[[float], Lanes] = intrinsic(_in_every_lane)
larger: Callable[[Lanes, Lanes], Lanes] = _pairwise(
    lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b)
)
smaller: Callable[[Lanes, Lanes], Lanes] = _pairwise(
    lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b)
)
# 1 where the first is less than the second, and 0 elsewhere.
is_less: Callable[[Lanes, Lanes], Lanes] = _pairwise(
    lambda builder, a, b: builder.uitofp(builder.fcmp_ordered("<", a, b), _VECTOR)
)
# Turns `source[rows of the block, chunk]` into `target[places of the chunk, block]`.
transpose_square: Callable[[Singles, Places, int, Singles, Places, int], None] = intrinsic(
    _transpose
)
