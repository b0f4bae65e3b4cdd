"""Sixteen floats that a kernel treats as one number, so that it is sure of vector instructions.

LLVM splits them among whatever registers the processor has. An array of lanes is an array of
32-bit floats whose last axis is `LANES` long. No index is checked.

A packed array has 16 bits for each float: six of the exponent and ten of the fraction. It keeps
three digits of anything from `LEAST` to 1e7, and what is beyond is kept as the nearer of those.
Packing takes only whole numbers' arithmetic, so it is quick on every processor.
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
from numpy.typing import NDArray

from cardtable.support.kernels.arrays import Places, Singles

LANES = 16
LEAST = 2.0**-40
MOST_HELD = 32  # Sets of lanes that a kernel can keep at hand.

Stored = NDArray[Any]  # An array of lanes, packed or not.

_LINE = 64  # Bytes in a line of the cache.
_INT = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ORDER = ir.VectorType(_INT, LANES)
_PACKED = ir.VectorType(ir.IntType(16), LANES)
_DROPPED = 13  # Bits of the fraction that packing drops.
_LEAST_BITS = int(np.float32(LEAST).view(np.int32))


class Lanes(Protocol):
    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...
    def __truediv__(self, other: "Lanes") -> "Lanes": ...


def zero_lanes(*shape: int, packed: bool = False) -> Stored:
    """An array of lanes that starts on a line of the cache, so that no load straddles two."""
    size = math.prod(shape) * LANES
    room = np.zeros(size + _LINE, np.uint16 if packed else np.float32)
    start = -room.ctypes.data % _LINE // room.itemsize
    return room[start : start + size].reshape(*shape, LANES)


def unpacked(stored: Stored) -> Singles:
    """As `get` would give them."""
    if stored.dtype == np.float32:
        return np.asarray(np.maximum(stored, np.float32(LEAST)))
    bits = (stored.astype(np.int32) << _DROPPED) + np.int32(_LEAST_BITS)
    return np.asarray(bits.view(np.float32))


def rounding_for(turn: int) -> int:
    """What `put` adds before it drops bits. Over many turns even the smallest change then tells."""
    return int((0.5 + turn * (math.sqrt(5) - 1) / 2) % 1 * 2**_DROPPED)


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
    return builder.bitcast(first, (_PACKED if _is_packed(kind) else _VECTOR).as_pointer())


def _is_packed(array: Any) -> bool:
    return bool(array.dtype == types.uint16)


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


def _larger(builder: Any, one: Any, other: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", one, other), one, other)


def _get(context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        found = builder.load(_lanes_at(context, builder, signature, values), align=2)
        if not _is_packed(array):
            return _larger(builder, found, _VECTOR(LEAST))
        bits = builder.shl(builder.zext(found, _ORDER), _ORDER(_DROPPED))
        return builder.bitcast(builder.add(bits, _ORDER(_LEAST_BITS)), _VECTOR)

    return _LANES(array, _index_type(array)), generate


def _put(context: Any, array: Any, index: Any, lanes: Any, rounding: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kept = values[2]
        if _is_packed(array):
            bits = builder.bitcast(kept, _ORDER)
            offset = _spread(builder, builder.sub(values[3], _INT(_LEAST_BITS)), _ORDER)
            bits = builder.ashr(builder.add(bits, offset), _ORDER(_DROPPED))
            # Clamping and then narrowing is one instruction.
            for sign, bound in (">", _ORDER(0)), ("<", _ORDER(0xFFFF)):
                bits = builder.select(builder.icmp_signed(sign, bits, bound), bits, bound)
            kept = builder.trunc(bits, _PACKED)
        builder.store(kept, _lanes_at(context, builder, signature, values), align=2)

    return types.void(array, _index_type(array), _LANES, types.int32), generate


def _tell_packed(context: Any, array: Any) -> Any:
    return types.boolean(array), lambda *_: ir.IntType(1)(_is_packed(array))


def _at_hand(context: Any) -> Any:
    kind = types.Array(types.float32, 2, "C")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        room = cgutils.alloca_once(builder, ir.ArrayType(_VECTOR, MOST_HELD))
        made = context.make_array(kind)(context, builder)
        made.data = builder.bitcast(room, made.data.type)
        return made._getvalue()

    return kind(), generate


def _fetch_ahead(context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(_lanes_at(context, builder, signature, values), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(prefetch, [address, _INT(0), _INT(3), _INT(1)])

    return types.void(array, _index_type(array)), generate


def _spread(builder: Any, number: Any, kind: Any) -> Any:
    one = builder.insert_element(kind(None), number, _INT(0))
    return builder.shuffle_vector(one, one, _ORDER(None))


def _in_every_lane(context: Any, number: Any) -> Any:
    return _LANES(types.float32), lambda _, builder, __, given: _spread(builder, given[0], _VECTOR)


def _total_of(context: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for step in 8, 4, 2, 1:
            partners = _ORDER([lane ^ step for lane in range(LANES)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return builder.extract_element(sums, _INT(0))

    return types.float32(_LANES), generate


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
            rows = [builder.add(skipped, run.type(lane)) for lane in range(LANES)]
            if list_kind != types.none:
                listed = [_address(context, builder, list_kind, listing, [row]) for row in rows]
                rows = [builder.zext(builder.load(each), run.type) for each in listed]
            indices = [[row, column][: kind.ndim - 1] for row in rows]
            return [_address(context, builder, kind, array, index) for index in indices]

        block, chunk = values[2], values[5]
        _turn_square(builder, addresses(0, block, chunk), addresses(3, chunk, block))

    return types.void(source, rows, types.intp, target, places, types.intp), generate


def _turn_square(builder: Any, sources: list[Any], targets: list[Any]) -> None:
    """Four columns of eight rows at a time. Loading does the part that shuffles are slow at."""
    four, eight = (ir.VectorType(ir.FloatType(), count) for count in (4, 8))

    def part(address: Any, kind: Any, number: int) -> Any:
        return builder.gep(builder.bitcast(address, kind.as_pointer()), [_INT(number)])

    def mixed(pair: list[Any], *order: int) -> Any:
        return builder.shuffle_vector(*pair, ir.VectorType(_INT, 8)(list(order)))

    for quarter in range(4):
        for half in range(2):
            rows = sources[8 * half : 8 * half + 8]
            loaded = [builder.load(part(row, four, quarter), align=4) for row in rows]
            joined = [mixed(loaded[row::4], *range(8)) for row in range(4)]
            low = [mixed(joined[at : at + 2], 0, 8, 1, 9, 4, 12, 5, 13) for at in (0, 2)]
            high = [mixed(joined[at : at + 2], 2, 10, 3, 11, 6, 14, 7, 15) for at in (0, 2)]
            orders = (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)
            columns = [mixed(pair, *order) for pair in (low, high) for order in orders]
            for column, target in zip(columns, targets[4 * quarter :], strict=False):
                builder.store(column, part(target, eight, half), align=4)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)

Index = int | tuple[int, ...]

load: Callable[[Singles, Index], Lanes] = intrinsic(_load)
store: Callable[[Singles, Index, Lanes], None] = intrinsic(_store)
# From an array that may be packed. Nothing comes back as less than `LEAST`.
get: Callable[[Stored, Index], Lanes] = intrinsic(_get)
# With `rounding_for` a turn. Nothing below zero may go into a packed array.
put: Callable[[Stored, Index, Lanes, int], None] = intrinsic(_put)
is_packed: Callable[[Stored], bool] = intrinsic(_tell_packed)
# Room for `MOST_HELD` sets of lanes until the function returns, in registers if they fit.
at_hand: Callable[[], Singles] = intrinsic(_at_hand)
# Asks for lanes to be brought into the cache. An index past the end does no harm.
fetch_ahead: Callable[[Stored, Index], None] = intrinsic(_fetch_ahead)
in_every_lane: Callable[[float], Lanes] = intrinsic(_in_every_lane)
total_of: Callable[[Lanes], float] = intrinsic(_total_of)
larger: Callable[[Lanes, Lanes], Lanes] = _pairwise(_larger)
smaller: Callable[[Lanes, Lanes], Lanes] = _pairwise(
    lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b)
)
# 1 where the first is less than the second, and 0 elsewhere.
is_less: Callable[[Lanes, Lanes], Lanes] = _pairwise(
    lambda builder, a, b: builder.uitofp(builder.fcmp_ordered("<", a, b), _VECTOR)
)
# Turns `source[rows of the block, chunk]` into `target[places of the chunk, block]`. Without a
# list the rows are in order, and an array of two axes has only one column.
transpose_square: Callable[[Singles, Places | None, int, Singles, Places | None, int], None] = (
    intrinsic(_transpose)
)
