"""The runtimes: code that a game ships to read the export."""

from pathlib import Path
from typing import NamedTuple

from spawnwright.storage.bundled import CONTENT, RESOURCES
from spawnwright.storage.export.folder import write_folder
from spawnwright.storage.files import is_file, make_folder, read_file, write_file
from spawnwright.storage.kinds import Kind, require_replaceable
from spawnwright.storage.project.backups import back_up
from spawnwright.storage.project.project_file import read_project, save_project
from spawnwright.storage.replacing import EditedFileError, checksum


class Runtime(NamedTuple):
    title: str
    files: dict[str, str]
    """By where each goes, its source among the resources."""
    goes_in: str = ""
    """The folder that the designer must choose. Without one, it can go beside the export."""


def _files(folder: str, *sources: str) -> dict[str, str]:
    return {folder + Path(source).name: source for source in sources}


_CSHARP = ("Spawnwright.cs", "SpawnwrightJson.cs")
_UNITY = ("SpawnwrightSpawner.cs", "UnityRandom.cs", "Spawnwright.asmdef", "package.json")
_PACKAGE = _files("Packages/com.spawnwright.runtime/", *_CSHARP, *(f"unity/{name}" for name in _UNITY))
_GODOT = ("spawner.gd", "plugin.gd", "plugin.cfg")
_ADDON = _files("addons/spawnwright/", "spawnwright.gd", *(f"godot/addon/{name}" for name in _GODOT))
_GAME = ("project.godot", "game.tscn", "enemy.tscn", "bat.tscn", "game.gd", "board.gd", "enemy.gd", "tower.gd")
DEMO = "gdscript --demo"
_DEMO_PROJECT = "crossroads.spawn.json"
DEMO_EXPORTS = "spawns/"

RUNTIMES = {
    "js": Runtime("JavaScript module", _files("", "spawnwright.mjs", "spawnwright.d.mts")),
    "python": Runtime("Python module", _files("", "spawnwright_runtime.py")),
    "csharp": Runtime("C# scripts", _files("", *_CSHARP)),
    "csharp --package": Runtime("Unity package", _PACKAGE, "the folder of your Unity project"),
    "gdscript": Runtime("GDScript file", _files("", "spawnwright.gd")),
    "gdscript --addon": Runtime("Godot addon", _ADDON, "the folder of your Godot project"),
    DEMO: Runtime(
        "Godot demo game",
        _ADDON | _files("", *(f"godot/demo/{name}" for name in _GAME)),
        "an empty folder for the game",
    ),
}
"""By the command's words for each."""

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
_COMMENT_SIGNS = {".py": "#", ".gd": "#", ".tscn": ";", ".godot": ";", ".cfg": ";"}
_JSON_ENDINGS = (".json", ".asmdef")


def _sealed(source: Path) -> bytes:
    """The seal is in the file, since a runtime is committed, and the next person to update it is on another machine."""
    code = read_file(source)
    if source.suffix in _JSON_ENDINGS:  # JSON has no comments, so the seal is a last key
        start, end = code.removesuffix(b"\n}\n") + f',\n  "spawnwright": "{_SEAL}'.encode(), '"\n}\n'
    else:
        start, end = code + f"\n{_COMMENT_SIGNS.get(source.suffix, '//')} {_SEAL}".encode(), "\n"
    return start + f"{checksum([start])}{end}".encode()


def _is_edited(path: Path) -> bool:
    data = read_file(path) if is_file(path) else b""
    if not data or checksum([data]) in _UNSEALED:
        return False
    code, seal, written = data.rpartition(_SEAL.encode())
    return written.strip(b' \t\r\n"}') != checksum([code, seal]).encode()


def write_runtime(
    folder: Path, words: str = "js", *, force: bool = False, with_sample: bool = True
) -> dict[Path, Path | None]:
    """Put a runtime's files in `folder`. Returns each with the backup of any edited copy that `force` replaced.

    A demo game that is not `with_sample` has nothing to play until a game is exported to it.
    """
    sources = {folder / name: RESOURCES / source for name, source in RUNTIMES[words].files.items()}
    for path in sources:
        require_replaceable(path, Kind.RUNTIME)
    edited = list(filter(_is_edited, sources))
    if edited and not force:
        raise EditedFileError(edited)
    design = _write_demo_design(folder, force=force) if words == DEMO and with_sample else {}
    backups = {path: back_up(path) if path in edited else None for path in sources}
    for path, source in sources.items():
        make_folder(path.parent)
        write_file(path, _sealed(source))
    return backups | design


def _write_demo_design(folder: Path, *, force: bool) -> dict[Path, Path | None]:
    """Crossroads, set to export to the game on each save. A copy that is there already is the designer's."""
    path = folder / _DEMO_PROJECT
    if is_file(path):
        return {}
    project = read_project(CONTENT / _DEMO_PROJECT).changed(export_on_save=DEMO_EXPORTS)
    backups = write_folder(project.game, folder / DEMO_EXPORTS, force=force)
    save_project(project, path, replace=False)
    return backups | {path: None}
