"""Floors of a named table on which nobody comes, and entries that are never drawn."""

from collections.abc import Iterator

import numpy as np

from spawnwright.analysis.problems.problem import Problem, floors_warning, warning
from spawnwright.engine.dungeon.floors import OddsGrid, Query
from spawnwright.engine.dungeon.guarantees import guaranteed_appearances
from spawnwright.engine.dungeon.tables.depth_roll import Rolls
from spawnwright.engine.dungeon.tables.table import table_of
from spawnwright.engine.dungeon.variants import floors_picked_from
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Mask
from spawnwright.model import limits
from spawnwright.model.dungeon.tables import Entry
from spawnwright.model.nights import Draw
from spawnwright.model.project import Project
from spawnwright.model.references import entry_uses, guarantee_uses, table_uses, uses_in_game

_MOST_NAMED = 5


def empty_table_floors(project: Project, progress: Progress) -> Iterator[Problem]:
    nested = {used for used, _ in (*entry_uses(project, "table"), *guarantee_uses(project, "table"))}
    nested |= {archetype.drops for archetype in project.archetypes if archetype.drops}
    rooms = {archetype.spawn_conditions.required_room_tag for archetype in project.archetypes} | {None}
    for index, table in enumerate(project.tables):
        progress.check()
        queries = [Query(room, table=table.id) for room in rooms] + [Query(wanderer=True, table=table.id)]
        empty = ~np.asarray(guaranteed_appearances(project, table.id).any(axis=1))
        for query in queries:
            if empty.any():
                grid = OddsGrid(project, query, 1, len(empty))
                empty &= ~grid.heads.any(axis=1) & (not grid.faults)
        # A table that serves others need only fill the floors on which they use it.
        if empty.all() or table.id not in nested:
            message = "Every pick here yields nothing." if table.entries else "The table has no entries."
            yield from floors_warning(
                project, "empty-floor", np.flatnonzero(empty).tolist(), message, ("tables", index)
            )


def _deepest_drawn(project: Project, table_id: str, deepest_asked: int) -> int:
    return Rolls(table_of(project, table_id).out_of_depth, (), 1, deepest_asked).deepest


def _deepest_asked(project: Project) -> dict[str, int]:
    """By table, the deepest floor on which the game, a draw step or another table picks from it."""
    asked = {table.id: floors_picked_from(project, table.id) for table in project.tables}
    for use in uses_in_game(project, table_uses):
        step = use.project.at(use.place)
        if isinstance(step, Draw) and step.table in asked:
            asked[step.table] = max(asked[step.table], step.floor)
    for _ in range(limits.NESTED_TABLES):
        before = dict(asked)
        for table in project.tables:
            for inner in {entry.table for entry in table.entries if entry.table in asked}:
                asked[inner] = max(asked[inner], _deepest_drawn(project, table.id, before[table.id]))
        if asked == before:
            break
    return asked


def _is_drawn(entry: Entry, deepest_asked: int, deepest_drawn: int) -> bool:
    deepest = deepest_drawn if entry.out_of_depth == "allowed" else deepest_asked
    last = deepest if entry.max_floor is None else min(deepest, entry.max_floor)
    return entry.weight > 0 and max(1, entry.min_floor) <= last


def idle_entries(project: Project, appears: Mask) -> Iterator[Problem]:
    """One warning a table. An archetype that `appears` nowhere has a warning of its own."""
    unseen = {project.archetypes[index].id for index in np.flatnonzero(~appears.any(axis=0)).tolist()}
    for index, (table_id, asked) in enumerate(_deepest_asked(project).items()):
        entries = project.tables[index].entries
        drawn = _deepest_drawn(project, table_id, asked)
        idle = [
            position
            for position, entry in enumerate(entries)
            if entry.archetype not in unseen and not _is_drawn(entry, asked, drawn)
        ]
        if not idle:
            continue
        names = [entries[position].yields.id or "nothing" for position in idle]
        reach = f"floors 1–{asked}" + (f", or to {drawn} by the depth roll" if drawn > asked else "")
        message = f"'{names[0]}' is never drawn from this entry, which has no weight on {reach}."
        if others := names[1:]:
            more = f" and {len(others) - _MOST_NAMED} more" if len(others) > _MOST_NAMED else ""
            message += f" The same goes for {', '.join(others[:_MOST_NAMED])}{more}."
        yield warning(project, "never-appears", ("tables", index, "entries", idle[0]), message)
