"""The JavaScript module that a game can use to read the export."""

from pathlib import Path

from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.files import read_file, write_file
from spawnwright.storage.kinds import Kind, require_replaceable

RUNTIME_FILES = ("spawnwright.mjs", "spawnwright.d.mts")


def write_runtime(folder: Path) -> list[Path]:
    """Put the module and its TypeScript types in `folder`, replacing earlier copies."""
    paths = [folder / name for name in RUNTIME_FILES]
    for path in paths:
        require_replaceable(path, Kind.MODULE)
    for path in paths:
        write_file(path, read_file(RESOURCES / path.name))
    return paths
