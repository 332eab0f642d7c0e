"""A problem, and the obvious fix where there is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import place_text
from spawnwright.model.text import numbered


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


def floors_warning(project: Project, code: str, rows: list[int], message: str, table: Place = ()) -> Iterator[Problem]:
    """One warning for all these floors, counted from 0, of the main table or of the one at that place."""
    if rows:
        floors = numbered("floor", [row + 1 for row in rows])
        where = f"{place_text(project, table)}, {floors}" if table else floors
        yield Problem("warning", code, where, message, (*table, "floors", rows[0]))
