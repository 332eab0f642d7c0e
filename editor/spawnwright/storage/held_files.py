"""Waiting for a file that another program holds open.

On Windows such a file cannot be replaced or removed, and sometimes not read. Antivirus, search and sync tools hold
each file for a moment after it changes.
"""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# Elsewhere an open file stops nothing, so a refusal is final.
OPEN_FILES_ARE_HELD = sys.platform == "win32"
_PAUSES_IN_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.42)


def patiently(attempt: Callable[[], Result]) -> Result:
    """Try again for a second and a half while permission is refused."""
    if OPEN_FILES_ARE_HELD:
        for pause in _PAUSES_IN_SECONDS:
            try:
                return attempt()
            except PermissionError:
                time.sleep(pause)
    return attempt()
