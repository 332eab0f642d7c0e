"""Plans that have been drawn, night by night, under a digest of all that led to them."""

from collections import OrderedDict
from threading import Lock
from typing import Protocol

_MOST_NIGHTS = 100_000


class Store(Protocol):
    """Keeps plans from one start of the program to the next. It may forget any."""

    def get(self, key: bytes) -> bytes | None: ...

    def set(self, key: bytes, value: bytes) -> None: ...


class Memory:
    def __init__(self) -> None:
        self.store: Store | None = None
        self._recent: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = Lock()

    def _keep(self, key: bytes, value: bytes) -> None:
        with self._lock:
            self._recent[key] = value
            self._recent.move_to_end(key)
            if len(self._recent) > _MOST_NIGHTS:
                self._recent.popitem(last=False)

    def recall(self, key: bytes) -> bytes | None:
        value = self._recent.get(key) or (self.store.get(key) if self.store else None)
        if value:
            self._keep(key, value)
        return value

    def remember(self, key: bytes, value: bytes) -> None:
        self._keep(key, value)
        if self.store:
            self.store.set(key, value)

    def forget(self) -> None:
        """What is in the store stays."""
        with self._lock:
            self._recent.clear()


MEMORY = Memory()
