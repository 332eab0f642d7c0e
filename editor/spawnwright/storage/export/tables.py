"""The floors of the export: those of the main table, and those of named tables."""

from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from spawnwright.engine.dungeon.floors import FloorTable, OddsGrid, Query
from spawnwright.engine.dungeon.guarantees import Owed, floors_standing_for, guaranteed_appearances, guarantees_of
from spawnwright.engine.dungeon.packs import pack_odds
from spawnwright.engine.dungeon.tables.depth import depth_on, floors_asked, named_table
from spawnwright.engine.dungeon.tables.population import Crowd, crowd_on
from spawnwright.engine.dungeon.variants import (
    PlainSlot,
    TableFloor,
    Wheels,
    by_level,
    main_levels,
    table_floors,
    table_levels,
)
from spawnwright.engine.dungeon.wanderers import wanderer_query
from spawnwright.engine.dungeon.wheels import slot_of
from spawnwright.engine.roster.arrays import Mask, remembered, roster_of
from spawnwright.engine.roster.stats import RosterStats
from spawnwright.engine.roster.tiers import floor_to_difficulty_range
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.project import Project
from spawnwright.model.references import room_names
from spawnwright.storage.export import shape
from spawnwright.storage.export.caps import add_caps
from spawnwright.storage.json_text import Columns

_ONE_ENCOUNTER = Crowd(rooms=1, fewest=1, most=1)


def _stats(project: Project, depth: float, indices: Iterable[int]) -> shape.Stats:
    return remembered(project, RosterStats).at(sorted(indices), depth)


def _guarantee(project: Project, owed: Owed) -> shape.Guarantee:
    data: shape.Guarantee = {
        "kind": owed.yields.kind,
        "id": owed.yields.id,
        "count": owed.encounters,
        "min_floor": owed.first,
        "max_floor": owed.last,
    }
    if owed.once:
        data["once"] = owed.once
    if owed.yields.kind != "table":
        add_caps(data, slot_of(project, owed.yields).caps)
    return data


def _population(project: Project, table_id: str | None, floor: int) -> shape.Population | None:
    crowd = crowd_on(project, table_id, floor)
    data: shape.Population = {"rooms": crowd.rooms, "min": crowd.fewest, "max": crowd.most}
    last = floors_asked(project, table_id)
    if here := [
        each for each in guarantees_of(project, table_id).owed if floor in floors_standing_for(project, each, last)
    ]:
        data["guaranteed"] = [_guarantee(project, owed) for owed in here]
    return data if here or crowd != _ONE_ENCOUNTER else None


def _ids(project: Project) -> NDArray[np.object_]:
    return np.array([archetype.id for archetype in project.archetypes], object)


def _picks(project: Project, floor: int, query: Query) -> shape.Picks:
    table = FloorTable(project, floor, query)  # table_for would keep hundreds of them in memory
    ids = remembered(project, _ids)[table.indices].tolist()
    further: dict[int, shape.Json] = {}
    if table.deeper_fallbacks:
        for position, fallback in enumerate(table.fallbacks):
            if fallback != table.fallback:
                further[position] = {"fallback": fallback}
    capped = roster_of(project).where("capped", lambda archetype: archetype.is_capped)
    for position in np.flatnonzero(capped[table.indices]).tolist():
        add_caps(further.setdefault(position, {}), slot_of(project, Yield("archetype", ids[position])).caps)
    entries: Iterable[shape.Json] = Columns({"id": ids, "probability": table.probabilities}, further) if ids else []
    return {"fallback": table.fallback, "archetypes": cast("list[shape.ArchetypeOdds]", entries)}


def _packs(project: Project, floor: int, query: Query) -> list[shape.PackOdds]:
    entries: list[shape.PackOdds] = []
    for pack, p in [] if query.wanderer else pack_odds(project, floor, query):
        entries.append({"id": pack.id, "probability": p})
        add_caps(entries[-1], slot_of(project, Yield("pack", pack.id)).caps)
    return entries


def _table(project: Project, floor: int, query: Query) -> shape.Table:
    def form_for(query: Query) -> shape.Table:
        picks = _picks(project, floor, query)
        return {
            "fallback": picks["fallback"],
            "archetypes": picks["archetypes"],
            "packs": _packs(project, floor, query),
        }

    forms = by_level(form_for, query, main_levels(project, floor, query))
    table = forms.usual
    if forms.below:
        table["levels"] = [
            {
                "below_level": level,
                "fallback": form["fallback"],
                "archetypes": form["archetypes"],
                "packs": form["packs"],
            }
            for level, form in forms.below.items()
        ]
    return table


