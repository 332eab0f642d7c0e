"""A problem, and the obvious fix where there is one."""

from dataclasses import dataclass
from typing import Any, Literal

from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import place_text


@dataclass(frozen=True)
class Fix:
    """Names an edit in `edits.fixes`."""

    label: str
    edit: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    code: str
    where: str
    message: str
    place: Place
    """As in the project, or ("floors", index) for a floor."""
    fix: Fix | None = None


def error(project: Project, code: str, place: Place, message: str, fix: Fix | None = None) -> Problem:
    return Problem("error", code, place_text(project, place), message, place, fix)


def warning(project: Project, code: str, place: Place, message: str, fix: Fix | None = None) -> Problem:
    return Problem("warning", code, place_text(project, place), message, place, fix)
