"""How many wanderers one successful roll brings, with groups, packs and empty picks."""

import numpy as np

from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.dungeon.wanderer_odds import Arrival, group_sizes
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.project import Project


def _pack_sizes(pack: Pack, length: int) -> Floats:
    sizes: Floats = np.eye(1, length)[0]
    for member in pack.members:
        counts = np.zeros(member.largest + 1)
        counts[member.count :] = 1 / (member.largest - member.count + 1)
        sizes = np.convolve(sizes, counts)[:length]
    return sizes


def arrival_on(project: Project, depth: int) -> Arrival | None:
    """For the figures of `wanderer_odds`, with each pick a run's first. None where every pick is one head."""
    settings = project.wanderers
    if settings.table is None:
        return None
    grid = table_for(project, depth, wanderer_query(settings)).grid
    length = max(2, settings.limit or 0)
    pick = np.zeros(length)
    pick[0] = grid.nothing[0]
    pick[1] = grid.singles[0].sum()
    for index in np.flatnonzero(grid.packs[0]).tolist():
        pick += grid.packs[0, index] * _pack_sizes(project.packs[index], length)

    sizes = np.zeros(length)
    mean = 0.0
    together = np.eye(1, length)[0]
    for picks, share in enumerate(group_sizes(settings).tolist()):
        sizes += share * together
        mean += share * picks * float(grid.heads[0].sum())
        together = np.convolve(together, pick)[:length]
    return Arrival(sizes, mean)
