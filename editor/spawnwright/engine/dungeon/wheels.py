"""Wheels: a table on one floor, worked out so far that a pick needs only one number for each wheel that it spins."""

import weakref
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from spawnwright.engine.dungeon.floors import FloorTable, require_floor
from spawnwright.engine.dungeon.packs import pack_odds
from spawnwright.engine.dungeon.tables.columns import columns_of, most_heads
from spawnwright.engine.dungeon.tables.faults import refuse_faults
from spawnwright.engine.dungeon.tables.odds import Picking, floor_outcomes
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.dungeon.tables.table import Fallback, table_of
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import NOTHING, Yield
from spawnwright.model.project import Project

_MOST_PROJECTS = 16
_MOST_SLOTS = 1_000_000
_SLOTS_FOR_A_WHEEL = 10  # what an empty one costs


class Cap(NamedTuple):
    """A slot is left out once a run, or one floor, has had more than `allowed` of the archetype."""

    archetype: str
    allowed: int
    per_floor: bool = False


@dataclass(frozen=True, slots=True)
class Slot:
    """What a wheel can stop on. Slots for the same thing are shared between a project's wheels."""

    yields: Yield
    archetypes: tuple[Archetype, ...] = ()
    """The one archetype, or one for each member of the pack."""
    pack: Pack | None = None
    caps: tuple[Cap, ...] = ()
    inner: "Wheel | None" = None
    """The wheel to spin next, where it yields a table."""
    fallback: Fallback = None


class Wheel:
    """Slots in order: archetypes, packs, nothing, and then further wheels."""

    def __init__(
        self, table: str | None, floor: int, slots: list[Slot], weights: list[float], copies: list[int] | None = None
    ) -> None:
        self.table = table
        self.floor = floor
        self.slots = slots
        self.weights = weights
        self.copies = copies
        """In a bag, those of each slot when it is full. The rest of a slot's weight is its room bonus."""
        self.running_totals = list(accumulate(weights))
        self.capped: list[int] = [
            index for index, slot in enumerate(slots) if slot.caps or (slot.inner and slot.inner.capped)
        ]
        """The slots that a run can close."""


@dataclass
class _Kept:
    """One project's wheels. Nothing here refers to the project, so they go when it does."""

    project: weakref.ref[Project]
    wheels: dict[Hashable, Wheel] = field(default_factory=dict)
    slots: dict[tuple[int, Fallback], Slot] = field(default_factory=dict)
    size: int = 0


# Only the last few projects that were picked from have wheels, however many an undo history holds.
_kept: dict[int, _Kept] = {}


def _kept_for(project: Project) -> _Kept:
    key = id(project)
    kept = _kept.get(key)
    if kept is None:
        for oldest in list(_kept)[: 1 - _MOST_PROJECTS]:
            _kept.pop(oldest, None)
        forget = _kept.pop
        kept = _kept[key] = _Kept(weakref.ref(project, lambda _: forget(key, None)))
    return kept


def _kept_wheel(project: Project, make: Callable[[Project, int, Query], Wheel], floor: int, query: Query) -> Wheel:
    kept = _kept_for(project)
    key = (make, floor, query)
    wheel = kept.wheels.get(key)
    if wheel is None:
        wheel = make(project, floor, query)
        if kept.size > _MOST_SLOTS:
            kept.wheels.clear()
            kept.size = 0
        kept.wheels[key] = wheel
        kept.size += len(wheel.slots) + _SLOTS_FOR_A_WHEEL
    return wheel


def _caps(archetype: Archetype, heads: int) -> Iterator[Cap]:
    """For an outcome that can bring so many of it."""
    if archetype.max_per_run:
        yield Cap(archetype.id, archetype.max_per_run - heads)
    if archetype.max_per_floor:
        yield Cap(archetype.id, archetype.max_per_floor - heads, per_floor=True)


def _new_slot(project: Project, column: int, fallback: Fallback) -> Slot:
    numbering = columns_of(project)
    what = numbering.at(column)
    if what.kind == "archetype":
        archetype = project.archetypes[column]
        return Slot(what, (archetype,), caps=tuple(_caps(archetype, 1)), fallback=fallback)
    if what.kind == "nothing":
        return Slot(what)
    pack = project.packs[column - numbering.first_pack]
    members = tuple(roster_of(project).require(member.archetype) for member in pack.members)
    most = most_heads(pack)
    caps = (cap for each in members for cap in _caps(each, most[each.id]))
    return Slot(what, members, pack, tuple(dict.fromkeys(caps)))


def _slot(project: Project, column: int, fallback: Fallback = None) -> Slot:
    slots = _kept_for(project).slots
    if (column, fallback) not in slots:
        slots[column, fallback] = _new_slot(project, column, fallback)
    return slots[column, fallback]


def _main_wheel(project: Project, floor: int, query: Query) -> Wheel:
    table = FloorTable(project, floor, query)
    refuse_faults(project, table.grid.faults)
    index = roster_of(project).index
    pairs = zip(table.archetypes, table.fallbacks, strict=True)
    slots = [_slot(project, index[archetype.id], fallback) for archetype, fallback in pairs]
    return Wheel(None, floor, slots, table.probabilities)


def _named_wheel(project: Project, floor: int, query: Query) -> Wheel:
    numbering = columns_of(project)
    outcomes = floor_outcomes(project, query, floor, bags_apart=True)
    refuse_faults(project, outcomes.faults)

    def slot_at(column: int) -> Slot:
        if column <= numbering.nothing:
            return _slot(project, column)
        what = numbering.at(column)
        drawn = numbering.floor_of(column) or floor
        return Slot(what, inner=_kept_wheel(project, _named_wheel, drawn, query._replace(table=what.id)))

    if not table_of(project, query.table).is_bag:
        above = np.flatnonzero(outcomes.odds[0])
        slots = [slot_at(column) for column in outcomes.columns[above].tolist()]
        return Wheel(query.table, floor, slots, outcomes.odds[0, above].tolist())
    picking = Picking(project, query, floor, floor, bags_apart=True)
    copies = picking.plain_weights()[0]
    above = np.flatnonzero(copies)
    if not len(above):
        return Wheel(query.table, floor, [Slot(NOTHING)], [1.0])
    slots = [slot_at(column) for column in picking.named[above].tolist()]
    weights = next(picking.ways()).weights[0, above].tolist()
    return Wheel(query.table, floor, slots, weights, copies[above].astype(int).tolist())


def _wheel(project: Project, floor: int, query: Query) -> Wheel:
    require_floor(floor)
    if query.table is None:
        return _main_wheel(project, floor, query)
    return _named_wheel(project, floor, query)


def _pack_wheel(project: Project, floor: int, query: Query) -> Wheel:
    odds = pack_odds(project, floor, query)
    columns = [columns_of(project).of(Yield("pack", pack.id)) or 0 for pack, _ in odds]
    return Wheel(None, floor, [_slot(project, column) for column in columns], [p for _, p in odds])


def slot_of(project: Project, what: Yield) -> Slot:
    """That of an archetype or a pack that the project has."""
    return _slot(project, columns_of(project).of(what) or 0)


def wheel_for(project: Project, floor: int, query: Query) -> Wheel:
    """The wheel of a table's pick. Raises `DesignError` for a table with a fault."""
    return _kept_wheel(project, _wheel, floor, query)


def pack_wheel_for(project: Project, floor: int, query: Query) -> Wheel:
    """The wheel of the main table's packs."""
    return _kept_wheel(project, _pack_wheel, floor, query)
