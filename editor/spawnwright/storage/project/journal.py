"""Unsaved work, kept where the next start can offer it back."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

from spawnwright.model.errors import DesignError, FileError
from spawnwright.model.project import Project
from spawnwright.storage.files import read_file, state_folder
from spawnwright.storage.project.project_file import parse_project, project_bytes

ENDING = ".journal"


@dataclass(frozen=True)
class UnsavedWork:
    project: Project
    path: Path | None
    """The file that the work belongs to; None if it is untitled."""
    digest: str | None
    """Of that file when it was last read or saved, to tell whether someone has changed it since."""


def journal_folder() -> Path:
    folder = state_folder() / "journal"
    with contextlib.suppress(OSError):  # the write that follows says what is wrong
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def journals() -> list[Path]:
    """Newest first, since names begin with the time."""
    return sorted(journal_folder().glob(f"*{ENDING}"), reverse=True)


def entry_bytes(entry: UnsavedWork) -> bytes:
    """One line about the file, then the project exactly as a save would write it."""
    header = {"path": entry.path and str(entry.path), "digest": entry.digest, "in_view": entry.project.ids}
    return json.dumps(header).encode() + b"\n" + project_bytes(entry.project)


def read_entry(journal: Path) -> UnsavedWork:
    first, _, rest = read_file(journal).partition(b"\n")
    try:
        header = json.loads(first)
        project = parse_project(rest, journal).showing(*header.get("in_view", (None, None)))
        return UnsavedWork(project, header["path"] and Path(header["path"]), header["digest"])
    except (ValueError, KeyError, TypeError, AttributeError, DesignError):
        raise FileError(f"Cannot open {journal}: its first line is damaged.") from None
