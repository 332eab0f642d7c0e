"""The log of unexpected errors, for a designer to attach to a report."""

import contextlib
import logging
import platform
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from spawnwright.storage.files import state_folder

_LARGEST_BYTES = 1_000_000
_OLDER_FILES = 2


def log_error(details: str) -> Path | None:
    """Returns the log's path, or None where it cannot be opened."""
    path = state_folder() / "spawnwright.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Opened for each entry, since Windows cannot rotate a file that another window holds.
        handler = RotatingFileHandler(
            path, maxBytes=_LARGEST_BYTES, backupCount=_OLDER_FILES, encoding="utf-8", errors="backslashreplace"
        )
        with contextlib.closing(handler):
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            system = f"Spawnwright {version('spawnwright')}, Python {platform.python_version()}, {platform.platform()}"
            handler.handle(logging.makeLogRecord({"msg": f"{system}\n{details}"}))
    except OSError:
        return None
    return path
