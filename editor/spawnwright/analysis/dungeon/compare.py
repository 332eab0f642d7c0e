"""How the odds of one version of a project differ from another's."""

from collections.abc import Sequence

import numpy as np

from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.roster.arrays import Floats
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import NamedTable
from spawnwright.model.project import Project
from spawnwright.model.references import room_names

SAME = 1e-12
Named = Archetype | Pack | NamedTable


def _but_for_id(record: Named) -> str:
    return repr([value for name, value in vars(record).items() if name != "id"])


def earlier_positions(old: Sequence[Named], new: Sequence[Named]) -> list[int]:
    """For each record of `new`, its position in `old`, or -1. One with another id is known by all its other fields."""
    positions = {record.id: position for position, record in enumerate(old)}
    sources = [positions.pop(record.id, -1) for record in new]
    unmatched = [position for position, source in enumerate(sources) if source < 0]
    if not unmatched or not positions:
        return sources
    if len(old) == len(new) and unmatched == list(positions.values()) and len(unmatched) == 1:
        return [position if source < 0 else source for position, source in enumerate(sources)]  # renamed in place
    gone: dict[str, list[int]] = {}
    for position in positions.values():
        gone.setdefault(_but_for_id(old[position]), []).append(position)
    for position in unmatched:
        if alike := gone.get(_but_for_id(new[position])):
            sources[position] = alike.pop(0)
    return sources


def rearranged(values: Floats, sources: list[int], floors: int) -> Floats:
    """The columns of `values` that `sources` name, on so many floors. What was not there has 0."""
    columns = np.array(sources, int)
    kept = np.flatnonzero(columns >= 0)
    rows = min(len(values), floors)
    result = np.zeros((floors, len(columns)))
    result[:rows, kept] = values[:rows, columns[kept]]
    return result


def aligned_odds(before: Project, odds_before: Floats, now: Project) -> Floats:
    """Earlier odds under the present roster and floors. What was not there then has 0."""
    if before.archetypes is now.archetypes and before.floors == now.floors:
        return odds_before
    return rearranged(odds_before, earlier_positions(before.archetypes, now.archetypes), now.floors)


def moved_floors(before: Project, after: Project) -> list[int]:
    """The floors whose odds differ in any room, for wanderers, or within their own difficulty range."""
    queries = [Query(), Query(difficulty="own"), wanderer_query(after.wanderers), *map(Query, room_names(after))]
    moved = np.zeros(after.floors, bool)
    for query in queries:
        change = odds_grid(after, query).odds - aligned_odds(before, odds_grid(before, query).odds, after)
        moved |= (np.abs(change) > SAME).any(axis=1)
    return [row + 1 for row in np.flatnonzero(moved).tolist()]
