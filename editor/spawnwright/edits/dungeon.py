"""Edits of the dungeon as a whole: its guarantees, branches and loot."""

from collections.abc import Sequence

from spawnwright.edits.records import insert, put, update
from spawnwright.edits.tables import add_table, table_place
from spawnwright.engine.dungeon.tables.population import crowd_on
from spawnwright.model.dungeon.tables import NOTHING, Entrance, Guarantee, Population, Yield
from spawnwright.model.project import Project
from spawnwright.model.record import Place

_BRANCH_FLOORS = 3


def guarantees_place(project: Project, table_id: str | None) -> Place:
    return (*(table_place(project, table_id) if table_id else ()), "population", "guaranteed")


def add_guarantee(project: Project, table_id: str | None, what: Yield, floor: int) -> Project:
    named = {} if what == NOTHING else {what.kind: what.id}
    guarantee = Guarantee.from_data({**named, "min_floor": floor, "max_floor": floor})
    return insert(project, guarantees_place(project, table_id), None, guarantee)


def set_guaranteed_floors(project: Project, archetype_id: str, wanted: Sequence[dict[str, object]]) -> Project:
    """Give an archetype a guarantee of the main table with each of these fields. Those that it had keep the rest."""
    waiting = list(wanted)
    guarantees = []
    for guarantee in project.population.guaranteed:
        if guarantee.archetype != archetype_id:
            guarantees.append(guarantee)
        elif waiting:
            guarantees.append(guarantee.changed(**waiting.pop(0)))
    guarantees += [Guarantee.from_data({"archetype": archetype_id, **fields}) for fields in waiting]
    return put(project, guarantees_place(project, None), tuple(guarantees))


def add_branch(project: Project, wanted_id: str, floor: int) -> Project:
    """Append an empty table that is entered on a main floor. It has that floor's rooms, and goes on from its depth."""
    rooms, fewest, most = crowd_on(project, None, floor)
    return update(
        add_table(project, wanted_id),
        ("tables", len(project.tables)),
        floors=_BRANCH_FLOORS,
        entrance=Entrance(min_floor=floor, max_floor=floor),
        depth=f"n + {floor}",
        population=Population(rooms=rooms, min=fewest, max=most),
    )


def add_branch_loot(project: Project, branch_id: str) -> Project:
    """Append an empty table, of which each floor of the branch gets an item for every second room."""
    project = add_table(project, f"{branch_id}_loot")
    count = max(1, crowd_on(project, branch_id, 1).rooms // 2)
    guarantee = Guarantee.from_data({"table": project.tables[-1].id, "count": count})
    return insert(project, guarantees_place(project, branch_id), None, guarantee)


def add_loot_table(project: Project) -> Project:
    """Append an empty table that puts an item in every second room of the main floors."""
    population = Population(rooms=project.population.rooms, min=0, max=1)
    return update(add_table(project, "loot"), ("tables", len(project.tables)), population=population)
