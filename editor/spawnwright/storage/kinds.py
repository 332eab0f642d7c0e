"""The kinds of file that Spawnwright writes. Output replaces only a file of its own kind."""

import os
import re
from enum import Enum
from pathlib import Path

from spawnwright.model.errors import FileError
from spawnwright.storage.files import is_file, read_start
from spawnwright.storage.project.project_file import EXPORT_KIND, SUFFIX, read_project

_EXPORT_MARK = re.compile(rf'"kind"\s*:\s*"{EXPORT_KIND}"'.encode())
_INDEX_MARK = re.compile(rb'\{\s*"files"\s*:\s*\[\s*\{\s*"level"\s*:\s*"')
_MARK_WITHIN_BYTES = 200


class Kind(Enum):
    PROJECT = "a project file"
    EXPORT = "an export"
    INDEX = "an index of exports"
    SPREADSHEET = "a spreadsheet"
    MARKDOWN = "a Markdown file"
    PICTURE = "a picture"
    RUNTIME = "a runtime"


_KINDS_BY_ENDING = {
    SUFFIX: Kind.PROJECT,  # even a damaged one
    ".csv": Kind.SPREADSHEET,
    ".xlsx": Kind.SPREADSHEET,
    ".md": Kind.MARKDOWN,
    ".png": Kind.PICTURE,
    ".svg": Kind.PICTURE,
    ".mjs": Kind.RUNTIME,
    ".d.mts": Kind.RUNTIME,
    ".py": Kind.RUNTIME,
    ".cs": Kind.RUNTIME,
    ".gd": Kind.RUNTIME,
    ".tscn": Kind.RUNTIME,
    ".godot": Kind.RUNTIME,
    ".asmdef": Kind.RUNTIME,
    "plugin.cfg": Kind.RUNTIME,
    "com.spawnwright.runtime/package.json": Kind.RUNTIME,
}


def require_replaceable(path: Path, kind: Kind) -> None:
    """Raises `FileError` if writing `kind` there would destroy a file of another kind."""
    if not is_file(path):
        return
    start = read_start(path, _MARK_WITHIN_BYTES)
    if not start:  # an empty file, such as a script makes to be filled
        return
    found = _kind_of(path, start)
    if found is not kind:
        what = f"{found.value}, not {kind.value}" if found else f"not {kind.value}"
        raise FileError(f"Cannot replace {path}: it is {what}. Choose another name, or remove that file first.")


def is_export(path: Path) -> bool:
    return is_file(path) and _EXPORT_MARK.search(read_start(path, _MARK_WITHIN_BYTES)) is not None


def _kind_of(path: Path, start: bytes) -> Kind | None:
    """Projects, exports and their indexes are known by their content, since they may have any name."""
    if _EXPORT_MARK.search(start):
        return Kind.EXPORT
    if _INDEX_MARK.search(start):
        return Kind.INDEX
    if _opens_as_project(path):
        return Kind.PROJECT
    name = Path(os.path.realpath(path)).as_posix().lower()  # a write follows a symlink
    return next((kind for ending, kind in _KINDS_BY_ENDING.items() if name.endswith(ending)), None)


def _opens_as_project(path: Path) -> bool:
    try:
        read_project(path)
    except FileError:
        return False
    return True
