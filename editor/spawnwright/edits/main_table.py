"""Copying the main table into a named one, with the same odds."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from spawnwright.edits.records import insert
from spawnwright.edits.tables import with_steps
from spawnwright.engine.dungeon.floors import PLAIN, odds_grid
from spawnwright.engine.dungeon.packs import pack_fits
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.model.dungeon.floor_steps import steps_through
from spawnwright.model.dungeon.tables import Entry, NamedTable
from spawnwright.model.project import Project
from spawnwright.model.text import tidy, unused_name


def _entries(entry: Entry, weights: Floats) -> list[Entry]:
    """From a weight for each floor. The last one holds on deeper floors too."""
    return with_steps(entry, steps_through(weights.tolist())) if weights.any() else []


def _archetype_entries(project: Project) -> Iterator[Entry]:
    """A named table has no fallback, so what a fallback gives is written out."""
    deepest = roster_of(project).depth
    candidates = table_of(project).candidates(1, deepest, PLAIN)
    falls_back = np.array([name is not None for name in candidates.fallbacks])
    for column, archetype in enumerate(project.archetypes):
        entry = Entry(archetype=archetype.id)
        if archetype.out_of_depth != entry.out_of_depth:
            entry = entry.changed(out_of_depth=archetype.out_of_depth)
        for first, last, weight, shape in roster_of(project).spans[column]:
            if weight:
                yield entry.changed(min_floor=first, max_floor=last, weight=weight, shape=shape)
        yield from _entries(entry, np.where(falls_back, candidates.weights[:, column], 0.0))


def _pack_entries(project: Project) -> Iterator[Entry]:
    for pack in project.packs:
        fits = pack_fits(project, pack, 1, project.floors + 1)
        yield from _entries(Entry(pack=pack.id), np.where(fits, pack.weight, 0.0))


def duplicate_main_table(project: Project) -> Project:
    """Append the copy.

    Packs take a fixed share of the main table, which weights side by side cannot say. So where there are any, the copy
    chooses between two further tables, which follow it: one of archetypes and one of packs.
    """
    taken = {table.id for table in project.tables}

    def table(wanted_id: str, entries: list[Entry], *rules: str) -> NamedTable:
        given: dict[str, Any] = {name: getattr(project, name) for name in rules if name in project.model_fields_set}
        return NamedTable.from_data({"id": unused_name(wanted_id, taken), "entries": entries, **given})

    has_packs = odds_grid(project).packs.any(axis=1)
    archetypes = list(_archetype_entries(project))
    if not has_packs.any():
        tables = [table("main_copy", archetypes, "out_of_depth", "best_of", "population")]
    else:
        singles = table("main_singles", archetypes, "out_of_depth", "best_of")
        packs = table("main_packs", list(_pack_entries(project)))
        percent = tidy(100 * project.pack_share)
        to_singles = _entries(Entry(table=singles.id), np.where(has_packs, tidy(100 - percent), 100.0))
        to_packs = _entries(Entry(table=packs.id), np.where(has_packs, percent, 0.0))
        tables = [table("main_copy", to_singles + to_packs, "population"), *[singles] * bool(to_singles), packs]
    return insert(project, ("tables",), None, *tables)
