"""Handing plain Python to numba. Importing this loads numba."""

import hashlib
import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.extending import register_jitable

INNER_FUNCTIONS: set[str] = set()
"""The names of those that are compiled as part of an entry point."""


def register(module: ModuleType, inlined: tuple[object, ...] = ()) -> None:
    """Let compiled code call a module's functions. `inlined` may hold functions, or whole modules."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            # They allocate nothing, and counting references to arrays would halve their speed.
            is_inlined = module in inlined or function in inlined
            register_jitable(error_model="numpy", forceinline=is_inlined, _nrt=False, no_cfunc_wrapper=True)(function)
            INNER_FUNCTIONS.add(function.__qualname__)


def digest_of(*modules: ModuleType) -> str:
    """For an entry point to close over: numba's cache watches only one file, but its key includes closure variables."""
    return hashlib.sha256("".join(map(inspect.getsource, modules)).encode()).hexdigest()


def entry_point(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled without the GIL, so that the window stays smooth and threads add speed."""
    try:
        compiled: Callable[..., Any] = numba.njit(nogil=True, no_cfunc_wrapper=True, cache=True)(function)
    except RuntimeError:  # no folder for the cache is writable
        compiled = numba.njit(nogil=True, no_cfunc_wrapper=True)(function)
    return compiled


def shorten_symbols() -> None:
    """Quicker to compile, and smaller once loaded. It changes numba's insides, so it is for a process of our own.

    numba spells out every field of every record in the name of each function that takes a `Setup`: 10 KB a name.
    """

    def short_name(kind: Any) -> tuple[str, tuple[()]]:
        return "t" + hashlib.sha256(kind.name.encode()).hexdigest()[:12], ()

    numba.types.NamedTuple.mangling_args = property(short_name)


def finish_only_entry_points() -> None:
    """Halves the time to compile. It changes numba's insides, so it is for a process of our own.

    numba optimises each function together with all that it calls, and makes machine code of that, so the fight would
    be finished again for every caller above it. Only the entry points' machine code is ever run.
    """
    set_env = JITCPUCodegen.set_env

    class Library(JITCodeLibrary):
        def _optimize_final_module(self) -> None:
            if self.name not in INNER_FUNCTIONS:
                super()._optimize_final_module()

        def _finalize_final_module(self) -> None:
            if self.name not in INNER_FUNCTIONS:
                super()._finalize_final_module()
            self._finalized = True

    def set_env_if_finished(codegen: Any, name: str, environment: Any) -> None:
        if codegen._engine.is_symbol_defined(name):
            set_env(codegen, name, environment)

    JITCPUCodegen._library_class = Library
    JITCPUCodegen.set_env = set_env_if_finished
