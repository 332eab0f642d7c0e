"""Who can be met on which floor, by any route."""

import numpy as np

from spawnwright.engine.floors import Query, odds_grid
from spawnwright.engine.packs import pack_odds
from spawnwright.engine.roster import Mask, roster_of
from spawnwright.engine.wanderers import wanderer_query
from spawnwright.model.project import Project
from spawnwright.model.references import room_names


def appearances(project: Project) -> tuple[Mask, set[str]]:
    """By floor and archetype, whether it can come in any room, pack or as a wanderer; and the packs that can."""
    rooms, index = [None, *room_names(project)], roster_of(project).index
    queries = [wanderer_query(project.wanderers), *map(Query, rooms)]
    appears = np.logical_or.reduce([odds_grid(project, query).odds > 0 for query in queries])
    packs = set()
    for floor in range(1, project.floors + 1) if project.packs else ():
        for pack in {pack.id: pack for room in rooms for pack, _ in pack_odds(project, floor, room)}.values():
            packs.add(pack.id)
            appears[floor - 1, [index[member.archetype] for member in pack.members]] = True
    return appears, packs
