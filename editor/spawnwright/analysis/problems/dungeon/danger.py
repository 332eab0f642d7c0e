"""The floor on which danger outruns the player."""

from dataclasses import replace

from spawnwright.analysis.dungeon.danger import TableDanger, dungeon_danger, outrun_text
from spawnwright.analysis.problems.problem import Problem, floors_warning, warning
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.progress import Progress
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project


def _outrun(project: Project, danger: TableDanger) -> list[Problem]:
    floor = danger.first_outrun
    if floor is None:
        return []
    message = f"This floor is too dangerous for the player. {outrun_text(project, danger, floor, floor.typical)}"
    (problem,) = floors_warning(
        project, "too-dangerous", [floor.number - 1], message, table_of(project, danger.table).place
    )
    return [replace(problem, place=("danger", *problem.place))]


def danger_problems(project: Project, known: list[Problem], progress: Progress) -> list[Problem]:
    """For the main floors and each branch with an entrance. `known` are the problems found so far."""
    if project.danger is None:
        return []
    try:
        found = dungeon_danger(project, progress)
    except DesignError as error:
        has_a_cause = any(problem.severity == "error" for problem in known)
        message = f"Danger cannot be worked out. {error}"
        return [] if has_a_cause else [warning(project, "danger-unknown", ("danger",), message)]
    return [problem for each in found for problem in _outrun(project, each)]
