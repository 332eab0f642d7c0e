"""Pictures that cannot be shown."""

import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from spawnwright.analysis.problems.problem import Problem, warning
from spawnwright.engine.pictures import MOST_BYTES, MOST_PIXELS, icon_codes, image_path, names_a_file
from spawnwright.model.project import Project
from spawnwright.model.text import suggestion

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_NO_IMAGE = "it is damaged, or is not a PNG, JPEG, GIF, BMP, WebP or SVG image"
_TOO_LARGE = f"it is past the limit of {MOST_BYTES // 10**6} MB or {MOST_PIXELS:,} pixels"
_MOST_SUGGESTIONS = 20
"""Each searches thousands of names."""


def _svg_flaw(path: Path) -> str | None:
    from xml.etree import ElementTree

    try:
        return None if ElementTree.parse(path).getroot().tag.endswith("svg") else _NO_IMAGE
    except (ElementTree.ParseError, ValueError, LookupError):
        return _NO_IMAGE


def _raster_flaw(path: Path) -> str | None:
    from PIL import Image

    warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower
    with path.open("rb") as file:
        try:
            image = Image.open(file, formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                return _TOO_LARGE
            image.load()
        except Image.DecompressionBombError:
            return _TOO_LARGE
        except (OSError, SyntaxError, ValueError):
            return _NO_IMAGE
    return None


@lru_cache(maxsize=4096)
def _flaw(path: Path, size: int, modified: int) -> str | None:
    """`modified` only tells one state of the file from the next."""
    if size > MOST_BYTES:
        return _TOO_LARGE
    return _svg_flaw(path) if path.suffix.lower() == ".svg" else _raster_flaw(path)


def _why_not_shown(icon: str, folder: Path | None) -> str | None:
    path = image_path(icon, folder)
    if path is None:
        return "the project is not saved yet, so there is no folder to look in"
    try:
        if not path.is_file():
            return f"there is no file {path}"
        status = path.stat()
        return _flaw(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        return (error.strerror or "it cannot be read").lower()


def picture_problems(project: Project, folder: Path | None) -> Iterator[Problem]:
    @cache
    def hint(name: str) -> str:
        return suggestion(name, icon_codes()) if hint.cache_info().currsize < _MOST_SUGGESTIONS else ""

    for section in ("archetypes", "towers"):
        for index, record in enumerate(getattr(project, section)):
            icon = record.icon
            place = (section, index, "icon")
            if not icon:
                continue
            if names_a_file(icon):
                if cause := _why_not_shown(icon, folder):
                    yield warning(project, "picture-file", place, f"The picture '{icon}' cannot be shown: {cause}.")
            elif icon not in icon_codes():
                yield warning(project, "unknown-icon", place, f"There is no icon '{icon}'.{hint(icon)}")
