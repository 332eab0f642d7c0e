"""Output replaces, unasked, only what Spawnwright wrote and nobody has edited since.

A spreadsheet has no place for a mark that an edit would break, so each write leaves a checksum in the state folder.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from spawnwright.model.errors import FileError
from spawnwright.storage.files import is_file, write_file
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project.backups import back_up, backup_folder
from spawnwright.storage.project.git import content_id, staged_content, staged_ids

_PIECE_BYTES = 1 << 16


class EditedFileError(FileError):
    """Replacing a file needs the designer's word."""

    def __init__(self, paths: list[Path]) -> None:
        it, itself = ("it", "a copy is") if len(paths) == 1 else ("them", "copies are")
        super().__init__(
            f"Cannot replace {' and '.join(map(str, paths))}: someone may have edited {it}. "
            f"Write somewhere else, or add --force to replace {it}; {itself} then kept among the backups."
        )
        self.paths = paths


def checksum(pieces: Iterable[bytes]) -> str:
    """Git may change the line ends, which is no edit."""
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece.replace(b"\r", b""))
    return digest.hexdigest()[:16]


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return checksum(iter(lambda: file.read(_PIECE_BYTES), b""))


def _receipt(path: Path) -> Path:
    return backup_folder(path).with_suffix(".written")


def note_written(path: Path) -> None:
    with suppress(OSError):  # without a receipt, the next write only asks
        if is_file(path):
            _receipt(path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _receipt(path).write_bytes(file_checksum(path).encode())


def may_hold_edits(path: Path, new: bytes = b"") -> bool:
    """Whether the file holds anything but what was last written there, or the `new` content."""
    if not is_file(path):
        return False
    try:
        found = file_checksum(path)
        return found not in (checksum([]), checksum([new])) and found.encode() != _receipt(path).read_bytes()
    except OSError:
        return True


def _git_receipt(path: Path) -> Path:
    return backup_folder(path).with_suffix(".git-ids")


def _note_git_ids(path: Path) -> None:
    """The versions of an export that git had already, so that one that git brings later is known as new."""
    real = Path(os.path.realpath(path))
    with suppress(OSError):
        _git_receipt(path).write_text(" ".join(staged_ids(real)), "ascii")


def _staged_as_written(path: Path, real: Path) -> bool:
    try:
        return checksum([staged_content(real)]).encode() == _receipt(path).read_bytes()
    except OSError:
        return False


def require_unedited_export(path: Path) -> None:
    """Raises `EditedFileError` if the last export from this computer was changed since, and not by git."""
    try:
        known = _git_receipt(path).read_text("ascii", "replace").split()
    except OSError:
        return  # nothing was exported to there, so nothing is known
    if not may_hold_edits(path):
        return
    real = Path(os.path.realpath(path))
    staged = staged_ids(real)
    # A pull may also have merged a teammate's export into ours, so any new version in git counts.
    git_has_news = not set(staged) <= set(known) and not _staged_as_written(path, real)
    if not git_has_news and content_id(real) not in staged:
        raise EditedFileError([path])


def write_over(path: Path, kind: Kind, data: bytes | Iterable[bytes], *, force: bool = False) -> Path | None:
    """Returns the backup, if `force` replaced a file that may hold edits. Without it, raises `EditedFileError`."""
    require_replaceable(path, kind)
    backup = None
    if may_hold_edits(path, data if isinstance(data, bytes) else b""):
        if not force:
            raise EditedFileError([path])
        backup = back_up(path)
    write_file(path, data)
    note_written(path)
    if kind in (Kind.EXPORT, Kind.INDEX) and is_file(path):
        _note_git_ids(path)
    return backup


def backup_text(path: Path, backup: Path | None) -> str:
    return f"The earlier {path.name} is kept as {backup}" if backup else ""
