"""What a night's draw step picks."""

from spawnwright.engine.dungeon.encounters import roll_pick
from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.dungeon.run_state import RunState
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.rng import Random
from spawnwright.model import limits
from spawnwright.model.nights import Draw
from spawnwright.model.project import Project


def draw_query(step: Draw) -> Query:
    return Query(required_tags=step.required_tags, excluded_tags=step.excluded_tags, table=step.table)


def draws_nobody(project: Project, step: Draw) -> bool:
    """Whether a sound table has no one for the step. A draw takes none of the main table's packs."""
    table = table_for(project, step.floor, draw_query(step))
    return not table.grid.faults and not (table.heads if step.table else table.archetypes)


def drawn(project: Project, step: Draw, picks: int, rng: Random, run: RunState) -> list[str]:
    """The id of each head. It stops once that is more than a night may have."""
    query = draw_query(step)
    heads: list[str] = []
    for _ in range(picks):
        heads += [archetype.id for archetype in roll_pick(project, step.floor, rng, query, run).members]
        if len(heads) > limits.SPAWNS_PER_NIGHT:
            break
    return heads


def draws_remember(project: Project) -> bool:
    """Whether what one night draws can bear on the next."""
    if not any(isinstance(step, Draw) for _, step in project.steps()):
        return False
    has_bags = any(table.draw == "bag" for table in project.tables)
    return has_bags or any(archetype.max_per_run for archetype in project.archetypes)
