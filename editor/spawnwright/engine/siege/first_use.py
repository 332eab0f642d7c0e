"""Lets a command get the siege ready in its own way, and only if it turns out to play one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_waiting: list[Callable[[], None]] = []


@contextmanager
def before_first_siege(get_ready: Callable[[], None]) -> Iterator[None]:
    _waiting.append(get_ready)
    try:
        yield
    finally:
        _waiting.clear()


def about_to_play() -> None:
    if _waiting:
        _waiting.pop()()
