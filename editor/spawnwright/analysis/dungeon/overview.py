"""The whole dungeon at a glance: the main floors and their branches, with what each floor holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.run import run_figures
from spawnwright.analysis.dungeon.run.figures import RunFigures
from spawnwright.engine.dungeon.floors import by_id
from spawnwright.engine.dungeon.guarantees import guarantees_of
from spawnwright.engine.dungeon.layout import layout_of
from spawnwright.engine.dungeon.tables.depth import depth_on, entrance_floors, floor_used, last_floor
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.dungeon.tables import NamedTable, Yield
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class Guaranteed(NamedTuple):
    yields: Yield
    encounters: int
    chance: float
    """That this floor is the one to get it. Below 1 only with `once`."""
    place: Place


@dataclass(frozen=True)
class FloorSummary:
    """Amounts are mean numbers by archetype id, the largest first, with what is guaranteed counted in."""

    number: int
    depth: float
    """The n that its stats see."""
    entrances: list[str]
    """The branches that can be entered from it."""
    guaranteed: list[Guaranteed]
    monsters: dict[str, float]
    items: dict[str, float]
    """Those that lie in its rooms."""
    drops: dict[str, float]


@dataclass(frozen=True)
class TableSummary:
    """The main floors, or a branch."""

    table: NamedTable | None
    entrance: range | None
    """The main floors on which it can be entered."""
    floors: list[FloorSummary]
    runs: int = 0
    """The fewest runs on which any of its amounts rests; 0 where all are exact."""
    trouble: str = ""
    """Why it has no floors, if it has none."""


class DungeonSummary(NamedTuple):
    main: TableSummary
    branches: list[TableSummary]
    loot_tables: list[NamedTable]
    """Tables of items whose floors are counted with the main ones."""


def _largest_first(project: Project, amounts: Floats) -> dict[str, float]:
    return dict(sorted(by_id(project.archetypes, amounts).items(), key=lambda each: -each[1]))


def _floor(project: Project, table_id: str | None, number: int, parts: dict[str | None, RunFigures]) -> FloorSummary:
    heads = np.zeros(len(project.archetypes))
    drops = np.zeros_like(heads)
    guaranteed = []
    for part_id, figures in parts.items():
        row = floor_used(project, part_id, number) - 1
        if row < figures.floors:
            heads += figures.heads[row]
            drops += figures.drops.mean[row] if figures.drops else 0
            owed = (each for each in guarantees_of(project, part_id).owed if each.covers(number))
            guaranteed += [Guaranteed(each.yields, each.encounters, each.chance, each.place) for each in owed]
    branches = project.tables if table_id is None else ()
    entrances = [each.id for each in branches if each.entrance and number in entrance_floors(project, each.entrance)]
    is_item = roster_of(project).items
    amounts = [_largest_first(project, each) for each in (heads * ~is_item, heads * is_item, drops)]
    return FloorSummary(number, depth_on(project, table_id, number), entrances, guaranteed, *amounts)


def _table(project: Project, table: NamedTable | None, loot: list[NamedTable], progress: Progress) -> TableSummary:
    table_id = table.id if table else None
    entrance = entrance_floors(project, table.entrance) if table and table.entrance else None
    try:
        ids = [table_id, *(each.id for each in loot)]
        parts = {each: run_figures(project, each, with_drops=True, progress=progress) for each in ids}
        floors = [_floor(project, table_id, row + 1, parts) for row in range(last_floor(project, table_id))]
    except DesignError as error:
        return TableSummary(table, entrance, [], trouble=str(error))
    sampled = (each.runs or (each.drops.runs if each.drops else 0) for each in parts.values())
    return TableSummary(table, entrance, floors, min(filter(None, sampled), default=0))


def dungeon_summary(project: Project, progress: Progress | None = None) -> DungeonSummary:
    """A fault in one table leaves the others as they are."""
    progress = progress or Progress()
    branches, loot = layout_of(project)
    count = len(branches) + 1
    main, *others = (
        _table(project, table, [] if table else loot, progress.part(turn / count, (turn + 1) / count))
        for turn, table in enumerate([None, *branches])
    )
    return DungeonSummary(main, others, loot)
