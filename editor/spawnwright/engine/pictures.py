"""What an `icon` field means: the name of an icon, or an image file relative to the project."""

import json
import os
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

MOST_PIXELS = 4096 * 4096
MOST_BYTES = 20 * 10**6


def icon_font_file(ending: str) -> Path:
    """A file of QtAwesome's Material Design font.

    Where it lies is private to QtAwesome, so pyproject.toml holds that to one minor version. The public way adds
    0.1 s to a start that has 1 s, and needs a running Qt application, which checking icons' names must do without.
    """
    fonts = Path(str(distribution("QtAwesome").locate_file("qtawesome/fonts")))
    return next(fonts.glob(f"materialdesignicons6*{ending}"))


@cache
def icon_codes() -> dict[str, str]:
    """By name, each icon's code point in hexadecimal."""
    codes: dict[str, str] = json.loads(icon_font_file(".json").read_bytes())
    return codes


def names_a_file(icon: str) -> bool:
    return any(sign in icon for sign in "./\\")


def image_path(icon: str, folder: Path | None) -> Path | None:
    """Where the file is. None if that depends on the folder of a project that was never saved."""
    path = Path(icon.replace("\\", "/"))
    if path.is_absolute():
        return path
    return Path(os.path.normpath(folder / path)) if folder else None


def icon_of_file(path: Path, folder: Path | None) -> str:
    """The `icon` that leads from a project's folder to a file."""
    if folder is None:
        return path.as_posix()
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # it is on another drive
        return path.as_posix()
