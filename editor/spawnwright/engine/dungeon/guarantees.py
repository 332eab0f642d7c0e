"""What a table's floors are owed, besides the encounters that are rolled."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from spawnwright.engine.dungeon.floors import OddsGrid
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.depth import floors_asked, last_floor
from spawnwright.engine.dungeon.tables.faults import Fault
from spawnwright.engine.dungeon.tables.query import Query
from spawnwright.engine.roster.arrays import Floats, Mask, remembered, roster_of
from spawnwright.model.dungeon.tables import Guarantee, Yield
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import guarantees


class Owed(NamedTuple):
    """A guarantee, with its floors worked out."""

    yields: Yield
    first: int
    last: int | None
    """None is unlimited."""
    encounters: int
    once: str | None
    """If only one floor of the range gets it, the key under which a run remembers which."""
    place: Place

    def covers(self, floor: int) -> bool:
        return self.first <= floor <= (self.last or floor)

    @property
    def chance(self) -> float:
        """That a floor of its range gets it."""
        return 1 / ((self.last or self.first) - self.first + 1) if self.once else 1.0

    def chances(self, floors: int) -> Floats:
        """For each of so many floors, the chance that it is owed there."""
        return np.array([self.chance * self.covers(floor) for floor in range(1, floors + 1)])


def _owed(project: Project, table_id: str | None, place: Place, guarantee: Guarantee) -> Owed:
    last = guarantee.max_floor
    if guarantee.once and not (project.endless and last):
        # A floor that no run reaches must not be the one that is chosen.
        deepest = max(last_floor(project, table_id), guarantee.min_floor)
        last = min(last or deepest, deepest)
    once = f"{place[-1]}:{table_id or ''}" if guarantee.once else None
    return Owed(guarantee.yields, guarantee.min_floor, last, guarantee.count, once, place)


def _lacks(project: Project, what: Yield, place: Place) -> Iterator[Fault]:
    numbering = columns_of(project)
    column = numbering.of(what)
    if column is None:
        yield Fault(f"missing-{what.kind}", place, f"There is no {what.kind} '{what.id}'.")
    elif what.kind == "pack":
        index = column - numbering.first_pack
        for position, member in enumerate(project.packs[index].members):
            yield from _lacks(project, Yield("archetype", member.archetype), ("packs", index, "members", position))


class Guarantees:
    """One table's. Those that name what the project lacks are left out, and listed as faults."""

    def __init__(self, project: Project, table_id: str | None) -> None:
        self.owed: list[Owed] = []
        self.faults: list[Fault] = []
        for owner, place, guarantee in guarantees(project):
            if owner != table_id:
                continue
            faults = list(_lacks(project, guarantee.yields, place))
            self.faults += faults
            owed = _owed(project, table_id, place, guarantee)
            if not faults and owed.encounters and owed.covers(owed.first):
                self.owed.append(owed)


def guarantees_of(project: Project, table_id: str | None) -> Guarantees:
    return remembered(project, Guarantees, table_id)


def floors_standing_for(project: Project, owed: Owed, floors: int) -> range:
    """Of so many floors, those whose odds and stats it can have. The last endless one stands for all below."""
    first = min(owed.first, floors) if project.endless else owed.first
    return range(first, min(owed.last or floors, floors) + 1)


def guaranteed_appearances(project: Project, table_id: str | None) -> Mask:
    """By floor and archetype, whether a guarantee of the table can bring it, to a player of any level."""
    floors = floors_asked(project, table_id)
    appears = np.zeros((floors, len(project.archetypes)), bool)
    for owed in guarantees_of(project, table_id).owed:
        rows = np.array(floors_standing_for(project, owed, floors), int) - 1
        if owed.yields.kind == "table":
            appears[rows] |= OddsGrid(project, Query(table=owed.yields.id), 1, floors).heads[rows] > 0
        else:
            appears[np.ix_(rows, _archetypes_of(project, owed.yields))] = True
    return appears


def _archetypes_of(project: Project, what: Yield) -> list[int]:
    pack = next((pack for pack in project.packs if Yield("pack", pack.id) == what), None)
    ids = [member.archetype for member in pack.members] if pack else [what.id]
    return [roster_of(project).index[each] for each in ids]
