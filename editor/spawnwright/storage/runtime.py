"""The runtimes: code that a game ships to read the export."""

from pathlib import Path
from typing import NamedTuple

from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.files import read_file, write_file
from spawnwright.storage.kinds import Kind, require_replaceable


class Runtime(NamedTuple):
    title: str
    files: tuple[str, ...]


RUNTIMES = {
    "js": Runtime("JavaScript module", ("spawnwright.mjs", "spawnwright.d.mts")),
    "python": Runtime("Python module", ("spawnwright_runtime.py",)),
    "csharp": Runtime("C# scripts for Unity", ("Spawnwright.cs", "SpawnwrightJson.cs")),
    "gdscript": Runtime("GDScript for Godot", ("spawnwright.gd",)),
}
"""By the command's word for each."""


def write_runtime(folder: Path, language: str = "js") -> list[Path]:
    """Put a runtime's files in `folder`, replacing earlier copies."""
    paths = [folder / name for name in RUNTIMES[language].files]
    for path in paths:
        require_replaceable(path, Kind.RUNTIME)
    for path in paths:
        write_file(path, read_file(RESOURCES / path.name))
    return paths
