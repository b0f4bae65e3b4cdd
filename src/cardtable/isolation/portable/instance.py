"""One bot in the portable sandbox, inside this process. Its clock counts the fuel that it burns."""

import ctypes
import os
import threading
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import wasmtime
from wasmtime import _ffi as ffi
from wasmtime.component import Linker, Record

from cardtable.errors import FaultError, printable
from cardtable.isolation.errors import MachineError
from cardtable.isolation.limits import MESSAGE_BYTES, BotLimits
from cardtable.isolation.logs import Log
from cardtable.isolation.portable import component
from cardtable.isolation.portable.needs import WAYS_OUT, is_lacking
from cardtable.isolation.protocol import Reply
from cardtable.support.files.text import MEGABYTE
from cardtable.support.workers import uninterrupted

FUEL_A_SECOND = 2 * 10**10  # What a second of ordinary Python burns there. See the manual.
_CALL = FUEL_A_SECOND // 100_000  # The price of asking the time, or of a print.
_FIRST_SECOND = 1_735_689_600  # Its calendar begins with 2025, on every machine.
_OWN_MEGABYTES = 40  # Its Python holds all of the standard library before a bot takes any.
_WAITS = "waited for something that cannot come"

_running = threading.local()
_starting = threading.Lock()  # wasmtime's list of our callbacks is not safe among threads.


