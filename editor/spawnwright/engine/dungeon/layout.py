"""What each named table is for: a branch, the loot of the main floors, or a part of something else."""

from typing import NamedTuple

from spawnwright.engine.dungeon.appearances import table_appearances
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.dungeon.tables import NamedTable
from spawnwright.model.places import section_of
from spawnwright.model.project import Project
from spawnwright.model.references import table_uses


class Layout(NamedTuple):
    """Tables that only serve others, such as those of drops, are in neither list."""

    branches: list[NamedTable]
    """Those with an entrance, in the order of their entrances, and then those without."""
    loot: list[NamedTable]
    """Those of nothing but items, which fill the main floors beside the main table."""


def layout_of(project: Project) -> Layout:
    serving = {used for used, place in table_uses(project) if section_of(place) != "targets"}
    entered = [(table.entrance.min_floor, table) for table in project.tables if table.entrance]
    layout = Layout([table for _, table in sorted(entered, key=lambda each: each[0])], [])
    for table in project.tables:
        if not table.entrance and (table.id not in serving or table.population.model_fields_set):
            comes = table_appearances(project, table.id).any(axis=0)
            is_loot = comes.any() and roster_of(project).items[comes].all()
            (layout.loot if is_loot else layout.branches).append(table)
    return layout


def noun_for(project: Project, amounts: Floats) -> str:
    """What to call those that come, from amounts with a column for each archetype."""
    is_item = roster_of(project).items
    if not is_item.any() or not amounts[..., is_item].any():
        return "monsters"
    return "monsters and items" if amounts[..., ~is_item].any() else "items"
