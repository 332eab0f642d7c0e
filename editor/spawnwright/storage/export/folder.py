"""A whole game's export: a file for each level in each mode, and an index of them."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from spawnwright.engine.progress import Progress
from spawnwright.model.errors import FileError, MalformedError
from spawnwright.model.game import Game
from spawnwright.model.project import Project, view
from spawnwright.storage.export.contents import export_pieces
from spawnwright.storage.files import is_file, make_folder, read_file, remove_file, write_file
from spawnwright.storage.json_text import read_json, write_json
from spawnwright.storage.kinds import Kind, is_export, require_replaceable
from spawnwright.storage.project.backups import back_up
from spawnwright.storage.replacing import (
    EditedFileError,
    checksum,
    file_checksum,
    may_hold_edits,
    require_unedited_export,
    write_over,
)

INDEX = "index.json"
_NOT_SAFE = re.compile(r"[^a-z0-9_-]+")
_DEVICE_OF_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")

Backups = dict[Path, Path | None]
"""Each file that was written or removed, with the backup of one that may have held edits."""


def needs_folder(game: Game) -> bool:
    return len(game.levels) > 1 or len(game.modes) > 1


def folder_named(name: str, game: Game, within: Path = Path()) -> Path | None:
    """None if it is the name of a file. The slash may be Windows', or be left off where nothing else can be meant."""
    path = within / name.rstrip("\\")
    is_there = needs_folder(game) and os.path.isdir(path)  # noqa: PTH112, since `Path.is_dir` can raise
    return path if name.endswith(("/", "\\")) or is_there else None


def _name_parts(ids: Iterable[str]) -> dict[str, str]:
    """By id, what stands for it in a file's name: on any system it is safe, and differs from the others."""
    lowered = {each: each.lower() for each in ids}
    namesakes = Counter(lowered.values())
    parts = {}
    for each, part in lowered.items():
        is_taken = namesakes[part] > 1 and part != each
        if is_taken or _NOT_SAFE.search(part) or _DEVICE_OF_WINDOWS.fullmatch(part):
            mark = hashlib.sha256(each.encode()).hexdigest()[:8]
            parts[each] = f"{_NOT_SAFE.sub('_', part)}~{mark}"
        else:
            parts[each] = part
    return parts


def _views_by_file(game: Game) -> dict[str, Project]:
    levels = _name_parts(level.id for level in game.all_levels)
    modes = _name_parts(mode.id for mode in game.all_modes)
    return {f"{levels[level]}.{modes[mode]}.json": view(game, level, mode) for level in levels for mode in modes}


def _index_entry(file: str, project: Project) -> dict[str, str]:
    level, mode = project.level, project.mode
    return {"level": level.id, "mode": mode.id, "file": file, "level_name": level.label, "mode_name": mode.label}


def _left_over(folder: Path, wanted: Iterable[str]) -> list[Path]:
    """The exports in the folder that its index lists, and that the new one will not."""
    listed: set[str] = set()
    with suppress(FileError, MalformedError, KeyError, TypeError):
        listed = {entry["file"] for entry in read_json(read_file(folder / INDEX))["files"]}
    kept = set(wanted)
    # By what the folder holds, so that no entry can lead out of it.
    found = (path for path in folder.glob("*.json") if path.name in listed and path.name.lower() not in kept)
    return sorted(filter(is_export, found))


def _require_unedited(paths: list[Path]) -> None:
    edited = []
    for path in paths:
        try:
            require_unedited_export(path)
        except EditedFileError:
            edited.append(path)
    if edited:
        raise EditedFileError(edited)


def _replace(path: Path, kind: Kind, data: bytes) -> Path | None:
    """A file that would stay the same is left alone, so that a game reloads only what changed."""
    if is_file(path) and not may_hold_edits(path) and file_checksum(path) == checksum([data]):
        return None
    return write_over(path, kind, data, force=True)


def write_folder(game: Game, folder: Path, progress: Progress | None = None, *, force: bool = False) -> Backups:
    """Raises `EditedFileError` unless `force` is given. A refused or cancelled export leaves the folder as it was.

    Each file that the index lists is whole at every moment: new ones come before the index, and old ones go after it.
    """
    progress = progress or Progress()
    views = _views_by_file(game)
    index = folder / INDEX
    exports = [folder / name for name in views]
    require_replaceable(index, Kind.INDEX)
    for path in exports:
        require_replaceable(path, Kind.EXPORT)
    left_over = _left_over(folder, views)
    if not force:
        _require_unedited([*exports, index, *left_over])
    with TemporaryDirectory(prefix="spawnwright-") as drafts:
        for done, (name, project) in enumerate(views.items()):
            part = progress.part(done / len(views), (done + 1) / len(views))
            write_file(Path(drafts, name), export_pieces(project, part))
        progress.check()
        make_folder(folder)
        backups = {path: _replace(path, Kind.EXPORT, Path(drafts, path.name).read_bytes()) for path in exports}
    entries = [_index_entry(name, project) for name, project in views.items()]
    backups[index] = _replace(index, Kind.INDEX, write_json({"files": entries}))
    for path in left_over:
        backups[path] = back_up(path) if may_hold_edits(path) else None
        remove_file(path)
    return backups