def _wanderers(project: Project, floor: int) -> shape.Table:
    query = wanderer_query(project.wanderers)
    if query.table is None:
        return _table(project, floor, query)
    # A game that reads no named table still gets the right mix of wanderers.
    heads = FloorTable(project, floor, query).heads
    total = sum(heads.values())
    shares: list[shape.ArchetypeOdds] = [{"id": name, "probability": mean / total} for name, mean in heads.items()]
    return {"fallback": None, "archetypes": shares, "packs": []}


def _comers(project: Project, floor: int, query: Query) -> set[int]:
    """By roster index, who can come from a named table, for a player of any level."""
    levels = [None, *(level - 1 for level in table_levels(project, query.table or ""))]
    grids = (OddsGrid(project, query._replace(player_level=level), floor, floor) for level in levels)
    return {index for grid in grids for index in np.flatnonzero(grid.heads[0]).tolist()}


def _floor(project: Project, floor: int, rooms: list[str], appears: Mask) -> shape.ExportedFloor:
    plain = _table(project, floor, Query())
    by_room = {room: _table(project, floor, Query(room)) for room in rooms}
    wanderers = _wanderers(project, floor)
    present = set(np.flatnonzero(appears).tolist())
    for table in (plain, *by_room.values(), wanderers):
        for lower in table.get("levels", ()):
            present.update(roster_of(project).index[entry["id"]] for entry in lower["archetypes"])
    if project.wanderers.table:
        present |= _comers(project, floor, wanderer_query(project.wanderers))
    data: shape.ExportedFloor = {
        "number": floor,
        "difficulty_range": floor_to_difficulty_range(floor, project=project),
        "stats": _stats(project, floor, present),
        "table": plain,
        "rooms": by_room,
        "wanderers": wanderers,
    }
    if population := _population(project, None, floor):
        data["population"] = population
    return data


def exported_floors(project: Project, appears: Mask) -> Iterator[shape.ExportedFloor]:
    rooms = room_names(project)
    return (_floor(project, floor, rooms, row) for floor, row in enumerate(appears, 1))


def _slot(slot: PlainSlot) -> shape.Slot:
    data: shape.Slot = {"kind": slot.yields.kind, "id": slot.yields.id, "weight": slot.weight}
    if slot.copies:
        data["copies"] = slot.copies
    add_caps(data, slot.caps)
    if slot.inner_floor:
        data["floor"] = slot.inner_floor
    return data


def _wheel(wheels: Wheels) -> shape.Wheel:
    data: shape.Wheel = {"slots": [_slot(slot) for slot in wheels.usual]}
    if wheels.below:
        data["levels"] = [
            {"below_level": level, "slots": [_slot(slot) for slot in slots]} for level, slots in wheels.below.items()
        ]
    return data


def _table_floor(project: Project, found: TableFloor, asked_rooms: set[str | None]) -> shape.TableFloor:
    data: shape.TableFloor = {"table": found.table, "number": found.number, "wheel": _wheel(found.plain)}
    if found.rooms:
        data["rooms"] = {room: _wheel(wheels) for room, wheels in found.rooms.items()}
    if found.wanderers:
        data["wanderers"] = _wheel(found.wanderers)
    if found.number > floors_asked(project, found.table):
        return data
    by_room = (_comers(project, found.number, Query(room, table=found.table)) for room in asked_rooms)
    owed = remembered(project, guaranteed_appearances, found.table)[found.number - 1]
    depth = depth_on(project, found.table, found.number)
    if (table := named_table(project, found.table)) and table.depth:
        data["depth"] = depth
    data["stats"] = _stats(project, depth, set(np.flatnonzero(owed).tolist()).union(*by_room))
    if population := _population(project, found.table, found.number):
        data["population"] = population
    return data


def exported_table_floors(project: Project) -> Iterator[shape.TableFloor]:
    asked_rooms = {archetype.spawn_conditions.required_room_tag for archetype in project.archetypes} | {None}
    return (_table_floor(project, found, asked_rooms) for found in table_floors(project))
