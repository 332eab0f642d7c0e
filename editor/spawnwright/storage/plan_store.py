"""Planners' plans on disk, so that a project's figures come quickly when it is opened again."""

import sqlite3
from contextlib import suppress
from functools import cached_property
from typing import Any

from spawnwright.engine.siege.planning.memory import MEMORY
from spawnwright.storage.files import state_folder

MOST_BYTES = 64_000_000
"""Past this the oldest go."""


class PlanStore:
    """A folder that is full, locked or damaged only means planning again."""

    @cached_property
    def _cache(self) -> Any:
        import diskcache

        with suppress(OSError, sqlite3.Error):
            return diskcache.FanoutCache(state_folder() / "plans", shards=1, size_limit=MOST_BYTES)
        return None

    def get(self, key: bytes) -> bytes | None:
        with suppress(OSError, sqlite3.Error):
            return None if self._cache is None else self._cache.get(key)
        return None

    def set(self, key: bytes, value: bytes) -> None:
        with suppress(OSError, sqlite3.Error):
            if self._cache is not None:
                self._cache.set(key, value)


def keep_plans_on_disk() -> None:
    MEMORY.store = PlanStore()
