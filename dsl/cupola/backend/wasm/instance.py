"""A module that is ready to run: under wasmtime, or in a browser by the browser itself."""

import atexit
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, Protocol

_MODULES_KEPT = 2  # learning starts many instances of one


class Trap(Exception):
    """The module has given a play up."""


class Unavailable(Exception):
    """This computer cannot run the module."""


class Instance(Protocol):
    def run(self) -> None: ...

    def read(self, address: int, size: int) -> bytes: ...

    def write(self, address: int, contents: bytes) -> None: ...


def instantiate(binary: bytes) -> Instance:
    return _InBrowser(binary) if sys.platform == "emscripten" else _InWasmtime(binary)


def _engine(is_thrifty: bool) -> Any:
    import wasmtime  # slow to import, and most commands need none

    config = wasmtime.Config()
    config.parallel_compilation = False  # its threads would not survive into a forked worker
    if is_thrifty:  # each use of memory is then tested, where otherwise 4 GB of addresses are set aside
        config.memory_reservation = config.memory_guard_size = 0
        config.memory_reservation_for_growth = 1 << 26
    return wasmtime.Engine(config)


@lru_cache(_MODULES_KEPT)
def _compiled(binary: bytes, is_thrifty: bool) -> tuple[Any, Any]:
    import wasmtime

    atexit.register(_compiled.cache_clear)  # later, wasmtime could no longer let go of it
    return (engine := _engine(is_thrifty)), _interruptibly(partial(wasmtime.Module, engine, binary))


@lru_cache(_MODULES_KEPT)
def _compiled_by_the_browser(binary: bytes) -> Any:
    import js
    from pyodide.ffi import to_js

    return js.WebAssembly.Module.new(to_js(binary))


def _interruptibly(work: Callable[[], Any]) -> Any:
    """Python hears Ctrl-C only between its own instructions, so another thread runs what may take long outside it."""
    outcomes: SimpleQueue[tuple[Any, Exception | None]] = SimpleQueue()

    def run() -> None:
        try:
            outcomes.put((work(), None))
        except Exception as error:
            outcomes.put((None, error))

    (thread := Thread(target=run, daemon=True)).start()
    while thread.is_alive():
        thread.join(0.1)  # on Windows, nothing interrupts the wait itself
    result, error = outcomes.get()
    if error:
        raise error
    return result


class _InWasmtime:
    def __init__(self, binary: bytes) -> None:
        import wasmtime

        self.trap = wasmtime.Trap
        for is_thrifty in False, True:
            try:
                engine, module = _compiled(binary, is_thrifty)
                self.store = wasmtime.Store(engine)
                self.exports: Any = wasmtime.Instance(self.store, module, []).exports(self.store)
                return
            except wasmtime.WasmtimeError as error:
                if is_thrifty:
                    raise Unavailable(error) from error

    def run(self) -> None:
        try:
            _interruptibly(partial(self.exports["run"], self.store))
        except self.trap:
            raise Trap from None

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.exports["memory"].read(self.store, address, address + size))

    def write(self, address: int, contents: bytes) -> None:
        self.exports["memory"].write(self.store, contents, address)


class _InBrowser:
    def __init__(self, binary: bytes) -> None:
        import js
        from pyodide.ffi import JsException

        self.bytes, self.error = js.Uint8Array, JsException
        try:
            self.exports = js.WebAssembly.Instance.new(_compiled_by_the_browser(binary)).exports
        except JsException as error:
            raise Unavailable(error) from error

    def run(self) -> None:
        try:
            self.exports.run()
        except self.error:
            raise Trap from None

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.bytes.new(self.exports.memory.buffer, address, size).to_bytes())

    def write(self, address: int, contents: bytes) -> None:
        self.bytes.new(self.exports.memory.buffer, address, len(contents)).assign(contents)
