"""Handing plain Python to numba. Importing this loads numba."""

import hashlib
import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numba
from numba.extending import register_jitable


def register(module: ModuleType, inlined: tuple[object, ...] = ()) -> None:
    """Let compiled code call a module's functions. `inlined` may hold functions, or whole modules."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            # They allocate nothing, and counting references to arrays would halve their speed.
            is_inlined = module in inlined or function in inlined
            register_jitable(error_model="numpy", forceinline=is_inlined, _nrt=False, no_cfunc_wrapper=True)(function)


def digest_of(*modules: ModuleType) -> str:
    """For an entry point to close over: numba's cache watches only one file, but its key includes closure variables."""
    return hashlib.sha256("".join(map(inspect.getsource, modules)).encode()).hexdigest()


def entry_point(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled without the GIL, so that the window stays smooth and threads add speed."""
    try:
        compiled: Callable[..., Any] = numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # no folder for the cache is writable
        compiled = numba.njit(nogil=True)(function)
    return compiled
