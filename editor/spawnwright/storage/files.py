"""Reading and writing whole files, with errors in plain words."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import platformdirs

from spawnwright.model import limits
from spawnwright.model.errors import FileError
from spawnwright.storage.drafts import clear_abandoned_drafts, draft_of
from spawnwright.storage.held_files import patiently

_CAUSES = {
    errno.ENOENT: "there is no such file or folder",
    errno.EACCES: "it is read-only, locked by another program, or you do not have permission",
    errno.EPERM: "it is read-only, locked by another program, or you do not have permission",
    errno.EROFS: "the disk is read-only",
    errno.ENOSPC: "the disk is full",
    errno.EISDIR: "it is a folder",
    errno.EEXIST: "it already exists",
}


def state_folder() -> Path:
    """Where backups, the journal and settings live: never in the designer's repository."""
    return Path(os.environ.get("SPAWNWRIGHT_STATE") or platformdirs.user_state_dir("spawnwright", False))


def _cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def is_file(path: Path) -> bool:
    """False, where `Path.is_file` raises, for a name that is too long or a folder that is closed."""
    try:
        return path.is_file()
    except OSError:
        return False


def _refuse_a_folder(path: Path) -> None:
    """Windows would call it a lack of permission."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "")


def _open_to_read(path: Path) -> BinaryIO:
    _refuse_a_folder(path)
    return patiently(lambda: path.open("rb"))


def read_file(path: Path) -> bytes:
    try:
        with _open_to_read(path) as file:
            # A pipe or a device has no size, and might never end.
            size = path.stat().st_size or limits.FILE_BYTES
            wanted = -1 if path.is_file() else size + 1
            data = file.read(wanted) if size <= limits.FILE_BYTES else None
    except OSError as error:
        raise FileError(f"Cannot read {path}: {_cause(error)}.") from None
    if data is None or len(data) > limits.FILE_BYTES:
        raise FileError(f"Cannot read {path}: it is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
    return data


def read_start(path: Path, size: int) -> bytes:
    try:
        with _open_to_read(path) as file:
            return file.read(size)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {_cause(error)}.") from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else _cause(error)
        raise FileError(f"Cannot make the folder {folder}: {cause}.") from None


def remove_file(path: Path) -> None:
    try:
        patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise FileError(f"Cannot remove {path}: {_cause(error)}.") from None


def write_file(path: Path, data: bytes | Iterable[bytes], *, replace: bool = True) -> None:
    """Write so that the file is whole at every moment. Follows a symlink and keeps permissions."""
    pieces = [data] if isinstance(data, bytes) else data
    try:
        if not replace and os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "")
        _refuse_a_folder(path)
        if path.exists() and not path.is_file():
            with path.open("wb") as device:  # a device or a pipe must not be replaced
                device.writelines(pieces)
        else:
            _write(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {_cause(error)}.") from None


def _write(target: Path, pieces: Iterable[bytes]) -> None:
    old = target.stat() if target.exists() else None
    # A rename would go through even where the file itself is write-protected.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "")
    clear_abandoned_drafts(target.parent)  # first, since they may be what fills the disk
    with draft_of(target) as file:
        if old:
            with contextlib.suppress(OSError, AttributeError):
                os.chown(file.name, old.st_uid, old.st_gid)
            with contextlib.suppress(OSError):
                Path(file.name).chmod(stat.S_IMODE(old.st_mode))
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    with contextlib.suppress(OSError):
        _sync(target.parent)


def _sync(folder: Path) -> None:
    """Make the rename survive a power cut."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
