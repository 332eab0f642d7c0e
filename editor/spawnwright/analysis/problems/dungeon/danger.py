"""The floor on which danger outruns the player."""

from spawnwright.analysis.dungeon.danger import TableDanger, table_danger
from spawnwright.analysis.dungeon.run.figures import amount_text
from spawnwright.analysis.problems.problem import Problem, floors_warning, warning
from spawnwright.engine.dungeon.floors import odds_grid
from spawnwright.engine.dungeon.layout import layout_of
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project

_MOST_NAMED = 3


def _outrun(project: Project, danger: TableDanger) -> list[Problem]:
    floor = danger.first_outrun
    if floor is None:
        return []
    causes = floor.typical.causes[:_MOST_NAMED]
    names = ", ".join(f"{roster_of(project).require(each.archetype).label} ({each.share:.0%})" for each in causes)
    worst = f"{amount_text(floor.typical.danger.value)} {danger.settings.stat}"
    message = (
        f"Danger outruns the player here. In a typical run the worst room has {worst}, "
        f"and the player, at level {floor.level}, can handle {amount_text(floor.can_handle.value)}."
    )
    message += f" It comes most from {names}." if names else ""
    place = table_of(project, danger.table).place
    return list(floors_warning(project, "too-dangerous", [floor.number - 1], message, place))


def danger_problems(project: Project, known: list[Problem], progress: Progress) -> list[Problem]:
    """For the main floors and each branch with an entrance. `known` are the problems found so far."""
    if project.danger is None:
        return []
    tables = [table.id for table in project.tables if table.entrance]
    if not odds_grid(project).heads.any():  # the game starts in a named table
        tables += [table.id for table in layout_of(project).branches if not table.entrance][:1]
    try:
        main = table_danger(project, progress=progress)
        found = [main, *(table_danger(project, each, main=main, progress=progress) for each in tables)]
    except DesignError as error:
        has_a_cause = any(problem.severity == "error" for problem in known)
        message = f"Danger cannot be worked out. {error}"
        return [] if has_a_cause else [warning(project, "danger-unknown", ("danger",), message)]
    return [problem for each in found for problem in _outrun(project, each)]
