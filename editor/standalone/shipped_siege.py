"""Has numba find the siege that was compiled with the program, wherever the program has been put."""

import os
from pathlib import Path
from typing import Any

from llvmlite.binding import get_process_triple
from numba.core.caching import InTreeCacheLocator


def folder_in(parent: str) -> Path:
    """numba takes only what was compiled for a system of the same name. A Mac's name includes its version."""
    return Path(parent, get_process_triple())


class Locator(InTreeCacheLocator):
    """numba's own locators need a writable folder, and discard what another executable has compiled."""

    @classmethod
    def from_function(cls, function: Any, file: str) -> "Locator | None":
        locator = cls(function, file)
        return locator if Path(locator.get_cache_path()).is_dir() else None

    def get_cache_path(self) -> str:
        return str(folder_in(os.environ["SPAWNWRIGHT_COMPILED"]))

    def get_source_stamp(self) -> str:
        """The key of each function has a digest of the source already."""
        return "shipped"
