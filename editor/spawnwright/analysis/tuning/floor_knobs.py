"""What tuning may change to move a floor's total: weights, and one count of the population."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.weights import range_weight_place
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.population import crowd_on
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.formula import evaluate
from spawnwright.engine.roster.arrays import Floats, Mask, roster_of
from spawnwright.model import limits
from spawnwright.model.dungeon.floor_steps import steps_text, steps_through
from spawnwright.model.project import Project
from spawnwright.model.record import Place

WEIGHT_LIMIT = 4
"""The factor by which a weight may grow or shrink."""
COUNT_LIMIT = 1.5
"""The same for a count of the population."""
FACTORS: Floats = WEIGHT_LIMIT ** (np.array([0, *range(1, 21), *range(-1, -21, -1)]) / 20)
"""Those that are tried. The first changes nothing."""


class Weight(NamedTuple):
    place: Place
    column: int
    """Of what it brings."""
    value: float

    def settings(self) -> Floats:
        """Round numbers, one for each of the factors."""
        rounded = [float(f"{self.value * factor:.2g}") for factor in FACTORS[1:]]
        most = min(limits.NUMBER, self.value * WEIGHT_LIMIT)
        return np.clip([self.value, *rounded], self.value / WEIGHT_LIMIT, most)


def weights_of(project: Project, table_id: str | None) -> list[Weight]:
    """Those that may move. A bag's are whole copies, and a capped archetype's hardly bears on a run."""
    numbering = columns_of(project)
    weights = []
    if table_id is None:
        for column, spans in enumerate(roster_of(project).spans):
            weights += [Weight(range_weight_place(column, at), column, span.weight) for at, span in enumerate(spans)]
        for at, pack in enumerate(project.packs):
            weights.append(Weight(("packs", at, "weight"), numbering.first_pack + at, pack.weight))
    elif project.at(place := table_of(project, table_id).place).draw != "bag":
        for position, entry in enumerate(project.at(place).entries):
            if (entry.archetype or entry.pack) and (found := numbering.of(entry.yields)) is not None:
                weights.append(Weight((*place, "entries", position, "weight"), found, entry.weight))
    capped = {column for column, archetype in enumerate(project.archetypes) if archetype.is_capped}
    return [each for each in weights if each.value and each.column not in capped]


class Count:
    """The rooms, or where there are hardly any the most in a room. Arrays have a place for each floor of the table."""

    def __init__(self, project: Project, table_id: str | None) -> None:
        table = table_of(project, table_id)
        population = project.at((*table.place, "population"))
        floors = range(1, table.floors + 1)

        def by_floor(name: str) -> Floats:
            return np.array([max(0.0, math.floor(evaluate(getattr(population, name), floor))) for floor in floors])

        rooms, fewest, most = np.array([crowd_on(project, table_id, floor) for floor in floors], float).T
        if rooms.max() > 2:
            name = "rooms"
            self.encounters_each = (fewest + most) / 2
        elif population.max is None:
            name = "min"
            self.encounters_each = rooms
        else:
            name = "max"
            self.encounters_each = rooms / 2
        self.place: Place = (*table.place, "population", name)
        self.values = by_floor(name)
        lowest = np.maximum(np.ceil(self.values / COUNT_LIMIT), by_floor("min") if name == "max" else 0)
        self.least_added = np.minimum(0, lowest - self.values)
        self.most_added = np.floor(self.values * COUNT_LIMIT) - self.values

    def runs(self) -> Iterator[Mask]:
        """Floors whose count may change together: each alone, each run that has the same count, and all."""
        floors = np.arange(len(self.values))
        step = np.cumsum(np.diff(self.values, prepend=-1) != 0)
        yield from (floors == floor for floor in floors)
        yield from (step == each for each in np.unique(step) if np.count_nonzero(step == each) > 1)
        if step[-1] > 1:
            yield floors >= 0

    @property
    def turns(self) -> int:
        """How often it goes from rising to falling, or back."""
        moves = np.diff(self.values)
        return int(np.count_nonzero(np.diff(np.sign(moves[moves != 0]))))

    def changed(self, project: Project, added: Floats) -> Project:
        """As a plain number if all floors have the same, and else as steps."""
        added = np.clip(added, self.least_added, self.most_added)
        steps = steps_through((self.values + added).tolist())
        return project.with_value(self.place, steps_text(steps)) if added.any() else project
