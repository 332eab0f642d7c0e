"""The place in the project of a position along a plot's axis of floors or nights."""

from spawnwright.edits.tables import table_place
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.model.project import Project
from spawnwright.model.record import Place


def floor_place(project: Project, table_id: str | None, x: float) -> Place:
    """A named table's floors have no places of their own."""
    if table_id is not None:
        return table_place(project, table_id)
    return ("floors", max(1, min(round(x), project.floors)) - 1)


def night_place(project: Project, x: float) -> Place | None:
    return ("nights", max(1, min(round(x), project.night_count)) - 1) if project.night_count else None


def group_place(project: Project, night: int | None, seconds: float) -> Place | None:
    """That of the group which spawned last before a time of the night, or else first after it."""
    spawns = [] if night is None else night_schedule(project, night + 1).spawns
    if night is None or not spawns:
        return None
    spawn = next((each for each in reversed(spawns) if each.time <= seconds), spawns[0])
    place, _ = project.night_groups(night + 1)[spawn.group]
    return place
