"""How kernels are compiled. Importing this loads Numba, so only kernel modules do."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL. The code is kept on disk if it can be."""
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return cast("Function", numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the package nor the user's cache folder can be written.
        return cast("Function", numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """A helper whose code goes into each kernel that calls it."""
    return cast("Function", numba.njit(forceinline=True, error_model="numpy")(function))


def _count_bits(context: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


count_bits = intrinsic(_count_bits)


def _claim(context: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", address, context.get_constant(counter.dtype, 1), "seq_cst")

    return counter.dtype(counter), generate


claim = intrinsic(_claim)  # Takes the next number from an array of one, safely among threads.
