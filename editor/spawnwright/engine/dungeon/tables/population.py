"""How many encounters a floor gets."""

import math
from typing import NamedTuple

from spawnwright.engine.dungeon.tables.depth import floor_used, named_table
from spawnwright.engine.roster.stats import named_value
from spawnwright.model import limits
from spawnwright.model.dungeon.tables import Population
from spawnwright.model.errors import DesignError
from spawnwright.model.nights import scaled_count
from spawnwright.model.project import Project
from spawnwright.model.text import counted


class Crowd(NamedTuple):
    """A population on one floor."""

    rooms: int
    fewest: int
    most: int


def population_of(project: Project, table_id: str | None) -> Population:
    return (named_table(project, table_id) or project).population


def crowd_on(project: Project, table_id: str | None, floor: int) -> Crowd:
    """Rounded down, never below 0, and then in the mode. Raises `DesignError` if a formula fails, or past the limit."""
    population = population_of(project, table_id)
    floor = floor_used(project, table_id, floor)

    def count(formula: int | str, name: str) -> int:
        return max(0, math.floor(named_value(formula, floor, f"the population's {name}")))

    rooms = count(population.rooms, "rooms")
    fewest = count(population.min, "min")
    most = fewest if population.max is None else max(fewest, count(population.max, "max"))
    fewest = scaled_count(fewest, project.mode.count)
    most = max(fewest, scaled_count(most, project.mode.count))
    if rooms * max(most, 1) > limits.ENCOUNTERS_PER_FLOOR:
        raise DesignError(
            f"Floor {floor} has {counted(rooms, 'room')} of up to {counted(most, 'encounter')} each, which is past "
            f"the limit of {limits.ENCOUNTERS_PER_FLOOR:,} encounters on a floor."
        )
    return Crowd(rooms, fewest, most)
