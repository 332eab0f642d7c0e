"""Keeps an exception in an event handler from crashing the process.

On Python 3.11, PySide 6.12 crashes while reporting an exception that no Python code has caught yet, such as an
IndexError in a `showEvent`. Catching it and raising it again is enough for it to reach `sys.excepthook`.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from PySide6.QtCore import QObject


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception:
            raise

    return guarded


def _descendants(base: type[QObject]) -> Iterator[type[QObject]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _descendants(subclass)


def guard_overrides() -> None:
    """Guard each method of ours that Qt calls. Call it after importing classes, before making any of them."""
    if sys.version_info >= (3, 12):
        return
    for ours in {each for each in _descendants(QObject) if each.__module__.startswith(__package__ or "")}:
        qt = next(base for base in ours.__mro__ if base.__module__.startswith("PySide6"))
        for name, method in list(vars(ours).items()):
            overrides = inspect.isfunction(method) and not name.startswith("_") and hasattr(qt, name)
            if overrides and not hasattr(method, "__wrapped__"):
                setattr(ours, name, _guarded(method))
