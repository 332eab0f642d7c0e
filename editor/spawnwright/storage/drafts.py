"""The temporary file that a write fills before it takes the real one's place.

A draft is locked while it is written. The system lifts the lock when a process dies, so an unlocked draft is litter.
"""

import contextlib
import secrets
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from spawnwright.storage.held_files import patiently

if sys.platform != "win32":
    import fcntl

_ABANDONED_AFTER_SECONDS = 3600


@contextlib.contextmanager
def draft_of(target: Path) -> Iterator[BinaryIO]:
    """A file that replaces `target` if the block ends well, and is removed if not."""
    while True:
        draft = target.with_name(f".spawnwright-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                _lock(file)
                if not draft.exists():  # another save cleared it just before the lock
                    continue
                yield file
                if sys.platform == "win32":  # which cannot rename an open file
                    file.close()
                patiently(partial(draft.replace, target))
                return
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()


def _lock(file: BinaryIO) -> None:
    if sys.platform != "win32":  # there, being open is the lock
        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)


def clear_abandoned_drafts(folder: Path) -> None:
    """Remove what killed writes left. A draft that cannot be removed stops nothing."""
    for draft in folder.glob(".spawnwright-*.tmp"):
        with contextlib.suppress(OSError):
            if draft.is_file():
                _remove_unless_locked(draft)


def _remove_unless_locked(draft: Path) -> None:
    if sys.platform == "win32":
        draft.unlink()
    else:
        with draft.open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            except OSError:  # a disk without locks leaves only the age to go by
                if time.time() - draft.stat().st_mtime < _ABANDONED_AFTER_SECONDS:
                    return
            draft.unlink()
