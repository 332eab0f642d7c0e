"""Every form that a table takes, by floor, room and player level, so that the export can hold them all."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from spawnwright.engine.dungeon.packs import pack_odds
from spawnwright.engine.dungeon.tables.depth import floor_used, floors_asked
from spawnwright.engine.dungeon.tables.odds import Picking
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.dungeon.wheels import Cap, wheel_for
from spawnwright.engine.roster.arrays import remembered, roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import Entry, Yield
from spawnwright.model.project import Project
from spawnwright.model.references import room_names

Form = TypeVar("Form")


@dataclass(frozen=True)
class ByLevel(Generic[Form]):
    """A table for a player of any level, and for players below each level at which it changes."""

    usual: Form
    below: dict[int, Form]
    """From the lowest level up."""

    @property
    def forms(self) -> list[Form]:
        return [self.usual, *self.below.values()]


def by_level(form_for: Callable[[Query], Form], query: Query, levels: Iterable[int]) -> ByLevel[Form]:
    """`levels` run from the highest down."""
    usual = above = form_for(query)
    below = {}
    for level in levels:
        form = form_for(query._replace(player_level=level - 1))
        if form != above:
            below[level] = above = form
    return ByLevel(usual, dict(reversed(below.items())))


def levels_asked(archetypes: Iterable[Archetype]) -> list[int]:
    """The player levels that their conditions ask for, from the highest down."""
    levels = {archetype.spawn_conditions.min_player_level or 0 for archetype in archetypes}
    return sorted(levels - {0}, reverse=True)


def _members(project: Project, packs: Iterable[Pack]) -> Iterator[Archetype]:
    roster = roster_of(project)
    return filter(None, (roster.get(member.archetype) for pack in packs for member in pack.members))


def _project_levels(project: Project) -> list[int]:
    return levels_asked(project.archetypes)


def main_levels(project: Project, floor: int, query: Query) -> Iterator[int]:
    """The levels below which the main table loses a candidate or a pack. A fallback may then bring in others."""
    while remembered(project, _project_levels):
        candidates = np.flatnonzero(Picking(project, query, floor, floor).candidates.weights.any(axis=0))
        members = _members(project, (pack for pack, _ in pack_odds(project, floor, query)))
        levels = levels_asked([*(project.archetypes[index] for index in candidates.tolist()), *members])
        if not levels:
            return
        yield levels[0]
        query = query._replace(player_level=levels[0] - 1)


def entries_within(project: Project, table_id: str) -> list[Entry]:
    """Those of a table and of all the tables within it."""
    unseen = {table.id: table.entries for table in project.tables}
    entries = list(unseen.pop(table_id, ()))
    for entry in entries:
        entries += unseen.pop(entry.table or "", ())
    return entries


def _named_levels(project: Project, table_id: str) -> list[int]:
    entries = entries_within(project, table_id)
    named = filter(None, (roster_of(project).get(entry.archetype or "") for entry in entries))
    pack_ids = {entry.pack for entry in entries}
    return levels_asked([*named, *_members(project, (pack for pack in project.packs if pack.id in pack_ids))])


def table_levels(project: Project, table_id: str) -> list[int]:
    """The levels at which a named table may change, from the highest down."""
    return remembered(project, _named_levels, table_id)


class PlainSlot(NamedTuple):
    """A slot as a value. It names the wheel that it leads to, so equal wheels compare equal."""

    yields: Yield
    weight: float
    copies: int
    """0 outside a bag."""
    caps: tuple[Cap, ...]
    inner_floor: int | None


Wheels = ByLevel[list[PlainSlot]]


@dataclass(frozen=True)
class TableFloor:
    """A named table on one floor."""

    table: str
    number: int
    plain: Wheels
    rooms: dict[str, Wheels]
    """Only those that differ from `plain`."""
    wanderers: Wheels | None
    """None where no wanderer comes from this table, or it is the same for them."""

    def slots(self) -> Iterator[PlainSlot]:
        for wheels in filter(None, (self.plain, *self.rooms.values(), self.wanderers)):
            for form in wheels.forms:
                yield from form


def _wheels(project: Project, table_id: str, floor: int, query: Query) -> Wheels:
    def slots_for(query: Query) -> list[PlainSlot]:
        wheel = wheel_for(project, floor, query)
        copies = wheel.copies or [0] * len(wheel.slots)
        return [
            PlainSlot(slot.yields, weight, count, slot.caps, slot.inner.floor if slot.inner else None)
            for slot, weight, count in zip(wheel.slots, wheel.weights, copies, strict=True)
        ]

    return by_level(slots_for, query._replace(table=table_id), table_levels(project, table_id))


def _table_floor(project: Project, table_id: str, floor: int, rooms: list[str], wanders: bool) -> TableFloor:
    plain = _wheels(project, table_id, floor, Query())
    by_room = {room: _wheels(project, table_id, floor, Query(room)) for room in rooms}
    wanderers = _wheels(project, table_id, floor, wanderer_query(project.wanderers)) if wanders else plain
    differing = {room: wheels for room, wheels in by_room.items() if wheels != plain}
    return TableFloor(table_id, floor, plain, differing, None if wanderers == plain else wanderers)


def floors_picked_from(project: Project, table_id: str) -> int:
    """Wanderers come on the project's floors, even if their table has fewer."""
    own = floors_asked(project, table_id)
    return max(own, floor_used(project, table_id, project.floors)) if table_id == project.wanderers.table else own


def table_floors(project: Project) -> Iterator[TableFloor]:
    """Each named table's floors, and then any deeper ones to which a slot leads. Raises `DesignError` for a fault."""
    rooms = room_names(project)
    source = project.wanderers.table
    wandering = {source, *(entry.table for entry in entries_within(project, source))} if source else set()
    waiting = deque(
        (table.id, floor) for table in project.tables for floor in range(1, floors_picked_from(project, table.id) + 1)
    )
    known = set(waiting)
    while waiting:
        table_id, floor = waiting.popleft()
        found = _table_floor(project, table_id, floor, rooms, table_id in wandering)
        reached = {(slot.yields.id, slot.inner_floor) for slot in found.slots() if slot.inner_floor} - known
        known |= reached
        waiting += sorted(reached)
        yield found
