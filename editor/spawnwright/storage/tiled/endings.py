"""Telling a Tiled map from the other files that can be imported."""

import re
from pathlib import Path

from spawnwright.model.errors import FileError
from spawnwright.storage.files import is_file, read_file

MAP_ENDINGS = (".tmx", ".tmj")
_MAP_KEYS = ("orientation", "tilewidth", "layers")


def is_tiled_map(path: Path) -> bool:
    """Before version 1.8, Tiled ended its JSON maps in .json."""
    ending = path.suffix.lower()
    if ending != ".json" or not is_file(path):
        return ending in MAP_ENDINGS
    try:
        content = read_file(path).lstrip(b"\xef\xbb\xbf \t\r\n")
    except FileError:  # whoever opens it says why
        return False
    if not content.startswith(b"{") or b'"format_version"' in content:
        return False
    return all(re.search(rf'"{key}"\s*:'.encode(), content) for key in _MAP_KEYS)
