"""A problem, and the obvious fix where there is one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from spawnwright.model.game import Game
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
    """As in the project, or ("floors", index) for a floor, or ("levels", index) or ("modes", index).
    A floor's danger is at "danger" followed by the floor's place."""
    fix: Fix | None = None
    level: str | None = None
    """The id of the level in which it is to be seen, unless it is the same in all."""
    mode: str | None = None
    """The id of the mode in which it is to be seen, unless any will do."""


def error(project: Project, code: str, place: Place, message: str, fix: Fix | None = None) -> Problem:
    return Problem("error", code, place_text(project, place), message, place, fix)


def warning(project: Project, code: str, place: Place, message: str, fix: Fix | None = None) -> Problem:
    return Problem("warning", code, place_text(project, place), message, place, fix)


def level_place(project: Project) -> Place:
    return ("levels", [level.id for level in project.game.all_levels].index(project.level.id))


def level_warning(project: Project, code: str, message: str) -> Problem:
    """About the level as a whole."""
    return Problem("warning", code, f"level {project.level.id}", message, level_place(project))


def mode_warning(game: Game, index: int, code: str, message: str) -> Problem:
    mode = game.modes[index].id
    return Problem("warning", code, f"mode {mode}", message, ("modes", index), mode=mode)


def floors_warning(project: Project, code: str, rows: list[int], message: str, table: Place = ()) -> Iterator[Problem]:
    """One warning for all these floors, counted from 0, of the main table or of the one at that place."""
    if rows:
        floors = numbered("floor", [row + 1 for row in rows])
        where = f"{place_text(project, table)}, {floors}" if table else floors
        yield Problem("warning", code, where, message, (*table, "floors", rows[0]))
