"""The main table's packs, which stand beside its picks and take the pack share."""

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints, columns_of
from spawnwright.engine.dungeon.tables.query import PLAIN, Query, packs_passing
from spawnwright.engine.roster.arrays import Floats, Mask, remembered, roster_of
from spawnwright.engine.roster.tiers import tier_for_floor
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.project import Project


def follows_its_members(pack: Pack) -> bool:
    """Whether it fits only where all its members are in range."""
    return pack.tier is not None or (pack.min_floor is None and pack.max_floor is None)


def _fits(project: Project, pack: Pack, floors: Ints, in_range: Floats) -> Mask:
    if not pack.members or not columns_of(project).can_come(pack):
        return np.zeros(len(floors), bool)
    roster = roster_of(project)
    members = [roster.index[member.archetype] for member in pack.members]
    fits = (floors >= (pack.min_floor or 1)) & (floors <= (pack.max_floor or floors)) & ~roster.items[members].any()
    if follows_its_members(pack):
        fits &= in_range[:, members].all(axis=1)
    if pack.tier is not None:
        fits &= [tier_for_floor(project, floor) == pack.tier for floor in floors.tolist()]
    return np.asarray(fits)


def pack_fits(project: Project, pack: Pack, first: int, last: int) -> Mask:
    """By floor, whether the pack can come there, whatever its weight."""
    return _fits(project, pack, np.arange(first, last + 1), roster_of(project).weights(first, last))


def shares_among_packs(project: Project, first: int, last: int, query: Query) -> Floats:
    """By floor (rows), each pack's probability among packs (columns). A row of zeros where none fits."""
    floors = np.arange(first, last + 1)
    weights = np.zeros((len(floors), len(project.packs)))
    if not project.packs:
        return weights
    in_range = roster_of(project).weights(first, last)
    passing = packs_passing(project, query)
    for column, pack in enumerate(project.packs):
        if not pack.weight or not passing[column]:
            continue
        fits = _fits(project, pack, floors, in_range)
        preferred = bool(query.room) and query.room == pack.preferred_room
        weights[fits, column] = pack.weight + (project.preferred_room_bonus if preferred else 0)
    totals = weights.cumsum(axis=1)[:, -1:]  # summed in order, so that the export's last digits stay put
    return weights / np.where(totals > 0, totals, 1)


def pack_shares(project: Project, first: int, last: int, room: str | None) -> Floats:
    """`shares_among_packs` in a room, with no other filter."""
    return shares_among_packs(project, first, last, Query(room))


def _pack_odds(project: Project, floor: int, query: Query) -> list[tuple[Pack, float]]:
    shares = shares_among_packs(project, floor, floor, query)[0].tolist()
    return [(pack, p) for pack, p in zip(project.packs, shares, strict=True) if p]


def pack_odds(project: Project, floor: int, query: Query = PLAIN) -> list[tuple[Pack, float]]:
    """Each pack that can be picked, with its probability among packs."""
    return remembered(project, _pack_odds, floor, query) if floor >= 1 else []
