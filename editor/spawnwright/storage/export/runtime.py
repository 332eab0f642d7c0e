"""The runtimes: code that a game ships to read the export."""

from pathlib import Path
from typing import NamedTuple

from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.files import is_file, read_file, write_file
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project.backups import back_up
from spawnwright.storage.replacing import EditedFileError, checksum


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

_SEAL = "Written by Spawnwright. This checksum tells it whether the file was edited: "
_UNSEALED = {
    "2e8bab28e23e16d0",  # spawnwright.mjs of 76a7255
    "f9b60e3985b3d6ab",  # spawnwright.d.mts of 76a7255
    "8f60b33ff64c64c3",  # spawnwright.mjs of c7c15d1
    "d6103eca9e94bc7e",  # spawnwright.d.mts of c7c15d1
    "32647b669fe1ffaa",  # spawnwright_runtime.py of c7c15d1
    "48335b0be5b0bd9f",  # Spawnwright.cs of c7c15d1
    "50f229e5689364c7",  # SpawnwrightJson.cs of c7c15d1
    "9550bb9c83a03502",  # spawnwright.gd of c7c15d1
}
"""The checksums of the copies that releases wrote without a seal."""


def _sealed(name: str) -> bytes:
    """The seal is in the file, since a runtime is committed, and the next person to update it is on another machine."""
    code = read_file(RESOURCES / name)
    sign = "#" if name.endswith((".py", ".gd")) else "//"
    start = code + f"\n{sign} {_SEAL}".encode()
    return start + f"{checksum([start])}\n".encode()


def _is_edited(path: Path) -> bool:
    data = read_file(path) if is_file(path) else b""
    if not data or checksum([data]) in _UNSEALED:
        return False
    code, seal, written = data.rpartition(_SEAL.encode())
    return written.strip() != checksum([code, seal]).encode()


def write_runtime(folder: Path, language: str = "js", *, force: bool = False) -> dict[Path, Path | None]:
    """Put a runtime's files in `folder`. Returns each with the backup of any edited copy that `force` replaced."""
    paths = [folder / name for name in RUNTIMES[language].files]
    for path in paths:
        require_replaceable(path, Kind.RUNTIME)
    edited = list(filter(_is_edited, paths))
    if edited and not force:
        raise EditedFileError(edited)
    backups = {path: back_up(path) if path in edited else None for path in paths}
    for path in paths:
        write_file(path, _sealed(path.name))
    return backups
