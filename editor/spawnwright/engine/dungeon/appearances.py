"""Who can be met on which floor, by any route."""

from functools import reduce

import numpy as np

from spawnwright.engine.dungeon.floors import OddsGrid, Query, odds_grid
from spawnwright.engine.dungeon.guarantees import guaranteed_appearances
from spawnwright.engine.dungeon.packs import pack_fits, pack_shares
from spawnwright.engine.dungeon.tables.depth import floors_asked
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.roster.arrays import Mask, roster_of
from spawnwright.model.project import Project
from spawnwright.model.references import room_names


def appearances(project: Project) -> tuple[Mask, set[str]]:
    """By floor and archetype, whether it can come by any route; and the packs that fit a floor.

    This is the main table's, and the wanderers'. See `table_appearances` for named tables.
    """
    appears = odds_grid(project, wanderer_query(project.wanderers)).heads > 0
    appears |= guaranteed_appearances(project, None)
    index = roster_of(project).index
    for room in (None, *room_names(project)):
        appears |= odds_grid(project, Query(room)).odds > 0
        for pack, comes in zip(project.packs, pack_shares(project, 1, project.floors, room).T > 0, strict=True):
            if comes.any():
                appears[:, [index[member.archetype] for member in pack.members]] |= comes[:, None]
    packs = {pack.id for pack in project.packs if pack.weight and pack_fits(project, pack, 1, project.floors).any()}
    return appears, packs


def _either(one: Mask, other: Mask) -> Mask:
    """Two masks by floor as one, as deep as the deeper."""
    both = np.zeros((max(len(one), len(other)), one.shape[1]), bool)
    both[: len(one)] = one
    both[: len(other)] |= other
    return both


def table_appearances(project: Project, table_id: str) -> Mask:
    """By floor and archetype, whether it can come from a named table in any room: alone, in a pack or guaranteed."""
    appears = guaranteed_appearances(project, table_id)
    for room in {archetype.spawn_conditions.required_room_tag for archetype in project.archetypes} | {None}:
        appears |= OddsGrid(project, Query(room, table=table_id), 1, floors_asked(project, table_id)).heads > 0
    return appears


def appearances_by_depth(project: Project, main: Mask) -> dict[str | None, Mask]:
    """Those of each table that has a depth, and under None those of all the others, with `main`."""
    found: dict[str | None, Mask] = {None: main}
    for table in project.tables:
        appears = table_appearances(project, table.id)
        found[table.id if table.depth else None] = appears if table.depth else _either(found[None], appears)
    return found


def anywhere(by_depth: dict[str | None, Mask]) -> Mask:
    """By floor and archetype, whether it can come on that floor of any table."""
    return reduce(_either, by_depth.values())
