"""Where an archetype or a pack ranks on a floor, and who is next to it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.compare import SAME
from spawnwright.analysis.dungeon.measures import Measure, chances_of_meeting, measured
from spawnwright.engine.dungeon.floors import OddsGrid
from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.model.project import Project
from spawnwright.model.tables import Yield


class Rival(NamedTuple):
    who: Yield
    value: float


@dataclass(frozen=True)
class Standing:
    rank: int
    """Equals share a rank."""
    among: int
    equals: int
    above: Rival | None
    below: Rival | None


def standing(project: Project, grid: OddsGrid, subject: Yield, measure: Measure) -> Standing | None:
    """On the grid's first floor: an archetype among archetypes, a pack among all picks. None if it never comes."""
    if subject.kind == "pack":
        values = measured(grid, "picks")[0]
    else:
        values = grid.heads[0] if measure == "heads" else chances_of_meeting(project, grid)
    numbering = columns_of(project)
    own = values[numbering.of(subject)]
    if not own:
        return None

    def nearest(columns: Ints) -> Rival | None:
        if not len(columns):
            return None
        column = int(columns[np.abs(values[columns] - own).argmin()])
        return Rival(numbering.at(column), float(values[column]))

    higher = np.flatnonzero(values > own + SAME)
    lower = np.flatnonzero((values < own - SAME) & (values > 0))
    among = int(np.count_nonzero(values))
    return Standing(len(higher) + 1, among, among - len(higher) - len(lower) - 1, nearest(higher), nearest(lower))
