"""How kernels are compiled. Importing this loads Numba, so only kernel modules do."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import caching, event
from numba.extending import intrinsic, overload_method

from cardtable.support.kernels.arrays import Bits, Ints
from cardtable.support.kernels.fingerprints import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

_FALSE = ir.Constant(ir.IntType(1), 0)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's own misses a change in another file, and raises if its files cannot be used."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = self._files_in(self.cache_path)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context) or self._packaged(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)

    def _packaged(self, signature: object, context: Any) -> object:
        """From beside the source, where Numba does not look if it cannot write, as in a sandbox."""
        folder = Path(self._py_func.__code__.co_filename).with_name("__pycache__")
        if os.access(folder, os.W_OK):  # Then it has looked, or the user has chosen another place.
            return None
        data = self._files_in(str(folder)).load(self._index_key(signature, context.codegen()))
        return data and self._impl.rebuild(context, data)

    def _files_in(self, folder: str) -> Any:
        stamp = fingerprint(self._py_func.__module__)
        return caching.IndexDataCacheFile(folder, self._impl.filename_base, stamp)

    def _index_key(self, signature: Any, codegen: object) -> object:
        """An argument's methods are compiled in too, from a module that need not be imported."""
        homes = map(fingerprint, _homes_of_classes(signature))
        return super()._index_key(signature, codegen), *homes


def _homes_of_classes(kinds: Iterable[Any]) -> Iterator[str]:
    for kind in kinds:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class.__module__
        if isinstance(kind, numba.types.BaseTuple):
            yield from _homes_of_classes(kind.types)


def kernel(function: Function) -> Function:
    """Compile on first use, to run without the GIL. The code is kept on disk if it can be."""
    return _compiled(function)


def lean_kernel(function: Function) -> Function:
    """A kernel that makes no array, and so need not count the references to those it is given.

    Numba cannot always drop that counting from a loop with branches, where it can double the time.
    """
    return _compiled(function, _nrt=False)


def _compiled(function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # Neither the package nor the user's cache folder can be written.
        dispatcher._cache = _Cache(function)
    return cast("Function", dispatcher)


def inlined(function: Function) -> Function:
    """A helper whose code goes into each kernel that calls it."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast("Function", numba.njit(error_model="numpy", **options)(function))


def inlined_method(function: Function) -> Function:
    """A method of a `NamedTuple` for kernels to call. Those of one name take the same arguments."""

    @wraps(function)
    def choose(self: Any, *arguments: object) -> object:
        return getattr(self.instance_class, function.__name__, None)

    options = {"forceinline": True, "error_model": "numpy"}
    overload_method(numba.types.BaseNamedTuple, function.__name__, jit_options=options)(choose)
    return function


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says once why there is a wait. Loading a cached kernel is no compilation."""

    has_spoken = False

    def on_start(self, started: Any) -> None:
        if not self.has_spoken and started.data["dispatcher"].__module__.startswith("cardtable."):
            self.has_spoken = True
            logging.getLogger("cardtable").info("Compiling, which only the first run needs...")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())


def _count_bits(context: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, values: builder.ctpop(values[0])


def _lowest_bit(context: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, values: builder.cttz(values[0], _FALSE)


def _highest_bit(context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.xor(builder.ctlz(values[0], _FALSE), values[0].type(bits.bitwidth - 1))

    return bits(bits), generate


def _high_product(context: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(*(builder.zext(value, wide) for value in values))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return numba.uint64(numba.uint64, numba.uint64), generate


def _claim(context: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", address, context.get_constant(counter.dtype, 1), "seq_cst")

    return counter.dtype(counter), generate


count_bits: Callable[[Bits], Bits] = intrinsic(_count_bits)
lowest_bit: Callable[[Bits], Bits] = intrinsic(_lowest_bit)  # Its number, from 0.
highest_bit: Callable[[Bits], Bits] = intrinsic(_highest_bit)
# The top half of a 128-bit product.
high_product: Callable[[Bits, Bits], Bits] = intrinsic(_high_product)
# Takes the next number from an array of one, safely among threads.
claim: Callable[[Ints], int] = intrinsic(_claim)
