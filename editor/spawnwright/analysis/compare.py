"""How the odds of one version of a project differ from another's."""

import numpy as np

from spawnwright.engine.floors import Query, odds_grid
from spawnwright.engine.roster import Floats, roster_of
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.model.project import Project
from spawnwright.model.references import room_names

SAME = 1e-12


def aligned_odds(before: Project, odds_before: Floats, now: Project) -> Floats:
    """Earlier odds under the present roster and floors. What was not there then has 0."""
    if before.archetypes is now.archetypes and before.floors == now.floors:
        return odds_before
    old, new = roster_of(before).index, roster_of(now).index
    sources = np.array([old.get(archetype_id, -1) for archetype_id in new], int)
    for column in np.flatnonzero(sources[: len(old)] < 0).tolist():
        if before.archetypes[column].id not in new:  # renamed where it stood
            sources[column] = column
    floors, kept = min(before.floors, now.floors), np.flatnonzero(sources >= 0)
    aligned = np.zeros((now.floors, len(new)))
    aligned[:floors, kept] = odds_before[:floors, sources[kept]]
    return aligned


def moved_floors(before: Project, after: Project) -> list[int]:
    """The floors whose odds differ in any room, for wanderers, or within their own difficulty range."""
    queries = [Query(), Query(difficulty="own"), wanderer_query(after.wanderers), *map(Query, room_names(after))]
    moved = np.zeros(after.floors, bool)
    for query in queries:
        change = odds_grid(after, query).odds - aligned_odds(before, odds_grid(before, query).odds, after)
        moved |= (np.abs(change) > SAME).any(axis=1)
    return [row + 1 for row in np.flatnonzero(moved).tolist()]
