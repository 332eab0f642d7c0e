"""Opening and saving project files."""

import os
from pathlib import Path
from typing import Any

from spawnwright.model import limits
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.project import Project
from spawnwright.model.versions import FORMAT_VERSION
from spawnwright.storage.collecting import without_collecting
from spawnwright.storage.files import read_file, write_file
from spawnwright.storage.json_text import read_json, write_json
from spawnwright.storage.project.backups import back_up
from spawnwright.storage.project.conflict_markers import marked_sides

SUFFIX = ".spawn.json"
EXPORT_KIND = "spawnwright-export"


def load_project(path: str | os.PathLike[str], level: str | None = None, mode: str | None = None) -> Project:
    """One level of a project file in one mode, the first of each by default.

    Raises `FileError`, naming the line or field and the cause, or `SpawnwrightError` for an unknown level or mode.
    """
    return read_project(Path(path), level, mode).with_only_towers_here()


def read_project(path: Path, level: str | None = None, mode: str | None = None) -> Project:
    """As `load_project`, but with all the game's towers, so that it can be edited and saved."""
    project = parse_project(read_file(path), path)
    return project if level is None and mode is None else project.showing(level, mode)


@without_collecting()
def parse_project(data: bytes, path: Path) -> Project:
    try:
        return Project.from_file_data(_as_project(read_json(data)))
    except MalformedError as error:
        advice = ". To choose a side, open it in the editor with File > Open." if marked_sides(data) else ""
        raise FileError(f"Cannot open {path}: {error}{advice}") from None


def parse_bases(data: bytes, path: Path) -> list[Project | None]:
    """What git hands over as the base of a merge: nothing, a project, or two that are in conflict themselves."""
    return [parse_project(each, path) if each.strip() else None for each in marked_sides(data) or [data]]


def _as_project(data: Any) -> Any:
    if isinstance(data, list):
        raise MalformedError("it is a list, not a project; a list of archetypes can be imported instead")
    if not isinstance(data, dict) or "format_version" not in data:
        raise MalformedError(f'it has no format_version; a project starts with {{"format_version": {FORMAT_VERSION}')
    version = data["format_version"]
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise MalformedError(
            f"it has format_version {version}, from a newer Spawnwright; this one reads up to {FORMAT_VERSION}"
        )
    if data.get("kind") == EXPORT_KIND:
        raise MalformedError(f"it is an export for a game, not a project; open the {SUFFIX} file it was made from")
    return data


@without_collecting()
def project_bytes(project: Project) -> bytes:
    return write_json(project.game.to_data())


def save_project(project: Project, path: str | os.PathLike[str], *, replace: bool = True) -> bytes:
    """Save atomically, keeping a backup of what was there, and return the bytes written."""
    data = project_bytes(project)
    if len(data) > limits.FILE_BYTES:
        raise FileError(f"Cannot write {path}: it would be past the limit of {limits.FILE_BYTES // 10**6} MB.")
    if replace:
        back_up(Path(path), SUFFIX)
    write_file(Path(path), data, replace=replace)
    return data