class Instance:
    def __init__(
        self, name: str, folder: Path, packages: Sequence[Path], limits: BotLimits, log: Log
    ) -> None:
        self._name, self._log = name, log
        self._burnt = self._told = 0
        self._fuel = FUEL_A_SECOND * 100  # For the call in hand.
        self._in, self._out = ffi.wasmtime_component_val_t(), ffi.wasmtime_component_val_t()
        self._in.kind = ffi.WASMTIME_COMPONENT_STRING
        self._store = store = wasmtime.Store(component.engine())
        store.set_limits(memory_size=(limits.memory + _OWN_MEGABYTES) * MEGABYTE)
        try:
            with _starting, uninterrupted():
                linker, compiled = _linked()
                store.set_wasi(self._surroundings(folder, packages))
                store.set_fuel(self._fuel)
                store.set_epoch_deadline(1000)
                _running.instance = self
                made = linker.instantiate(store, compiled)
                made.get_func(store, "enter")(store, [(n, os.environ[n]) for n in limits.env])
        except wasmtime.WasmtimeError as error:
            reason = printable(str(error).strip().rpartition("\n")[2].strip(), 300)
            raise MachineError(f"the portable sandbox cannot start: {reason}") from None
        self._answer = made.get_func(store, "answer")

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """The library's own way to call takes longer than all the rest of a quick move."""
        store, text = self._store, request.decode("latin-1").encode()
        self._in.of.string.size = len(text)
        self._in.of.string.data = ctypes.cast(ctypes.c_char_p(text), ctypes.POINTER(ctypes.c_ubyte))
        self._fuel = min(int(seconds * FUEL_A_SECOND), 2**62)
        store.set_fuel(self._fuel)
        # Some calls to the system burn next to no fuel, so real seconds have a limit too.
        store.set_epoch_deadline(int(min(10 + 30 * seconds, 2**31)))
        _running.instance = self
        with uninterrupted():  # Ctrl-C inside a callback would be lost, or taken for a crash.
            failed = ffi.wasmtime_component_func_call(
                self._answer._func, store._context(), self._in, 1, self._out, 1
            )
        left = store.get_fuel()
        self._burnt += self._fuel - left
        if failed:
            raise self._fault(str(wasmtime.WasmtimeError._from_ptr(failed)), left, seconds)
        size = self._out.of.string.size
        reply = ctypes.string_at(self._out.of.string.data, min(size, MESSAGE_BYTES))
        ffi.wasm_byte_vec_delete(self._out.of.string)
        if size > MESSAGE_BYTES:
            raise FaultError("crash", f"wrote a line of more than {MESSAGE_BYTES:,} bytes")
        return reply

    def time_used(self) -> float:
        used, self._told = self._burnt - self._told, self._burnt
        return used / FUEL_A_SECOND

    def look_into(self, failure: FaultError | Reply, is_starting: bool) -> None:
        lacks = failure.lacks.partition(".")[0] if isinstance(failure, Reply) else ""
        if lacks == "threads" or is_lacking(lacks) or is_lacking(lacks.lstrip("_")):
            raise MachineError(
                f"{self._name} needs {lacks}, which the portable sandbox lacks. {WAYS_OUT}"
            )

    def close(self) -> None:
        with _starting:
            self._store.close()

    def spend(self, fuel: int) -> int:
        """Returns the bot's time, in nanoseconds."""
        left = max(0, self._store.get_fuel() - fuel)
        self._store.set_fuel(left)
        return int((self._burnt + self._fuel - left) * 10**9 // FUEL_A_SECOND)

    def _surroundings(self, folder: Path, packages: Sequence[Path]) -> Any:
        """It can read these folders and print, and nothing else."""
        wasi = wasmtime.WasiConfig()
        wasi.stdout_custom = wasi.stderr_custom = self._print
        wasi.preopen_dir(str(folder), "/bot", False)
        wasi.preopen_dir(str(component.PACKAGE), component.GUEST_PACKAGE, False)
        for package in packages:
            if not package.is_dir():
                raise MachineError(f"the portable sandbox needs {package} as a package, or by path")
            wasi.preopen_dir(str(package), f"/packages/{package.name}", False)
        return wasi

    def _print(self, data: bytes) -> None:
        self._log.add(data)
        self.spend(_CALL + 100 * len(data))

    def _fault(self, trap: str, fuel_left: int, seconds: float) -> FaultError:
        cause = trap.strip().rpartition("\n")[2].strip().removeprefix("wasm trap: ")
        if not fuel_left or cause == "interrupt":
            return FaultError("timeout", f"took longer than the limit of {seconds:g} s")
        if _WAITS in cause:
            return FaultError("timeout", _WAITS)
        return FaultError("crash", f"ended the sandbox's Python: {cause}")


@cache
def _linked() -> tuple[Any, Any]:
    engine, compiled = component.engine(), component.load()
    linker = Linker(engine)
    linker.add_wasip2()
    linker.allow_shadowing = True
    imports = compiled.type.imports(engine)
    steady, calendar = (next(n for n in imports if c in n) for c in ("monotonic-", "wall-clock"))
    with linker.root() as root:
        root.add_func("sleep", _sleep)
        with root.add_instance(steady) as clock:
            clock.add_func("now", _now)
            clock.add_func("resolution", lambda store: 1)
            clock.add_func("subscribe-instant", _never)
            clock.add_func("subscribe-duration", _never)
        with root.add_instance(calendar) as clock:
            clock.add_func("now", lambda store: _date(_FIRST_SECOND * 10**9 + _now(store)))
            clock.add_func("resolution", lambda store: _date(1))
    threading.Thread(target=_count_seconds, args=[engine], daemon=True).start()
    return linker, compiled


def _now(store: Any) -> int:
    return int(_running.instance.spend(_CALL))


def _date(nanoseconds: int) -> Record:
    date = Record()
    vars(date).update(seconds=nanoseconds // 10**9, nanoseconds=nanoseconds % 10**9)
    return date


def _sleep(store: Any, seconds: float) -> None:
    """It costs the bot its time, and us none."""
    fuel = int(seconds * FUEL_A_SECOND) if 0 <= seconds < 10**6 else 2**62
    _running.instance.spend(_CALL + fuel)


def _never(store: Any, when: int) -> NoReturn:
    raise wasmtime.WasmtimeError(_WAITS)


def _count_seconds(engine: Any) -> NoReturn:
    while True:
        time.sleep(1)
        engine.increment_epoch()
