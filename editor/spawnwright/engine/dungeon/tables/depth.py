"""How deep a table goes: its last floor, the floors past it, and the depth that its stats see."""

from spawnwright.engine.roster.arrays import remembered
from spawnwright.engine.roster.stats import named_value, stats_at_depth
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.tables import Entrance, NamedTable
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.references import guarantees
from spawnwright.model.text import suggestion


def named_table(project: Project, table_id: str | None) -> NamedTable | None:
    """None for the main table, and for one that the project lacks."""
    return None if table_id is None else next((table for table in project.tables if table.id == table_id), None)


def require_table(project: Project, table_id: str | None) -> None:
    if table_id is not None and named_table(project, table_id) is None:
        known = [table.id for table in project.tables]
        raise DesignError(f"There is no table '{table_id}'.{suggestion(table_id, known)}")


def last_floor(project: Project, table_id: str | None) -> int:
    table = named_table(project, table_id)
    return (table.floors if table else None) or project.floors


def floor_used(project: Project, table_id: str | None, floor: int) -> int:
    """The floor whose odds, stats and population this one has."""
    return min(floor, last_floor(project, table_id)) if project.endless else floor


def _floors_asked(project: Project) -> dict[str, int]:
    asked = {table.id: table.floors or project.floors for table in project.tables}
    if project.endless:
        return asked
    deepest = max([project.floors, *asked.values()])
    asked |= {each.drops: deepest for each in project.archetypes if each.drops and each.drops in asked}
    before: dict[str, int] = {}
    while asked != before:
        before = asked.copy()
        for owner, _, guarantee in guarantees(project):
            if guarantee.table and guarantee.table in asked:
                last = asked.get(owner or "", project.floors)
                asked[guarantee.table] = max(asked[guarantee.table], min(last, guarantee.max_floor or last))
    return asked


def floors_asked(project: Project, table_id: str | None) -> int:
    """A table's own floors, and the deeper ones on which a drop or a guarantee picks from it."""
    return remembered(project, _floors_asked).get(table_id or "", project.floors)


def entrance_floors(project: Project, entrance: Entrance) -> range:
    """Never empty, even while the range is inside out."""
    return range(entrance.min_floor, max(entrance.min_floor, entrance.max_floor or project.floors) + 1)


def depth_on(project: Project, table_id: str | None, floor: int) -> float:
    """The `n` that stats see on a table's floor. Raises `FormulaError`."""
    table = named_table(project, table_id)
    return (
        floor if table is None or table.depth is None else named_value(table.depth, floor, f"the depth of {table.id}")
    )


def stats_at(project: Project, archetype: Archetype, n: int, *, table: str | None = None) -> dict[str, float]:
    """An archetype's stats on floor `n` of the main table or a named one."""
    require_table(project, table)
    return stats_at_depth(project, archetype, depth_on(project, table, floor_used(project, table, n)))
