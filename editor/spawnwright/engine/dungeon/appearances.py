"""Who can be met on which floor, by any route."""

import numpy as np

from spawnwright.engine.dungeon.floors import Query, odds_grid
from spawnwright.engine.dungeon.packs import pack_fits, pack_shares
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.roster.arrays import Mask, roster_of
from spawnwright.model.project import Project
from spawnwright.model.references import room_names


def appearances(project: Project) -> tuple[Mask, set[str]]:
    """By floor and archetype, whether it can come in any room, pack or as a wanderer; and the packs that fit a floor.

    This is the main table's, and the wanderers'. See `table_appearances` for named tables.
    """
    appears = odds_grid(project, wanderer_query(project.wanderers)).heads > 0
    index = roster_of(project).index
    for room in (None, *room_names(project)):
        appears |= odds_grid(project, Query(room)).odds > 0
        for pack, comes in zip(project.packs, pack_shares(project, 1, project.floors, room).T > 0, strict=True):
            if comes.any():
                appears[:, [index[member.archetype] for member in pack.members]] |= comes[:, None]
    packs = {pack.id for pack in project.packs if pack.weight and pack_fits(project, pack, 1, project.floors).any()}
    return appears, packs


def either(one: Mask, other: Mask) -> Mask:
    """Two masks by floor as one, as deep as the deeper."""
    both = np.zeros((max(len(one), len(other)), one.shape[1]), bool)
    both[: len(one)] = one
    both[: len(other)] |= other
    return both


def table_appearances(project: Project) -> Mask:
    """By floor and archetype, whether it can come from any named table in any room, alone or in a pack."""
    appears = np.zeros((0, len(project.archetypes)), bool)
    rooms = {archetype.spawn_conditions.required_room_tag for archetype in project.archetypes} | {None}
    for table in project.tables:
        for room in rooms:
            appears = either(appears, odds_grid(project, Query(room, table=table.id)).heads > 0)
    return appears
