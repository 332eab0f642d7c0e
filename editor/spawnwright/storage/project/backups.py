"""Rotating copies of what a save replaces."""

import contextlib
import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

from spawnwright.model.errors import FileError
from spawnwright.storage.files import read_file, state_folder, write_file

KEPT = 10


def backup_folder(path: Path) -> Path:
    key = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:12]
    return state_folder() / "backups" / key


def backups_of(path: Path) -> list[Path]:
    """Oldest first."""
    return sorted(backup_folder(path).glob("[0-9]*"))


def back_up(path: Path, ending: str = "") -> Path | None:
    """Keep a copy of the file as it is now, and say where. A backup that fails must not stop the save."""
    with contextlib.suppress(OSError, FileError):
        if not path.is_file():
            return None
        data = read_file(path)
        older = backups_of(path)
        if older and read_file(older[-1]) == data:
            return older[-1]
        folder = backup_folder(path)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        backup = folder / f"{datetime.now(UTC):%Y-%m-%d_%H-%M-%S_%f}{ending or path.suffix}"
        write_file(backup, data)
        for stale in backups_of(path)[:-KEPT]:
            stale.unlink()
        return backup
    return None
